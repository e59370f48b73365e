// Package workspace is what the commands do: it reads the configuration and
// wires the models, CPython, the run and the store together.
package workspace

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/toolchain"
)

// Workspace is a directory with a leandiff.toml, or else the current directory.
type Workspace struct {
	// Root is the absolute path under which state and records go.
	Root string
	// Configured is set if Root has a leandiff.toml.
	Configured bool

	config config
	cache  string
	// python is the interpreter that the user chose, if any.
	python string
	// outputs, unless empty, takes the place of Root for records and counterexamples.
	outputs string
	shelf   findings.Shelf
}

// Open returns the workspace of the current directory. If there is none, it
// takes that of the Lean files among args, if they share one. Python is the --python flag.
func Open(python string, args ...string) (*Workspace, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	w := &Workspace{Root: rootAbove(cwd), python: python}
	if w.Root == "" {
		w.Root = sharedRoot(args)
	}
	if w.cache, err = toolchain.Cache(); err != nil {
		return nil, err
	}
	if w.Configured = w.Root != ""; !w.Configured {
		w.Root, w.config = cwd, defaults
		return w, nil
	}
	if w.config, err = readConfig(filepath.Join(w.Root, configName)); err != nil {
		return nil, err
	}
	if python == "" {
		if w.python = w.config.Python; strings.ContainsRune(w.python, filepath.Separator) && !filepath.IsAbs(w.python) {
			w.python = filepath.Join(w.Root, w.python)
		}
	}
	return w, nil
}

// rootAbove returns the nearest directory at or above dir that has a leandiff.toml, or "".
func rootAbove(dir string) string {
	for ; !exists(filepath.Join(dir, configName)); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

func sharedRoot(args []string) (root string) {
	for _, arg := range args {
		path, err := filepath.Abs(arg)
		own := rootAbove(filepath.Dir(path))
		if err != nil || !isLeanFile(arg) || own == "" || root != "" && own != root {
			return ""
		}
		root = own
	}
	return root
}

func isLeanFile(arg string) bool { return strings.HasSuffix(arg, ".lean") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// display returns a path as the user would type it from the current directory.
func display(path string) string {
	cwd, _ := os.Getwd()
	if relative, err := filepath.Rel(cwd, path); err == nil && !strings.HasPrefix(relative, "../../../") {
		return relative
	}
	return path
}

func (w *Workspace) recordsDir() string    { return filepath.Join(cmp.Or(w.outputs, w.Root), "bugs") }
func (w *Workspace) dismissalsDir() string { return filepath.Join(w.Root, "dismissals") }
func (w *Workspace) counterexamplesDir() string {
	return filepath.Join(cmp.Or(w.outputs, w.Root), "counterexamples")
}
func (w *Workspace) reviewsDir() string   { return filepath.Join(w.Root, "reviews") }
func (w *Workspace) databasePath() string { return filepath.Join(w.Root, ".leandiff", "leandiff.db") }

func (w *Workspace) interpreter() (string, error) { return toolchain.Python(w.cache, w.python) }

func (w *Workspace) openStore(ctx context.Context) (*findings.Store, error) {
	isNew := !exists(w.databasePath())
	store, err := findings.Open(ctx, w.databasePath())
	if err == nil && isNew {
		// It is only a courtesy to git, so a failure to write it is no fault.
		_ = os.WriteFile(filepath.Join(filepath.Dir(w.databasePath()), ".gitignore"), []byte("*\n"), 0o644)
	}
	return store, err
}
