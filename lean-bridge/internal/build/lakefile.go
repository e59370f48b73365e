package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/leandiff/leandiff/process"
	"github.com/pelletier/go-toml/v2"
)

// The files that describe a Lake package.
const (
	lakefileTOML = "lakefile.toml"
	lakefileLean = "lakefile.lean"
	lakeManifest = "lake-manifest.json"
)

// lakeSection is what matters here of a package, or of one of its libraries, in lakefile.toml.
type lakeSection struct {
	Name        string
	SrcDir      string
	Roots       []string
	LeanOptions any
	Libraries   []lakeSection `toml:"lean_lib"`
	Require     []struct{ Name, Path string }
}

// readLakefile reads the configuration of the package at root.
func (b *Builder) readLakefile(ctx context.Context, root string) (lakeSection, error) {
	path, err := b.tomlLakefile(ctx, root)
	if err != nil {
		return lakeSection{}, err
	}
	text, err := b.readSource(path)
	if err != nil {
		return lakeSection{}, err
	}
	var config lakeSection
	if err := toml.Unmarshal([]byte(text), &config); err != nil {
		line := 1
		if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = decodeErr.Position()
		}
		const remedy = "mend it, so that `lake build` accepts it"
		return lakeSection{}, fmt.Errorf("%s:%d: %w\n  %s", b.display(path), line, err, remedy)
	}
	return config, nil
}

// tomlLakefile returns the path of a package's configuration as TOML. As in Lake, a lakefile.lean takes precedence.
// That is a program, so Lake is asked to translate it.
func (b *Builder) tomlLakefile(ctx context.Context, root string) (string, error) {
	scriptPath := filepath.Join(root, lakefileLean)
	script, err := os.ReadFile(scriptPath)
	if err != nil {
		return filepath.Join(root, lakefileTOML), nil
	}
	key := keyOf("lakefile", b.toolchain.Version, string(script))
	dir, err := b.cache.obtain(ctx, key, func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, lakefileLean), script, 0o644); err != nil {
			return err
		}
		_, err := runTool(ctx, process.Spec{
			Path: b.toolchain.program("lake"),
			Args: []string{"translate-config", "toml", lakefileTOML},
			Dir:  dir,
		})
		return err
	})
	if err != nil {
		return "", fmt.Errorf("%s: %w", b.display(scriptPath), err)
	}
	return filepath.Join(dir, lakefileTOML), nil
}

// optionFlags returns Lean's flags for the leanOptions of a lakefile. Lake takes two forms, and both of these give
// -Dpp.unicode.fun=true:
//
//	leanOptions = { pp.unicode.fun = true }
//	leanOptions = [{ name = "pp.unicode.fun", value = true }]
//
// The flags go into each module's Content in this order, so it never changes.
func optionFlags(options any) []string { return flagsUnder("", options) }

// flagsUnder returns the flags for the options under a prefix, which has a dot before each of its components.
func flagsUnder(prefix string, options any) []string {
	var flags []string
	switch options := options.(type) {
	case nil:
		return nil
	case []any:
		for _, option := range options {
			pair, _ := option.(map[string]any)
			flags = append(flags, flagsUnder(fmt.Sprint(".", pair["name"]), pair["value"])...)
		}
	case map[string]any:
		for key, option := range options {
			flags = append(flags, flagsUnder(prefix+"."+key, option)...)
		}
		slices.Sort(flags)
	default:
		if prefix != "" {
			flags = []string{fmt.Sprintf("-D%s=%v", prefix[1:], options)}
		}
	}
	return flags
}

// dependencies returns the directories of the packages that a package requires. One that Lake has not fetched shows
// later, as an import that is not found.
func dependencies(root string, config lakeSection) []string {
	var dirs []string
	for _, required := range config.Require {
		if filepath.IsAbs(required.Path) {
			dirs = append(dirs, required.Path)
		} else if required.Path != "" {
			dirs = append(dirs, filepath.Join(root, required.Path))
		}
	}
	return append(dirs, fetchedPackages(root)...)
}

// fetchedPackages returns the directories into which Lake clones a package's dependencies.
func fetchedPackages(root string) []string {
	var manifest struct {
		PackagesDir string
		Packages    []struct{ Type, Name, SubDir string }
	}
	// Where Lake's manifest is missing or damaged, nothing counts as fetched.
	text, _ := os.ReadFile(filepath.Join(root, lakeManifest))
	_ = json.Unmarshal(text, &manifest)
	var dirs []string
	for _, fetched := range manifest.Packages {
		if fetched.Type == "git" {
			dirs = append(dirs, filepath.Join(root, manifest.PackagesDir, fetched.Name, fetched.SubDir))
		}
	}
	return dirs
}
