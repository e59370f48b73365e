package mutate

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Edited says where in an input the edits that made it were, if they were to a text. If they took the input somewhere
// new, the code most likely goes on to look at what follows them. The zero Edited says nothing.
type Edited struct {
	text value.Value
	span span
}

// IsKnown reports whether it says anything.
func (e Edited) IsKnown() bool { return e.text != noValue }

// IsKeptIn reports whether an input still has the characters that the edit put in.
func (e Edited) IsKeptIn(in value.Input) bool {
	if e.span.from == e.span.to {
		return false
	}
	added := e.text.WithRunes(e.text.Runes()[e.span.from:e.span.to])
	return strings.Contains(in.Wire(), added.Text())
}

// Rework changes what was last edited, if Args still have that text, and reports whether it could. It puts the edit in
// another case, or repeats it. Code that has taken one thing often has a branch for a second: '..', or '%%'.
func (m *Mutator) Rework(edited Edited) bool {
	if edited.span.from == edited.span.to {
		return false
	}
	return m.editPart(texts, func(_ *value.Type, v value.Value) value.Value {
		if v != edited.text {
			return noValue
		}
		text, s := v.Runes(), edited.span
		if m.OneIn(3) {
			inOtherCase(text[s.from:pick(m, []int{s.from + 1, s.to})])
			return v.WithRunes(text)
		}
		// The edit may have been the end of something longer, or may need the separator that is beside it.
		s.from = max(s.from-m.Intn(3), 0)
		s.to = min(s.to+m.Intn(2), len(text))
		return v.WithRunes(slices.Concat(text[:s.to], text[s.from:]))
	})
}

// Difference returns where some values first differ from those that they were made from.
func Difference(before, after []value.Value) Edited {
	for i := range min(len(before), len(after)) {
		old, now := before[i], after[i]
		if old == now || old.Kind() != now.Kind() {
			continue
		}
		if texts.has(now) {
			return Edited{text: now, span: changedSpan(old.Runes(), now.Runes())}
		}
		if within := Difference(old.Items(), now.Items()); within.IsKnown() {
			return within
		}
	}
	return Edited{}
}

// changedSpan returns what is left of a text without the start and the end that it shares with an older one.
func changedSpan(old, now []rune) span {
	s := span{to: len(now)}
	for s.from < min(len(old), len(now)) && old[s.from] == now[s.from] {
		s.from++
	}
	for end := len(old); min(end, s.to) > s.from && old[end-1] == now[s.to-1]; end-- {
		s.to--
	}
	return s
}
