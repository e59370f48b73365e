package shrink

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"math"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/gentest"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

var anyInt = value.Type{Kind: value.Int}

func str(text string) value.Value { return value.NewText(value.Str, text) }

func intList(numbers ...int64) value.Value {
	return value.NewContainer(value.List, valuesOf(value.NewInt, numbers)...)
}

// smallInt returns an int's value, or 0 if it is huge.
func smallInt(v value.Value) int64 {
	n, _ := v.Int64()
	return n
}

func failingIf(fails func(args []value.Value) bool) Fails {
	return func(candidates []value.Input) ([]bool, error) {
		failed := make([]bool, len(candidates))
		for i, in := range candidates {
			failed[i] = fails(in.Args())
		}
		return failed, nil
	}
}

// tinyInput draws an input, and parameters that accept it. It reports false if the types were too tight.
func tinyInput(t *rapid.T) (params []value.Type, in value.Input, checker *gentest.Checker, ok bool) {
	declared := gentest.Params(t)
	d := draw.New(rapid.Int64().Draw(t, "seed"))
	d.MaxScale = draw.Tiny
	in, ok = d.Input(declared)
	return gentest.Widened(t, declared), in, gentest.NewChecker(declared), ok
}

// Each pass is run by itself, since in a whole search the earlier ones leave little for the later.
func TestNoPassMakesAMalformedValue(t *testing.T) {
	const maxCandidates = 20
	rapid.Check(t, func(t *rapid.T) {
		params, in, checker, ok := tinyInput(t)
		if !ok {
			return
		}
		start := in.Steps[0].Args
		for i, p := range treePasses {
			offered := 0
			p(placesOf(params, start), func(candidate value.Value) bool {
				offered++
				if offered > maxCandidates {
					return false
				}
				// The shrinker drops a candidate that its types refuse.
				if !value.Accepts(params, candidate.Items()) {
					return true
				}
				if err := checker.WellFormed(candidate.Items()); err != nil {
					t.Fatalf("pass %d on %v: %v", i, start, err)
				}
				return true
			})
		}
	})
}

func TestCandidatesAreWellTypedAndSimplerThanTheBest(t *testing.T) {
	const maxBatches = 3
	rapid.Check(t, func(t *rapid.T) {
		params, in, checker, ok := tinyInput(t)
		if !ok {
			return
		}
		best := in.Steps[0].Args
		batches := 0
		// This side answers up to the first candidate that fails, which must then become the best.
		fails := func(candidates []value.Input) (failed []bool, _ error) {
			batches++
			if batches > maxBatches {
				return nil, nil
			}
			for _, candidate := range candidates {
				args := candidate.Steps[0].Args
				if err := checker.WellTyped(params, args.Items()); err != nil {
					t.Fatal(err)
				}
				if Compare(args, best) >= 0 {
					t.Fatalf("%v is no simpler than %v", args, best)
				}
				if crc32.ChecksumIEEE([]byte(args.Wire()))%8 == 0 {
					best = args
					return append(failed, true), nil
				}
				failed = append(failed, false)
			}
			return failed, nil
		}
		got, err := Shrink(t.Context(), params, in, fails)
		if err != nil || got.Steps[0].Args != best {
			t.Fatalf("got %v, %v; want %v", got.Literals(), err, best)
		}
	})
}

func TestShrinkFindsTheSimplest(t *testing.T) {
	tests := map[string]struct {
		params []value.Type
		from   value.Input
		fails  func(args []value.Value) bool
		want   string
	}{
		"an index follows its list": {
			params: []value.Type{{Kind: value.List, Parts: []value.Type{anyInt}}, anyInt},
			from:   value.Call(intList(7, -3, 90), value.NewInt(2)),
			fails: func(args []value.Value) bool {
				i := smallInt(args[1])
				return 0 <= i && i < int64(args[0].Len()) && args[0].Items()[i].Sign() > 0
			},
			want: "[1], 0",
		},
		"two numbers keep their difference": {
			params: []value.Type{anyInt, anyInt},
			from:   value.Call(value.NewInt(70_000), value.NewInt(70_500)),
			fails:  func(args []value.Value) bool { return smallInt(args[1])-smallInt(args[0]) == 500 },
			want:   "0, 500",
		},
		"a float loses its digits": {
			params: []value.Type{{Kind: value.Float}},
			from:   value.Call(value.NewFloat(1234.5678)),
			fails:  func(args []value.Value) bool { return args[0].Float() >= 100 },
			want:   "100.0",
		},
		"an optional argument goes": {
			params: []value.Type{{Kind: value.Str}, {Kind: value.Int, Optional: true}},
			from:   value.Call(str("x-yz"), value.NewInt(5)),
			fails:  func(args []value.Value) bool { return strings.Contains(args[0].Text(), "-") },
			want:   "'-'",
		},
		"code keeps its text": {
			params: []value.Type{value.CodeType(value.Expression, "range(\x00)", anyInt)},
			from:   value.Call(value.NewCode(value.Expression, "range(\x00)", value.NewInt(99))),
			fails:  func([]value.Value) bool { return true },
			want:   "range(0)",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			smallest, err := Shrink(t.Context(), test.params, test.from, failingIf(test.fails))
			if got := strings.Join(smallest.Literals(), ", "); got != test.want || err != nil {
				t.Errorf("got %s, %v; want %s", got, err, test.want)
			}
		})
	}
}

func TestAnErrorLeavesTheSimplestSoFar(t *testing.T) {
	broken := errors.New("the side is gone")
	var simplest value.Input
	fails := func(candidates []value.Input) ([]bool, error) {
		if simplest.Steps != nil {
			return nil, broken
		}
		last := len(candidates) - 1
		simplest = candidates[last]
		return append(make([]bool, last), true), nil
	}
	got, err := Shrink(t.Context(), []value.Type{anyInt}, value.Call(value.NewInt(1000)), fails)
	if !errors.Is(err, broken) || got.Wire() != simplest.Wire() {
		t.Errorf("got %v, %v; want %v and the side's error", got.Literals(), err, simplest.Literals())
	}
}

func TestAnEndedContextIsTheError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	never := failingIf(func([]value.Value) bool { return false })
	_, err := Shrink(ctx, []value.Type{anyInt}, value.Call(value.NewInt(1000)), never)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

// The order decides which input stands for a finding, and so its id.
func TestTheOrderOfSimplicity(t *testing.T) {
	floats := []float64{0, math.Copysign(0, -1), 1, -1, 100, 0.5, 1e16, 1.5, math.Inf(1), math.Inf(-1), math.NaN()}
	for name, ascending := range map[string][]value.Value{
		"kinds":  {value.NewNone(), value.NewBool(false), value.NewBool(true), value.NewInt(9), str(""), intList()},
		"ints":   valuesOf(value.NewInt, []int64{0, 1, -1, 2, -2, math.MaxInt64}),
		"floats": valuesOf(value.NewFloat, floats),
		"strs":   valuesOf(str, []string{"", "a", "z", "0", "A", " ", "\n", "\x00", "é", "aa"}),
		"lists":  {intList(), intList(0), intList(900), intList(0, 5), intList(1, 0)},
	} {
		for i, a := range ascending {
			for j, b := range ascending {
				if got := Compare(a, b); cmp.Compare(got, 0) != cmp.Compare(i, j) {
					t.Errorf("%s: Compare(%v, %v) is %d", name, a, b, got)
				}
			}
		}
	}
}
