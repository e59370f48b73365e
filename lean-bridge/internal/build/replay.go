package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/leandiff/leandiff/process"
)

// rejectionName is the one file in the product of a replay. It is empty if the kernel accepted the module.
const rejectionName = "complaint"

// Replay has the kernel check a module's declarations afresh, since a metaprogram can add one unchecked. It returns
// the kernel's reason for rejecting one, or "" if all are accepted.
func (b *Builder) Replay(ctx context.Context, m *Module) (string, error) {
	dir, err := b.cache.obtain(ctx, keyOf("replay", m.Key), func(dir string) error {
		exit, err := b.runChecker(ctx, dir, m)
		if err != nil {
			return err
		}
		rejection, err := rejectionIn(exit)
		if err != nil {
			return fmt.Errorf("%s: %w", m.File, err)
		}
		return writeFile(filepath.Join(dir, rejectionName), rejection)
	})
	if err != nil {
		return "", err
	}
	rejection, err := os.ReadFile(filepath.Join(dir, rejectionName))
	return string(rejection), err
}

// runChecker builds a module, and runs leanchecker on it in dir.
func (b *Builder) runChecker(ctx context.Context, dir string, m *Module) (process.Exit, error) {
	library, err := b.library(ctx)
	if err != nil {
		return process.Exit{}, err
	}
	built, err := b.compile(ctx, m)
	if err != nil {
		return process.Exit{}, err
	}
	imports := filepath.Join(dir, importsDirName)
	defer os.RemoveAll(imports)
	if err := b.linkImports(ctx, m, imports); err != nil {
		return process.Exit{}, err
	}
	checker := process.Spec{
		Path: b.toolchain.program("leanchecker"),
		// leanchecker passes over links, so the module goes by the name that its file has in the cache.
		Args: []string{productStem},
		Env:  environment("LEAN_SYSROOT="+b.toolchain.prefix, leanPath(built, library.modules(), imports)),
		Dir:  dir,
	}
	return process.Run(ctx, checker, toolTimeout)
}

// rejectionIn returns why leanchecker rejected a module, or "" if it did not. It ends in the same way when it fails for
// another reason, so only its words tell the two apart. Such a failure is an error, and is not cached.
func rejectionIn(exit process.Exit) (string, error) {
	if exit.Code == 0 {
		return "", nil
	}
	printed := strings.TrimSpace(exit.Stderr + exit.Stdout)
	isRejection := strings.Contains(printed, "found a problem") && strings.Contains(printed, "while replaying")
	if !isRejection {
		return "", toolFailure("leanchecker", exit)
	}
	_, reason, _ := strings.Cut(printed, "uncaught exception: ")
	if reason == "" {
		return exit.String(), nil
	}
	return reason, nil
}
