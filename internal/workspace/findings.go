package workspace

import (
	"context"
	"errors"
	"fmt"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
)

// FindingDetail is all that is known of a finding.
type FindingDetail struct {
	FindingView
	File    string           `json:"file"`
	Line    int              `json:"line"`
	Python  string           `json:"python"`
	History []findings.Event `json:"history"`
}

// Findings returns the open findings, or all of them.
func (w *Workspace) Findings(ctx context.Context, all bool) (views []FindingView, err error) {
	views = []FindingView{}
	if !exists(w.databasePath()) {
		return views, nil
	}
	store, err := w.openStore(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	found, err := store.Findings(ctx, findings.Filter{OnlyOpen: !all})
	// `bugs list` and `run` name the files that cannot be read.
	d, _ := w.readDecisions()
	index := d.indexed()
	for i := range found {
		views = append(views, index.view(&found[i]))
	}
	return views, err
}

// Finding returns the finding whose id is, or starts with, id.
func (w *Workspace) Finding(ctx context.Context, id string) (*FindingDetail, error) {
	return w.withFinding(ctx, id, func(*findings.Store, *findings.Finding, decisions) error { return nil })
}

// Reproducer returns a finding's id and its reproducer.
func (w *Workspace) Reproducer(ctx context.Context, id string) (fullID, script string, err error) {
	d, _ := w.readDecisions()
	if record := withID(d.records, id); record != nil && record.Reproducer != "" {
		return id, record.Reproducer, nil
	}
	_, err = w.withFinding(ctx, id, func(_ *findings.Store, f *findings.Finding, _ decisions) error {
		python, err := w.interpreter()
		if fullID = f.ID; err == nil {
			err = w.addSources(f)
		}
		if err == nil {
			script, _, err = reproduce.Write(ctx, python, f)
		}
		return err
	})
	return fullID, script, err
}

// withFinding acts on one finding, and returns it as it then is.
func (w *Workspace) withFinding(ctx context.Context, id string, act func(*findings.Store, *findings.Finding, decisions) error) (detail *FindingDetail, err error) {
	missing := fmt.Errorf("no finding has the id %s\n  see `leandiff findings list --all`; in a fresh clone, `leandiff run` and `audit` find them again", id)
	if id == "" || !exists(w.databasePath()) {
		return nil, missing
	}
	store, err := w.openStore(ctx)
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
	d, _ := w.readDecisions()
	if err := act(store, f, d); err != nil {
		return nil, err
	}
	d, _ = w.readDecisions()
	return d.indexed().detail(ctx, store, f)
}

func (x decisionIndex) detail(ctx context.Context, store *findings.Store, f *findings.Finding) (detail *FindingDetail, err error) {
	detail = &FindingDetail{FindingView: x.view(f), File: f.File, Line: f.Line, Python: f.Python}
	detail.History, err = store.History(ctx, f.ID)
	return detail, err
}
