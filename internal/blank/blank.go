// Package blank is `leandiff new`: it writes a model whose body is a hole, for the user to fill in.
//
// The interpreter describes the callable (callable.go). Its parameters become Lean's (signature.go, types.go), and the
// file is put together with the source in comments (text.go).
package blank

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/internal/workspace"
)

// modelsFolder is where `init` puts a workspace's models.
const modelsFolder = "Models"

// Result is the document of `new`.
type Result struct {
	// Name is the callable, and Model the full Lean name of its model.
	Name  string `json:"name"`
	Model string `json:"model"`
	// File is the path that was written, as the user would type it.
	File string `json:"file"`
	// Holes has the line of each sorry.
	Holes []int `json:"holes"`
	// Notes say what the signature could not tell. The file has them too.
	Notes []string `json:"notes"`
	// Next is the command that goes on.
	Next string `json:"next"`
}

var dottedName = regexp.MustCompile(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*$`)

// New writes a blank model of a callable to a path. If that is empty, the file is named after the callable.
func New(ctx context.Context, w *workspace.Workspace, name, path string) (*Result, error) {
	const remedy = "give a dotted name such as math.isqrt or str.split"
	if !dottedName.MatchString(name) || workspace.IsLeanFile(name) {
		return nil, fmt.Errorf("%q is no name of a Python callable\n  %s", name, remedy)
	}
	if path == "" {
		path = usualPath(w, name)
	}
	if !workspace.IsLeanFile(path) {
		return nil, fmt.Errorf("%s is no Lean file\n  give --out a path that ends in .lean", path)
	}
	c, err := describe(ctx, w, w.Relative(w.Resolve(path)), name)
	if fault, ok := errors.AsType[faultError](err); ok {
		return nil, fmt.Errorf("unknown callable %s: %w\n  %s", name, fault, remedy)
	}
	if err != nil {
		return nil, err
	}

	f := fileFor(c)
	text := f.String()
	if err := create(path, text); err != nil {
		return nil, err
	}
	return &Result{
		Name: name, Model: f.modelName(), File: path, Holes: holesIn(text),
		Notes: append([]string{}, f.notes...), Next: workspace.CommandLine("run", path),
	}, nil
}

// usualPath returns a path among the workspace's models, or else in the current directory.
func usualPath(w *workspace.Workspace, name string) string {
	file := upperCamel(name) + ".lean"
	if w.Configured && workspace.Exists(w.Absolute(modelsFolder)) {
		return w.Path(modelsFolder, file)
	}
	return file
}

// create writes a file that does not exist yet.
func create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already\n  go on with it, or name another file with --out", path)
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

func holesIn(text string) (lines []int) {
	for i, line := range strings.Split(text, "\n") {
		if line == hole {
			lines = append(lines, i+1)
		}
	}
	return lines
}
