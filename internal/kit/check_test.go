package kit

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/trial"
)

func TestAnExampleNeedsItsVerdictAndItsReason(t *testing.T) {
	expected := Expectation{Verdict: trial.Concerns, Procedure: "hollow-property"}
	for name, c := range map[string]struct {
		verdict trial.Verdict
		reason  string
		isOK    bool
	}{
		"both":            {trial.Concerns, "hollow-property", true},
		"another reason":  {trial.Concerns, "too-few-inputs", false},
		"another verdict": {trial.Fail, "hollow-property", false},
	} {
		problem := difftest.Problem{Procedure: c.reason, Witness: "at /scratch/Example.lean:7"}
		report := &trial.Report{Verdict: c.verdict, Problems: []difftest.Problem{problem}}
		got := (&Procedure{File: "kit/mine.md"}).judge(&runner.Result{Targets: []*trial.Report{report}}, expected)
		if got.OK != c.isOK || got.Reasons[0].Witness != "at kit/mine.md:7" {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestACheckHasTheGravestVerdict(t *testing.T) {
	right, wrong, broken := &Example{OK: true}, &Example{Verdict: trial.Pass}, &Example{Verdict: trial.Error}
	result := &CheckResult{Verdict: trial.Pass}
	for i, c := range []struct {
		defective, clean *Example
		soFar            trial.Verdict
	}{
		{right, right, trial.Pass},
		{wrong, right, trial.Fail},
		{right, right, trial.Fail},
		{right, broken, trial.Error},
		{wrong, right, trial.Error},
	} {
		result.add(&Checked{Defective: c.defective, Clean: c.clean, Verdict: verdictOf(c.defective, c.clean)})
		if result.Verdict != c.soFar {
			t.Errorf("after %d procedures: got %s, want %s", i+1, result.Verdict, c.soFar)
		}
	}
	if result.Caught != 3 || result.Passed != 4 {
		t.Errorf("got %d caught and %d passed, want 3 and 4", result.Caught, result.Passed)
	}
}

func TestChoosingProcedures(t *testing.T) {
	kit := builtIns(t)
	chosen, err := kit.choose([]string{"too-few-values", "hollow-property", "too-few-inputs"})
	testenv.Check(t, err)
	if len(chosen) != 2 || chosen[0].ID != "too-few-inputs" || chosen[1].ID != "hollow-property" {
		t.Errorf("got %v", chosen)
	}
	if _, err := kit.choose([]string{"hollow"}); err == nil || !strings.Contains(err.Error(), "mean hollow-property?") {
		t.Errorf("got %v", err)
	}
}
