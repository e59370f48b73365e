package document

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Set gives a key a value, in the style that it had where that can hold it. A new key comes last.
func (d *Document) Set(key string, value any) error {
	old, _ := d.find(key)
	if items, isList := value.([]string); isList && isBlockList(old) {
		isDone, err := d.setItems(key, items)
		if isDone || err != nil {
			return err
		}
	}
	return d.rewrite(key, value)
}

// rewrite replaces all the lines of a key.
func (d *Document) rewrite(key string, value any) error {
	old, lines := d.find(key)
	node, err := nodeOf(value, old)
	if err != nil {
		return err
	}
	wanted, text, err := d.meaningWith(key, node)
	if err != nil {
		return err
	}
	if node.Tag == "!!str" {
		// The library cannot read back all the blocks that it writes.
		wanted[key] = node.Value
	}
	if old != nil && isSame(wanted, d.meaning()) {
		return nil
	}
	for _, form := range formsOf(key, node, text) {
		form = indent(form, d.margin())
		if old != nil {
			form = d.withOldLayout(form, lines)
		}
		err = d.splice(lines, form, wanted)
		if err == nil {
			return nil
		}
	}
	return err
}

// formsOf returns the ways to write a key and its value, the most readable first. encoded is the library's way.
func formsOf(key string, node *yaml.Node, encoded string) []string {
	if node.Style&yaml.LiteralStyle == 0 {
		return []string{encoded}
	}
	var forms []string
	if strings.HasSuffix(node.Value, "\n") {
		// The library quotes a block for a space at a line's end, or an emoji.
		forms = append(forms, key+": |\n"+indent(node.Value, "  "))
	}
	// Only quotes will do before an indented comment.
	quoted, _ := Encode(map[string]any{key: quotedNode(node.Value)}) // The same text has just been encoded.
	return append(forms, encoded, quoted)
}

// quotedNode returns a text in double quotes, the one style that can hold any.
func quotedNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: text}
}

// nodeOf returns a value as a node, in the style of the old one, which may be nil.
func nodeOf(value any, old *yaml.Node) (*yaml.Node, error) {
	switch v := value.(type) {
	case *yaml.Node:
		return v, nil
	case string:
		return textNode(v, old), nil
	case []string:
		value = withOddTextsQuoted(v)
	case []any:
		value = withOddTextsQuoted(v)
	}
	node := &yaml.Node{}
	if err := node.Encode(value); err != nil {
		return nil, err
	}
	// An empty list can only be written as [], which says nothing of the style that its writer likes.
	if old != nil && old.Kind == node.Kind && len(old.Content) > 0 {
		node.Style |= old.Style & yaml.FlowStyle
	}
	return node, nil
}

func textNode(text string, old *yaml.Node) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	// A number or a boolean stays one.
	wasTyped := old != nil && old.Tag != "!!str" && old.Tag != "!!null"
	if wasTyped && old.Tag == node.ShortTag() {
		return node
	}
	node.SetString(text)
	if old != nil && !strings.Contains(text, "\n") {
		node.Style = old.Style & (yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle)
	}
	// Readers of YAML 1.1, such as PyYAML, take yes for a boolean. The library knows which words to quote for them.
	alone, _ := Encode(text) // If it fails, so does the encoding of the node.
	if node.Style == 0 && strings.HasPrefix(alone, `"`) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// keyPart matches a line up to where its value starts.
var keyPart = regexp.MustCompile(`^.*?:([ \t]+|$)`)

// withOldLayout gives new lines the spelling of the old key, and the comments that stood among the old lines. That of
// the first line stays on it, and the others follow the value.
func (d *Document) withOldLayout(text string, old span) string {
	first, rest, _ := strings.Cut(text, "\n")
	oldKey := keyPart.FindString(strings.TrimRight(d.lines[old.start], "\r\n"))
	if oldKey != "" {
		if !strings.HasSuffix(oldKey, " ") {
			oldKey += " "
		}
		value := strings.TrimPrefix(first, keyPart.FindString(first))
		first = strings.TrimRight(oldKey+value, " ")
	}
	for i, comment := range d.comments(old) {
		if i == 0 {
			first += comment
		} else if comment != "" {
			rest += d.margin() + strings.TrimSpace(comment) + "\n"
		}
	}
	return first + "\n" + rest
}

var commentStart = regexp.MustCompile(`(^|[ \t]+)#`)

// comments returns that of each line, with the spaces before it. A comment is what can go with no change of meaning.
func (d *Document) comments(lines span) []string {
	// Each try parses the document. No value that people annotate needs more.
	tries := 200
	whole := d.meaning()
	found := make([]string, lines.end-lines.start)
	for i := range found {
		at := lines.start + i
		text := strings.TrimRight(d.lines[at], "\r\n")
		for _, match := range commentStart.FindAllStringIndex(text, tries) {
			tries--
			without := slices.Concat(d.lines[:at], []string{text[:match[0]], d.eol}, d.lines[at+1:])
			if isSame(meaningOf(without...), whole) {
				found[i] = text[match[0]:]
				break
			}
		}
	}
	return found
}
