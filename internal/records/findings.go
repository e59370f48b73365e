package records

import (
	"context"
	"errors"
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
func Findings(ctx context.Context, w *workspace.Workspace, all bool) (views []decision.FindingView, err error) {
	views = []decision.FindingView{}
	if !w.HasStore() {
		return views, nil
	}
	store, err := w.OpenStore(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	found, err := store.Findings(ctx, findings.Filter{OnlyOpen: !all})
	// `bugs list` and `run` name the files that cannot be read.
	d, _ := decision.Read(w)
	index := d.Index()
	for i := range found {
		views = append(views, index.View(&found[i]))
	}
	return views, err
}

// Finding returns the finding whose id is, or starts with, id.
func Finding(ctx context.Context, w *workspace.Workspace, id string) (*FindingDetail, error) {
	return withFinding(ctx, w, id, func(*findings.Store, *findings.Finding, decision.Set) error { return nil })
}

// Reproducer returns a finding's id and its reproducer.
func Reproducer(ctx context.Context, w *workspace.Workspace, id string) (fullID, script string, err error) {
	d, _ := decision.Read(w)
	if record := decision.WithID(d.Records, id); record != nil && record.Reproducer != "" {
		return id, record.Reproducer, nil
	}
	_, err = withFinding(ctx, w, id, func(_ *findings.Store, f *findings.Finding, _ decision.Set) error {
		fullID = f.ID
		script, _, err = decision.Reproducer(ctx, w, f)
		return err
	})
	return fullID, script, err
}

// withFinding acts on one finding, and returns it as it then is.
func withFinding(ctx context.Context, w *workspace.Workspace, id string, act func(*findings.Store, *findings.Finding, decision.Set) error) (detail *FindingDetail, err error) {
	missing := fmt.Errorf("no finding has the id %s\n  see `leandiff findings list --all`; in a fresh clone, `leandiff run` and `audit` find them again", id)
	if id == "" || !w.HasStore() {
		return nil, missing
	}
	store, err := w.OpenStore(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	found, err := store.Findings(ctx, findings.Filter{IDPrefix: id})
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, missing
	case len(found) > 1:
		return nil, fmt.Errorf("%d findings have ids that start with %s\n  give more of it", len(found), id)
	}
	f := &found[0]
	d, _ := decision.Read(w)
	if err := act(store, f, d); err != nil {
		return nil, err
	}
	d, _ = decision.Read(w)
	return detailOf(ctx, d.Index(), store, f)
}

func detailOf(ctx context.Context, x decision.Index, store *findings.Store, f *findings.Finding) (detail *FindingDetail, err error) {
	detail = &FindingDetail{FindingView: x.View(f), File: f.File, Line: f.Line, Python: f.Python}
	detail.History, err = store.History(ctx, f.ID)
	return detail, err
}
