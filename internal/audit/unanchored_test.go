package audit_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

// pairModel returns a model of two ints, each from 0 to 9.
func pairModel(name string, f func(a, b int64) int64) model {
	answer := func(args []value.Value) value.Result {
		a, _ := args[0].Int64()
		b, _ := args[1].Int64()
		return fakeside.Int(f(a, b))
	}
	return model{Name: name, Params: []value.Type{between(0, 9), between(0, 9)}, Answer: answer}
}

// computed returns a clause whose calls cannot be run backwards, so that its cases have to be guessed.
func computed(holds func(e *env, a, b int64) bool) clause {
	return clause{
		Holds:    func(e *env) bool { return holds(e, e.Var(0), e.Var(len(e.Vars)-1)) },
		Reaching: func(args []value.Value) [][]value.Value { return [][]value.Value{make([]value.Value, len(args))} },
		Computes: true,
	}
}

func TestLawsFixOnlyWhatIsAnchored(t *testing.T) {
	larger := pairModel("max", func(a, b int64) int64 { return max(a, b) })
	sum := pairModel("add", func(a, b int64) int64 { return a + b })
	commutes := computed(func(e *env, a, b int64) bool { return e.Int(a, b) == e.Int(b, a) })
	chooses := computed(func(e *env, a, b int64) bool { return e.Int(a, b) == a || e.Int(a, b) == b })
	atLeastFirst := computed(func(e *env, a, b int64) bool { return a <= e.Int(a, b) })
	keepsAtZero := computed(func(e *env, a, _ int64) bool { return e.Int(a, 0) == a })
	rises := computed(func(e *env, a, b int64) bool { return e.Int(a, b+1) == e.Int(a, b)+1 })
	risesBesideZero := given(isPositive, rises)

	stepsByFour := computed(func(e *env, a, _ int64) bool { return e.Int(a+2) == e.Int(a)+4 })
	startsAt := func(n int64) clause { return computed(func(e *env, _, _ int64) bool { return e.Int(n) == 2*n }) }
	wide := intModel("double", 0, 120, func(n int64) int64 { return 2 * n })

	cases := map[string]struct {
		model   model
		clauses []clause
		want    []string
	}{
		"through a less simple call":   {model: larger, clauses: []clause{commutes, chooses, atLeastFirst}},
		"a recurrence in one argument": {model: sum, clauses: []clause{keepsAtZero, rises}},
		"two base cases":               {model: wide, clauses: []clause{stepsByFour, startsAt(0), startsAt(1)}},
		"far base cases":               {model: wide, clauses: []clause{stepsByFour, startsAt(99), startsAt(100)}},
		"a remainder with no base case": {
			model:   wide,
			clauses: []clause{stepsByFour, startsAt(0)},
			want:    []string{"where its input has a number n with n % 2 == 1 for double(1) the model returns 2"},
		},
		"a table": {
			model:   larger,
			clauses: []clause{commutes, chooses},
			want:    []string{"these answers in the place of its own: max(0, 1) returns 0 max(1, 0) returns 0"},
		},
		"the missing case follows by symmetry": {model: sum, clauses: []clause{keepsAtZero, risesBesideZero, commutes}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor([]model{c.model}, proven("p", c.clauses...))
			lines, coverage := mustAssess(t, auditor, mustTestAll(t, auditor), nil)
			expectLines(t, withProcedure(lines, "hollow-property"), c.want)
			if isHollow := len(c.want) > 0; coverage.IsUnanchored != isHollow || (coverage.Open > 0) != isHollow {
				t.Errorf("got the coverage %+v", *coverage)
			}
		})
	}
}

func TestAnUnanchoredAnswerIsAProblemWithNoSecondFunctionToShow(t *testing.T) {
	// Any multiple of a·(a-1) could be added, which is none of the copies that are tried.
	square := intModel("square", 0, 60, func(n int64) int64 { return (n + 1) * (n + 1) })
	thirdDifference := computed(func(e *env, a, _ int64) bool {
		return e.Int(a+3)-3*e.Int(a+2)+3*e.Int(a+1)-e.Int(a) == 0
	})
	starts := computed(func(e *env, _, _ int64) bool { return e.Int(0) == 1 && e.Int(1) == 4 })
	auditor, _ := newAuditor([]model{square}, proven("p", thirdDifference, starts))
	lines, _ := mustAssess(t, auditor, mustTestAll(t, auditor), nil)
	expectLines(t, lines, []string{"nothing anchors square("})
}
