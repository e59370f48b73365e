package audit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/value"
)

// AssumedAllocation returns a problem if CPython can raise MemoryError, of which the model and so its proofs know nothing.
// It is torn if the first argument is then neither as it was nor as the model leaves it.
func (a *Auditor) AssumedAllocation(ctx context.Context, python difftest.Side) (problem *difftest.Problem, isTorn bool, err error) {
	request := value.Request{Timeout: a.Options.Timeout, MaxStops: 3, Variant: value.Variant{FailAllocations: true}}
	for _, sample := range a.samples {
		request.Inputs = append(request.Inputs, sample.Input)
	}
	outcomes, err := python.Answer(ctx, request)
	for i, outcome := range outcomes {
		right := a.samples[i]
		for _, state := range outcome.Last().Value.Items() {
			found := &difftest.Problem{
				Procedure: "allocation-assumed", Subject: a.model().Name,
				Witness: fmt.Sprintf("for %s the model %s, and CPython raises MemoryError when an allocation fails", a.callText(right.Input), phrase(right.Result)),
				Remedy:  "say what is then true of the first argument, with (ifAllocFails := ...)",
			}
			if before := right.Input.Steps[0].Args; a.model().Stateful && state != before.Items()[0] && state != cmp.Or(right.Result.After, before).Items()[0] {
				found.Witness += ", and leaves its first argument as " + state.String()
				return found, true, err
			}
			problem = cmp.Or(problem, found)
		}
	}
	return problem, false, err
}
