package trial

import (
	"cmp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/gap"
)

// Verdict is what a trial concludes of its target.
type Verdict string

// The verdicts.
const (
	// Pass means that nothing was found, on evidence that is enough.
	Pass Verdict = "pass"
	// Concerns means that nothing was found, but the evidence falls short.
	Concerns Verdict = "concerns"
	// Fail means that there is a finding, or that a proof cannot be trusted.
	Fail Verdict = "fail"
	// Error means that the target could not be tested.
	Error Verdict = "error"
)

var byGravity = []Verdict{Pass, Concerns, Fail, Error}

// Gravest returns the gravest verdict of some reports, which is a pass if there are none.
func Gravest(reports []*Report) Verdict {
	gravest := Pass
	for _, report := range reports {
		gravest = graver(gravest, report.Verdict)
	}
	return gravest
}

func graver(a, b Verdict) Verdict {
	if slices.Index(byGravity, b) > slices.Index(byGravity, a) {
		return b
	}
	return a
}

// problem is a reason why a trial cannot pass.
type problem struct {
	difftest.Problem
	// isAudits is set if only an audit could have met it. It is then left out of the evidence of the model's run.
	isAudits bool
	// isFault is set if it fails the trial, as an unsound proof does. The others are concerns.
	isFault bool
}

// grounds are the findings and problems from which a verdict follows.
type grounds struct {
	// failures has the ids of the findings that count against the target.
	failures []string
	problems []problem
}

// verdict is the one rule that gives a verdict.
func (g grounds) verdict() Verdict {
	switch {
	case len(g.failures) > 0 || len(g.faults()) > 0:
		return Fail
	case len(g.problems) > 0:
		return Concerns
	}
	return Pass
}

func (g grounds) faults() []difftest.Problem {
	var faults []difftest.Problem
	for _, p := range g.problems {
		if p.isFault {
			faults = append(faults, p.Problem)
		}
	}
	return faults
}

// writeTo gives a report its problems and its verdict.
func (g grounds) writeTo(report *Report) {
	report.Problems = []difftest.Problem{}
	for _, p := range g.problems {
		report.Problems = append(report.Problems, p.Problem)
	}
	report.Verdict = g.verdict()
}

// grounds returns all that the trial has so far.
func (t *trial) grounds() grounds {
	g := grounds{problems: t.problems}
	for _, f := range t.found {
		if !slices.Contains(t.refuted, f.ID) {
			g.failures = append(g.failures, f.ID)
		}
	}
	return g
}

// runGrounds returns those that a run of the model would have had, with no audit after it.
func (t *trial) runGrounds() grounds {
	var g grounds
	for _, f := range t.found {
		if f.Kind != string(difftest.Property) {
			g.failures = append(g.failures, f.ID)
		}
	}
	for _, p := range t.problems {
		if !p.isAudits {
			g.problems = append(g.problems, problem{Problem: p.Problem})
		}
	}
	return g
}

// conclude gives each finding its id, and the report its verdict.
func (t *trial) conclude() {
	decisions := t.Past.Decisions.Index()
	for i := range t.found {
		f := &t.found[i]
		f.ID = cmp.Or(f.ID, f.NewID())
		t.report.Findings = append(t.report.Findings, decisions.View(f))
	}
	g := t.grounds()
	if t.IsStrict {
		g.problems = slices.Concat(g.problems, strictProblems(t.report.Target, t.report.Gaps))
	}
	g.writeTo(t.report)
}

// strictProblems returns those that a target's gaps are under --strict.
func strictProblems(target findings.Target, gaps []gap.Gap) []problem {
	if len(gaps) == 0 {
		return nil
	}
	return []problem{{Problem: difftest.Problem{
		Procedure: "partial-model",
		Subject:   cmp.Or(target.Model, target.Name),
		Witness:   "strict allows no gap, and it has these: " + strings.Join(gap.Kinds(gaps), ", "),
		Remedy:    "close each gap",
	}}}
}

// Strictly returns the verdict that some evidence has under --strict, with the problems that this adds.
//
// Evidence has its gaps beside the verdict that it would have had without --strict. So a strict trial withdraws no
// step, and a strict sweep can judge a target without running it again.
func Strictly(target findings.Target, e *findings.Evidence) (Verdict, []difftest.Problem) {
	var added Report
	grounds{problems: strictProblems(target, evidence.SummaryOf(e).Gaps)}.writeTo(&added)
	return graver(Verdict(e.Verdict), added.Verdict), added.Problems
}

// closable returns the earlier findings that no longer fail, and that this trial may close. It may not close one from
// another file that still has a model of the same name, since that model may still be wrong.
func (t *trial) closable() []findings.Finding {
	var closable []findings.Finding
	for _, f := range t.Past.Findings {
		stillFails := t.hasFound(f.ID) || slices.Contains(t.Past.StillFailing, f.ID)
		if stillFails || !slices.Contains(t.fixed, f.ID) {
			continue
		}
		if f.File == t.details.File || !t.tools.Workspace.Attaches(f.File, f.Name) {
			closable = append(closable, f)
		}
	}
	return closable
}

func (t *trial) hasFound(id string) bool {
	return slices.ContainsFunc(t.found, func(f findings.Finding) bool { return f.ID == id })
}

// Untested returns the report of a subject that an error kept from its trial. The subject may be empty.
func Untested(subject Subject, err error) *Report {
	report := newReport(subject)
	report.SetError(err)
	return report
}

// SetError says that an error stands in the place of a verdict.
func (r *Report) SetError(err error) {
	r.Verdict = Error
	r.Error = strings.TrimSpace(err.Error())
}
