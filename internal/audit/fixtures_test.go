package audit_test

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit"
	"github.com/leandiff/leandiff/internal/audit/fakeproofs"
	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

type (
	env       = fakeproofs.Env
	clause    = fakeproofs.Clause
	statement = fakeproofs.Statement
	model     = fakeproofs.Model
)

var proven = fakeproofs.Proven

func between(least, most int64) value.Type {
	return value.Type{Kind: value.Int, Min: big.NewInt(least), Max: big.NewInt(most)}
}

func ints(numbers ...int64) []value.Value {
	values := make([]value.Value, len(numbers))
	for i, n := range numbers {
		values[i] = value.NewInt(n)
	}
	return values
}

func onInt(f func(int64) int64) fakeproofs.Function {
	return func(args []value.Value) value.Result {
		n, _ := args[0].Int64()
		return fakeside.Int(f(n))
	}
}

// intModel has a domain so small that every search exhausts it.
func intModel(name string, least, most int64, f func(int64) int64) model {
	return model{Name: name, Params: []value.Type{between(least, most)}, Answer: onInt(f)}
}

func magnitude(n int64) int64 { return max(n, -n) }

var (
	abs    = intModel("abs", -20, 120, magnitude)
	double = intModel("double", 0, 20, func(n int64) int64 { return 2 * n })

	nonneg = clause{Text: "0 ≤ f a", Holds: func(e *env) bool { return 0 <= e.Int(e.Var(0)) }}
	// sameSize and nonneg together determine abs.
	sameSize = clause{Text: "f a = ±a", Holds: func(e *env) bool {
		return magnitude(e.Int(e.Var(0))) == magnitude(e.Var(0))
	}}
)

func isZero(n int64) bool { return n == 0 }

func isPositive(n int64) bool { return n > 0 }

// given returns a clause with a hypothesis about its first variable.
func given(hypothesis func(int64) bool, c clause) clause {
	c.Given = func(e *env) bool { return hypothesis(e.Var(0)) }
	return c
}

// mentioning returns a statement that names a number.
func mentioning(n int64, s statement) statement {
	s.Constants = ints(n)
	return s
}

// law returns a clause about the answers to a and a+1.
func law(holds func(here, next int64) bool) clause {
	return clause{
		Holds: func(e *env) bool { return holds(e.Int(e.Var(0)), e.Int(e.Var(0)+1)) },
		Reaching: func(args []value.Value) [][]value.Value {
			n, _ := args[0].Int64()
			return [][]value.Value{ints(n), ints(n - 1)}
		},
	}
}

func sideOf(f fakeproofs.Function) *fakeside.Side {
	return fakeside.New(func(c *fakeside.Call) value.Result { return f(c.Input.Args()) })
}

// newAuditor returns an auditor for which CPython answers as the models do.
func newAuditor(models []model, statements ...statement) (*audit.Auditor, *fakeproofs.Lean) {
	lean := fakeproofs.New(models, statements...)
	auditor := &audit.Auditor{
		Proofs:  lean.Proofs,
		Runner:  lean,
		Options: difftest.Options{Cases: 1000, Seed: 1, Jobs: 2, Timeout: time.Second},
	}
	for _, m := range models {
		auditor.Pythons = append(auditor.Pythons, sideOf(m.Answer))
	}
	return auditor, lean
}

// testAll takes the first two steps of an audit.
func testAll(ctx context.Context, auditor *audit.Auditor) ([]*audit.Property, error) {
	if err := auditor.Sample(ctx); err != nil {
		return nil, err
	}
	var properties []*audit.Property
	for _, s := range auditor.Statements {
		property, err := auditor.Test(ctx, s, true, nil)
		if err != nil {
			return nil, err
		}
		properties = append(properties, property)
	}
	return properties, nil
}

func mustTestAll(t *testing.T, auditor *audit.Auditor) []*audit.Property {
	t.Helper()
	properties, err := testAll(t.Context(), auditor)
	if err != nil {
		t.Fatal(err)
	}
	return properties
}

// mustAssess returns each problem as its procedure, its subject and its witness, on one line.
func mustAssess(
	t *testing.T, auditor *audit.Auditor, properties []*audit.Property, differences map[int][]value.Input,
) ([]string, *hollow.Coverage) {
	t.Helper()
	problems, coverage, err := auditor.Assess(t.Context(), properties, differences)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, p := range problems {
		lines = append(lines, p.Procedure+" "+p.Subject+": "+strings.Join(strings.Fields(p.Witness), " "))
	}
	return lines, coverage
}

// expectLines checks that there are as many lines as wanted texts, and that each line has its text.
func expectLines(t *testing.T, lines, want []string) {
	t.Helper()
	matches := len(lines) == len(want)
	for i := 0; matches && i < len(lines); i++ {
		matches = strings.Contains(lines[i], want[i])
	}
	if !matches {
		t.Errorf("got the problems\n\t%s\nwant\n\t%s", strings.Join(lines, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func withProcedure(lines []string, procedure string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return !strings.HasPrefix(line, procedure+" ") })
}
