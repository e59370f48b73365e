package testenv

import (
	"math"
	"math/big"
	"unicode"

	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

// Values draws any plain Python value, without the help of package generators.
func Values() *rapid.Generator[value.Value] {
	return rapid.Custom(func(t *rapid.T) value.Value { return drawValue(t, 3) })
}

// drawValue draws a value with at most depth levels of containers.
func drawValue(t *rapid.T, depth int) value.Value {
	// The kinds up to Bytes hold no other value, and those from there to FrozenSet are containers.
	last := value.FrozenSet
	if depth == 0 {
		last = value.Bytes
	}
	kind := value.Kind(rapid.IntRange(int(value.None), int(last)).Draw(t, "kind"))
	switch kind {
	case value.None:
		return value.NewNone()
	case value.Bool:
		return value.NewBool(rapid.Bool().Draw(t, "bool"))
	case value.Int:
		// The shifts are about a digit of marshal's and of CPython's, a word, and the limit of 4,300 decimal digits.
		n := big.NewInt(rapid.Int64().Draw(t, "high"))
		n.Lsh(n, rapid.SampledFrom([]uint{0, 0, 1, 15, 30, 63, 64, 300, 15_000}).Draw(t, "shift"))
		return value.NewBigInt(n.Add(n, big.NewInt(rapid.Int64().Draw(t, "low"))))
	case value.Float:
		special := rapid.SampledFrom([]float64{math.NaN(), math.Inf(-1), math.Copysign(0, -1), 5e-324})
		return value.NewFloat(rapid.OneOf(rapid.Float64(), special).Draw(t, "float"))
	case value.Str:
		ascii := rapid.Int32Range(0, 0x7F)
		aroundSurrogates := rapid.Int32Range(0xD7FF, 0xE000)
		char := rapid.OneOf(ascii, aroundSurrogates, rapid.Int32Range(0, unicode.MaxRune))
		return value.NewStr(rapid.SliceOf(char).Draw(t, "str"))
	case value.Bytes:
		return value.NewText(kind, string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")))
	default:
		return drawContainer(t, kind, depth-1)
	}
}

func drawContainer(t *rapid.T, kind value.Kind, depth int) value.Value {
	var items []value.Value
	needsKeys := kind != value.List && kind != value.Tuple
	keys := map[value.Value]bool{}
	for range rapid.IntRange(0, 4).Draw(t, "length") {
		item := drawValue(t, depth)
		key, isHashable := item.Key()
		if needsKeys && (!isHashable || keys[key]) {
			continue
		}
		keys[key] = true
		items = append(items, item)
		// A dict's items are its keys and their values in turn.
		if kind == value.Dict {
			items = append(items, drawValue(t, depth))
		}
	}
	return value.NewContainer(kind, items...)
}
