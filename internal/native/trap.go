package native

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/leandiff/leandiff/process"
)

const trapSource = "trap/trap.c"

// toolTimeout is far more than compiling one small file takes, even on a busy machine.
const toolTimeout = 2 * time.Minute

// Interpreter says which files a CPython consists of.
type Interpreter struct {
	// Executable starts it. Core has its code: it is the same file, or a libpython.
	Executable, Core string
}

// BuildTrap returns the path of the trap module for an interpreter. Compiler is a C compiler's path, or is empty.
func BuildTrap(ctx context.Context, cache, compiler string, python Interpreter) (string, error) {
	prefix, err := cachePrefix(cache, python.Core)
	if err != nil {
		return "", err
	}
	module := prefix + ".trap.so"
	return module, makeOnce(ctx, module, func() error { return compileTrap(ctx, compiler, python, module) })
}

func compileTrap(ctx context.Context, compiler string, python Interpreter, module string) error {
	if compiler == "" {
		return errors.New("no C compiler was found")
	}
	const printHeaders = "import sysconfig; print(*map(sysconfig.get_path, ['include', 'platinclude']), sep='\\n')"
	folders, err := runTool(ctx, process.Spec{Path: python.Executable, Args: []string{"-I", "-S", "-c", printHeaders}})
	if err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(module), "staging-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	source, _ := makers.ReadFile(trapSource) // It is embedded.
	if err := os.WriteFile(filepath.Join(staging, "trap.c"), source, 0o644); err != nil {
		return err
	}
	// With -z now, no symbol is looked up for the first time inside the signal handler.
	args := []string{"-O2", "-shared", "-fPIC", "-Wl,-z,now", "-o", "trap.so", "trap.c"}
	for folder := range strings.Lines(folders) {
		args = append(args, "-I", strings.TrimSuffix(folder, "\n"))
	}
	if _, err := runTool(ctx, process.Spec{Path: compiler, Args: args, Dir: staging}); err != nil {
		return err
	}
	return os.Rename(filepath.Join(staging, "trap.so"), module)
}

// runTool returns what a program prints. If it fails, the error has the first line of its complaint.
func runTool(ctx context.Context, spec process.Spec) (string, error) {
	exit, err := process.Run(ctx, spec, toolTimeout)
	if err != nil {
		return "", err
	}
	if exit.Code != 0 {
		complaint, _, _ := strings.Cut(exit.Stderr, "\n")
		return "", fmt.Errorf("%s failed (%s): %s", filepath.Base(spec.Path), exit, complaint)
	}
	return exit.Stdout, nil
}
