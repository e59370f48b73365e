package audit_test

import (
	"reflect"
	"testing"

	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/fakeside"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

var (
	// narrowed leaves the answers from 100 on open.
	narrowed = mentioning(100, proven("narrowed", given(func(n int64) bool { return n < 100 }, sameSize)))
	restated = proven("restated", clause{Restates: true, Holds: func(e *env) bool {
		return e.Int(e.Var(0)) == magnitude(e.Var(0))
	}})

	stepsByTwo = law(func(here, next int64) bool { return next == here+2 })
	zeroAtZero = given(isZero, clause{Holds: func(e *env) bool { return e.Int(0) == 0 }})

	// reciprocal is 12 // a, which raises at 0.
	reciprocal = model{
		Name:     "reciprocal",
		Params:   []value.Type{between(0, 120)},
		CanRaise: true,
		Answer: func(args []value.Value) value.Result {
			n, _ := args[0].Int64()
			if n == 0 {
				return fakeside.Raises("ZeroDivisionError", "division by zero")
			}
			return fakeside.Int(12 / n)
		},
	}
	quotient = given(isPositive, clause{Holds: func(e *env) bool {
		return e.Call(0, e.Vars...).Value == value.NewInt(12/e.Var(0))
	}})
)

func TestAssess(t *testing.T) {
	natural := abs
	natural.Returns = between(0, 1000)
	identity := intModel("id", 0, 20, func(n int64) int64 { return n })
	isSelf := clause{Holds: func(e *env) bool { return e.Int(e.Var(0)) == e.Var(0) }}
	never := given(func(int64) bool { return false }, nonneg)
	unbounded := clause{Text: "∃ k, f k = a", NotRunnable: "k is unbounded"}
	raisesAtZero := given(isZero, clause{Holds: func(e *env) bool {
		return e.Call(0, e.Vars...).Exception.Class == "ZeroDivisionError"
	}})
	cases := map[string]struct {
		model      model
		statements []statement
		want       []string
	}{
		"no property": {model: abs, want: []string{"no-property abs"}},
		"complete":    {model: abs, statements: []statement{proven("p", nonneg, sameSize)}},
		"a weak postcondition": {
			model:      abs,
			statements: []statement{proven("nonneg", nonneg)},
			want: []string{
				"hollow-property nonneg: no proven statement is false of a function that always returns 0 " +
					"for abs(1) the model returns 1, and this returns 0",
				"one input for abs(0) the model returns 0, and this returns 1",
			},
		},
		"a narrowed hypothesis": {
			model:      abs,
			statements: []statement{proven("nonneg", nonneg), narrowed},
			want: []string{
				"hollow-property abs: no proven statement is false of the model with another answer " +
					"for one input for abs(100) the model returns 100, and this returns 101",
			},
		},
		"the type rules out what the statement does not": {
			model:      natural,
			statements: []statement{proven("p", sameSize)},
		},
		"an open statement catches nothing": {
			model:      abs,
			statements: []statement{proven("p", sameSize), {Name: "q", Standing: "open", Clauses: []clause{nonneg}}},
			want:       []string{"returns its argument 1", "for abs(1) the model returns 1, and this returns -1"},
		},
		"nothing about the exception": {
			model:      reciprocal,
			statements: []statement{proven("p", quotient)},
			want:       []string{"for reciprocal(0) the model raises ZeroDivisionError"},
		},
		"the exception's class, and not its message": {
			model:      reciprocal,
			statements: []statement{proven("p", quotient, raisesAtZero)},
		},
		"a recurrence with its base case": {
			model:      double,
			statements: []statement{proven("p", stepsByTwo, zeroAtZero)},
		},
		"a recurrence with none": {
			model:      double,
			statements: []statement{proven("p", stepsByTwo)},
			want:       []string{"adds 1 to the model's answer for double(0) the model returns 0, and this returns 1"},
		},
		"a base case out of the law's reach": {
			model:      double,
			statements: []statement{proven("p", given(isPositive, stepsByTwo)), proven("q", zeroAtZero)},
			want: []string{
				"vacuous-property p",
				"vacuous-property q",
				"adds 1 to the model's answer where its input has a number over 0 for double(1)",
			},
		},
		"a law beyond a narrowed hypothesis": {
			model: identity,
			statements: []statement{
				mentioning(10, proven("small", given(func(n int64) bool { return n <= 10 }, isSelf))),
				proven("rises", law(func(here, next int64) bool { return here < next })),
			},
			want: []string{
				"vacuous-property small",
				"adds 1 to the model's answer where its input has a number over 10",
				"for id(20)",
			},
		},
		"vacuous": {
			model:      abs,
			statements: []statement{proven("p", nonneg, sameSize), proven("never", never)},
			want:       []string{"vacuous-property never: 0 of 141 inputs met the hypotheses of never"},
		},
		"unrunnable": {
			model:      abs,
			statements: []statement{proven("p", nonneg, sameSize, unbounded)},
			want: []string{
				"unrunnable-property p: `∃ k, f k = a` in p cannot be run, so it was not checked: k is unbounded",
			},
		},
		"no witness is shown that an unrunnable clause may refute": {
			model:      abs,
			statements: []statement{proven("p", nonneg, unbounded)},
			want:       []string{"unrunnable-property p"},
		},
		"restated": {
			model:      abs,
			statements: []statement{restated},
			want: []string{
				"restated-definition restated: restated only says the definition of abs again",
				"no proven statement that goes beyond the definition is false of a function that always returns its",
				"for one input",
			},
		},
		"restated beside a complete statement": {
			model:      abs,
			statements: []statement{restated, proven("p", nonneg, sameSize)},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor([]model{c.model}, c.statements...)
			lines, _ := mustAssess(t, auditor, mustTestAll(t, auditor), nil)
			expectLines(t, lines, c.want)
		})
	}
}

func TestCoverage(t *testing.T) {
	computing := quotient
	computing.Computes = true
	cases := map[string]struct {
		model      model
		statements []statement
		want       hollow.Coverage
	}{
		"complete": {
			model:      abs,
			statements: []statement{proven("p", nonneg, sameSize)},
			want:       hollow.Coverage{WrongCopies: 12, Caught: 12, Sampled: 141, Unspoken: []string{}},
		},
		"narrowed": {
			model:      abs,
			statements: []statement{proven("nonneg", nonneg), narrowed},
			want:       hollow.Coverage{WrongCopies: 12, Caught: 12, Sampled: 141, Open: 21, Unspoken: []string{}},
		},
		"an exception is unspoken": {
			model:      reciprocal,
			statements: []statement{proven("p", quotient)},
			want: hollow.Coverage{
				WrongCopies: 14, Caught: 14, Sampled: 121, Open: 1, Unspoken: []string{"ZeroDivisionError"},
			},
		},
		"an argument is computed": {
			model:      reciprocal,
			statements: []statement{proven("p", computing)},
			want: hollow.Coverage{
				WrongCopies: 20, Caught: 20, Sampled: 79, Open: 1, Unspoken: []string{"ZeroDivisionError"},
				IsEstimate: true,
			},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor([]model{c.model}, c.statements...)
			_, coverage := mustAssess(t, auditor, mustTestAll(t, auditor), nil)
			if !reflect.DeepEqual(*coverage, c.want) {
				t.Errorf("got %+v, want %+v", *coverage, c.want)
			}
		})
	}
}

func TestOnlyAMutantThatDiffersAndSurvivesIsAWitness(t *testing.T) {
	mutated := abs
	mutated.Mutants = append(mutated.Mutants,
		onInt(func(n int64) int64 { return -n }),
		onInt(magnitude),
		onInt(func(n int64) int64 { return min(magnitude(n), max(-n, 110)) }),
	)
	differences := map[int][]value.Input{1: {value.Call(ints(1)...)}, 3: {value.Call(ints(111)...)}}
	auditor, _ := newAuditor([]model{mutated}, proven("nonneg", nonneg), narrowed)
	lines, _ := mustAssess(t, auditor, mustTestAll(t, auditor), differences)
	expectLines(t, lines, []string{
		"the mutant at Fake.lean:3 for abs(111) the model returns 111, and this returns 110",
		"for one input",
	})
}

func TestStatementsThatOnlyRelateTwoModels(t *testing.T) {
	negate := func(n int64) int64 { return -n }
	models := []model{intModel("encode", -9, 9, negate), intModel("decode", -9, 9, negate)}
	roundTrip := proven("roundTrip", clause{Holds: func(e *env) bool {
		return e.Call(1, e.Call(0, e.Vars...).Value).Value == e.Vars[0]
	}})
	decodes := proven("decodes", clause{Holds: func(e *env) bool {
		return e.Call(1, e.Vars...).Value == value.NewInt(-e.Var(0))
	}})
	decodes.IsAboutOthers = true
	restatesOther := decodes
	restatesOther.Clauses = []clause{{Holds: decodes.Clauses[0].Holds, Restates: true}}
	// A wrong answer must lie in the domain of the other model, or the round trip cannot be run on it.
	models[0].Returns = between(-9, 9)
	cases := map[string]struct {
		statements []statement
		want       []string
	}{
		"alone": {
			statements: []statement{roundTrip},
			want: []string{
				"returns its argument 1, while in the place of decode is one that returns its argument 1",
			},
		},
		"with the other model only restated": {
			statements: []statement{roundTrip, restatesOther},
			want:       []string{"while in the place of decode is one that returns its argument 1"},
		},
		"with the other model determined": {statements: []statement{roundTrip, decodes}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor(models, c.statements...)
			lines, _ := mustAssess(t, auditor, mustTestAll(t, auditor), nil)
			expectLines(t, lines, c.want)
		})
	}
}

func TestARewriteIsTriedThoroughlyBeforeItIsShown(t *testing.T) {
	// This stands for a base case that lies in the part of a long range which only a thorough case tries.
	deepBaseCase := clause{Holds: func(e *env) bool {
		isRight := e.Int(e.Var(0)) == 2*e.Var(0)
		e.Int(0)
		return isRight || !e.IsThorough
	}}
	auditor, _ := newAuditor([]model{double}, proven("p", stepsByTwo, deepBaseCase))
	lines, _ := mustAssess(t, auditor, mustTestAll(t, auditor), nil)
	expectLines(t, lines, nil)
}

func TestAnObjectThatCannotBeRunStillHasItsUnspokenMethodsNamed(t *testing.T) {
	auditor, _ := newAuditor([]model{abs}, proven("p", clause{NotRunnable: "it is about an object"}))
	auditor.Call = nil
	auditor.Models[0].Methods = []*bridge.Model{{Name: "push"}, {Name: "pop"}}
	auditor.Statements[0].Calls = []string{"abs", "push"}
	lines, coverage := mustAssess(t, auditor, mustTestAll(t, auditor), nil)
	expectLines(t, lines, []string{"unrunnable-property p", "no-property pop"})
	if coverage != nil {
		t.Errorf("got the coverage %+v", coverage)
	}
}
