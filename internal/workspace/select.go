package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"golang.org/x/sync/errgroup"
)

// choice is a model to test, or the error that stands in the way of some.
type choice struct {
	model *bridge.Model
	// arg is the argument that led to it, and file the one that has the error, if any does.
	arg, file string
	err       error
}

// loaded is what came of building one file.
type loaded struct {
	models []*bridge.Model
	err    error
}

// choose builds the files that args need, and returns their models in the order of args.
func (w *Workspace) choose(ctx context.Context, lean *bridge.Bridge, args []string, jobs int, isAudit bool) ([]choice, error) {
	if len(args) == 0 {
		args = []string{""}
	}
	candidates := make([][]string, len(args))
	files := map[string]*loaded{}
	for i, arg := range args {
		var err error
		if candidates[i], err = w.filesFor(arg); err != nil {
			return nil, err
		}
		for _, path := range candidates[i] {
			files[path] = &loaded{}
		}
	}
	var group errgroup.Group
	group.SetLimit(jobs)
	for path, file := range files {
		group.Go(func() error {
			load := lean.Load
			if isAudit && slices.ContainsFunc(args, func(arg string) bool { return w.pathOf(arg) == path }) {
				load = lean.Subjects
			}
			file.models, file.err = load(ctx, path)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var choices []choice
	for i, arg := range args {
		for _, c := range w.match(arg, candidates[i], files) {
			// Files that import one broken file all fail with its error.
			if !slices.ContainsFunc(choices, func(old choice) bool {
				return isSameModel(old.model, c.model) && fmt.Sprint(old.err) == fmt.Sprint(c.err)
			}) {
				choices = append(choices, c)
			}
		}
	}
	return choices, nil
}

func isSameModel(a, b *bridge.Model) bool {
	return a == b || a != nil && b != nil && a.File == b.File && a.Line == b.Line && a.Name == b.Name && a.Hash() == b.Hash() && a.Callable == b.Callable && a.Call == b.Call
}

// filesFor returns the files that may hold what an argument names. An empty one names every model.
func (w *Workspace) filesFor(arg string) ([]string, error) {
	if isLeanFile(arg) {
		if _, err := os.Stat(arg); err != nil {
			return nil, fmt.Errorf("%s: %w\n  check the path", arg, errors.Unwrap(err))
		}
		return []string{w.pathOf(arg)}, nil
	}
	if !w.Configured {
		return nil, fmt.Errorf("there is no %s here or above, so no models to look among\n  name a FILE.lean, or run `leandiff init`", configName)
	}
	return bridge.Find(w.Root, arg)
}

func (w *Workspace) match(arg string, paths []string, files map[string]*loaded) []choice {
	isName := arg != "" && !isLeanFile(arg)
	var choices, unrelated []choice
	for _, path := range paths {
		if err := files[path].err; err != nil {
			failed := choice{arg: arg, file: w.relative(path), err: err}
			if text, _ := os.ReadFile(path); isName && !strings.Contains(string(text), strconv.Quote(arg)) {
				unrelated = append(unrelated, failed)
			} else {
				choices = append(choices, failed)
			}
		}
		for _, model := range files[path].models {
			if !isName || slices.ContainsFunc(append(model.Methods, model), func(m *bridge.Model) bool { return m.Callable == arg || m.Name == arg }) {
				choices = append(choices, choice{model: model})
			}
		}
	}
	switch {
	case len(choices) > 0:
		return choices
	case len(unrelated) > 0:
		return unrelated
	case isName:
		return []choice{{arg: arg, err: fmt.Errorf("no model has the callable or the full Lean name %s\n  check the name, or run `leandiff run` to test every model", arg)}}
	case arg == "":
		arg = "this workspace"
	}
	return []choice{{err: fmt.Errorf("nothing to test: %s attaches no model\n  import LeanDiff, and mark a definition with @[model \"NAME\"]", arg)}}
}

// pathOf returns the absolute path of a file that the user names. One in the workspace has one path, whatever links lead to its folder.
func (w *Workspace) pathOf(arg string) string {
	path, _ := filepath.Abs(arg) // Open has read the current directory
	dir, dirErr := filepath.EvalSymlinks(filepath.Dir(path))
	root, rootErr := filepath.EvalSymlinks(w.Root)
	if inside, err := filepath.Rel(root, dir); errors.Join(dirErr, rootErr, err) == nil && filepath.IsLocal(inside) {
		return filepath.Join(w.Root, inside, filepath.Base(path))
	}
	return path
}

// relative returns a path from the root, where it is under the root.
func (w *Workspace) relative(path string) string {
	if relative, err := filepath.Rel(w.Root, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// absolute undoes relative.
func (w *Workspace) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(w.Root, path)
}

// stillAttaches reports whether a file, named as results name it, still mentions a model's callable.
func (w *Workspace) stillAttaches(file, callable string) bool {
	text, _ := os.ReadFile(w.absolute(file))
	return strings.Contains(string(text), strconv.Quote(callable))
}
