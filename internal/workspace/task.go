package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/task"
	"github.com/leandiff/leandiff/internal/toolchain"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// TaskRequest says which task to export or grade, and how.
type TaskRequest struct {
	// Run's arguments pick the models of an export. The rest of it is for running submitted code.
	Run  RunRequest
	Mode task.Mode
	// Dir is the task's directory. An empty Reference stands for the one beside it.
	Dir, Reference string
	// BuildTime and BuildMemory, in bytes, limit the build of each file of a submission.
	BuildTime   time.Duration
	BuildMemory int64
}

func (r TaskRequest) reference() string {
	dir, _ := filepath.Abs(r.Dir) // Open has read the current directory
	return cmp.Or(r.Reference, display(dir+".reference"))
}

func (w *Workspace) taskLean(ctx context.Context, request TaskRequest) task.Lean {
	return func(root string) (*bridge.Bridge, error) {
		path, err := toolchain.Lean(w.cache)
		if err != nil {
			return nil, err
		}
		return bridge.New(ctx, bridge.Config{
			Lean: path, Cache: w.cache, Root: root, Building: request.Run.Observer.Building, BuildTime: request.BuildTime, BuildMemory: request.BuildMemory,
		})
	}
}

// ExportTask writes some models and their statements as a task, and its reference.
func (w *Workspace) ExportTask(ctx context.Context, request TaskRequest) (*task.Exported, error) {
	export := task.ExportRequest{
		Mode: request.Mode, Out: request.Dir, Reference: request.reference(), Root: w.Root, Lean: w.taskLean(ctx, request),
		Config: fmt.Appendf(nil, "timeout = %v\nmemory_mb = %d\n", w.config.Timeout, w.config.MemoryMB),
	}
	if err := task.CheckDirs(export.Out, export.Reference); err != nil {
		return nil, err
	}
	lean, err := export.Lean(w.Root)
	if err != nil {
		return nil, err
	}
	choices, err := w.choose(ctx, lean, request.Run.Args, request.Run.Jobs, true)
	if err != nil {
		return nil, err
	}
	proofs, err := w.proofPaths(request.Run.Args)
	for _, c := range choices {
		if err = errors.Join(err, c.err); c.err == nil {
			export.Models, export.Paths = append(export.Models, c.model), appendNew(export.Paths, w.absolute(c.model.File))
			export.Grammars = append(export.Grammars, w.grammarPath(c.model.File, c.model.Grammar))
		}
	}
	if err != nil {
		return nil, err
	}
	index := lean.Index(ctx, proofs, export.Paths...)
	for _, m := range export.Models {
		basis := index.Basis(w.absolute(m.File), m.Sketch, func(string) *bridge.Outline { return nil })
		if export.Paths = appendNew(export.Paths, basis.Paths...); basis.Err != nil {
			return nil, basis.Err
		}
	}
	return task.Export(ctx, export)
}

// GradeResult is the outcome of `task grade`.
type GradeResult struct {
	*task.Grade
	Seed uint64 `json:"seed"`
	// Targets has the run of each model's submitted code.
	Targets []*TargetResult `json:"targets"`
}

// GradeTask grades a submission. Python is the --python flag. It reads no workspace, since the current one may be the submission.
func GradeTask(ctx context.Context, python string, request TaskRequest) (result *GradeResult, err error) {
	w := &Workspace{python: python}
	if w.cache, err = toolchain.Cache(); err != nil {
		return nil, err
	}
	result = &GradeResult{Seed: request.Run.Seed, Targets: []*TargetResult{}}
	result.Grade, err = task.Judge(ctx, task.GradeRequest{
		Dir: request.Dir, Reference: request.reference(), Lean: w.taskLean(ctx, request),
		Run: func(submitted, reference task.Attached) (task.Standing, string, error) {
			// Code that lacks a case has no branch and no constant that would lead to it.
			own, err := w.runAttached(ctx, request.Run, reference, nil)
			if err != nil {
				return "", "", err
			}
			submitted.Model.Constants = slices.Concat(reference.Model.Constants, submitted.Model.Constants)
			given, err := w.runAttached(ctx, request.Run, submitted, own.corpus)
			if err != nil {
				return "", "", err
			}
			result.Targets = append(result.Targets, given.result)
			standing, reason := standingOf(given.result, own.result)
			return standing, reason, nil
		},
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// runAttached runs a model in a scratch package, which takes all that the run stores.
func (w *Workspace) runAttached(ctx context.Context, request RunRequest, attached task.Attached, leads []value.Input) (*trial, error) {
	w = w.At(attached.Root)
	_, err := w.interpreter()
	if err == nil {
		w.config, err = readConfig(filepath.Join(w.Root, configName))
	}
	if err != nil {
		return nil, err
	}
	t := newTargetResult(attached.Model)
	var run *trial
	_, err = w.session(ctx, request, "", func(r *runner, tell func(*TargetResult, error)) {
		run = r.newTrial(t)
		run.leads = leads
		tell(t, run.testModel(ctx, attached.Model, nil))
	})
	for i := range t.Findings {
		t.Findings[i].Record = nil
	}
	if t.Error != "" {
		err = errors.New(t.Error)
	}
	return run, cmp.Or(err, ctx.Err())
}

func standingOf(run, reference *TargetResult) (task.Standing, string) {
	i := slices.IndexFunc(run.Findings, func(f FindingView) bool { return f.Kind == "divergence" || f.Kind == "model-fault" })
	switch {
	case i >= 0:
		f := run.Findings[i]
		return task.Diverges, fmt.Sprintf("%s\nCPython  %s\ncode     %s", f.Call, f.Observed, f.Expected)
	case len(run.Findings) > 0:
		return task.Doubtful, fmt.Sprintf("CPython has a %s on %s", run.Findings[0].Kind, run.Findings[0].Call)
	case len(run.Problems) > 0:
		return task.Doubtful, run.Problems[0].Witness
	// Code could give up on just the inputs, or the messages, that it would get wrong.
	case run.Limited > 2*reference.Limited || run.Undefined > 2*reference.Undefined:
		return task.Doubtful, fmt.Sprintf("it gives no answer for %d inputs, and the reference for %d", run.Limited+run.Undefined, reference.Limited+reference.Undefined)
	case run.Unchecked > 2*reference.Unchecked:
		return task.Doubtful, fmt.Sprintf("it gives no message for %d exceptions, and the reference for %d", run.Unchecked, reference.Unchecked)
	}
	return task.Agrees, ""
}
