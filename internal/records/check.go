package records

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// CheckResult is the document of `bugs check`.
type CheckResult struct {
	Checked  int              `json:"checked"`
	Problems []triage.Problem `json:"problems"`
}

// Check validates the records in some folders and files, or else the workspace's.
func Check(w *workspace.Workspace, args []string) (*CheckResult, error) {
	if len(args) == 0 {
		args = []string{w.Path(workspace.RecordsFolder)}
	}
	result := &CheckResult{Problems: []triage.Problem{}}
	for _, arg := range args {
		dir, paths, err := filesOf(arg)
		if err != nil {
			return nil, err
		}
		// A record is checked among its neighbours, since it may name them or have the id of one.
		neighbours := readable(w, dir)
		folder := triage.FolderOf(neighbours)
		byName := map[string]*findings.Decision{}
		for _, record := range neighbours {
			byName[filepath.Base(record.Path)] = record
		}
		for _, path := range paths {
			result.Checked++
			result.Problems = append(result.Problems, problemsOf(folder, path, byName[filepath.Base(path)])...)
		}
	}
	if result.Checked == 0 {
		return nil, fmt.Errorf("%s has no .yaml file\n  name the folder that holds the records", args[0])
	}
	return result, nil
}

// filesOf returns the records' files that arg names, and the folder that they are in.
func filesOf(arg string) (dir string, paths []string, err error) {
	if !workspace.Exists(arg) {
		return "", nil, fmt.Errorf("there is no %s\n  name a folder of records, or a record's file", arg)
	}
	if isRecordFile(arg) {
		return filepath.Dir(arg), []string{arg}, nil
	}
	paths, err = findings.DecisionFiles(arg)
	return arg, paths, err
}

// problemsOf checks the record at a path. If that is nil, it reads the file again to learn what is wrong with it.
func problemsOf(folder triage.Folder, path string, record *findings.Decision) []triage.Problem {
	var err error
	if record == nil {
		record, err = findings.ReadDecision(path)
	}
	if err == nil {
		return folder.Check(record)
	}
	mistake, ok := errors.AsType[*findings.FileError](err)
	if !ok {
		mistake = &findings.FileError{Path: path, Reason: err.Error()}
	}
	mistake.Line = max(mistake.Line, 1)
	return []triage.Problem{{FileError: *mistake}}
}
