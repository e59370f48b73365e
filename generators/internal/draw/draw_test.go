package draw_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/gentest"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

// sample draws values of a type, each under a swarm configuration of its own.
func sample(d *draw.Drawer, t value.Type, count int) []value.Value {
	values := make([]value.Value, count)
	for i := range values {
		d.NewSwarm()
		values[i] = d.Value(&t, 0)
	}
	return values
}

func TestEveryInputIsWellFormedAndOfItsTypes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		params := gentest.Params(t)
		checker := gentest.NewChecker(params)
		d := draw.New(rapid.Int64().Draw(t, "seed"))
		d.MaxScale = draw.Medium
		for range 10 {
			in, ok := d.Input(params)
			if !ok {
				continue
			}
			if err := checker.WellTyped(params, in.Args()); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestATypeWithNoMemberGivesNoInput(t *testing.T) {
	for name, empty := range map[string]value.Type{
		"crossed bounds":  {Kind: value.Int, Min: big.NewInt(2), Max: big.NewInt(1)},
		"crossed lengths": {Kind: value.Bytes, MinLen: 2, MaxLen: new(1)},
		"only surrogates": {
			Kind: value.Str, MinLen: 1, NoSurrogates: true, Min: big.NewInt(0xD800), Max: big.NewInt(0xDFFF),
		},
		"a set of three bools": {Kind: value.Set, MinLen: 3, Parts: []value.Type{{Kind: value.Bool}}},
	} {
		d := draw.New(1)
		d.MaxScale = draw.Medium
		for range 200 {
			if in, ok := d.Input([]value.Type{empty}); ok {
				t.Fatalf("%s: drew %v", name, in.Literals())
			}
		}
	}
}

func TestTheSeedDecidesTheValues(t *testing.T) {
	for _, kind := range []value.Kind{value.Bool, value.Int, value.Float, value.Str, value.Bytes} {
		from := func(seed int64) []value.Value { return sample(draw.New(seed), value.Type{Kind: kind}, 50) }
		first := from(1)
		if !slices.Equal(first, from(1)) || slices.Equal(first, from(2)) {
			t.Errorf("the seed does not decide the values of %v", kind)
		}
	}
}

// But for the bools, gofuzz gives none of these without our custom functions.
func TestPlainValuesLeanToTheEdges(t *testing.T) {
	const draws, atLeast = 3000, 3
	for kind, edges := range map[value.Kind][]value.Value{
		value.Bool:  {value.NewBool(false), value.NewBool(true)},
		value.Int:   {value.NewInt(0), value.NewInt(-1), value.NewInt(1<<31 - 1), value.NewInt(math.MinInt64)},
		value.Float: {value.NewFloat(math.Copysign(0, -1)), value.NewFloat(math.Inf(1)), value.NewFloat(math.NaN())},
		value.Str:   {value.NewText(value.Str, "\t"), value.NewText(value.Str, "a")},
		value.Bytes: {value.NewText(value.Bytes, ""), value.NewText(value.Bytes, "a")},
	} {
		counts := map[value.Value]int{}
		for _, v := range sample(draw.New(1), value.Type{Kind: kind}, draws) {
			counts[v]++
		}
		for _, edge := range edges {
			if counts[edge] < atLeast {
				t.Errorf("%v came %d times in %d", edge, counts[edge], draws)
			}
		}
	}
}

func TestTheScaleBoundsLengths(t *testing.T) {
	for scale, want := range map[draw.Scale]int{draw.Tiny: 4, draw.Small: 10, draw.Medium: 39} {
		d := draw.New(1)
		d.MinScale = scale
		d.MaxScale = scale
		longest := 0
		for _, text := range sample(d, value.Type{Kind: value.Str}, 2000) {
			longest = max(longest, text.Len())
		}
		if longest != want {
			t.Errorf("at scale %d the longest has %d characters, want %d", scale, longest, want)
		}
	}
}

func TestPositionFavoursTheEnds(t *testing.T) {
	d := draw.New(1)
	var counts [11]int
	for range 2000 {
		counts[d.Position(10)]++
	}
	middle := counts[1:10]
	if slices.Min(middle) == 0 || slices.Max(middle) >= min(counts[0], counts[10]) {
		t.Errorf("the positions came %v times", counts)
	}
}
