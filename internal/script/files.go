package script

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/leandiff/leandiff/value"
)

var (
	importLine = regexp.MustCompile(`.*import.*`)
	word       = regexp.MustCompile(`\w+`)
)

// tapeFile is our module that a reproducer needs to follow a recipe.
const tapeFile = "leandiff_tape.py"

// Sources returns, by name, the files that it takes to run one input of a script elsewhere: the script, and the
// modules beside it that it may import. They are told from its text, since it may import one only when a case needs it.
func Sources(path string, in value.Input) (map[string]string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w\n  a reproducer carries the script that found the fault, so put that back", err)
	}
	sources := map[string]string{filepath.Base(path): string(text)}
	// As in Python, the modules are beside the file that a link leads to.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	addImports(sources, filepath.Dir(path), string(text))
	hasRecipe := len(in.Args()) > 1
	if hasRecipe {
		tape, _ := workerFiles.ReadFile("worker/" + tapeFile) // It is embedded.
		sources[tapeFile] = string(tape)
	}
	return sources, nil
}

// addImports adds each module in dir that is named on a line of text with "import" in it, and what that one imports.
func addImports(sources map[string]string, dir, text string) {
	for _, line := range importLine.FindAllString(text, -1) {
		for _, module := range word.FindAllString(line, -1) {
			name := module + ".py"
			_, isAdded := sources[name]
			// A reproducer has a common of its own.
			if isAdded || module == "common" {
				continue
			}
			imported, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				continue
			}
			sources[name] = string(imported)
			addImports(sources, dir, string(imported))
		}
	}
}
