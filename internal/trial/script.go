package trial

import (
	"context"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/gap/finder"
	"github.com/leandiff/leandiff/internal/script"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// scriptModel is the model of every script's target, and so is hashed into its findings' ids. The driver's path is
// not, so that a finding closes whichever build mends it.
const scriptModel = "driver"

// scriptRemedies take the place of those that speak of a model's options.
var scriptRemedies = map[string]string{
	"too-few-inputs": "run without --cases; if the count stays short, make gen_case give more distinct cases",
	"too-few-values": "make gen_case give more cases that succeed",
	"input-limits":   "make gen_case keep to smaller cases, or raise timeout or memory_mb in leandiff.toml",
	"model-stalls":   "mend the model's loop; or if it is only slow, make gen_case keep to smaller cases",
	"answer-varies":  "the answer depends on time, randomness or addresses; make run_python pin them",
	"does-not-recur": "the script or the driver keeps state between cases, or its answer varies; " +
		"make each case start afresh",
}

// scriptError is the error for a script or a driver that cannot be started. It is a mistake in the command, as a
// missing Lean file is, and so is no target's.
type scriptError struct{ error }

// runScript is the trial of `leandiff run --script`.
func (t *trial) runScript(ctx context.Context) error {
	subject := t.Subject.Script
	running, err := t.tools.Sides.StartScript(ctx, script.Config{
		Script: subject.File, Driver: subject.Driver, Memory: t.Limits.Memory(), Timeout: t.Limits.Timeout(),
	})
	if err != nil {
		return scriptError{err}
	}
	t.closers = append(t.closers, running.Close)
	if subject.MayAddCases && running.Cases > max(t.Cases, difftest.RequiredInputs) {
		t.Cases = min(running.Cases, workspace.MaxCases)
	}
	t.report.File = subject.Name
	t.report.Line = running.Line
	t.report.Driver = subject.Driver
	t.report.Python = workspace.Interpreter{Version: running.Version, Build: running.Build}
	t.details.File = subject.Name
	t.details.Line = running.Line
	t.details.Python = running.Build

	source, err := running.NewSource(ctx, t.Seed)
	if err != nil {
		return err
	}
	first, err := t.runStages(ctx, []stage.Stage{{
		Name: "values", Cases: t.Cases, How: findings.Stage{Script: true},
		Target: difftest.Target{Model: running.Driver, CPython: running, Source: source},
	}}, nil)
	if err != nil {
		return err
	}
	t.report.Functions = first.Functions
	t.addGaps(finder.InAnswers(subject.Driver, first.Counts))
	for i := range t.problems {
		p := &t.problems[i]
		p.Subject = subject.Name
		if remedy, ok := scriptRemedies[p.Procedure]; ok {
			p.Remedy = remedy
		}
	}
	return nil
}
