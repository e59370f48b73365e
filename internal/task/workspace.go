package task

// This file ties tasks to a workspace. An export chooses its models and their files as an audit does.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/determined"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/runner"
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
		export.UserCode = append(export.UserCode, evidence.NewReader(w).UserCode(model.Sketch))
	}
	if export.Paths, err = filesAbout(ctx, w, lean, export.Models, request.Run.Args); err != nil {
		return nil, err
	}
	if export.Determined, err = determinedAmong(ctx, lean.Index(ctx, export.Paths), export.Models); err != nil {
		return nil, err
	}
	return Export(ctx, export)
}

// determinedAmong names those of some models that an audit would report as determined. It shares that audit's build.
func determinedAmong(ctx context.Context, index *bridge.Index, models []*bridge.Model) ([]string, error) {
	var names []string
	for _, model := range models {
		proofs, err := index.Proofs(ctx, model)
		if err != nil {
			return nil, err
		}
		isDoubted := len(proofs.Doubts)+len(model.Doubts) > 0
		if isDetermined, _ := determined.Of(proofs, isDoubted); isDetermined {
			names = append(names, model.Name)
		}
	}
	return names, nil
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
