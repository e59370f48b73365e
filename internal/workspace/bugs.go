package workspace

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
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
	text, err := readText(r.Path, math.MaxInt64)
	return strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")), err
}

// RecordDetail is a record with what is worked out of it.
type RecordDetail struct {
	RecordView
	// Versions has the stored checks of its reproducer as it is now, from the oldest version on.
	Versions  []triage.Check    `json:"versions"`
	Change    *triage.Change    `json:"change,omitempty"`
	Suggested triage.Suggestion `json:"suggested"`
	// Alike is set by Cabinet.Compare.
	Alike []triage.Likeness `json:"likelyDuplicates"`
}

// Cabinet is a workspace's records and dismissals as they were read at one time, with the stored checks.
type Cabinet struct {
	// Unreadable says which records could not be read.
	Unreadable error

	records []*findings.Decision
	index   decisionIndex
	checks  map[string][]triage.Check
	merged  map[string][]string
	alike   func() *triage.Index
}

// withStore does nothing if there is no database yet.
func (w *Workspace) withStore(ctx context.Context, act func(*findings.Store) error) error {
	if !exists(w.databasePath()) {
		return nil
	}
	store, err := w.openStore(ctx)
	if err != nil {
		return err
	}
	return errors.Join(act(store), store.Close())
}

func (w *Workspace) storedChecks(ctx context.Context) (checks map[string][]triage.Check, err error) {
	err = w.withStore(ctx, func(store *findings.Store) error {
		all, err := store.Evidence(ctx, "")
		checks = checksOf(all)
		return err
	})
	return checks, err
}

// Cabinet reads the records.
func (w *Workspace) Cabinet(ctx context.Context) (c *Cabinet, err error) {
	c = &Cabinet{merged: map[string][]string{}}
	var reading sync.WaitGroup
	reading.Go(func() { c.checks, err = w.storedChecks(ctx) })
	c.records, c.Unreadable = w.shelf.Read(display(w.recordsDir()))
	dismissals, _ := w.shelf.Read(display(w.dismissalsDir())) // `run` names those that cannot be read
	c.index = decisions{c.records, dismissals}.indexed()
	c.alike = sync.OnceValue(func() *triage.Index { return triage.NewIndex(c.records) })
	for _, d := range c.records {
		if original := triage.OriginalOf(d); original != "" {
			c.merged[original] = append(c.merged[original], d.ID)
		}
	}
	reading.Wait()
	return c, err
}

func (c *Cabinet) detail(d *findings.Decision) *RecordDetail {
	checks := currentChecks(c.checks, d)
	return &RecordDetail{viewRecord(d), checks, triage.ChangeOf(checks), triage.Suggest(d, checks), []triage.Likeness{}}
}

// Record returns the record that has an id, or nil.
func (c *Cabinet) Record(id string) *RecordDetail {
	if d := c.index.records[id]; d != nil {
		return c.detail(d)
	}
	return nil
}

// IDs returns those of the records, in no order.
func (c *Cabinet) IDs() iter.Seq[string] { return maps.Keys(c.index.records) }

// DuplicatesOf returns the ids of the records that are marked as duplicates of one.
func (c *Cabinet) DuplicatesOf(id string) []string { return c.merged[id] }

// Compare looks for the likely duplicates of records.
func (c *Cabinet) Compare(records ...*RecordDetail) {
	inParallel(records, func(_ int, r *RecordDetail) { r.Alike = c.alike().Alike(c.index.records[r.ID]) })
}

// Detail returns the record that arg names, with all that is worked out of it.
func (w *Workspace) Detail(ctx context.Context, arg string) (*RecordDetail, error) {
	record, err := w.Record(arg)
	if err != nil {
		return nil, err
	}
	c, err := w.Cabinet(ctx)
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
func (w *Workspace) Record(arg string) (RecordView, error) {
	path := arg
	if !isRecordFile(arg) {
		path = display(filepath.Join(w.recordsDir(), filepath.Base(arg)+".yaml"))
	}
	if path == arg || filepath.Base(arg) == arg && exists(path) {
		record, err := findings.ReadDecision(path)
		if err != nil {
			return RecordView{}, err
		}
		return viewRecord(record), nil
	}
	records, _ := w.shelf.Read(display(w.recordsDir()))
	if record := withID(records, arg); record != nil {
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
