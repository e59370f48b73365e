// Package records is what people decide about findings: it confirms, dismisses and links them, and lists, edits,
// merges, verifies and reports their records. The commands and the dashboard share it.
//
// What people decide is text in the workspace: bugs/<id>.yaml and dismissals/<id>.yaml. What a reproducer said on an
// interpreter is in the database (history.go). A Snapshot reads both, to show them. Every change to a record goes
// through edit (edit.go), which saves nothing that package triage finds a new problem in.
package records

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// RecordView is a record as commands show it.
type RecordView struct {
	ID        string   `json:"id"`
	Title     string   `json:"title"`
	Priority  string   `json:"priority"`
	Kind      string   `json:"kind"`
	State     string   `json:"state"`
	Path      string   `json:"path"`
	Module    string   `json:"module"`
	Functions []string `json:"functions"`
	// Link is that of its report, and DuplicateOf is set in the state duplicate.
	Link        string `json:"link,omitempty"`
	DuplicateOf string `json:"duplicateOf,omitempty"`
	// Findings has the ids of those that it was written for or is linked to.
	Findings []string `json:"findings"`

	Decision *findings.Decision `json:"-"`
}

func viewRecord(d *findings.Decision) RecordView {
	view := RecordView{
		ID: d.ID, Title: d.Title, Priority: d.Priority, Kind: d.Kind, State: triage.StateOf(d), Path: d.Path,
		Module: d.Field("module").Text(), Functions: d.Field("functions").Items(),
		Link: d.Field(triage.LinkKey).Text(), DuplicateOf: triage.OriginalOf(d),
		Findings: []string{}, Decision: d,
	}
	for _, origin := range d.Origins() {
		view.Findings = append(view.Findings, origin.ID)
	}
	return view
}

// Text returns the record as it is written.
func (r RecordView) Text() (string, error) {
	// Reading the record has shown that it is within its own limit.
	text, err := workspace.ReadText(r.Path, workspace.MaxSourceSize)
	return strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")), err
}

// readable returns the records or dismissals in a folder that can be read. One broken file does not stop the work on
// the others: `bugs list`, `bugs check` and `run` name it.
func readable(w *workspace.Workspace, dir string) []*findings.Decision {
	decisions, _ := w.Shelf.Read(dir)
	return decisions
}

// readableDecisions is like readable, for all of a workspace's records and dismissals.
func readableDecisions(w *workspace.Workspace) decision.Set {
	decisions, _ := decision.Read(w)
	return decisions
}

func isRecordFile(arg string) bool {
	extension := strings.ToLower(filepath.Ext(arg))
	return extension == ".yaml" || extension == ".yml"
}

// Record returns the record that arg names: by its file, its id, or the start of its id.
func Record(w *workspace.Workspace, arg string) (RecordView, error) {
	if isRecordFile(arg) {
		return recordAt(arg)
	}
	// Most records are in a file that is named after their id, which spares the reading of all the others.
	path := w.Path(workspace.RecordsFolder, arg+".yaml")
	if filepath.Base(arg) == arg && workspace.Exists(path) {
		return recordAt(path)
	}
	all := readable(w, w.Path(workspace.RecordsFolder))
	if record := decision.WithID(all, arg); record != nil {
		return viewRecord(record), nil
	}
	var matching []*findings.Decision
	for _, record := range all {
		if arg != "" && strings.HasPrefix(strings.ToLower(record.ID), strings.ToLower(arg)) {
			matching = append(matching, record)
		}
	}
	if len(matching) != 1 {
		return RecordView{}, fmt.Errorf("%d records have ids that start with %s\n  see `leandiff bugs list`",
			len(matching), arg)
	}
	return viewRecord(matching[0]), nil
}

func recordAt(path string) (RecordView, error) {
	record, err := findings.ReadDecision(path)
	if err != nil {
		return RecordView{}, err
	}
	return viewRecord(record), nil
}
