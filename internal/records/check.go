package records

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// CheckResult is the outcome of `bugs check`.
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
		dir, paths := filepath.Dir(arg), []string{arg}
		if !workspace.Exists(arg) {
			return nil, fmt.Errorf("there is no %s\n  name a folder of records, or a record's file", arg)
		} else if !isRecordFile(arg) {
			var err error
			if paths, err = findings.DecisionFiles(arg); err != nil {
				return nil, err
			}
			dir = arg
		}
		// A record is checked among its neighbours, and only those that cannot be read are read again.
		records, _ := w.Shelf.Read(dir)
		folder, byName := triage.FolderOf(records), map[string]*findings.Decision{}
		for _, record := range records {
			byName[filepath.Base(record.Path)] = record
		}
		for _, path := range paths {
			result.add(folder, path, byName[filepath.Base(path)])
		}
	}
	if result.Checked == 0 {
		return nil, fmt.Errorf("%s has no .yaml file\n  name the folder that holds the records", args[0])
	}
	return result, nil
}

func (r *CheckResult) add(folder triage.Folder, path string, record *findings.Decision) {
	var err error
	if r.Checked++; record == nil {
		record, err = findings.ReadDecision(path)
	}
	if mistake, ok := errors.AsType[*findings.FileError](err); ok {
		mistake.Line = max(mistake.Line, 1)
		r.Problems = append(r.Problems, triage.Problem{FileError: *mistake})
	} else if err != nil {
		r.Problems = append(r.Problems, triage.Problem{FileError: findings.FileError{Path: path, Line: 1, Reason: err.Error()}})
	} else {
		r.Problems = append(r.Problems, folder.Check(record)...)
	}
}
