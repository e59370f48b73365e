package build

import (
	"fmt"
	"slices"
	"strings"
)

// Module is a Lean file with all that it imports. It does not change once it has been read.
type Module struct {
	// Key is the same for two modules only if all that they are built from is, the toolchain and the library too.
	Key string
	// Content is the same for the same sources and options, on any machine.
	Content string
	// File is its path as messages give it.
	File string

	// A Reader sets these.
	name   moduleName
	path   string
	source string
	home   sourceDir
	// reads has the other files that its build depends on, apart from its imports.
	reads []string
	// imports has the user's modules that it needs, at any depth, each after those that it needs itself.
	imports []*Module
	// importsLean is set if it or an import needs Lean's elaborator for more than the LeanDiff library.
	importsLean bool
	// mentionsCsimp is set if it or an import may have @[csimp], which the library then looks for.
	mentionsCsimp bool

	// The functions that derive one module from another set these.
	withMutants bool
	// isGenerated is set if no file has its source.
	isGenerated bool
	// audited, if set, names the model whose statements it compiles, as "index:module".
	audited string
	// assumesOpen is set if that audit takes open statements as proven.
	assumesOpen bool
}

// Name returns the module's name as a path, such as "Models/Int".
func (m *Module) Name() string { return string(m.name) }

// Path returns the absolute path of its file.
func (m *Module) Path() string { return m.path }

// Paths returns the absolute paths of its own file, and of the others that its build reads, apart from its imports.
func (m *Module) Paths() []string { return append([]string{m.path}, m.reads...) }

// Mentions reports whether its own source has a text.
func (m *Module) Mentions(text string) bool { return strings.Contains(m.source, text) }

// Imports returns the user's modules that m imports, at any depth, each after those that it imports itself.
func (m *Module) Imports() []*Module { return slices.Clone(m.imports) }

// Closure returns Imports, and then m.
func (m *Module) Closure() []*Module { return append(m.Imports(), m) }

// ImportNamed returns the import that has a Name, or else m itself. A manifest calls its own module by no name.
func (m *Module) ImportNamed(name string) *Module {
	for _, dependency := range m.imports {
		if dependency.Name() == name {
			return dependency
		}
	}
	return m
}

// ImportOfFile returns the member of the closure that has a File, or nil.
func (m *Module) ImportOfFile(file string) *Module {
	for _, dependency := range m.imports {
		if dependency.File == file {
			return dependency
		}
	}
	if m.File == file {
		return m
	}
	return nil
}

// Source returns the file and the text of ImportNamed(name).
func (m *Module) Source(name string) (file, text string) {
	named := m.ImportNamed(name)
	// Lean counts its positions with these line ends.
	return named.File, strings.ReplaceAll(named.source, "\r\n", "\n")
}

// inherit notes what m needs because it imports a module.
func (m *Module) inherit(dependency *Module) {
	m.importsLean = m.importsLean || dependency.importsLean
	m.mentionsCsimp = m.mentionsCsimp || dependency.mentionsCsimp
}

// WithMutants returns the module as it is built with mutants in its models' copies.
func (m *Module) WithMutants() *Module {
	derived := *m
	derived.Key = keyOf("module", m.Key, "mutants")
	derived.withMutants = true
	return &derived
}

// AssumingOpen returns the module of an audit as it is built with open statements taken as proven.
func (m *Module) AssumingOpen() *Module {
	derived := *m
	derived.Key = keyOf("audit", m.Key, "assuming open")
	derived.assumesOpen = true
	return &derived
}

// With returns the module as it would be with a text at its end.
func (m *Module) With(text string) *Module {
	derived := *m
	derived.Key = keyOf("module", m.Key, text)
	derived.File = "a refutation in " + m.File
	derived.source = m.source + "\n" + text
	derived.isGenerated = true
	return &derived
}

// Auditing returns a module that imports m and others, and compiles the statements about m's model with this index.
func (m *Module) Auditing(index int, others []*Module) *Module {
	audit := &Module{
		File:        "the statements about " + m.File,
		name:        "LeanDiffAudit",
		withMutants: true,
		isGenerated: true,
		audited:     fmt.Sprintf("%d:%s", index, m.Name()),
	}
	keyParts := []string{audit.audited}
	isImported := map[string]bool{}
	for _, module := range append([]*Module{m}, others...) {
		audit.inherit(module)
		for _, needed := range module.Closure() {
			if isImported[needed.Key] {
				continue
			}
			isImported[needed.Key] = true
			audit.imports = append(audit.imports, needed)
			audit.source += needed.name.importLine()
			keyParts = append(keyParts, needed.Key)
		}
	}
	// The library is called at the end of a file's commands, so there must be one.
	audit.source += "section\nend\n"
	audit.Key = keyOf("audit", keyParts...)
	return audit
}
