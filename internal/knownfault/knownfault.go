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
	"github.com/leandiff/leandiff/internal/wrongcopy"
	"github.com/pelletier/go-toml/v2"
)

// Fault is one entry of known-faults.toml.
type Fault struct {
	Name, Kind  string
	Args, Calls []string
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

// Forget makes to a copy of the model library in from that has no record, and so knows no fault.
func Forget(to, from string) error {
	if err := wrongcopy.CopyWorkspace(to, from); err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(to, "dismissals")); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(to, "bugs"))
}

// Records returns the ids of the records of the fault in what leandiff printed as JSON, or says what is missing.
func (f Fault) Records(output []byte) (ids []string, err error) {
	var result runner.Result
	if err := json.Unmarshal(output, &result); err != nil || len(result.Targets) != 1 {
		return nil, fmt.Errorf("%s: there is no one target in %.500s", f.Name, output)
	}
	found := result.Targets[0].Findings
	for _, pattern := range f.Calls {
		i := slices.IndexFunc(found, func(v decision.FindingView) bool {
			return v.Kind == f.Kind && v.Record != nil && !slices.Contains(ids, v.ID) && regexp.MustCompile(pattern).MatchString(v.Call)
		})
		if i < 0 {
			return nil, fmt.Errorf("%s: no %s with a record matches %s among %.3000s", f.Name, f.Kind, pattern, fmt.Sprint(found))
		}
		ids = append(ids, found[i].ID)
	}
	return ids, nil
}
