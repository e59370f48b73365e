package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/leandiff/leandiff/process"
)

// ModelKey names the build of one of a module's models. It leaves out the module's
// own text, so an edit relinks only the models that it changes.
func (b *Builder) ModelKey(m *Module, code string) string {
	parts := []string{b.libraryKey, code}
	for _, dependency := range m.imports {
		parts = append(parts, dependency.Key)
	}
	return keyOf("model", parts...)
}

// Link builds the C code of one of a module's models, and returns how to start
// a host for it that has this many bytes of memory.
func (b *Builder) Link(ctx context.Context, m *Module, code string, needsLean bool, memory int64) (process.Spec, error) {
	library, err := b.library(ctx)
	if err != nil {
		return process.Spec{}, err
	}
	dir, err := b.cache.obtain(ctx, b.ModelKey(m, code), func(dir string) error {
		// -Bsymbolic keeps a user's definition from being replaced by one of Lean's with the same name.
		args := []string{"-shared", "-Wl,-Bsymbolic", "-o", "model.so", "model.c"}
		for _, dependency := range m.imports {
			object, err := b.object(ctx, dependency)
			if err != nil {
				return err
			}
			args = append(args, object)
		}
		source := filepath.Join(dir, "model.c")
		defer os.Remove(source)
		if err := os.WriteFile(source, []byte(code), 0o644); err != nil {
			return err
		}
		return b.toolchain.cc(ctx, dir, args...)
	})
	mode := "init"
	if needsLean || m.importsLean {
		mode = "lean"
	}
	return process.Spec{
		Path: filepath.Join(library, "host", "host"),
		Args: []string{filepath.Join(dir, "model.so"), strconv.FormatInt(memory, 10), mode},
		// A model spends most of its time in malloc. Longer free lists and a heap that keeps its pages halve that.
		Env: []string{"LEAN_BACKTRACE=0", "GLIBC_TUNABLES=glibc.malloc.tcache_count=65535:glibc.malloc.trim_threshold=33554432"},
	}, err
}

// Closure returns the user's modules that m imports, at any depth, and then m.
func (m *Module) Closure() []*Module { return append(slices.Clone(m.imports), m) }

func (b *Builder) object(ctx context.Context, m *Module) (string, error) {
	dir, err := b.cache.obtain(ctx, keyOf("object", m.Key), func(dir string) error {
		built, err := b.compile(ctx, m)
		if err != nil {
			return err
		}
		return b.toolchain.cc(ctx, dir, "-c", filepath.Join(built, "module.c"), "-o", "module.o")
	})
	return filepath.Join(dir, "module.o"), err
}
