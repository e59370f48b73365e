package generators

import (
	"unicode"
	"unicode/utf8"

	fuzz "github.com/google/gofuzz"
	"github.com/leandiff/leandiff/value"
)

// charClass is a set of characters that code tends to treat alike.
type charClass struct {
	weight int
	// A class is a list, or else a range.
	listed []rune
	span   fuzz.UnicodeRange
}

var charClasses = []charClass{
	{weight: 5, listed: []rune("abc")},
	{weight: 4, span: fuzz.UnicodeRange{First: 'a', Last: 'z'}},
	{weight: 3, span: fuzz.UnicodeRange{First: 'A', Last: 'Z'}},
	{weight: 4, span: fuzz.UnicodeRange{First: '0', Last: '9'}},
	{weight: 4, listed: []rune("   \t\t\n\n\r\v\f")},
	{weight: 3, listed: []rune(`..--__//++,,::==\\%%'"`)},
	{weight: 3, span: fuzz.UnicodeRange{First: ' ', Last: '~'}},
	{weight: 1, listed: []rune("@AZ[`az{/09:fgFG")}, // the ends of ASCII's ranges, and their neighbours
	{weight: 2, span: fuzz.UnicodeRange{First: 0, Last: 0x1F}},
	{weight: 1, span: fuzz.UnicodeRange{First: 0x7F, Last: 0xFF}},
	// Blanks and line ends beyond ASCII's, and characters that only look like them.
	{weight: 2, listed: []rune("\x1c\x1d\x1e\x1f\u0085\u00a0\u1680\u180e\u2000\u2003\u200a\u200b\u2028\u2029\u202f\u205f\u3000\ufeff")},
	// A change of case alters their length, depends on their place, or does not undo.
	{weight: 2, listed: []rune("ßẞŉǰİıſ\u212a\u212bµÿǄǅǆΣσςΐᾳᾼﬁﬃéÉⓐⒶª\u0345𐐀𐐨")},
	// Digits of other scripts, and numbers that are no digits.
	{weight: 1, listed: []rune("٠٣९０９²³½Ⅷ①〇一𝟎𝟗")},
	// Where an encoding changes its width, and characters that join or are not characters.
	{weight: 2, listed: []rune{0, 0, 0x7F, 0x80, 0xFF, 0x100, 0x301, 0x7FF, 0x800, 0x200D, 0xD7FF, 0xE000, 0xFFFD, 0xFFFE, 0xFFFF, 0x10000, 0x1F600, 0x10FFFF}},
	{weight: 1, listed: []rune{0xD800, 0xD83D, 0xDBFF, 0xDC00, 0xDC7F, 0xDC80, 0xDCFF, 0xDE00, 0xDFFF}},
	{weight: 1, span: fuzz.UnicodeRange{First: 0x100, Last: 0x2FFF}},
	{weight: 1, span: fuzz.UnicodeRange{First: 0x3000, Last: 0xFFFF}},
	{weight: 1, span: fuzz.UnicodeRange{First: 0x10000, Last: unicode.MaxRune}},
}

// classByWeight has the index of each class as many times as its weight.
var classByWeight = byWeight(charClasses, func(c charClass) int { return c.weight })

func (s *stream) charOf(index int) rune {
	class := &charClasses[index]
	if class.listed != nil {
		return pick(s, class.listed)
	}
	return class.span.First + s.Int31n(class.span.Last-class.span.First+1)
}

// char draws a character in the input's mood, which it completes on first use.
func (s *stream) char() rune {
	if s.classes[0] < 0 {
		for i := range s.classes {
			s.classes[i] = pick(s, classByWeight)
		}
		if s.RandBool() {
			for range 2 + s.Intn(4) {
				s.alphabet = append(s.alphabet, s.charOf(pick(s, s.classes[:])))
			}
		}
	}
	switch {
	case s.oneIn(16):
		return s.charOf(pick(s, classByWeight))
	case len(s.alphabet) > 0:
		return pick(s, s.alphabet)
	}
	return s.charOf(pick(s, s.classes[:]))
}

// charRange returns the least and the greatest code point, or byte, that a text may hold.
func charRange(t *value.Type) (least, most rune) {
	if most = unicode.MaxRune; t.Kind == value.Bytes {
		most = 0xFF
	}
	clamp := func(bound int64, fits bool, sign int) rune {
		if !fits {
			bound = int64(sign) << 32
		}
		return rune(min(max(bound, -1), int64(most)+1))
	}
	if t.Min != nil {
		least = max(0, clamp(t.Min.Int64(), t.Min.IsInt64(), t.Min.Sign()))
	}
	if t.Max != nil {
		most = min(most, clamp(t.Max.Int64(), t.Max.IsInt64(), t.Max.Sign()))
	}
	return least, most
}

func isSurrogate(r rune) bool { return 0xD800 <= r && r <= 0xDFFF }

var emptyTexts = [...]value.Value{value.Str: value.NewText(value.Str, ""), value.Bytes: value.NewText(value.Bytes, "")}

func (s *stream) text(t *value.Type) value.Value {
	length := s.length(t)
	least, most := charRange(t)
	var buf [64]rune
	runes := buf[:0]
	period := length
	if length > 3 && s.oneIn(8) {
		period = 1 + s.Intn(3)
	}
	uniform := t.Kind == value.Bytes && s.oneIn(4)
	for len(runes) < length {
		if len(runes) >= period {
			runes = append(runes, runes[len(runes)-period])
			continue
		}
		r := s.char()
		if t.Kind == value.Bytes && r > 0xFF && !uniform {
			var encoded [utf8.UTFMax]byte
			for _, b := range encoded[:utf8.EncodeRune(encoded[:], r)] {
				runes = append(runes, rune(b))
			}
			continue
		}
		if uniform || r < least || r > most {
			r, s.unsure = least+s.Int31n(max(1, most-least+1)), s.unsure || least > most || least > 0xD000
		}
		if t.NoSurrogates && isSurrogate(r) {
			r -= 0x800
		}
		runes = append(runes, r)
	}
	return emptyTexts[t.Kind].WithRunes(runes[:length])
}
