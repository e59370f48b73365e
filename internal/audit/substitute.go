package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/judge"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxReruns is how often a clause is run again with more answers put in. Each rerun settles one more level of
	// nested calls, and few statements nest them more than two deep.
	maxReruns = 8
	// stopsPerBatch is how many cases may crash or time out before the rest of their batch is skipped.
	stopsPerBatch = 3
)

// checker runs a batch of cases, and checkedCase is one that was run.
type (
	checker     = func(context.Context, []bridge.Case) ([]bridge.Check, error)
	checkedCase = batch.Answer[bridge.Case, bridge.Check]
)

func isSkipped(check bridge.Check) bool { return check.Status == value.Skipped }

func casesOf(clause *bridge.Clause, inputs []value.Input, standIn *bridge.StandIn) []bridge.Case {
	cases := make([]bridge.Case, len(inputs))
	for i, in := range inputs {
		cases[i] = bridge.Case{Clause: clause, Input: in, StandIn: standIn}
	}
	return cases
}

// tracing returns a request for checks that list their calls. At 0 stops, no case is ever skipped.
func (a *Auditor) tracing(maxStops int) value.Request {
	return value.Request{Timeout: a.Options.Timeout, MaxStops: maxStops, Variant: value.Variant{Feedback: true}}
}

// check runs cases, and makes sure that each has its check.
func (a *Auditor) check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	checks, err := a.Runner.Check(ctx, cases, request)
	if err != nil {
		return nil, err
	}
	if len(checks) != len(cases) {
		return nil, fmt.Errorf("model %s gave %d checks for %d cases", a.model().Name, len(checks), len(cases))
	}
	return checks, nil
}

// callKey identifies a call, whatever its answer.
type callKey struct {
	model int
	args  string
}

func keyOf(call bridge.Call) callKey { return callKey{model: call.Model, args: call.Input.Wire()} }

func hasCall(calls []bridge.Call, key callKey) bool {
	return slices.ContainsFunc(calls, func(call bridge.Call) bool { return keyOf(call) == key })
}

// substituter looks at the calls that cases made, and returns for each case the answers to put in for its next run.
// It may instead replace a case's check, to say why the case cannot be decided. Reruns are counted from 0.
type substituter func(cases []bridge.Case, checks []bridge.Check, rerun int) ([][]bridge.Call, error)

// checkSubstituting runs cases with answers that Lean cannot compute: CPython's, or those of a rewrite.
//
// A clause cannot pause to ask. So it runs with the model's answers, and reports its calls. Where a call should
// have had another answer, the case runs again with that answer put in, which may lead to new calls. For
// `f (f 3) = 3`, with a model that negates and a substitute that adds 1 to the model's answer:
//
//	run  calls                    put in
//	1    f 3 = -3, f (-3) = 3     f 3 = -2, f (-3) = 4
//	2    f 3 = -2, f (-2) = 2     f (-2) = 3
//	3    f 3 = -2, f (-2) = 3     nothing, so this check stands
//
// A case that has not settled after maxReruns gives up.
func (a *Auditor) checkSubstituting(
	ctx context.Context, cases []bridge.Case, request value.Request, substitute substituter,
) ([]bridge.Check, error) {
	request.Feedback = true
	final := make([]bridge.Check, len(cases))
	// places has the index in final of each case that is still to be run.
	places := indices(len(cases))
	for rerun := 0; len(cases) > 0; rerun++ {
		checks, err := a.check(ctx, cases, request)
		if err != nil {
			return nil, err
		}
		answers, err := substitute(cases, checks, rerun)
		if err != nil {
			return nil, err
		}
		var nextCases []bridge.Case
		var nextPlaces []int
		for i, check := range checks {
			switch {
			case len(answers[i]) == 0 || check.Status != value.Returned:
				final[places[i]] = check
			case rerun == maxReruns:
				final[places[i]] = bridge.Check{Status: value.GaveUp}
			default:
				nextCases = append(nextCases, withAnswers(cases[i], answers[i]))
				nextPlaces = append(nextPlaces, places[i])
			}
		}
		cases = nextCases
		places = nextPlaces
	}
	return final, nil
}

// withAnswers returns a case that has more answers put in.
func withAnswers(c bridge.Case, answers []bridge.Call) bridge.Case {
	if c.StandIn != nil {
		answers = append(answers, c.StandIn.Calls...)
	}
	c.StandIn = &bridge.StandIn{Calls: answers}
	return c
}

// indices returns 0, 1 and so on, up to n-1.
func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// checkerAs returns a checker in which a wrong copy answers for the model. The cases must have its stand-in.
func (a *Auditor) checkerAs(wrong wrongCopy, request value.Request) checker {
	request.Mutant = wrong.mutant
	return func(ctx context.Context, cases []bridge.Case) ([]bridge.Check, error) {
		if wrong.rewrite == nil {
			return a.check(ctx, cases, request)
		}
		return a.checkSubstituting(ctx, cases, request, rewriting(ctx, wrong.rewrite))
	}
}

// rewriting returns the substituter that puts in a rewrite's answers. It rewrites each call once, when it is first
// seen, since on a rerun the call reports the answer that was put in.
func rewriting(ctx context.Context, rewrite rewrite) substituter {
	rewritten := map[callKey]value.Result{}
	return func(cases []bridge.Case, checks []bridge.Check, _ int) ([][]bridge.Call, error) {
		unseen := filter(distinctCalls(checks), func(call bridge.Call) bool {
			_, isSeen := rewritten[keyOf(call)]
			return !isSeen
		})
		changed, err := rewrite(ctx, unseen)
		if err != nil {
			return nil, err
		}
		for _, call := range changed {
			rewritten[keyOf(call)] = call.Result
		}
		answers := make([][]bridge.Call, len(checks))
		for i, check := range checks {
			for _, call := range check.Calls {
				key := keyOf(call)
				if !judge.DiffersBeyondMessages(call.Result, rewritten[key]) {
					continue
				}
				// If the model's type cannot hold an answer that was put in, the call still reports the model's.
				wasPutIn := cases[i].StandIn != nil && hasCall(cases[i].StandIn.Calls, key)
				if !wasPutIn {
					call.Result = rewritten[key]
					answers[i] = append(answers[i], call)
				}
			}
		}
		return answers, nil
	}
}

// distinctCalls returns the first of each call that some checks made.
func distinctCalls(checks []bridge.Check) []bridge.Call {
	var calls []bridge.Call
	seen := make(map[callKey]bool, len(checks))
	for _, check := range checks {
		for _, call := range check.Calls {
			key := keyOf(call)
			if !seen[key] {
				seen[key] = true
				calls = append(calls, call)
			}
		}
	}
	return calls
}
