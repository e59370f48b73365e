package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"golang.org/x/sync/errgroup"
)

// ErrNoModel starts the error of a Choice for a name that no model has.
var ErrNoModel = errors.New("no model has the callable or the full Lean name")

// Choice is a model to test, or the error that stands in the way of some.
type Choice struct {
	Model *bridge.Model
	Err   error
	// Arg is the argument that led to an error, and File the one that has it, if any does.
	Arg, File string
}

// Builder builds a Lean file. A *bridge.Bridge is one.
type Builder interface {
	// Load returns the models that a file attaches, and Subjects adds those that its properties speak of.
	Load(ctx context.Context, path string) ([]*bridge.Model, error)
	Subjects(ctx context.Context, path string) ([]*bridge.Model, error)
}

// Selection says which models a command is about.
type Selection struct {
	// Args are callables, Lean names and files. None stands for every model.
	Args []string
	// WithSubjects lets a file name the models that its properties speak of too, as it does in an audit.
	WithSubjects bool
	// Jobs is how many files are built at once.
	Jobs int
}

// built is what came of building one file.
type built struct {
	models []*bridge.Model
	err    error
}

// Choose builds the files that a selection needs, and returns their models in the order of its arguments.
func (w *Workspace) Choose(ctx context.Context, lean Builder, selection Selection) ([]Choice, error) {
	args := selection.Args
	if len(args) == 0 {
		args = []string{""}
	}
	candidates := make([][]string, len(args))
	for i, arg := range args {
		var err error
		if candidates[i], err = w.FilesFor(arg); err != nil {
			return nil, err
		}
	}
	files, err := w.build(ctx, lean, selection, slices.Concat(candidates...))
	if err != nil {
		return nil, err
	}
	var choices []Choice
	for i, arg := range args {
		for _, choice := range w.match(arg, candidates[i], files) {
			if !slices.ContainsFunc(choices, choice.repeats) {
				choices = append(choices, choice)
			}
		}
	}
	return choices, nil
}

// build builds each file once, and returns by path what came of it.
func (w *Workspace) build(
	ctx context.Context, lean Builder, selection Selection, paths []string,
) (map[string]*built, error) {
	files := map[string]*built{}
	var group errgroup.Group
	group.SetLimit(selection.Jobs)
	for _, path := range paths {
		if files[path] != nil {
			continue
		}
		file := &built{}
		files[path] = file
		group.Go(func() error {
			namesIt := func(arg string) bool { return w.Resolve(arg) == path }
			if selection.WithSubjects && slices.ContainsFunc(selection.Args, namesIt) {
				file.models, file.err = lean.Subjects(ctx, path)
			} else {
				file.models, file.err = lean.Load(ctx, path)
			}
			return ctx.Err()
		})
	}
	return files, group.Wait()
}

// repeats reports whether two choices are of one model, or of one error. Files that import one broken file all fail
// with its error.
func (c Choice) repeats(other Choice) bool {
	a, b := c.Model, other.Model
	if a == nil || b == nil {
		return a == b && c.Err.Error() == other.Err.Error()
	}
	isSamePlace := a.File == b.File && a.Line == b.Line && a.Name == b.Name
	return a == b || isSamePlace && a.Callable == b.Callable && a.Call == b.Call && a.Hash() == b.Hash()
}

// FilesFor returns the files that may hold what an argument names. An empty one names every model.
func (w *Workspace) FilesFor(arg string) ([]string, error) {
	if IsLeanFile(arg) {
		if _, err := os.Stat(arg); err != nil {
			return nil, fmt.Errorf("%s: %w\n  check the path", arg, errors.Unwrap(err))
		}
		return []string{w.Resolve(arg)}, nil
	}
	if !w.Configured {
		return nil, fmt.Errorf("there is no %s here or above, so no models to look among\n"+
			"  name a FILE.lean, or run `leandiff init`", ConfigName)
	}
	return bridge.Find(w.Root, arg)
}

// ProofFiles returns the files in which to look for properties: the workspace's, and those among some arguments.
func (w *Workspace) ProofFiles(args ...string) ([]string, error) {
	var paths []string
	if w.Configured {
		var err error
		if paths, err = bridge.FindProofs(w.Root); err != nil {
			return nil, err
		}
	}
	for _, arg := range args {
		if IsLeanFile(arg) {
			paths = append(paths, w.Resolve(arg))
		}
	}
	return paths, nil
}

// match returns the choices that one argument makes among its files. A broken file that does not attach the name is
// reported only if nothing else has that name.
func (w *Workspace) match(arg string, paths []string, files map[string]*built) []Choice {
	isName := arg != "" && !IsLeanFile(arg)
	var choices, unrelated []Choice
	for _, path := range paths {
		if err := files[path].err; err != nil {
			failed := Choice{Arg: arg, File: w.Relative(path), Err: err}
			if isName && !w.Attaches(path, arg) {
				unrelated = append(unrelated, failed)
			} else {
				choices = append(choices, failed)
			}
		}
		for _, model := range files[path].models {
			if !isName || hasName(model, arg) {
				choices = append(choices, Choice{Model: model})
			}
		}
	}
	switch {
	case len(choices) > 0:
		return choices
	case len(unrelated) > 0:
		return unrelated
	case isName:
		return []Choice{{Arg: arg, Err: fmt.Errorf("%w %s\n"+
			"  check the name, or run `leandiff run` to test every model", ErrNoModel, arg)}}
	case arg == "":
		arg = "this workspace"
	}
	return []Choice{{Err: fmt.Errorf("nothing to test: %s attaches no model\n"+
		"  import LeanDiff, and mark a definition with @[model \"NAME\"]", arg)}}
}

// hasName reports whether a model, or one of its methods, has a name as its callable or in Lean.
func hasName(model *bridge.Model, name string) bool {
	if model.Callable == name || model.Name == name {
		return true
	}
	return slices.ContainsFunc(model.Methods, func(method *bridge.Model) bool { return hasName(method, name) })
}
