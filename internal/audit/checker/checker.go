// Package checker runs the clauses about a model, with the model's answers or with others put in. Both the test of a
// statement on CPython's answers and the search for wrong copies are built on it.
package checker

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/instance"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Runner runs clauses, and knows how they call the model. It must be safe for concurrent use.
type Runner interface {
	// Check returns a check for each case. The request's Feedback asks for their calls, and its Inputs are not used.
	Check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error)
	// Reaching returns values of a clause's variables with which it may call the model on an input.
	// A variable that can be anything has no value.
	Reaching(clause *bridge.Clause, modelInput value.Input) [][]value.Value
	// IsTransparent reports whether Reaching finds all such values. It cannot if the clause computes an argument.
	IsTransparent(clause *bridge.Clause) bool
	// Calling returns the model's inputs in those calls of a clause whose arguments are plain variables.
	Calling(clause *bridge.Clause, clauseInput value.Input) []value.Input
}

// Checker runs the clauses about one model.
type Checker struct {
	// Proofs are the statements, and the models that they call.
	*bridge.Proofs
	Runner Runner
	// Varied is the index of the model whose answers are asked for and changed: Audited, or a member of its object.
	Varied int
	// Instances says which inputs Python can make. It is nil if no model takes an instance.
	Instances *instance.Maker
	// Timeout is how long one case may take.
	Timeout time.Duration
}

const (
	// Audited is the index in Proofs.Models of the model that is audited.
	Audited = 0
	// StopsPerBatch is how many cases may crash or time out before the rest of their batch is skipped.
	StopsPerBatch = 3
)

// Ask runs a batch of cases.
type Ask = func(context.Context, []bridge.Case) ([]bridge.Check, error)

// Checked is a case that was run.
type Checked = batch.Answer[bridge.Case, bridge.Check]

// Model returns the model that is varied.
func (ch Checker) Model() *bridge.Model { return ch.Models[ch.Varied] }

// CallOf returns the clause that makes one call of the audited model, or of a member of its object.
func (ch Checker) CallOf(model int) *bridge.Clause {
	for _, member := range ch.Members {
		if member.Model == model {
			return member.Call
		}
	}
	return ch.Call
}

// StatedConstants returns the distinct numbers and texts that the statements mention.
func (ch Checker) StatedConstants() []value.Value {
	var constants []value.Value
	for _, statement := range ch.Statements {
		for _, constant := range statement.Constants {
			if !slices.Contains(constants, constant) {
				constants = append(constants, constant)
			}
		}
	}
	return constants
}

// IsSkipped reports whether a check only says that its case was not run.
func IsSkipped(check bridge.Check) bool { return check.Status == value.Skipped }

// CasesOf returns a case of a clause for each input, with a stand-in unless that is nil.
func CasesOf(clause *bridge.Clause, inputs []value.Input, standIn *bridge.StandIn) []bridge.Case {
	cases := make([]bridge.Case, len(inputs))
	for i, in := range inputs {
		cases[i] = bridge.Case{Clause: clause, Input: in, StandIn: standIn}
	}
	return cases
}

// Tracing returns a request for checks that list their calls. At 0 stops, no case is ever skipped.
func (ch Checker) Tracing(maxStops int) value.Request {
	return value.Request{Timeout: ch.Timeout, MaxStops: maxStops, Variant: value.Variant{Feedback: true}}
}

// Check runs cases, and makes sure that each has its check.
func (ch Checker) Check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	checks, err := ch.Runner.Check(ctx, cases, request)
	if err != nil {
		return nil, err
	}
	if len(checks) != len(cases) {
		return nil, fmt.Errorf("model %s gave %d checks for %d cases", ch.Model().Name, len(checks), len(cases))
	}
	return checks, nil
}

// Asking returns the Ask that runs cases as a request says.
func (ch Checker) Asking(request value.Request) Ask {
	return func(ctx context.Context, cases []bridge.Case) ([]bridge.Check, error) {
		return ch.Check(ctx, cases, request)
	}
}
