package audit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/judge"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// AssumedAllocation returns a problem if a failed allocation makes CPython raise MemoryError on a sample. The model,
// and so its proofs, know nothing of that. The state is torn if the first argument is then neither as it was nor as
// the model leaves it.
func (a *Auditor) AssumedAllocation(
	ctx context.Context, python difftest.Side,
) (problem *difftest.Problem, isTorn bool, err error) {
	outcomes, err := python.Answer(ctx, value.Request{
		Inputs:   inputsOf(a.samples),
		Timeout:  a.Options.Timeout,
		MaxStops: stopsPerBatch,
		Variant:  value.Variant{FailAllocations: true},
	})
	if err != nil {
		return nil, false, err
	}
	for i, outcome := range outcomes {
		sample := a.samples[i]
		// The answer lists the states in which a MemoryError left the first argument.
		for _, state := range outcome.Last().Value.Items() {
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
	return problem, false, nil
}

func isTornState(sample bridge.Call, state value.Value) bool {
	argsBefore := sample.Input.Steps[0].Args
	argsAfter := cmp.Or(sample.Result.After, argsBefore)
	return state != argsBefore.Items()[0] && state != argsAfter.Items()[0]
}

func (a *Auditor) allocationProblem(sample bridge.Call) *difftest.Problem {
	return &difftest.Problem{
		Procedure: "allocation-assumed",
		Subject:   a.model().Name,
		Witness: fmt.Sprintf("for %s the model %s, and CPython raises MemoryError when an allocation fails",
			a.callText(sample.Input), judge.Phrase(sample.Result)),
		Remedy: "say what is then true of the first argument, with (ifAllocFails := ...)",
	}
}
