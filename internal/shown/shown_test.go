package shown_test

import (
	"math/big"
	"testing"

	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/shown"
	"github.com/leandiff/leandiff/value"
)

// near returns sign * base**exponent + offset.
func near(sign, base, exponent, offset int64) value.Value {
	n := new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
	n.Mul(n, big.NewInt(sign))
	return value.NewBigInt(n.Add(n, big.NewInt(offset)))
}

func list(items ...value.Value) value.Value { return value.NewContainer(value.List, items...) }

var one, minusTwo = value.NewInt(1), value.NewInt(-2)

func TestAHugeNumberIsAPowerWhereThatIsShorter(t *testing.T) {
	tests := map[string]value.Value{
		"10**4300":             near(1, 10, 4300, 0),
		"10**4300 - 1":         near(1, 10, 4300, -1),
		"-10**4300 + 1":        near(-1, 10, 4300, 1),
		"2**64 - 1":            near(1, 2, 64, -1),
		"-2**63 - 1":           near(-1, 2, 63, -1),
		"[2**100 + 7]":         list(near(1, 2, 100, 7)),
		"4294967296":           near(1, 2, 32, 0),
		"12157665459056928801": near(1, 3, 40, 0),
		"obj * (2**64 - 1)":    value.NewCode(value.Statement, "obj * \x00", near(1, 2, 64, -1)),
		"obj[2**64 - 1]":       value.NewCode(value.Statement, "obj[\x00]", near(1, 2, 64, -1)),
	}
	for want, v := range tests {
		if got := shown.Value(v); got != want {
			t.Errorf("%s is shown as %.80s", want, got)
		}
	}
}

func TestACallIsShownAsItIsMade(t *testing.T) {
	tests := []struct {
		call       string
		convention parameter.Convention
		args       []value.Value
		want       string
	}{
		{"", "0, 1:a, 2:b, c=3", []value.Value{one, value.Omitted(), one, one}, "f(1, b=1, c=1)"},
		{"", "1, 0, *2", []value.Value{list(), one, list(one, minusTwo)}, "f(1, [], 1, -2)"},
		{"", "0, 1", []value.Value{list(one), value.Self()}, "f((same := [1]), same)"},
		{"g.h", "", []value.Value{one}, "g.h(1)"},
		{"lambda a, b: f(a, b=b).a", "", []value.Value{one, minusTwo}, "f(1, b=-2).a"},
		{"lambda a, b: b ** a + a.real", "", []value.Value{one, minusTwo}, "(-2) ** 1 + (1).real"},
		{"lambda a: 3 * a == a", "", []value.Value{near(1, 2, 64, -1)}, "3 * (2**64 - 1) == 2**64 - 1"},
		{"lambda a, *, b: f('a', a, b)", "0:a, b=1", []value.Value{one, minusTwo}, "f('a', 1, -2)"},
		{"lambda a, *rest: f(a, *rest)", "", []value.Value{one, minusTwo, one}, "f(1, -2, 1)"},
	}
	for _, test := range tests {
		if got := shown.Call("f", test.call, test.convention, test.args); got != test.want {
			t.Errorf("%s is shown as %s", test.want, got)
		}
	}
}

func TestALambdaStaysWhereItsBodyCouldMeanSomethingElse(t *testing.T) {
	for _, lambda := range []string{
		"lambda a: (a.pop(), a)", "lambda a: [a for a in a]", "lambda a: f(lambda a: a)", "lambda a: f'{a}'",
		"lambda a: (b := a)", "lambda a, b=1: a", "lambda a: a  # a", "lambda a, b: a", "lambda a: eval('a')",
	} {
		if got := shown.Call("f", lambda, "", []value.Value{list(one)}); got != "("+lambda+")([1])" {
			t.Errorf("%s is shown as %s", lambda, got)
		}
	}
}
