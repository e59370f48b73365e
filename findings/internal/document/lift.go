package document

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ParseAround is Parse for a document that is mostly one block of text, under a key. The library reads a
// block a character at a time, which is most of the cost of a record, so a plain one is lifted out first.
func ParseAround(text []byte, key string) (*yaml.Node, *Error) {
	before, after, _ := bytes.Cut(text, []byte("\n"+key+": |\n"))
	block, rest, lines := plainBlock(after)
	if block == "" || len(text) > MaxSize {
		return Parse(text)
	}
	head := text[:len(text)-len(after)]
	root, mistake := Parse(slices.Concat(head, []byte("  -"+strings.Repeat("\n", lines)), rest))
	// Those lines may have been in the middle of something else.
	for i := 0; mistake == nil && i < len(root.Content); i += 2 {
		if value := root.Content[i+1]; root.Content[i].Value == key && value.Value == "-\n" && value.Line == bytes.Count(before, []byte("\n"))+2 {
			value.Value = block
			return root, nil
		}
	}
	return Parse(text)
}

// plainBlock returns the block that text starts with, if that is printable ASCII indented by two spaces, and else "".
func plainBlock(text []byte) (block string, rest []byte, lines int) {
	if len(text) < 3 || text[0] != ' ' || text[2] <= ' ' {
		return "", nil, 0
	}
	var content strings.Builder
	content.Grow(len(text))
	for rest = text; len(rest) > 0 && rest[0] <= ' '; lines++ {
		line, next, isEnded := bytes.Cut(rest, []byte("\n"))
		own, isIndented := bytes.CutPrefix(line, []byte("  "))
		if !isEnded || !isIndented && len(line) > 0 || !isPrintable(own) {
			return "", nil, 0
		}
		content.Write(own)
		content.WriteByte('\n')
		rest = next
	}
	if len(rest) > 0 && rest[0] > '~' {
		return "", nil, 0
	}
	block = content.String()
	return block[:len(strings.TrimRight(block, "\n"))+1], rest, lines
}

func isPrintable(line []byte) bool {
	for _, c := range line {
		if c-' ' > '~'-' ' {
			return false
		}
	}
	return true
}
