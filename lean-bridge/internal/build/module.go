package build

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// maxSource is the size of the largest Lean file that is read.
const maxSource = 64 << 20

// Builder builds the files of one directory tree. It is safe for concurrent use.
type Builder struct {
	toolchain  Toolchain
	sources    fs.FS
	cache      cache
	root       string
	libraryKey string
	notify     func(what string)

	// Time and Memory, if positive, limit each start of Lean on a user's code. Memory is in bytes.
	Time   time.Duration
	Memory int64
}

// New returns a Builder whose messages name files relative to root. Sources
// holds the library in lean/ and the host in host/. Notify hears of each build
// that the cache does not spare.
func New(toolchain Toolchain, sources fs.FS, cacheDir, root string, notify func(what string)) (*Builder, error) {
	key, err := libraryKey(sources, toolchain)
	return &Builder{toolchain: toolchain, sources: sources, cache: cache(filepath.Join(cacheDir, "lean")), root: root, libraryKey: key, notify: notify}, err
}

// Module is a Lean file with all that it imports.
type Module struct {
	// Key is the same for two modules only if all that they are built from is.
	Key string
	// Content is the same for the same sources, on any machine.
	Content string
	// File is its path as messages give it.
	File string

	name    moduleName
	path    string
	source  string
	home    sourceDir
	reads   []string  // the other files that its build depends on
	imports []*Module // the user's modules that it needs, at any depth, dependencies first
	// importsLean is set if it needs Lean's elaborator for more than the LeanDiff library.
	importsLean   bool
	mentionsCsimp bool
	withMutants   bool
	// isMadeUp is set if no file has its source. audited names the model whose statements it compiles, if any.
	isMadeUp bool
	audited  string
}

// WithMutants returns the module as it is built with mutants in its models' copies.
func (m Module) WithMutants() *Module {
	m.Key, m.withMutants = keyOf("module", m.Key, "mutants"), true
	return &m
}

// Source returns the file and the text of an import, named as a path, or of m itself for no name.
func (m *Module) Source(name string) (file, text string) {
	for _, dependency := range m.imports {
		if string(dependency.name) == name {
			m = dependency
		}
	}
	// Lean counts its positions with these line ends.
	return m.File, strings.ReplaceAll(m.source, "\r\n", "\n")
}

func (b *Builder) display(path string) string {
	if relative, err := filepath.Rel(b.root, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// readSource reads a file that Lean or Lake will read too.
func (b *Builder) readSource(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxSource+1))
	switch {
	case err != nil:
		return "", err
	case len(text) > maxSource:
		return "", fmt.Errorf("%s is over the limit of %d MB\n  split it", b.display(path), maxSource>>20)
	case slices.ContainsFunc([]string{"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}, func(mark string) bool { return strings.HasPrefix(string(text), mark) }):
		return "", fmt.Errorf("%s:1: the file starts with a byte-order mark, which Lean refuses\n  save it as UTF-8 without one", b.display(path))
	}
	return string(text), nil
}

// Read reads the file at an absolute path, and all that it imports.
func (b *Builder) Read(ctx context.Context, path string) (*Module, error) {
	return b.Reader()(ctx, path)
}

// Reader returns a Read that reads each file of a package once, and is not safe for concurrent use.
func (b *Builder) Reader() func(ctx context.Context, path string) (*Module, error) {
	readers := map[string]reader{}
	return func(ctx context.Context, path string) (*Module, error) {
		base := packageOf(path)
		r, isKnown := readers[base]
		if !isKnown {
			dirs, err := b.sourceDirsIn(ctx, base)
			if err != nil {
				return nil, err
			}
			r = reader{b, dirs, map[moduleName]*Module{}, map[moduleName]error{}}
			readers[base] = r
		}
		for _, dir := range r.dirs {
			relative, _ := filepath.Rel(dir.dir, path)
			name := moduleName(strings.TrimSuffix(relative, ".lean"))
			if !filepath.IsLocal(relative) || !dir.holds(name) {
				continue
			}
			if home, _ := r.homeOf(name); home.dir != dir.dir {
				// To its importers, the name stands for another file.
				return reader{b, r.dirs, map[moduleName]*Module{}, map[moduleName]error{}}.once(name, dir)
			}
			return r.once(name, dir)
		}
		return nil, fmt.Errorf("%s is outside its package's sources", b.display(path))
	}
}

// reader reads the modules of one package.
type reader struct {
	*Builder
	dirs []sourceDir
	// modules has nil for a module whose imports are still being read, or that has a failure.
	modules  map[moduleName]*Module
	failures map[moduleName]error
}

func (r reader) once(name moduleName, home sourceDir) (*Module, error) {
	if _, seen := r.modules[name]; !seen {
		r.modules[name] = nil
		r.modules[name], r.failures[name] = r.read(name, home)
	}
	return r.modules[name], r.failures[name]
}

func (r reader) homeOf(name moduleName) (sourceDir, bool) {
	for _, dir := range r.dirs {
		if dir.holds(name) && exists(filepath.Join(dir.dir, string(name)+".lean")) {
			return dir, true
		}
	}
	return sourceDir{}, false
}

func (r reader) read(name moduleName, home sourceDir) (m *Module, err error) {
	m = &Module{name: name, home: home, path: filepath.Join(home.dir, string(name)+".lean")}
	m.File = r.display(m.path)
	if m.source, err = r.readSource(m.path); err != nil {
		return nil, err
	}
	m.mentionsCsimp = strings.Contains(m.source, "csimp")
	parts := append([]string{string(name), m.source}, home.options...)
	for _, wanted := range importsOf(m.source) {
		if root := wanted.name.root(); slices.Contains([]string{"Init", "Std", "Lean", "Lake", "LeanDiff"}, root) {
			m.importsLean = m.importsLean || root == "Lean" || root == "Lake"
			continue
		}
		dependency, err := r.find(m, wanted)
		if err != nil {
			return nil, err
		}
		for _, needed := range append(slices.Clone(dependency.imports), dependency) {
			if !slices.Contains(m.imports, needed) {
				m.imports = append(m.imports, needed)
			}
		}
		m.importsLean, m.mentionsCsimp = m.importsLean || dependency.importsLean, m.mentionsCsimp || dependency.mentionsCsimp
		parts = append(parts, dependency.Content)
	}
	m.Content = keyOf("content", append(parts, m.included()...)...)
	m.Key = keyOf("module", r.libraryKey, m.Content)
	for _, dir := range r.dirs {
		m.reads = append(m.reads, dir.configs...)
	}
	return m, nil
}

func (r reader) find(from *Module, wanted imported) (*Module, error) {
	if m, seen := r.modules[wanted.name]; seen && m == nil && r.failures[wanted.name] == nil {
		return nil, fmt.Errorf("%s:%d: import %s leads back to this file\n  move what both need into a third", from.File, wanted.line, wanted.name)
	}
	if home, ok := r.homeOf(wanted.name); ok {
		return r.once(wanted.name, home)
	}
	return nil, fmt.Errorf("%s:%d: unknown module %s: there is no file %s.lean\n  check its name; if it is in a dependency, run `lake update`",
		from.File, wanted.line, wanted.name, string(wanted.name))
}

// readsFile matches the ways in which Lean reads a file while it compiles. Its group is a path of plain strings.
var readsFile = regexp.MustCompile(`include_str\s*\(?((?:"[^"\\]*"\s*/\s*)*"[^"\\]*"\s*[/+]?)?|\bFS\b`)

// thisProcess stands for the contents of a file that only Lean can name, so that no other run reuses the build.
var thisProcess = rand.Text()

// included returns the contents of the files that the module reads while it compiles.
func (m *Module) included() (texts []string) {
	if !strings.Contains(m.source, "include_str") && !strings.Contains(m.source, "FS") {
		return nil // The pattern alone would take most of the time of `status`.
	}
	for _, match := range readsFile.FindAllStringSubmatch(m.source, -1) {
		if !strings.HasSuffix(strings.TrimSpace(match[1]), `"`) {
			return []string{thisProcess}
		}
		path := filepath.Dir(m.path)
		for i, part := range strings.Split(match[1], `"`) {
			if i%2 == 1 {
				path = filepath.Join(path, part)
			}
		}
		text, _ := os.ReadFile(path) // Lean reports one that is missing
		texts, m.reads = append(texts, string(text)), append(m.reads, path)
	}
	return texts
}

// Paths returns the absolute paths of its own file, and of the others that its build reads, apart from its imports.
func (m *Module) Paths() []string { return append([]string{m.path}, m.reads...) }

// Mentions reports whether its own source has a text.
func (m *Module) Mentions(text string) bool { return strings.Contains(m.source, text) }
