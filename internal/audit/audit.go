package audit

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/difftest"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Auditor audits one model. The caller sets the exported fields, and then calls Sample, Test for each statement,
// and Assess, in that order.
type Auditor struct {
	// Proofs are the statements, and the models that they call. The first of those is the one that is audited.
	*bridge.Proofs
	Runner Runner
	// Pythons has CPython's side for each of Proofs.Models.
	Pythons []difftest.Side
	Options difftest.Options
	// Seeds are inputs of the model that reach far into it.
	Seeds []value.Input
	// IsSound is set if there is no reason to doubt a proof, so that each proven statement is true of the model.
	IsSound bool

	// samples are answered calls of the model, the simplest first. Sample sets them.
	samples []bridge.Call

	// mu guards divergences, and the counts of the clause that is being tested, whose batches run at once.
	mu          sync.Mutex
	divergences []divergence
}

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

// The values of a statement's Standing.
const (
	proven  = "proven"
	refuted = "refuted"
	open    = "open"
)

// audited is the index in Proofs.Models of the model that is audited.
const audited = 0

func (a *Auditor) model() *bridge.Model { return a.Models[audited] }

// statedConstants returns the distinct numbers and texts that the statements mention.
func (a *Auditor) statedConstants() []value.Value {
	var constants []value.Value
	for _, statement := range a.Statements {
		for _, constant := range statement.Constants {
			if !slices.Contains(constants, constant) {
				constants = append(constants, constant)
			}
		}
	}
	return constants
}

// callText returns the Python call that an input of the model stands for.
func (a *Auditor) callText(in value.Input) string {
	callable := a.model().Callable
	if a.model().Call != "" {
		callable = "(" + a.model().Call + ")"
	}
	return callable + "(" + strings.Join(in.Literals(), ", ") + ")"
}

// first returns the first n items, or all if there are fewer.
func first[T any](items []T, n int) []T {
	return items[:min(len(items), n)]
}

// filter returns the items that are to be kept, in a new slice.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// after returns all but the first n items.
func after[T any](items []T, n int) []T {
	return items[min(len(items), n):]
}
