package source

import (
	"os"
	"path/filepath"
	"strings"
)

// Tree reads the files of CPython's source that are at hand. It is not safe for concurrent use.
type Tree struct {
	// Library is the interpreter's folder that has the files of Lib.
	Library string

	files map[string][]string
}

// Lines returns those of a file, given its path in CPython's tree. It returns none if the file is not at hand.
func (t *Tree) Lines(file string) []string {
	if lines, isKnown := t.files[file]; isKnown {
		return lines
	}
	if t.files == nil {
		t.files = map[string][]string{}
	}
	t.files[file] = nil
	if name, isPython := strings.CutPrefix(file, "Lib/"); isPython && t.Library != "" && filepath.IsLocal(name) {
		if text, err := os.ReadFile(filepath.Join(t.Library, name)); err == nil {
			t.files[file] = strings.Split(string(text), "\n")
		}
	}
	return t.files[file]
}

// Text returns one line of a file without its indentation, or "".
func (t *Tree) Text(file string, line int) string {
	lines := t.Lines(file)
	if line < 1 || line > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[line-1])
}
