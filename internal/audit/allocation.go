package audit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/judge"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const procedureAllocationAssumed = "allocation-assumed"

// IsOfAllocation reports whether a problem is one that shows only when allocations fail.
func IsOfAllocation(p difftest.Problem) bool { return p.Procedure == procedureAllocationAssumed }

// AssumedAllocation returns a problem if a failed allocation makes CPython raise MemoryError on a sample. The model,
// and so its proofs, know nothing of that. The state is torn if the first argument is then neither as it was nor as
// the model leaves it. It is a problem too if nothing was seen while over a tenth of the samples went unanswered.
func (a *Auditor) AssumedAllocation(
	ctx context.Context, python difftest.Side,
) (problem *difftest.Problem, isTorn bool, err error) {
	answers, err := a.failAllocations(ctx, python)
	if err != nil {
		return nil, false, err
	}
	for _, answer := range answers {
		sample := a.samples[answer.Index]
		// The answer lists the states in which a MemoryError left the first argument.
		for _, state := range answer.Outcome.Last().Value.Items() {
			if a.model().Stateful && isTornState(sample, state) {
				problem = a.allocationProblem(sample)
				problem.Witness += ", and leaves its first argument as " + state.String()
				return problem, true, nil
			}
			if problem == nil {
				problem = a.allocationProblem(sample)
			}
		}
	}
	if lost := len(a.samples) - len(answers); problem == nil && lost*10 > len(a.samples) {
		problem = &difftest.Problem{
			Procedure: "input-limits",
			Subject:   a.model().Name,
			Witness:   fmt.Sprintf("%d of %d inputs were not answered while allocations failed", lost, len(a.samples)),
			Remedy:    "raise timeout in leandiff.toml, or narrow the model's domain",
		}
	}
	return problem, false, nil
}

// failAllocations returns CPython's outcomes for those samples that it answers while each allocation fails in turn.
func (a *Auditor) failAllocations(
	ctx context.Context, python difftest.Side,
) ([]batch.Answer[value.Input, value.Outcome], error) {
	request := value.Request{Timeout: a.Options.Timeout, MaxStops: checker.StopsPerBatch}
	request.FailAllocations = true
	loop := batch.Loop[value.Input, value.Outcome]{
		Ask: func(ctx context.Context, inputs []value.Input) ([]value.Outcome, error) {
			request.Inputs = inputs
			return python.Answer(ctx, request)
		},
		IsSkipped: func(outcome value.Outcome) bool { return outcome.Last().Status == value.Skipped },
		// The samples come simplest first, so after a few rounds of timeouts the rest is likely to be slow too.
		PutBacks: 3,
	}
	var all []batch.Answer[value.Input, value.Outcome]
	inputs := checker.InputsOf(a.samples)
	_, err := loop.Run(ctx, inputs, func(answers []batch.Answer[value.Input, value.Outcome]) (stop bool) {
		for _, answer := range answers {
			if answer.Outcome.Last().Status == value.Returned {
				all = append(all, answer)
			}
		}
		return false
	})
	return all, err
}

func isTornState(sample bridge.Call, state value.Value) bool {
	argsBefore := sample.Input.Steps[0].Args
	argsAfter := cmp.Or(sample.Result.After, argsBefore)
	return state != argsBefore.Items()[0] && state != argsAfter.Items()[0]
}

func (a *Auditor) allocationProblem(sample bridge.Call) *difftest.Problem {
	return &difftest.Problem{
		Procedure: procedureAllocationAssumed,
		Subject:   a.model().Name,
		Witness: fmt.Sprintf("for %s the model %s, and CPython raises MemoryError when an allocation fails",
			a.checker().CallText(sample), judge.Phrase(sample.Result)),
		Remedy: "say what is then true of the first argument, with (ifAllocFails := ...)",
	}
}
