package audit

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/object"
	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/value"
)

// sampleSize is how many inputs are drawn for the samples, beside the seeds. Every stand-in answers them all.
const sampleSize = 1000

// Sample has the model answer the inputs that statements start from, and that wrong copies are compared on.
func (a *Auditor) Sample(ctx context.Context) error {
	a.object = object.New(a.plainChecker())
	if a.object != nil {
		return a.object.Survey(ctx, a.Seeds, a.Options.Seed)
	}
	if a.Call == nil {
		return nil
	}
	seeds, err := a.checker().WithDefaults(ctx, a.Seeds)
	if err != nil {
		return err
	}
	source := generators.New(generators.Config{
		Params:    a.model().Params,
		Examples:  seeds,
		Constants: slices.Concat(a.model().Constants, a.checker().StatedConstants()),
		Seed:      a.Options.Seed,
		Wanted:    sampleSize,
	})
	// Each draw comes from the next of the source's streams.
	var inputs []value.Input
	for _, count := range []int{len(seeds) + sampleSize/4, sampleSize / 4, sampleSize / 2} {
		inputs = append(inputs, source.Draw(count)...)
	}
	inputs, err = a.Instances.Repair(ctx, a.model().Params, inputs)
	if err != nil {
		return err
	}
	inputs = lists.Filter(inputs, func(in value.Input) bool { return in.Size() <= largestQuickInput })
	slices.SortFunc(inputs, generators.Compare)

	calls, err := a.checker().ModelAnswers(ctx, inputs)
	a.samples = lists.Filter(calls, checker.IsAnswered)
	return err
}
