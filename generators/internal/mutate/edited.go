package mutate

import (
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
