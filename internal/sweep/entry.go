package sweep

import (
	"cmp"
	"context"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/trial"
)

// newEntry has empty lists and not nil ones, so that its JSON has no null.
func newEntry(kind string) *Entry {
	return &Entry{Kind: kind, Findings: []decision.FindingView{}, Problems: []difftest.Problem{}, Gaps: []gap.Gap{}}
}

func (e *Entry) setError(message string) {
	e.Verdict = string(trial.Error)
	e.Error = message
}

// entries returns one for each file that does not build, and for each run, audit, hunt and record.
func (s *sweeper) entries(ctx context.Context) ([]*Entry, error) {
	runs, err := s.entriesOf(ctx, slices.Concat(s.survey.Broken(), s.survey.Runs()))
	if err != nil {
		return nil, err
	}
	later, err := s.entriesOf(ctx, slices.Concat(s.survey.Audits(), s.survey.Hunts(), s.survey.Records()))
	if err != nil {
		return nil, err
	}
	skipAudits(runs, later)
	if s.survey.Unreadable != nil {
		unreadable := newEntry(evidence.Record)
		unreadable.setError(s.survey.Unreadable.Error())
		later = append(later, unreadable)
	}
	return append(runs, later...), nil
}

func (s *sweeper) entriesOf(ctx context.Context, units []*survey.Unit) ([]*Entry, error) {
	var entries []*Entry
	for _, u := range units {
		e, err := s.entryOf(ctx, u)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// entryOf takes a unit's verdict from the evidence that holds for its sources as they now are. A unit that has none is
// an error, and so is one that this sweep tried and could not do, whatever it gave before.
func (s *sweeper) entryOf(ctx context.Context, u *survey.Unit) (*Entry, error) {
	e := newEntry(u.Kind)
	e.unit = u
	e.Target = u.Target
	e.Role = u.Role
	e.File = u.File
	e.Line = u.Line
	if message := cmp.Or(u.Error, s.unitErrors[subjectOf(u)]); message != "" {
		e.setError(message)
		return e, nil
	}
	current := u.Evidence()
	if current == nil {
		e.setError(u.Title() + " changed during the sweep\n  sweep again")
		return e, nil
	}

	verdict, strictProblems := s.verdictOf(u, current)
	e.Verdict = verdict
	e.At = current.At
	e.summary = evidence.SummaryOf(current)
	e.Distinct = e.summary.Distinct
	e.Problems = append(e.Problems, e.summary.Problems...)
	e.Problems = append(e.Problems, strictProblems...)
	e.Gaps = append(e.Gaps, e.summary.Gaps...)
	e.IsPartial = len(e.Gaps) > 0
	if m := s.markOf(u); m != nil {
		e.Seconds = m.Seconds
	} else {
		e.IsUnchanged = true
	}
	return e, s.loadFindings(ctx, e)
}

// verdictOf returns that of a unit's evidence, and the problems that it has only because the sweep is strict.
func (s *sweeper) verdictOf(u *survey.Unit, e *findings.Evidence) (string, []difftest.Problem) {
	if !s.Run.IsStrictIn(s.w) || u.Kind == evidence.Record {
		return e.Verdict, nil
	}
	verdict, problems := trial.Strictly(u.Target, e)
	return string(verdict), problems
}

// loadFindings gives an entry the findings that its evidence names.
func (s *sweeper) loadFindings(ctx context.Context, e *Entry) error {
	if len(e.summary.Findings) == 0 {
		return nil
	}
	found, err := s.survey.Store.Findings(ctx, findings.Filter{Target: e.Target})
	if err != nil {
		return err
	}
	for _, f := range found {
		if slices.Contains(e.summary.Findings, f.ID) {
			e.Findings = append(e.Findings, s.survey.View(&f))
		}
	}
	return nil
}

// unauditable says, by subject, which models could not be run or differ from CPython. An audit starts with a run, so
// it would only say that again.
func unauditable(runs []*Entry) map[string]bool {
	subjects := map[string]bool{}
	for _, e := range runs {
		isWrong := slices.ContainsFunc(e.Findings, func(f decision.FindingView) bool { return f.BlamesModel() })
		subjects[e.unit.Subject] = e.Error != "" || isWrong
	}
	return subjects
}

// skipAudits marks as skipped each audit among the later entries whose error only follows from that of a build or a
// run. The sweep still does not pass, because of that build or run.
func skipAudits(runs, later []*Entry) {
	isUnauditable := unauditable(runs)
	isReported := map[string]bool{}
	for _, e := range runs {
		isReported[e.Error] = true
	}
	for _, e := range later {
		if e.Kind != evidence.Audit || e.Error == "" {
			continue
		}
		wasLeftOut := isUnauditable[e.unit.Subject] && e.unit.Error == ""
		if wasLeftOut || isReported[e.Error] {
			e.Verdict = Skipped
			e.Error = ""
		}
	}
}
