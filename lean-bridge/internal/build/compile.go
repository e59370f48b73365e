package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The files in the product of a module. Lean may write more whose names start with productStem.
const (
	productStem  = "module"
	oleanName    = productStem + ".olean"
	cName        = productStem + ".c"
	manifestName = "manifest.json"
)

// importsDirName is the directory in which Lean finds the user's compiled modules, for as long as it runs.
const importsDirName = "imports"

// Compiled is a module that Lean has accepted.
type Compiled struct {
	// Name is the module's name as a path. Path is that of its source, and Olean that of its declarations.
	Name, Path, Olean string
	// Options are the -D flags that its package gives Lean.
	Options []string
}

// Compile builds a module, and returns the user's modules that it imports and then itself.
func (b *Builder) Compile(ctx context.Context, m *Module) ([]Compiled, error) {
	var all []Compiled
	for _, needed := range m.Closure() {
		dir, err := b.compile(ctx, needed)
		if err != nil {
			return nil, err
		}
		all = append(all, Compiled{
			Name:    needed.Name(),
			Path:    needed.path,
			Olean:   filepath.Join(dir, oleanName),
			Options: needed.home.options,
		})
	}
	return all, nil
}

// Manifest builds a module, and returns the JSON in which the library describes its models.
func (b *Builder) Manifest(ctx context.Context, m *Module) ([]byte, error) {
	dir, err := b.compile(ctx, m)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, manifestName))
}

// compile builds a module if need be, and returns the directory of what Lean made of it.
func (b *Builder) compile(ctx context.Context, m *Module) (string, error) {
	return b.cache.obtain(ctx, m.Key, func(dir string) error { return b.compileInto(ctx, dir, m) })
}

func (b *Builder) compileInto(ctx context.Context, dir string, m *Module) error {
	library, err := b.library(ctx)
	if err != nil {
		return err
	}
	imports := filepath.Join(dir, importsDirName)
	defer os.RemoveAll(imports)
	if err := b.linkImports(ctx, m, imports); err != nil {
		return err
	}
	home := m.home
	if m.isGenerated {
		home.dir = dir
		if err := writeFile(home.pathOf(m.name), m.source); err != nil {
			return err
		}
	}
	b.building(m.File)
	env := append(m.librarySettings(dir), leanPath(library.modules(), imports))
	exit, err := b.runLean(ctx, b.root, compileArgs(library, home, m.name, dir), env)
	if err != nil {
		return err
	}
	if exit.Code != 0 {
		return newError(m.File, exit)
	}
	// Lean read the file for itself. If that was another text, the product must not be kept under this key.
	current, err := b.readSource(home.pathOf(m.name))
	if err != nil || current != m.source {
		return fmt.Errorf("%s changed while it was being built\n  run the command again", m.File)
	}
	return nil
}

// compileArgs returns the arguments with which Lean compiles a module into dir.
func compileArgs(library libraryDir, home sourceDir, name moduleName, dir string) []string {
	return slices.Concat(home.options, []string{
		"--json",
		// An extracted closed term is computed once, so a panic in it would show for one input only.
		"-Dcompiler.extract_closed=false",
		library.pluginFlag(),
		"-R", home.dir,
		"-o", filepath.Join(dir, oleanName),
		"-c", filepath.Join(dir, cName),
		"--", home.pathOf(name),
	})
}

// librarySettings returns the environment that tells the library what to make of the module, and to write it in dir.
func (m *Module) librarySettings(dir string) []string {
	env := []string{"LEANDIFF_OUTPUT=" + dir}
	if m.mentionsCsimp {
		env = append(env, "LEANDIFF_CSIMP=1")
	}
	if m.withMutants {
		env = append(env, "LEANDIFF_MUTANTS=1")
	}
	if m.audited != "" {
		env = append(env, "LEANDIFF_AUDIT="+m.audited)
	}
	if m.assumesOpen {
		env = append(env, "LEANDIFF_ASSUME_OPEN=1")
	}
	return env
}

// linkImports builds a module's imports, and links their products under dir by the names that Lean looks for. The
// module.olean of Models.Int, for example, is linked as Models/Int.olean.
func (b *Builder) linkImports(ctx context.Context, m *Module, dir string) error {
	for _, dependency := range m.imports {
		built, err := b.compile(ctx, dependency)
		if err != nil {
			return err
		}
		entries, err := os.ReadDir(built)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			extension, isLeans := strings.CutPrefix(entry.Name(), productStem)
			if !isLeans {
				continue
			}
			link := filepath.Join(dir, dependency.Name()+extension)
			if err := symlink(filepath.Join(built, entry.Name()), link); err != nil {
				return err
			}
		}
	}
	return nil
}
