package kit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/leandiff/leandiff/internal/trial"
	"go.yaml.in/yaml/v3"
)

// flaw is what makes a file no procedure.
type flaw struct {
	line          int
	cause, remedy string
}

// The sections that hold an example.
const (
	before    = "Before"
	defective = "Defective"
	clean     = "Clean"
)

var (
	requiredSections = []string{"When it applies", "Steps", "Evidence", defective, clean}
	validName        = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	yamlError        = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	fenceLine        = regexp.MustCompile("^ {0,3}(```+|~~~+)\\s*([^`\\s]*)[^`]*$")
)

func parse(id, text string) (*Procedure, *flaw) {
	if !validName.MatchString(id) {
		return nil, &flaw{1, fmt.Sprintf("%q cannot be an id", id), "name the file with small letters, digits and dashes"}
	}
	if len(text) > maxSize {
		return nil, &flaw{1, fmt.Sprintf("it is over the limit of %d MB", maxSize>>20), "shorten it"}
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	if i := slices.IndexFunc(lines, func(line string) bool { return !utf8.ValidString(line) || strings.ContainsRune(line, 0) }); i >= 0 {
		return nil, &flaw{i + 1, "it is not UTF-8 text", "save it as UTF-8"}
	}
	isRule := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	if !isRule(lines[0]) {
		return nil, &flaw{1, "it has no front matter", "begin it with a line ---, its keys, and another ---"}
	}
	end := slices.IndexFunc(lines[1:], isRule) + 1
	if end == 0 {
		return nil, &flaw{1, "its front matter does not end", "put a line --- after the keys"}
	}
	p := &Procedure{ID: id, Covers: []string{}, Text: strings.Trim(strings.Join(lines[end+1:], "\n"), "\n") + "\n", examples: map[string]string{}}
	// YAML takes the first rule as the start of a document, so its line numbers are the file's.
	if f := p.readFrontMatter(strings.Join(lines[:end], "\n")); f != nil {
		return nil, f
	}
	return p, p.readSections(lines, end+1)
}

// key is one that a mapping may have. Read reports whether its value is as wanted says.
type key struct {
	name, wanted string
	isOptional   bool
	read         func(*yaml.Node) bool
}

func (p *Procedure) readFrontMatter(text string) *flaw {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		line := 1
		if match := yamlError.FindStringSubmatch(err.Error()); match != nil && match[1] != "" {
			line, _ = strconv.Atoi(match[1])
		}
		return &flaw{line, "the front matter is not YAML: " + yamlError.ReplaceAllString(err.Error(), ""), "quote a value that has a colon, and indent with spaces"}
	}
	var expectation *yaml.Node
	if f := readKeys(document.Content[0], "the front matter", []key{
		{name: "version", wanted: "a whole number from 1", read: func(n *yaml.Node) bool {
			return n.Tag == "!!int" && n.Decode(&p.Version) == nil && p.Version > 0
		}},
		{name: "title", wanted: "one line of text", read: func(n *yaml.Node) bool {
			p.Title = strings.TrimSpace(n.Value)
			return n.Kind == yaml.ScalarNode && p.Title != "" && !strings.Contains(p.Title, "\n")
		}},
		{name: "covers", wanted: "a list of names, such as [too-few-values]", isOptional: true, read: func(n *yaml.Node) bool {
			return n.Kind == yaml.SequenceNode && n.Decode(&p.Covers) == nil &&
				!slices.ContainsFunc(p.Covers, func(name string) bool { return !validName.MatchString(name) })
		}},
		{name: "command", wanted: "run or audit, with no flag but --fail-alloc", read: p.readCommand},
		{name: "defective", read: func(n *yaml.Node) bool { expectation = n; return true }},
	}); f != nil {
		return f
	}
	return readKeys(expectation, "defective", []key{
		{name: "verdict", wanted: "fail or concerns", read: func(n *yaml.Node) bool {
			p.Defective.Verdict = trial.Verdict(n.Value)
			return p.Defective.Verdict == trial.Fail || p.Defective.Verdict == trial.Concerns
		}},
		{name: "procedure", wanted: "the name that a problem or finding gives, such as hollow-property", read: func(n *yaml.Node) bool {
			p.Defective.Procedure = n.Value
			return validName.MatchString(n.Value)
		}},
	})
}

func (p *Procedure) readCommand(n *yaml.Node) bool {
	p.Command = strings.Join(strings.Fields(n.Value), " ")
	name, failsAllocations := strings.CutSuffix(p.Command, " --fail-alloc")
	p.isAudit, p.failsAllocations = name == "audit", failsAllocations
	return p.isAudit || name == "run"
}

func readKeys(mapping *yaml.Node, what string, keys []key) *flaw {
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	help := "its keys are " + strings.Join(names, ", ")
	if mapping.Kind != yaml.MappingNode {
		return &flaw{mapping.Line, what + " has no keys", help}
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		name, line := pair[0].Value, pair[0].Line
		switch i := slices.Index(names, name); {
		case i < 0:
			return &flaw{line, fmt.Sprintf("%s has the unknown key %q", what, name), help}
		case seen[name]:
			return &flaw{line, fmt.Sprintf("%s has %s twice", what, name), "remove one"}
		case !keys[i].read(pair[1]):
			return &flaw{line, name + " has a value that it cannot take", "write " + keys[i].wanted}
		}
		seen[name] = true
	}
	for _, k := range keys {
		if !seen[k.name] && !k.isOptional {
			return &flaw{mapping.Line, what + " lacks " + k.name, help}
		}
	}
	return nil
}

// readSections checks the sections that begin at lines[start], and takes the examples from them.
func (p *Procedure) readSections(lines []string, start int) *flaw {
	section, headings, hasText := "", map[string]int{}, map[string]bool{}
	for i := start; i < len(lines); i++ {
		if title, isHeading := strings.CutPrefix(lines[i], "## "); isHeading {
			if section = strings.TrimSpace(title); headings[section] > 0 {
				return &flaw{i + 1, fmt.Sprintf("the section %q comes twice", section), "join the two"}
			}
			headings[section] = i + 1
			continue
		}
		hasText[section] = hasText[section] || strings.TrimSpace(lines[i]) != ""
		fence := fenceLine.FindStringSubmatch(lines[i])
		if fence == nil {
			continue
		}
		length := slices.IndexFunc(lines[i+1:], func(line string) bool {
			closing := fenceLine.FindStringSubmatch(line)
			return closing != nil && strings.HasPrefix(closing[1], fence[1]) && closing[2] == ""
		})
		if length < 0 {
			return &flaw{i + 1, "this block does not end", "close it with a line " + fence[1]}
		}
		if fence[2] == "lean" && slices.Contains([]string{before, defective, clean}, section) {
			if p.examples[section] != "" {
				return &flaw{i + 1, fmt.Sprintf("the section %q has a second lean block", section), "make them one file, or mark the other as text"}
			}
			// With these blank lines, Lean's messages give the lines of the Markdown file.
			p.examples[section] = strings.Repeat("\n", i+1) + strings.Join(lines[i+1:i+1+length], "\n") + "\n"
		}
		i += length + 1
	}
	for _, name := range requiredSections {
		if headings[name] == 0 {
			return &flaw{start + 1, fmt.Sprintf("it lacks the section %q", name), "add it, under a line ## " + name}
		} else if !hasText[name] {
			return &flaw{headings[name], fmt.Sprintf("the section %q is empty", name), "write it"}
		}
	}
	for _, name := range []string{before, defective, clean} {
		if headings[name] > 0 && p.examples[name] == "" {
			return &flaw{headings[name], fmt.Sprintf("the section %q has no lean block", name), "put a whole Lean file between lines ```lean and ```"}
		}
	}
	return nil
}
