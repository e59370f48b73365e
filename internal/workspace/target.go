package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/ledger"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// testModel runs one model, stores what came of it, and fills in the result. In an audit, then goes on with the running sides.
func (t *trial) testModel(ctx context.Context, model *bridge.Model, then func(*bridge.Side, *oracle.Oracle, *difftest.Report) error) error {
	defer t.close()
	result := t.result
	t.isDoubted = t.isDoubted || len(model.Doubts) > 0
	for _, doubt := range model.Doubts {
		t.addRunProblem(problemOf(doubt))
	}
	var helpers []ledger.Helper
	inputs := t.inputsKey(model.Sketch)
	t.draw = drawOf(t.request, inputs)
	t.evidence = append(t.evidence, func() findings.Evidence { return t.runEvidence(RunKind, model.Sketch, inputs, helpers) })
	if t.request.Mutants {
		t.evidence = append(t.evidence, func() findings.Evidence { return t.runEvidence(mutantsKind, model.Sketch, inputs, nil) })
	}
	side, python, err := t.startSides(ctx, model)
	if python != nil {
		result.Python = Interpreter{python.Version, python.Build}
	}
	if failure, ok := errors.AsType[*bridge.LoadError](err); ok && t.isDoubted {
		result.Problems[0].Witness += "; " + failure.Error()
		if len(t.faults) > 0 {
			t.faults[0] = result.Problems[0]
		}
		return t.finish(ctx)
	}
	if err == nil {
		err = t.planModel(ctx, model, side, python)
	}
	if err != nil {
		return err
	}
	t.stages[0].target.WantsDifferences = then != nil
	report, err := t.run(ctx)
	if arity, ok := errors.AsType[*difftest.ArityError](err); ok {
		return modelError(model, "it takes %d arguments, and CPython refuses that number: %s\n"+
			"  give it the callable's positional arguments, self first; or pass keywords with (call := \"lambda ...\")", len(model.Params), arity)
	}
	if err != nil {
		return err
	}
	result.measure(model, side.Unmeasured(), report, t.request.Mutants)
	helpers = helpersOf(model, python, report)
	if then != nil && !report.Interrupted {
		if err := then(side, python, report); ctx.Err() != nil {
			result.Problems = append(result.Problems, difftest.Problem{Procedure: "interrupted", Subject: model.Name, Witness: "the audit was interrupted", Remedy: "run it again"})
		} else if err != nil {
			return err
		}
	}
	return t.finish(ctx)
}

func (t *trial) planModel(ctx context.Context, model *bridge.Model, side *bridge.Side, python *oracle.Oracle) (err error) {
	d := &t.details
	d.File, d.Line, d.Call, d.PromisedBy, d.Modules, d.Python = model.File, model.Line, model.Call, model.PromisedBy, python.Modules, python.Build
	first := stage{name: "values", cases: t.request.Cases, how: findings.Stage{Sequence: model.Methods != nil, Terminal: model.Terminal, OnTwin: model.Twin}}
	first.target = difftest.Target{
		Model: side, CPython: python, Stateful: model.Stateful, Params: model.Params, Sequence: model.Methods != nil, Observers: model.Observers,
	}
	if model.PromisedBy != "" {
		first.target.Against = difftest.AgainstPromise
	}
	if first.target.Examples, err = examplesOf(model, python.Examples); err != nil {
		return err
	}
	if err := t.guide(ctx, model, &first.target); err != nil {
		return err
	}
	t.stages = []stage{first}
	if slices.ContainsFunc(model.Params, holdsHostile) {
		// The model goes first, so that CPython sees nothing outside its domain.
		if err := t.addAllocatorStage(ctx, within{side, python}, configOf(model), model.Params, t.request.Cases/5); err != nil {
			return err
		}
	}
	switch {
	case model.IfAllocFails != "":
		return t.addFailingStage(ctx, configOf(model), model.Params, side, true)
	case t.request.FailAllocations && !model.Terminal:
		return t.addFailingStage(ctx, configOf(model), model.Params, side, false)
	}
	return nil
}

func holdsHostile(t value.Type) bool {
	return t.Class == value.Hostile || slices.ContainsFunc(t.Parts, holdsHostile)
}

func modelError(model *bridge.Model, format string, args ...any) error {
	return fmt.Errorf("%s:%d: model %s: %w", model.File, model.Line, model.Name, fmt.Errorf(format, args...))
}

func problemOf(doubt bridge.Doubt) difftest.Problem {
	problem := difftest.Problem{
		Procedure: "untrusted-code", Subject: doubt.Subject,
		Witness: fmt.Sprintf("%s uses %s, so the code that runs may not be the definition that is proved", doubt.Subject, doubt.Cause),
		Remedy:  "remove it, so that the definition itself runs",
	}
	if doubt.Cause == "sorry" {
		problem.Witness, problem.Remedy = doubt.Subject+" uses sorry", "finish it"
	}
	return problem
}

func (t *TargetResult) stored(elapsed time.Duration) findings.Result {
	return findings.Result{
		Target: t.Target, File: t.File, Role: t.Role, Verdict: string(t.Verdict), PythonVersion: t.Python.Version, PythonBuild: t.Python.Build,
		Distinct: t.Distinct, Elapsed: elapsed, Seeds: t.Seeds, Counts: t.Counts, Problems: t.Problems,
	}
}
