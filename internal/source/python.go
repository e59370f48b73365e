package source

// This file finds the definitions in the text of a Python module.

import (
	"regexp"
	"strings"
)

// statement is a logical line of Python, which brackets, quotes or a backslash may carry over several lines.
type statement struct {
	first, last int
	indent      int
	// text is that of its first line, without the indentation.
	text string
}

var (
	blockStart = regexp.MustCompile(`^(?:async\s+)?(def|class)\s+([\pL\w]+)`)
	assignment = regexp.MustCompile(`^([\pL\w]+)\s*(:[^=]+)?=([^=]|$)`)
)

// pythonDefinitions returns the functions, classes and variables of a module, each before those that it holds.
// Their names are qualified as Python does it, as in Fraction._operator_fallbacks.<locals>.forward.
func pythonDefinitions(file string, lines []string) []definition {
	// block is a function or a class that has not ended yet.
	type block struct{ index, indent int }
	var all []definition
	var open []block
	// decorated is the line of the first decorator that awaits its definition, or 0.
	decorated := 0
	for _, s := range statementsOf(lines) {
		for len(open) > 0 && open[len(open)-1].indent >= s.indent {
			open = open[:len(open)-1]
		}
		prefix, isLocal := "", false
		for _, b := range open {
			outer := &all[b.index]
			outer.last = s.last
			prefix, isLocal = outer.name+".", outer.kind == functionKind
		}
		if isLocal {
			prefix += "<locals>."
		}
		if decorated == 0 && strings.HasPrefix(s.text, "@") {
			decorated = s.first
		}
		d := definition{file: file, first: s.first, line: s.first, body: s.last + 1, last: s.last}
		if match := blockStart.FindStringSubmatch(s.text); match != nil {
			d.name = prefix + match[2]
			if match[1] == "class" {
				d.kind = classKind
			}
			if decorated != 0 {
				d.first, decorated = decorated, 0
			}
			open = append(open, block{index: len(all), indent: s.indent})
			all = append(all, d)
		} else if match := assignment.FindStringSubmatch(s.text); match != nil && !isLocal {
			d.name = prefix + match[1]
			d.kind = dataKind
			all = append(all, d)
		}
	}
	return all
}

// statementsOf leaves out blank lines and comments.
func statementsOf(lines []string) (statements []statement) {
	var s scanner
	isContinued := false
	for i, line := range lines {
		if !isContinued {
			text := strings.TrimLeft(line, " \t")
			if text == "" || text[0] == '#' {
				continue
			}
			statements = append(statements, statement{first: i + 1, indent: len(line) - len(text), text: text})
		}
		statements[len(statements)-1].last = i + 1
		isContinued = s.scan(line)
	}
	return statements
}

// scanner follows the brackets and strings of Python from line to line.
type scanner struct {
	depth int
	// quote is what will end the string that is open, or is empty.
	quote string
}

// scan reads a line, and reports whether its statement goes on to the next.
func (s *scanner) scan(line string) bool {
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case c == '\\' && i == len(line)-1:
			return true
		case c == '\\':
			i++
		case s.quote != "":
			if strings.HasPrefix(line[i:], s.quote) {
				i += len(s.quote) - 1
				s.quote = ""
			}
		case c == '#':
			return s.depth > 0
		case c == '"' || c == '\'':
			s.quote = string(c)
			if triple := strings.Repeat(s.quote, 3); strings.HasPrefix(line[i:], triple) {
				s.quote = triple
				i += 2
			}
		case c == '(' || c == '[' || c == '{':
			s.depth++
		case c == ')' || c == ']' || c == '}':
			s.depth--
		}
	}
	return s.depth > 0 || s.quote != ""
}
