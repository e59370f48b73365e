package mutate

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// Hints are the constants that one line of the code under test may be waiting for. Each is a text or a number.
type Hints struct {
	// Constants are those of the tests that lead to the line.
	Constants []value.Value
	// Nearby are those of the lines around it, in the order of the source.
	Nearby []value.Value
	// Earlier are the words of the last few lines that ran before it, in any function.
	Earlier []value.Value
	// KeepsEdit says that the Constants are to go beside what was last edited, and not in its place.
	KeepsEdit bool

	// These are made on first use, since most hints get little.
	forms      [][]form
	separators []rune
	dictionary *Dictionary
}

// IsEmpty reports whether there is nothing to plant.
func (h *Hints) IsEmpty() bool { return len(h.Constants) == 0 && len(h.Nearby) == 0 }

// Dictionary returns one that has these constants alone.
func (h *Hints) Dictionary() *Dictionary {
	if h.dictionary == nil {
		h.dictionary = &Dictionary{}
		h.dictionary.AddAll(h.Constants)
		h.dictionary.AddAll(h.Nearby)
	}
	return h.dictionary
}

func (h *Hints) allSeparators() []rune {
	if h.separators == nil {
		// The line's own are there three times, to be picked more often.
		h.separators = slices.Concat(slices.Repeat(separatorsIn(h.Constants), 3), separatorsIn(h.Nearby), []rune{' '})
	}
	return h.separators
}

func (h *Hints) formsByDoubt() [][]form {
	if h.forms == nil {
		h.forms = make([][]form, greatDoubt+1)
		for _, f := range formsOf(h) {
			h.forms[f.doubt] = append(h.forms[f.doubt], f)
		}
	}
	return h.forms
}

// planter makes random edits out of some hints.
type planter struct {
	*Mutator
	*Hints
	edited Edited
}

// Plant puts one or more of the hints, which are not empty, into a random part of Args. It reports whether it could.
// To call it again is to combine: two arguments then each get a constant, or one text gets two.
func (m *Mutator) Plant(hints *Hints, edited Edited) bool {
	p := planter{Mutator: m, Hints: hints, edited: edited}
	if len(m.Args) < len(m.Params) && m.OneIn(3) {
		return m.passOneMore()
	}
	return m.editPart(anyKind, p.plantIn)
}

// constant picks one, more often of the line's own than of those nearby.
func (p planter) constant() value.Value {
	if len(p.Constants) == 0 || p.OneIn(4) {
		return p.nearby()
	}
	return pick(p.Mutator, p.Constants)
}

func (p planter) nearby() value.Value {
	if len(p.Nearby) == 0 {
		return pick(p.Mutator, p.Constants)
	}
	return pick(p.Mutator, p.Nearby)
}

// plantIn is a partEdit.
func (p planter) plantIn(declared *value.Type, v value.Value) value.Value {
	actual := domain.AlternativeOf(declared, v)
	switch {
	case sequences.has(v) && p.OneIn(16):
		return p.withLength(declared, v, p.number())
	case texts.has(v):
		return p.plantInText(v)
	case v.Kind() == value.Int && p.OneIn(3):
		return p.constantInt(v)
	case v.Kind() == value.Float && p.OneIn(3):
		return value.NewFloat(p.constantFloat(v.Float()))
	case numbers.has(v):
		return fitted(p.number(), declared, v.Kind())
	case v.Kind() == value.Dict:
		return withEntry(v, p.member(actual.Part(0)), p.member(actual.Part(1)))
	case sequences.has(v) && !actual.Fixed:
		return p.withMember(actual, v, p.member(actual.Part(0)))
	case domain.HoldsValues(v.Kind()):
		return noValue
	}
	return p.member(declared)
}

// number returns a constant that is a number, or one beside it. A text stands for the code of its first character.
func (p planter) number() value.Value {
	constant := p.constant()
	switch {
	case constant.Kind() == value.Int:
		return p.besideInt(constant)
	case constant.Kind() == value.Float:
		return value.NewFloat(p.besideFloat(constant.Float()))
	case constant.Len() > 0:
		return value.NewInt(int64(constant.Runes()[0]))
	}
	return value.NewInt(0)
}

// member returns a member of a type that is a constant, or has one in it. Failing that, it is any member.
func (p planter) member(t *value.Type) value.Value {
	drawn := p.Value(t, 2)
	if p.OneIn(8) {
		return drawn
	}
	planted := fitted(p.constant(), t, drawn.Kind())
	if planted == noValue && drawn.Kind() > value.Bool {
		planted = p.editWithin(t, drawn, anyKind, p.plantIn)
	}
	if planted == noValue {
		return drawn
	}
	return planted
}

// plantInText puts a phrase in the place of a whole text or of a part of it.
func (p planter) plantInText(v value.Value) value.Value {
	text := v.Runes()
	if p.OneIn(6) {
		if planted := p.plantInField(v, text); planted != noValue {
			return planted
		}
	}
	phrase := p.phrase()
	s := p.pickSpan(v, text, len(phrase))
	// A word is often seen only if it stands apart, or starts a line.
	if p.OneIn(5) {
		phrase = p.setApart(phrase, text)
	}
	return withSpan(v, text, s, phrase)
}

// plantInField writes a number in one of a text's fields, or two in two copies of an escape. It may return noValue.
func (p planter) plantInField(v value.Value, text []rune) value.Value {
	fields := fieldsIn(text)
	if fields == nil {
		return noValue
	}
	chosen := pick(p.Mutator, fields)
	numbers := []value.Value{p.number()}
	if chosen.isEscape() && p.RandBool() {
		numbers = append(numbers, p.number())
	}
	numbers = slices.DeleteFunc(numbers, func(n value.Value) bool { return !chosen.holds(n) })
	if len(numbers) == 0 {
		return noValue
	}
	return chosen.with(v, numbers...)
}

// pickSpan returns the range of a text that a phrase of some length is to replace.
func (p planter) pickSpan(v value.Value, text []rune, length int) span {
	if len(text) == 0 || p.OneIn(5) {
		return span{to: len(text)}
	}
	at := p.Position(len(text))
	isAfterEdit := v == p.edited.text && p.OneIn(3)
	if isAfterEdit {
		at = p.edited.span.to
	}
	token := span{from: at, to: at}
	if at < len(text) {
		token.from, token.to = tokenAt(text, at)
	}
	if isAfterEdit || p.OneIn(4) {
		token.from = at
	}
	switch p.Intn(10) {
	case 0:
		return span{from: token.from, to: len(text)}
	case 1:
		if !isAfterEdit {
			return span{to: token.to}
		}
	case 2: // This keeps fields of a fixed width in their places.
		return span{from: at, to: min(at+length, len(text))}
	case 3, 4, 5:
		return token
	}
	return span{from: token.from, to: token.from}
}
