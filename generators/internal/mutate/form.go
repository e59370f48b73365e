package mutate

import (
	"math"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// A form is one way in which an input could hold a constant. Nothing says whether the 48 in some code is
// compared with a number, a length, a character or a number that was parsed, so its forms are 48, '0' and '48'.
type form struct {
	// Value is a text or a number.
	value.Value
	use use
}

// use says where a form that is a text is worth trying, other than as a whole text.
type use int

const (
	anywhere  use = iota
	asNumeral     // only in the place of a numeral
	onlyWhole
)

// formsOf returns the forms of some constants, each once. Those that are the likeliest to be right come first.
func formsOf(constants []value.Value) []form {
	var likely, others []form
	for _, constant := range constants {
		likely = append(likely, form{Value: constant})
		switch constant.Kind() {
		case value.Int:
			if char, ok := charOf(constant); ok && char >= '\t' {
				likely = append(likely, form{Value: value.NewStr([]rune{char})})
			}
			likely = append(likely, numeralForm(constant))
			// A large table is of keys, not of bounds.
			if len(constants) > MaxFewConstants {
				continue
			}
			for _, step := range upOrDown {
				neighbour := domain.Offset(constant, step)
				others = append(others, form{Value: neighbour}, numeralForm(neighbour))
			}
		case value.Float:
			x := constant.Float()
			others = append(others,
				form{Value: value.NewFloat(math.Nextafter(x, math.Inf(1)))},
				form{Value: value.NewFloat(math.Nextafter(x, math.Inf(-1)))},
				form{Value: value.NewFloat(-x)},
				numeralForm(constant))
		case value.Bytes:
			if constant.Len() == 1 {
				others = append(others, form{Value: value.NewInt(int64(constant.Runes()[0]))})
			}
		}
	}
	// Code that compares one character after another spells a word, as in s[0] == 'o' && s[1] == 'n'.
	const longestRun = 8
	if len(constants) > 1 && len(constants) <= longestRun {
		likely = append(likely, form{Value: value.NewStr(joined(constants))})
	}
	for _, compound := range compoundsOf(constants) {
		others = append(others, form{Value: value.NewStr(compound), use: onlyWhole})
	}
	isTaken := map[form]bool{}
	return slices.DeleteFunc(append(likely, others...), func(f form) bool {
		wasTaken := isTaken[f]
		isTaken[f] = true
		return wasTaken
	})
}

// compoundsOf joins the words among some constants to the separators among them. Code that names both most often
// splits a text, strips a piece and looks that up. For '.', ' ' and 'NUL' they are 'NUL.a', 'a.NUL', 'NUL .a' and so on.
func compoundsOf(constants []value.Value) (compounds [][]rune) {
	const maxSeparators = 3
	separators := separatorsIn(constants)
	separators = separators[:min(len(separators), maxSeparators)]
	// All the words are likely to be treated alike, so one stands for them.
	at := slices.IndexFunc(constants, isWord)
	if at < 0 {
		return nil
	}
	word, filler := constants[at].Runes(), []rune{'a'}
	for _, first := range separators {
		between := [][]rune{{first}}
		for _, second := range separators {
			between = append(between, []rune{first, second})
		}
		for _, separator := range between {
			compounds = append(compounds, slices.Concat(word, separator, filler), slices.Concat(filler, separator, word))
		}
	}
	return compounds
}

// isWord reports whether a constant is a text of several characters.
func isWord(constant value.Value) bool { return texts.has(constant) && constant.Len() > 1 }

// separatorsIn returns those of some constants that are one character of ASCII, and neither a letter nor a digit.
func separatorsIn(constants []value.Value) (separators []rune) {
	for _, constant := range constants {
		chars := spelling(constant)
		if len(chars) != 1 || chars[0] > '~' || isLetter(chars[0]) || isDigit(chars[0]) {
			continue
		}
		// A small number is more likely a count than a control character.
		if chars[0] >= ' ' || chars[0] == '\n' || texts.has(constant) {
			separators = append(separators, chars[0])
		}
	}
	return separators
}

// MaxFewConstants is the most constants that a line is taken to name one by one. More come from a table.
const MaxFewConstants = 40

// charOf returns the character whose code is an Int.
func charOf(number value.Value) (char rune, ok bool) {
	n, isSmall := number.Int64()
	return rune(n), isSmall && n >= 0 && n <= unicode.MaxRune
}

func numeralForm(number value.Value) form {
	return form{Value: value.NewStr(written(number, 10)), use: asNumeral}
}

// written returns the digits of an Int in some base, or those of a Float in decimal.
func written(number value.Value, base int) []rune {
	if number.Kind() == value.Float {
		return []rune(strconv.FormatFloat(number.Float(), 'g', -1, 64))
	}
	return []rune(number.BigInt().Text(base))
}

// spelling returns a constant as characters. A number is one character if it can be, and else its digits.
func spelling(constant value.Value) []rune {
	if domain.IsText(constant.Kind()) {
		return constant.Runes()
	}
	if char, ok := charOf(constant); ok {
		return []rune{char}
	}
	return written(constant, 10)
}

// joined returns the spellings of some constants, one after another.
func joined(constants []value.Value) []rune {
	chars := []rune{}
	for _, constant := range constants {
		chars = append(chars, spelling(constant)...)
	}
	return chars
}

// encodedFor returns characters as a text of some kind can hold them. Bytes take those that are too wide as UTF-8.
func encodedFor(kind value.Kind, chars []rune) []rune {
	isWide := func(char rune) bool { return char > math.MaxUint8 }
	if kind != value.Bytes || !slices.ContainsFunc(chars, isWide) {
		return chars
	}
	var encoded []byte
	for _, char := range chars {
		encoded = utf8.AppendRune(encoded, char)
	}
	return value.NewText(value.Bytes, string(encoded)).Runes()
}

// fitted returns a text or a number as a member of a type, or noValue. It is of the preferred kind if it can be.
func fitted(v value.Value, declared *value.Type, preferred value.Kind) value.Value {
	for _, kind := range [...]value.Kind{preferred, v.Kind(), value.Str, value.Bytes, value.Float, value.Int} {
		if member := converted(v, kind); member != noValue && declared.Contains(member) {
			return member
		}
	}
	return noValue
}

// converted returns a text as one of the other kind, or a number as one of the other kind, or noValue.
func converted(v value.Value, kind value.Kind) value.Value {
	switch {
	case v.Kind() == kind:
		return v
	case texts.has(v) && domain.IsText(kind):
		return domain.NewText(kind, encodedFor(kind, v.Runes()))
	case v.Kind() == value.Int && kind == value.Float:
		x, _ := v.BigInt().Float64()
		return value.NewFloat(x)
	case v.Kind() == value.Float && kind == value.Int && math.Abs(v.Float()) < math.MaxInt64:
		return value.NewInt(int64(v.Float()))
	}
	return noValue
}
