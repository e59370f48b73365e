package source

// This file checks that a file of a checkout is the one that the interpreter was built from.
//
// Debug information has no text, but it says on which line each function's name stands. A version that has gained or
// lost a line moves every later function, so its name is no longer there. What the check cannot see is an edit that
// moves no function.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ErrMismatch marks the error for a file of another version.
var ErrMismatch = errors.New("is not the interpreter's")

// Start is where the interpreter's debug information says that a function of C is.
type Start struct {
	// Name is as in Function, and Line is the one that it stands on.
	Name string `json:"name"`
	Line int    `json:"line"`
	// Last is the function's last line that has code, or 0 if it has none.
	Last int `json:"last,omitempty"`
}

// AddStarts notes the starts of some files in the report, and why the checkout has no text for those that it lacks.
func (r *Report) AddStarts(tree *Tree, files []string) {
	if err := tree.CheckFolder(); err != nil && tree.Checkout != "" {
		r.Unshown = append(r.Unshown, err.Error())
	}
	r.Starts = map[string][]Start{}
	for _, file := range files {
		starts := tree.startsIn(file)
		if starts == nil || r.Starts[file] != nil {
			continue
		}
		r.Starts[file] = starts
		if _, err := tree.Read(file); err != nil && tree.CheckFolder() == nil {
			r.Unshown = append(r.Unshown, err.Error())
		}
	}
}

// checkStarts returns an error unless each function starts where it should in the lines of a file.
func checkStarts(file string, lines []string, starts []Start) error {
	if len(starts) == 0 {
		return fmt.Errorf("the checkout's %s cannot be checked, since the interpreter has no function of it", file)
	}
	for _, start := range starts {
		if start.Line < 1 || start.Line > len(lines) || !mayDefine(lines[start.Line-1], file, start.Name) {
			const format = "the checkout's %s %w, in which %s starts on line %d"
			return fmt.Errorf(format, file, ErrMismatch, start.Name, start.Line)
		}
	}
	return nil
}

var (
	identifier = regexp.MustCompile(`\w+`)
	// macroUse matches a line that starts with a macro in capitals.
	macroUse = regexp.MustCompile(`^(static [\w *]*?\b)?[A-Z][A-Z0-9_]{2,}(\s*\(|\s*$)`)
	// heading matches a line that is not indented, with the words on each side of its first bracket.
	heading = regexp.MustCompile(`^(?:\w[\w *]*?\b)??(\w+)\s*\((\w*)`)
)

// mayDefine reports whether a line of C has a function's name, or has what the preprocessor may make that name of.
func mayDefine(line, file, name string) bool {
	isName := func(word string) bool { return slices.Contains(Spellings(file, name), word) }
	if slices.ContainsFunc(identifier.FindAllString(line, -1), isName) {
		return true
	}
	// A macro may make up any name, unless it is one that gives a function's type.
	if macroUse.MatchString(line) {
		return !strings.HasPrefix(line, "LOCAL(")
	}
	// A #define turns XML_Parse(…) into PyExpat_XML_Parse, and Dec_CONTEXT_GET_SSIZE(prec) into context_getprec.
	words := heading.FindStringSubmatch(line)
	isPart := func(word string) bool { return word != "" && strings.Contains(name, word) }
	return words != nil && slices.ContainsFunc(words[1:], isPart)
}
