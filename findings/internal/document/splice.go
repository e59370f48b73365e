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

const (
	byteOrderMark = "\uFEFF"
	// breaks are the characters at which the parser counts a new line.
	breaks = `\r\n\x{85}\x{2028}\x{2029}`
)

var (
	// line matches a line with its break, or a last one that has none.
	line    = regexp.MustCompile(`[^` + breaks + `]*(?:\r\n|[` + breaks + `])|[^` + breaks + `]+`)
	lineEnd = regexp.MustCompile(`\r\n?|\n`)
	// noContent matches a line that looks blank, or like a comment or the mark between documents.
	noContent = regexp.MustCompile(`^\s*(#|$)|^(\.\.\.|---)\s*(#|$)`)
	// filledLine matches the first character of each line that has one.
	filledLine = regexp.MustCompile(`(?m)^[^\n]`)
)

// Document is the text of a mapping that is being changed.
type Document struct {
	// Each of the lines ends in a line break. If the file's last did not, openEnd is that line.
	lines   []string
	openEnd string
	// mark is the file's byte order mark, if it had one, and eol is how it ends its lines.
	mark, eol string
	// root is what the lines parse to.
	root *yaml.Node
}

// span is the lines from start up to end, counted from 0.
type span struct {
	start, end int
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
	d := &Document{
		lines: line.FindAllString(string(text), -1),
		eol:   cmp.Or(string(lineEnd.Find(text)), "\n"),
		root:  root,
	}
	if bytes.HasPrefix(saved, []byte(byteOrderMark)) {
		d.mark = byteOrderMark
	}
	last := len(d.lines) - 1
	if !lineEnd.MatchString(d.lines[last]) {
		d.lines[last] += d.eol
		d.openEnd = d.lines[last]
	}
	return d, nil
}

// Bytes returns the text to save.
func (d *Document) Bytes() []byte {
	text := strings.Join(d.lines, "")
	if d.openEnd == "" {
		return []byte(d.mark + text)
	}
	// A file that had no last line break gets none, unless it ends in a new block of text, which needs it.
	open := strings.TrimSuffix(text, d.eol)
	endsAsBefore := d.lines[len(d.lines)-1] == d.openEnd
	if endsAsBefore || isSame(meaningOf(open), meaningOf(text)) {
		text = open
	}
	return []byte(d.mark + text)
}

// meaningOf returns what some lines mean, or nil if they are malformed.
func meaningOf(lines ...string) (values map[string]any) {
	root, mistake := Parse([]byte(strings.Join(lines, "")))
	if mistake != nil {
		return nil
	}
	if err := root.Decode(&values); err != nil {
		return nil
	}
	return values
}

// meaning returns what the document means, as a map that the caller may change.
func (d *Document) meaning() map[string]any {
	return meaningOf(d.lines...)
}

// isSame compares as text too, since a NaN is unequal to itself.
func isSame(a, b any) bool {
	return reflect.DeepEqual(a, b) || fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b)
}

// find returns a key's value, and the lines that the two take up. If the document lacks the key, the value is nil,
// and the span is the empty one after the last key's value.
func (d *Document) find(key string) (*yaml.Node, span) {
	nodes := d.root.Content
	for i := 0; i < len(nodes); i += 2 {
		if nodes[i].Value == key {
			return nodes[i+1], d.spanOf(i)
		}
	}
	end := d.spanOf(len(nodes) - 2).end
	return nil, span{start: end, end: end}
}

// spanOf returns the lines of the key at an index of the root's content, with those of its value.
//
// The parser says only where things start. Before the next key there may be lines that look blank or like comments,
// and yet some of those may be the end of a block of text. The value ends at the first line after which the document
// can be cut with no change of meaning.
func (d *Document) spanOf(index int) span {
	nodes := d.root.Content
	start := nodes[index].Line - 1
	latest := len(d.lines)
	if index+2 < len(nodes) {
		latest = nodes[index+2].Line - 1
	}
	earliest := latest
	for earliest > start+1 && noContent.MatchString(d.lines[earliest-1]) {
		earliest--
	}
	whole := meaningOf(d.lines[:latest]...)
	extra := sort.Search(latest-earliest, func(extra int) bool {
		return isSame(meaningOf(d.lines[:earliest+extra]...), whole)
	})
	return span{start: start, end: earliest + extra}
}

// splice puts text in the place of some lines, if the document then means what is wanted.
func (d *Document) splice(old span, text string, wanted map[string]any) error {
	added := line.FindAllString(lineEnd.ReplaceAllString(text, d.eol), -1)
	lines := slices.Concat(d.lines[:old.start], added, d.lines[old.end:])
	whole := strings.Join(lines, "")
	root, mistake := Parse([]byte(whole))
	if len(whole) > MaxSize {
		return mistake
	}
	if mistake != nil || !isSame(meaningOf(whole), wanted) {
		return Errorf(old.start+1, "this cannot be changed alone, as when another key refers to it by an anchor")
	}
	d.lines = lines
	d.root = root
	return nil
}

var errNoMeaning = errors.New("it has a repeated key, or too many aliases")

// meaningWith returns what the document means with a key set, and that key with its value as YAML.
func (d *Document) meaningWith(key string, value any) (wanted map[string]any, text string, err error) {
	wanted = d.meaning()
	if wanted == nil {
		return nil, "", errNoMeaning
	}
	text, err = Encode(map[string]any{key: value})
	if err != nil {
		return nil, "", err
	}
	wanted[key] = meaningOf(text)[key]
	return wanted, text, nil
}

// Unset removes a key, if it is there.
func (d *Document) Unset(key string) error {
	_, lines := d.find(key)
	wanted := d.meaning()
	delete(wanted, key)
	return d.splice(lines, "", wanted)
}

// indent puts a margin before each line that is not empty.
func indent(text, margin string) string {
	return filledLine.ReplaceAllString(text, margin+"$0")
}

// margin returns the spaces before each of the document's own keys.
func (d *Document) margin() string {
	return strings.Repeat(" ", d.root.Content[0].Column-1)
}
