package document

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ParseAround is Parse for a document that is mostly one block of text, under a key. The library reads a
// block a character at a time, which is most of the cost of a record, so a plain one is lifted out first.
//
// The library is given the block "-" in its place, and blank lines so that all else stays on its line.
func ParseAround(text []byte, key string) (*yaml.Node, *Error) {
	before, after, _ := bytes.Cut(text, []byte("\n"+key+": |\n"))
	block, rest, lines := plainBlock(after)
	if block == "" || len(text) > MaxSize {
		return Parse(text)
	}
	head := text[:len(text)-len(after)]
	standIn := []byte("  -" + strings.Repeat("\n", lines))
	root, mistake := Parse(slices.Concat(head, standIn, rest))
	if mistake != nil {
		return Parse(text)
	}

	// Those lines may have been in the middle of something else, such as a quoted text.
	keyLine := bytes.Count(before, []byte("\n")) + 2
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value == key && pair[1].Value == "-\n" && pair[1].Line == keyLine {
			pair[1].Value = block
			return root, nil
		}
	}
	return Parse(text)
}

// plainBlock returns the block that text starts with, what follows it, and how many lines it takes. The block is
// empty unless it is printable ASCII, indented by two spaces.
func plainBlock(text []byte) (block string, rest []byte, lines int) {
	// The first line sets the indentation.
	if len(text) < 3 || text[0] != ' ' || text[2] <= ' ' {
		return "", nil, 0
	}
	var content strings.Builder
	content.Grow(len(text))
	rest = text
	for len(rest) > 0 && rest[0] <= ' ' {
		line, next, isEnded := bytes.Cut(rest, []byte("\n"))
		own, isIndented := bytes.CutPrefix(line, []byte("  "))
		isInBlock := isIndented || len(line) == 0
		if !isEnded || !isInBlock || !isPrintable(own) {
			return "", nil, 0
		}
		content.Write(own)
		content.WriteByte('\n')
		rest = next
		lines++
	}
	// What follows may start with one of Unicode's line breaks, and so still be in the block.
	if len(rest) > 0 && rest[0] > '~' {
		return "", nil, 0
	}
	// A block keeps one of the line breaks at its end.
	block = content.String()
	return block[:len(strings.TrimRight(block, "\n"))+1], rest, lines
}

func isPrintable(line []byte) bool {
	for _, c := range line {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return true
}
