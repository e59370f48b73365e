package records

import (
	"context"
	"fmt"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/workspace"
)

// FindingDetail is all that is known of a finding.
type FindingDetail struct {
	decision.FindingView
	File    string           `json:"file"`
	Line    int              `json:"line"`
	Python  string           `json:"python"`
	History []findings.Event `json:"history"`
}

// Findings returns the open findings, or all of them.
func Findings(ctx context.Context, w *workspace.Workspace, all bool) ([]decision.FindingView, error) {
	views := []decision.FindingView{}
	err := w.WithStore(ctx, func(store *findings.Store) error {
		found, err := store.Findings(ctx, findings.Filter{OnlyOpen: !all})
		if err != nil {
			return err
		}
		index := readableDecisions(w).Index()
		for i := range found {
			views = append(views, index.View(&found[i]))
		}
		return nil
	})
	return views, err
}

// Finding returns the finding whose id is, or starts with, id.
func Finding(ctx context.Context, w *workspace.Workspace, id string) (*FindingDetail, error) {
	return withFinding(ctx, w, id, func(*findings.Store, *findings.Finding, decision.Set) error { return nil })
}

// Reproducer returns a finding's id and its reproducer: that of its record, or else a new one.
func Reproducer(ctx context.Context, w *workspace.Workspace, id string) (fullID, script string, err error) {
	record := decision.WithID(readableDecisions(w).Records, id)
	if record != nil && record.Reproducer != "" {
		return id, record.Reproducer, nil
	}
	_, err = withFinding(ctx, w, id, func(_ *findings.Store, f *findings.Finding, _ decision.Set) error {
		fullID = f.ID
		script, _, err = decision.Reproducer(ctx, w, f)
		return err
	})
	return fullID, script, err
}

// findingAction is given the open database, a finding in it, and the workspace's records and dismissals.
type findingAction func(*findings.Store, *findings.Finding, decision.Set) error

// withFinding acts on the finding whose id is, or starts with, id. It returns that finding as it then is.
func withFinding(ctx context.Context, w *workspace.Workspace, id string, act findingAction) (*FindingDetail, error) {
	if id == "" || !w.HasStore() {
		return nil, noSuchFinding(id)
	}
	var detail *FindingDetail
	err := w.WithStore(ctx, func(store *findings.Store) error {
		f, err := findOne(ctx, store, id)
		if err != nil {
			return err
		}
		if err := act(store, f, readableDecisions(w)); err != nil {
			return err
		}
		// They are read again, since act may have changed them.
		detail, err = detailOf(ctx, readableDecisions(w).Index(), store, f)
		return err
	})
	if detail == nil && err == nil {
		return nil, noSuchFinding(id) // The database has just been removed.
	}
	return detail, err
}

func noSuchFinding(id string) error {
	return fmt.Errorf("no finding has the id %s\n"+
		"  see `leandiff findings list --all`; in a fresh clone, `leandiff run` and `audit` find them again", id)
}

func findOne(ctx context.Context, store *findings.Store, id string) (*findings.Finding, error) {
	found, err := store.Findings(ctx, findings.Filter{IDPrefix: id})
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, noSuchFinding(id)
	case len(found) > 1:
		return nil, fmt.Errorf("%d findings have ids that start with %s\n  give more of it", len(found), id)
	}
	return &found[0], nil
}

func detailOf(
	ctx context.Context, index decision.Index, store *findings.Store, f *findings.Finding,
) (*FindingDetail, error) {
	history, err := store.History(ctx, f.ID)
	if err != nil {
		return nil, err
	}
	detail := &FindingDetail{FindingView: index.View(f), File: f.File, Line: f.Line, Python: f.Python, History: history}
	return detail, nil
}
