package document

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// items returns those of a key's list. Text is a list of one.
func (d *Document) items(key string) []any {
	switch value := d.meaning()[key].(type) {
	case nil:
		return nil
	case []any:
		return value
	default:
		return []any{value}
	}
}

// isBlockList reports whether a node is a list with a line for each item, and not one between brackets.
func isBlockList(node *yaml.Node) bool {
	return node != nil && node.Kind == yaml.SequenceNode && node.Style&yaml.FlowStyle == 0
}

// oddBlock matches a text of several lines that starts with a space or a line break, and one with Unicode's breaks.
var oddBlock = regexp.MustCompile(`^[ \t].*\n|^\n|[\x{85}\x{2028}\x{2029}]`)

// withOddTextsQuoted returns a list's items for the library to encode. It writes an odd block in a list with the wrong
// indentation, so that " #\n" would be read back as "".
func withOddTextsQuoted[T any](items []T) []any {
	safe := make([]any, len(items))
	for i, item := range items {
		safe[i] = item
		if text, isText := safe[i].(string); isText && oddBlock.MatchString(text) {
			safe[i] = quotedNode(text)
		}
	}
	return safe
}

// Append adds an item to a key's list.
func (d *Document) Append(key string, item any) error {
	list, lines := d.find(key)
	items := append(d.items(key), item)
	if !isBlockList(list) {
		return d.rewrite(key, items)
	}
	wanted, _, err := d.meaningWith(key, withOddTextsQuoted(items))
	if err != nil {
		return err
	}
	text, err := Encode(withOddTextsQuoted([]any{item}))
	if err != nil {
		return err
	}
	margin := strings.Repeat(" ", list.Column-1)
	return d.splice(span{start: lines.end, end: lines.end}, indent(text, margin), wanted)
}

// Remove takes an item from a key's list, and the key with the last one.
func (d *Document) Remove(key string, index int) error {
	list, lines := d.find(key)
	items := slices.Delete(d.items(key), index, index+1)
	if len(items) == 0 {
		return d.Unset(key)
	}
	if !isBlockList(list) {
		return d.rewrite(key, items)
	}
	wanted, _, err := d.meaningWith(key, withOddTextsQuoted(items))
	if err != nil {
		return err
	}

	lines.start = list.Content[index].Line - 1
	if index+1 < len(list.Content) {
		// The comments before the next item are about that one, and stay.
		lines.end = list.Content[index+1].Line - 1
		for lines.end > lines.start && noContent.MatchString(d.lines[lines.end-1]) {
			lines.end--
		}
	}
	return d.splice(lines, "", wanted)
}

// setItems adds and removes items, which leaves alone the lines of those that stay. It reports whether that gave the
// order that is wanted.
func (d *Document) setItems(key string, items []string) (isDone bool, err error) {
	if len(items) == 0 {
		return false, nil // Removing the last item would remove the key.
	}
	old := d.items(key)
	for _, item := range items {
		if slices.Contains(old, any(item)) {
			continue
		}
		if err := d.Append(key, item); err != nil {
			return false, err
		}
	}
	for i, item := range slices.Backward(old) {
		if text, isText := item.(string); isText && slices.Contains(items, text) {
			continue
		}
		if err := d.Remove(key, i); err != nil {
			return false, err
		}
	}
	return slices.EqualFunc(d.items(key), items, func(a any, b string) bool { return a == b }), nil
}
