package draw

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// surrogateCount is how many surrogates there are. Taking it from one gives a character just below them all.
const surrogateCount = 0x800

// text draws a str or bytes.
func (d *Drawer) text(t *value.Type) value.Value {
	length := d.length(t)
	// A periodic text, such as 'ababab', is the hard case of a search.
	period := length
	if length > 3 && d.OneIn(8) {
		period = 1 + d.Intn(3)
	}
	var buf [64]rune
	var chars []rune
	if t.Kind == value.Bytes {
		chars = d.appendBytes(buf[:0], t, period)
	} else {
		chars = d.appendCodePoints(buf[:0], t, period)
	}
	for len(chars) < length {
		chars = append(chars, chars[len(chars)-period])
	}
	return domain.NewText(t.Kind, chars[:length])
}

// appendCodePoints fills chars up to count with the characters of a str.
func (d *Drawer) appendCodePoints(chars []rune, t *value.Type, count int) []rune {
	least, most := domain.CharRange(t)
	for len(chars) < count {
		char := d.Char()
		if char < least || char > most {
			char = d.charInBounds(least, most)
		}
		if t.NoSurrogates && utf16.IsSurrogate(char) {
			char -= surrogateCount
			if char < least {
				d.mayBeMistyped = true
			}
		}
		chars = append(chars, char)
	}
	return chars
}

// appendBytes fills chars up to count, or a little beyond, with binary data or with encoded text.
func (d *Drawer) appendBytes(chars []rune, t *value.Type, count int) []rune {
	least, most := domain.CharRange(t)
	isBinary := d.OneIn(4)
	for len(chars) < count {
		char := d.Char()
		switch {
		case char > 0xFF && !isBinary:
			var encoded [utf8.UTFMax]byte
			for _, b := range utf8.AppendRune(encoded[:0], char) {
				chars = append(chars, rune(b))
			}
		case isBinary || char < least || char > most:
			chars = append(chars, d.charInBounds(least, most))
		default:
			chars = append(chars, char)
		}
	}
	return chars
}

// charInBounds draws uniformly from the range that a type allows.
func (d *Drawer) charInBounds(least, most rune) rune {
	if least > most {
		d.mayBeMistyped = true // The range is empty.
	}
	return d.charBetween(least, most)
}
