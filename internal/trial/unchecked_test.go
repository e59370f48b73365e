package trial_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/fakeproofs"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/trial"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// misjudged is false of the model and of every wrong copy. Only a faulty test of a theorem could be.
var misjudged = fakeproofs.Clause{Holds: func(e *fakeproofs.Env) bool {
	e.Int(e.Var(0))
	return false
}}

func TestAProvenStatementThatLooksFalseOfTheModelIsOurError(t *testing.T) {
	fake := newFakeAudit(fakeproofs.Proven("theorem", misjudged))
	fake.lean.Proofs.Statements[0].PromisedBy = "Doc/library/functions.rst"
	result := fake.run(t.Context(), t)
	report := result.Report
	if report.Verdict != trial.Concerns || len(report.Findings) > 0 || len(result.Files) > 0 {
		t.Fatalf("got %s, %d findings and %d files", report.Verdict, len(report.Findings), len(result.Files))
	}
	isOurs := func(p difftest.Problem) bool {
		return p.Procedure == "unrunnable-property" &&
			strings.Contains(p.Witness, "a = 0. That is an error in leandiff")
	}
	if !slices.ContainsFunc(report.Problems, isOurs) {
		t.Errorf("the problems are %+v", report.Problems)
	}
	if report.Properties[0].Clauses[0].NotRunnable == "" {
		t.Errorf("the clause is reported as run: %+v", report.Properties[0])
	}
	if report.Coverage != nil && report.Coverage.Caught > 0 {
		t.Errorf("it catches %d wrong copies", report.Coverage.Caught)
	}
}

func TestAProvenStatementIsStillFalseWhereThereIsAReason(t *testing.T) {
	t.Run("CPython differs from the model", func(t *testing.T) {
		fake := newFakeAudit(weakSpec)
		fake.python = fakeside.New(func(c *fakeside.Call) value.Result { return fakeside.Int(c.Int(0)) })
		expectAudit(t, fake.run(t.Context(), t), trial.Fail, "divergence", "property")
	})
	t.Run("the proof is not sound", func(t *testing.T) {
		fake := newFakeAudit(fakeproofs.Proven("small", absIsSmall))
		fake.lean.Proofs.Doubts = []bridge.Doubt{{Subject: "small", Cause: "sorry"}}
		expectAudit(t, fake.run(t.Context(), t), trial.Fail, "property", "unsound-proof")
	})
}

func TestAStatementThatLeavesTheDomainDrawsAWarning(t *testing.T) {
	// The domain goes from -20 to 120.
	isEven := fakeproofs.Clause{Holds: func(e *fakeproofs.Env) bool { return e.Int(-e.Var(0)) == e.Int(e.Var(0)) }}
	within := isEven
	within.Given = func(e *fakeproofs.Env) bool { return e.Var(0) <= 20 }
	fake := newFakeAudit(completeSpec, fakeproofs.Proven("even", isEven), fakeproofs.Proven("within", within))
	result := fake.run(t.Context(), t)
	expectAudit(t, result, trial.Pass)
	if got := result.Report.Warnings; len(got) != 1 || !strings.HasSuffix(got[0], ": even") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestACounterexampleStaysWithTheModelsThatItsStatementCalls(t *testing.T) {
	first := newFakeAudit(completeSpec, openAndFalse)
	kept := keptCounterexample(t, first.run(t.Context(), t))
	fake := newFakeAudit(completeSpec)
	fake.past.Counterexamples = append(fake.past.Counterexamples, kept)
	fake.lean.Proofs.Bystanders = first.lean.Proofs.Statements[1:]
	expectAudit(t, fake.run(t.Context(), t), trial.Pass)
	reader := evidence.NewReader(nil)
	if got, want := reader.Covers(fake.lean.Proofs), reader.Covers(first.lean.Proofs); got != want {
		t.Errorf("a review covers %s, and covered %s while the statement belonged to the model", got, want)
	}
}
