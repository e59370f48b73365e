package sweep

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/survey"
)

// mark says that a sweep has done a unit, and how the reply differed from what was known before. Once the reply is
// stored, nothing else can tell that. Marks are in the database as JSON until the sweep ends, so the fields keep their
// names.
type mark struct {
	// Key and Verdict are those of the evidence which the unit left.
	Kind, Subject, Key, Verdict string
	Seconds                     float64
	// New has the findings and faults that nobody knew of, and Fixed the findings that no longer fail.
	New   []Item
	Fixed []decision.FindingView
	// IsWorse is set for an audit that fails in a new way, or a record whose fault is back. IsBetter is set once
	// either is over.
	IsWorse, IsBetter bool
	// Files are the reply's, for a sweep that is killed before it has written them.
	Files map[string][]byte
}

func (m *mark) subject() subject { return subject{m.Kind, m.Subject} }

func (s *sweeper) addMark(m *mark) {
	s.marks[m.subject()] = append(s.marks[m.subject()], m)
}

// markOf returns the mark of a unit with the sources that it has now, or nil.
func (s *sweeper) markOf(u *survey.Unit) *mark {
	for _, m := range s.marks[subjectOf(u)] {
		if m.Key == u.Key {
			return m
		}
	}
	return nil
}

// newMark compares a reply, and the unit's evidence in it, with the database. So it must be called before the reply is
// stored.
func (s *sweeper) newMark(ctx context.Context, u *survey.Unit, r *reply, e *findings.Evidence) (_ *mark, err error) {
	defer panics.Recover(&err) // It is the first to show the reply's values.
	m := &mark{Kind: u.Kind, Subject: u.Subject, Key: e.Key, Verdict: e.Verdict, Seconds: r.Seconds, Files: r.Files}
	if u.Kind == evidence.Record {
		m.compareStatuses(u.StatusBefore(), reproduce.Status(e.Verdict))
		return m, nil
	}

	open, err := s.survey.Store.Findings(ctx, findings.Filter{Target: u.Target, OnlyOpen: true})
	if err != nil {
		return nil, err
	}
	now := evidence.SummaryOf(e)
	for _, f := range r.Rows.Findings {
		wasOpen := slices.ContainsFunc(open, func(old findings.Finding) bool { return old.ID == f.ID })
		if slices.Contains(now.Findings, f.ID) && !wasOpen && !s.survey.IsKnown(f.ID) {
			m.addNew(u, findingItem(s.survey.View(&f)))
		}
	}
	for _, f := range open {
		if slices.Contains(r.Rows.Fixed, f.ID) {
			f.Open = false
			m.Fixed = append(m.Fixed, s.survey.View(&f))
		}
	}
	m.compareFaults(u, evidence.SummaryOf(u.Last).Faults, now.Faults)
	return m, nil
}

// compareStatuses notes whether a record's fault has come back or gone. A record that was never checked counts as
// having had its fault.
func (m *mark) compareStatuses(before, now reproduce.Status) {
	m.IsWorse = before == reproduce.Gone && now == reproduce.Reproduced
	m.IsBetter = before != reproduce.Gone && now == reproduce.Gone
}

// compareFaults notes how the problems that fail an audit have changed. Another witness, as another seed may give,
// does not make a fault new.
func (m *mark) compareFaults(u *survey.Unit, before, now []difftest.Problem) {
	for _, fault := range now {
		isKnown := slices.ContainsFunc(before, func(old difftest.Problem) bool {
			return old.Procedure == fault.Procedure && old.Subject == fault.Subject
		})
		if !isKnown {
			m.IsWorse = true
			m.addNew(u, problemItem(fault))
		}
	}
	m.IsBetter = len(before) > 0 && len(now) == 0
}

func (m *mark) addNew(u *survey.Unit, item Item) {
	m.New = append(m.New, item.at(u.Target, u.File, u.Line))
}
