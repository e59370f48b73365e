package mutate

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// Simplify makes a part of Args plainer, and reports whether it could. It spares what was last edited.
//
// The first input to reach a line has one part that took it there. The rest is there by chance, and most often makes
// the call raise further on, whichever way that line went. So '0o\x85z' shows nothing of octal numbers, and '0o1' does.
func (m *Mutator) Simplify(edited Edited) bool {
	if m.OneIn(4) && m.crossOver() {
		return true
	}
	return m.editPart(anyKind, func(declared *value.Type, v value.Value) value.Value {
		switch {
		case texts.has(v) && v.Len() > 0:
			return m.simplerText(v, edited)
		case numbers.has(v):
			return fitted(value.NewInt(m.Int63n(3)), declared, v.Kind())
		case sequences.has(v):
			return m.editedSequence(declared, v, deleteRun, deleteRun)
		}
		return noValue
	})
}

// simplerText keeps one range of a text, and replaces what is before it, what is after it, or both.
func (m *Mutator) simplerText(v value.Value, edited Edited) value.Value {
	text := v.Runes()
	kept := edited.span
	if v != edited.text || m.OneIn(4) {
		kept.from, kept.to = m.pickRun(len(text))
	}
	before, after := text[:kept.from], text[kept.to:]
	valid := m.partOf(m.Donor(), kindOf(v)).Runes()
	side := m.Intn(4)
	if side <= 1 {
		before = m.plainer(before, valid[:m.Position(len(valid))])
	}
	if side >= 1 {
		after = m.plainer(after, valid[m.Position(len(valid)):])
	}
	return domain.NewText(v.Kind(), slices.Concat(before, text[kept.from:kept.to], after))
}

// plainer returns what is to replace some characters: none, a plain one, a piece of another input, or their shape.
func (m *Mutator) plainer(chars, other []rune) []rune {
	switch m.Intn(6) {
	case 0, 1:
		return nil
	case 2:
		return []rune{pick(m, []rune("01a"))}
	case 3:
		return other
	}
	digit := pick(m, []rune("001"))
	shape := slices.Clone(chars)
	for i, char := range shape {
		if isDigit(char) {
			shape[i] = digit
		} else if char < ' ' || char > '~' {
			shape[i] = 'a'
		}
	}
	return shape
}
