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

func TestInputsAreDistinctTypedAndSeeded(t *testing.T) {
	params := []value.Type{
		between(-3, 1<<40), {Kind: value.Str, NoSurrogates: true, MinLen: 1, MaxLen: new(5)},
		{Kind: value.Dict, Parts: []value.Type{anyStr, {}}}, {Kind: value.Bytes, Optional: true},
	}
	example := value.Call(value.NewInt(77), value.NewText(value.Str, "x"), value.NewContainer(value.Dict))
	draw := func(seed uint64) (wires []string) {
		config := generators.Config{Params: params, Examples: []value.Input{example}, Seed: seed, Wanted: 10_000}
		inputs, _ := drawAll(config, nil)
		for _, in := range inputs {
			wires = append(wires, in.Wire())
			if !value.Accepts(params, in.Args()) {
				t.Fatalf("%v is not of its types", in.Literals())
			}
		}
		return wires
	}
	first := draw(1)
	if first[0] != example.Wire() {
		t.Error("the example did not come first")
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(first)))); distinct != 10_000 {
		t.Errorf("%d inputs are distinct", distinct)
	}
	if !slices.Equal(first, draw(1)) || slices.Equal(first, draw(2)) {
		t.Error("the seed does not decide the inputs")
	}
}

func TestSmallDomainsAreExhausted(t *testing.T) {
	boolean := value.Type{Kind: value.Bool}
	for want, params := range map[int][]value.Type{
		1:   {},
		22:  {between(-5, 5), boolean},
		257: {{Kind: value.Bytes, MaxLen: new(1)}},
		8:   {{Kind: value.Set, Parts: []value.Type{between(0, 2)}}},
		9:   {{Parts: []value.Type{{Kind: value.None}, boolean}}, {Kind: value.Bool, Optional: true}},
	} {
		inputs, source := drawAll(generators.Config{Params: params, Wanted: 50_000}, nil)
		if len(inputs) != want || !source.Exhausted() {
			t.Errorf("%v: %d inputs, want %d; exhausted is %v", params, len(inputs), want, source.Exhausted())
		}
	}
}
