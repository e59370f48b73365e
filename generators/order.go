package generators

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Compare orders inputs from the simplest: the one with fewer parts, and then
// the one whose first different part a person would find plainer.
func Compare(a, b value.Input) int { return compareValues(a.Steps[0].Args, b.Steps[0].Args) }

func compareValues(a, b value.Value) int {
	if order := cmp.Compare(weight(a), weight(b)); order != 0 {
		return order
	}
	return compareParts(a, b)
}

// weight counts the parts of a value, characters included.
func weight(v value.Value) int {
	if isText(v.Kind()) {
		return 1 + v.Len()
	}
	total := 1
	for _, item := range v.Items() {
		total += weight(item)
	}
	return total
}

func compareParts(a, b value.Value) int {
	if a == b {
		return 0
	}
	if order := cmp.Or(cmp.Compare(a.Kind(), b.Kind()), cmp.Compare(a.Len(), b.Len())); order != 0 {
		return order
	}
	switch a.Kind() {
	case value.Bool:
		return comparePython(a, b)
	case value.Int:
		x, y := a.BigInt(), b.BigInt()
		return cmp.Or(x.CmpAbs(y), y.Cmp(x))
	case value.Float:
		return slices.Compare(floatRank(a.Float()), floatRank(b.Float()))
	case value.Str, value.Bytes:
		return slices.CompareFunc(a.Runes(), b.Runes(), func(x, y rune) int { return cmp.Compare(charRank(x), charRank(y)) })
	}
	return cmp.Or(slices.CompareFunc(a.Items(), b.Items(), compareParts), strings.Compare(a.Wire(), b.Wire()))
}

// floatRank puts whole numbers first, then short decimals, infinities and NaN.
func floatRank(x float64) []float64 {
	size, sign := math.Abs(x), -math.Copysign(1, x)
	switch {
	case math.IsNaN(x):
		return []float64{3}
	case math.IsInf(x, 0):
		return []float64{2, sign}
	case size == math.Trunc(size) && size < 1e16:
		return []float64{0, size, sign}
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return []float64{1, float64(len(digits)), math.Abs(float64(power)), size, sign}
}

// plainChars are the characters that read most easily, the plainest first.
const plainChars = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n\t\r"

func charRank(r rune) int {
	if r < 0x80 {
		if i := strings.IndexByte(plainChars, byte(r)); i >= 0 {
			return i
		}
	}
	return len(plainChars) + int(r)
}
