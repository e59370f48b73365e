package trial_test

// These tests are of evidence that did not run, or whose result could be lost. None of it may count towards a pass.

import (
	"context"
	"math/big"
	"path/filepath"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit/fakeproofs"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// whenAllocationsFail returns a side that is right, except that it gives a result while allocations fail.
func whenAllocationsFail(result value.Result) difftest.Side {
	return fakeside.New(func(c *fakeside.Call) value.Result {
		if c.Request.FailAllocations {
			return result
		}
		return fakeside.Int(c.Int(0))
	})
}

func TestAStageOfFailingAllocationsThatAnsweredNothingIsNoPass(t *testing.T) {
	for name, option := range map[string]string{"ifAllocFails": "fun n => [n]", "--fail-alloc": ""} {
		t.Run(name, func(t *testing.T) {
			model := identity()
			model.IfAllocFails = option
			job := jobOf(trial.OfModel(model))
			job.FailAllocations = option == ""
			report := (&machine{python: whenAllocationsFail(fakeside.Ends(value.TimedOut, ""))}).test(t, job).Report
			if report.Verdict != trial.Concerns || reasons(report) != "input-limits" {
				t.Errorf("got %s for %q", report.Verdict, reasons(report))
			}
		})
	}
}

func TestOnlyARunThatFailsAllocationsWithdrawsTheirFailure(t *testing.T) {
	store, err := findings.Open(t.Context(), filepath.Join(t.TempDir(), "leandiff.db"))
	testenv.Check(t, err)
	t.Cleanup(func() { testenv.Check(t, store.Close()) })
	crashes := whenAllocationsFail(fakeside.Ends(value.Crashed, "SIGSEGV"))
	for i, run := range []struct {
		python           difftest.Side
		failsAllocations bool
		stored           trial.Verdict
	}{
		{python: crashes, failsAllocations: true, stored: trial.Fail},
		{python: crashes, stored: trial.Fail},
		{failsAllocations: true, stored: trial.Pass},
	} {
		job := jobOf(trial.OfModel(identity()))
		job.FailAllocations = run.failsAllocations
		rows := (&machine{python: run.python}).test(t, job).Rows
		testenv.Check(t, store.SaveEvidence(t.Context(), rows.Evidence...))
		stored, err := store.Evidence(t.Context(), "")
		testenv.Check(t, err)
		if got := trial.Verdict(stored[0].Verdict); got != run.stored {
			t.Errorf("after run %d the evidence says %s, want %s", i+1, got, run.stored)
		}
	}
}

// absExcept returns a side for abs that gives a result on 7 for some of its attempts, counted from 0.
func absExcept(result value.Result, attempts ...int) difftest.Side {
	return fakeside.New(func(c *fakeside.Call) value.Result {
		if c.Int(0) == 7 && slices.Contains(attempts, c.Attempt) {
			return result
		}
		return absOf(c.Input.Args())
	})
}

func TestWhatDoesNotRecurInAnAuditIsNoPass(t *testing.T) {
	// The model's run makes attempt 0, and the first statement the next two: its run, and a rerun with that answer.
	cases := map[string]struct {
		statements []fakeproofs.Statement
		python     difftest.Side
		grounds    []string
	}{
		"a statement was false": {
			statements: []fakeproofs.Statement{completeSpec}, python: absExcept(fakeside.Int(-7), 1, 2),
			grounds: []string{"does-not-recur", "does-not-recur"},
		},
		"CPython differed from the model, and the statement held": {
			statements: []fakeproofs.Statement{completeSpec}, python: absExcept(fakeside.Int(8), 1, 2),
			grounds: []string{"does-not-recur"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			fake := newFakeAudit(c.statements...)
			fake.python = c.python
			expectAudit(t, fake.run(t.Context(), t), trial.Concerns, c.grounds...)
		})
	}
}

// mutableAudit is an audit whose model can answer as its one mutant.
type mutableAudit struct {
	*fakeAudit
	mutant fakeproofs.Function
}

func (m mutableAudit) StartModel(context.Context, *bridge.Model, int64) (trial.ModelSide, error) {
	return auditedSide{audit: m.fakeAudit, Side: fakeside.New(func(c *fakeside.Call) value.Result {
		if c.Request.Mutant > 0 {
			return m.mutant(c.Input.Args())
		}
		return absOf(c.Input.Args())
	})}, nil
}

func TestAnAuditTriesMutantsAfterASlowInputOrSaysThatItCouldNot(t *testing.T) {
	cases := map[string]struct {
		python  difftest.Side
		grounds []string
		// mutants is how many are among the wrong copies.
		mutants int
	}{
		"a slow input": {
			python: absExcept(fakeside.Ends(value.TimedOut, ""), 0), grounds: []string{"input-limits"}, mutants: 1,
		},
		"a difference that does not recur": {
			python: absExcept(fakeside.Int(8), 0), grounds: []string{"does-not-recur", "hollow-property"},
		},
	}
	others := newFakeAudit(completeSpec).run(t.Context(), t).Report.Coverage.WrongCopies
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			mutant := func(args []value.Value) value.Result { return fakeside.Returns(args[0]) }
			domain := value.Type{Kind: value.Int, Min: big.NewInt(-20), Max: big.NewInt(120)}
			lean := fakeproofs.New([]fakeproofs.Model{{
				Name: "abs", Params: []value.Type{domain}, Answer: absOf, Mutants: []fakeproofs.Function{mutant},
			}}, completeSpec)
			sides := mutableAudit{fakeAudit: &fakeAudit{lean: lean, prover: lean, python: c.python}, mutant: mutant}
			result, _ := auditWith(t, sides, lean.Proofs)
			expectAudit(t, result, trial.Concerns, c.grounds...)
			if got := result.Report.Coverage.WrongCopies - others; got != c.mutants {
				t.Errorf("%d mutants were tried, want %d", got, c.mutants)
			}
		})
	}
}

// auditWith returns an audit's result, and the steps that it told of.
func auditWith(t *testing.T, sides trial.Sides, proofs *bridge.Proofs) (result *trial.Result, steps []string) {
	t.Helper()
	tools := trial.Tools{Workspace: &workspace.Workspace{Root: t.TempDir()}, Sides: sides}
	tools.Progress = func(label string, _, total int) {
		if total == 0 {
			steps = append(steps, label)
		}
	}
	result, err := trial.Run(t.Context(), tools, jobOf(trial.OfProofs(proofs)))
	testenv.Check(t, err)
	return result, steps
}

func TestAnAuditTellsOfEachStep(t *testing.T) {
	fake := newFakeAudit(weakSpec, completeSpec)
	fake.lean.Proofs.Models[0].Sketch.Callable = "abs"
	_, steps := auditWith(t, fake, fake.lean.Proofs)
	for _, want := range []string{
		"abs: running the model",
		"abs: testing statement 1 of 2, nonneg",
		"abs: testing statement 2 of 2, complete",
		"abs: searching for wrong copies",
	} {
		if !slices.Contains(steps, want) {
			t.Errorf("it told of %q, and not of %q", steps, want)
		}
	}
}
