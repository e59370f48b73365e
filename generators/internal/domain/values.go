package domain

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// CheapSize is the size in bytes up to which an input, with its outcome, costs little to run.
const CheapSize = 250

// PlainChars are the characters that read most easily, the plainest first.
const PlainChars = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" +
	" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n\t\r"

// IsText reports whether a kind is str or bytes.
func IsText(kind value.Kind) bool { return kind == value.Str || kind == value.Bytes }

// HoldsValues reports whether a kind is a container or an object.
func HoldsValues(kind value.Kind) bool { return kind > value.Bytes }

var emptyTexts = [...]value.Value{
	value.Str:   value.NewText(value.Str, ""),
	value.Bytes: value.NewText(value.Bytes, ""),
}

// NewText returns the str or bytes that has these characters.
func NewText(kind value.Kind, chars []rune) value.Value { return emptyTexts[kind].WithRunes(chars) }

// Elements returns what a value holds. A text holds its characters, as ints.
func Elements(v value.Value) []value.Value {
	if !IsText(v.Kind()) {
		return v.Items()
	}
	chars := v.Runes()
	elements := make([]value.Value, len(chars))
	for i, char := range chars {
		elements[i] = value.NewInt(int64(char))
	}
	return elements
}

// Assemble returns the text or container that has these Elements.
func Assemble(kind value.Kind, elements []value.Value) value.Value {
	if !IsText(kind) {
		return value.NewContainer(kind, elements...)
	}
	chars := make([]rune, len(elements))
	for i, element := range elements {
		n, _ := element.Int64()
		chars[i] = rune(n)
	}
	return NewText(kind, chars)
}

// Offset returns the sum of an Int and an amount.
func Offset(v value.Value, amount int64) value.Value {
	n, isSmall := v.Int64()
	cannotOverflow := isSmall && -1<<61 <= amount && amount < 1<<61
	if cannotOverflow {
		return value.NewInt(n + amount)
	}
	sum := v.BigInt()
	return value.NewBigInt(sum.Add(sum, big.NewInt(amount)))
}

// Negated returns the negation of an Int.
func Negated(v value.Value) value.Value {
	if n, isSmall := v.Int64(); isSmall {
		return value.NewInt(-n)
	}
	n := v.BigInt()
	return value.NewBigInt(n.Neg(n))
}

// PowerOfTwo returns 2**exponent.
func PowerOfTwo(exponent int) *big.Int {
	n := big.NewInt(1)
	return n.Lsh(n, uint(exponent))
}

// Power returns base**exponent.
func Power(base int64, exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(exponent)), nil)
}

// ComparePython orders values of one kind as Python's < does, and others by their kinds.
func ComparePython(a, b value.Value) int {
	if a.Kind() != b.Kind() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	switch a.Kind() {
	case value.Int:
		return compareInts(a, b)
	case value.Float:
		return cmp.Compare(a.Float(), b.Float())
	case value.Str, value.Bytes:
		return strings.Compare(a.Text(), b.Text())
	case value.Bool:
		return strings.Compare(a.Wire(), b.Wire()) // They are "F" and "T".
	}
	return slices.CompareFunc(a.Items(), b.Items(), ComparePython)
}

func compareInts(a, b value.Value) int {
	x, isSmallA := a.Int64()
	y, isSmallB := b.Int64()
	if isSmallA && isSmallB {
		return cmp.Compare(x, y)
	}
	// Most big numbers differ in their sign or their number of digits, which spares decoding them.
	order := cmp.Compare(a.Sign()*len(a.Wire()), b.Sign()*len(b.Wire()))
	if order != 0 || a == b {
		return order
	}
	return a.BigInt().Cmp(b.BigInt())
}
