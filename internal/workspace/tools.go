package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/toolchain"
	"github.com/leandiff/leandiff/internal/watch"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
)

// Interpreter says which CPython gave a result.
type Interpreter struct {
	Version string `json:"version"`
	Build   string `json:"build"`
	// Path is where it is on this machine, and Library the folder of its Lib. Only Identify sets them.
	Path    string `json:"-"`
	Library string `json:"-"`
}

// Lean returns the bridge that builds the workspace's models. It fills in where the configuration's files are.
func (w *Workspace) Lean(ctx context.Context, config bridge.Config) (*bridge.Bridge, error) {
	path, err := toolchain.Lean(w.Cache)
	if err != nil {
		return nil, err
	}
	config.Lean = path
	config.Cache = w.Cache
	config.Root = cmp.Or(config.Root, w.Root)
	return bridge.New(ctx, config)
}

// FindPython returns the path of an interpreter that the user names. An empty name stands for the workspace's.
func (w *Workspace) FindPython(name string) (string, error) {
	return toolchain.Python(w.Cache, cmp.Or(name, w.Python))
}

// StartPython starts CPython's side. The configuration's Python is a name as FindPython takes it, and its Memory is
// the workspace's unless it is set. Its Folders may have that of a Lean file, as Beside gives it.
func (w *Workspace) StartPython(ctx context.Context, config oracle.Config) (*oracle.Oracle, error) {
	path, err := w.FindPython(config.Python)
	if err != nil {
		return nil, err
	}
	config.Python = path
	config.Cache = w.Cache
	config.Root = w.Root
	config.Folders = w.PythonFolders(config.Folders...)
	config.Memory = cmp.Or(config.Memory, w.Config.Memory())
	python, err := oracle.Start(ctx, config)
	failure, ok := errors.AsType[*process.StartError](err)
	if !ok {
		return python, err
	}
	stderr := strings.Split(strings.TrimSpace(failure.Exit.Stderr), "\n")
	callable := strings.Join(strings.Fields(config.Callable), " ")
	return nil, fmt.Errorf("%s did not start as a worker for %s (%s) %s\n"+
		"  leandiff needs CPython 3.11 or later: pass --python PATH, or run `leandiff setup`",
		path, callable, failure.Exit, stderr[len(stderr)-1])
}

// WatchConfig says how lines of C can be watched on this machine.
func (w *Workspace) WatchConfig() watch.Config {
	return watch.Config{Cache: w.Cache, Compiler: toolchain.Compiler(w.Cache), SkipsC: !w.Config.WatchesC}
}

// Identify finds an interpreter as FindPython does, and returns it once it has shown that it can be a worker.
func (w *Workspace) Identify(ctx context.Context, name string) (Interpreter, error) {
	path, err := w.FindPython(name)
	if err != nil {
		return Interpreter{}, err
	}
	lines := watch.New(watch.Config{})
	python, err := w.StartPython(ctx, oracle.Config{Python: path, Callable: "len", Watch: lines})
	if err != nil {
		return Interpreter{}, err
	}
	python.Close()
	return Interpreter{Version: python.Version, Build: python.Build, Path: path, Library: lines.Library()}, nil
}

// Tree returns the source that this machine has of an interpreter that Identify has found.
func (w *Workspace) Tree(python Interpreter) source.Tree {
	return source.Tree{Library: python.Library, Root: w.Root, Checkout: w.Checkout()}
}
