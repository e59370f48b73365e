package generators_test

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

func TestInputsAreDistinctTypedAndSeeded(t *testing.T) {
	params := []value.Type{
		between(-3, 1<<40), {Kind: value.Str, NoSurrogates: true, MinLen: 1, MaxLen: new(5)},
		{Kind: value.Dict, Parts: []value.Type{anyStr, {}}}, {Kind: value.Bytes, Optional: true},
	}
	example := value.Call(value.NewInt(77), value.NewText(value.Str, "x"), value.NewContainer(value.Dict))
	wanted := sized(10_000, 400)
	draw := func(seed uint64) (wires []string) {
		config := generators.Config{Params: params, Examples: []value.Input{example}, Seed: seed, Wanted: wanted}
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
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(first)))); distinct != wanted {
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
