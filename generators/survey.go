package generators

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

const (
	// maxSurveyed is the longest text whose neighbours are all tried, and maxSurveys how many wait for that.
	maxSurveyed = 64
	maxSurveys  = 200
	// surveyStride is a prime. Stepping by it visits every edit once, in a scattered order.
	surveyStride = 1_000_003
)

// survey goes through every text that is one edit from a valid one. Chance alone
// too seldom puts one particular character in one particular place.
type survey struct {
	parent *entry
	arg    int
	text   []rune
	// isThorough tries all of ASCII, and not just the characters that the code mentions.
	isThorough bool
	chars      []rune
	done       int
}

// planSurveys queues the text arguments of an input that returned.
func (g *guide) planSurveys(e *entry, isExample bool) {
	for i, arg := range e.input.Args() {
		if !isText(arg.Kind()) || arg.Len() > maxSurveyed || len(g.surveys) >= maxSurveys {
			continue
		}
		if g.surveys = append(g.surveys, &survey{parent: e, arg: i, text: arg.Runes()}); isExample {
			g.surveys = append(g.surveys, &survey{parent: e, arg: i, text: arg.Runes(), isThorough: true})
		}
	}
}

func (g *guide) surveyChars(isThorough bool) []rune {
	chars := []rune("\x00\n 09aZ_-+.,é")
	if isThorough {
		chars = append([]rune(plainChars), '\v', '\f', 0x1C, 0x7F, 0x85, 0xA0, '٣', 'ß', 0x2028, 0xD800, 0x1F600)
	} else {
		for _, r := range g.chars {
			if r >= ' ' && len(chars) < 48 && !slices.Contains(chars, r) {
				chars = append(chars, r)
			}
		}
	}
	return chars
}

// surveyed returns the next neighbour from one of the first surveys. It may have no steps.
func (m *mutator) surveyed() value.Input {
	at := m.Intn(min(len(m.surveys), 6))
	s := m.surveys[at]
	if s.chars == nil {
		s.chars = m.surveyChars(s.isThorough)
	}
	// At each place: insert each character, replace by each, delete, and cut short.
	kinds := 2*len(s.chars) + 2
	total := kinds * (len(s.text) + 1)
	edit := s.done * surveyStride % total
	if s.done++; s.done == total {
		m.surveys = slices.Delete(m.surveys, at, at+1)
	}
	place, kind := edit/kinds, edit%kinds
	middle, rest := []rune{}, s.text[min(place+1, len(s.text)):]
	switch {
	case kind < len(s.chars):
		middle, rest = s.chars[kind:kind+1], s.text[place:]
	case kind < 2*len(s.chars):
		middle = s.chars[kind-len(s.chars):][:1]
	case kind == kinds-1:
		rest = nil
	}
	args := s.parent.input.Args()
	if args[s.arg] = args[s.arg].WithRunes(slices.Concat(s.text[:place], middle, rest)); !value.Accepts(m.params, args) {
		return value.Input{}
	}
	return value.Call(args...)
}
