package task

// This file ties tasks to the rest of leandiff: an export chooses its models as an audit does, and a grade runs
// submitted code in a trial.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Request says which task to export or grade, and how.
type Request struct {
	// Run's arguments pick the models of an export. The rest of it is for running submitted code.
	Run  runner.Request
	Mode Mode
	// Dir is the task's directory. An empty Reference stands for the one beside it.
	Dir, Reference string
	// BuildTime and BuildMemory, in bytes, limit the build of each file of a submission.
	BuildTime   time.Duration
	BuildMemory int64
}

func (r Request) reference() string {
	dir, _ := filepath.Abs(r.Dir) // if the current directory is gone, the reference is not found
	return cmp.Or(r.Reference, workspace.Display(dir+".reference"))
}

func (r Request) lean(ctx context.Context, w *workspace.Workspace) Lean {
	return func(root string) (*bridge.Bridge, error) {
		return w.Lean(ctx, bridge.Config{
			Root: root, Building: r.Run.Observer.Building, BuildTime: r.BuildTime, BuildMemory: r.BuildMemory,
		})
	}
}

// ExportModels writes some models and their statements as a task, and its reference.
func ExportModels(ctx context.Context, w *workspace.Workspace, request Request) (*Exported, error) {
	export := ExportRequest{
		Mode: request.Mode, Out: request.Dir, Reference: request.reference(), Root: w.Root, Lean: request.lean(ctx, w),
		Config: fmt.Appendf(nil, "timeout = %v\nmemory_mb = %d\n", w.Config.TimeoutSeconds, w.Config.MemoryMB),
	}
	if err := CheckDirs(export.Out, export.Reference); err != nil {
		return nil, err
	}
	lean, err := export.Lean(w.Root)
	if err != nil {
		return nil, err
	}
	if export.Models, err = chosenModels(ctx, w, lean, request.Run); err != nil {
		return nil, err
	}
	for _, model := range export.Models {
		export.Grammars = append(export.Grammars, w.GrammarPath(model.File, model.Grammar))
	}
	if export.Paths, err = filesAbout(ctx, w, lean, export.Models, request.Run.Args); err != nil {
		return nil, err
	}
	return Export(ctx, export)
}

func chosenModels(
	ctx context.Context, w *workspace.Workspace, lean *bridge.Bridge, request runner.Request,
) ([]*bridge.Model, error) {
	choices, err := w.Choose(ctx, lean, workspace.Selection{Args: request.Args, WithSubjects: true, Jobs: request.Jobs})
	var models []*bridge.Model
	for _, choice := range choices {
		err = errors.Join(err, choice.Err)
		models = append(models, choice.Model)
	}
	return models, err
}

// filesAbout returns the paths of the files that attach some models, and then of those that may speak of them.
func filesAbout(
	ctx context.Context, w *workspace.Workspace, lean *bridge.Bridge, models []*bridge.Model, args []string,
) ([]string, error) {
	var paths []string
	add := func(path string) {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	for _, model := range models {
		add(w.Absolute(model.File))
	}
	proofFiles, err := w.ProofFiles(args...)
	if err != nil {
		return nil, err
	}
	index := lean.Index(ctx, proofFiles, paths...)
	noOutline := func(string) *bridge.Outline { return nil }
	for _, model := range models {
		basis := index.Basis(w.Absolute(model.File), model.Sketch, noOutline)
		if basis.Err != nil {
			return nil, basis.Err
		}
		for _, path := range basis.Paths {
			add(path)
		}
	}
	return paths, nil
}

// GradeResult is the document of `task grade`.
type GradeResult struct {
	*Grade
	Seed uint64 `json:"seed"`
	// Targets has the trial of each model's submitted code.
	Targets []*trial.Report `json:"targets"`
}

// GradeSubmission scores what is in a task's holes. Python is the --python flag. It does not read the current
// workspace, since that may be the submission.
func GradeSubmission(ctx context.Context, python string, request Request) (*GradeResult, error) {
	bare, err := workspace.Bare("", python)
	if err != nil {
		return nil, err
	}
	result := &GradeResult{Seed: request.Run.Seed, Targets: []*trial.Report{}}
	run := func(submitted, reference Attached) (Standing, string, error) {
		ofReference, err := request.try(ctx, python, reference, func(*trial.Job) {})
		if err != nil {
			return "", "", err
		}
		ofSubmitted, err := request.try(ctx, python, submitted, func(job *trial.Job) {
			// Code that lacks a case has no branch and no constant that would lead to it. The reference has both.
			job.Past.Corpus = ofReference.Rows.Corpus
			job.Subject.Model.Constants = reference.Model.Constants
		})
		if err != nil {
			return "", "", err
		}
		result.Targets = append(result.Targets, ofSubmitted.Report)
		standing, reason := standingOf(ofSubmitted.Report, ofReference.Report)
		return standing, reason, nil
	}
	result.Grade, err = Judge(ctx, GradeRequest{
		Dir: request.Dir, Reference: request.reference(), Lean: request.lean(ctx, bare), Run: run,
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// try runs a model under the task's own limits. A trial that ends in an error, or is interrupted, ends the grading.
func (r Request) try(ctx context.Context, python string, model Attached, guide func(*trial.Job)) (*trial.Result, error) {
	w, err := workspace.OpenAt(model.Root, python)
	if err != nil {
		return nil, err
	}
	w.Python = python // A task does not choose the interpreter.
	job := r.Run.Job(w, trial.OfModel(model.Model))
	job.SkipsRecords = true
	guide(&job)
	result, err := trial.Run(ctx, r.Run.Tools(w, nil), job)
	if err != nil {
		return nil, err
	}
	if result.Report.Verdict == trial.Error {
		return nil, errors.New(result.Report.Error)
	}
	return result, ctx.Err()
}

// standingOf turns the trial of submitted code into its standing, with the reason for any but Agrees.
func standingOf(submitted, reference *trial.Report) (Standing, string) {
	for _, f := range submitted.Findings {
		if f.SuspectsModel() {
			return Diverges, fmt.Sprintf("%s\nCPython  %s\ncode     %s", f.Call, f.Observed, f.Expected)
		}
	}
	switch {
	case submitted.Verdict == trial.Fail:
		f := submitted.Findings[0]
		return Doubtful, fmt.Sprintf("CPython has a %s on %s", f.Kind, f.Call)
	case submitted.Verdict == trial.Concerns:
		return Doubtful, submitted.Problems[0].Witness
	// Code could give up on just the inputs, or the messages, that it would get wrong.
	case submitted.Limited > 2*reference.Limited || submitted.Undefined > 2*reference.Undefined:
		return Doubtful, fmt.Sprintf("it gives no answer for %d inputs, and the reference for %d",
			submitted.Limited+submitted.Undefined, reference.Limited+reference.Undefined)
	case submitted.Unchecked > 2*reference.Unchecked:
		return Doubtful, fmt.Sprintf("it gives no message for %d exceptions, and the reference for %d",
			submitted.Unchecked, reference.Unchecked)
	}
	return Agrees, ""
}
