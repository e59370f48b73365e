package checker

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// WithDefaults returns some inputs of the model's run, with the model's default for each argument that they leave out.
// A statement gives every argument, so those are the calls that it can speak of. An input is dropped if its defaults
// have no Python form, as a function has none.
func (ch Checker) WithDefaults(ctx context.Context, inputs []value.Input) ([]value.Input, error) {
	model := ch.Models[Audited]
	leavesOut := func(in value.Input) bool {
		args := in.Args()
		return slices.Contains(args, value.Omitted()) && !value.Accepts(model.Unbounded, args)
	}
	partial := lists.Filter(inputs, leavesOut)
	if len(partial) == 0 || ch.Call == nil {
		return inputs, nil
	}
	whole := lists.Filter(inputs, func(in value.Input) bool { return !leavesOut(in) })
	loop := batch.Loop[bridge.Case, bridge.Check]{
		Ask: ch.Asking(ch.Tracing(StopsPerBatch)), IsSkipped: IsSkipped, PutBacks: 1,
	}
	// The stand-in records a call once it has all its arguments.
	_, err := loop.Run(ctx, CasesOf(ch.Call, partial, nil), func(answers []Checked) (stop bool) {
		for _, answer := range answers {
			for _, call := range answer.Outcome.Calls {
				if value.Accepts(model.Unbounded, call.Input.Args()) {
					whole = append(whole, call.Input)
				}
			}
		}
		return false
	})
	return whole, err
}
