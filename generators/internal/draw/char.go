package draw

import (
	"slices"
	"unicode"

	fuzz "github.com/google/gofuzz"
)

// charClass is a set of characters that code tends to treat alike.
type charClass struct {
	weight int
	// A class is a list, or else a range.
	listed []rune
	span   fuzz.UnicodeRange
}

func (c *charClass) contains(char rune) bool {
	if c.listed != nil {
		return slices.Contains(c.listed, char)
	}
	return c.span.First <= char && char <= c.span.Last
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
	{weight: 2, listed: []rune("\x1c\x1d\x1e\x1f\u0085\u00a0\u1680\u180e" +
		"\u2000\u2003\u200a\u200b\u2028\u2029\u202f\u205f\u3000\ufeff")},
	// A change of case alters their length, depends on their place, or does not undo.
	{weight: 2, listed: []rune("ßẞŉǰİıſ\u212a\u212bµÿǄǅǆΣσςΐᾳᾼﬁﬃéÉⓐⒶª\u0345𐐀𐐨")},
	// Digits of other scripts, and numbers that are no digits.
	{weight: 1, listed: []rune("٠٣९０９²³½Ⅷ①〇一𝟎𝟗")},
	// Where an encoding changes its width, and characters that join or are not characters.
	{weight: 2, listed: []rune{
		0, 0, 0x7F, 0x80, 0xFF, 0x100, 0x301, 0x7FF, 0x800, 0x200D,
		0xD7FF, 0xE000, 0xFFFD, 0xFFFE, 0xFFFF, 0x10000, 0x1F600, 0x10FFFF,
	}},
	// Lone surrogates.
	{weight: 1, listed: []rune{0xD800, 0xD83D, 0xDBFF, 0xDC00, 0xDC7F, 0xDC80, 0xDCFF, 0xDE00, 0xDFFF}},
	// All the rest.
	{weight: 1, span: fuzz.UnicodeRange{First: 0x100, Last: 0x2FFF}},
	{weight: 1, span: fuzz.UnicodeRange{First: 0x3000, Last: 0xFFFF}},
	{weight: 1, span: fuzz.UnicodeRange{First: 0x10000, Last: unicode.MaxRune}},
}

var classesByWeight = ByWeight(charClasses, func(c charClass) int { return c.weight })

// ListedChars returns the characters that some class names one by one, as notable.
func ListedChars() (chars []rune) {
	for _, class := range charClasses {
		chars = append(chars, class.listed...)
	}
	return chars
}

func (d *Drawer) anyClass() *charClass { return &charClasses[Pick(d, classesByWeight)] }

func (d *Drawer) charOf(class *charClass) rune {
	if class.listed != nil {
		return Pick(d, class.listed)
	}
	return d.charBetween(class.span.First, class.span.Last)
}

// charBetween draws uniformly from least to most. If there is no such character, it returns least.
func (d *Drawer) charBetween(least, most rune) rune { return least + d.Int31n(max(1, most-least+1)) }

// Char draws a character, nearly always one that the swarm configuration enables.
func (d *Drawer) Char() rune {
	if !d.hasChars {
		d.enableChars()
	}
	switch {
	case d.OneIn(16):
		return d.AnyChar()
	case len(d.alphabet) > 0:
		return Pick(d, d.alphabet)
	}
	return d.charOf(Pick(d, d.classes[:]))
}

// AnyChar draws a character of any class.
func (d *Drawer) AnyChar() rune { return d.charOf(d.anyClass()) }

// CharLike draws a character of the first class that holds char.
func (d *Drawer) CharLike(char rune) rune {
	// The search starts after "abc", which is only a part of the next class.
	for i := 1; i < len(charClasses); i++ {
		if charClasses[i].contains(char) {
			return d.charOf(&charClasses[i])
		}
	}
	return d.charOf(&charClasses[0])
}
