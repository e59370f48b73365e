package mutate

import (
	"encoding/binary"
	"fmt"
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
	// doubt is added to the rank of a place, to give the order in which the form is tried there.
	doubt rank
}

// These are the doubts of forms. The constant itself has none.
const (
	slightDoubt rank = 1
	someDoubt   rank = 2
	greatDoubt  rank = 4
)

// use says where a form that is a text is worth trying, other than as a whole text.
type use int

const (
	anywhere  use = iota
	asNumeral     // only in the place of a numeral
	onlyWhole
	inBytes // anywhere, but not in a str
)

// formsOf returns the forms of some hints' constants, each once.
func formsOf(hints *Hints) (forms []form) {
	constants := hints.Constants
	// Several numbers that are all the codes of printable characters are most likely just that.
	areChars := len(slices.DeleteFunc(slices.Clone(constants), isNoPrintableCode)) > max(1, len(constants)/2)
	for _, constant := range constants {
		switch constant.Kind() {
		case value.Int:
			doubt := rank(0)
			if areChars && !isNoPrintableCode(constant) {
				doubt = greatDoubt
			}
			// A large table is of keys, not of bounds.
			forms = appendIntForms(forms, constant, doubt, len(constants) <= maxFewConstants)
		case value.Float:
			x := constant.Float()
			for _, near := range []float64{x, math.Nextafter(x, math.Inf(1)), math.Nextafter(x, math.Inf(-1)), -x} {
				forms = append(forms, form{Value: value.NewFloat(near)})
			}
			forms = append(forms, numeralForm(constant, slightDoubt))
		default:
			forms = append(forms, form{Value: constant})
			if constant.Kind() == value.Bytes && constant.Len() == 1 {
				forms = append(forms, form{Value: value.NewInt(int64(constant.Runes()[0])), doubt: greatDoubt})
			}
		}
	}
	// Code that compares one character after another spells a word, as in s[0] == 'o' && s[1] == 'n'.
	const longestRun = 8
	if len(constants) > 1 && len(constants) <= longestRun {
		forms = append(forms, form{Value: value.NewStr(joined(constants))})
	}
	for _, compound := range compoundsOf(constants) {
		forms = append(forms, form{Value: value.NewStr(compound), use: onlyWhole, doubt: slightDoubt})
	}
	if len(constants) <= maxFewConstants {
		forms = append(forms, framedForms(hints)...)
		forms = append(forms, otherCases(constants)...)
	}
	isTaken := map[value.Value]bool{}
	return slices.DeleteFunc(forms, func(f form) bool {
		wasTaken := isTaken[f.Value] && f.use == anywhere
		isTaken[f.Value] = isTaken[f.Value] || f.use == anywhere
		return wasTaken
	})
}

// digitRuns have the usual widths of the digits in an escape. They are valid in any base, and as a code point.
var digitRuns = []string{"11", "111", "1111", "00011111"}

// framedForms returns constants with what they often need around them. A letter may start an escape, and have digits
// after it. A word may count only between separators, or after another. Beside an edit, a number may be an escape's
// digits.
func framedForms(hints *Hints) (forms []form) {
	add := func(doubt rank, parts ...[]rune) {
		forms = append(forms, form{Value: value.NewStr(slices.Concat(parts...)), doubt: doubt})
	}
	if hints.KeepsEdit {
		for _, run := range digitRuns {
			add(0, []rune(run))
		}
	}
	separator := hints.allSeparators()[:1]
	for _, constant := range hints.Constants {
		chars := spelling(constant)
		code, _ := charOf(constant)
		switch {
		case hints.KeepsEdit:
			if code > math.MaxUint8 && code <= unicode.MaxRune {
				add(slightDoubt, []rune(fmt.Sprintf("%04x", code)))
				add(slightDoubt, []rune(fmt.Sprintf("%08x", code+1)))
			}
		case isWord(constant):
			add(someDoubt, separator, chars, separator)
			// A compiler may mix up the lines of two tests, so that meeting the first is no news.
			for _, earlier := range hints.Earlier {
				pair := value.NewStr(slices.Concat(earlier.Runes(), chars))
				forms = append(forms, form{Value: pair, use: onlyWhole, doubt: slightDoubt})
			}
		case len(chars) == 1 && isLetter(chars[0]):
			add(someDoubt, chars, []rune(digitRuns[len(digitRuns)-1]))
		}
	}
	return forms
}

// otherCases returns the words among some constants in another case. Code often folds that before it looks a word up.
func otherCases(constants []value.Value) (forms []form) {
	for _, constant := range constants {
		if !isWord(constant) {
			continue
		}
		if other := value.NewStr(inOtherCase(constant.Runes())); other != constant {
			forms = append(forms, form{Value: other, doubt: someDoubt})
		}
	}
	return forms
}

// inOtherCase changes the case of each letter of ASCII, in place.
func inOtherCase(chars []rune) []rune {
	for i, char := range chars {
		if isLetter(char) {
			chars[i] ^= 'a' - 'A'
		}
	}
	return chars
}

func isNoPrintableCode(constant value.Value) bool {
	char, ok := charOf(constant)
	return !ok || char < ' ' || char > '~'
}

// appendIntForms appends those of an Int. The doubt is that it stands for a number at all.
func appendIntForms(forms []form, n value.Value, doubt rank, mayBeBound bool) []form {
	// Below a tab, it is more likely a count than a character.
	if char, ok := charOf(n); ok && char >= '\t' {
		forms = append(forms, form{Value: value.NewStr([]rune{char})})
	}
	forms = append(forms, form{Value: n, doubt: doubt}, numeralForm(n, doubt))
	if !mayBeBound {
		return forms
	}
	for _, field := range packings(n) {
		forms = append(forms, form{Value: field, use: inBytes, doubt: slightDoubt})
	}
	for _, step := range upOrDown {
		neighbour := domain.Offset(n, step)
		doubt := max(doubt, slightDoubt)
		forms = append(forms, form{Value: neighbour, doubt: doubt}, numeralForm(neighbour, doubt))
	}
	return forms
}

// packings returns an Int of over one byte as a field of binary data, in each width that holds it and in both byte
// orders. Code reads such a field at once, as it does a byte order mark. A negative number is in two's complement.
func packings(number value.Value) (fields []value.Value) {
	n, isSmall := number.Int64()
	if !isSmall || n >= math.MinInt8 && n <= math.MaxUint8 {
		return nil
	}
	littleEndian := binary.LittleEndian.AppendUint64(nil, uint64(n))
	for _, width := range []int{2, 3, 4, 8} {
		above := n >> min(8*width, 63)
		// Four bytes is the usual width. The others are only for a number that just fits.
		isWanted := width == 4 || len(fields) == 0
		if above != 0 && above != -1 || !isWanted {
			continue
		}
		field := slices.Clone(littleEndian[:width])
		fields = append(fields, value.NewText(value.Bytes, string(field)))
		slices.Reverse(field)
		fields = append(fields, value.NewText(value.Bytes, string(field)))
	}
	return fields
}

// compoundsOf joins the words among some constants to the separators among them. Code that names both most often
// splits a text, strips a piece and looks that up. For '.', ' ' and 'NUL' they include 'NUL.a', 'a.NUL' and 'NUL .a'.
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
			compounds = append(compounds, slices.Concat(word, separator, filler))
			compounds = append(compounds, slices.Concat(filler, separator, word))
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

// maxFewConstants is the most constants that a line is taken to name one by one. More come from a table.
const maxFewConstants = 40

// charOf returns the character whose code is an Int.
func charOf(number value.Value) (char rune, ok bool) {
	n, isSmall := number.Int64()
	return rune(n), number.Kind() == value.Int && isSmall && n >= 0 && n <= unicode.MaxRune
}

func numeralForm(number value.Value, doubt rank) form {
	return form{Value: value.NewStr(written(number, 10)), use: asNumeral, doubt: doubt}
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
