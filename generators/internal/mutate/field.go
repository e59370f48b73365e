package mutate

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// A field is a run of digits whose base and width a text shows. In '09:30\u00e9' those are '09' and '30', and '00e9'.
// A number that the code compares with is most likely read from one, and has to be written in the same way.
type field struct {
	span
	base int
	// start is where the escape that holds it begins. It is span.from if there is none.
	start int
}

// escapes are the usual ways to bring a number into a text. A width of 0 stands for any.
var escapes = []struct {
	prefix      string
	base, width int
}{
	{`\u`, 16, 4}, {`\U`, 16, 8}, {`\x`, 16, 2}, {`\`, 8, 3}, {"%u", 16, 4}, {"%", 16, 2}, {"=", 16, 2},
	{"&#x", 16, 0}, {"&#", 10, 0}, {"U+", 16, 0}, {"0x", 16, 0}, {"0o", 8, 0}, {"0b", 2, 0},
}

// Only the first few fields of a text are looked at, and only near its start. More would be alike.
const maxFields, maxFieldStart = 6, 200

// fieldsIn returns those of a text, in order.
func fieldsIn(text []rune) (fields []field) {
	for at := 0; at < min(len(text), maxFieldStart) && len(fields) < maxFields; {
		f, ok := escapeAt(text, at)
		if !ok {
			f, ok = numeralAt(text, at)
		}
		if !ok {
			at++
			continue
		}
		fields = append(fields, f)
		at = f.to
	}
	return fields
}

func escapeAt(text []rune, at int) (field, bool) {
	for _, escape := range escapes {
		from := at + len(escape.prefix)
		if text[at] != rune(escape.prefix[0]) || from > len(text) || string(text[at:from]) != escape.prefix {
			continue
		}
		width := countDigits(text[from:], escape.base)
		if width == 0 || width < escape.width {
			continue
		}
		if escape.width > 0 {
			width = escape.width
		}
		return field{span: span{from: from, to: from + width}, base: escape.base, start: at}, true
	}
	return field{}, false
}

// numeralAt takes a run of digits and letters for hexadecimal if it can be and has both, as in 'fe80::1'.
func numeralAt(text []rune, at int) (field, bool) {
	isInWord := func(i int) bool { return i >= 0 && i < len(text) && (isLetter(text[i]) || isDigit(text[i])) }
	digits := text[at : at+countDigits(text[at:], 16)]
	isWholeWord := !isInWord(at-1) && !isInWord(at+len(digits))
	if isWholeWord && slices.ContainsFunc(digits, isLetter) && slices.ContainsFunc(digits, isDigit) {
		return field{span: span{from: at, to: at + len(digits)}, base: 16, start: at}, true
	}
	width := countDigits(digits, 10)
	return field{span: span{from: at, to: at + width}, base: 10, start: at}, width > 0
}

// countDigits returns how many digits of some base a text starts with.
func countDigits(text []rune, base int) int {
	for i, char := range text {
		if isLetter(char) {
			char |= 'a' - 'A'
		}
		if !strings.ContainsRune("0123456789abcdef"[:base], char) {
			return i
		}
	}
	return len(text)
}

func (f field) isEscape() bool { return f.start < f.from }

// holds reports whether a constant is an Int that the field has room for.
func (f field) holds(constant value.Value) bool {
	n, isSmall := constant.Int64()
	if constant.Kind() != value.Int || !isSmall || n < 0 {
		return false
	}
	for i := f.from; i < f.to && n > 0; i++ {
		n /= int64(f.base)
	}
	return n == 0
}

// spelt returns the field, from the start of its escape on, with a number that it holds for its digits.
func (f field) spelt(text []rune, number value.Value) []rune {
	digits := written(number, f.base)
	zeros := slices.Repeat([]rune{'0'}, f.to-f.from-len(digits))
	return slices.Concat(text[f.start:f.from], zeros, digits)
}

// with returns a text in which the field is written once for each of some numbers that it holds.
func (f field) with(v value.Value, numbers ...value.Value) value.Value {
	text := v.Runes()
	var chars []rune
	for _, number := range numbers {
		chars = append(chars, f.spelt(text, number)...)
	}
	return withSpan(v, text, span{from: f.start, to: f.to}, chars)
}
