package findings

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings/internal/document"
	"go.yaml.in/yaml/v3"
)

// Field is a key of a decision, in lower case, with its value. Line is 0 if the file lacks it.
type Field struct {
	Key  string
	Line int

	value *yaml.Node
}

func fieldsOf(root *yaml.Node) (fields []Field) {
	for pair := range slices.Chunk(root.Content, 2) {
		fields = append(fields, Field{Key: pair[0].Value, Line: pair[0].Line, value: resolved(pair[1])})
	}
	return fields
}

// resolved returns what an alias stands for, and any other node as it is.
func resolved(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// Field returns the field of a key, which is empty if the file lacks it.
func (d *Decision) Field(key string) Field {
	for _, f := range d.Fields {
		if f.Key == key {
			return f
		}
	}
	return Field{Key: key}
}

// IsText reports whether the value is neither a list nor a map.
func (f Field) IsText() bool { return f.value == nil || f.value.Kind == yaml.ScalarNode }

// IsList reports whether the value is a list of texts.
func (f Field) IsList() bool {
	isNested := func(item *yaml.Node) bool { return resolved(item).Kind != yaml.ScalarNode }
	return f.isSequence() && !slices.ContainsFunc(f.value.Content, isNested)
}

func (f Field) isSequence() bool {
	return f.value != nil && f.value.Kind == yaml.SequenceNode
}

// Text returns the value with no space around it, but for the indentation of the first of several lines. A list or
// a map is given as YAML.
func (f Field) Text() string {
	if f.value == nil || f.value.Tag == "!!null" {
		return ""
	}
	text := f.value.Value
	if !f.IsText() {
		text, _ = document.Encode(f.value) // what was parsed encodes
	}
	if trimmed := strings.TrimSpace(text); !strings.Contains(trimmed, "\n") {
		return trimmed
	}
	return strings.TrimLeft(strings.TrimRight(text, " \t\n"), "\n")
}

// Items returns the texts of a list. Any other value is a list of one.
func (f Field) Items() []string {
	items := []string{}
	if f.isSequence() {
		for _, item := range f.value.Content {
			items = append(items, Field{value: resolved(item)}.Text())
		}
	} else if text := f.Text(); text != "" {
		items = append(items, text)
	}
	return items
}

// Texts returns all the text in the value, at any depth.
func (f Field) Texts() (texts []string) {
	if f.IsText() {
		return f.Items()
	}
	for _, child := range f.value.Content {
		texts = append(texts, Field{value: child}.Texts()...)
	}
	return texts
}
