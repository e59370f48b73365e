package generators_test

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/gentest"
	"github.com/leandiff/leandiff/value"
)

func jsonType() value.Type {
	return gentest.Nest(
		value.Type{Kind: value.None}, value.Type{Kind: value.Bool}, value.Type{Kind: value.Int},
		value.Type{Kind: value.Float}, value.Type{Kind: value.Str},
	)
}

// heapType is that of None, and of the tuples of an int and two heaps.
func heapType() value.Type {
	heap := value.Type{Recursion: &value.Recursion{Name: "Heap"}}
	heap.Recursion.Alternatives = []value.Type{{Kind: value.None}, recordOf(value.Type{Kind: value.Int}, heap, heap)}
	return heap
}

func returningNone([]value.Value) generators.Observation { return returning(value.NewNone()) }

// hasPath reports whether, somewhere in v, values of these kinds lie each directly in the one before.
func hasPath(v value.Value, kinds ...value.Kind) bool {
	return startsPath(v, kinds) || slices.ContainsFunc(v.Items(), func(item value.Value) bool {
		return hasPath(item, kinds...)
	})
}

func startsPath(v value.Value, kinds []value.Kind) bool {
	goesOn := func(item value.Value) bool { return startsPath(item, kinds[1:]) }
	return v.Kind() == kinds[0] && (len(kinds) == 1 || slices.ContainsFunc(v.Items(), goesOn))
}

func TestAMistakeDeepInATreeIsFoundAndShrunk(t *testing.T) {
	tests := map[string]struct {
		fails func(v value.Value) bool
		want  string
	}{
		"depth": {
			fails: func(v value.Value) bool { return v.Depth() >= 5 },
			want:  "[[[[[None]]]]]",
		},
		"one constructor in others": {
			fails: func(v value.Value) bool {
				return hasPath(v, value.Dict, value.List, value.List, value.Dict, value.Float)
			},
			want: "{'': [[{'': 0.0}]]}",
		},
	}
	types := params(jsonType())
	inputs, _ := drawAll(generators.Config{Params: types, Wanted: 3000, Seed: 1}, returningNone)
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			fails := func(args []value.Value) bool { return test.fails(args[0]) }
			failing := where(inputs, fails)
			if len(failing) < 10 {
				t.Fatalf("only %d inputs fail", len(failing))
			}
			for _, in := range failing[len(failing)-10:] {
				got, err := generators.Shrink(t.Context(), types, in, failingIf(fails))
				if err != nil || got.Args()[0].String() != test.want {
					t.Errorf("%v shrank to %v, %v; want %s", in.Args(), got.Args(), err, test.want)
				}
			}
		})
	}
}

func TestTreesAreDeepAndBushyWithinTheWorkersLimit(t *testing.T) {
	for _, tree := range []value.Type{jsonType(), heapType()} {
		config := generators.Config{Params: params(tree), Wanted: 4000, Seed: 1, Boundaries: true}
		inputs, _ := drawAll(config, returningNone)
		deepest, bushy := 0, 0
		for _, in := range inputs {
			v := in.Args()[0]
			if !tree.Contains(v) {
				t.Fatalf("%v is no %v", v, tree)
			}
			deepest = max(deepest, v.Depth())
			isDeep := func(item value.Value) bool { return item.Depth() >= 2 }
			if len(slices.DeleteFunc(v.Items(), isDeep)) <= len(v.Items())-2 {
				bushy++
			}
		}
		if deepest != domain.MaxTreeDepth || bushy < len(inputs)/50 {
			t.Errorf("%v: the deepest is %d deep, and %d of %d are bushy", tree, deepest, bushy, len(inputs))
		}
	}
}

func TestTwoShapesOfOneSizeShrinkToTheSame(t *testing.T) {
	empty := value.NewNone()
	leaf := func(n int64) value.Value { return tuple(integer(n), empty, empty) }
	// It takes three swaps to make the one of the other.
	found := tuple(integer(0), tuple(integer(0), leaf(1), empty), leaf(0))
	simplest := tuple(integer(0), empty, tuple(integer(0), leaf(0), leaf(1)))
	fails := failingIf(func(args []value.Value) bool { return args[0] == found || args[0] == simplest })
	got, err := generators.Shrink(t.Context(), params(heapType()), value.Call(found), fails)
	if err != nil || got.Args()[0] != simplest {
		t.Errorf("got %v, %v; want %v", got.Args(), err, simplest)
	}
}
