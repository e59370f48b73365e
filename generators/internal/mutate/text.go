package mutate

import (
	"fmt"
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// textEdit returns the new characters, or nil if it does not apply. It may change text in place.
type textEdit func(m *Mutator, text []rune) []rune

// onText makes an operator that edits a random str or bytes.
func onText(edit textEdit) func(*Mutator) bool {
	return func(m *Mutator) bool { return m.editText(edit) }
}

func (m *Mutator) editText(edit textEdit) bool {
	return m.editPart(texts, func(_ *value.Type, v value.Value) value.Value {
		return withChars(v, edit(m, v.Runes()))
	})
}

// withChars returns a text of the kind of v. It returns noValue for nil, or if one of chars is no character.
func withChars(v value.Value, chars []rune) value.Value {
	isNoChar := func(r rune) bool { return r < 0 || r > unicode.MaxRune }
	if chars == nil || slices.ContainsFunc(chars, isNoChar) {
		return noValue
	}
	return v.WithRunes(chars)
}

// notableChar draws a character of the dictionary, a neighbour of one, or any other.
func (m *Mutator) notableChar() rune {
	if len(m.Dictionary.chars) == 0 || m.RandBool() {
		return m.AnyChar()
	}
	char := pick(m, m.Dictionary.chars)
	char += pick(m, []rune{0, 0, 0, 0, 1, -1})
	return min(max(char, 0), unicode.MaxRune)
}

// word draws a text of the dictionary, a token of another input, or a few characters. It must not be changed.
func (m *Mutator) word() []rune {
	roll := m.Intn(8)
	switch {
	case roll < 4 && len(m.Dictionary.words) > 0:
		return pick(m, m.Dictionary.words)
	case roll < 6:
		other := m.partOf(m.Donor(), texts).Runes()
		if len(other) > 0 {
			from, to := tokenAt(other, m.Intn(len(other)))
			return other[from:to]
		}
	case roll < 7:
		chars := []rune{m.Char(), m.Char(), m.Char()}
		return chars[m.Intn(2):]
	}
	return []rune{m.notableChar()}
}

// foreignZeros are the digit 0 in scripts whose characters take two, three and four bytes of UTF-8.
var foreignZeros = []rune{'٠', '０', '𝟎'}

// likeChar replaces a character by its neighbour, another digit, its other case, or another of its class.
func (m *Mutator) likeChar(text []rune) []rune {
	if len(text) == 0 {
		return nil
	}
	at := m.Position(len(text) - 1)
	char := text[at]
	switch {
	case m.OneIn(6):
		text[at] = char + rune(pick(m, upOrDown))
	case isDigit(char) && m.OneIn(10):
		text[at] = pick(m, foreignZeros) + char - '0'
	case isDigit(char):
		text[at] = '0' + m.Int31n(10)
	case unicode.SimpleFold(char) != char && m.RandBool():
		text[at] = unicode.SimpleFold(char)
	default:
		text[at] = m.CharLike(char)
	}
	return text
}

// insertWord most often puts its word between two tokens.
func (m *Mutator) insertWord(text []rune) []rune {
	at := m.Position(len(text))
	if at < len(text) && !m.OneIn(4) {
		at, _ = tokenAt(text, at)
	}
	return slices.Insert(text, at, m.word()...)
}

// replaceToken puts a word in the place of one token, or of the whole text.
func (m *Mutator) replaceToken(text []rune) []rune {
	if len(text) == 0 || m.OneIn(6) {
		return m.word()
	}
	from, to := tokenAt(text, m.Position(len(text)-1))
	return slices.Replace(text, from, to, m.word()...)
}

// moveToken swaps a token with the next, ends the text before it, deletes it or repeats it.
func (m *Mutator) moveToken(text []rune) []rune {
	if len(text) == 0 {
		return nil
	}
	from, to := tokenAt(text, m.Position(len(text)-1))
	endOfNext := to
	if to < len(text) {
		_, endOfNext = tokenAt(text, to)
	}
	// A token with the next is often a field with its separator, so the two may go together.
	ends := []int{to, endOfNext}
	switch m.Intn(6) {
	case 0:
		return slices.Concat(text[:from], text[to:endOfNext], text[from:to], text[endOfNext:])
	case 1:
		return text[:from]
	case 2, 3:
		return slices.Delete(text, from, pick(m, ends))
	}
	return slices.Concat(text[:pick(m, ends)], text[from:])
}

// numeral is the range of a run of digits in a text.
type numeral struct{ from, to int }

func (n numeral) width() int { return n.to - n.from }

// replace returns the text with a number in the numeral's place, padded with zeros to a width.
func (n numeral) replace(text []rune, number value.Value, width int) []rune {
	digits := fmt.Sprintf("%0*d", width, number.BigInt())
	return slices.Replace(text, n.from, n.to, []rune(digits)...)
}

// maxNumerals is how many numerals of a text may be edited, so that an edit of a long text stays cheap.
const maxNumerals = 16

func numeralsOf(text []rune) (numerals []numeral) {
	for at, token := range tokens(text) {
		if isDigit(token[0]) {
			numerals = append(numerals, numeral{from: at, to: at + len(token)})
		}
		if len(numerals) == maxNumerals {
			break
		}
	}
	return numerals
}

// usualNumbers are where fields of dates, times and bytes end.
var usualNumbers = []int64{
	0, 0, 1, 9, 12, 23, 28, 30, 31, 52, 59, 60, 99, 127, 255, 365, 999, 9999, 65535, 1<<31 - 1, 1<<32 - 1,
}

// changeNumeral changes a number that is written in a text, and mostly keeps its width.
func (m *Mutator) changeNumeral(text []rune) []rune {
	numerals := numeralsOf(text)
	if numerals == nil {
		return nil
	}
	chosen := pick(m, numerals)
	n, _ := numberIn(text[chosen.from:chosen.to])
	roll := m.Intn(8)
	switch {
	case roll < 1:
		leadingZeros := 1 + m.Intn(2)
		return chosen.replace(text, value.NewInt(n), chosen.width()+leadingZeros)
	case roll < 2:
		n += pick(m, upOrDown)
	case roll < 4:
		n = pick(m, usualNumbers) + m.Int63n(2)
	case roll < 6 && len(m.Dictionary.ints) > 0:
		constant := m.besideInt(pick(m, m.Dictionary.ints))
		if len(constant.Wire()) > domain.CheapSize {
			return nil
		}
		return chosen.replace(text, constant, pick(m, []int{0, chosen.width()}))
	default:
		n = m.Int63n(2*n + 10)
	}
	// A numeral with a leading zero shows that its width matters.
	if text[chosen.from] != '0' && m.RandBool() {
		return chosen.replace(text, value.NewInt(n), 0)
	}
	return chosen.replace(text, value.NewInt(n), chosen.width())
}

// substitute changes a numeral or a character that is from into to. If there is none, it moves a character by as much.
func (m *Mutator) substitute(text []rune, from, to int64) []rune {
	if len(text) == 0 {
		return nil
	}
	numerals := numeralsOf(text)
	m.Shuffle(len(numerals), func(i, j int) { numerals[i], numerals[j] = numerals[j], numerals[i] })
	for _, candidate := range numerals {
		n, ok := numberIn(text[candidate.from:candidate.to])
		if ok && n == from && !m.OneIn(4) {
			return candidate.replace(text, value.NewInt(to), pick(m, []int{0, candidate.width()}))
		}
	}
	// The search goes once around the text, so if it finds nothing, it ends at its random start.
	at := m.Intn(len(text))
	for range text {
		if int64(text[at]) == from {
			break
		}
		at = (at + 1) % len(text)
	}
	moved := int64(text[at]) + to - from
	if moved < 0 || moved > unicode.MaxRune {
		return nil
	}
	text[at] = rune(moved)
	return text
}
