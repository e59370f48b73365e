package draw

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// bytesPerItem is how many bytes of a repeated item take the room of one item.
const bytesPerItem = 16

// length draws the length of a text or container, and takes it out of the input's room.
func (d *Drawer) length(t *value.Type) int {
	if d.isGrowing && domain.HoldsTrees(t) {
		count := d.subtreeCount(t)
		d.room -= count
		return count
	}
	n := d.lengthAtScale()
	n = min(n, max(d.room, 1))
	if n < t.MinLen {
		n += t.MinLen
	}
	if t.MaxLen != nil && n > *t.MaxLen {
		shortfall := Pick(d, []int{0, 0, 1})
		n = max(t.MinLen, *t.MaxLen-shortfall)
		if *t.MaxLen < t.MinLen {
			d.mayBeMistyped = true
		}
	}
	d.room -= n
	return n
}

func (d *Drawer) lengthAtScale() int {
	roll := d.Intn(100)
	switch {
	case roll < 5:
		return 0
	case d.Scale == Tiny || roll < 35:
		return 1 + d.Intn(4)
	case d.Scale == Small || d.Scale == Medium && roll < 88:
		return 1 + d.Intn(10)
	case d.Scale == Medium:
		return d.Intn(40)
	case roll < 70:
		// Buffers and fast paths end at powers of two: 32 to 256, or 512 to 4,096.
		power := 32 << d.Intn(4)
		if d.Scale == Huge {
			power *= 16
		}
		return power + Pick(d, []int{-1, 0, 1})
	case d.Scale == Large:
		return d.Intn(300)
	}
	return d.Intn(MaxLength)
}

// MaxLength is the longest that a text or container is made, unless a comparison asks for more.
const MaxLength = 6000

// container draws a tuple, list, dict or set whose items lie at this depth.
func (d *Drawer) container(t *value.Type, depth int) value.Value {
	switch {
	case t.Fixed:
		return d.record(t, depth)
	case t.Kind == value.List, t.Kind == value.Tuple:
		return d.list(t, depth)
	}
	return d.keyed(t, depth)
}

// record draws a tuple that has one field for each part of its type.
func (d *Drawer) record(t *value.Type, depth int) value.Value {
	fields := make([]value.Value, len(t.Parts))
	for i := range fields {
		fields[i] = d.Value(&t.Parts[i], depth)
	}
	return value.NewContainer(t.Kind, fields...)
}

// list draws a list, or a tuple of any length. Many have repeated items, and many are sorted.
func (d *Drawer) list(t *value.Type, depth int) value.Value {
	length := d.length(t)
	// After this many items, the rest repeat them.
	distinct := length
	if d.OneIn(4) {
		distinct = 1 + d.Intn(3)
	}
	var buf [16]value.Value
	items := buf[:0]
	for i := range length {
		isRepeat := i >= distinct || i > 0 && d.OneIn(10)
		if isRepeat {
			items = append(items, d.repeat(items, t.Part(0), depth))
		} else {
			items = append(items, d.Value(t.Part(0), depth))
		}
	}
	d.sometimesSort(items)
	return value.NewContainer(t.Kind, items...)
}

// repeat returns one of the earlier items, or a new one if there is no room for
// that. A repeat takes room too, or repeats of repeats would grow without end.
func (d *Drawer) repeat(earlier []value.Value, t *value.Type, depth int) value.Value {
	item := Pick(d, earlier)
	cost := len(item.Wire()) / bytesPerItem
	d.room -= cost
	if d.room < 0 && cost > 0 {
		return d.Value(t, depth)
	}
	return item
}

// sometimesSort sorts about a third of all lists, and then reverses a few, or swaps two neighbours.
func (d *Drawer) sometimesSort(items []value.Value) {
	roll := d.Intn(20)
	if roll >= 7 || len(items) < 2 {
		return
	}
	slices.SortStableFunc(items, domain.ComparePython)
	i := d.Intn(len(items) - 1)
	switch roll {
	case 0:
		slices.Reverse(items)
	case 1:
		items[i], items[i+1] = items[i+1], items[i]
	}
}

// keyed draws a set or dict. No two of its keys are equal in Python, as 1 and True are.
func (d *Drawer) keyed(t *value.Type, depth int) value.Value {
	length := d.length(t)
	var items []value.Value
	seen := make(map[value.Value]bool, length)
	for range length {
		item := d.Value(t.Part(0), depth)
		key, isHashable := item.Key()
		if !isHashable || seen[key] {
			continue
		}
		seen[key] = true
		items = append(items, item)
		if t.Kind == value.Dict {
			items = append(items, d.Value(t.Part(1), depth))
		}
	}
	if len(seen) < t.MinLen {
		d.mayBeMistyped = true
	}
	return value.NewContainer(t.Kind, items...)
}
