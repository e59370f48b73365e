package script

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/leandiff/leandiff/value"
)

var importLine, word = regexp.MustCompile(`.*import.*`), regexp.MustCompile(`\w+`)

// Sources returns, by name, the files that it takes to run one input of a script elsewhere: the script, and the
// modules beside it that it may import. They are told from its text, since it may import one only when a case needs it.
func Sources(path string, in value.Input) (map[string]string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w\n  a reproducer carries the script that found the fault, so put that back", err)
	}
	sources := map[string]string{filepath.Base(path): string(text)}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	for unread := []string{string(text)}; len(unread) > 0; unread = unread[1:] {
		for _, line := range importLine.FindAllString(unread[0], -1) {
			for _, module := range word.FindAllString(line, -1) {
				name := module + ".py"
				if _, has := sources[name]; has || module == "common" {
					continue
				}
				if text, err := os.ReadFile(filepath.Join(filepath.Dir(path), name)); err == nil {
					sources[name], unread = string(text), append(unread, string(text))
				}
			}
		}
	}
	if len(in.Args()) > 1 {
		tape, _ := workerFiles.ReadFile("worker/leandiff_tape.py") // it is embedded
		sources["leandiff_tape.py"] = string(tape)
	}
	return sources, nil
}
