//go:build !quick

package generators_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

func depthOf(v value.Value) (depth int) {
	for _, item := range v.Items() {
		depth = max(depth, 1+depthOf(item))
	}
	return depth
}

var leastTooLong = new(big.Int).Exp(big.NewInt(10), big.NewInt(4300), nil)

func isTooLong(v value.Value) bool { return v.Kind() == value.Int && v.BigInt().Cmp(leastTooLong) >= 0 }

// endsIn returns the test of a container of this kind whose last item passes another test.
func endsIn(kind value.Kind, holds func(value.Value) bool) func(value.Value) bool {
	return func(v value.Value) bool {
		items := v.Items()
		return v.Kind() == kind && len(items) > 0 && holds(items[len(items)-1])
	}
}

func TestBoundariesComeOnEverySeed(t *testing.T) {
	is := func(want value.Value) func(value.Value) bool { return func(v value.Value) bool { return v == want } }
	longerThan := func(n int) func(value.Value) bool { return func(v value.Value) bool { return v.Len() > n } }
	nested := func(depth int) func(value.Value) bool { return func(v value.Value) bool { return depthOf(v) == depth } }
	var table []value.Value
	for n := range int64(40) {
		table = append(table, integer(50_000+1009*n))
	}
	type wants = map[string]func(value.Value) bool
	tests := map[string]struct {
		of        value.Type
		constants []value.Value
		wants     wants
	}{
		"any value": {of: anyValue, constants: []value.Value{integer(27), integer(150), integer(7000)}, wants: wants{
			"a huge int":            isTooLong,
			"a huge int in a list":  endsIn(value.List, isTooLong),
			"a huge int in a dict":  endsIn(value.Dict, isTooLong),
			"a huge int in a set":   endsIn(value.Set, isTooLong),
			"a named depth":         nested(27),
			"past a named depth":    nested(151),
			"a depth that is usual": nested(90),
			"past a named length":   longerThan(7000),
		}},
		"a deep type": {of: listOf(recordOf(anyStr, unionOf(noneType, listOf(anyInt)))), wants: wants{
			"a huge int": endsIn(value.List, endsIn(value.Tuple, endsIn(value.List, isTooLong))),
		}},
		"a list": {of: listOf(anyInt), constants: []value.Value{integer(10_000)}, wants: wants{
			"past the fuel": longerThan(10_000),
		}},
		"a dict": {of: containerOf(value.Dict, anyStr, anyInt), constants: []value.Value{integer(500)}, wants: wants{
			"past the fuel": longerThan(500),
		}},
		"bytes": {of: anyBytes, constants: []value.Value{integer(1_000_000)}, wants: wants{
			"past the fuel": longerThan(1_000_000),
		}},
		"a table of characters": {of: anyStr, constants: table, wants: wants{
			"before a member":  is(value.NewStr([]rune{51_008})),
			"after a member":   is(value.NewStr([]rune{51_010})),
			"after a letter":   is(value.NewStr([]rune{'a', 51_009})),
			"a run of CPython": is(value.NewStr([]rune{0x1E4D0})),
		}},
		"a table of numbers": {of: listOf(anyInt), constants: table, wants: wants{
			"after a member":   is(list(integer(51_010))),
			"a run of CPython": is(list(integer(0x1E4D0))),
		}},
	}
	for name, test := range tests {
		for seed := range uint64(3) {
			inputs, _ := drawAll(generators.Config{
				Params: params(test.of), Constants: test.constants, Boundaries: true, CharRuns: []rune{0x1E4D0},
				Seed: seed, Wanted: 2000,
			}, returningNone)
			for want, holds := range test.wants {
				if !slices.ContainsFunc(inputs, func(in value.Input) bool { return holds(in.Args()[0]) }) {
					t.Errorf("%s, seed %d: no input has %s", name, seed, want)
				}
			}
		}
	}
}

func TestBoundariesLeaveTheFirstHalfOfARunAlone(t *testing.T) {
	config := generators.Config{Params: params(anyValue), Constants: []value.Value{integer(99)}, Seed: 1, Wanted: 2000}
	without, _ := drawAll(config, returningNone)
	config.Boundaries = true
	with, _ := drawAll(config, returningNone)
	isSame := func(a, b value.Input) bool { return a.Wire() == b.Wire() }
	if !slices.EqualFunc(with[:1000], without[:1000], isSame) {
		t.Error("the first half differs")
	}
}

func TestASeriesEndsOnceAnInputIsTooSlow(t *testing.T) {
	config := generators.Config{
		Params: params(anyBytes), Constants: []value.Value{integer(10_000), integer(1_000_000)}, Boundaries: true,
		Seed: 1, Wanted: 2000,
	}
	inputs, _ := drawAll(config, func(args []value.Value) generators.Observation {
		if args[0].Len() > 10_000 {
			return generators.Observation{Wasted: true}
		}
		return returning(value.NewNone())
	})
	longerThan := func(n int) int {
		return len(where(inputs, func(args []value.Value) bool { return args[0].Len() > n }))
	}
	pastFirst, pastSecond := longerThan(10_000), longerThan(1_000_000)
	if pastFirst == 0 || pastSecond > 0 {
		t.Errorf("%d inputs are past the first number, and %d past the second", pastFirst, pastSecond)
	}
}
