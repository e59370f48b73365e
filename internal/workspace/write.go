package workspace

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/google/renameio/v2"
)

// Replacing says which files WriteFiles may replace. It never replaces a record, since a person may have written in it.
type Replacing bool

// The two choices.
const (
	ReplaceCounterexamples Replacing = true
	ReplaceNothing         Replacing = false
)

var trialFile = regexp.MustCompile(`^(` + RecordsFolder + `|` + CounterexamplesFolder + `)/\w[\w.-]*\.yaml$`)

// IsTrialFile reports whether a path from the root is one that a trial may ask to be written.
func IsTrialFile(name string) bool { return trialFile.MatchString(name) }

// WriteFiles writes a trial's records and counterexamples, each whole or not at all. They are named from the root.
func (w *Workspace) WriteFiles(files map[string][]byte, replacing Replacing) error {
	for name, text := range files {
		if !IsTrialFile(name) {
			return fmt.Errorf("%q is no name for a record or a counterexample\n  mend the id in that file", name)
		}
		file := w.Path(name)
		mayReplace := replacing == ReplaceCounterexamples && path.Dir(name) == CounterexamplesFolder
		if Exists(file) && !mayReplace {
			continue
		}
		if err := writeFile(file, text); err != nil {
			return fmt.Errorf("write %s: %w\n  check that the disk has room and that you may write there", file, err)
		}
	}
	return nil
}

// writeFile writes through a symbolic link, and keeps the permissions of a file that is there.
func writeFile(file string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	return renameio.WriteFile(file, text, 0o644)
}
