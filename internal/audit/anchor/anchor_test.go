package anchor_test

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/audit/anchor"
	"github.com/leandiff/leandiff/internal/audit/fakeproofs"
	"github.com/leandiff/leandiff/internal/fakeside"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const largest = 200

// law is a clause about f, which doubles a number up to the largest.
type law = func(f func(int64) int64, n int64) bool

// statements aims at a call with every value of a clause's variable.
type statements struct {
	lean *fakeproofs.Lean
}

func newStatements(laws ...law) statements {
	double := fakeproofs.Model{
		Params:  []value.Type{{Kind: value.Int, Min: new(big.Int), Max: big.NewInt(largest)}},
		Returns: value.Type{Kind: value.Int, Min: new(big.Int)},
		Answer:  func(args []value.Value) value.Result { return fakeside.Int(2 * number(args[0])) },
	}
	var clauses []fakeproofs.Clause
	for _, holds := range laws {
		clauses = append(clauses, fakeproofs.Clause{Holds: func(e *fakeproofs.Env) bool {
			return holds(func(n int64) int64 { return e.Int(n) }, e.Var(0))
		}})
	}
	return statements{lean: fakeproofs.New([]fakeproofs.Model{double}, fakeproofs.Proven("p", clauses...))}
}

func number(v value.Value) int64 {
	n, _ := v.Int64()
	return n
}

func callOn(n int64) bridge.Call {
	return bridge.Call{Input: value.Call(value.NewInt(n)), Result: fakeside.Int(2 * n)}
}

func (s statements) Run(ctx context.Context, cases []bridge.Case) ([]bridge.Check, error) {
	return s.lean.Check(ctx, cases, value.Request{Variant: value.Variant{Feedback: true}})
}

func (s statements) Aim(bridge.Call, int) (cases []bridge.Case) {
	for _, clause := range s.lean.Proofs.Statements[0].Clauses {
		for n := range int64(largest + 1) {
			cases = append(cases, bridge.Case{Clause: clause, Input: callOn(n).Input})
		}
	}
	return cases
}

func (statements) NearAnswers(call bridge.Call) []value.Result {
	n := number(call.Result.Value)
	return []value.Result{fakeside.Int(n + 1), fakeside.Int(n - 1), fakeside.Int(n + 2), fakeside.Int(n - 2)}
}

func (s statements) LooseAnswers(_ context.Context, calls []bridge.Call) (answers [][]value.Result, err error) {
	for _, call := range calls {
		answers = append(answers, s.NearAnswers(call))
	}
	return answers, nil
}

func (statements) IsAssumed(_, _ bridge.Call) bool { return false }

func isRightAt(at int64) law {
	return func(f func(int64) int64, _ int64) bool { return f(at) == 2*at }
}

func stepsBy(step int64) law {
	return func(f func(int64) int64, n int64) bool { return f(n+step) == f(n)+2*step }
}

func doubles(f func(int64) int64, n int64) bool { return f(2*n) == 2*f(n) }

func textsOf(calls []bridge.Call) (texts []string) {
	for _, call := range calls {
		texts = append(texts, fmt.Sprint(call.Input.Args()[0], ":", call.Result))
	}
	return texts
}

func TestSuspectsIncludeTheCallsThatWereAssumed(t *testing.T) {
	graph := anchor.New(newStatements(stepsBy(2), isRightAt(0)))
	suspects, examined, err := graph.Suspects(t.Context(), []bridge.Call{callOn(6), callOn(7)})
	if err != nil {
		t.Fatal(err)
	}
	if got := textsOf(suspects); !slices.Equal(got, []string{"1:2"}) || examined != 8 {
		t.Errorf("got the suspects %v among %d calls, want 1 among those from 0 to 7", got, examined)
	}
}

func TestSettle(t *testing.T) {
	pairsUp := func(f func(int64) int64, n int64) bool { return f(n|1) == f(n&^1)+2 }
	isEven := func(f func(int64) int64, n int64) bool { return n != 1 || f(1)%2 == 0 }
	isNear := func(f func(int64) int64, n int64) bool { return n != 2 || 3 <= f(2) && f(2) <= 5 }
	hasDigits := func(f func(int64) int64, _ int64) bool { return 5*f(1)+f(2) == 14 }
	isDigit := func(f func(int64) int64, _ int64) bool { return f(2) < 5 }
	cases := map[string]struct {
		laws       []law
		root       int64
		isAnchored bool
		table      []string
	}{
		"a long chain upwards":              {laws: []law{stepsBy(1), isRightAt(largest)}, isAnchored: true},
		"a chain with no anchor":            {laws: []law{stepsBy(2), isRightAt(0)}, root: 1},
		"an anchor by halving":              {laws: []law{doubles, isRightAt(64)}, root: 1, isAnchored: true},
		"a closed set":                      {laws: []law{pairsUp}, root: 4, table: []string{"4:9", "5:11"}},
		"a call that no case makes":         {laws: []law{isRightAt(0)}, root: 4, table: []string{"4:9"}},
		"a law that no other answer solves": {laws: []law{hasDigits, isDigit}, root: 1, isAnchored: true},
		// Neither call is fixed by its own statement. But each answer that one allows, the other refuses.
		"a contradiction": {laws: []law{stepsBy(1), isEven, isNear}, root: 1, isAnchored: true},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			unanchored, err := anchor.New(newStatements(c.laws...)).Settle(t.Context(), callOn(c.root), 20_000)
			if err != nil {
				t.Fatal(err)
			}
			if (unanchored == nil) != c.isAnchored {
				t.Fatalf("got %+v", unanchored)
			}
			var table []string
			if unanchored != nil && len(unanchored.Tables) > 0 {
				table = textsOf(unanchored.Tables[0])
			}
			if !slices.Equal(table, c.table) {
				t.Errorf("got the table %v, want %v", table, c.table)
			}
		})
	}
}

func TestACaseThatIsNotDecidedAnchorsNothing(t *testing.T) {
	s := newStatements(isRightAt(3))
	s.lean.Mishap = func(c bridge.Case) value.Status {
		if c.StandIn != nil {
			return value.TimedOut
		}
		return value.Returned
	}
	unanchored, err := anchor.New(s).Settle(t.Context(), callOn(3), 1000)
	if err != nil || unanchored == nil || len(unanchored.Tables) > 0 {
		t.Errorf("got %+v and the error %v, want an unanchored call with no table", unanchored, err)
	}
}
