// Package workspace is the folder that a command works in: its root, its configuration, its tools, and the models
// that a command's arguments name. It tests nothing; package trial does.
package workspace

import (
	"context"
	"errors"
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
	Config     Config
	// Cache is the user's directory for toolchains and builds.
	Cache string
	// Python names the interpreter that the user chose. It is empty for the default one.
	Python string
	// Shelf reads records and dismissals, and spares a second reading of a file that has not changed.
	Shelf findings.Shelf
}

// Open returns the workspace of the current directory. If there is none, it takes that of the Lean files among args,
// if they share one. Python is the --python flag.
func Open(python string, args ...string) (*Workspace, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	root := rootAbove(cwd)
	if root == "" {
		root = sharedRoot(args)
	}
	if root == "" {
		return Bare(cwd, python)
	}
	return OpenAt(root, python)
}

// OpenAt returns the workspace whose leandiff.toml is in root, which is an absolute path.
func OpenAt(root, python string) (*Workspace, error) {
	w, err := Bare(root, python)
	if err != nil {
		return nil, err
	}
	w.Configured = true
	if w.Config, err = readConfig(filepath.Join(root, ConfigName)); err != nil {
		return nil, err
	}
	if python != "" {
		return w, nil
	}
	w.Python = w.Config.Python
	if strings.ContainsRune(w.Python, filepath.Separator) {
		w.Python = w.Absolute(w.Python)
	}
	return w, nil
}

// Bare returns a workspace with the default configuration, whatever files root has.
func Bare(root, python string) (*Workspace, error) {
	cache, err := toolchain.Cache()
	if err != nil {
		return nil, err
	}
	return &Workspace{Root: root, Config: defaults, Cache: cache, Python: python}, nil
}

// rootAbove returns the nearest directory at or above dir that has a leandiff.toml, or "".
func rootAbove(dir string) string {
	for !Exists(filepath.Join(dir, ConfigName)) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
	return dir
}

// sharedRoot returns the root of the one workspace that all args are Lean files of, or "".
func sharedRoot(args []string) string {
	root := ""
	for _, arg := range args {
		path, err := filepath.Abs(arg)
		if err != nil || !IsLeanFile(arg) {
			return ""
		}
		own := rootAbove(filepath.Dir(path))
		if own == "" || root != "" && own != root {
			return ""
		}
		root = own
	}
	return root
}

// The folders under the root that hold what people decide.
const (
	RecordsFolder         = "bugs"
	DismissalsFolder      = "dismissals"
	CounterexamplesFolder = "counterexamples"
	ReviewsFolder         = "reviews"
)

// StateDir returns the absolute path of the folder that holds what runs measure. Git ignores it.
func (w *Workspace) StateDir() string { return filepath.Join(w.Root, ".leandiff") }

func (w *Workspace) databasePath() string { return filepath.Join(w.StateDir(), "leandiff.db") }

// HasStore reports whether a command has made the database yet.
func (w *Workspace) HasStore() bool { return Exists(w.databasePath()) }

// OpenStore opens the database, and makes it if there is none.
func (w *Workspace) OpenStore(ctx context.Context) (*findings.Store, error) {
	isNew := !w.HasStore()
	store, err := findings.Open(ctx, w.databasePath())
	if err == nil && isNew {
		// It is only a courtesy to git, so a failure to write it is no fault.
		_ = os.WriteFile(filepath.Join(w.StateDir(), ".gitignore"), []byte("*\n"), 0o644)
	}
	return store, err
}

// WithStore acts on the database. It does nothing if there is none yet.
func (w *Workspace) WithStore(ctx context.Context, act func(*findings.Store) error) error {
	if !w.HasStore() {
		return nil
	}
	store, err := w.OpenStore(ctx)
	if err != nil {
		return err
	}
	err = act(store)
	return errors.Join(err, store.Close())
}
