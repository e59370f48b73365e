// Package decision reads what a workspace keeps as text about its findings: records, dismissals and counterexamples.
// It says what state they give a finding, and which earlier findings a trial replays.
package decision

import (
	"cmp"
	"errors"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// The states of a finding.
const (
	Open      = "open"
	Confirmed = "confirmed"
	Dismissed = "dismissed"
	Closed    = "closed"
)

// States are in the order in which findings need attention.
var States = []string{Open, Confirmed, Dismissed, Closed}

// Set is a workspace's records and dismissals.
type Set struct {
	Records, Dismissals []*findings.Decision
}

// Read returns those that it can read, with an error for the others.
func Read(w *workspace.Workspace) (Set, error) {
	records, unreadRecords := w.Shelf.Read(w.Path(workspace.RecordsFolder))
	dismissals, unreadDismissals := w.Shelf.Read(w.Path(workspace.DismissalsFolder))
	return Set{Records: records, Dismissals: dismissals}, errors.Join(unreadRecords, unreadDismissals)
}

// WithID returns the decision that has an id, or nil.
func WithID(decisions []*findings.Decision, id string) *findings.Decision {
	for _, d := range decisions {
		if d.ID == id {
			return d
		}
	}
	return nil
}

// IsDismissed reports whether a person has said that a finding is no bug.
func (s Set) IsDismissed(id string) bool { return WithID(s.Dismissals, id) != nil }

// Scope says which findings belong to one stage of a trial.
type Scope struct {
	Target findings.Target
	Call   string
	Stage  findings.Stage
}

// holds tells hunts apart by their call, as it tells models apart by their names.
func (s Scope) holds(target findings.Target, call string, stage findings.Stage) bool {
	return target == s.Target && stage == s.Stage && (s.Target.Model != "" || call == s.Call)
}

// Known returns what a stage replays. Records and dismissals come first, then the open findings among the earlier
// ones, and then the closed. A failure that several of them match takes the id of the first.
func (s Set) Known(scope Scope, earlier []findings.Finding) []difftest.Known {
	var known []difftest.Known
	add := func(k difftest.Known) {
		if !slices.ContainsFunc(known, func(old difftest.Known) bool { return old.ID == k.ID }) {
			known = append(known, k)
		}
	}
	for _, d := range slices.Concat(s.Records, s.Dismissals) {
		for _, origin := range d.Origins() {
			if scope.holds(origin.Target, origin.Call, origin.Stage) {
				add(difftest.Known{ID: origin.ID, Cause: origin.Cause, Input: origin.Input})
			}
		}
	}
	for _, isOpen := range []bool{true, false} {
		for _, f := range earlier {
			if f.Open == isOpen && scope.holds(f.Target, f.Call, f.Stage) {
				add(difftest.Known{ID: f.ID, Cause: f.Cause, Input: f.Input})
			}
		}
	}
	return known
}

// Index has a set's decisions by the ids of their findings.
type Index struct {
	// Records has each record under its own id.
	Records triage.Folder
	// linked has a record under the id of each other finding that it stands for.
	linked     triage.Folder
	dismissals triage.Folder
}

// Index returns the set's index.
func (s Set) Index() Index {
	x := Index{Records: triage.FolderOf(s.Records), linked: triage.Folder{}, dismissals: triage.FolderOf(s.Dismissals)}
	for _, record := range s.Records {
		for _, link := range record.Links {
			x.linked[link.ID] = record
		}
	}
	return x
}

// RecordOf returns the record that stands for a finding, or nil. For a duplicate, that is the one it was merged into.
func (x Index) RecordOf(id string) *findings.Decision {
	record := cmp.Or(x.linked[id], x.Records[id])
	if record == nil {
		return nil
	}
	survivor, _ := x.Records.Survivor(record)
	return survivor
}

// StateOf returns the state of a finding. The flag isOpen says whether it still fails.
func (x Index) StateOf(id string, isOpen bool) string {
	switch {
	case !isOpen:
		return Closed
	case x.dismissals[id] != nil:
		return Dismissed
	case x.linked[id] != nil || x.Records[id] != nil:
		return Confirmed
	}
	return Open
}
