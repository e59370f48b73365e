package audit

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

// maxWitnesses is how many wrong copies of each sort are shown.
const maxWitnesses = 3

// hollowness looks for a wrong copy of the model that no proven statement tells from it.
type hollowness struct {
	*Auditor
	subject string
	// runs are the clauses that may tell.
	runs []*Run
	// others are those about the other models alone, which may tell where one of them is wrong too.
	others []*Run
	// statements is how a witness speaks of those that were asked.
	statements string
	// exceptions are given as wrong answers.
	exceptions []value.Exception
}

// rule changes the answers of some calls, each by that call alone.
type rule func(context.Context, []bridge.Call) error

// wrongCopy is a mutant, a stand-in or a rule.
type wrongCopy struct {
	// text says what it is.
	text    string
	mutant  int
	standIn *bridge.StandIn
	rule    rule
	// region, if set, has all the inputs on which it may differ.
	region func(value.Input) bool
	// differences are inputs on which it is not the model.
	differences []value.Input
}

// Coverage says how much the proven statements tell from the model.
type Coverage struct {
	// WrongCopies counts the mutants and stand-ins that answer unlike the model, and Caught those that falsify a statement.
	WrongCopies int `json:"wrongCopies"`
	Caught      int `json:"caught"`
	// Sampled counts inputs of the model, and Open those on which a wrong answer was seen to falsify no statement.
	Sampled int `json:"sampled"`
	Open    int `json:"open"`
	// Unspoken are the kinds of outcome that are open on every one of those inputs: "returns", or an exception's class.
	Unspoken []string `json:"unspoken"`
	// IsEstimate is set if a statement computes its arguments, and so may speak of inputs that are counted as open.
	IsEstimate bool `json:"estimate"`
}

func (h *hollowness) witnesses(ctx context.Context, differences map[int][]value.Input) ([]difftest.Problem, *Coverage, error) {
	copies, err := h.crudeCopies(ctx)
	if err != nil {
		return nil, nil, err
	}
	joint, err := h.jointCopies(ctx)
	if err != nil {
		return nil, nil, err
	}
	copies = append(copies, joint...)
	for _, mutant := range h.model().Mutants {
		if inputs := differences[mutant.Number]; len(inputs) > 0 {
			copies = append(copies, wrongCopy{text: fmt.Sprintf("the mutant at %s:%d\n%s", mutant.File, mutant.Line, mutant.Diff), mutant: mutant.Number, differences: inputs})
		}
	}
	caught := make([]bool, len(copies))
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(max(h.Options.Jobs, 1))
	for i := range copies {
		group.Go(func() (err error) {
			caught[i], err = h.catches(inner, copies[i])
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	coverage := &Coverage{WrongCopies: len(copies), Unspoken: []string{}}
	var problems []difftest.Problem
	shown := map[bool]int{true: maxWitnesses - 1}
	for i, wrong := range copies {
		if caught[i] {
			coverage.Caught++
		} else if shown[wrong.mutant == 0]++; shown[wrong.mutant == 0] <= maxWitnesses {
			problem, err := h.problemOf(ctx, wrong)
			if err != nil {
				return nil, nil, err
			}
			problems = append(problems, problem)
		}
	}
	open, err := h.openInput(ctx, coverage)
	if err != nil || open == nil {
		return problems, coverage, err
	}
	problem, err := h.problemOf(ctx, *open)
	return append(problems, problem), coverage, err
}

// anyError is an exception that no model raises.
var anyError = value.Exception{Class: "Exception", Message: value.NewNone()}

// differs reports whether two answers differ in more than a message. Statements are not asked to pin those, which `run` compares.
func differs(right, wrong value.Result) bool {
	return wrong.Status.Answered() && (right.Status != wrong.Status || right.Value != wrong.Value || right.After != wrong.After ||
		right.Exception.Class != wrong.Exception.Class ||
		!slices.EqualFunc(right.Warnings, wrong.Warnings, func(a, b value.Exception) bool { return a.Class == b.Class }))
}

func phrase(result value.Result) string {
	if result.Status == value.Returned {
		return "returns " + result.String()
	}
	return result.String()
}

// catches reports whether a wrong copy makes a clause false. One that does not answer is caught too, since nothing is proved of it.
func (h *hollowness) catches(ctx context.Context, wrong wrongCopy) (bool, error) {
	const few, many = 4, 300
	near := func(count, each int) func(*Run) []value.Input {
		return func(r *Run) (inputs []value.Input) {
			for i, in := range wrong.differences[:min(len(wrong.differences), count)] {
				inputs = append(inputs, r.reaching(in, i, each)...)
			}
			return inputs
		}
	}
	runs := h.runs
	if wrong.rule != nil {
		runs = slices.Concat(runs, h.others)
	}
	met := func(from, to int) func(*Run) []value.Input {
		return func(r *Run) []value.Input { return r.met[min(len(r.met), from):min(len(r.met), to)] }
	}
	unmet := func(r *Run) []value.Input { return r.unmet }
	// Most are caught on the simplest inputs, or where they are known to differ.
	rounds := []func(*Run) []value.Input{met(0, 32), near(2, few), met(32, 1000), near(16, few), met(1000, math.MaxInt), near(16, many), unmet, near(2, few)}
	for round, inputsOf := range rounds {
		for _, r := range runs {
			for batch := range slices.Chunk(inputsOf(r), 500) {
				cases := casesOf(r.Clause, batch, wrong.standIn)
				for i := range cases {
					cases[i].IsThorough = round == len(rounds)-1
				}
				checks, err := h.checkAs(ctx, wrong, cases, value.Request{MaxStops: 1})
				if err != nil || slices.ContainsFunc(checks, func(c bridge.Check) bool { return c.IsFalse || c.Status == value.Panicked }) {
					return true, err
				}
			}
		}
	}
	return false, nil
}

func casesOf(clause *bridge.Clause, inputs []value.Input, standIn *bridge.StandIn) []bridge.Case {
	cases := make([]bridge.Case, len(inputs))
	for i, in := range inputs {
		cases[i] = bridge.Case{Clause: clause, Input: in, StandIn: standIn}
	}
	return cases
}

// reaching returns inputs on which the clause may call the model on this one. Its other variables are as on inputs that met it.
func (r *Run) reaching(in value.Input, start, each int) []value.Input {
	blanks := r.met
	if len(blanks) < each {
		blanks = slices.Concat(r.met, r.unmet[:min(len(r.unmet), each)])
	}
	// A long sequence can be cut in many ways, so the inputs in all are bounded too.
	most, ways := 8*each, r.Reaching(in)
	ways = ways[:min(len(ways), most)]
	return filled(ways, blanks, start, min(each, most/max(len(ways), 1)))
}

func (h *hollowness) problemOf(ctx context.Context, wrong wrongCopy) (difftest.Problem, error) {
	right, err := h.answers(ctx, wrong.differences[:1], wrongCopy{})
	if err != nil {
		return difftest.Problem{}, err
	}
	other, err := h.answers(ctx, wrong.differences[:1], wrong)
	return difftest.Problem{
		Procedure: "hollow-property", Subject: h.subject,
		Witness: fmt.Sprintf("no %s is false of %s\nfor %s the model %s, and this %s",
			h.statements, wrong.text, h.callText(right[0].Input), phrase(right[0].Result), phrase(other[0].Result)),
		Remedy: "prove a statement that is false of it on that input",
	}, err
}
