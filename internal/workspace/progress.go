package workspace

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/review"
)

// progress returns each model's step, and tells result of the files that it has to leave out.
func (w *Workspace) progress(ctx context.Context, request StatusRequest, result *StatusResult) (models []ledger.Model, err error) {
	s, err := w.Survey(ctx, request.Run)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if !request.SkipsBuild {
		if err := s.build(ctx); err != nil {
			return nil, err
		}
	}
	for _, u := range s.Unbuilt() {
		result.Unbuilt = append(result.Unbuilt, u.File)
	}
	for _, u := range s.Broken() {
		result.Broken = append(result.Broken, u.Error)
	}
	// A review that cannot be read may be a rejection, so then none counts.
	reviews, unread := review.ReadAll(display(w.reviewsDir()))
	for _, err := range []error{unread, s.unreadKept} {
		if err != nil {
			result.Broken, reviews = append(result.Broken, err.Error()), nil
		}
	}
	for _, run := range s.Runs() {
		m := ledger.Model{Name: run.Model, Callable: run.Name, Methods: run.model.Methods, Role: run.Role, IsTwin: run.model.IsTwin, File: run.File, Line: run.Line, Step: ledger.Copied}
		if sources := cited(run.model.Doc); len(sources) > 0 {
			m.Source = &sources[0]
		}
		audit := s.auditOf(run.model)
		if weighRun(&m, run) {
			weighAudit(&m, audit, reviews)
		}
		models, result.evidence = append(models, m), append(result.evidence, s.evidenceOf(run, audit))
	}
	return models, nil
}

var plainWord = regexp.MustCompile(`^[\w./][\w./-]*$`)

// commandFor returns a command line that a shell takes as it is.
func commandFor(command, arg string) string {
	if !plainWord.MatchString(arg) {
		arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return "leandiff " + command + " " + arg
}

// shortfall says why a unit has no evidence of a pass, or is empty if it has some.
func shortfall(u *Unit) string {
	e, past := u.Evidence(), map[string]string{RunKind: "run", AuditKind: "audited"}[u.Kind]
	gist := GistOf(e)
	switch {
	case u.Error != "":
		return "its " + u.Kind + " cannot start: " + strings.SplitN(u.Error, "\n", 2)[0]
	case u.Last == nil:
		return "it has not been " + past + " with this interpreter, under this name and file"
	case e == nil:
		return "it, or the toolchain, has changed since it was " + past
	case e.Verdict == string(Pass) && e.Cases == 0:
		return ""
	case len(gist.Findings) > 0:
		return fmt.Sprintf("its %s fails: finding %s", u.Kind, strings.Join(gist.Findings, ", "))
	case e.Verdict == string(Fail) && len(gist.Problems) > 0:
		return fmt.Sprintf("its %s fails: %s", u.Kind, gist.Problems[0].Procedure)
	case len(gist.Problems) > 0:
		return fmt.Sprintf("its %s has concerns: %s", u.Kind, gist.Problems[0].Procedure)
	}
	return fmt.Sprintf("its %s had only %d inputs", u.Kind, e.Cases)
}

// weighRun reports whether the model is tested.
func weighRun(m *ledger.Model, run *Unit) bool {
	e := run.Evidence()
	if m.Why = shortfall(run); m.Why != "" {
		m.Next, m.IsFailing = commandFor("run", m.Name), e != nil && e.Verdict == string(Fail) && m.Role == "mirror"
		return false
	}
	m.Step, m.Helpers = ledger.Tested, GistOf(e).Helpers
	return true
}

func weighAudit(m *ledger.Model, audit *Unit, reviews review.Set) {
	if m.Next = commandFor("audit", m.Name); audit == nil {
		m.Why = "no property speaks of it"
		return
	}
	e := audit.Evidence()
	gist := GistOf(e)
	if m.Why = shortfall(audit); e == nil || e.Verdict == string(Fail) || e.Cases > 0 {
		m.IsFailing = e != nil && e.Verdict == string(Fail)
		return
	}
	if gist.Settled == 0 {
		m.Why = "none of its properties is proven or refuted"
		return
	}
	if e.Verdict == string(Pass) {
		m.Step, m.Why, m.Next = ledger.Settled, "nobody has reviewed it as it is now", commandFor("review", m.Name)
	} else {
		m.Why += "; mend them, or have a review accept what is left open"
	}
	r := reviews.Standing(gist.Covers, e.Verdict != string(Pass))
	if r == nil {
		return
	}
	m.Review = &ledger.Review{
		IsAccepted: r.Verdict == review.Accepted, Reviewer: r.Reviewer, IsModelLabelled: r.IsModelLabelled, Reason: r.Reason,
		Mirror: r.Answers.Mirror, Property: r.Answers.Property, Settled: r.Answers.Settled,
	}
	if m.Review.IsAccepted {
		m.Step, m.Why, m.Next = ledger.Reviewed, "", ""
	} else {
		m.Why, m.Next, m.IsFailing = fmt.Sprintf("%s rejected it: %s", r.Reviewer, r.Reason), commandFor("review", m.Name), true
	}
}
