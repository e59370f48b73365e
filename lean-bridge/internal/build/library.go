package build

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/process"
	"golang.org/x/sync/errgroup"
)

// recipe changes whenever the same sources would be built in another way.
const recipe = "1"

// libraryKey covers all that every other product depends on.
func libraryKey(sources fs.FS, toolchain Toolchain) (string, error) {
	parts := []string{recipe, toolchain.prefix, toolchain.Version}
	err := fs.WalkDir(sources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(sources, path)
		parts = append(parts, path, string(text))
		return err
	})
	return keyOf("library", parts...), err
}

// library returns the directory that holds the built LeanDiff library and the host.
func (b *Builder) library(ctx context.Context) (string, error) {
	return b.cache.obtain(ctx, b.libraryKey, func(dir string) error {
		b.notify("the LeanDiff library, once for this version")
		if err := os.CopyFS(dir, b.sources); err != nil {
			return err
		}
		objects, err := b.compileLibrary(ctx, filepath.Join(dir, "lean"))
		if err != nil {
			return err
		}
		// Models reuse specializations from any module of the library, so all of it is linked.
		if err := b.toolchain.cc(ctx, dir, append(objects, "-shared", "-o", "libLeanDiff.so")...); err != nil {
			return err
		}
		runtime := filepath.Join(b.toolchain.prefix, "lib", "lean")
		return b.toolchain.cc(ctx, dir, "-O2", "host/host.c", "host/codec.c", "host/probe.c", "-o", "host/host", "-rdynamic",
			"-L.", "-L", runtime, "-Wl,--no-as-needed", "-lLeanDiff", "-lleanshared", "-lm", "-ldl",
			"-Xlinker", "-rpath=$ORIGIN/..", "-Xlinker", "-rpath="+runtime)
	})
}

// compileLibrary compiles each module beside its source, and returns the object files.
func (b *Builder) compileLibrary(ctx context.Context, dir string) (objects []string, err error) {
	group, ctx := errgroup.WithContext(ctx)
	var compile func(name moduleName) error
	compile = func(name moduleName) error {
		stem := filepath.Join(dir, string(name))
		if name.root() != "LeanDiff" || slices.Contains(objects, stem+".o") {
			return nil
		}
		objects = append(objects, stem+".o")
		source, err := os.ReadFile(stem + ".lean")
		if err != nil {
			return err
		}
		for _, dependency := range importsOf(string(source)) {
			if err := compile(dependency.name); err != nil {
				return err
			}
		}
		_, err = output(ctx, process.Spec{
			Path: b.toolchain.program("lean"), Args: []string{stem + ".lean", "-o", stem + ".olean", "-c", stem + ".c"},
			Env: append(os.Environ(), "LEAN_PATH="+dir), Dir: dir,
		})
		if err != nil {
			return err
		}
		// The elaborator's part is large, and never in a hot loop.
		level := "-O1"
		if strings.HasPrefix(string(name), "LeanDiff/Meta/") {
			level = "-O0"
		}
		group.Go(func() error { return b.toolchain.cc(ctx, dir, level, "-c", stem+".c", "-o", stem+".o") })
		return nil
	}
	group.Go(func() error { return compile("LeanDiff") })
	err = group.Wait()
	return objects, err
}
