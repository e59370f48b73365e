package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"golang.org/x/sync/errgroup"
)

// RecordView is a record as commands show it.
type RecordView struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Priority string `json:"priority"`
	Kind     string `json:"kind"`
	State    string `json:"state"`
	Path     string `json:"path"`

	reproducer string
}

func viewRecord(d *findings.Decision) RecordView {
	return RecordView{d.ID, d.Title, d.Priority, d.Kind, cmp.Or(d.State, "new"), d.Path, d.Reproducer}
}

// Text returns the record as it is written.
func (r RecordView) Text() (string, error) {
	// Reading the record has shown that it is within its own limit.
	text, err := readText(r.Path, math.MaxInt64)
	return strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")), err
}

// Records returns the records that can be read, by priority, with an error for the others.
func (w *Workspace) Records() ([]RecordView, error) {
	records, err := findings.ReadDecisions(display(w.recordsDir()))
	views := []RecordView{}
	for _, record := range records {
		views = append(views, viewRecord(record))
	}
	slices.SortStableFunc(views, func(a, b RecordView) int { return cmp.Compare(a.Priority, b.Priority) })
	return views, err
}

// Record returns the record that arg names: by its file, its id, or the start of its id.
func (w *Workspace) Record(arg string) (RecordView, error) {
	path := arg
	if extension := strings.ToLower(filepath.Ext(arg)); extension != ".yaml" && extension != ".yml" {
		path = display(filepath.Join(w.recordsDir(), arg+".yaml"))
	}
	if path == arg || exists(path) {
		record, err := findings.ReadDecision(path)
		if err != nil {
			return RecordView{}, err
		}
		return viewRecord(record), nil
	}
	records, _ := w.Records()
	records = slices.DeleteFunc(records, func(r RecordView) bool { return !strings.HasPrefix(r.ID, arg) })
	if len(records) != 1 {
		return RecordView{}, fmt.Errorf("%d records have ids that start with %s\n  see `leandiff bugs list`", len(records), arg)
	}
	return records[0], nil
}

// Verification is what a record's reproducer says today.
type Verification struct {
	RecordView
	reproduce.Verdict
}

// VerifyResult is the outcome of `bugs verify`.
type VerifyResult struct {
	Python  Interpreter    `json:"python"`
	Records []Verification `json:"records"`
}

// Verify runs the reproducers of the records that args name, or of all. If some
// records cannot be read, it returns an error with the result of the others.
func (w *Workspace) Verify(ctx context.Context, args []string, jobs int) (*VerifyResult, error) {
	var records []RecordView
	var unread error
	if len(args) == 0 {
		records, unread = w.Records()
	}
	for _, arg := range args {
		record, err := w.Record(arg)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	python, interpreter, err := w.probePython(ctx)
	if err != nil {
		return nil, err
	}
	result := &VerifyResult{Python: interpreter, Records: make([]Verification, len(records))}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i, record := range records {
		result.Records[i].RecordView = record
		group.Go(func() (err error) {
			result.Records[i].Verdict, err = verifyRecord(ctx, python, record)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, errors.Join(err, unread)
	}
	return result, unread
}

func verifyRecord(ctx context.Context, python string, record RecordView) (reproduce.Verdict, error) {
	if strings.TrimSpace(record.reproducer) == "" {
		return reproduce.Verdict{Status: reproduce.Unknown, Output: "the record has no reproducer"}, nil
	}
	return reproduce.Verify(ctx, python, record.ID, record.reproducer)
}

func recordEvidence(record RecordView, python Interpreter, verdict reproduce.Verdict) findings.Evidence {
	return findings.Evidence{
		Kind: RecordKind, Subject: record.ID, Python: python.Build, Key: keyOf(record.reproducer), Verdict: string(verdict.Status),
		Summary: Gist{Output: verdict.Output, Python: python.Version}.json(),
	}
}
