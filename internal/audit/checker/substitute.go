package checker

import (
	"context"

	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// maxReruns is how often a clause is run again with more answers put in. Each rerun settles one more level of nested
// calls, and few statements nest them more than two deep.
const maxReruns = 8

// Substituter looks at the calls that cases made, and returns for each case the answers to put in for its next run.
// It may instead replace a case's check, to say why the case cannot be decided. Reruns are counted from 0.
type Substituter func(cases []bridge.Case, checks []bridge.Check, rerun int) ([][]bridge.Call, error)

// CheckSubstituting runs cases with answers that Lean cannot compute: CPython's, or those of a rewrite.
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
func (ch Checker) CheckSubstituting(
	ctx context.Context, cases []bridge.Case, request value.Request, substitute Substituter,
) ([]bridge.Check, error) {
	request.Feedback = true
	final := make([]bridge.Check, len(cases))
	// places has the index in final of each case that is still to be run.
	places := lists.Indices(len(cases))
	for rerun := 0; len(cases) > 0; rerun++ {
		checks, err := ch.Check(ctx, cases, request)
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
