package workspace

import (
	"context"
	"path/filepath"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/script"
)

// scriptModel is the model of every script's target. The driver's path is not, so that a finding closes whichever build mends it.
const scriptModel = "driver"

// faultSignals are the deaths that a script's own Python code does not bring about by mistake, as it may an exit or an endless loop.
var faultSignals = []string{"SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL", "SIGFPE"}

// scriptRemedies take the place of those that speak of a model's options.
var scriptRemedies = map[string]string{
	"too-few-inputs": "run without --cases; if the count stays short, make gen_case give more distinct cases",
	"too-few-values": "make gen_case give more cases that succeed",
	"input-limits":   "make gen_case keep to smaller cases, or raise timeout or memory_mb in leandiff.toml",
	"model-stalls":   "mend the model's loop; or if it is only slow, make gen_case keep to smaller cases",
	"does-not-recur": "the script or the driver keeps state between cases, or its answer varies; make each case start afresh",
	"answer-varies":  "the answer depends on time, randomness or addresses; make run_python pin them",
}

// RunScript tests a JSON-lines driver on the cases of a differential script. If ctx ends, it keeps and returns what it has found.
func (w *Workspace) RunScript(ctx context.Context, request RunRequest, file, driver string) (*RunResult, error) {
	python, err := w.interpreter()
	if err != nil {
		return nil, err
	}
	name, err := filepath.Abs(file)
	if err == nil {
		name, err = filepath.Rel(w.Root, name)
	}
	if err != nil {
		return nil, err
	}
	running, err := script.Start(ctx, script.Config{Python: python, Script: file, Driver: driver, Memory: w.config.memory(), Timeout: w.config.timeout()})
	if err != nil {
		return nil, err
	}
	defer running.Close()
	if request.Cases == 0 && running.Cases > max(w.config.Cases, difftest.RequiredInputs) {
		request.Cases = min(running.Cases, MaxCases)
	}
	return w.session(ctx, request, "", func(r *runner, tell func(*TargetResult, error)) {
		t := newTargetResult(nil)
		t.Target, t.File, t.Line = findings.Target{Name: name, Model: scriptModel}, name, running.Line
		t.Driver, t.Python = driver, Interpreter{running.Version, running.Build}
		tell(t, r.newTrial(t).testScript(ctx, running))
	})
}

func (t *trial) testScript(ctx context.Context, running *script.Script) error {
	source, err := running.NewSource(ctx, t.request.Seed)
	if err != nil {
		return err
	}
	t.details.File, t.details.Line, t.details.Python = t.result.File, running.Line, running.Build
	t.stages = []stage{{
		name: "values", cases: t.request.Cases, how: findings.Stage{Script: true},
		target: difftest.Target{Model: running.Driver, CPython: running, Source: source},
	}}
	report, err := t.run(ctx)
	if err != nil {
		return err
	}
	t.result.Functions = report.Functions
	for i := range t.result.Problems {
		problem := &t.result.Problems[i]
		if remedy, ok := scriptRemedies[problem.Procedure]; ok {
			problem.Remedy = remedy
		}
		problem.Subject = t.result.Name
	}
	return t.finish(ctx)
}

// addSources gives a script's finding the files that its reproducer carries.
func (w *Workspace) addSources(f *findings.Finding) (err error) {
	if f.Script {
		f.Sources, err = script.Sources(display(filepath.Join(w.Root, f.File)), f.Input)
	}
	return err
}
