package document

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\uFEFF"

var (
	// line ends wherever the parser counts a new line.
	line      = regexp.MustCompile(`[^\r\n\x{85}\x{2028}\x{2029}]*(?:\r\n|[\r\n\x{85}\x{2028}\x{2029}])|[^\r\n\x{85}\x{2028}\x{2029}]+`)
	lineEnd   = regexp.MustCompile(`\r\n?|\n`)
	noContent = regexp.MustCompile(`^\s*(#|$)|^(\.\.\.|---)\s*(#|$)`)
	keyPart   = regexp.MustCompile(`^.*?:([ \t]+|$)`)
)

// Document is the text of a mapping that is being changed.
type Document struct {
	// Each of the lines ends in a line break. If the file's last did not, openEnd is that line.
	lines     []string
	openEnd   string
	mark, eol string
	root      *yaml.Node
}

// Open reads a document. It is saved as UTF-8.
func Open(saved []byte) (*Document, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		return nil, err
	}
	root, mistake := Parse(text)
	if mistake != nil {
		return nil, mistake
	}
	if root.Style&yaml.FlowStyle != 0 {
		return nil, Errorf(root.Line, "it is written between { and }, so it has no line for each key to change")
	}
	d := &Document{root: root, eol: cmp.Or(string(lineEnd.Find(text)), "\n"), lines: line.FindAllString(string(text), -1)}
	if bytes.HasPrefix(saved, []byte(byteOrderMark)) {
		d.mark = byteOrderMark
	}
	if last := &d.lines[len(d.lines)-1]; !lineEnd.MatchString(*last) {
		*last += d.eol
		d.openEnd = *last
	}
	return d, nil
}

// Bytes returns the text to save.
func (d *Document) Bytes() []byte {
	text := strings.Join(d.lines, "")
	// A new block of text at the end needs its last line break.
	if open := strings.TrimSuffix(text, d.eol); d.openEnd != "" && (d.lines[len(d.lines)-1] == d.openEnd || isSame(valueOf(open), valueOf(text))) {
		text = open
	}
	return []byte(d.mark + text)
}

// valueOf returns what a text means, or nil if it is malformed.
func valueOf(text string) (values map[string]any) {
	if root, err := Parse([]byte(text)); err != nil || root.Decode(&values) != nil {
		return nil
	}
	return values
}

// isSame compares as text too, since a NaN is unequal to itself.
func isSame(a, b any) bool {
	return reflect.DeepEqual(a, b) || fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b)
}

func (d *Document) values() map[string]any { return valueOf(strings.Join(d.lines, "")) }

// find returns a key's value, or nil, and the lines that the two take up. For no value, those are none, at the end.
func (d *Document) find(key string) (value *yaml.Node, start, end int) {
	at := len(d.root.Content) - 2
	for i := 0; i < len(d.root.Content); i += 2 {
		if d.root.Content[i].Value == key {
			at, value = i, d.root.Content[i+1]
		}
	}
	if start, end = d.root.Content[at].Line-1, len(d.lines); at+2 < len(d.root.Content) {
		end = d.root.Content[at+2].Line - 1
	}
	// The parser gives no ends. What looks like a comment or a blank line may be a part of a block of text.
	whole, low := valueOf(strings.Join(d.lines[:end], "")), end
	for noContent.MatchString(d.lines[low-1]) {
		low--
	}
	end = low + sort.Search(end-low, func(more int) bool { return isSame(valueOf(strings.Join(d.lines[:low+more], "")), whole) })
	if value == nil {
		start = end
	}
	return value, start, end
}

// splice puts text in the place of some lines, if the document then means what is wanted.
func (d *Document) splice(start, end int, text string, wanted map[string]any) error {
	lines := slices.Concat(d.lines[:start], line.FindAllString(lineEnd.ReplaceAllString(text, d.eol), -1), d.lines[end:])
	whole := strings.Join(lines, "")
	root, mistake := Parse([]byte(whole))
	switch {
	case len(whole) > MaxSize:
		return mistake
	case mistake != nil || !isSame(valueOf(whole), wanted):
		return Errorf(start+1, "this cannot be changed alone, as when another key refers to it by an anchor")
	}
	d.lines, d.root = lines, root
	return nil
}

// change returns what the document means with a key set, and that key as YAML.
func (d *Document) change(key string, value any) (wanted map[string]any, text string, err error) {
	if wanted = d.values(); wanted == nil {
		return nil, "", errors.New("it has a repeated key, or too many aliases")
	}
	text, err = Encode(map[string]any{key: value})
	wanted[key] = valueOf(text)[key]
	return wanted, text, err
}

func indent(text, margin string) string {
	return regexp.MustCompile(`(?m)^[^\n]`).ReplaceAllString(text, margin+"$0")
}

func (d *Document) margin() string { return strings.Repeat(" ", d.root.Content[0].Column-1) }

// Set gives a key a value, in the style that it had where that can hold it. A new key comes last.
func (d *Document) Set(key string, value any) error {
	old, start, end := d.find(key)
	if items, isList := value.([]string); isList && isBlockList(old) {
		if isDone, err := d.setItems(key, items); isDone {
			return err
		}
		old, start, end = d.find(key)
	}
	node, err := nodeOf(value, old)
	if err != nil {
		return err
	}
	wanted, text, err := d.change(key, node)
	if err == nil && node.Tag == "!!str" {
		// The library cannot read back all the blocks that it writes.
		wanted[key] = node.Value
	}
	if err != nil || old != nil && isSame(wanted, d.values()) {
		return err
	}
	forms := []string{text}
	if node.Style&yaml.LiteralStyle != 0 {
		// Only quotes will do before an indented comment.
		quoted, _ := Encode(map[string]any{key: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: node.Value}})
		if forms = append(forms, quoted); strings.HasSuffix(node.Value, "\n") {
			// The library quotes a block for a space at a line's end, or an emoji.
			forms = slices.Insert(forms, 0, key+": |\n"+indent(node.Value, "  "))
		}
	}
	for _, form := range forms {
		if form = indent(form, d.margin()); old != nil {
			form = d.dress(form, start, end)
		}
		if err = d.splice(start, end, form, wanted); err == nil {
			break
		}
	}
	return err
}

// setItems leaves alone the lines of the items that stay. It reports whether that gave the order that is wanted.
func (d *Document) setItems(key string, items []string) (isDone bool, err error) {
	old := d.items(key)
	for _, item := range items {
		if err == nil && !slices.Contains(old, any(item)) {
			err = d.Append(key, item)
		}
	}
	for i := len(old) - 1; err == nil && i >= 0 && len(items) > 0; i-- {
		if text, _ := old[i].(string); !slices.Contains(items, text) {
			err = d.Remove(key, i)
		}
	}
	return err != nil || slices.EqualFunc(d.items(key), items, func(a any, b string) bool { return a == b }), err
}

func nodeOf(value any, old *yaml.Node) (node *yaml.Node, err error) {
	switch v := value.(type) {
	case *yaml.Node:
		return v, nil
	case string:
		// A number or a boolean stays one.
		if node = (&yaml.Node{Kind: yaml.ScalarNode, Value: v}); old != nil && old.Tag != "!!str" && old.Tag != "!!null" && old.Tag == node.ShortTag() {
			return node, nil
		}
		if node.SetString(v); old != nil && !strings.Contains(v, "\n") {
			node.Style = old.Style & (yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle)
		}
		// Readers of YAML 1.1, such as PyYAML, take yes for a boolean, and the library knows which words to quote for them.
		if plain, err := Encode(v); err == nil && node.Style == 0 && plain[0] == '"' {
			node.Style = yaml.DoubleQuotedStyle
		}
		return node, nil
	}
	node = &yaml.Node{}
	if err = node.Encode(value); old != nil && old.Kind == node.Kind && len(old.Content) > 0 {
		node.Style |= old.Style & yaml.FlowStyle
	}
	return node, err
}

// dress gives new lines the spelling of the old key, and the comments that stood among the old lines.
func (d *Document) dress(text string, start, end int) string {
	first, rest, _ := strings.Cut(text, "\n")
	if own := keyPart.FindString(strings.TrimRight(d.lines[start], "\r\n")); own != "" {
		value := first[len(keyPart.FindString(first)):]
		if !strings.HasSuffix(own, " ") {
			own += " "
		}
		first = strings.TrimRight(own+value, " ")
	}
	var later string
	for i, comment := range d.comments(start, end) {
		if i == 0 {
			first += comment
		} else if comment != "" {
			later += d.margin() + strings.TrimSpace(comment) + "\n"
		}
	}
	return first + "\n" + rest + later
}

var commentStart = regexp.MustCompile(`(^|[ \t]+)#`)

// comments returns that of each line, with the spaces before it. A comment is what can go with no change of meaning.
func (d *Document) comments(start, end int) []string {
	// Each try parses the document. No value that people annotate has more.
	tries, whole, found := 200, d.values(), make([]string, end-start)
	for i := range found {
		text := strings.TrimRight(d.lines[start+i], "\r\n")
		for _, at := range commentStart.FindAllStringIndex(text, tries) {
			cut := slices.Concat(d.lines[:start+i], []string{text[:at[0]], d.eol}, d.lines[start+i+1:])
			if tries--; isSame(valueOf(strings.Join(cut, "")), whole) {
				found[i] = text[at[0]:]
				break
			}
		}
	}
	return found
}

// Unset removes a key, if it is there.
func (d *Document) Unset(key string) error {
	_, start, end := d.find(key)
	wanted := d.values()
	delete(wanted, key)
	return d.splice(start, end, "", wanted)
}

// items returns those of a key's list. Text is a list of one.
func (d *Document) items(key string) []any {
	value := d.values()[key]
	if items, isList := value.([]any); isList || value == nil {
		return items
	}
	return []any{value}
}

func isBlockList(node *yaml.Node) bool {
	return node != nil && node.Kind == yaml.SequenceNode && node.Style&yaml.FlowStyle == 0
}

// Append adds an item to a key's list.
func (d *Document) Append(key string, item any) error {
	list, _, end := d.find(key)
	items := append(d.items(key), item)
	if !isBlockList(list) {
		return d.Set(key, items)
	}
	wanted, _, err := d.change(key, items)
	if err != nil {
		return err
	}
	text, err := Encode([]any{item})
	return cmp.Or(err, d.splice(end, end, indent(text, strings.Repeat(" ", list.Column-1)), wanted))
}

// Remove takes an item from a key's list, and the key with the last one.
func (d *Document) Remove(key string, index int) error {
	list, _, end := d.find(key)
	items := slices.Delete(d.items(key), index, index+1)
	switch {
	case len(items) == 0:
		return d.Unset(key)
	case !isBlockList(list):
		return d.Set(key, items)
	case index < len(items):
		for end = list.Content[index+1].Line - 1; noContent.MatchString(d.lines[end-1]); {
			end--
		}
	}
	wanted, _, err := d.change(key, items)
	return cmp.Or(err, d.splice(list.Content[index].Line-1, end, "", wanted))
}
