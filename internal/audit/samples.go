package audit

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/batch"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// sampleSize is how many inputs are drawn for the samples, beside the seeds. Every stand-in answers them all.
const sampleSize = 1000

// Sample has the model answer the inputs that statements start from, and that wrong copies are compared on.
func (a *Auditor) Sample(ctx context.Context) error {
	if a.Call == nil {
		return nil
	}
	source := generators.New(generators.Config{
		Params:    a.model().Params,
		Examples:  a.Seeds,
		Constants: slices.Concat(a.model().Constants, a.statedConstants()),
		Seed:      a.Options.Seed,
		Wanted:    sampleSize,
	})
	// Each draw comes from the next of the source's streams.
	var inputs []value.Input
	for _, count := range []int{len(a.Seeds) + sampleSize/4, sampleSize / 4, sampleSize / 2} {
		inputs = append(inputs, source.Draw(count)...)
	}
	inputs = filter(inputs, func(in value.Input) bool { return len(in.Wire()) <= largestQuickInput })
	slices.SortFunc(inputs, generators.Compare)

	calls, err := a.modelAnswers(ctx, inputs)
	a.samples = filter(calls, isAnswered)
	return err
}

// modelAnswers returns the model's call on each input.
func (a *Auditor) modelAnswers(ctx context.Context, inputs []value.Input) ([]bridge.Call, error) {
	return a.answersOf(ctx, wrongCopy{}, inputs)
}

// answersOf returns a wrong copy's call on each input. Where it gave no answer, the call has the zero result.
func (a *Auditor) answersOf(ctx context.Context, wrong wrongCopy, inputs []value.Input) ([]bridge.Call, error) {
	calls := make([]bridge.Call, len(inputs))
	for i, in := range inputs {
		calls[i].Input = in
	}
	loop := batch.Loop[bridge.Case, bridge.Check]{
		Ask:       a.checkerAs(wrong, a.tracing(stopsPerBatch)),
		IsSkipped: isSkipped,
		// The inputs come simplest first, so after a second round of timeouts the rest is likely to be slow too.
		PutBacks: 1,
	}
	_, err := loop.Run(ctx, casesOf(a.Call, inputs, wrong.standIn), func(answers []checkedCase) (stop bool) {
		for _, answer := range answers {
			if len(answer.Outcome.Calls) == 1 {
				calls[answer.Index].Result = answer.Outcome.Calls[0].Result
			}
		}
		return false
	})
	return calls, err
}

func isAnswered(call bridge.Call) bool { return call.Result.Status.Answered() }

func inputsOf(calls []bridge.Call) []value.Input {
	inputs := make([]value.Input, len(calls))
	for i, call := range calls {
		inputs[i] = call.Input
	}
	return inputs
}
