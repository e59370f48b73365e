package workspace

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// testModel runs one model, stores what came of it, and fills in t.
func (r *runner) testModel(ctx context.Context, model *bridge.Model, t *TargetResult) error {
	start := time.Now()
	for _, doubt := range model.Doubts {
		t.Problems = append(t.Problems, problemOf(doubt))
	}
	sides, err := r.startSides(ctx, model)
	if failure, ok := errors.AsType[*bridge.LoadError](err); ok && len(model.Doubts) > 0 {
		t.Problems[0].Witness += "; " + failure.Error()
		t.conclude()
		_, err := r.store.Save(ctx, r.id, t.stored(time.Since(start)))
		return err
	}
	if err != nil {
		return err
	}
	defer sides.close()
	t.Python = Interpreter{sides.python.Version, sides.python.Build}
	earlier, err := r.store.Findings(ctx, findings.Filter{Target: t.Target})
	if err != nil {
		return err
	}
	target := difftest.Target{
		Model: sides.model, CPython: sides.python, Promise: model.PromisedBy != "", Stateful: model.Stateful,
		Params: model.Params, Examples: sides.python.Examples, Known: r.decisions.known(t.Target, earlier),
	}
	draw, err := r.guide(ctx, model, t, &target)
	if err != nil {
		return err
	}
	report, err := difftest.Run(ctx, target, difftest.Options{
		Cases: r.request.Cases, Seed: r.request.Seed, Jobs: r.request.Jobs, Timeout: r.config.timeout(),
		Progress: func(done int) { r.request.Observer.Testing(t.Name, done, r.request.Cases) },
	})
	if arity, ok := errors.AsType[*difftest.ArityError](err); ok {
		return modelError(model, "it takes %d arguments, and CPython refuses that number: %s\n"+
			"  give it the callable's positional arguments, self first; or pass keywords with (call := \"lambda ...\")", len(model.Params), arity)
	}
	if err != nil {
		return err
	}
	t.Counts, t.Seeds, t.Exhausted = report.Counts, report.Seeds, report.Exhausted
	t.measure(model, sides.model.Unmeasured(), report, r.request.Mutants)
	for _, problem := range report.Problems {
		problem.Subject = model.Name
		t.Problems = append(t.Problems, problem)
	}
	met := make([]findings.Finding, len(report.Findings))
	for i, found := range report.Findings {
		met[i] = r.describe(found, model, sides, t)
		t.Findings = append(t.Findings, r.decisions.view(&met[i]))
	}
	t.conclude()
	result := t.stored(time.Since(start))
	result.Findings, result.Fixed = met, r.closable(report.Fixed, earlier, model)
	if !report.Interrupted {
		result.Draw, result.Corpus = draw, report.Corpus
	}
	closed, err := r.store.Save(context.WithoutCancel(ctx), r.id, result)
	if t.Closed = append(t.Closed, closed...); err != nil || report.Interrupted {
		return err
	}
	return r.confirmAutomatically(ctx, met, model, t)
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

func (r *runner) describe(found difftest.Finding, model *bridge.Model, sides *sides, t *TargetResult) findings.Finding {
	f := findings.Finding{
		ID: found.ID, Target: t.Target, Kind: string(found.Kind), Cause: found.Cause,
		Input: found.Input, Original: found.Original, Count: found.Count, Open: true,
		Details: findings.Details{
			File: model.File, Line: model.Line, Call: model.Call, Modules: sides.python.Modules, PromisedBy: model.PromisedBy,
			Expected: found.Model, Observed: found.CPython, Aspect: found.Aspect,
			Python: sides.python.Build, Timeout: r.config.timeout(), Memory: r.config.memory(),
		},
	}
	if f.ID == "" {
		f.ID = f.NewID()
	}
	r.met[f.ID] = true
	return f
}

// closable returns those of the fixed findings that are this model's to close.
// Another file may hold a model of the same name that is still wrong.
func (r *runner) closable(fixed []string, earlier []findings.Finding, model *bridge.Model) (ids []string) {
	files := map[string]string{}
	for _, f := range earlier {
		files[f.ID] = f.File
	}
	for _, id := range fixed {
		if file := files[id]; !r.met[id] && (file == model.File || !r.stillAttaches(file, model)) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (t *TargetResult) stored(elapsed time.Duration) findings.Result {
	return findings.Result{
		Target: t.Target, File: t.File, Role: t.Role, Verdict: string(t.Verdict), PythonVersion: t.Python.Version, PythonBuild: t.Python.Build,
		Distinct: t.Distinct, Elapsed: elapsed, Seeds: t.Seeds, Counts: t.Counts, Problems: t.Problems,
	}
}
