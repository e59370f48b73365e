package survey

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/trial"
)

// basis is what a step is worked out from.
type basis struct {
	run, audit *Unit
	review     *review.Review
}

// reviewedBasis returns that of a model at the last step.
func reviewedBasis(t *testing.T) *basis {
	s := newSurvey(t)
	b := &basis{run: s.Runs()[0], audit: s.newUnit(evidence.Audit, "id")}
	b.run.Last = &findings.Evidence{Key: b.run.Key, Verdict: "pass"}
	b.audit.Last = &findings.Evidence{Verdict: "pass", Summary: evidence.Summary{Covers: "digest", Settled: 1}.JSON()}
	b.review = &review.Review{Covers: "digest", Reviewer: "ann", Verdict: review.Accepted, Audit: "pass"}
	return b
}

// The first release stored as helpers the functions of C that a model cited, whether or not they had run.
func TestHelpersOfAnotherReleaseEarnNoCredit(t *testing.T) {
	b := reviewedBasis(t)
	b.run.Last.Summary = []byte(`{"helpers": [{"file": "Objects/longobject.c", "name": "k_mul"}]}`)
	if got := stepOf(b.run, nil, nil); len(got.Helpers) != 1 {
		t.Errorf("current evidence gives the helpers %v", got.Helpers)
	}
	sources := evidence.Sources(b.run.survey.w, b.run.subject.Model.Sketch)
	b.run.Last.Key = evidence.RunKey(evidence.Tools("v0.1.0", "4.33.0"), sources)
	if got := stepOf(b.run, nil, nil); got.Helpers != nil || !b.run.IsDue() {
		t.Errorf("older evidence gives the helpers %v, and the run is due: %v", got.Helpers, b.run.IsDue())
	}
}

func TestEachStepNeedsItsEvidence(t *testing.T) {
	failRun := func(b *basis) {
		b.run.Last.Verdict = "fail"
		b.run.Last.Summary = evidence.Summary{Findings: []string{"3f9c"}}.JSON()
	}
	for name, c := range map[string]struct {
		edit      func(*basis)
		step      ledger.Step
		isFailing bool
		why       string
	}{
		"all is there":     {func(*basis) {}, ledger.Reviewed, false, ""},
		"no run":           {func(b *basis) { b.run.Last = nil }, ledger.Copied, false, "has not been run"},
		"an old run":       {func(b *basis) { b.run.Key = "new" }, ledger.Copied, false, "changed since it was run"},
		"a short run":      {func(b *basis) { b.run.Last.Cases = 9 }, ledger.Copied, false, "only 9 inputs"},
		"a failing run":    {failRun, ledger.Copied, true, "finding 3f9c"},
		"no property":      {func(b *basis) { b.audit = nil }, ledger.Tested, false, "no property"},
		"an old audit":     {func(b *basis) { b.audit.Key = "new" }, ledger.Tested, false, "since it was audited"},
		"a broken proof":   {func(b *basis) { b.audit.Error = "bad" }, ledger.Tested, false, "cannot start: bad"},
		"a short audit":    {func(b *basis) { b.audit.Last.Cases = 9 }, ledger.Tested, false, "only 9 inputs"},
		"a failing audit":  {func(b *basis) { b.audit.Last.Verdict = "fail" }, ledger.Tested, true, "its audit"},
		"nothing settled":  {func(b *basis) { b.audit.Last.Summary = nil }, ledger.Tested, false, "none of its"},
		"unseen concerns":  {func(b *basis) { b.audit.Last.Verdict = "concerns" }, ledger.Tested, false, "mend them"},
		"an old review":    {func(b *basis) { b.review.Covers = "old" }, ledger.Settled, false, "nobody has reviewed"},
		"a rejection":      {func(b *basis) { b.review.Verdict = review.Rejected }, ledger.Settled, true, "rejected"},
		"its own reviewer": {func(b *basis) { b.review.Authors = []string{"Ann"} }, ledger.Settled, false, "nobody"},
		"accepted concerns": {func(b *basis) {
			b.audit.Last.Verdict = "concerns"
			b.review.Audit = "concerns"
		}, ledger.Reviewed, false, ""},
		"a broken promise": {func(b *basis) {
			failRun(b)
			b.run.Role = trial.RolePromise
		}, ledger.Copied, false, "finding 3f9c"},
	} {
		t.Run(name, func(t *testing.T) {
			b := reviewedBasis(t)
			c.edit(b)
			got := stepOf(b.run, b.audit, review.Set{b.review.Covers: {b.review}})
			if got.Step != c.step || got.IsFailing != c.isFailing || !strings.Contains(got.Why, c.why) {
				t.Errorf("got %s, failing: %v, because %q", got.Step, got.IsFailing, got.Why)
			}
			if isLast := got.Step == ledger.Reviewed; isLast != (got.Next == "") || isLast != (got.Why == "") {
				t.Errorf("at %s, it says %q, and the next command is %q", got.Step, got.Why, got.Next)
			}
		})
	}
}
