package kit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The sections that hold an example.
const (
	// before is run ahead of each of the other two, to leave the findings or counterexamples that they need.
	before    = "Before"
	defective = "Defective"
	clean     = "Clean"
)

var (
	exampleSections  = []string{before, defective, clean}
	requiredSections = []string{"When it applies", "Steps", "Evidence", defective, clean}
)

// readSections checks the sections that begin at lines[start], and takes the examples from them.
func (p *Procedure) readSections(lines []string, start int) *formatError {
	// headings has the line of each section's heading, counted from 1.
	headings := map[string]int{}
	hasText := map[string]bool{}
	section := ""
	for i := start; i < len(lines); i++ {
		if title, isHeading := strings.CutPrefix(lines[i], "## "); isHeading {
			section = strings.TrimSpace(title)
			if headings[section] > 0 {
				return sectionError(i+1, section, "comes twice", "join the two")
			}
			headings[section] = i + 1
			continue
		}
		hasText[section] = hasText[section] || strings.TrimSpace(lines[i]) != ""
		opening, isFence := fenceOf(lines[i])
		if !isFence {
			continue
		}
		length := slices.IndexFunc(lines[i+1:], opening.isClosedBy)
		if length < 0 {
			return &formatError{i + 1, "this block does not end", "close it with a line " + opening.marks}
		}
		if opening.language == "lean" && slices.Contains(exampleSections, section) {
			if p.examples[section] != "" {
				const remedy = "make them one file, or mark the other as text"
				return sectionError(i+1, section, "has a second lean block", remedy)
			}
			// With these blank lines, Lean's messages give the lines of the Markdown file.
			p.examples[section] = strings.Repeat("\n", i+1) + strings.Join(lines[i+1:i+1+length], "\n") + "\n"
		}
		i += length + 1 // A line inside a block is no heading.
	}
	return p.checkSections(headings, hasText, start+1)
}

// checkSections finds what is missing. A whole section that is missing is reported at firstLine.
func (p *Procedure) checkSections(headings map[string]int, hasText map[string]bool, firstLine int) *formatError {
	for _, name := range requiredSections {
		if headings[name] == 0 {
			cause := fmt.Sprintf("it lacks the section %q", name)
			return &formatError{firstLine, cause, "add it, under a line ## " + name}
		}
		if !hasText[name] {
			return sectionError(headings[name], name, "is empty", "write it")
		}
	}
	for _, name := range exampleSections {
		if headings[name] > 0 && p.examples[name] == "" {
			const remedy = "put a whole Lean file between lines ```lean and ```"
			return sectionError(headings[name], name, "has no lean block", remedy)
		}
	}
	return nil
}

func sectionError(line int, section, fault, remedy string) *formatError {
	return &formatError{line, fmt.Sprintf("the section %q %s", section, fault), remedy}
}

// fence is a line that opens or closes a block of code, such as ```lean.
type fence struct{ marks, language string }

var fenceLine = regexp.MustCompile("^ {0,3}(```+|~~~+)\\s*([^`\\s]*)[^`]*$")

func fenceOf(line string) (fence, bool) {
	match := fenceLine.FindStringSubmatch(line)
	if match == nil {
		return fence{}, false
	}
	return fence{marks: match[1], language: match[2]}, true
}

// isClosedBy follows Markdown: the closing fence has at least as many of the same marks, and no language.
func (f fence) isClosedBy(line string) bool {
	closing, ok := fenceOf(line)
	return ok && strings.HasPrefix(closing.marks, f.marks) && closing.language == ""
}
