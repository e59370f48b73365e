package audit_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

func TestStatementsRunOnCPythonsAnswers(t *testing.T) {
	below := func(bound int64) clause {
		return clause{Holds: func(e *env) bool { return e.Int(e.Var(0)) < bound }}
	}
	idempotent := clause{Holds: func(e *env) bool { return e.Int(e.Int(e.Var(0))) == e.Int(e.Var(0)) }}
	// wrongAt returns a CPython that differs from the model of abs on one input.
	wrongAt := func(input, answer int64) func(int64) int64 {
		return func(n int64) int64 {
			if n == input {
				return answer
			}
			return magnitude(n)
		}
	}
	cases := map[string]struct {
		statement statement
		python    func(int64) int64
		// counterexample has its clause, its input, and the answers to its calls.
		counterexample string
		divergences    []string
	}{
		"true": {statement: proven("p", nonneg, sameSize), python: magnitude},
		"false, on the smallest input": {
			statement:      statement{Name: "p", Standing: "open", Clauses: []clause{nonneg, below(37), below(5)}},
			python:         magnitude,
			counterexample: "clause 1 on [37]: 37",
		},
		"true of the model alone": {
			statement:      proven("p", nonneg),
			python:         wrongAt(-17, -1),
			counterexample: "clause 0 on [-17]: -1",
			divergences:    []string{"-17"},
		},
		"true of both, where they differ": {
			statement:   proven("p", nonneg),
			python:      wrongAt(-17, 1),
			divergences: []string{"-17"},
		},
		"CPython's answer leads to another call": {
			statement:      proven("p", idempotent),
			python:         wrongAt(-17, -3),
			counterexample: "clause 0 on [-17]: -3 3 -3",
			divergences:    []string{"-17"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor([]model{abs}, c.statement)
			auditor.Pythons[0] = sideOf(onInt(c.python))
			got := ""
			if found := mustTestAll(t, auditor)[0].Counterexample; found != nil {
				got = fmt.Sprintf("clause %d on %s:", found.Clause, found.Input.Literals())
				for _, call := range found.Calls {
					got += " " + call.Result.String()
				}
			}
			if got != c.counterexample {
				t.Errorf("the counterexample is %q, want %q", got, c.counterexample)
			}
			var divergences []string
			for _, in := range auditor.Divergences() {
				divergences = append(divergences, in.Literals()...)
			}
			if !slices.Equal(slices.Compact(divergences), c.divergences) {
				t.Errorf("the divergences are %q, want %q", divergences, c.divergences)
			}
		})
	}
}

func TestInputsAreCountedAsTriedAndMet(t *testing.T) {
	positive := given(isPositive, nonneg)
	sameCall := clause{Holds: func(e *env) bool { return e.Int(0) == 0 }}
	auditor, _ := newAuditor([]model{abs}, proven("p", positive, sameCall, clause{NotRunnable: "unbounded"}))
	var got []int
	for _, tested := range mustTestAll(t, auditor)[0].Runs {
		got = append(got, tested.Tried, tested.Met)
	}
	if want := []int{141, 120, 141, 1, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("tried and met are %v, want %v", got, want)
	}
}

func TestAnInterruptedTestIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	auditor, _ := newAuditor([]model{abs}, proven("p", nonneg))
	auditor.Pythons[0] = fakeside.New(func(c *fakeside.Call) value.Result {
		cancel()
		return abs.Answer(c.Input.Args())
	})
	if _, err := testAll(ctx, auditor); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

func TestOn(t *testing.T) {
	cases := map[string]struct {
		input  int64
		python value.Result
		status value.Status
		want   bool
	}{
		"holds":                   {input: 3, python: fakeside.Int(3), status: value.Returned, want: false},
		"is false":                {input: 3, python: fakeside.Int(-3), status: value.Returned, want: true},
		"does not fit":            {input: 500, python: fakeside.Int(-3), status: value.Outside},
		"CPython does not answer": {input: 3, python: fakeside.Ends(value.TimedOut, ""), status: value.GaveUp},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor([]model{abs}, proven("p", nonneg))
			auditor.Pythons[0] = fakeside.New(func(*fakeside.Call) value.Result { return c.python })
			check, err := auditor.On(t.Context(), auditor.Statements[0].Clauses[0], value.Call(ints(c.input)...))
			if err != nil || check.Status != c.status || check.IsFalse != c.want {
				t.Errorf("got %+v and the error %v", check, err)
			}
		})
	}
}

func TestSupplied(t *testing.T) {
	pair := model{Name: "pair", Params: []value.Type{between(0, 9), between(0, 1)}}
	cases := map[string]struct {
		inOrder []value.Value
		byName  map[string]value.Value
		want    string
	}{
		"in order": {inOrder: ints(7, 1), want: "[7 1]"},
		"a name wins": {
			inOrder: ints(7, 1),
			byName:  map[string]value.Value{"a": value.NewInt(4)},
			want:    "[4 1]",
		},
		"the rest is filled in": {inOrder: ints(7), want: "[7 0] [7 1]"},
		"an unknown name": {
			byName: map[string]value.Value{"z": value.NewInt(4)},
			want:   "the statement has no variable z",
		},
		"outside the domain": {inOrder: ints(7, 2), want: "b must be int, within the model's domain"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor([]model{pair}, proven("p", nonneg))
			supplied, err := auditor.Supplied(auditor.Statements[0], c.inOrder, c.byName)
			var got []string
			if err != nil {
				got = append(got, err.Error())
			}
			for _, in := range supplied[0] {
				got = append(got, fmt.Sprint(in.Literals()))
			}
			slices.Sort(got)
			if text := strings.Join(slices.Compact(got), " "); text != c.want {
				t.Errorf("got %q, want %q", text, c.want)
			}
		})
	}
}

func TestAssumedAllocation(t *testing.T) {
	const raises = "for abs(0) the model returns 0, and CPython raises MemoryError when an allocation fails"
	cases := map[string]struct {
		// states returns those in which a MemoryError leaves the argument n.
		states     func(n int64) []value.Value
		isStateful bool
		witness    string
		isTorn     bool
	}{
		"nothing is allocated": {states: func(int64) []value.Value { return nil }},
		"the state is kept": {
			states:     func(n int64) []value.Value { return ints(n) },
			isStateful: true,
			witness:    raises,
		},
		"there is no state": {states: func(n int64) []value.Value { return ints(n + 1) }, witness: raises},
		"the state is torn": {
			states:     func(n int64) []value.Value { return ints(n, n+1) },
			isStateful: true,
			witness:    raises + ", and leaves its first argument as 1",
			isTorn:     true,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			auditor, _ := newAuditor([]model{abs})
			auditor.Models[0].Stateful = c.isStateful
			mustTestAll(t, auditor)
			python := fakeside.New(func(call *fakeside.Call) value.Result {
				return fakeside.Returns(value.NewContainer(value.List, c.states(call.Int(0))...))
			})
			problem, isTorn, err := auditor.AssumedAllocation(t.Context(), python)
			witness := ""
			if problem != nil {
				witness = problem.Witness
			}
			if err != nil || witness != c.witness || isTorn != c.isTorn {
				t.Errorf("got the witness %q, torn %v, and the error %v", witness, isTorn, err)
			}
		})
	}
}
