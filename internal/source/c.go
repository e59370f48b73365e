package source

// This file finds the definitions in a file of C. Debug information says where a function's name is. The rest goes by
// CPython's layout, in which a definition starts and ends in the first column.

import (
	"regexp"
	"strings"
)

// cFunctions returns the definition at each start. With no lines, each runs from its name to its last line of code.
func cFunctions(file string, lines []string, starts []Start) []definition {
	functions := make([]definition, len(starts))
	for i, start := range starts {
		d := definition{file: file, name: start.Name, first: start.Line, line: start.Line}
		d.last = max(start.Line, start.Last)
		if lines != nil {
			limit := len(lines)
			if i+1 < len(starts) {
				limit = starts[i+1].Line - 1
			}
			d.first = firstOfFunction(lines, start.Line)
			d.last = lastOfFunction(lines[:max(limit, start.Line)], start)
		}
		functions[i] = d
	}
	return functions
}

// returnType matches a line that has only a function's type and attributes.
var returnType = regexp.MustCompile(`^(\w[\w *]*|(Py_LOCAL\w*|LOCAL)\([\w *]*\))$`)

func firstOfFunction(lines []string, line int) int {
	for line > 1 && returnType.MatchString(lines[line-2]) {
		line--
	}
	return line
}

// lastOfFunction is given the lines up to the next function's name.
func lastOfFunction(lines []string, start Start) int {
	headingEnd := start.Line
	depth := 0
	for ; headingEnd < len(lines); headingEnd++ {
		depth += strings.Count(lines[headingEnd-1], "(") - strings.Count(lines[headingEnd-1], ")")
		if depth <= 0 {
			break
		}
	}
	last := min(max(headingEnd, start.Last), len(lines))
	if start.Last <= headingEnd && !opensBody(lines[headingEnd-1:]) {
		return last
	}
	for line := last; line <= len(lines); line++ {
		if strings.HasPrefix(lines[line-1], "}") {
			return line
		}
	}
	return last
}

// opensBody reports whether a body follows the first of some lines, which ends a function's heading. None does if a
// macro makes the function, or if all of it is on that line.
func opensBody(lines []string) bool {
	if strings.Count(lines[0], "{") > strings.Count(lines[0], "}") {
		return true
	}
	for _, line := range lines[1:] {
		// Argument Clinic puts a comment there.
		if !strings.HasPrefix(line, "/*") && !strings.HasPrefix(line, "#") {
			return strings.HasPrefix(line, "{")
		}
	}
	return false
}

// cData returns the macros and the variables of a name. There are several if #if chooses among them.
func cData(file string, lines []string, name string) (found []definition) {
	quoted := regexp.QuoteMeta(name)
	macro := regexp.MustCompile(`^\s*#\s*define\s+` + quoted + `\b`)
	variable := regexp.MustCompile(`^(\w[\w *]*\b)?` + quoted + `\s*(\[[^=]*)?=`)
	for i, line := range lines {
		var isLast func(line string) bool
		switch {
		case macro.MatchString(line):
			isLast = func(line string) bool { return !strings.HasSuffix(line, `\`) }
		case variable.MatchString(line):
			isLast = endsDeclaration.MatchString
		default:
			continue
		}
		last := i + 1
		for last < len(lines) && !isLast(lines[last-1]) {
			last++
		}
		found = append(found, definition{file: file, name: name, kind: dataKind, first: i + 1, line: i + 1, last: last})
	}
	return found
}

var endsDeclaration = regexp.MustCompile(`;\s*(/[/*].*)?$`)
