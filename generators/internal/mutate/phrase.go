package mutate

import (
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

// A phrase is a text that is made of constants, with what usually comes between them. The code that reads "&#x9f;"
// names "&#", "x", 159 and ";" on different lines, and no one of them alone takes an input any further.

// phrase returns one, which the caller may change.
func (p planter) phrase() []rune {
	var chars []rune
	switch roll := p.Intn(20); {
	case roll < 8:
		chars = p.spell(p.constant())
	case roll < 11:
		chars = p.successive()
	case roll < 15:
		chars = p.escape()
	default:
		for range 2 + p.Intn(3) {
			chars = append(chars, p.piece()...)
		}
	}
	if p.OneIn(10) {
		p.changeCase(chars)
	}
	return chars
}

// spell returns a constant as characters. A number is written in any of the ways in which a text could hold it.
func (p planter) spell(constant value.Value) []rune {
	if constant.Kind() != value.Int {
		return spelling(constant)
	}
	if p.OneIn(4) {
		constant = p.besideInt(constant)
	}
	switch roll := p.Intn(10); {
	case roll < 2:
		return written(constant, 10)
	case roll < 3:
		return written(constant, 16)
	case roll < 5:
		if fields := packings(constant); fields != nil {
			return pick(p.Mutator, fields).Runes()
		}
	}
	return spelling(constant)
}

// successive joins a few constants that follow each other in the source.
func (p planter) successive() []rune {
	constants := p.Nearby
	if len(constants) < 2 || len(p.Constants) > 1 && p.OneIn(3) {
		constants = p.Constants
	}
	if len(constants) == 0 {
		return spelling(p.constant())
	}
	count := min(2+p.Intn(1+p.Intn(4)), len(constants))
	from := p.Intn(len(constants) - count + 1)
	return joined(constants[from : from+count])
}

// escape returns a prefix of one or two constants, then digits or a constant, and often a terminator.
func (p planter) escape() []rune {
	var chars []rune
	if p.RandBool() {
		chars = spelling(p.earlier())
	}
	if !p.OneIn(4) {
		chars = append(chars, spelling(p.constant())...)
	}
	if p.OneIn(4) {
		chars = append(chars, p.spell(p.constant())...)
	} else {
		chars = append(chars, p.digits()...)
	}
	if p.OneIn(3) {
		chars = append(chars, spelling(p.nearby())...)
	}
	return chars
}

// earlier returns a nearby constant. Half the time it is the first of a few, as the test for a backslash comes first.
func (p planter) earlier() value.Value {
	if len(p.Nearby) == 0 || p.RandBool() {
		return p.nearby()
	}
	return p.Nearby[p.Intn(1+p.Intn(len(p.Nearby)))]
}

// digitCounts are the usual widths of numbers in escapes and in fields.
var digitCounts = []int{1, 1, 2, 2, 2, 3, 4, 4, 6, 8}

// digits returns a number in decimal, hexadecimal or octal, padded with zeros. Half the time it is beside a constant.
func (p planter) digits() []rune {
	base := pick(p.Mutator, []int{10, 10, 10, 16, 16, 16, 8})
	width := pick(p.Mutator, digitCounts)
	var digits []rune
	if constant := p.constant(); constant.Kind() == value.Int && constant.Sign() > 0 && p.RandBool() {
		n, _ := constant.Int64()
		digits = written(value.NewInt(n+pick(p.Mutator, offByOne)), base)
	} else {
		// Wide fields seldom allow large numbers, as in "\U0001F600".
		for range min(width, 1+p.Intn(2*width)) {
			digits = append(digits, rune("0123456789abcdef"[p.Intn(base)]))
		}
	}
	return append(slices.Repeat([]rune{'0'}, max(0, width-len(digits))), digits...)
}

// piece returns one part of a phrase.
func (p planter) piece() []rune {
	switch roll := p.Intn(10); {
	case roll < 4:
		return p.spell(p.constant())
	case roll < 7:
		return spelling(p.nearby())
	case roll < 8:
		return p.digits()
	case roll < 9:
		return []rune{'a' + p.Int31n(26)}
	}
	return p.word()
}

// changeCase makes a phrase upper case, lower case, or a mixture.
func (p planter) changeCase(chars []rune) {
	style := p.Intn(3)
	for i, char := range chars {
		if style == 0 || style == 1 && p.RandBool() {
			chars[i] = unicode.ToUpper(char)
		} else {
			chars[i] = unicode.ToLower(char)
		}
	}
}

// usualSeparators stand between words, lines, and the parts of names and paths.
var usualSeparators = []rune("    \n\n,.:;/-=")

// separator returns one or two characters that part words. They are from the code, from the text, or usual ones.
func (p planter) separator(text []rune) []rune {
	switch roll := p.Intn(8); {
	case roll < 1:
		return []rune{pick(p.Mutator, p.allSeparators()), pick(p.Mutator, p.allSeparators())}
	case roll < 4:
		return []rune{pick(p.Mutator, p.allSeparators())}
	case roll < 6 && len(text) > 0:
		if char := pick(p.Mutator, text); !isLetter(char) && !isDigit(char) {
			return []rune{char}
		}
	}
	return []rune{pick(p.Mutator, usualSeparators)}
}

// setApart returns a phrase with a separator before it, after it, or both.
func (p planter) setApart(phrase, text []rune) []rune {
	separator := p.separator(text)
	switch p.Intn(6) {
	case 0:
		return slices.Concat(separator, phrase)
	case 1:
		return slices.Concat(phrase, separator)
	case 2:
		return slices.Concat(phrase, separator, p.piece())
	case 3:
		return slices.Concat(p.piece(), separator, phrase)
	}
	return slices.Concat(separator, phrase, separator)
}
