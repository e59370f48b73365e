package hollow_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/fakeproofs"
	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

// law is a clause about f, and one variable.
type law = func(f func(int64) int64, n int64) bool

// specificationOf returns one of a model that negates a number from -40 to 40. Every input has met each law.
func specificationOf(t *testing.T, laws ...law) *hollow.Specification {
	t.Helper()
	const largest = 40
	numbers := value.Type{Kind: value.Int, Min: big.NewInt(-largest), Max: big.NewInt(largest)}
	negate := fakeproofs.Model{Name: "neg", Params: []value.Type{numbers}, Returns: numbers}
	negate.Answer = func(args []value.Value) value.Result {
		n, _ := args[0].Int64()
		return fakeside.Int(-n)
	}
	var clauses []fakeproofs.Clause
	for _, holds := range laws {
		clauses = append(clauses, fakeproofs.Clause{Holds: func(e *fakeproofs.Env) bool {
			return holds(func(n int64) int64 { return e.Int(n) }, e.Var(0))
		}})
	}
	lean := fakeproofs.New([]fakeproofs.Model{negate}, fakeproofs.Proven("p", clauses...))

	inputs := []value.Input{value.Call(value.NewInt(0))}
	for n := int64(1); n <= largest; n++ {
		inputs = append(inputs, value.Call(value.NewInt(n)), value.Call(value.NewInt(-n)))
	}
	s := &hollow.Specification{Checker: checker.Checker{Proofs: lean.Proofs, Runner: lean}, Noun: "law"}
	for _, clause := range lean.Proofs.Statements[0].Clauses {
		s.Clauses = append(s.Clauses, &hollow.Clause{Clause: clause, Met: inputs, IsLaw: true})
	}
	var err error
	if s.Samples, err = s.ModelAnswers(t.Context(), inputs); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestWitnesses(t *testing.T) {
	undoesItself := func(f func(int64) int64, n int64) bool { return f(f(n)) == n }
	isOdd := func(f func(int64) int64, n int64) bool { return f(-n) == -f(n) }
	changesSign := func(f func(int64) int64, n int64) bool { return n <= 0 || f(n) < 0 }
	falls := func(f func(int64) int64, n int64) bool { return f(n+1) == f(n)-1 }
	cases := map[string]struct {
		laws []law
		want string
	}{
		"a stand-in": {laws: []law{undoesItself, isOdd}, want: "always returns its argument 1"},
		"a table": {
			laws: []law{undoesItself, isOdd, changesSign},
			want: "neg(1) returns -2 neg(-1) returns 2 neg(2) returns -1 neg(-2) returns 1",
		},
		"none": {laws: []law{undoesItself, isOdd, falls}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			problems, _, err := specificationOf(t, c.laws...).Witnesses(t.Context(), nil)
			if err != nil {
				t.Fatal(err)
			}
			got := ""
			if len(problems) > 0 {
				got = strings.Join(strings.Fields(problems[0].Witness), " ")
			}
			if !strings.Contains(got, c.want) || c.want == "" && got != "" {
				t.Errorf("got the witness %q, want %q", got, c.want)
			}
		})
	}
}
