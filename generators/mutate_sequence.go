package generators

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// maxResized is the longest that a comparison can have a sequence made.
const maxResized = 70_000

// sequence is a text, as characters, or a container, as items.
type sequence[T any] struct {
	*mutator
	original value.Value
	items    []T
	// fresh draws an element, and read returns those of another value of the same kind.
	fresh func() T
	read  func(value.Value) []T
}

// sequenceEdit returns the new elements, or nil if it does not apply.
type sequenceEdit[T any] func(s sequence[T]) []T

func onSequence(editText sequenceEdit[rune], editItems sequenceEdit[value.Value]) func(*mutator) bool {
	return func(m *mutator) bool {
		return m.editPart(sequences, func(declared *value.Type, v value.Value) value.Value {
			if isText(v.Kind()) {
				return withText(v, editText(sequence[rune]{m, v, v.Runes(), m.notableChar, value.Value.Runes}))
			}
			actual := alternativeOf(declared, v)
			if actual.Fixed {
				return value.Value{}
			}
			items := editItems(sequence[value.Value]{m, v, v.Items(), func() value.Value { return m.draw(actual.Part(0), 2) }, value.Value.Items})
			if items == nil {
				return value.Value{}
			}
			return v.WithItems(items)
		})
	}
}

// position returns an index from 0 to n. Faults gather at the ends.
func (s *stream) position(n int) int {
	switch s.Intn(8) {
	case 0:
		return 0
	case 1:
		return n
	}
	return s.Intn(n + 1)
}

// run returns a range of a sequence of this length, which is not 0. Most are short.
func (m *mutator) run(length int) (from, to int) {
	size := 1 + m.Intn(pick(m.stream, []int{1, 1, min(length, 4), length}))
	from = m.position(length - size)
	return from, from + size
}

// element returns a new element, or one that the sequence has.
func (s sequence[T]) element() T {
	if len(s.items) > 0 && s.oneIn(3) {
		return pick(s.stream, s.items)
	}
	return s.fresh()
}

// elementsOf returns those of a part that may be missing.
func (s sequence[T]) elementsOf(part value.Value) []T {
	if part == (value.Value{}) {
		return nil
	}
	return s.read(part)
}

func (s sequence[T]) neighbour() []T {
	if part := s.otherPart(s.original, 1<<s.original.Kind()); part != s.original {
		return s.elementsOf(part)
	}
	return nil
}

func deleteRun[T any](s sequence[T]) []T {
	if len(s.items) == 0 {
		return nil
	}
	from, to := s.run(len(s.items))
	return slices.Delete(s.items, from, to)
}

func repeatRun[T any](s sequence[T]) []T {
	if len(s.items) == 0 {
		return nil
	}
	from, to := s.run(len(s.items))
	return slices.Concat(s.items[:to], slices.Repeat(s.items[from:to], pick(s.stream, []int{1, 1, 1, 2, 3})), s.items[to:])
}

func insertElement[T any](s sequence[T]) []T {
	return slices.Insert(s.items, s.position(len(s.items)), s.element())
}

func replaceElement[T any](s sequence[T]) []T {
	if len(s.items) == 0 {
		return nil
	}
	s.items[s.position(len(s.items)-1)] = s.element()
	return s.items
}

func reorder[T any](s sequence[T]) []T {
	if len(s.items) < 2 {
		return nil
	}
	i := s.position(len(s.items) - 2)
	switch s.Intn(4) {
	case 0:
		slices.Reverse(s.items)
	case 1:
		return slices.Concat(s.items[i+1:], s.items[:i+1])
	default:
		s.items[i], s.items[i+1] = s.items[i+1], s.items[i]
	}
	return s.items
}

// resized returns the sequence with this many elements more, or fewer. It grows by repeating a part of itself, and so mostly stays valid.
func (s sequence[T]) resized(more int) []T {
	if more < 0 {
		from := s.position(len(s.items) + more)
		return slices.Delete(s.items, from, from-more)
	}
	// Each element costs at least a byte.
	if more > modest && s.allowance <= 0 {
		return nil
	}
	at, unit := 0, []T{s.fresh()}
	if len(s.items) > 0 {
		from, to := s.run(len(s.items))
		at, unit = to, s.items[from:to]
	}
	if weight := len(s.original.Wire()) / max(len(s.items), 1); more*weight > 10*maxResized {
		return nil
	}
	return slices.Concat(s.items[:at], slices.Repeat(unit, more/len(unit)+1)[:more], s.items[at:])
}

// usualLengths are where buffers, fast paths and limits tend to end.
var usualLengths = []int{8, 10, 16, 20, 32, 64, 100, 128, 200, 256, 256, 512, 1000, 1024, 2048, 4096, 5000}

func stretch[T any](s sequence[T]) []T {
	length := pick(s.stream, usualLengths)
	switch {
	case len(s.lengths) > 0 && s.RandBool():
		length = pick(s.stream, s.lengths)
	case s.oneIn(4):
		if n, isSmall := s.quantity(value.Value{}).Int64(); isSmall && n > 0 && n <= maxLength {
			length = int(n)
		}
	}
	length += pick(s.stream, []int{0, 0, 1, -1})
	if s.oneIn(3) {
		return s.resized(length) // The limit may be on one part of it.
	}
	return s.resized(length - len(s.items))
}

// resizeBy changes a length as a comparison asks, if that could have been of the length or a part of it.
func resizeBy[T any](from, to int64) sequenceEdit[T] {
	return func(s sequence[T]) []T {
		if from < 0 || from > int64(len(s.items))+1 || to < 0 || to > maxResized || to-from < -int64(len(s.items)) {
			return nil
		}
		return s.resized(int(to - from))
	}
}

// nearly returns a copy of a needle, now and then with one element changed.
func (s sequence[T]) nearly(needle []T) []T {
	if needle = slices.Clone(needle); s.oneIn(3) {
		needle[pick(s.stream, []int{0, len(needle) - 1, len(needle) - 1, s.Intn(len(needle))})] = s.element()
	}
	return needle
}

func cutNeedle[T any](s sequence[T]) []T {
	haystack := s.neighbour()
	if len(haystack) == 0 {
		return nil
	}
	size := 1 + s.position(len(haystack)-1)
	if s.RandBool() {
		size = min(size, 1+s.Intn(3))
	}
	from := s.position(len(haystack) - size)
	return s.nearly(haystack[from : from+size])
}

func plantNeedle[T any](s sequence[T]) []T {
	needle := s.neighbour()
	if len(needle) == 0 {
		return nil
	}
	needle = s.nearly(needle)
	if s.oneIn(4) {
		// Two that overlap, or touch.
		needle = slices.Concat(needle[:1+s.Intn(len(needle))], needle)
	}
	return slices.Insert(s.items, s.position(len(s.items)), needle...)
}

func splice[T any](s sequence[T]) []T {
	other := s.elementsOf(s.partOf(s.stranger(), 1<<s.original.Kind()))
	if len(other) == 0 {
		return nil
	}
	at := s.position(len(s.items))
	switch s.Intn(3) {
	case 0:
		return slices.Concat(s.items[:at], other[min(at, len(other)):], []T{})
	case 1:
		return slices.Concat(s.items[:at], other[s.position(len(other)-1):])
	}
	from, to := s.run(len(other))
	return slices.Insert(s.items, at, other[from:to]...)
}
