package trial

import (
	"context"
	"errors"
	"fmt"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/gap/finder"
	"github.com/leandiff/leandiff/internal/hunt"
)

// hunt is the trial of `leandiff hunt`.
func (t *trial) hunt(ctx context.Context) error {
	spec := t.Subject.Hunt
	t.startWatch(nil, spec.Title())
	options := hunt.Options{
		Cases: t.Cases, FailAllocations: t.FailAllocations, Timeout: t.Limits.Timeout(), Watch: t.watch,
	}
	plan, err := spec.Plan(ctx, t.startPython, options)
	if err != nil {
		return err
	}
	t.report.Python = interpreterOf(plan.Python)
	t.details.Call = plan.Python.CallOf(spec.Name, spec.Call)
	t.details.Modules = plan.Python.Modules
	t.details.Python = plan.Python.Build

	plan.Stages[0].Target.Corpus = t.Past.Corpus
	first, err := t.runStages(ctx, plan.Stages, nil)
	if arity, ok := errors.AsType[*difftest.ArityError](err); ok {
		return fmt.Errorf("%s refuses the number of arguments that its examples have: %w\n"+
			"  give --example ARGS with its positional arguments, self first", spec.Name, arity)
	}
	if err != nil {
		return err
	}
	t.report.Source = t.sourceReport(nil)
	t.addCalleeGaps(finder.CalleesOfHunt(spec, plan.Python.Examples, t.watch.Signature), first)
	shortfall := spec.Shortfall(first.Counts)
	if shortfall != nil && len(t.found) == 0 && ctx.Err() == nil {
		t.problems = append(t.problems, problem{Problem: *shortfall})
	}
	return nil
}
