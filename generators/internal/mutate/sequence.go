package mutate

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxResized is the longest that a comparison can have a sequence made. It is past any limit of 16 bits.
	maxResized = 70_000
	// maxAddedBytes bounds the growth of a sequence whose elements are large.
	maxAddedBytes = 10 * maxResized
)

// sequence lets one operator edit both a text, whose elements are runes, and a container, whose elements are values.
type sequence[T any] struct {
	*Mutator
	original value.Value
	// elements are those of the original. An edit may change them in place.
	elements []T
	// drawElement draws a new element.
	drawElement func() T
	// elementsOf returns the elements of another value of the same kind, and none for noValue.
	elementsOf func(value.Value) []T
}

// sequenceEdit returns the new elements, or nil if it does not apply.
type sequenceEdit[T any] func(s sequence[T]) []T

// onSequence makes an operator from the two instances of a generic edit.
func onSequence(editChars sequenceEdit[rune], editItems sequenceEdit[value.Value]) func(*Mutator) bool {
	return func(m *Mutator) bool { return m.editSequence(editChars, editItems) }
}

// editSequence edits a random text, or a container whose length may change.
func (m *Mutator) editSequence(editChars sequenceEdit[rune], editItems sequenceEdit[value.Value]) bool {
	return m.editPart(sequences, func(declared *value.Type, v value.Value) value.Value {
		return m.editedSequence(declared, v, editChars, editItems)
	})
}

// editedSequence returns a text or a container with the edit made to it, or noValue.
func (m *Mutator) editedSequence(
	declared *value.Type, v value.Value, editChars sequenceEdit[rune], editItems sequenceEdit[value.Value],
) value.Value {
	if domain.IsText(v.Kind()) {
		return withChars(v, editChars(sequence[rune]{
			Mutator:     m,
			original:    v,
			elements:    v.Runes(),
			drawElement: m.notableChar,
			elementsOf:  value.Value.Runes,
		}))
	}
	actual := domain.AlternativeOf(declared, v)
	if actual.Fixed {
		return noValue
	}
	items := editItems(sequence[value.Value]{
		Mutator:     m,
		original:    v,
		elements:    v.Items(),
		drawElement: func() value.Value { return m.Value(actual.Part(0), 2) },
		elementsOf:  value.Value.Items,
	})
	if items == nil {
		return noValue
	}
	return v.WithItems(items)
}

// pickRun returns a range within a length that is not 0. Most are short.
func (m *Mutator) pickRun(length int) (from, to int) {
	longest := pick(m, []int{1, 1, min(length, 4), length})
	size := 1 + m.Intn(longest)
	from = m.Position(length - size)
	return from, from + size
}

// someElement returns a new element, or one that the sequence has.
func (s sequence[T]) someElement() T {
	if len(s.elements) > 0 && s.OneIn(3) {
		return pick(s.Mutator, s.elements)
	}
	return s.drawElement()
}

// otherSequence returns the elements of a different sequence of the same kind in the input, if there is one.
func (s sequence[T]) otherSequence() []T {
	other := s.otherPart(s.original, kindOf(s.original))
	if other == s.original {
		return nil
	}
	return s.elementsOf(other)
}

func deleteRun[T any](s sequence[T]) []T {
	if len(s.elements) == 0 {
		return nil
	}
	from, to := s.pickRun(len(s.elements))
	return slices.Delete(s.elements, from, to)
}

func repeatRun[T any](s sequence[T]) []T {
	if len(s.elements) == 0 {
		return nil
	}
	from, to := s.pickRun(len(s.elements))
	times := pick(s.Mutator, []int{1, 1, 1, 2, 3})
	return slices.Insert(s.elements, to, slices.Repeat(s.elements[from:to], times)...)
}

func insertElement[T any](s sequence[T]) []T {
	at := s.Position(len(s.elements))
	return slices.Insert(s.elements, at, s.someElement())
}

func replaceElement[T any](s sequence[T]) []T {
	if len(s.elements) == 0 {
		return nil
	}
	at := s.Position(len(s.elements) - 1)
	s.elements[at] = s.someElement()
	return s.elements
}

// reorder reverses a sequence, rotates it, or swaps two neighbours.
func reorder[T any](s sequence[T]) []T {
	if len(s.elements) < 2 {
		return nil
	}
	i := s.Position(len(s.elements) - 2)
	switch s.Intn(4) {
	case 0:
		slices.Reverse(s.elements)
	case 1:
		return slices.Concat(s.elements[i+1:], s.elements[:i+1])
	default:
		s.elements[i], s.elements[i+1] = s.elements[i+1], s.elements[i]
	}
	return s.elements
}

// resized returns the sequence with this many elements more, or fewer. It grows
// by repeating a part of itself, and so mostly stays valid.
func (s sequence[T]) resized(more int) []T {
	if more < 0 {
		from := s.Position(len(s.elements) + more)
		return slices.Delete(s.elements, from, from-more)
	}
	// Each element costs at least a byte.
	if more > domain.CheapSize && !s.MayGrow {
		return nil
	}
	at := 0
	unit := []T{s.drawElement()}
	if len(s.elements) > 0 {
		from, to := s.pickRun(len(s.elements))
		at = to
		unit = s.elements[from:to]
	}
	bytesEach := len(s.original.Wire()) / max(len(s.elements), 1)
	if more*bytesEach > maxAddedBytes {
		return nil
	}
	added := slices.Repeat(unit, more/len(unit)+1)[:more]
	return slices.Concat(s.elements[:at], added, s.elements[at:])
}

// usualLengths are where buffers, fast paths and limits tend to end.
var usualLengths = []int{8, 10, 16, 20, 32, 64, 100, 128, 200, 256, 256, 512, 1000, 1024, 2048, 4096, 5000}

// notableLength returns a usual length, one from the dictionary, or a quantity in the input.
func (m *Mutator) notableLength() int {
	usual := pick(m, usualLengths)
	if len(m.Dictionary.lengths) > 0 && m.RandBool() {
		return pick(m, m.Dictionary.lengths)
	}
	if m.OneIn(4) {
		n, isSmall := m.otherQuantity(noValue).Int64()
		if isSmall && n > 0 && n <= draw.MaxLength {
			return int(n)
		}
	}
	return usual
}

func stretch[T any](s sequence[T]) []T {
	length := s.notableLength()
	length += pick(s.Mutator, []int{0, 0, 1, -1})
	if s.OneIn(3) {
		return s.resized(length) // The limit may be on one part of it.
	}
	return s.resized(length - len(s.elements))
}

// resizeBy changes a length as a comparison asks, if that could have been of the length or a part of it.
func resizeBy[T any](from, to int64) sequenceEdit[T] {
	return func(s sequence[T]) []T {
		length := int64(len(s.elements))
		couldBeLength := 0 <= from && from <= length+1
		isReachable := 0 <= to && to <= maxResized && from-to <= length
		if !couldBeLength || !isReachable {
			return nil
		}
		return s.resized(int(to - from))
	}
}

// longNeedle is the length from which a search nearly succeeds only by design. Chance does that for a shorter needle.
const longNeedle = 16

// nearCopy returns a copy of a needle, now and then with one element changed, most often at an end.
func (s sequence[T]) nearCopy(needle []T) []T {
	needle = slices.Clone(needle)
	if s.OneIn(3) || len(needle) >= longNeedle && !s.OneIn(3) {
		last := len(needle) - 1
		at := pick(s.Mutator, []int{0, last, last, s.Intn(len(needle))})
		needle[at] = s.someElement()
	}
	return needle
}

// cutNeedle replaces a sequence by a run of another in the input, so that a search for it succeeds, or nearly does.
func cutNeedle[T any](s sequence[T]) []T {
	haystack := s.otherSequence()
	if len(haystack) == 0 {
		return nil
	}
	size := 1 + s.Position(len(haystack)-1)
	if s.RandBool() {
		size = min(size, 1+s.Intn(3))
	}
	from := s.Position(len(haystack) - size)
	return s.nearCopy(haystack[from : from+size])
}

// plantNeedle does the converse: it inserts another sequence of the input into this one.
func plantNeedle[T any](s sequence[T]) []T {
	needle := s.otherSequence()
	if len(needle) == 0 {
		return nil
	}
	needle = s.nearCopy(needle)
	if s.OneIn(4) {
		// A start of the needle before it makes two that overlap, or touch.
		start := needle[:1+s.Intn(len(needle))]
		needle = slices.Concat(start, needle)
	}
	if len(needle) >= longNeedle && s.RandBool() {
		// The rest would only make the input costly, and might hold a match that comes first.
		return slices.Concat(s.elements[:min(len(s.elements), s.Intn(4))], needle)
	}
	return slices.Insert(s.elements, s.Position(len(s.elements)), needle...)
}

// splice crosses a sequence with one from another input.
func splice[T any](s sequence[T]) []T {
	other := s.elementsOf(s.partOf(s.Donor(), kindOf(s.original)))
	if len(other) == 0 {
		return nil
	}
	at := s.Position(len(s.elements))
	switch s.Intn(3) {
	case 0: // Both are cut at one index, which keeps fields of a fixed width in their places.
		return slices.Concat(s.elements[:at], other[min(at, len(other)):])
	case 1:
		return slices.Concat(s.elements[:at], other[s.Position(len(other)-1):])
	}
	from, to := s.pickRun(len(other))
	return slices.Insert(s.elements, at, other[from:to]...)
}
