package shrink

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

// This file has the values that the passes try in a place.

// nearestZero returns the member of an Int type that is nearest to zero. It must not be changed.
func nearestZero(t *value.Type) *big.Int {
	switch {
	case t.Min != nil && t.Min.Sign() > 0:
		return t.Min
	case t.Max != nil && t.Max.Sign() < 0:
		return t.Max
	}
	return new(big.Int)
}

// simplest returns the simplest member of each alternative of a type.
func simplest(t *value.Type) (values []value.Value) {
	if !domain.IsUnion(t) || domain.IsSingleton(t) {
		return []value.Value{simplestMember(t)}
	}
	for _, alternative := range domain.Alternatives(t) {
		values = append(values, simplest(&alternative)...)
	}
	return values
}

// simplestMember returns the simplest member of a type, or of the first of a union's lowest alternatives.
func simplestMember(t *value.Type) value.Value {
	if domain.IsSingleton(t) {
		return t.Only
	}
	switch t.Kind {
	case value.Invalid:
		alternatives := domain.Alternatives(t)
		return simplestMember(&alternatives[domain.Lowest(alternatives)[0]])
	case value.None:
		return value.NewNone()
	case value.Bool:
		return value.NewBool(false)
	case value.Int:
		return value.NewBigInt(nearestZero(t))
	case value.Float:
		return value.NewFloat(0)
	case value.Object:
		return value.NewObject(t.Class, simplestMember(t.Part(0)))
	case value.Str, value.Bytes:
		return domain.NewText(t.Kind, slices.Repeat([]rune{'a'}, t.MinLen))
	}
	items := make([]value.Value, t.MinLen*len(t.Parts))
	if t.Fixed {
		items = make([]value.Value, len(t.Parts))
	}
	for i := range items {
		items[i] = simplestMember(t.Part(i))
	}
	return value.NewContainer(t.Kind, items...)
}

var (
	// plainestChars has a character of each sort that code tells apart.
	plainestChars  = charValues([]rune("a0A b1\n\t.-_\x00"))
	plainestBools  = []value.Value{value.NewBool(false), value.NewBool(true)}
	plainestFloats = valuesOf(value.NewFloat, []float64{
		0, 1, -1, 2, math.Copysign(0, -1), 0.5, -2, 3, -0.5, 1.5, math.Inf(1), math.Inf(-1),
	})
)

func valuesOf[T any](newValue func(T) value.Value, items []T) []value.Value {
	values := make([]value.Value, len(items))
	for i, item := range items {
		values[i] = newValue(item)
	}
	return values
}

// charValues returns characters as a place holds them.
func charValues(chars []rune) []value.Value {
	return valuesOf(func(char rune) value.Value { return value.NewInt(int64(char)) }, chars)
}

// plainest returns up to n of the plainest values that a scalar's place might hold. They must not be changed.
func plainest(p *place, n int) []value.Value {
	switch {
	case p.isChar():
		return atMost(n, plainestChars)
	case p.isInt():
		return plainestInts(p.actual, n)
	case p.value.Kind() == value.Float:
		return atMost(n, plainestFloats)
	}
	return atMost(n, plainestBools)
}

// plainestInts returns up to n members of a type, outwards from the one nearest zero: 0, 1, -1, 2, -2 and so on.
func plainestInts(t *value.Type, n int) []value.Value {
	centre := value.NewBigInt(nearestZero(t))
	values := []value.Value{centre}
	for distance := int64(1); distance <= int64(n) && len(values) < n; distance++ {
		for _, offset := range []int64{distance, -distance} {
			if v := domain.Offset(centre, offset); t.Contains(v) {
				values = append(values, v)
			}
		}
	}
	return atMost(n, values)
}

// lower returns values for a scalar's place that may be simpler than the one it has.
func lower(p *place) []value.Value {
	var nearby []value.Value
	switch {
	case p.isChar():
		char, _ := p.value.Int64()
		nearby = charValues(lowerChar(rune(char)))
	case p.isInt():
		nearby = valuesOf(value.NewBigInt, lowerInt(p.value.BigInt(), nearestZero(p.actual)))
	case p.value.Kind() == value.Float:
		nearby = valuesOf(value.NewFloat, lowerFloat(p.value.Float()))
	}
	return slices.Concat(plainest(p, 24), nearby)
}

// lowerChar returns characters that are plainer than char.
func lowerChar(char rune) []rune {
	rank := charRank(char)
	if rank < len(domain.PlainChars) {
		return []rune(domain.PlainChars[:rank])
	}
	chars := []rune(domain.PlainChars)
	// Characters of a kind, such as blanks or cased letters, lie scattered, so all of Latin-1 is tried.
	for latin := range min(char, 0x100) {
		chars = append(chars, latin)
	}
	chars = append(chars, draw.ListedChars()...)
	for step := char / 2; step > 0; step /= 2 {
		chars = append(chars, char-step)
	}
	return slices.DeleteFunc(chars, func(other rune) bool { return charRank(other) >= rank })
}

// lowerFloat returns floats that may be plainer than x: its whole part or its
// fraction, a lower whole part, and x with fewer digits or a smaller exponent.
func lowerFloat(x float64) []float64 {
	size := math.Abs(x)
	whole := math.Trunc(x)
	values := []float64{size, whole, math.Ceil(x), x - whole, math.Mod(x, 2), 0.1, 2.5, 1e16, 1e308, 1e-5}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return append(values, math.Copysign(1e308, x), math.Copysign(math.MaxFloat64, x))
	}
	if size >= 1 && size < leastWithExponent {
		for _, n := range lowerInt(big.NewInt(int64(whole)), new(big.Int)) {
			values = append(values, float64(n.Int64())+x-whole)
		}
	}
	// The least float is added, since 0 has no logarithm.
	exponent := int(math.Log10(size + math.SmallestNonzeroFloat64))
	const maxDigits = 17 // These tell any two floats apart.
	for decimals := range maxDigits {
		for shift := exponent; ; shift /= 2 {
			shifted := strconv.FormatFloat(x/math.Pow10(shift), 'e', decimals, 64)
			rounded, _ := strconv.ParseFloat(shifted, 64)
			powerOfTen := math.Copysign(math.Pow10(exponent-shift), x)
			values = append(values, rounded, powerOfTen)
			if shift == 0 {
				break
			}
		}
	}
	return values
}
