// Package records is what people decide about findings: it confirms, dismisses and links them, and lists, edits,
// merges, verifies and reports their records. The commands and the dashboard share it.
package records

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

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
		d.ID, d.Title, d.Priority, d.Kind, triage.StateOf(d), d.Path, d.Field("module").Text(), d.Field("functions").Items(),
		d.Field(triage.LinkKey).Text(), triage.OriginalOf(d), []string{}, d,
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

// RecordDetail is a record with what is worked out of it.
type RecordDetail struct {
	RecordView
	// Versions has the stored checks of its reproducer as it is now, from the oldest version on.
	Versions  []triage.Check    `json:"versions"`
	Change    *triage.Change    `json:"change,omitempty"`
	Suggested triage.Suggestion `json:"suggested"`
	// Alike is set by Snapshot.Compare.
	Alike []triage.Likeness `json:"likelyDuplicates"`
}

// Snapshot is a workspace's records and dismissals as they were read at one time, with the stored checks.
type Snapshot struct {
	// Unreadable says which records could not be read.
	Unreadable error

	records []*findings.Decision
	index   decision.Index
	checks  Checks
	merged  map[string][]string
	alike   func() *triage.Index
}

func storedChecks(ctx context.Context, w *workspace.Workspace) (checks Checks, err error) {
	err = w.WithStore(ctx, func(store *findings.Store) error {
		all, err := store.Evidence(ctx, "")
		checks = ChecksOf(all)
		return err
	})
	return checks, err
}

// Read reads the records.
func Read(ctx context.Context, w *workspace.Workspace) (c *Snapshot, err error) {
	c = &Snapshot{merged: map[string][]string{}}
	var reading sync.WaitGroup
	reading.Go(func() { c.checks, err = storedChecks(ctx, w) })
	c.records, c.Unreadable = w.Shelf.Read(w.Path(workspace.RecordsFolder))
	dismissals, _ := w.Shelf.Read(w.Path(workspace.DismissalsFolder)) // `run` names those that cannot be read
	c.index = decision.Set{Records: c.records, Dismissals: dismissals}.Index()
	c.alike = sync.OnceValue(func() *triage.Index { return triage.NewIndex(c.records) })
	for _, d := range c.records {
		if original := triage.OriginalOf(d); original != "" {
			c.merged[original] = append(c.merged[original], d.ID)
		}
	}
	reading.Wait()
	return c, err
}

func (c *Snapshot) detail(d *findings.Decision) *RecordDetail {
	checks := c.checks.Current(d)
	return &RecordDetail{viewRecord(d), checks, triage.ChangeOf(checks), triage.Suggest(d, checks), []triage.Likeness{}}
}

// Record returns the record that has an id, or nil.
func (c *Snapshot) Record(id string) *RecordDetail {
	if d := c.index.Records[id]; d != nil {
		return c.detail(d)
	}
	return nil
}

// IDs returns those of the records, in no order.
func (c *Snapshot) IDs() iter.Seq[string] { return maps.Keys(c.index.Records) }

// DuplicatesOf returns the ids of the records that are marked as duplicates of one.
func (c *Snapshot) DuplicatesOf(id string) []string { return c.merged[id] }

// Compare looks for the likely duplicates of records.
func (c *Snapshot) Compare(records ...*RecordDetail) {
	inParallel(records, func(_ int, r *RecordDetail) { r.Alike = c.alike().Alike(c.index.Records[r.ID]) })
}

// Detail returns the record that arg names, with all that is worked out of it.
func Detail(ctx context.Context, w *workspace.Workspace, arg string) (*RecordDetail, error) {
	record, err := Record(w, arg)
	if err != nil {
		return nil, err
	}
	c, err := Read(ctx, w)
	if err != nil {
		return nil, err
	}
	detail := c.detail(record.Decision)
	c.Compare(detail)
	return detail, nil
}

func isRecordFile(arg string) bool {
	extension := strings.ToLower(filepath.Ext(arg))
	return extension == ".yaml" || extension == ".yml"
}

// Record returns the record that arg names: by its file, its id, or the start of its id.
func Record(w *workspace.Workspace, arg string) (RecordView, error) {
	path := arg
	if !isRecordFile(arg) {
		path = w.Path(workspace.RecordsFolder, filepath.Base(arg)+".yaml")
	}
	if path == arg || filepath.Base(arg) == arg && workspace.Exists(path) {
		record, err := findings.ReadDecision(path)
		if err != nil {
			return RecordView{}, err
		}
		return viewRecord(record), nil
	}
	records, _ := w.Shelf.Read(w.Path(workspace.RecordsFolder))
	if record := decision.WithID(records, arg); record != nil {
		return viewRecord(record), nil
	}
	records = slices.DeleteFunc(records, func(r *findings.Decision) bool {
		return arg == "" || !strings.HasPrefix(strings.ToLower(r.ID), strings.ToLower(arg))
	})
	if len(records) != 1 {
		return RecordView{}, fmt.Errorf("%d records have ids that start with %s\n  see `leandiff bugs list`", len(records), arg)
	}
	return viewRecord(records[0]), nil
}
