package findings

import (
	"strings"

	"github.com/leandiff/leandiff/value"
)

// fileLiteral returns the contents of a file as Python bytes, with a line of the script for each of its own. Bytes keep
// whatever encoding the file declares.
func fileLiteral(text string) string {
	const indent = "\n            "
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, indent+value.NewText(value.Bytes, line).String())
	}
	if lines == nil {
		return `b""`
	}
	return "(" + strings.Join(lines, "") + ")"
}
