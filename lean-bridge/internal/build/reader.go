package build

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Read reads the file at an absolute path, and all that it imports.
func (b *Builder) Read(ctx context.Context, path string) (*Module, error) {
	return b.NewReader().Read(ctx, path)
}

// Reader reads many files, and each file of a package only once. It is not safe for concurrent use.
type Reader struct {
	builder *Builder
	// packages has a reader for each Lake package, and for each directory that is in none.
	packages map[string]*packageReader
}

// NewReader returns a Reader that has read nothing.
func (b *Builder) NewReader() *Reader {
	return &Reader{builder: b, packages: map[string]*packageReader{}}
}

// Read reads the file at an absolute path, and all that it imports.
func (r *Reader) Read(ctx context.Context, path string) (*Module, error) {
	root := packageOf(path)
	if r.packages[root] == nil {
		dirs, err := r.builder.searchPath(ctx, root)
		if err != nil {
			return nil, err
		}
		r.packages[root] = newPackageReader(r.builder, dirs)
	}
	return r.packages[root].readPath(path)
}

// packageReader reads the modules that share a search path.
type packageReader struct {
	builder *Builder
	dirs    []sourceDir
	results map[moduleName]readResult
	// isReading marks the modules whose imports are still being read. An import of one of those closes a cycle.
	isReading map[moduleName]bool
}

type readResult struct {
	module *Module
	err    error
}

func newPackageReader(builder *Builder, dirs []sourceDir) *packageReader {
	return &packageReader{
		builder:   builder,
		dirs:      dirs,
		results:   map[moduleName]readResult{},
		isReading: map[moduleName]bool{},
	}
}

// readPath reads a file under the name that it has in the first directory that can hold it.
func (r *packageReader) readPath(path string) (*Module, error) {
	for _, dir := range r.dirs {
		relative, _ := filepath.Rel(dir.dir, path) // Both are absolute.
		name := moduleName(strings.TrimSuffix(relative, ".lean"))
		if !filepath.IsLocal(relative) || !dir.holds(name) {
			continue
		}
		if home, _ := r.homeOf(name); home.dir != dir.dir {
			// An import of this name means another file, so this one must not be remembered under it.
			return newPackageReader(r.builder, r.dirs).readOnce(name, dir)
		}
		return r.readOnce(name, dir)
	}
	return nil, fmt.Errorf("%s is outside its package's sources", r.builder.display(path))
}

// homeOf returns the first directory that has a module, and reports whether there is one.
func (r *packageReader) homeOf(name moduleName) (sourceDir, bool) {
	for _, dir := range r.dirs {
		if dir.holds(name) && exists(dir.pathOf(name)) {
			return dir, true
		}
	}
	return sourceDir{}, false
}

// readOnce reads a module, or returns what came of reading it before.
func (r *packageReader) readOnce(name moduleName, home sourceDir) (*Module, error) {
	result, isKnown := r.results[name]
	if !isKnown {
		r.isReading[name] = true
		result.module, result.err = r.read(name, home)
		delete(r.isReading, name)
		r.results[name] = result
	}
	return result.module, result.err
}

func (r *packageReader) read(name moduleName, home sourceDir) (*Module, error) {
	path := home.pathOf(name)
	source, err := r.builder.readSource(path)
	if err != nil {
		return nil, err
	}
	m := &Module{
		File:          r.builder.display(path),
		name:          name,
		path:          path,
		source:        source,
		home:          home,
		mentionsCsimp: strings.Contains(source, "csimp"),
	}
	importContents, err := r.addImports(m)
	if err != nil {
		return nil, err
	}
	includedPaths, includedTexts := includedFiles(path, source)
	m.reads = includedPaths
	for _, dir := range r.dirs {
		m.reads = append(m.reads, dir.configs...)
	}
	// Outlines and evidence are stored under Content, so these parts and their order never change.
	parts := slices.Concat([]string{string(name), source}, home.options, importContents, includedTexts)
	m.Content = keyOf("content", parts...)
	m.Key = keyOf("module", r.builder.libraryKey, m.Content)
	return m, nil
}

// addImports reads the user's modules that m imports. It returns the Content of each one that its header names.
func (r *packageReader) addImports(m *Module) ([]string, error) {
	var contents []string
	for _, wanted := range importsOf(m.source) {
		// The toolchain and the library bring these.
		switch wanted.name.root() {
		case "Init", "Std", "LeanDiff":
			continue
		case "Lean", "Lake":
			m.importsLean = true
			continue
		}
		dependency, err := r.readImport(m.File, wanted)
		if err != nil {
			return nil, err
		}
		for _, needed := range dependency.Closure() {
			if !slices.Contains(m.imports, needed) {
				m.imports = append(m.imports, needed)
			}
		}
		m.inherit(dependency)
		contents = append(contents, dependency.Content)
	}
	return contents, nil
}

// readImport reads the module that a file imports.
func (r *packageReader) readImport(file string, wanted imported) (*Module, error) {
	name := wanted.name
	if r.isReading[name] {
		const remedy = "move what both need into a third"
		return nil, fmt.Errorf("%s:%d: import %s leads back to this file\n  %s", file, wanted.line, name, remedy)
	}
	home, ok := r.homeOf(name)
	if !ok {
		const remedy = "check its name; if it is in a dependency, run `lake update`"
		return nil, fmt.Errorf("%s:%d: unknown module %s: there is no file %s\n  %s",
			file, wanted.line, name, name.fileName(), remedy)
	}
	return r.readOnce(name, home)
}

// maxSource is the size of the largest file that is read. Each source is held in memory, with its imports.
const maxSource = 64 << 20

// byteOrderMarks are those of UTF-8 and of the two kinds of UTF-16.
var byteOrderMarks = []string{"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}

// readSource reads a file that Lean or Lake will read too.
func (b *Builder) readSource(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSource+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxSource {
		return "", fmt.Errorf("%s is over the limit of %d MB\n  split it", b.display(path), maxSource>>20)
	}
	text := string(data)
	for _, mark := range byteOrderMarks {
		if strings.HasPrefix(text, mark) {
			return "", fmt.Errorf("%s:1: the file starts with a byte-order mark, which Lean refuses\n"+
				"  save it as UTF-8 without one", b.display(path))
		}
	}
	return text, nil
}
