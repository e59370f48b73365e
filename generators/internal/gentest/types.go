package gentest

import (
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

// leaves are types with no random part. Some are so tight that a draw or an edit often misses them.
var leaves = []value.Type{
	{Kind: value.Int},
	{Kind: value.Int, Min: big.NewInt(3), Max: big.NewInt(4)},
	{Kind: value.Int, Min: big.NewInt(1 << 40)},
	{Kind: value.Int, Max: big.NewInt(-1)},
	{Kind: value.Int, Only: value.NewInt(7)},
	{Kind: value.None},
	{Kind: value.Bool},
	{Kind: value.Float},
	{Kind: value.Str},
	{Kind: value.Str, NoSurrogates: true, MinLen: 1, MaxLen: new(3)},
	{Kind: value.Str, Min: big.NewInt('0'), Max: big.NewInt('9')},
	{Kind: value.Bytes},
	{Kind: value.Bytes, MinLen: 2, MaxLen: new(2)},
	value.CodeType(value.Expression, "1 + 2j"),
	{}, // any value
}

// Params draws one to three parameters, of which the last may be optional.
func Params(t *rapid.T) []value.Type {
	params := make([]value.Type, rapid.IntRange(1, 3).Draw(t, "arity"))
	for i := range params {
		params[i] = drawType(t, rapid.IntRange(0, 2).Draw(t, "depth"))
	}
	params[len(params)-1].Optional = rapid.Bool().Draw(t, "optional")
	return params
}

func drawType(t *rapid.T, depth int) value.Type {
	if depth == 0 {
		return leaves[rapid.IntRange(0, len(leaves)-1).Draw(t, "leaf")]
	}
	a := drawType(t, depth-1)
	b := drawType(t, 0)
	around := []value.Type{
		value.CodeType(value.Expression, "f(\x00, \x00)", a, b),
		value.HostileType("__index__", []string{"clear"}, a),
		value.ObjectType("C", a, b),
		value.SequenceType([]value.Type{
			value.CodeType(value.Statement, "obj.clear()"),
			value.CodeType(value.Statement, "obj.write(\x00)", a),
		}),
		{Parts: []value.Type{a, b}}, // a union
		{Kind: value.List, Parts: []value.Type{a}},
		{Kind: value.Tuple, Parts: []value.Type{a}, MinLen: 1, MaxLen: new(4)},
		{Kind: value.Tuple, Parts: []value.Type{a, b}, Fixed: true},
		{Kind: value.Dict, Parts: []value.Type{b, a}},
		{Kind: value.Set, Parts: []value.Type{a}},
		Nest(a),
		mutualTrees(a, b),
	}
	return around[rapid.IntRange(0, len(around)-1).Draw(t, "around")]
}

// Nest returns the recursive type of the lists, and the dicts with str keys, around members of some types.
func Nest(leaves ...value.Type) value.Type {
	nest := value.Type{Recursion: &value.Recursion{Name: "Nest"}}
	nest.Recursion.Alternatives = slices.Concat(leaves, []value.Type{
		{Kind: value.List, Parts: []value.Type{nest}},
		{Kind: value.Dict, Parts: []value.Type{{Kind: value.Str}, nest}},
	})
	return nest
}

// mutualTrees returns one of two types that hold each other. Its first constructor never ends a tree.
func mutualTrees(a, b value.Type) value.Type {
	even := value.Type{Recursion: &value.Recursion{Name: "Even"}}
	odd := value.Type{Recursion: &value.Recursion{Name: "Odd"}}
	record := func(fields ...value.Type) value.Type {
		return value.Type{Kind: value.Tuple, Fixed: true, Parts: fields}
	}
	perhapsEven := value.Type{Parts: []value.Type{even, {Kind: value.None}}}
	even.Recursion.Alternatives = []value.Type{record(odd, even, b), value.ObjectType("C", odd)}
	odd.Recursion.Alternatives = []value.Type{record(a, perhapsEven), {Kind: value.Set, Parts: []value.Type{odd}}}
	return even
}

// Widened returns the parameters with some of them changed to take any value. An object
// in such an argument then has no type to say which of its fields may be edited.
func Widened(t *rapid.T, params []value.Type) []value.Type {
	params = slices.Clone(params)
	for i := range params {
		if rapid.Bool().Draw(t, "widened") {
			params[i] = value.Type{Optional: params[i].Optional}
		}
	}
	return params
}
