// Package triage judges records: whether they are well formed, how much they matter, and which are of one fault.
// It also says, from the checks of a reproducer on several versions of CPython, whether its fault is fixed or has
// regressed. It reads and writes no file.
package triage

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
)

// The states of a record.
const (
	New       = "new"
	Triaged   = "triaged"
	Reported  = "reported"
	Fixed     = "fixed"
	Intended  = "intended"
	Duplicate = "duplicate"
)

// The keys of a record that say where it stands.
const (
	// LinkKey has the address of the report, in the state Reported.
	LinkKey = "link"
	// OriginalKey has the record or the issue that it repeats, in the state Duplicate.
	OriginalKey = "duplicate_of"
	// SplitKey has the record that it was split from, and so is known not to be a duplicate of.
	SplitKey = "split_from"
	// StatusKey is where the records of Broyojo/python-formalization have their state.
	StatusKey = "status"
)

var (
	// States are in the order of a record's life, and Priorities from the highest.
	States     = []string{New, Triaged, Reported, Fixed, Intended, Duplicate}
	Priorities = []string{"P1", "P2", "P3", "P4", "P5"}
	// ListKeys are those whose values are lists of texts.
	ListKeys = []string{"files", "functions"}
)

// StateOf returns a record's state, or else its status if that is a state. A record with neither is new.
func StateOf(d *findings.Decision) string {
	if d.State != "" {
		return d.State
	}
	if status := statusOf(d); slices.Contains(States, status) {
		return status
	}
	return New
}

func statusOf(d *findings.Decision) string { return strings.ToLower(d.Field(StatusKey).Text()) }

// OriginalOf returns the id of the record that this one is a duplicate of, or "".
func OriginalOf(d *findings.Decision) string {
	if StateOf(d) != Duplicate {
		return ""
	}
	return d.Field(OriginalKey).Text()
}

// Folder has records by id. Of two with one id, it has the first.
type Folder map[string]*findings.Decision

// FolderOf indexes records.
func FolderOf(records []*findings.Decision) Folder {
	folder := make(Folder, len(records))
	for _, d := range slices.Backward(records) {
		folder[d.ID] = d
	}
	return folder
}

// maxChain ends the search in a circle of duplicates that the first record is not part of. No real chain is as long.
const maxChain = 100

// Survivor follows duplicates to the record that stands for them. If they go round in a circle, it returns the
// record itself and false.
func (f Folder) Survivor(d *findings.Decision) (*findings.Decision, bool) {
	at := d
	for range maxChain {
		next := f[OriginalOf(at)]
		if next == nil {
			return at, true
		}
		if next.ID == d.ID {
			break
		}
		at = next
	}
	return d, false
}
