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
	// field is the one that is written, if that is how.
	field field
	rank  rank
	// isInBytes is set if the part is a bytes.
	isInBytes bool
}

// span is a range of a text's characters. An empty one is a position.
type span struct{ from, to int }

// placing is a way to put a constant into a part of an input.
type placing int

const (
	asWhole     placing = iota // in the place of the part
	asSpan                     // in the place of some characters of a text, or between two
	inNumeral                  // the same, but only for a number that is written out
	asTail                     // the same, but only for a word, and the range goes to the end of a text or a piece
	inField                    // as the digits of a field
	inTwoFields                // the same, and the escape that holds the field is written twice
	asMember                   // as a new item of a container, or a new key of a dict
	asLength                   // as the length of a text or a container
)

// rank orders places by how often code looks for a constant there.
type rank int

const (
	// rankSibling is for a range that holds one of the constants already.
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
	// isInBytes is set while the places of a bytes are added.
	isInBytes bool
}

// placesIn returns the places of some arguments.
func placesIn(params []value.Type, args []value.Value, edited Edited, hints *Hints) []place {
	f := &placeFinder{hints: hints, edited: edited}
	for i := range params {
		if i < len(args) && args[i] != value.Omitted() {
			f.addPart([]int{i}, &params[i], args[i])
		} else {
			f.isInBytes = params[i].Kind == value.Bytes
			f.add(place{path: []int{i}, how: asWhole, rank: rankWhole})
		}
	}
	return f.places
}

func (f *placeFinder) add(p place) {
	p.isInBytes = f.isInBytes
	f.places = append(f.places, p)
}

func (f *placeFinder) addPart(path []int, declared *value.Type, v value.Value) {
	if domain.IsSingleton(declared) || len(f.places) > maxPlaces {
		return
	}
	f.isInBytes = v.Kind() == value.Bytes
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
	f.addSiblings(path, v, rankEdge)
	f.addFields(path, v, rankToken)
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
	f.addSiblings(path, v, rankSibling)
	for _, n := range numeralsOf(text) {
		add(inNumeral, n.from, n.to, rankWhole)
	}
	f.addFields(path, v, rankWhole)
	if v == f.edited.text {
		s := f.edited.span
		add(asSpan, s.to, len(text), rankEdge)
		add(asSpan, s.to, s.to, rankEdge)
		add(asSpan, s.from, s.to, rankEdge)
		add(asSpan, s.from, s.from, rankToken)
	}
	add(asSpan, 0, 0, rankEdge)
	add(asSpan, len(text), len(text), rankEdge)
	for _, s := range secondPieces(text, f.hints.allSeparators()) {
		add(asTail, s.from, s.to, rankEdge)
	}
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

// secondPieces returns the range of the second piece of a text, for each separator at which the code may split it.
// The first piece is where the text starts, and the later ones are most often treated as the second is.
func secondPieces(text, separators []rune) (pieces []span) {
	for _, separator := range separators {
		from := slices.Index(text, separator) + 1
		if from == 0 {
			continue
		}
		piece := span{from: from, to: len(text)}
		if length := slices.Index(text[from:], separator); length >= 0 {
			piece.to = from + length
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// addFields adds the places in a text's fields. Code that has read one escape may look for a second.
func (f *placeFinder) addFields(path []int, v value.Value, r rank) {
	for _, found := range fieldsIn(v.Runes()) {
		switch {
		case found.isEscape():
			f.add(place{path: path, how: inField, field: found, rank: r})
			f.add(place{path: path, how: inTwoFields, field: found, rank: r})
		case found.to-found.from > 1:
			f.add(place{path: path, how: inField, field: found, rank: r + 1})
		}
	}
}

// addSiblings adds the places in a text that hold one of several constants already, in whichever case. The others
// most likely belong there too: 'Nov' is where each month goes. The longest are taken, and then those nearest the edit.
func (f *placeFinder) addSiblings(path []int, v value.Value, r rank) {
	if len(f.hints.Constants) < 2 {
		return
	}
	text := foldASCII(v.Text())
	var spans []span
	for _, constant := range f.hints.Constants {
		word := converted(value.NewStr(spelling(constant)), v.Kind())
		at := strings.LastIndex(text, foldASCII(word.Text()))
		if at < 0 || word.Text() == "" {
			continue
		}
		from := value.NewText(v.Kind(), text[:at]).Len()
		if s := (span{from: from, to: from + word.Len()}); !slices.Contains(spans, s) {
			spans = append(spans, s)
		}
	}
	edit := span{from: v.Len(), to: v.Len()}
	if v == f.edited.text {
		edit = f.edited.span
	}
	gap := func(s span) int { return max(s.to-edit.to, edit.to-s.to) }
	slices.SortStableFunc(spans, func(a, b span) int {
		return cmp.Or(cmp.Compare(b.to-b.from, a.to-a.from), cmp.Compare(gap(a), gap(b)))
	})
	for _, s := range spans[:min(len(spans), maxSiblingPlaces)] {
		f.add(place{path: path, how: asSpan, span: s, rank: r})
	}
}

// foldASCII puts the letters of ASCII in lower case. Unlike strings.ToLower, it leaves every other byte as it is.
func foldASCII(text string) string {
	folded := []byte(text)
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] = b - 'A' + 'a'
		}
	}
	return string(folded)
}
