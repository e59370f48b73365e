package generators

import (
	"hash/crc32"
	"math"
	"math/bits"
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

// Trait is something that one argument of an input has, such as a minus sign or a tab. It is under 1<<30.
type Trait uint32

// The traits of one argument. Those below isKind are ASCII's blanks, controls and punctuation.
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

// traitSet has a bit for each trait of one argument.
type traitSet struct {
	bits [traitsPerArgument / 64]uint64
	// labels are the traits of the code in it: its statements, and its hooks with their actions.
	labels []Trait
}

func (s *traitSet) label(text string) {
	s.labels = append(s.labels, 1<<29|Trait(crc32.ChecksumIEEE([]byte(text))>>3))
}

func (s *traitSet) set(trait Trait, holds bool) {
	if holds {
		s.bits[trait/64] |= 1 << (trait % 64)
	}
}

// Traits returns an input's traits. Failures of one cause tend to share one.
func Traits(in value.Input) (traits []Trait) {
	args := in.Args()
	for i, arg := range args {
		var set traitSet
		set.gather(arg)
		if i > 0 && arg.Kind() == args[i-1].Kind() {
			set.set(equalsPrevious, arg == args[i-1])
			set.set(belowPrevious, arg.Kind() == value.Int && comparePython(arg, args[i-1]) < 0)
		}
		for w, word := range set.bits {
			for ; word != 0; word &= word - 1 {
				traits = append(traits, Trait(i)*traitsPerArgument+Trait(w*64+bits.TrailingZeros64(word)))
			}
		}
		slices.Sort(set.labels)
		traits = append(traits, slices.Compact(set.labels)...)
	}
	return traits
}

func (s *traitSet) gather(v value.Value) {
	kind := v.Kind()
	s.set(isKind+Trait(kind), true)
	switch kind {
	case value.None:
	case value.Bool:
		s.set(isZero, !v.Bool())
		s.set(isPositive, v.Bool())
	case value.Int:
		n, isSmall := v.Int64()
		s.set(isOver1000, !isSmall || n > 1000 || n < -1000)
		if s.number(float64(v.Sign())); !isSmall || n != int64(int32(n)) {
			s.set(isOver31Bits, true)
			s.set(isOver63Bits, !isSmall && !v.BigInt().IsInt64())
		}
	case value.Float:
		s.number(v.Float())
	case value.Object:
		s.object(v)
	default:
		s.set(isEmpty, v.Len() == 0)
		s.set(isLong, v.Len() >= 100)
		if isText(kind) {
			s.chars(v.Runes())
		}
		for _, item := range v.Items() {
			s.gather(item)
		}
	}
}

func (s *traitSet) object(v value.Value) {
	parts := v.Items()
	if class := v.Class(); class == value.Statement || class == value.Expression || class == value.Hostile {
		var text string
		text, parts = v.Code()
		if s.label(text); class == value.Hostile && len(parts) > 0 {
			for _, action := range parts[0].Items() {
				s.label(action.Text())
			}
			parts = parts[1:]
		}
	}
	for _, part := range parts {
		s.gather(part)
	}
}

func (s *traitSet) number(x float64) {
	size := math.Abs(x)
	s.set(isZero, x == 0)
	s.set(isNegative, math.Signbit(x))
	s.set(isPositive, x > 0)
	s.set(isOver1000, size > 1000)
	s.set(isOver31Bits, size >= 0x1p31)
	s.set(isOver63Bits, size >= 0x1p63)
	s.set(isFraction, size > math.Floor(size))
	s.set(isSubnormal, x != 0 && size < 0x1p-1022)
	s.set(isInfinite, math.IsInf(x, 0))
	s.set(isNaN, math.IsNaN(x))
}

func (s *traitSet) chars(text []rune) {
	for _, r := range text {
		class := hasPunctuation
		switch {
		case r >= 0x80:
			class = hasNonASCII
			s.set(hasSurrogate, isSurrogate(r))
			s.set(hasAstral, r > 0xFFFF)
		case unicode.IsDigit(r):
			class = hasDigit
		case unicode.IsLower(r):
			class = hasLower
		case unicode.IsUpper(r):
			class = hasUpper
		case unicode.IsSpace(r):
			class = hasBlank
		case unicode.IsControl(r):
			class = hasControl
		}
		if s.set(class, true); class >= hasBlank && class <= hasPunctuation {
			s.set(Trait(r), true)
		}
	}
}

// OutcomeKind returns a number that is the same for results that are alike: values of one
// type and about one size, or exceptions of one class whose messages start with the same words.
func OutcomeKind(result *value.Result) uint64 {
	kind := uint64(len(result.Warnings))<<1 | uint64(min(len(result.After.Wire()), 1))
	mix := func(n int) { kind = (kind ^ uint64(n)) * 0x100000001B3 } // as FNV does
	mix(int(result.Status))
	switch v := result.Value; v.Kind() {
	case value.Invalid:
		words := result.Exception.Class
		for _, text := range [...]string{words, messageStart(result.Exception.Message)} {
			for i := range len(text) {
				mix(int(text[i]))
			}
		}
	case value.Int, value.Float:
		var set traitSet
		set.gather(v)
		mix(int(set.bits[isZero/64]))
	default:
		mix(int(v.Wire()[0]))
		mix(bits.Len(uint(len(v.Wire()) - 1)))
	}
	return kind
}

// messageStart returns a message up to where it may begin to quote the input.
func messageStart(message value.Value) string {
	if message.Kind() != value.Str {
		return ""
	}
	text := message.Text()
	for i := range min(len(text), 60) {
		if c := text[i]; c == '\'' || c == '"' || c == ':' || c == '-' || '0' <= c && c <= '9' {
			return text[:i]
		}
	}
	return text[:min(len(text), 60)]
}
