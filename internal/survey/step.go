package survey

import (
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
)

// stepOf says how far a model has come by today's evidence, and what keeps it from the next step. Audit is nil if no
// property speaks of it.
func stepOf(run, audit *Unit, reviews review.Set) ledger.Model {
	sketch := run.subject.Model
	m := ledger.Model{
		Name: run.Model, Callable: run.Name, Methods: sketch.Methods, Role: run.Role, IsTwin: sketch.IsTwin,
		File: run.File, Line: run.Line, Step: ledger.Copied, Callees: sketch.Callees,
	}
	if cited := evidence.Cited(sketch.Doc); len(cited) > 0 {
		m.Source = &cited[0]
	}
	m.Gaps = evidence.SummaryOf(run.Evidence()).Gaps
	m.IsPartial = len(m.Gaps) > 0
	if why := shortfall(run); why != "" {
		m.Why = why
		m.Next = workspace.CommandLine("run", m.Name)
		// A broken promise is CPython's failure, and not the model's.
		m.IsFailing = isFailure(run.Evidence()) && m.Role == trial.RoleMirror
		return m
	}
	m.Step = ledger.Tested
	m.Helpers = evidence.SummaryOf(run.Evidence()).Helpers
	if addAudit(&m, audit) {
		addReview(&m, audit.Evidence(), reviews)
	}
	return m
}

func isFailure(e *findings.Evidence) bool { return e != nil && e.Verdict == string(trial.Fail) }

// shortfall says why a run or an audit has no evidence of a pass, or is empty if it has some.
func shortfall(u *Unit) string {
	done := "run"
	if u.Kind == evidence.Audit {
		done = "audited"
	}
	e := u.Evidence()
	summary := evidence.SummaryOf(e)
	switch {
	case u.Error != "":
		firstLine, _, _ := strings.Cut(u.Error, "\n")
		return "its " + u.Kind + " cannot start: " + firstLine
	case u.Last == nil:
		return "it has not been " + done + " with this interpreter, under this name and file"
	case e == nil:
		return "it, or the toolchain, has changed since it was " + done
	case e.Verdict == string(trial.Pass) && e.Cases == 0:
		return ""
	case len(summary.Findings) > 0:
		return fmt.Sprintf("its %s fails: finding %s", u.Kind, strings.Join(summary.Findings, ", "))
	case isFailure(e) && len(summary.Problems) > 0:
		return fmt.Sprintf("its %s fails: %s", u.Kind, summary.Problems[0].Procedure)
	case len(summary.Problems) > 0:
		return fmt.Sprintf("its %s has concerns: %s", u.Kind, summary.Problems[0].Procedure)
	}
	return fmt.Sprintf("its %s had only %d inputs", u.Kind, e.Cases)
}

// addAudit takes a tested model to settled if its audit passes. It reports whether a review of it can count, which one
// also can where the audit has only concerns.
func addAudit(m *ledger.Model, audit *Unit) (isReviewable bool) {
	m.Next = workspace.CommandLine("audit", m.Name)
	if audit == nil {
		m.Why = "no property speaks of it"
		return false
	}
	m.Why = shortfall(audit)
	e := audit.Evidence()
	m.IsDetermined = evidence.SummaryOf(e).IsDetermined && !isFailure(e)
	switch {
	case e == nil || isFailure(e) || e.Cases > 0:
		m.IsFailing = isFailure(e)
		return false
	case evidence.SummaryOf(e).Settled == 0:
		m.Why = "none of its properties is proven or refuted"
		return false
	case e.Verdict != string(trial.Pass):
		m.Why += "; mend them, or have a review accept what is left open"
		return true
	}
	m.Step = ledger.Settled
	m.Why = "nobody has reviewed it as it is now"
	m.Next = workspace.CommandLine("review", m.Name)
	return true
}

// addReview takes a model to reviewed if the review that counts accepts it.
func addReview(m *ledger.Model, audit *findings.Evidence, reviews review.Set) {
	hasConcerns := audit.Verdict != string(trial.Pass)
	r := reviews.Standing(evidence.SummaryOf(audit).Covers, hasConcerns)
	if r == nil {
		return
	}
	m.Review = &ledger.Review{
		IsAccepted: r.Verdict == review.Accepted, Reason: r.Reason,
		Reviewer: r.Reviewer, IsModelLabelled: r.IsModelLabelled,
		Mirror: r.Answers.Mirror, Property: r.Answers.Property, Settled: r.Answers.Settled,
	}
	if !m.Review.IsAccepted {
		m.Why = fmt.Sprintf("%s rejected it: %s", r.Reviewer, r.Reason)
		m.Next = workspace.CommandLine("review", m.Name)
		m.IsFailing = true
		return
	}
	m.Step = ledger.Reviewed
	m.Why = ""
	m.Next = ""
}
