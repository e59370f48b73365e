// Package knownfault reads the faults of CPython that tests and benchmarks must find again.
package knownfault

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/leandiff/leandiff/internal/wrongcopy"
	"github.com/pelletier/go-toml/v2"
)

// Fault is one entry of known-faults.toml.
type Fault struct {
	// Kind is that of its findings.
	Name, Kind string
	// Args are those of the leandiff command that finds it.
	Args []string
	// Calls has a regular expression for each record that it must get. Each matches the call of another finding.
	Calls []string
}

// Read returns the faults that the model library in dir lists.
func Read(dir string) ([]Fault, error) {
	text, err := os.ReadFile(filepath.Join(dir, "known-faults.toml"))
	if err != nil {
		return nil, err
	}
	var file struct{ Fault []Fault }
	err = toml.Unmarshal(text, &file)
	return file.Fault, err
}

// Forget copies the model library without its records and dismissals, so that the copy knows no fault.
func Forget(to, from string) error {
	if err := wrongcopy.CopyWorkspace(to, from); err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(to, workspace.DismissalsFolder)); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(to, workspace.RecordsFolder))
}

// Records returns the ids of the fault's records, from what leandiff printed as JSON. Its error says what is missing.
func (f Fault) Records(output []byte) ([]string, error) {
	var result runner.Result
	if err := json.Unmarshal(output, &result); err != nil || len(result.Targets) != 1 {
		return nil, fmt.Errorf("%s: there is no one target in %.500s", f.Name, output)
	}
	found := result.Targets[0].Findings
	var ids []string
	for _, pattern := range f.Calls {
		call, err := regexp.Compile(pattern)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		i := slices.IndexFunc(found, func(v decision.FindingView) bool {
			isTaken := slices.Contains(ids, v.ID)
			return v.Kind == f.Kind && v.Record != nil && !isTaken && call.MatchString(v.Call)
		})
		if i < 0 {
			return nil, fmt.Errorf("%s: no %s with a record matches %s among %.3000s",
				f.Name, f.Kind, pattern, fmt.Sprint(found))
		}
		ids = append(ids, found[i].ID)
	}
	return ids, nil
}
