package sweep

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/workspace"
)

// mark is what a sweep keeps of a unit that it has done, until it ends: how that differs from what was known before.
type mark struct {
	// Key is that of the evidence which the unit left.
	Kind, Subject, Key, Verdict string
	Seconds                     float64
	// New has the ids of the findings that nobody knew of, and Fixed those that no longer fail.
	New   []string
	Fixed []workspace.FindingView
	// IsWorse is set for an audit that fails in a new way, or a record whose fault is back. IsBetter is set once either is over.
	IsWorse, IsBetter bool
	Files             map[string][]byte
}

func (m *mark) subject() subject { return subject{m.Kind, m.Subject} }

// markOf returns the mark of a unit as it now is, or nil.
func (s *sweeper) markOf(u *workspace.Unit) *mark {
	for _, m := range s.marks[subjectOf(u)] {
		if m.Key == u.Key {
			return m
		}
	}
	return nil
}

// newMark is called before the outcome is stored.
func (s *sweeper) newMark(ctx context.Context, u *workspace.Unit, outcome *workspace.Outcome, e *findings.Evidence) (*mark, error) {
	m := &mark{Kind: u.Kind, Subject: u.Subject, Key: e.Key, Verdict: e.Verdict, Seconds: outcome.Seconds, Files: outcome.Files}
	was, now, before := workspace.GistOf(u.Last), workspace.GistOf(e), ""
	if u.Last != nil {
		before = u.Last.Verdict
	}
	if u.Kind == workspace.RecordKind {
		m.IsWorse = before == string(reproduce.Gone) && e.Verdict == string(reproduce.Reproduced)
		m.IsBetter = before != string(reproduce.Gone) && e.Verdict == string(reproduce.Gone)
		return m, nil
	}
	open, err := s.survey.Store.Findings(ctx, findings.Filter{Target: u.Target, OnlyOpen: true})
	for _, id := range now.Findings {
		if !s.survey.IsKnown(id) && !slices.ContainsFunc(open, func(f findings.Finding) bool { return f.ID == id }) {
			m.New = append(m.New, id)
		}
	}
	for _, f := range open {
		if slices.Contains(outcome.Stored.Fixed, f.ID) {
			f.Open = false
			m.Fixed = append(m.Fixed, s.survey.View(&f))
		}
	}
	if u.Kind == workspace.AuditKind {
		m.IsWorse = slices.ContainsFunc(now.Faults, func(p difftest.Problem) bool {
			return !slices.ContainsFunc(was.Faults, func(old difftest.Problem) bool { return old.Procedure == p.Procedure && old.Subject == p.Subject })
		})
		m.IsBetter = len(was.Faults) > 0 && len(now.Faults) == 0
	}
	return m, err
}
