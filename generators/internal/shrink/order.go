package shrink

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// Compare orders values from the simplest: the one with fewer parts, and then the one
// whose first different part a person would find plainer. The order is total. It
// decides which input stands for a finding, so a change to it can change findings' ids.
func Compare(a, b value.Value) int {
	if order := cmp.Compare(countParts(a), countParts(b)); order != 0 {
		return order
	}
	return comparePlainness(a, b)
}

// countParts counts a value and all that is in it, characters included. An argument that is left out has none.
func countParts(v value.Value) int {
	if v == value.Omitted() {
		return 0
	}
	if domain.IsText(v.Kind()) {
		return 1 + v.Len()
	}
	total := 1
	for _, item := range v.Items() {
		total += countParts(item)
	}
	return total
}

// comparePlainness orders values by kind, then by length, and then by what they hold.
func comparePlainness(a, b value.Value) int {
	if a == b {
		return 0
	}
	if a == value.Omitted() {
		return -1
	}
	if b == value.Omitted() {
		return 1
	}
	if a.Kind() != b.Kind() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	if order := cmp.Compare(a.Len(), b.Len()); order != 0 {
		return order
	}
	switch a.Kind() {
	case value.Bool:
		return domain.ComparePython(a, b)
	case value.Int: // 0, 1, -1, 2, -2, ...
		if order := a.BigInt().CmpAbs(b.BigInt()); order != 0 {
			return order
		}
		return cmp.Compare(b.Sign(), a.Sign())
	case value.Float:
		return slices.Compare(floatRank(a.Float()), floatRank(b.Float()))
	case value.Str, value.Bytes:
		return slices.CompareFunc(a.Runes(), b.Runes(), compareChars)
	}
	if order := slices.CompareFunc(a.Items(), b.Items(), comparePlainness); order != 0 {
		return order
	}
	return strings.Compare(a.Wire(), b.Wire()) // They are objects of two classes.
}

// The groups of float, from the plainest.
const (
	wholeFloat = iota
	decimalFloat
	infiniteFloat
	nanFloat
)

// floatRank returns the keys by which floats are sorted. A decimal is plainer
// for having fewer digits, and then for an exponent that is nearer to zero.
func floatRank(x float64) []float64 {
	size := math.Abs(x)
	signRank := -math.Copysign(1, x) // The positive one comes first.
	switch {
	case math.IsNaN(x):
		return []float64{nanFloat}
	case math.IsInf(x, 0):
		return []float64{infiniteFloat, signRank}
	case size == math.Trunc(size) && size < leastWithExponent:
		return []float64{wholeFloat, size, signRank}
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return []float64{decimalFloat, float64(len(digits)), math.Abs(float64(power)), size, signRank}
}

// leastWithExponent is the least whole float that Python prints with an exponent.
const leastWithExponent = 1e16

func compareChars(a, b rune) int { return cmp.Compare(charRank(a), charRank(b)) }

// charRank numbers the characters from the plainest. Those beyond domain.PlainChars follow by code point.
func charRank(char rune) int {
	if char < utf8.RuneSelf {
		if i := strings.IndexByte(domain.PlainChars, byte(char)); i >= 0 {
			return i
		}
	}
	return len(domain.PlainChars) + int(char)
}
