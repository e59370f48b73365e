package workspace

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/bugreport"
	"golang.org/x/sync/errgroup"
)

// ReportResult is the outcome of `bugs report`.
type ReportResult struct {
	Title string `json:"title"`
	// Text is the report's body in Markdown, or a test module.
	Text     string           `json:"text"`
	Records  []*bugreport.Bug `json:"records"`
	Warnings []string         `json:"warnings"`
}

// Report writes one report of the records that args name, or one test module. There must be at least one.
func (w *Workspace) Report(ctx context.Context, args []string, asTest bool) (*ReportResult, error) {
	var records []RecordView
	for _, arg := range args {
		record, err := w.Record(arg)
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(record.reproducer) == "" {
			return nil, fmt.Errorf("%s has no reproducer, and a report needs code\n  give it one that prints REPRODUCED %s", record.Path, record.ID)
		}
		if !slices.ContainsFunc(records, func(r RecordView) bool { return r.ID == record.ID }) {
			records = append(records, record)
		}
	}
	versions, err := w.measureVersions(ctx, records)
	if err != nil {
		return nil, err
	}
	bugs := make([]*bugreport.Bug, len(records))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, record := range records {
		group.Go(func() error {
			decision, err := findings.ReadDecision(record.Path)
			if err == nil {
				bugs[i], err = bugreport.Prepare(ctx, decision, versions[i], asTest)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	result := &ReportResult{Title: bugreport.Title(bugs), Text: bugreport.Markdown(bugs), Records: bugs, Warnings: []string{}}
	if asTest {
		result.Text = bugreport.Unittest(bugs)
	}
	for _, bug := range bugs {
		result.Warnings = append(result.Warnings, bug.Warnings...)
	}
	return result, nil
}

// measureVersions runs each record's reproducer on each chosen interpreter.
func (w *Workspace) measureVersions(ctx context.Context, records []RecordView) ([][]bugreport.Measurement, error) {
	python, interpreter, err := w.probePython(ctx)
	if err != nil {
		return nil, err
	}
	versions := make([][]bugreport.Measurement, len(records))
	for i, record := range records {
		verdict, err := verifyRecord(ctx, python, record)
		if err != nil {
			return nil, err
		}
		versions[i] = []bugreport.Measurement{{Version: interpreter.Version, Build: interpreter.Build, Status: verdict.Status, Python: python, Output: verdict.Output}}
	}
	return versions, nil
}
