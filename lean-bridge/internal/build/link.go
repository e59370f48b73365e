package build

import (
	"context"
	"os"
	"path/filepath"
	"strconv"

	"github.com/leandiff/leandiff/process"
)

const sharedObjectName = "model.so"

// ModelKey names the build of one of a module's models. It leaves out the module's own text, so an edit relinks only
// the models that it changes.
func (b *Builder) ModelKey(m *Module, code string) string {
	parts := []string{b.libraryKey, code}
	for _, dependency := range m.imports {
		parts = append(parts, dependency.Key)
	}
	return keyOf("model", parts...)
}

// Link builds the C code of one of a module's models, and returns how to start a host for it that has this many bytes
// of memory. The host's first argument is the path of the shared object.
func (b *Builder) Link(
	ctx context.Context, m *Module, code string, needsLean bool, memory int64,
) (process.Spec, error) {
	library, err := b.library(ctx)
	if err != nil {
		return process.Spec{}, err
	}
	dir, err := b.cache.obtain(ctx, b.ModelKey(m, code), func(dir string) error {
		return b.linkInto(ctx, dir, m, code)
	})
	if err != nil {
		return process.Spec{}, err
	}
	// The host starts Lean's runtime alone, unless it is told that the model needs all of Lean.
	mode := "init"
	if needsLean || m.importsLean {
		mode = "lean"
	}
	return process.Spec{
		Path: library.host(),
		Args: []string{filepath.Join(dir, sharedObjectName), strconv.FormatInt(memory, 10), mode},
		Env: []string{
			"LEAN_BACKTRACE=0",
			// A model spends most of its time in malloc. Longer free lists and a heap that keeps its pages halve that.
			"GLIBC_TUNABLES=glibc.malloc.tcache_count=65535:glibc.malloc.trim_threshold=33554432",
		},
	}, nil
}

// linkInto makes a shared object in dir from a model's code and that of its module's imports.
func (b *Builder) linkInto(ctx context.Context, dir string, m *Module, code string) error {
	source := filepath.Join(dir, "model.c")
	if err := writeFile(source, code); err != nil {
		return err
	}
	defer os.Remove(source)
	// -Bsymbolic keeps a user's definition from being replaced by one of Lean's with the same name.
	args := []string{"-shared", "-Wl,-Bsymbolic", "-o", sharedObjectName, "model.c"}
	for _, dependency := range m.imports {
		object, err := b.objectFile(ctx, dependency)
		if err != nil {
			return err
		}
		args = append(args, object)
	}
	return b.toolchain.cc(ctx, dir, args...)
}

// objectFile compiles a module's C code if need be, and returns the path of the result.
func (b *Builder) objectFile(ctx context.Context, m *Module) (string, error) {
	const name = "module.o"
	dir, err := b.cache.obtain(ctx, keyOf("object", m.Key), func(dir string) error {
		built, err := b.compile(ctx, m)
		if err != nil {
			return err
		}
		return b.toolchain.cc(ctx, dir, "-c", filepath.Join(built, cName), "-o", name)
	})
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, name), nil
}
