package build

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// plainString matches a Lean string that has no escape.
const plainString = `"[^"\\]*"`

// readsFile matches the ways in which Lean reads a file while it compiles: include_str, and any use of IO.FS. Its group
// has the path of an include_str, as far as that is plain strings with / between them. A / or a + at the end of the
// group shows that the path goes on with something else.
var readsFile = regexp.MustCompile(
	`include_str\s*\(?((?:` + plainString + `\s*/\s*)*` + plainString + `\s*[/+]?)?|\bFS\b`)

// thisProcess stands for the contents of a file that only Lean can name, so that no other process reuses the build.
var thisProcess = rand.Text()

// includedFiles returns the paths and the contents of the files that a source reads while it compiles. The contents go
// into the module's key, so that an edit to one has the module built again.
//
// For include_str "data" / "table.txt" it reads data/table.txt beside the source. For include_str (dir / "table.txt")
// it cannot know the path, and the contents are thisProcess.
func includedFiles(sourcePath, source string) (paths, texts []string) {
	// The pattern alone would take most of the time of `leandiff status`.
	if !strings.Contains(source, "include_str") && !strings.Contains(source, "FS") {
		return nil, nil
	}
	for _, match := range readsFile.FindAllStringSubmatch(source, -1) {
		expression := match[1]
		isPlainPath := strings.HasSuffix(strings.TrimSpace(expression), `"`)
		if !isPlainPath {
			return paths, []string{thisProcess}
		}
		path := filepath.Dir(sourcePath)
		// Every second piece lies between quotes.
		pieces := strings.Split(expression, `"`)
		for i := 1; i < len(pieces); i += 2 {
			path = filepath.Join(path, pieces[i])
		}
		text, _ := os.ReadFile(path) // Lean reports a file that is missing.
		paths = append(paths, path)
		texts = append(texts, string(text))
	}
	return paths, texts
}
