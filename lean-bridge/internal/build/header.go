package build

import (
	"regexp"
	"strings"
)

// moduleName is a module's name as a relative path with slashes and no extension. Lean's Models.Int is "Models/Int".
type moduleName string

// root returns the first component of the name.
func (m moduleName) root() string {
	root, _, _ := strings.Cut(string(m), "/")
	return root
}

// String returns the name with dots, for messages.
func (m moduleName) String() string { return strings.ReplaceAll(string(m), "/", ".") }

// importLine returns the line that imports the module, whatever characters its name has.
func (m moduleName) importLine() string {
	return "import «" + strings.ReplaceAll(string(m), "/", "».«") + "»\n"
}

// fileName returns the path of the module's source under its source directory.
func (m moduleName) fileName() string { return string(m) + ".lean" }

// imported is one import of a file.
type imported struct {
	name moduleName
	line int
}

// A component of a Lean name is a word, or any text between « and ».
const componentPattern = `(?:«[^»]*»|[\pL\pN_'!?]+)`

var (
	nameComponent = regexp.MustCompile(componentPattern)
	// leadingName matches a keyword or a dotted name at the start of a text.
	leadingName = regexp.MustCompile(`^` + componentPattern + `(?:\.` + componentPattern + `)*`)
)

// importsOf returns the imports in the header of a Lean source. A header has this form, with comments anywhere:
//
//	[module] [prelude] { [public] [meta] import [all] NAME }
//
// The header ends at the first word that it cannot have. A mistake in the order of its words is for Lean to report.
func importsOf(source string) []imported {
	var imports []imported
	wantsName := false
	rest := skipBlank(source)
	for {
		token := leadingName.FindString(rest)
		switch {
		case token == "":
			return imports
		case wantsName && token == "all":
			// The name is still to come.
		case wantsName:
			before := source[:len(source)-len(rest)]
			imports = append(imports, imported{name: parseModuleName(token), line: 1 + strings.Count(before, "\n")})
			wantsName = false
		case token == "import":
			wantsName = true
		case !isHeaderKeyword(token):
			return imports
		}
		rest = skipBlank(rest[len(token):])
	}
}

func isHeaderKeyword(token string) bool {
	return token == "module" || token == "prelude" || token == "public" || token == "meta"
}

// parseModuleName reads a dotted name such as Models.«my file».
func parseModuleName(dotted string) moduleName {
	components := nameComponent.FindAllString(dotted, -1)
	for i, component := range components {
		component = strings.TrimPrefix(component, "«")
		components[i] = strings.TrimSuffix(component, "»")
	}
	return moduleName(strings.Join(components, "/"))
}

// skipBlank returns what follows the white space and comments at the start of text.
func skipBlank(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\r\n")
		switch {
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/-"):
			text = skipBlockComment(text)
		default:
			return text
		}
	}
}

// skipBlockComment returns what follows the comment that text starts with. Such comments nest.
func skipBlockComment(text string) string {
	text = text[len("/-"):]
	for depth := 1; depth > 0 && text != ""; {
		switch {
		case strings.HasPrefix(text, "/-"):
			depth++
			text = text[len("/-"):]
		case strings.HasPrefix(text, "-/"):
			depth--
			text = text[len("-/"):]
		default:
			text = text[1:]
		}
	}
	return text
}
