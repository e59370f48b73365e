package build

import (
	"regexp"
	"strings"
)

// moduleName is a module's name as a relative path with slashes and no extension.
type moduleName string

func (m moduleName) root() string {
	root, _, _ := strings.Cut(string(m), "/")
	return root
}

func (m moduleName) String() string { return strings.ReplaceAll(string(m), "/", ".") }

// imported is one import of a file.
type imported struct {
	name moduleName
	line int
}

var (
	component = regexp.MustCompile(`«[^»]*»|[\pL\pN_'!?]+`)
	nameToken = regexp.MustCompile(`^(?:` + component.String() + `)(?:\.(?:` + component.String() + `))*`)
)

// importsOf returns the imports in the header of a Lean source.
func importsOf(source string) []imported {
	var imports []imported
	inImport := false
	for rest := skipBlank(source); ; {
		token := nameToken.FindString(rest)
		switch {
		case token == "":
			return imports
		case inImport && token != "all":
			parts := component.FindAllString(token, -1)
			for i, part := range parts {
				parts[i] = strings.Trim(part, "«»")
			}
			line := 1 + strings.Count(source[:len(source)-len(rest)], "\n")
			imports, inImport = append(imports, imported{moduleName(strings.Join(parts, "/")), line}), false
		case token == "import":
			inImport = true
		case !inImport && token != "module" && token != "prelude" && token != "public" && token != "meta":
			return imports
		}
		rest = skipBlank(rest[len(token):])
	}
}

// skipBlank returns what follows the white space and comments at the start of text.
func skipBlank(text string) string {
	for depth := 0; text != ""; {
		switch {
		case strings.HasPrefix(text, "/-"):
			depth, text = depth+1, text[2:]
		case depth > 0 && strings.HasPrefix(text, "-/"):
			depth, text = depth-1, text[2:]
		case depth == 0 && strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case depth > 0 || strings.ContainsRune(" \t\r\n", rune(text[0])):
			text = text[1:]
		default:
			return text
		}
	}
	return text
}
