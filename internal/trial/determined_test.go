package trial_test

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/audit/fakeproofs"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/trial"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

func TestWhatAnAuditMakesOfADetermination(t *testing.T) {
	names := []string{"complete"}
	proven := bridge.Determination{IsProven: true, Statements: names}
	refused := []bridge.DeterminingTheorem{{Name: "mine", Standing: "proven", Refusal: "it restates"}}
	unrunnable := fakeproofs.Proven("complete", fakeproofs.Clause{NotRunnable: "it is unbounded"})
	openAndComplete := completeSpec
	openAndComplete.Standing = "open"
	cases := map[string]struct {
		statement     fakeproofs.Statement
		determination bridge.Determination
		doubts        []bridge.Doubt
		assumesOpen   bool

		verdict                          trial.Verdict
		grounds                          []string
		isDetermined, searches, suggests bool
	}{
		"a proof ends the search": {
			statement: completeSpec, determination: proven, verdict: trial.Pass, isDetermined: true,
		},
		"with no proof there is a theorem to paste": {
			statement: completeSpec, determination: bridge.Determination{Statements: names},
			verdict: trial.Pass, searches: true, suggests: true,
		},
		"a statement must still be run": {
			statement: unrunnable, determination: proven,
			verdict: trial.Concerns, grounds: []string{"unrunnable-property"}, isDetermined: true,
		},
		"no proof counts beside an unsound one": {
			statement: completeSpec, determination: proven, doubts: []bridge.Doubt{{Subject: "x", Cause: "sorry"}},
			verdict: trial.Fail, grounds: []string{"unsound-proof"},
		},
		"a refusal is a concern": {
			statement: completeSpec, determination: bridge.Determination{Statements: names, Theorems: refused},
			verdict: trial.Concerns, grounds: []string{"determining-a-model"}, searches: true, suggests: true,
		},
		"but not beside another proof": {
			statement:     completeSpec,
			determination: bridge.Determination{IsProven: true, Statements: names, Theorems: refused},
			verdict:       trial.Pass, isDetermined: true,
		},
		"assumed statements catch wrong copies": {
			statement: openAndComplete, assumesOpen: true, verdict: trial.Pass, searches: true,
		},
		"and determine nothing": {
			statement: openAndComplete, determination: proven, assumesOpen: true, verdict: trial.Pass,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			f := newFakeAudit(c.statement)
			f.lean.Proofs.Determination = c.determination
			f.lean.Proofs.Doubts = c.doubts
			f.lean.Proofs.AssumesOpen = c.assumesOpen
			result := f.run(t.Context(), t)
			expectAudit(t, result, c.verdict, c.grounds...)
			report := result.Report
			if report.Determined == nil || *report.Determined != c.isDetermined {
				t.Errorf("determined is %v, want %v", report.IsDetermined(), c.isDetermined)
			}
			if searches := report.Coverage != nil && report.Coverage.Sampled > 0; searches != c.searches {
				t.Errorf("coverage is %+v", report.Coverage)
			}
			if theorem := report.Determination.ToProve; strings.Contains(theorem, "% abs [complete]") != c.suggests {
				t.Errorf("the theorem to prove is %q", theorem)
			}
			for _, e := range result.Rows.Evidence {
				if evidence.SummaryOf(&e).IsDetermined != (c.isDetermined && e.Kind == evidence.Audit) {
					t.Errorf("the evidence of the %s is %s", e.Kind, e.Summary)
				}
			}
		})
	}
}

func TestHollowStatementsGetNoTheoremToProve(t *testing.T) {
	f := newFakeAudit(weakSpec)
	f.lean.Proofs.Determination.Statements = []string{"nonneg"}
	report := f.run(t.Context(), t).Report
	if report.Verdict != trial.Concerns || report.Determination.ToProve != "" {
		t.Errorf("got %s, with %q to prove", report.Verdict, report.Determination.ToProve)
	}
}
