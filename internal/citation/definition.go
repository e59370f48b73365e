package citation

// This file finds out what a cited name is in the interpreter, whether or not it ran.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/source"
)

type kind int

const (
	// function can run. So may a name of which nothing can be known.
	function kind = iota
	// lineless is a function of which the compiler has kept no statement apart, so that it may run unseen.
	lineless
	// data is a variable or a macro.
	data
	// unloaded is in the file of a module that the interpreter has not loaded, if there is such a file at all.
	unloaded
	missing
)

// definition is what a citation names.
type definition struct {
	kind kind
	// isExact is set if the file has a function of the very name, which the citation then stands for alone.
	isExact bool
	// why ends the warning about one that is missing.
	why string
}

var (
	noSuchFile = definition{kind: missing, why: "but the interpreter has no such file"}
	noSuchName = definition{kind: missing, why: "but the interpreter has no such function there"}
)

func (m *Measure) define(c Citation) definition {
	if c.isPython() {
		return m.defineInPython(c)
	}
	return m.defineInC(c)
}

// defineInPython searches the file's text. For a dotted name it asks only that each part is defined somewhere in it.
func (m *Measure) defineInPython(c Citation) definition {
	lines := m.Tree.Lines(c.File)
	switch {
	case m.Tree.Library == "":
		return definition{kind: function}
	case lines == nil:
		return noSuchFile
	}
	d := definition{kind: function}
	for part := range strings.SplitSeq(c.Name, ".") {
		name := regexp.QuoteMeta(part)
		switch {
		case hasLine(lines, `^\s*(async def|def|class) `+name+`\b`):
		case hasLine(lines, `^\s*(\w+, *)*`+name+`(, *\w+)* *(:[^=]+)?=[^=]`):
			d.kind = data
		default:
			return noSuchName
		}
	}
	d.isExact = hasLine(lines, `^(async def|def|class) `+regexp.QuoteMeta(c.Name)+`\b`)
	return d
}

func hasLine(lines []string, pattern string) bool {
	return slices.ContainsFunc(lines, regexp.MustCompile(pattern).MatchString)
}

// coreFile matches the files that are never part of an extension module.
var coreFile = regexp.MustCompile(`^(Include|Objects|Parser|Python)/`)

func (m *Measure) defineInC(c Citation) definition {
	if named := source.Named(m.compiled(c.Name), c.File, c.Name); named != nil {
		d := definition{kind: function, isExact: named[0].HasName(c.File, c.Name)}
		if !slices.ContainsFunc(named, func(f source.Function) bool { return f.Lines > 0 }) {
			d.kind = lineless
		}
		return d
	}
	hasFile := slices.ContainsFunc(m.Tables, func(t *native.Table) bool { return hasFile(t, c.File) })
	switch {
	case m.isVariable(c), m.isMacro(c, hasFile):
		return definition{kind: data}
	case hasFile:
		return noSuchName
	case m.SeesC && coreFile.MatchString(c.File):
		return noSuchFile
	}
	return definition{kind: unloaded}
}

// compiled returns the functions of C that a name may stand for in any file, and a few more.
func (m *Measure) compiled(name string) (functions []source.Function) {
	stem := strings.TrimSuffix(name, "_impl")
	for _, table := range m.Tables {
		for _, f := range table.Functions {
			// Only in stringlib is a function cited by anything but the start of its name.
			if strings.HasPrefix(f.Names[0], stem) || strings.HasPrefix(f.File, "Objects/stringlib/") {
				lines := int(f.EndID - f.FirstID)
				functions = append(functions, source.Function{Name: f.Name(), File: f.File, Lines: lines})
			}
		}
	}
	return functions
}

func hasFile(table *native.Table, file string) bool {
	isIn := func(f native.Function) bool { return f.File == file }
	return table.Variables[file] != nil || slices.ContainsFunc(table.Functions, isIn)
}

// isVariable reports whether the cited file has a variable of that name. Debug information puts a variable that a
// header declares in that header, so one of those may be cited under any file.
func (m *Measure) isVariable(c Citation) bool {
	for _, table := range m.Tables {
		for file, names := range table.Variables {
			if (file == c.File || strings.HasSuffix(file, ".h")) && slices.Contains(names, c.Name) {
				return true
			}
		}
	}
	return false
}

// macroName matches names such as ADJUST_INDICES, Py_ISSPACE and _PyUnicode_LENGTH.
var macroName = regexp.MustCompile(`^(_?Py[A-Za-z]*_)?[A-Z0-9_]+$`)

// isMacro goes by the file's text if that is at hand, and else by the name, since debug information has no macros.
// HasFile is set if the interpreter has code from the file. A header need not have any.
func (m *Measure) isMacro(c Citation, hasFile bool) bool {
	if lines := m.Tree.Lines(c.File); lines != nil {
		return hasLine(lines, `^\s*#\s*define\s+`+regexp.QuoteMeta(c.Name)+`\b`)
	}
	return macroName.MatchString(c.Name) && (hasFile || strings.HasSuffix(c.File, ".h"))
}
