package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/toolchain"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
)

// Check is one thing that `doctor` looks at.
type Check struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Detail says what was found, or what is wrong and what to do.
	Detail string `json:"detail"`
}

// Doctor checks all that a run needs.
func (w *Workspace) Doctor(ctx context.Context) []Check {
	var checks []Check
	for _, check := range []struct {
		name string
		look func(context.Context) (string, error)
	}{{"lean", w.checkLean}, {"python", w.checkPython}, {"cache", w.checkCache}, {"workspace", w.checkWorkspace}} {
		detail, err := check.look(ctx)
		if err != nil {
			detail = err.Error()
		}
		checks = append(checks, Check{check.name, err == nil, detail})
	}
	return checks
}

func (w *Workspace) checkLean(ctx context.Context) (string, error) {
	lean, err := w.lean(ctx, false, nil)
	if err != nil {
		return "", err
	}
	path, err := toolchain.Lean(w.cache)
	return fmt.Sprintf("%s at %s, with a C compiler", lean.Version, path), err
}

// probePython returns the interpreter's path, once it has shown that it can be a worker.
func (w *Workspace) probePython(ctx context.Context) (string, Interpreter, error) {
	return w.probe(ctx, w.python)
}

// probe finds and starts an interpreter that the user names.
func (w *Workspace) probe(ctx context.Context, name string) (string, Interpreter, error) {
	path, err := toolchain.Python(w.cache, name)
	if err != nil {
		return "", Interpreter{}, err
	}
	o, err := w.startOracle(ctx, oracle.Config{Python: path, Callable: "len"})
	if err != nil {
		return "", Interpreter{}, err
	}
	o.Close()
	return path, Interpreter{o.Version, o.Build}, nil
}

func (w *Workspace) checkPython(ctx context.Context) (string, error) {
	path, interpreter, err := w.probePython(ctx)
	return interpreter.Version + " at " + path, err
}

func (w *Workspace) checkCache(context.Context) (string, error) {
	err := os.MkdirAll(w.cache, 0o755)
	if err == nil {
		var probe string
		if probe, err = os.MkdirTemp(w.cache, "probe-"); err == nil {
			return w.cache, os.Remove(probe)
		}
	}
	return "", fmt.Errorf("%w\n  set LEANDIFF_CACHE to a directory that you can write to", err)
}

func (w *Workspace) checkWorkspace(ctx context.Context) (string, error) {
	if !w.Configured {
		return "none here; `leandiff init` makes one, and a lone FILE.lean needs none", nil
	}
	if copied := filepath.Join(w.Root, libraryDir); exists(filepath.Join(copied, "LeanDiff.lean")) && !isCurrent(os.DirFS(copied)) {
		return "", fmt.Errorf("%s differs from this leandiff's library, so Lake and your editor see another\n  run `leandiff init` to renew it", display(copied))
	}
	_, err := w.Findings(ctx, true)
	_, unread := w.readDecisions()
	_, unreviewed := review.ReadAll(display(w.reviewsDir()))
	return w.Root, errors.Join(err, unread, unreviewed)
}

func isCurrent(copied fs.FS) bool {
	return nil == fs.WalkDir(bridge.Library(), ".", func(path string, entry fs.DirEntry, _ error) error {
		ours, _ := fs.ReadFile(bridge.Library(), path)
		theirs, _ := fs.ReadFile(copied, path)
		// Git may have checked it out with other line ends.
		if !entry.IsDir() && !bytes.Equal(ours, bytes.ReplaceAll(theirs, []byte("\r\n"), []byte("\n"))) {
			return fs.ErrInvalid
		}
		return nil
	})
}
