package source

// This file checks that a file of a checkout is the one that the interpreter was built from.
//
// Debug information has no text, but it says on which line each function's name stands. A version that has gained or
// lost a line moves every later function, so its name is no longer there. What the check cannot see is an edit that
// moves no function.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Start is where the interpreter's debug information says that a function of C is.
type Start struct {
	// Name is as in Function, and Line is the one that it stands on.
	Name string `json:"name"`
	Line int    `json:"line"`
	// Last is the function's last line that has code, or 0 if it has none.
	Last int `json:"last,omitempty"`
}

// checkStarts returns an error unless each function starts where it should in the lines of a file.
func checkStarts(file string, lines []string, starts []Start) error {
	if len(starts) == 0 {
		return fmt.Errorf("the checkout's %s cannot be checked, since no function of it is known in the interpreter", file)
	}
	for _, start := range starts {
		if start.Line < 1 || start.Line > len(lines) || !mayDefine(lines[start.Line-1], start.Name) {
			const format = "the checkout's %s is not the interpreter's, in which %s starts on line %d"
			return fmt.Errorf(format, file, start.Name, start.Line)
		}
	}
	return nil
}

var (
	identifier = regexp.MustCompile(`\w+`)
	// macroUse matches a line that starts with a macro, and declarator one that starts with a function's name.
	macroUse   = regexp.MustCompile(`^(static [\w *]*?\b)?[A-Z][A-Z0-9_]{2,}(\s*\(|\s*$)`)
	declarator = regexp.MustCompile(`^(?:\w[\w *]*?\b)??(\w{4,})\s*\(`)
)

// mayDefine reports whether a line of C has a function's name, or has what the preprocessor may make that name of.
func mayDefine(line, name string) bool {
	if slices.Contains(identifier.FindAllString(line, -1), name) {
		return true
	}
	// FUNC1(acos, …) defines math_acos, and SRE(match) is sre_ucs1_match.
	if macroUse.MatchString(line) {
		return true
	}
	// A library that CPython includes has its names changed by #define, as XML_Parse is to PyExpat_XML_Parse.
	written := declarator.FindStringSubmatch(line)
	return written != nil && strings.Contains(name, written[1])
}
