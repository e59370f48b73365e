package boundary

import (
	"slices"
	"strconv"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

// This file has the three series of oversized inputs: huge ints, long sequences and deep nests.

const (
	// maxDigits is the most that CPython turns an int into.
	maxDigits = 4300
	// With few slots, each huge int is tried in several inputs, since the other arguments may hide what it does.
	leastHugeInts, mostHugeInts = 24, 96
)

// hugeInts puts an int on either side of CPython's limit of digits into each slot that can hold one.
func hugeInts(slots []*slot) (edits []edit) {
	tooLong := value.NewBigInt(domain.Power(10, maxDigits))
	ints := where(slots, func(t *value.Type) bool { return t.Kind == value.Int })
	for _, isAlone := range []bool{true, false} {
		for _, n := range []value.Value{tooLong, domain.Negated(tooLong), domain.Offset(tooLong, -1)} {
			for _, s := range where(ints, func(t *value.Type) bool { return t.Contains(n) }) {
				edits = append(edits, edit{slot: s, isAlone: isAlone, replace: always(n)})
			}
		}
	}
	for len(edits) > 0 && len(edits) < leastHugeInts {
		edits = append(edits, edits...)
	}
	return edits[:min(len(edits), mostHugeInts)]
}

// lengthBand is a range of numbers that may be lengths. A sequence that is longer than the largest of them is longer
// than all, so only that one is tried. The shorter bands are there for a model that is too slow for the longer ones.
type lengthBand struct {
	least, most int
	// tries is how many sequences are made. The longer they are, the fewer a run can afford.
	tries int
	// maxUnit is the most elements that are repeated, for a model that takes several with each step.
	maxUnit int
	// onlyRound leaves out what is more likely a code point or a factor than a limit that someone chose.
	onlyRound bool
}

// lengthBands start where chance stops making every length.
var lengthBands = []lengthBand{
	{least: 32, most: 2000, tries: 16, maxUnit: 4},
	{least: 2001, most: 20_000, tries: 12, maxUnit: 2},
	{least: 20_001, most: 1 << 17, tries: 3, maxUnit: 1},
	{least: 1<<17 + 1, most: 1 << 20, tries: 2, maxUnit: 1, onlyRound: true},
}

// longSequences makes texts and containers longer than the numbers that the model names, the shortest first.
func longSequences(slots []*slot, constants []value.Value) (edits []edit) {
	for _, band := range lengthBands {
		numbers := namedNumbers(constants, band.least, band.most)
		numbers = slices.DeleteFunc(numbers, func(n int) bool { return band.onlyRound && !isRound(n) })
		if len(numbers) == 0 {
			continue
		}
		// The second more is for a loop that starts after the first element, or that has one step to spare.
		times := slices.Max(numbers) + 2
		roomy := where(slots, func(t *value.Type) bool {
			return isSequence(t) && (t.MaxLen == nil || *t.MaxLen > times)
		})
		if len(roomy) == 0 {
			continue
		}
		for i := range band.tries {
			s := roomy[i%len(roomy)]
			unit := 1 + i/len(roomy)%band.maxUnit
			edits = append(edits, edit{slot: s, replace: func(d *draw.Drawer, old value.Value) value.Value {
				return lengthened(d, s.of, old, unit, times)
			}})
		}
	}
	return edits
}

// isRound reports whether n, or the next number, is a multiple of 1,000 or is 2**20. Other powers of two are more
// often factors, as 2**18 is in UTF-8.
func isRound(n int) bool {
	isExactly := func(n int) bool { return n%1000 == 0 || n == 1<<20 }
	return isExactly(n) || isExactly(n+1)
}

func isSequence(t *value.Type) bool {
	return t.Kind >= value.Str && t.Kind != value.Object && !t.Fixed
}

// lengthened returns a sequence in which a run of up to unit elements comes this many times more. The old elements
// stay, at least one of them after the new ones, where a model that has run out of fuel does not look.
func lengthened(d *draw.Drawer, t *value.Type, old value.Value, unit, times int) value.Value {
	if t.Kind == value.Dict || t.Kind == value.Set || t.Kind == value.FrozenSet {
		return withMoreKeys(d, t, old, times)
	}
	if domain.IsText(t.Kind) {
		chars := old.Runes()
		if len(chars) == 0 {
			least, most := domain.CharRange(t)
			chars = []rune{min(max('a', least), most)}
		}
		at := d.Position(len(chars) - 1)
		run := chars[at:min(at+unit, len(chars))]
		return old.WithRunes(slices.Concat(chars[:at], repeated(run, times, t, len(chars)), chars[at:]))
	}
	items := old.Items()
	at := d.Position(max(len(items)-1, 0))
	run := make([]value.Value, unit)
	for i := range run {
		run[i] = smallMember(d, t.Part(0))
	}
	return old.WithItems(slices.Concat(items[:at], repeated(run, times, t, len(items)), items[at:]))
}

// repeated repeats a run, as far as the type has room for it beside some other elements.
func repeated[T any](run []T, times int, t *value.Type, others int) []T {
	all := slices.Repeat(run, times)
	if t.MaxLen != nil {
		return all[:min(len(all), max(*t.MaxLen-others, 0))]
	}
	return all
}

// smallMember returns the smallest of a few draws, so that a million of it are a few megabytes.
func smallMember(d *draw.Drawer, t *value.Type) value.Value {
	const draws, smallEnough = 16, 6
	smallest := d.Value(t, 2)
	for i := 1; i < draws && len(smallest.Wire()) > smallEnough; i++ {
		if rival := d.Value(t, 2); len(rival.Wire()) < len(smallest.Wire()) {
			smallest = rival
		}
	}
	return smallest
}

// withMoreKeys returns a dict or a set that has this many new keys before its own, or no value if none can be made.
func withMoreKeys(d *draw.Drawer, t *value.Type, old value.Value, count int) value.Value {
	// Numbering the keys from here keeps them apart from the old ones, which are nearly always small.
	const firstKey = 1_000_000
	var rest []value.Value
	if t.Kind == value.Dict {
		rest = append(rest, smallMember(d, t.Part(1)))
	}
	keyAt := numberedKeys(t.Part(0))
	if keyAt == nil {
		return noValue
	}
	var items []value.Value
	for n := range count {
		items = append(items, keyAt(firstKey+n))
		items = append(items, rest...)
	}
	return old.WithItems(append(items, old.Items()...))
}

// numberedKeys returns a function that gives a different member of a type for each number, or nil if it knows of none.
func numberedKeys(t *value.Type) func(n int) value.Value {
	for _, keyAt := range []func(int) value.Value{
		func(n int) value.Value { return value.NewInt(int64(n)) },
		func(n int) value.Value { return value.NewText(value.Str, strconv.Itoa(n)) },
		func(n int) value.Value { return value.NewText(value.Bytes, strconv.Itoa(n)) },
		func(n int) value.Value { return value.NewFloat(float64(n)) },
	} {
		if t.Contains(keyAt(1 << 20)) {
			return keyAt
		}
	}
	return nil
}

const (
	// maxDepth is under the 200 levels that Python's parser takes, so that a reproducer can spell the input.
	maxDepth = 180
	// The two sides count an outcome's 100 levels a little differently, so near that one alone may find it too deep.
	// The depths between these two are passed over.
	belowOutcomeDepth, aboveOutcomeDepth = 90, 110
	// namedDepths is how many of the model's numbers are tried as depths. The largest are taken.
	namedDepths = 8
	// nestedSlots is how many slots get nests.
	nestedSlots = 3
	// chainsPerDepth is how many trees a slot gets at each depth. Their constructors are drawn.
	chainsPerDepth = 6
)

// usualDepths go on from where chance stops.
var usualDepths = []int{4, 6, 8, 12, 16, 24, 32, 48, 64, belowOutcomeDepth}

// wrappers are the ways to put a value one level deeper.
var wrappers = []func(inner value.Value) value.Value{
	func(v value.Value) value.Value { return value.NewContainer(value.List, v) },
	func(v value.Value) value.Value { return value.NewContainer(value.Tuple, v) },
	func(v value.Value) value.Value {
		return value.NewContainer(value.Dict, value.NewText(value.Str, "a"), v)
	},
	func(v value.Value) value.Value { return value.NewContainer(value.List, value.NewInt(0), v) },
}

// deepNests nests containers in the slots for a value of any type, and trees in theirs, the shallowest first.
func deepNests(slots []*slot, constants []value.Value) (edits []edit) {
	open := slices.DeleteFunc(where(slots, domain.IsAny), func(s *slot) bool { return s.isInAny })
	roots := slices.DeleteFunc(slices.Clone(slots), func(s *slot) bool {
		return s.of.Recursion == nil || slices.Contains(s.around, s.of.Recursion)
	})
	for _, depth := range depthsFor(constants) {
		for _, s := range roots[:min(len(roots), nestedSlots)] {
			edits = append(edits, slices.Repeat([]edit{chain(s, depth)}, chainsPerDepth)...)
		}
		for _, s := range open[:min(len(open), nestedSlots)] {
			for _, wrap := range wrappers {
				nest := value.NewInt(1)
				for range depth {
					nest = wrap(nest)
				}
				edits = append(edits, edit{slot: s, isAlone: true, replace: always(nest)})
			}
		}
	}
	return edits
}

// chain returns the edit that puts this many nodes around a leaf. A node may take several levels, so a chain that would
// end between belowOutcomeDepth and aboveOutcomeDepth is cut short, as is one past maxDepth.
func chain(s *slot, nodes int) edit {
	return edit{slot: s, isAlone: true, replace: func(d *draw.Drawer, _ value.Value) value.Value {
		leaf := smallMember(d, s.of)
		around := 2 * len(s.path) // Each may be an object, which takes two levels.
		tree := d.Wrap(s.of.Recursion, leaf, nodes, belowOutcomeDepth-around)
		if slices.Contains(usualDepths, nodes) {
			return tree
		}
		if deeper := d.Wrap(s.of.Recursion, leaf, nodes, maxDepth-around); deeper.Depth() >= aboveOutcomeDepth {
			return deeper
		}
		return tree
	}}
}

// depthsFor returns the usual depths, and those at and beside the numbers that a model names, in order.
func depthsFor(constants []value.Value) []int {
	named := namedNumbers(constants, usualDepths[0], maxDepth)
	slices.Sort(named)
	named = slices.Compact(named)
	depths := slices.Clone(usualDepths)
	for _, n := range named[max(len(named)-namedDepths, 0):] {
		for _, depth := range []int{n - 1, n, n + 1} {
			if depth > belowOutcomeDepth {
				depth = max(depth, aboveOutcomeDepth)
			}
			depths = append(depths, depth)
		}
	}
	slices.Sort(depths)
	return slices.Compact(depths)
}
