package audit_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/panics"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// stopping returns a mishap that ends the cases that match with a status.
func stopping(status value.Status, matches func(bridge.Case) bool) func(bridge.Case) value.Status {
	return func(c bridge.Case) value.Status {
		if matches(c) {
			return status
		}
		return value.Returned
	}
}

func variableOf(c bridge.Case) int64 {
	n, _ := c.Input.Args()[0].Int64()
	return n
}

func hasSingleWrongAnswer(c bridge.Case) bool { return c.StandIn != nil && len(c.StandIn.Calls) == 1 }

func TestSkippedCasesCatchNoWrongAnswer(t *testing.T) {
	for name, status := range map[string]value.Status{"timeouts": value.TimedOut, "crashes": value.Crashed} {
		t.Run(name, func(t *testing.T) {
			auditor, lean := newAuditor([]model{abs}, proven("nonneg", nonneg), narrowed)
			properties := mustTestAll(t, auditor)
			// The wrong answers for 5 are undecided, and stop their batch long before it reaches the open inputs.
			lean.Mishap = stopping(status, func(c bridge.Case) bool {
				return hasSingleWrongAnswer(c) && variableOf(c) == 5
			})
			lines, coverage := mustAssess(t, auditor, properties, nil)
			expectLines(t, lines, []string{"for abs(100) the model returns 100, and this returns 101"})
			if coverage.Sampled != 140 || coverage.Open != 21 {
				t.Errorf("%d of %d inputs are open, want 21 of 140", coverage.Open, coverage.Sampled)
			}
		})
	}
}

func TestInputsThatNoCaseReachedAreNotCountedAsSampled(t *testing.T) {
	auditor, lean := newAuditor([]model{abs}, proven("p", nonneg, sameSize))
	properties := mustTestAll(t, auditor)
	timeouts := 0
	lean.Mishap = stopping(value.TimedOut, func(c bridge.Case) bool {
		isSlow := hasSingleWrongAnswer(c) && c.Clause != auditor.Call && variableOf(c) > 50
		if isSlow {
			timeouts++
		}
		return isSlow
	})
	auditor.Options.Jobs = 1
	_, coverage := mustAssess(t, auditor, properties, nil)
	// Only the inputs up to 50 are decided. The wrong answers for the others time out, or are skipped.
	if coverage.Sampled != 71 || coverage.Open != 0 || timeouts != 30 {
		t.Errorf("%d of %d inputs are open after %d timeouts", coverage.Open, coverage.Sampled, timeouts)
	}
}

func TestWrongAnswersThatAreHardlyEverDecidedAreAProblem(t *testing.T) {
	auditor, lean := newAuditor([]model{abs}, proven("p", nonneg, sameSize))
	properties := mustTestAll(t, auditor)
	lean.Mishap = stopping(value.GaveUp, func(c bridge.Case) bool {
		return hasSingleWrongAnswer(c) && c.Clause != auditor.Call && magnitude(variableOf(c)) > 2
	})
	lines, _ := mustAssess(t, auditor, properties, nil)
	expectLines(t, lines, []string{"unrunnable-property p: on 136 of 141 inputs"})
}

func TestOneTimeoutDoesNotLetAWrongCopySurvive(t *testing.T) {
	// Only the input 120 catches the mutant, and the difference that is known of it is of no help.
	mutated := abs
	mutated.Mutants = append(mutated.Mutants, onInt(func(n int64) int64 { return magnitude(n % 120) }))
	unreached := sameSize
	unreached.Reaching = func([]value.Value) [][]value.Value { return nil }
	auditor, lean := newAuditor([]model{mutated}, proven("p", unreached))
	properties := mustTestAll(t, auditor)

	var once sync.Once
	auditor.Runner = meddling{Runner: lean, meddle: func(request value.Request, checks []bridge.Check) []bridge.Check {
		if request.Mutant == 1 && len(checks) > 100 {
			once.Do(func() {
				clear(checks)
				checks[0].Status = value.TimedOut
			})
		}
		return checks
	}}
	lines, _ := mustAssess(t, auditor, properties, map[int][]value.Input{1: {value.Call(ints(120)...)}})
	if all := strings.Join(lines, "\n"); strings.Contains(all, "mutant") {
		t.Errorf("the mutant survived:\n%s", all)
	}
}

func TestAStatementIsTestedPastMishaps(t *testing.T) {
	// The statement is false from 100 on, which comes after the inputs that have mishaps.
	small := clause{Holds: func(e *env) bool { return e.Int(e.Var(0)) < 100 }}
	hasMishap := func(n int64) bool { return 0 < n && n < 9 }
	cases := map[string]struct {
		lean, python value.Status
	}{
		"the clause times out":   {lean: value.TimedOut, python: value.Returned},
		"the clause crashes":     {lean: value.Crashed, python: value.Returned},
		"CPython times out once": {lean: value.Returned, python: value.TimedOut},
		"CPython crashes once":   {lean: value.Returned, python: value.Crashed},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, lean := newAuditor([]model{abs}, proven("p", small))
			lean.Mishap = stopping(c.lean, func(c bridge.Case) bool {
				return c.Clause != auditor.Call && hasMishap(variableOf(c))
			})
			auditor.Pythons[0] = fakeside.New(func(call *fakeside.Call) value.Result {
				if c.python != value.Returned && call.Attempt == 0 && hasMishap(call.Int(0)) {
					return fakeside.Ends(c.python, "")
				}
				return abs.Answer(call.Input.Args())
			})
			property := mustTestAll(t, auditor)[0]
			if found := property.Counterexample; found == nil || found.Input.Literals()[0] != "100" {
				t.Fatalf("the counterexample is %+v, want 100", found)
			}
			if count := property.Counterexample.Count; count != 21 {
				t.Errorf("it is false on %d inputs, want 21", count)
			}
		})
	}
}

func TestAClauseThatIsNeverDecidedDoesNotPass(t *testing.T) {
	auditor, lean := newAuditor([]model{double}, proven("p", nonneg))
	lean.Mishap = stopping(value.Crashed, func(c bridge.Case) bool { return c.Clause != auditor.Call })
	lines, _ := mustAssess(t, auditor, mustTestAll(t, auditor), nil)
	expectLines(t, lines, []string{"vacuous-property p: 0 of 0 inputs"})
}

// meddling is a runner whose checks a test may change.
type meddling struct {
	checker.Runner
	meddle func(value.Request, []bridge.Check) []bridge.Check
	err    error
}

func (m meddling) Check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	if m.err != nil {
		return nil, m.err
	}
	checks, err := m.Runner.Check(ctx, cases, request)
	return m.meddle(request, checks), err
}

func TestABrokenReplyIsAnError(t *testing.T) {
	silent := fakeside.Func(func(context.Context, value.Request) ([]value.Outcome, error) { return nil, nil })
	dropOne := func(_ value.Request, checks []bridge.Check) []bridge.Check { return checks[1:] }
	cases := map[string]struct {
		python difftest.Side
		runner *meddling
		want   string
	}{
		"CPython's is no reply":     {python: fakeside.Replying("\x00"), want: "unknown mark"},
		"CPython's is too short":    {python: silent, want: "abs: CPython gave 0 outcomes for"},
		"the runner fails":          {runner: &meddling{err: errors.New("a broken frame")}, want: "a broken frame"},
		"the runner's is too short": {runner: &meddling{meddle: dropOne}, want: "gave 140 checks for 141 cases"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, lean := newAuditor([]model{abs}, proven("p", nonneg))
			if c.python != nil {
				auditor.Pythons[0] = c.python
			}
			if c.runner != nil {
				c.runner.Runner = lean
				auditor.Runner = c.runner
			}
			_, err := testAll(t.Context(), auditor)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got the error %v, want %q", err, c.want)
			}
		})
	}
}

func TestAPanicWhileAWrongCopyIsTriedIsAnError(t *testing.T) {
	mutated := abs
	mutated.Mutants = append(mutated.Mutants, func([]value.Value) value.Result { panic("in a goroutine") })
	auditor, _ := newAuditor([]model{mutated}, proven("p", nonneg, sameSize))
	differences := map[int][]value.Input{1: {value.Call(ints(1)...)}}
	_, _, err := auditor.Assess(t.Context(), mustTestAll(t, auditor), differences)
	if _, isPanic := errors.AsType[*panics.Error](err); !isPanic {
		t.Errorf("got the error %v", err)
	}
}
