//go:build !quick

package generators_test

import (
	"math"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

func TestEdgesAreDrawn(t *testing.T) {
	is := func(want value.Value) func(value.Value) bool { return func(v value.Value) bool { return v == want } }
	holds := func(least, most rune) func(value.Value) bool {
		return func(v value.Value) bool {
			return slices.ContainsFunc(v.Runes(), func(r rune) bool { return least <= r && r <= most })
		}
	}
	numbers := func(v value.Value) (all []float64) {
		for _, item := range v.Items() {
			x, _ := item.BigInt().Float64()
			all = append(all, x)
		}
		return all
	}
	for _, c := range []struct {
		of    value.Type
		edges map[string]func(value.Value) bool
	}{
		{anyInt, map[string]func(value.Value) bool{
			"0": is(value.NewInt(0)), "2**31": is(value.NewInt(1 << 31)), "-2**63": is(value.NewInt(math.MinInt64)),
			"1,000 bits": func(v value.Value) bool { return v.BigInt().BitLen() > 1000 },
		}},
		{value.Type{Kind: value.Float}, map[string]func(value.Value) bool{
			"-0.0": is(value.NewFloat(math.Copysign(0, -1))), "NaN": is(value.NewFloat(math.NaN())),
			"-inf": is(value.NewFloat(math.Inf(-1))), "5e-324": is(value.NewFloat(5e-324)),
		}},
		{anyStr, map[string]func(value.Value) bool{
			"empty": is(value.NewStr(nil)), "a surrogate": holds(0xD800, 0xDFFF), "astral": holds(0x10000, 0x10FFFF),
			"NUL": holds(0, 0), "ß": holds('ß', 'ß'),
		}},
		{listOf(anyInt), map[string]func(value.Value) bool{
			"empty": is(value.NewContainer(value.List)),
			"sorted": func(v value.Value) bool {
				return len(slices.Compact(numbers(v))) > 12 && slices.IsSorted(numbers(v))
			},
			"repeating": func(v value.Value) bool { return v.Len() > 12 && len(slices.Compact(numbers(v))) == 1 },
		}},
	} {
		inputs, _ := drawAll(generators.Config{Params: []value.Type{c.of}, Seed: 1, Wanted: 50_000}, nil)
		for name, isEdge := range c.edges {
			if !slices.ContainsFunc(inputs, func(in value.Input) bool { return isEdge(in.Args()[0]) }) {
				t.Errorf("no %v is %s", c.of, name)
			}
		}
	}
}
