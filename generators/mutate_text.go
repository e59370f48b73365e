package generators

import (
	"fmt"
	"slices"
	"strconv"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

func onText(edit func(*mutator, []rune) []rune) func(*mutator) bool {
	return func(m *mutator) bool {
		return m.editPart(texts, func(_ *value.Type, v value.Value) value.Value { return withText(v, edit(m, v.Runes())) })
	}
}

// withText returns a text of the kind of v, or no value for nil or for what is no character.
func withText(v value.Value, text []rune) value.Value {
	if text == nil || slices.ContainsFunc(text, func(r rune) bool { return r < 0 || r > unicode.MaxRune }) {
		return value.Value{}
	}
	return v.WithRunes(text)
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// tokenAt returns the run of digits or of letters around an index, or else the one character there.
func tokenAt(text []rune, at int) (from, to int) {
	from, to = at, at+1
	for _, isAlike := range [...]func(rune) bool{isDigit, isLetter} {
		for isAlike(text[at]) && from > 0 && isAlike(text[from-1]) {
			from--
		}
		for isAlike(text[at]) && to < len(text) && isAlike(text[to]) {
			to++
		}
	}
	return from, to
}

func numberIn(token []rune) (int64, bool) {
	if !isDigit(token[0]) || len(token) > 18 {
		return 0, false
	}
	n, err := strconv.ParseInt(string(token), 10, 64)
	return n, err == nil
}

// notableChar draws a character that the code mentions, a neighbour of one, or any other.
func (m *mutator) notableChar() rune {
	if len(m.chars) == 0 || m.RandBool() {
		return m.charOf(pick(m.stream, classByWeight))
	}
	return min(max(pick(m.stream, m.chars)+pick(m.stream, []rune{0, 0, 0, 0, 1, -1}), 0), unicode.MaxRune)
}

// word draws a text that the code mentions, a token of another input, or a few characters.
func (m *mutator) word() []rune {
	switch roll := m.Intn(8); {
	case roll < 4 && len(m.texts) > 0:
		return pick(m.stream, m.texts)
	case roll < 6:
		if other := m.partOf(m.stranger(), texts); other.Len() > 0 {
			text := other.Runes()
			from, to := tokenAt(text, m.Intn(len(text)))
			return text[from:to]
		}
	case roll < 7:
		return []rune{m.char(), m.char(), m.char()}[m.Intn(2):]
	}
	return []rune{m.notableChar()}
}

func (m *mutator) likeChar(text []rune) []rune {
	if len(text) == 0 {
		return nil
	}
	at := m.position(len(text) - 1)
	switch r := &text[at]; {
	case m.oneIn(6):
		*r += pick(m.stream, []rune{1, -1})
	case isDigit(*r) && m.oneIn(10):
		*r += pick(m.stream, []rune{'٠', '０', '𝟎'}) - '0'
	case isDigit(*r):
		*r = '0' + m.Int31n(10)
	case unicode.SimpleFold(*r) != *r && m.RandBool():
		*r = unicode.SimpleFold(*r)
	default:
		alike := slices.IndexFunc(charClasses[1:], func(c charClass) bool {
			return slices.Contains(c.listed, *r) || c.listed == nil && c.span.First <= *r && *r <= c.span.Last
		})
		*r = m.charOf(alike + 1)
	}
	return text
}

func (m *mutator) insertWord(text []rune) []rune {
	at := m.position(len(text))
	if at < len(text) && !m.oneIn(4) {
		at, _ = tokenAt(text, at)
	}
	return slices.Insert(text, at, m.word()...)
}

func (m *mutator) replaceToken(text []rune) []rune {
	if len(text) == 0 || m.oneIn(6) {
		return m.word()
	}
	from, to := tokenAt(text, m.position(len(text)-1))
	return slices.Replace(text, from, to, m.word()...)
}

func (m *mutator) moveToken(text []rune) []rune {
	if len(text) == 0 {
		return nil
	}
	from, to := tokenAt(text, m.position(len(text)-1))
	next := to
	if to < len(text) {
		_, next = tokenAt(text, to)
	}
	switch m.Intn(6) {
	case 0:
		return slices.Concat(text[:from], text[to:next], text[from:to], text[next:])
	case 1:
		return text[:from]
	case 2, 3:
		return slices.Delete(text, from, pick(m.stream, []int{to, next}))
	}
	// A token with the next is often a field with its separator.
	to = pick(m.stream, []int{to, next})
	return slices.Concat(text[:to], text[from:])
}

// numerals returns the range of each of the first runs of digits.
func numerals(text []rune) (ranges [][2]int) {
	for at := 0; at < len(text) && len(ranges) < 16; at++ {
		if isDigit(text[at]) {
			from, to := tokenAt(text, at)
			ranges, at = append(ranges, [2]int{from, to}), to
		}
	}
	return ranges
}

// usualNumbers are where fields of dates, times and bytes end.
var usualNumbers = []int64{0, 0, 1, 9, 12, 23, 28, 30, 31, 52, 59, 60, 99, 127, 255, 365, 999, 9999, 65535, 1<<31 - 1, 1<<32 - 1}

func (m *mutator) changeNumeral(text []rune) []rune {
	ranges := numerals(text)
	if ranges == nil {
		return nil
	}
	at := pick(m.stream, ranges)
	width := at[1] - at[0]
	n, _ := numberIn(text[at[0]:at[1]])
	switch roll := m.Intn(8); {
	case roll < 1:
		width += 1 + m.Intn(2) // Leading zeros.
	case roll < 2:
		n += pick(m.stream, []int64{1, -1})
	case roll < 4:
		n = pick(m.stream, usualNumbers) + m.Int63n(2)
	case roll < 6 && len(m.ints) > 0:
		number := m.beside(pick(m.stream, m.ints))
		if len(number.Wire()) > modest {
			return nil
		}
		return slices.Replace(text, at[0], at[1], []rune(fmt.Sprintf("%0*d", width*m.Intn(2), number.BigInt()))...)
	default:
		n = m.Int63n(2*n + 10)
	}
	if text[at[0]] != '0' && width == at[1]-at[0] && m.RandBool() {
		width = 0
	}
	return slices.Replace(text, at[0], at[1], []rune(fmt.Sprintf("%0*d", width, n))...)
}

// substitute changes a character or a numeral that is from into to. If there is none, it moves one by as much.
func (m *mutator) substitute(text []rune, from, to int64) []rune {
	if len(text) == 0 {
		return nil
	}
	ranges := numerals(text)
	m.Shuffle(len(ranges), func(i, j int) { ranges[i], ranges[j] = ranges[j], ranges[i] })
	for _, at := range ranges {
		if n, ok := numberIn(text[at[0]:at[1]]); ok && n == from && !m.oneIn(4) {
			return slices.Replace(text, at[0], at[1], []rune(fmt.Sprintf("%0*d", (at[1]-at[0])*m.Intn(2), to))...)
		}
	}
	at := m.Intn(len(text))
	for n := 0; n < len(text) && int64(text[at]) != from; n++ {
		at = (at + 1) % len(text)
	}
	moved := int64(text[at]) + to - from
	if moved < 0 || moved > unicode.MaxRune {
		return nil
	}
	text[at] = rune(moved)
	return text
}
