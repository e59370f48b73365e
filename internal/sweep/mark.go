package sweep

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/survey"
)

// mark is what a sweep keeps of a unit that it has done, until it ends: how that differs from what was known before.
type mark struct {
	// Key is that of the evidence which the unit left.
	Kind, Subject, Key, Verdict string
	Seconds                     float64
	// New has the findings and faults that nobody knew of, and Fixed the findings that no longer fail.
	New   []Item
	Fixed []decision.FindingView
	// IsWorse is set for an audit that fails in a new way, or a record whose fault is back. IsBetter is set once either is over.
	IsWorse, IsBetter bool
	Files             map[string][]byte
}

func (m *mark) subject() subject { return subject{m.Kind, m.Subject} }

// markOf returns the mark of a unit as it now is, or nil.
func (s *sweeper) markOf(u *survey.Unit) *mark {
	for _, m := range s.marks[subjectOf(u)] {
		if m.Key == u.Key {
			return m
		}
	}
	return nil
}

// newMark is called before the outcome is stored.
func (s *sweeper) newMark(ctx context.Context, u *survey.Unit, outcome *reply, e *findings.Evidence) (*mark, error) {
	m := &mark{Kind: u.Kind, Subject: u.Subject, Key: e.Key, Verdict: e.Verdict, Seconds: outcome.Seconds, Files: outcome.Files}
	was, now := evidence.SummaryOf(u.Last), evidence.SummaryOf(e)
	if before, status := u.StatusBefore(), reproduce.Status(e.Verdict); u.Kind == evidence.Record {
		m.IsWorse, m.IsBetter = before == reproduce.Gone && status == reproduce.Reproduced, before != reproduce.Gone && status == reproduce.Gone
		return m, nil
	}
	tell := func(item Item) {
		item.Target, item.File, item.Line = u.Target, u.File, u.Line
		m.New = append(m.New, item)
	}
	open, err := s.survey.Store.Findings(ctx, findings.Filter{Target: u.Target, OnlyOpen: true})
	for _, f := range outcome.Rows.Findings {
		if slices.Contains(now.Findings, f.ID) && !s.survey.IsKnown(f.ID) && !slices.ContainsFunc(open, func(old findings.Finding) bool { return old.ID == f.ID }) {
			tell(itemOf(s.survey.View(&f)))
		}
	}
	for _, f := range open {
		if slices.Contains(outcome.Rows.Fixed, f.ID) {
			f.Open = false
			m.Fixed = append(m.Fixed, s.survey.View(&f))
		}
	}
	for _, p := range now.Faults {
		if !slices.ContainsFunc(was.Faults, func(old difftest.Problem) bool { return old.Procedure == p.Procedure && old.Subject == p.Subject }) {
			m.IsWorse = true
			tell(Item{Kind: p.Procedure, Text: p.Witness})
		}
	}
	m.IsBetter = len(was.Faults) > 0 && len(now.Faults) == 0
	return m, err
}
