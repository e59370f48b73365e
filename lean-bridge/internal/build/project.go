package build

import (
	"context"
	"path/filepath"
	"slices"
)

// sourceDir is a directory under which modules are found by name.
type sourceDir struct {
	dir string
	// roots, if there are any, are the only first components that the names of its modules have.
	roots []string
	// options are the -D flags that its package gives Lean.
	options []string
	// configs are the files that describe the package. One directory of each package has them.
	configs []string
}

// holds reports whether a module with this name would belong to the directory.
func (s sourceDir) holds(name moduleName) bool {
	return s.roots == nil || slices.Contains(s.roots, name.root())
}

// pathOf returns where the directory would have a module's source.
func (s sourceDir) pathOf(name moduleName) string {
	return filepath.Join(s.dir, name.fileName())
}

// IsPackage reports whether dir is the root of a Lake package.
func IsPackage(dir string) bool {
	return exists(filepath.Join(dir, lakefileTOML)) || exists(filepath.Join(dir, lakefileLean))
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

// searchPath returns where the imports of the files in dir are looked for, in order. For a Lake package that is the
// package and its dependencies. For any other directory it is the directory itself, and then the builder's root.
func (b *Builder) searchPath(ctx context.Context, dir string) ([]sourceDir, error) {
	if IsPackage(dir) {
		return b.packageSearchPath(ctx, dir, map[string]bool{})
	}
	return []sourceDir{{dir: dir}, {dir: b.root}}, nil
}

// packageSearchPath returns the directories of a package and then of its dependencies, but for the packages in seen.
func (b *Builder) packageSearchPath(ctx context.Context, root string, seen map[string]bool) ([]sourceDir, error) {
	if seen[root] || !IsPackage(root) {
		return nil, nil
	}
	seen[root] = true
	config, err := b.readLakefile(ctx, root)
	if err != nil {
		return nil, err
	}
	dirs := packageDirs(root, config)
	for _, dependency := range dependencies(root, config) {
		more, err := b.packageSearchPath(ctx, dependency, seen)
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, more...)
	}
	return dirs, nil
}

// packageDirs returns a package's own directories, from the most specific to the least.
//
// First comes each library, for the modules that it declares. Lake would stop there. The rest serve a file that no
// library lists, with the package's options alone: each library's directory, the package's srcDir, and its root.
func packageDirs(root string, config lakeSection) []sourceDir {
	srcDir := filepath.Join(root, config.SrcDir)
	options := optionFlags(config.LeanOptions)
	var libraries, fallbacks []sourceDir
	for _, library := range config.Libraries {
		dir := filepath.Join(srcDir, library.SrcDir)
		roots := []string{library.Name}
		for _, name := range library.Roots {
			roots = append(roots, nameComponent.FindString(name))
		}
		ownOptions := slices.Concat(options, optionFlags(library.LeanOptions))
		libraries = append(libraries, sourceDir{dir: dir, roots: roots, options: ownOptions})
		fallbacks = append(fallbacks, sourceDir{dir: dir, options: options})
	}
	fallbacks = append(fallbacks,
		sourceDir{dir: srcDir, options: options},
		sourceDir{dir: root, options: options, configs: configFiles(root)},
	)
	return append(libraries, fallbacks...)
}

// configFiles returns the paths of the files that describe a package.
func configFiles(root string) []string {
	var paths []string
	for _, name := range []string{lakefileTOML, lakefileLean, lakeManifest} {
		if path := filepath.Join(root, name); exists(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
