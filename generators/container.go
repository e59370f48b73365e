package generators

import (
	"cmp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// length draws the length of a text or container, and takes it out of the input's room.
func (s *stream) length(t *value.Type) (n int) {
	switch roll := s.Intn(100); {
	case roll < 5:
	case s.scale == tiny || roll < 35:
		n = 1 + s.Intn(4)
	case s.scale == small || s.scale == medium && roll < 88:
		n = 1 + s.Intn(10)
	case s.scale == medium:
		n = s.Intn(40)
	case roll < 70:
		// Buffers and fast paths end at powers of two.
		n = 1<<(5+s.Intn(4)+4*int(s.scale-large)) + s.Intn(3) - 1
	default:
		n = s.Intn([...]int{large: 300, huge: 6000}[s.scale])
	}
	n = min(n, max(s.room, 1))
	if n < t.MinLen {
		n += t.MinLen
	}
	if t.MaxLen != nil && n > *t.MaxLen {
		n, s.unsure = max(t.MinLen, *t.MaxLen-s.Intn(3)/2), s.unsure || *t.MaxLen < t.MinLen
	}
	s.room -= n
	return n
}

func (s *stream) container(t *value.Type, depth int) value.Value {
	if t.Fixed {
		items := make([]value.Value, len(t.Parts))
		for i := range items {
			items[i] = s.draw(&t.Parts[i], depth)
		}
		return value.NewContainer(t.Kind, items...)
	}
	length := s.length(t)
	if t.Kind != value.List && t.Kind != value.Tuple {
		return s.keyed(t, length, depth)
	}
	var buf [16]value.Value
	items := buf[:0]
	// After this many items, the rest repeat them.
	fresh := length
	if s.oneIn(4) {
		fresh = 1 + s.Intn(3)
	}
	for i := range length {
		if i < fresh && (i == 0 || !s.oneIn(10)) {
			items = append(items, s.draw(&t.Parts[0], depth))
			continue
		}
		// A repeat takes room too, or repeats of repeats would grow without end.
		repeat := items[s.Intn(i)]
		if s.room -= len(repeat.Wire()) / 16; s.room < 0 && len(repeat.Wire()) >= 16 {
			repeat = s.draw(&t.Parts[0], depth)
		}
		items = append(items, repeat)
	}
	if roll := s.Intn(20); roll < 7 && length > 1 {
		slices.SortStableFunc(items, comparePython)
		switch i := s.Intn(length - 1); roll {
		case 0:
			slices.Reverse(items)
		case 1:
			items[i], items[i+1] = items[i+1], items[i]
		}
	}
	return value.NewContainer(t.Kind, items...)
}

// keyed draws a set or dict. No two of its keys are equal in Python, as 1 and True are.
func (s *stream) keyed(t *value.Type, length, depth int) value.Value {
	var items []value.Value
	seen := make(map[value.Value]bool, length)
	for range length {
		item := s.draw(&t.Parts[0], depth)
		if key, ok := item.Key(); ok && !seen[key] {
			seen[key] = true
			if items = append(items, item); t.Kind == value.Dict {
				items = append(items, s.draw(&t.Parts[1], depth))
			}
		}
	}
	s.unsure = s.unsure || len(seen) < t.MinLen
	return value.NewContainer(t.Kind, items...)
}

// comparePython orders values of one kind as Python's < does.
func comparePython(a, b value.Value) int {
	if a.Kind() != b.Kind() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	switch a.Kind() {
	case value.Int:
		x, smallA := a.Int64()
		y, smallB := b.Int64()
		if smallA && smallB {
			return cmp.Compare(x, y)
		}
		// Most big numbers differ in their sign or their number of digits.
		if order := cmp.Compare(signedSize(a, smallA), signedSize(b, smallB)); order != 0 || a == b {
			return order
		}
		return a.BigInt().Cmp(b.BigInt())
	case value.Float:
		return cmp.Compare(a.Float(), b.Float())
	case value.Str, value.Bytes:
		return strings.Compare(a.Text(), b.Text())
	case value.Bool:
		return strings.Compare(a.Wire(), b.Wire())
	}
	return slices.CompareFunc(a.Items(), b.Items(), comparePython)
}

// signedSize grows with an int, and is 0 for a small one.
func signedSize(n value.Value, isSmall bool) int {
	if isSmall {
		return 0
	}
	return n.Sign() * len(n.Wire())
}
