package generators_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// withDefaults are the parameters of f(a, b=…, c=…, /, *, d=…), so b is left out only if c is.
var withDefaults = []value.Type{
	{Kind: value.List},
	{Kind: value.Int, Omissible: true, OmittedWith: 2},
	{Kind: value.Str, Omissible: true},
	{Omissible: true},
}

func TestEveryWayToLeaveArgumentsOutIsDrawnAndNoOther(t *testing.T) {
	source := generators.New(generators.Config{Params: withDefaults, Seed: 1, Wanted: 3000, Boundaries: true})
	seen := map[[3]bool]bool{}
	for range 6 {
		for _, in := range source.Draw(500) {
			args := in.Args()
			if !value.Accepts(withDefaults, args) {
				t.Fatalf("the parameters refuse %v", in.Literals())
			}
			seen[[3]bool{args[1] == value.Omitted(), args[2] == value.Omitted(), args[3] == value.Omitted()}] = true
		}
	}
	if len(seen) != 6 || seen[[3]bool{true, false, false}] || seen[[3]bool{true, false, true}] {
		t.Errorf("the ways that were drawn are %v", seen)
	}
}

func TestASmallDomainIsExhaustedWithItsArgumentsLeftOutToo(t *testing.T) {
	params := []value.Type{
		{Kind: value.Bool, Omissible: true},
		{Kind: value.Int, Min: big.NewInt(0), Max: big.NewInt(2), Omissible: true},
	}
	source := generators.New(generators.Config{Params: params, Seed: 1, Wanted: 100})
	if inputs := source.Draw(100); len(inputs) != 3*4 || !source.Exhausted() {
		t.Errorf("%d inputs were drawn, and there are 12", len(inputs))
	}
}

func TestShrinkingLeavesOutEachArgumentThatTheFailureDoesNotNeed(t *testing.T) {
	empty := value.NewContainer(value.List)
	start := value.Call(empty, value.NewInt(7), value.NewText(value.Str, "xy"), value.NewInt(9))
	failsWithC := func(inputs []value.Input) ([]bool, error) {
		var fails []bool
		for _, in := range inputs {
			fails = append(fails, in.Args()[2] != value.Omitted())
		}
		return fails, nil
	}
	shrunk, err := generators.Shrink(t.Context(), withDefaults, start, failsWithC)
	want := []value.Value{empty, value.NewInt(0), value.NewText(value.Str, ""), value.Omitted()}
	if err != nil || !slices.Equal(shrunk.Args(), want) {
		t.Errorf("it shrank to %v, with the error %v", shrunk.Literals(), err)
	}
}
