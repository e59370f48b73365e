package generators

import (
	"hash/crc32"
	"math"
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// Trait is a predicate that holds of one argument of an input, such as "it is
// negative" or "it has a tab". As in statistical fault localisation, a trait that
// failing inputs have and passing ones lack points to a cause. It is under 1<<30.
//
// The argument at index i has the numbers from i*traitsPerArgument. The first 128
// of those say that it has that ASCII blank, control or punctuation character.
type Trait uint32

// The other traits of one argument. They hold if they do of any value inside it.
const (
	isKind Trait = 0x80 // plus a value.Kind
	isZero Trait = 0xA0 + iota
	isNegative
	isPositive
	isOver1000
	isOver31Bits
	isOver63Bits
	isFraction
	isSubnormal
	isInfinite
	isNaN
	isEmpty
	isLong
	hasDigit
	hasLower
	hasUpper
	hasBlank
	hasControl
	hasPunctuation
	hasNonASCII
	hasSurrogate
	hasAstral
	equalsPrevious
	belowPrevious
	traitsPerArgument Trait = 0x100
)

const (
	// namedTrait is set in a trait whose other bits are the hash of a name.
	namedTrait Trait = 1 << 29
	// longLength is the least length that has the trait isLong.
	longLength = 100
)

// Traits returns an input's traits. Failures of one cause tend to share one.
func Traits(in value.Input) (traits []Trait) {
	args := in.Args()
	for i, arg := range args {
		var set traitSet
		set.addValue(arg)
		if i > 0 {
			set.addRelation(args[i-1], arg)
		}
		traits = set.appendTo(traits, Trait(i)*traitsPerArgument)
	}
	return traits
}

// traitSet gathers the traits of one argument.
type traitSet struct {
	bits [traitsPerArgument / 64]uint64
	// named has the traits of the code in it: its texts, and its hooks with their actions.
	named []Trait
}

// appendTo appends the traits in order. The numbers of the argument start at base.
func (s *traitSet) appendTo(traits []Trait, base Trait) []Trait {
	for i, word := range s.bits {
		for word != 0 {
			bit := bits.TrailingZeros64(word)
			traits = append(traits, base+Trait(i*64+bit))
			word &^= 1 << bit
		}
	}
	slices.Sort(s.named)
	return append(traits, slices.Compact(s.named)...)
}

func (s *traitSet) add(trait Trait) { s.bits[trait/64] |= 1 << (trait % 64) }

func (s *traitSet) addIf(trait Trait, holds bool) {
	if holds {
		s.add(trait)
	}
}

func (s *traitSet) addName(name string) {
	hash := Trait(crc32.ChecksumIEEE([]byte(name)))
	s.named = append(s.named, namedTrait|hash>>3)
}

func (s *traitSet) addRelation(previous, arg value.Value) {
	s.addIf(equalsPrevious, arg == previous)
	areInts := arg.Kind() == value.Int && previous.Kind() == value.Int
	s.addIf(belowPrevious, areInts && domain.ComparePython(arg, previous) < 0)
}

func (s *traitSet) addValue(v value.Value) {
	s.add(isKind + Trait(v.Kind()))
	switch v.Kind() {
	case value.None:
	case value.Bool:
		s.addIf(isZero, !v.Bool())
		s.addIf(isPositive, v.Bool())
	case value.Int:
		s.addInt(v)
	case value.Float:
		s.addFloat(v.Float())
	case value.Object:
		s.addObject(v)
	default:
		length := v.Len()
		s.addIf(isEmpty, length == 0)
		s.addIf(isLong, length >= longLength)
		for _, char := range v.Runes() {
			s.addChar(char)
		}
		for _, item := range v.Items() {
			s.addValue(item)
		}
	}
}

func (s *traitSet) addObject(v value.Value) {
	parts := v.Items()
	class := v.Class()
	if class == value.Statement || class == value.Expression || class == value.Hostile {
		// A hostile object has its hook where code has its text.
		var name string
		name, parts = v.Code()
		s.addName(name)
	}
	if class == value.Hostile && len(parts) > 0 {
		for _, action := range parts[0].Items() {
			s.addName(action.Text())
		}
		parts = parts[1:]
	}
	for _, part := range parts {
		s.addValue(part)
	}
}

func (s *traitSet) addInt(v value.Value) {
	sign := v.Sign()
	s.addIf(isZero, sign == 0)
	s.addIf(isNegative, sign < 0)
	s.addIf(isPositive, sign > 0)
	n, isSmall := v.Int64()
	s.addIf(isOver1000, !isSmall || n > 1000 || n < -1000)
	s.addIf(isOver31Bits, !isSmall || n > math.MaxInt32 || n < math.MinInt32)
	s.addIf(isOver63Bits, !isSmall && !v.BigInt().IsInt64())
}

func (s *traitSet) addFloat(x float64) {
	size := math.Abs(x)
	s.addIf(isZero, x == 0)
	s.addIf(isNegative, math.Signbit(x))
	s.addIf(isPositive, x > 0)
	s.addIf(isOver1000, size > 1000)
	s.addIf(isOver31Bits, size >= 0x1p31)
	s.addIf(isOver63Bits, size >= 0x1p63)
	s.addIf(isFraction, size > math.Floor(size))
	s.addIf(isSubnormal, x != 0 && size < 0x1p-1022)
	s.addIf(isInfinite, math.IsInf(x, 0))
	s.addIf(isNaN, math.IsNaN(x))
}

func (s *traitSet) addChar(char rune) {
	switch {
	case char > unicode.MaxASCII:
		s.add(hasNonASCII)
		s.addIf(hasSurrogate, utf16.IsSurrogate(char))
		s.addIf(hasAstral, char > 0xFFFF)
	case unicode.IsDigit(char):
		s.add(hasDigit)
	case unicode.IsLower(char):
		s.add(hasLower)
	case unicode.IsUpper(char):
		s.add(hasUpper)
	case unicode.IsSpace(char):
		s.add(hasBlank)
		s.add(Trait(char))
	case unicode.IsControl(char):
		s.add(hasControl)
		s.add(Trait(char))
	default:
		s.add(hasPunctuation)
		s.add(Trait(char))
	}
}
