package leandiff

import (
	"context"
	"fmt"
	"runtime"

	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Options say how Run tests. The zero value is ready for use.
type Options struct {
	// Seed decides which inputs are drawn.
	Seed uint64
	// Python names an interpreter, as the flag --python does. It is empty for the workspace's.
	Python string
}

// Result is what Run made of one model.
type Result struct {
	// Callable is what the model stands for, and Model its full Lean name.
	Callable, Model string
	// Verdict is "pass", "fail", "concerns" or "error", as for the command.
	Verdict string
	// Reasons has a text for each finding and each problem, or for the error. They are for people to read.
	Reasons []string
}

// Run tests each model that a Lean file attaches, as `leandiff run FILE` does. Unlike the command, it starts from
// nothing that earlier runs stored, and it writes nothing but its cache of builds.
//
// It needs the toolchain that `leandiff setup` installs. A file that does not build, or has no model, is an error.
func Run(ctx context.Context, file string, options Options) ([]Result, error) {
	if !workspace.IsLeanFile(file) {
		return nil, fmt.Errorf("%s is no Lean file\n  give the path of a FILE.lean", file)
	}
	w, err := workspace.Open(options.Python, file)
	if err != nil {
		return nil, err
	}
	lean, err := w.Lean(ctx, bridge.Config{})
	if err != nil {
		return nil, err
	}
	choices, err := w.Choose(ctx, lean, workspace.Selection{Args: []string{file}, Jobs: 1})
	if err != nil {
		return nil, err
	}
	tools := trial.NewTools(w, lean, "")
	effort := trial.Effort{Cases: w.Config.Cases, Seed: options.Seed, Jobs: runtime.GOMAXPROCS(0)}
	effort.IsStrict = w.Config.IsStrict
	job := trial.Job{Effort: effort, Limits: w.Config.Limits, SkipsRecords: true}
	var results []Result
	for _, choice := range choices {
		if choice.Err != nil {
			return nil, choice.Err
		}
		job.Subject = trial.OfModel(choice.Model)
		result, err := trial.Run(ctx, tools, job)
		if err != nil {
			return nil, err
		}
		results = append(results, resultOf(result.Report))
	}
	return results, ctx.Err()
}

func resultOf(report *trial.Report) Result {
	result := Result{Callable: report.Name, Model: report.Model, Verdict: string(report.Verdict)}
	if report.Error != "" {
		result.Reasons = append(result.Reasons, report.Error)
	}
	for _, f := range report.Findings {
		result.Reasons = append(result.Reasons, fmt.Sprintf("%s: %s: %s", f.Kind, f.Call, f.Cause))
	}
	for _, p := range report.Problems {
		result.Reasons = append(result.Reasons, p.Procedure+": "+p.Witness)
	}
	return result
}
