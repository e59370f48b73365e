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

// recipe must be changed whenever the same sources would be built in another way. Every user then builds all again.
const recipe = "1"

// libraryKey covers what every compiled product depends on: the recipe, the toolchain, the library and the host.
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

// libraryDir is the product that holds the built LeanDiff library and the host.
type libraryDir string

const sharedLibraryName = "libLeanDiff.so"

// modules returns the directory of the library's compiled modules.
func (l libraryDir) modules() string { return filepath.Join(string(l), "lean") }

// host returns the path of the program that runs a model.
func (l libraryDir) host() string { return filepath.Join(string(l), "host", "host") }

// pluginFlag has Lean run the library as native code, from before it reads a file.
func (l libraryDir) pluginFlag() string {
	return "--plugin=" + filepath.Join(string(l), sharedLibraryName)
}

// library builds the LeanDiff library and the host, if need be.
func (b *Builder) library(ctx context.Context) (libraryDir, error) {
	dir, err := b.cache.obtain(ctx, b.libraryKey, func(dir string) error {
		b.building("the LeanDiff library, once for this version")
		if err := os.CopyFS(dir, b.sources); err != nil {
			return err
		}
		objects, err := b.compileLibrary(ctx, libraryDir(dir).modules())
		if err != nil {
			return err
		}
		// Models reuse specializations from any module of the library, so all of it is linked.
		if err := b.toolchain.cc(ctx, dir, append(objects, "-shared", "-o", sharedLibraryName)...); err != nil {
			return err
		}
		return b.compileHost(ctx, dir)
	})
	return libraryDir(dir), err
}

func (b *Builder) compileHost(ctx context.Context, dir string) error {
	runtime := filepath.Join(b.toolchain.prefix, "lib", "lean")
	return b.toolchain.cc(ctx, dir,
		"-O2", "host/host.c", "host/codec.c", "host/probe.c", "-o", "host/host",
		// A model's shared object is linked against nothing, and finds the probes and these libraries in the host.
		"-rdynamic", "-L.", "-L", runtime, "-Wl,--no-as-needed", "-lLeanDiff", "-lleanshared", "-lm", "-ldl",
		// The first path is relative, since the directory is renamed once it is filled.
		"-Xlinker", "-rpath=$ORIGIN/..", "-Xlinker", "-rpath="+runtime,
	)
}

// compileLibrary compiles each module under dir beside its source, and returns the object files. Lean takes the
// modules one at a time, imports first, and the C compiler works on each while Lean goes on to the next.
func (b *Builder) compileLibrary(ctx context.Context, dir string) ([]string, error) {
	group, ctx := errgroup.WithContext(ctx)
	library := &libraryBuild{toolchain: b.toolchain, dir: dir, group: group}
	group.Go(func() error { return library.compile(ctx, "LeanDiff") })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return library.objects, nil
}

// libraryBuild is the state of one call of compileLibrary.
type libraryBuild struct {
	toolchain Toolchain
	dir       string
	group     *errgroup.Group
	// objects has the object file of each module that has been begun.
	objects []string
}

// compile has Lean compile a module after its imports, and starts the C compiler on it.
func (l *libraryBuild) compile(ctx context.Context, name moduleName) error {
	stem := filepath.Join(l.dir, string(name))
	if name.root() != "LeanDiff" || slices.Contains(l.objects, stem+".o") {
		return nil
	}
	l.objects = append(l.objects, stem+".o")
	source, err := os.ReadFile(stem + ".lean")
	if err != nil {
		return err
	}
	for _, dependency := range importsOf(string(source)) {
		if err := l.compile(ctx, dependency.name); err != nil {
			return err
		}
	}
	_, err = runTool(ctx, process.Spec{
		Path: l.toolchain.program("lean"),
		Args: []string{stem + ".lean", "-o", stem + ".olean", "-c", stem + ".c"},
		Env:  environment(leanPath(l.dir)),
		Dir:  l.dir,
	})
	if err != nil {
		return err
	}
	level := "-O1"
	if strings.HasPrefix(string(name), "LeanDiff/Meta/") {
		level = "-O0" // The elaborator's part is large, and never in a hot loop.
	}
	l.group.Go(func() error { return l.toolchain.cc(ctx, l.dir, level, "-c", stem+".c", "-o", stem+".o") })
	return nil
}
