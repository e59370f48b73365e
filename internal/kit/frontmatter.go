package kit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/trial"
	"go.yaml.in/yaml/v3"
)

// key is one that a mapping may have. Read reports whether its value is as wanted says.
type key struct {
	name, wanted string
	isOptional   bool
	read         func(*yaml.Node) bool
}

func (p *Procedure) readFrontMatter(text string) *formatError {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return notYAML(err)
	}
	var expectation *yaml.Node
	keepExpectation := func(n *yaml.Node) bool {
		expectation = n
		return true
	}
	fault := readKeys(document.Content[0], "the front matter", []key{
		{name: "version", wanted: "a whole number from 1", read: p.readVersion},
		{name: "title", wanted: "one line of text", read: p.readTitle},
		{name: "covers", wanted: "a list of names, such as [too-few-values]", isOptional: true, read: p.readCovers},
		{name: "command", wanted: "run or audit, with no flag but --fail-alloc and then --strict", read: p.readCommand},
		{name: "defective", read: keepExpectation},
	})
	if fault != nil {
		return fault
	}
	return readKeys(expectation, "defective", []key{
		{name: "verdict", wanted: "fail or concerns", read: p.Defective.readVerdict},
		{
			name: "procedure", wanted: "the name that a problem or finding gives, such as hollow-property",
			read: p.Defective.readProcedure,
		},
	})
}

// yamlPrefix matches the start of the YAML library's errors, which give their line only as text.
var yamlPrefix = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

func notYAML(err error) *formatError {
	line := 1
	if match := yamlPrefix.FindStringSubmatch(err.Error()); match != nil && match[1] != "" {
		line, _ = strconv.Atoi(match[1]) // it is digits
	}
	cause := "the front matter is not YAML: " + yamlPrefix.ReplaceAllString(err.Error(), "")
	return &formatError{line, cause, "quote a value that has a colon, and indent with spaces"}
}

func (p *Procedure) readVersion(n *yaml.Node) bool {
	// Without the tag, 1.5 would be decoded as 1.
	return n.Tag == "!!int" && n.Decode(&p.Version) == nil && p.Version > 0
}

func (p *Procedure) readTitle(n *yaml.Node) bool {
	p.Title = strings.TrimSpace(n.Value)
	return n.Kind == yaml.ScalarNode && p.Title != "" && !strings.Contains(p.Title, "\n")
}

func (p *Procedure) readCovers(n *yaml.Node) bool {
	if n.Kind != yaml.SequenceNode || n.Decode(&p.Covers) != nil {
		return false
	}
	return !slices.ContainsFunc(p.Covers, func(name string) bool { return !validName.MatchString(name) })
}

func (p *Procedure) readCommand(n *yaml.Node) bool {
	p.Command = strings.Join(strings.Fields(n.Value), " ")
	name, isStrict := strings.CutSuffix(p.Command, " --strict")
	name, failsAllocations := strings.CutSuffix(name, " --fail-alloc")
	p.isStrict = isStrict
	p.isAudit = name == "audit"
	p.failsAllocations = failsAllocations
	return p.isAudit || name == "run"
}

func (e *Expectation) readVerdict(n *yaml.Node) bool {
	e.Verdict = trial.Verdict(n.Value)
	return e.Verdict == trial.Fail || e.Verdict == trial.Concerns
}

func (e *Expectation) readProcedure(n *yaml.Node) bool {
	e.Procedure = n.Value
	return validName.MatchString(n.Value)
}

// readKeys reads a mapping that may have only some keys. What is its name in messages.
func readKeys(mapping *yaml.Node, what string, keys []key) *formatError {
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	help := "its keys are " + strings.Join(names, ", ")
	if mapping.Kind != yaml.MappingNode {
		return &formatError{mapping.Line, what + " has no keys", help}
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		name, line := pair[0].Value, pair[0].Line
		i := slices.Index(names, name)
		switch {
		case i < 0:
			return &formatError{line, fmt.Sprintf("%s has the unknown key %q", what, name), help}
		case seen[name]:
			return &formatError{line, fmt.Sprintf("%s has %s twice", what, name), "remove one"}
		case !keys[i].read(pair[1]):
			return &formatError{line, name + " has a value that it cannot take", "write " + keys[i].wanted}
		}
		seen[name] = true
	}
	for _, k := range keys {
		if !seen[k.name] && !k.isOptional {
			return &formatError{mapping.Line, what + " lacks " + k.name, help}
		}
	}
	return nil
}
