package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/leandiff/leandiff/process"
	"github.com/pelletier/go-toml/v2"
)

// sourceDir is a directory under which modules are found by name.
type sourceDir struct {
	dir string
	// roots, if any, are the only first components that its modules have.
	roots []string
	// options are the -D flags that its package gives Lean.
	options []string
	// configs are the files that describe the package, in one of its directories.
	configs []string
}

// lakeSection is what matters here of a package or library in lakefile.toml.
type lakeSection struct {
	Name        string
	SrcDir      string
	Roots       []string
	LeanOptions any
	Libraries   []lakeSection `toml:"lean_lib"`
	Require     []struct{ Name, Path string }
}

// IsPackage reports whether dir is the root of a Lake package.
func IsPackage(dir string) bool {
	return exists(filepath.Join(dir, "lakefile.toml")) || exists(filepath.Join(dir, "lakefile.lean"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// packageOf returns the root of a file's Lake package, or else the file's directory.
func packageOf(file string) string {
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if IsPackage(dir) {
			return dir
		}
	}
	return filepath.Dir(file)
}

// sourceDirsIn returns where imports are looked for: in a Lake package and that
// package's dependencies, or else in the directory itself.
func (b *Builder) sourceDirsIn(ctx context.Context, dir string) ([]sourceDir, error) {
	if IsPackage(dir) {
		return b.packageDirs(ctx, dir, map[string]bool{})
	}
	return []sourceDir{{dir: dir}, {dir: b.root}}, nil
}

func (b *Builder) packageDirs(ctx context.Context, root string, seen map[string]bool) ([]sourceDir, error) {
	if seen[root] || !IsPackage(root) {
		return nil, nil
	}
	seen[root] = true
	config, err := b.readLakefile(ctx, root)
	if err != nil {
		return nil, err
	}
	base := sourceDir{dir: filepath.Join(root, config.SrcDir), options: optionFlags("", config.LeanOptions)}
	var dirs []sourceDir
	for _, library := range config.Libraries {
		dir := sourceDir{dir: filepath.Join(base.dir, library.SrcDir), roots: []string{library.Name}}
		for _, name := range library.Roots {
			dir.roots = append(dir.roots, component.FindString(name))
		}
		dir.options = slices.Concat(base.options, optionFlags("", library.LeanOptions))
		dirs = append(dirs, dir, sourceDir{dir: dir.dir, options: base.options})
	}
	slices.SortStableFunc(dirs, func(a, b sourceDir) int { return min(1, len(b.roots)) - min(1, len(a.roots)) })
	configs := []string{filepath.Join(root, "lakefile.toml"), filepath.Join(root, "lakefile.lean"), filepath.Join(root, "lake-manifest.json")}
	dirs = append(dirs, base, sourceDir{dir: root, options: base.options, configs: slices.DeleteFunc(configs, func(path string) bool { return !exists(path) })})
	for _, dependency := range dependencies(root, config) {
		more, err := b.packageDirs(ctx, dependency, seen)
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, more...)
	}
	return dirs, nil
}

func (b *Builder) readLakefile(ctx context.Context, root string) (config lakeSection, err error) {
	path := filepath.Join(root, "lakefile.toml")
	// As in Lake, lakefile.lean wins.
	if script, err := os.ReadFile(filepath.Join(root, "lakefile.lean")); err == nil {
		dir, err := b.cache.obtain(ctx, keyOf("lakefile", b.toolchain.Version, string(script)), func(dir string) error {
			if err := os.WriteFile(filepath.Join(dir, "lakefile.lean"), script, 0o644); err != nil {
				return err
			}
			_, err := output(ctx, process.Spec{Path: b.toolchain.program("lake"), Args: []string{"translate-config", "toml", "lakefile.toml"}, Dir: dir})
			return err
		})
		if err != nil {
			return config, fmt.Errorf("%s: %w", b.display(filepath.Join(root, "lakefile.lean")), err)
		}
		path = filepath.Join(dir, "lakefile.toml")
	}
	text, err := b.readSource(path)
	if err != nil {
		return config, err
	}
	if err := toml.Unmarshal([]byte(text), &config); err != nil {
		line := 1
		if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = decode.Position()
		}
		return config, fmt.Errorf("%s:%d: %w\n  mend it, so that `lake build` accepts it", b.display(path), line, err)
	}
	return config, nil
}

// optionFlags returns the flags for leanOptions, which Lake takes as a nested
// table or as a list of names and values.
func optionFlags(name string, options any) (flags []string) {
	switch options := options.(type) {
	case nil:
	case []any:
		for _, option := range options {
			pair, _ := option.(map[string]any)
			flags = append(flags, optionFlags(fmt.Sprint(".", pair["name"]), pair["value"])...)
		}
	case map[string]any:
		for key, option := range options {
			flags = append(flags, optionFlags(name+"."+key, option)...)
		}
		slices.Sort(flags)
	default:
		if name != "" {
			flags = []string{fmt.Sprint("-D", name[1:], "=", options)}
		}
	}
	return flags
}

// dependencies returns the directories of the packages that a package requires.
// One that Lake has not fetched shows later, as an import that is not found.
func dependencies(root string, config lakeSection) (dirs []string) {
	for _, required := range config.Require {
		if filepath.IsAbs(required.Path) {
			dirs = append(dirs, required.Path)
		} else if required.Path != "" {
			dirs = append(dirs, filepath.Join(root, required.Path))
		}
	}
	var manifest struct {
		PackagesDir string
		Packages    []struct{ Type, Name, SubDir string }
	}
	text, _ := fs.ReadFile(os.DirFS(root), "lake-manifest.json")
	_ = json.Unmarshal(text, &manifest)
	for _, fetched := range manifest.Packages {
		if fetched.Type == "git" {
			dirs = append(dirs, filepath.Join(root, manifest.PackagesDir, fetched.Name, fetched.SubDir))
		}
	}
	return dirs
}

// holds reports whether the module would belong to this directory's library.
func (s sourceDir) holds(name moduleName) bool {
	return s.roots == nil || slices.Contains(s.roots, name.root())
}
