package mutate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

const (
	// Of a container, only the first few items have places, and of a text the first few tokens. More would be alike.
	maxPlacedItems  = 4
	maxPlacedTokens = 14
	// maxPlaces bounds those of one input, however deeply it is nested.
	maxPlaces = 200
	// maxSiblingPlaces bounds the places in one text that hold one of the constants already.
	maxSiblingPlaces = 3
)

// place is somewhere in an input that a constant can be put.
type place struct {
	// path has the index of an argument, and then that of an item at each depth. It leads to the part to be changed.
	path []int
	how  placing
	// span is the range of a text that is replaced, if that is how.
	span span
	rank rank
}

// span is a range of a text's characters. An empty one is a position.
type span struct{ from, to int }

// placing is a way to put a constant into a part of an input.
type placing int

const (
	asWhole   placing = iota // in the place of the part
	asSpan                   // in the place of some characters of a text, or between two
	inNumeral                // the same, but only for a number that is written out
	asTail                   // the same, but only for a word, and the range goes to the end
	asMember                 // as a new item of a container, or a new key of a dict
	asLength                 // as the length of a text or a container
)

// rank orders places by how often code looks for a constant there.
type rank int

const (
	// rankSibling is for a range that holds one of the constants already. The others most likely belong there too.
	rankSibling rank = iota
	// rankWhole is for a whole part, and for a number in the place of a numeral.
	rankWhole
	// rankEdge is for the two ends of a text, and for where it was last edited.
	rankEdge
	rankToken
	rankBoundary
)

// placeFinder lists the places of one input.
type placeFinder struct {
	hints  *Hints
	edited Edited
	places []place
}

// placesIn returns the places of some arguments.
func placesIn(params []value.Type, args []value.Value, edited Edited, hints *Hints) []place {
	f := &placeFinder{hints: hints, edited: edited}
	for i := range params {
		if i < len(args) {
			f.addPart([]int{i}, &params[i], args[i])
		} else {
			f.add(place{path: []int{i}, how: asWhole, rank: rankWhole})
		}
	}
	return f.places
}

func (f *placeFinder) add(p place) { f.places = append(f.places, p) }

func (f *placeFinder) addPart(path []int, declared *value.Type, v value.Value) {
	if domain.IsSingleton(declared) || len(f.places) > maxPlaces {
		return
	}
	if f.hints.KeepsEdit && v == f.edited.text {
		f.addBesideEdit(path, v)
		return
	}
	if !domain.HoldsValues(v.Kind()) || domain.IsUnion(declared) {
		f.add(place{path: path, how: asWhole, rank: rankWhole})
	}
	if texts.has(v) {
		f.add(place{path: path, how: asLength, rank: rankEdge})
		f.addSpans(path, v)
		return
	}
	if !domain.HoldsValues(v.Kind()) || domain.IsUndeclaredObject(declared, v) {
		return
	}
	actual := domain.AlternativeOf(declared, v)
	items := v.Items()
	if v.Kind() != value.Object && !actual.Fixed {
		f.add(place{path: path, how: asMember, rank: rankWhole})
		f.add(place{path: path, how: asLength, rank: rankEdge})
		items = items[:min(len(items), maxPlacedItems)]
	}
	for i, item := range items {
		f.addPart(append(slices.Clip(path), i), actual.Part(i), item)
	}
}

// addBesideEdit adds the places that leave the edited range of a text as it is, or nearly so.
func (f *placeFinder) addBesideEdit(path []int, v value.Value) {
	add := func(from, to int, r rank) { f.add(place{path: path, how: asSpan, span: span{from, to}, rank: r}) }
	edit, length := f.edited.span, v.Len()
	add(edit.to, length, rankWhole)
	if edit.to < length {
		add(edit.to, edit.to, rankEdge)
		add(length, length, rankToken)
	}
	for _, s := range f.hints.spansIn(v) {
		add(s.from, s.to, rankEdge)
	}
	add(edit.from, edit.from, rankToken)
}

func (f *placeFinder) addSpans(path []int, v value.Value) {
	text := v.Runes()
	type key struct {
		how placing
		span
	}
	isTaken := map[key]bool{}
	add := func(how placing, from, to int, r rank) {
		k := key{how: how, span: span{from: from, to: to}}
		if !isTaken[k] {
			isTaken[k] = true
			f.add(place{path: path, how: how, span: k.span, rank: r})
		}
	}
	for _, s := range f.hints.spansIn(v) {
		add(asSpan, s.from, s.to, rankSibling)
	}
	for _, n := range numeralsOf(text) {
		add(inNumeral, n.from, n.to, rankWhole)
	}
	if v == f.edited.text {
		s := f.edited.span
		add(asSpan, s.to, len(text), rankEdge)
		add(asSpan, s.to, s.to, rankEdge)
		add(asSpan, s.from, s.to, rankEdge)
		add(asSpan, s.from, s.from, rankToken)
	}
	add(asSpan, 0, 0, rankEdge)
	add(asSpan, len(text), len(text), rankEdge)
	count := 0
	for at, token := range tokens(text) {
		if count == maxPlacedTokens {
			break
		}
		count++
		add(asSpan, at, at+len(token), rankToken)
		add(asSpan, at, at, rankBoundary)
		// What follows the place that the code looked at is most often there by chance, and would be refused.
		add(asTail, at, len(text), rankToken)
	}
}

// spansIn returns where the longest few of the constants occur in a text.
func (h *Hints) spansIn(v value.Value) (spans []span) {
	if len(h.Constants) < 2 {
		return nil
	}
	text := v.Text()
	for _, constant := range h.Constants {
		word := converted(value.NewStr(spelling(constant)), v.Kind())
		at := strings.Index(text, word.Text())
		if at < 0 && constant.Kind() == value.Int {
			word = value.NewStr(written(constant, 10))
			at = strings.Index(text, word.Text())
		}
		if at >= 0 && word.Text() != "" {
			from := value.NewText(v.Kind(), text[:at]).Len()
			spans = append(spans, span{from: from, to: from + word.Len()})
		}
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(b.to-b.from, a.to-a.from) })
	return spans[:min(len(spans), maxSiblingPlaces)]
}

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
