package audit_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/leandiff/leandiff/internal/audit"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/fakeside"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

func problemsOf(property *audit.Property) []string {
	var lines []string
	for _, p := range property.Problems {
		lines = append(lines, p.Procedure+" "+p.Subject+": "+p.Witness)
	}
	return lines
}

func TestAStatementThatIsFalseOnlyInABatchIsInDoubt(t *testing.T) {
	// An open statement gets two searches, and only the first meets the wrong answer, in its run and its rerun.
	auditor, _ := newAuditor([]model{abs}, statement{Name: "p", Standing: "open", Clauses: []clause{nonneg}})
	auditor.Pythons[0] = fakeside.New(func(c *fakeside.Call) value.Result {
		if c.Int(0) == 7 && c.Attempt < 2 {
			return fakeside.Int(-7)
		}
		return abs.Answer(c.Input.Args())
	})
	expectLines(t, problemsOf(mustTestAll(t, auditor)[0]), []string{
		"does-not-recur p: in the test of p, 1 inputs failed in a batch, but not alone in a fresh process; " +
			"on (7) the statement was false",
	})
}

func TestAStatementThatIsHardlyEverDecidedIsInDoubt(t *testing.T) {
	auditor, lean := newAuditor([]model{abs}, proven("p", nonneg))
	lean.Mishap = stopping(value.TimedOut, func(c bridge.Case) bool {
		return c.Clause != auditor.Call && variableOf(c) != 0
	})
	expectLines(t, problemsOf(mustTestAll(t, auditor)[0]), []string{
		"input-limits p: in the test of p, 140 of 141 inputs ended in a limit",
	})
}

// slowRunner charges the same work for each case, and takes a time over it that depends on the machine.
type slowRunner struct {
	checker.Runner
	work, time time.Duration
}

func (s slowRunner) Check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	count := time.Duration(len(cases))
	time.Sleep(count * s.time)
	if request.Charge != nil {
		request.Charge(count * s.work)
	}
	return s.Runner.Check(ctx, cases, request)
}

func TestASlowClauseGetsTheSameInputsOnAnyMachine(t *testing.T) {
	const work = 20 * time.Millisecond
	machines := []struct {
		jobs int
		time time.Duration
	}{{jobs: 4, time: work}, {jobs: 1, time: work}, {jobs: 2, time: 10 * work}}
	var tried []int
	for _, machine := range machines {
		synctest.Test(t, func(t *testing.T) {
			auditor, lean := newAuditor([]model{intModel("abs", -1<<40, 1<<40, magnitude)}, proven("p", nonneg))
			auditor.Options.Jobs = machine.jobs
			auditor.Runner = slowRunner{Runner: lean, work: work, time: machine.time}
			property := mustTestAll(t, auditor)[0]
			expectLines(t, problemsOf(property), nil)
			tried = append(tried, property.Runs[0].Tried)
		})
	}
	// A search has 10 s of work.
	if want := []int{500, 500, 500}; !slices.Equal(tried, want) {
		t.Errorf("it was tried on %v inputs, want %v", tried, want)
	}
}

func TestUnansweredSamplesDoNotShowThatNoAllocationFails(t *testing.T) {
	cases := map[string]struct {
		isSlow func(n int64) bool
		want   string
	}{
		"the first few are slow": {func(n int64) bool { return magnitude(n) < 3 }, "allocation-assumed"},
		"all are slow":           {func(int64) bool { return true }, "input-limits"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor([]model{abs})
			mustTestAll(t, auditor)
			python := fakeside.New(func(call *fakeside.Call) value.Result {
				if c.isSlow(call.Int(0)) {
					return fakeside.Ends(value.TimedOut, "")
				}
				return fakeside.Returns(value.NewContainer(value.List, call.Input.Args()...))
			})
			problem, _, err := auditor.AssumedAllocation(t.Context(), python)
			if err != nil || problem == nil || problem.Procedure != c.want {
				t.Errorf("got %+v and the error %v, want %s", problem, err, c.want)
			}
		})
	}
}
