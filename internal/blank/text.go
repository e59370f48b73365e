package blank

// This file writes the Lean. What comes from Python's source goes in line comments, which nothing but a line's end can
// close. In a block comment, a -/ or a /- of the source would count.

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/leandiff/leandiff/internal/source"
)

const (
	// hole is the line that the user is to replace.
	hole = "  sorry"
	// maxLine is the width of Lean's own library.
	maxLine = 100
)

// namespace keeps a model such as max apart from Lean's own, and from those of other files.
func (f *file) namespace() string { return "Models." + identifier(upperCamel(f.name)) }

func (f *file) modelName() string { return f.namespace() + "." + identifier(f.model.name) }

func (f *file) String() string {
	parts := []string{"import LeanDiff\nopen LeanDiff\n", "namespace " + f.namespace() + "\n"}
	parts = append(parts, f.sources()...)
	if f.notes != nil {
		parts = append(parts, comment("", strings.Join(f.notes, "\n")))
	}
	if f.structure != nil {
		parts = append(parts, f.structure.text(f.class.name))
	}
	if f.maker != nil {
		parts = append(parts, f.maker.text(""))
	}
	parts = append(parts, f.model.text(citationOf(f.functions)), "end "+f.namespace()+"\n")
	return strings.Join(parts, "\n")
}

// sources returns a comment for each of the callable's functions. If none has a text, its documentation follows.
func (f *file) sources() (comments []string) {
	for _, l := range f.functions {
		heading := fmt.Sprintf("%s:%d, %s", l.File, l.Line, l.Name)
		if l.Text == "" && l.Unshown != "" {
			heading += "\nIt is not shown, since " + l.Unshown + ".\n" + l.Link
		}
		comments = append(comments, comment("", heading)+comment("  ", l.Text))
	}
	hasText := func(l source.Listing) bool { return l.Text != "" }
	if !slices.ContainsFunc(f.functions, hasText) && f.doc != "" {
		comments = append(comments, comment("", "The documentation of "+f.name)+comment("  ", f.doc))
	}
	return comments
}

// comment returns a text as line comments, with no character that Lean or an editor might take for a line's end.
func comment(indent, text string) string {
	visible := func(r rune) rune {
		if r != '\t' && !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(strings.TrimRight("-- "+indent+strings.Map(visible, line), " \t") + "\n")
	}
	return lines.String()
}

// These match what a citation can hold. Neither lets in a mark of a comment, but for a dash beside a slash.
var (
	citableName = regexp.MustCompile(`^[\w.()]+$`)
	citableFile = regexp.MustCompile(`^[\w/.-]+$`)
)

// citationOf returns the end of a docstring that names some functions, or "".
func citationOf(functions []source.Listing) string {
	var citations []string
	for _, l := range functions {
		hasCommentMark := strings.Contains(l.File, "-/") || strings.Contains(l.File, "/-")
		isCitable := citableName.MatchString(l.Name) && citableFile.MatchString(l.File) && !hasCommentMark
		// A path outside the workspace would hold on this machine alone.
		if isCitable && !filepath.IsAbs(l.File) {
			citations = append(citations, fmt.Sprintf("`%s` in `%s`", l.Name, l.File))
		}
	}
	if citations == nil {
		return ""
	}
	return ", from " + strings.Join(citations, " and ")
}

func (s *structure) text(class string) string {
	if s.fields == nil {
		const format = "/-- The hidden state of `%s`. -/\nstructure %s where\n\ninstance : PyObject %[2]s := {}\n"
		return fmt.Sprintf(format, class, s.name)
	}
	text := fmt.Sprintf("@[pyclass %s]\nstructure %s where\n", strLiteral([]rune(class)), s.name)
	for _, field := range s.fields {
		text += "  " + field.String() + "\n"
	}
	return text
}

func (d definition) text(citation string) string {
	attribute := strLiteral([]rune(d.callable))
	if d.pythonTypes != "" {
		attribute += fmt.Sprintf(" (signature := %q)", d.pythonTypes)
	}
	words := []string{"def " + identifier(d.name)}
	for _, b := range d.binders {
		words = append(words, "("+b.String()+")")
	}
	words = append(words, ": "+d.shape+" :=")
	return fmt.Sprintf("/-- `%s`%s. -/\n@[model %s]\n%s\n%s\n", d.callable, citation, attribute, wrapped(words), hole)
}

// wrapped joins some words, in lines of at most maxLine characters where they allow it.
func wrapped(words []string) string {
	lines := []string{words[0]}
	for _, word := range words[1:] {
		last := &lines[len(lines)-1]
		if utf8.RuneCountInString(*last+" "+word) <= maxLine {
			*last += " " + word
		} else {
			lines = append(lines, "    "+word)
		}
	}
	return strings.Join(lines, "\n")
}
