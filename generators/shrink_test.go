//go:build !quick

package generators_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

func TestShrinkReachesTheMinimum(t *testing.T) {
	number := func(v value.Value) float64 {
		x, _ := v.BigInt().Float64()
		return x
	}
	for want, c := range map[string]struct {
		params []value.Type
		fails  func(args []value.Value) bool
	}{
		"1234":   {params(anyInt), func(a []value.Value) bool { return number(a[0]) >= 1234 }},
		"10, 10": {params(anyInt, anyInt), func(a []value.Value) bool { return number(a[0]) >= 10 && a[0] == a[1] }},
		"[0, 0], 0": {[]value.Type{listOf(anyInt), anyInt}, func(a []value.Value) bool {
			return a[0].Len() > 1 && a[0].Items()[1] == a[1] && a[0].Items()[0] == a[1]
		}},
		"[0, 1], 1": {[]value.Type{listOf(anyInt), between(1, 50)}, func(a []value.Value) bool {
			i := int(number(a[1]))
			return i < a[0].Len() && number(a[0].Items()[i]) > 0
		}},
		`'\t'`: {[]value.Type{anyStr}, func(a []value.Value) bool { return slices.Contains(a[0].Runes(), '\t') }},
	} {
		inputs, _ := drawAll(generators.Config{Params: c.params, Seed: 1, Wanted: 20_000}, nil)
		inputs = slices.DeleteFunc(inputs, func(in value.Input) bool { return !c.fails(in.Args()) })
		if len(inputs) < 5 {
			t.Fatalf("%s: only %d inputs fail", want, len(inputs))
		}
		for _, from := range inputs[len(inputs)-5:] {
			smallest, err := generators.Shrink(t.Context(), c.params, from, failingIf(c.fails))
			if got := strings.Join(smallest.Literals(), ", "); got != want || err != nil {
				t.Errorf("from %.100v: got %s, %v; want %s", from.Literals(), got, err, want)
			}
		}
	}
}

// A side may take milliseconds for each number of this size.
func TestAHugeNumberShrinksToItsThresholdInFewSteps(t *testing.T) {
	threshold := new(big.Int).Exp(big.NewInt(10), big.NewInt(4300), nil)
	start := value.Call(value.NewBigInt(new(big.Int).Exp(big.NewInt(-7), big.NewInt(6001), nil)), value.NewInt(5000))
	offered := 0
	fails := failingIf(func(args []value.Value) bool {
		offered++
		return args[0].BigInt().CmpAbs(threshold) >= 0
	})
	got, err := generators.Shrink(t.Context(), params(anyInt, anyInt), start, fails)
	if err != nil || got.Args()[0].BigInt().Cmp(threshold) != 0 || offered > 2000 {
		t.Errorf("%d candidates led to %d bits (%v)", offered, got.Args()[0].BigInt().BitLen(), err)
	}
}
