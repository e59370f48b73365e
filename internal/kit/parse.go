package kit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// formatError is what makes a file no procedure. Its line counts from 1.
type formatError struct {
	line          int
	cause, remedy string
}

var (
	validName = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// parse reads a procedure's file: YAML front matter between two lines of ---, and then sections of Markdown.
func parse(id, text string) (*Procedure, *formatError) {
	if !validName.MatchString(id) {
		cause := fmt.Sprintf("%q cannot be an id", id)
		return nil, &formatError{1, cause, "name the file with small letters, digits and dashes"}
	}
	if len(text) > maxSize {
		return nil, &formatError{1, fmt.Sprintf("it is over the limit of %d MB", maxSize>>20), "shorten it"}
	}
	lines := strings.Split(lineEnds.Replace(text), "\n")
	if i := slices.IndexFunc(lines, isBinary); i >= 0 {
		return nil, &formatError{i + 1, "it is not UTF-8 text", "save it as UTF-8"}
	}
	if !isDelimiter(lines[0]) {
		return nil, &formatError{1, "it has no front matter", "begin it with a line ---, its keys, and another ---"}
	}
	end := slices.IndexFunc(lines[1:], isDelimiter) + 1
	if end == 0 {
		return nil, &formatError{1, "its front matter does not end", "put a line --- after the keys"}
	}
	body := strings.Trim(strings.Join(lines[end+1:], "\n"), "\n") + "\n"
	p := &Procedure{ID: id, Covers: []string{}, Text: body, examples: map[string]string{}}
	// YAML takes the first delimiter as the start of a document, so it counts lines from the same place.
	if fault := p.readFrontMatter(strings.Join(lines[:end], "\n")); fault != nil {
		fault.line = lineInFile(lines[:end], fault.line)
		return nil, fault
	}
	if fault := p.readSections(lines, end+1); fault != nil {
		return nil, fault
	}
	return p, nil
}

// lineInFile returns the line of the file that YAML has another number for. YAML ends a line at three characters at
// which editors and Lean do not.
func lineInFile(lines []string, yamlLine int) int {
	for i, line := range lines {
		yamlLine -= 1 + strings.Count(line, "\u0085") + strings.Count(line, "\u2028") + strings.Count(line, "\u2029")
		if yamlLine <= 0 {
			return i + 1
		}
	}
	return len(lines) + 1
}

func isBinary(line string) bool { return !utf8.ValidString(line) || strings.ContainsRune(line, 0) }

func isDelimiter(line string) bool { return strings.TrimRight(line, " \t") == "---" }
