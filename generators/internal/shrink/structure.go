package shrink

import (
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// This file has the passes that change the structure of an input.

// deleteRuns deletes runs of entries from each sequence, as delta debugging does:
// all of it, then halves, quarters and so on, and at last 4, 3, 2 and 1 entries.
func deleteRuns(places []*place, try offer) {
	for _, p := range where(places, (*place).isSequence) {
		length := len(p.elements) / p.stride()
		for run := length; run > 0; run = max(run/2, min(run-1, 4)) {
			if !deleteRunsOfLength(p, run, try) {
				return
			}
		}
	}
}

// deleteRunsOfLength tries a run at some offsets and at the end. It reports whether more are wanted.
func deleteRunsOfLength(p *place, run int, try offer) bool {
	stride := p.stride()
	length := len(p.elements) / stride
	deleteAt := func(from int) bool { return try(p.argsWith(p.without(from*stride, (from+run)*stride))) }

	// In a short sequence the runs overlap, so short runs are tried at every offset.
	step := run
	if length <= 64 {
		step = max(1, run/4)
	}
	// The candidates of a long sequence are costly, so only its first offsets are tried.
	offsets := max(4, min(128, 8192/length))
	for from := 0; from+run <= length && from < offsets*step; from += step {
		if !deleteAt(from) {
			return false
		}
	}
	deleteAt(length - run)
	return true
}

// replaceWhole leaves out the last arguments, and replaces each part by the simplest of its type.
func replaceWhole(places []*place, try offer) {
	root := places[0]
	for kept := range root.elements {
		try(root.without(kept, len(root.elements)))
	}
	for _, p := range places[1:] {
		for _, v := range replacements(p) {
			if !try(p.argsWith(v)) {
				return
			}
		}
	}
}

// replacements returns what may stand for a whole place. In a union, something that the place holds may do.
func replacements(p *place) []value.Value {
	isUnion := domain.IsUnion(p.declared)
	if p.isChar() || p.isScalar() && !isUnion {
		return nil // These are left to lowerEach.
	}
	values := simplest(p.declared)
	if !isUnion || p.isText() {
		return values
	}
	values = append(values, p.elements...)
	if p.value.Kind() == value.Object {
		// One of its fields may be what a hostile object stands for.
		observed := p.value.Items()[0]
		values = append(values, observed.Items()...)
	}
	return values
}

// maxAdjusted is how many places deleteAndAdjust looks at.
const maxAdjusted = 200

// deleteAndAdjust deletes an element together with a change that makes up for it. That
// keeps a length or an index in step with a sequence, and two sequences with each other.
func deleteAndAdjust(places []*place, try offer) {
	// The arguments come first, since an index is more often an argument than an item.
	isArgument := func(p *place) bool { return p.parent == places[0] }
	ints := where(places, (*place).isInt)
	arguments := where(ints, isArgument)
	ints = append(arguments, slices.DeleteFunc(ints, isArgument)...)
	sequences := where(firstFew(places, (*place).isSequence), (*place).isFlat)

	for _, element := range where(atMost(maxAdjusted, places), (*place).isRemovable) {
		deleteAndStep(element, atMost(maxPaired, ints), try)
		deleteFromBoth(element, sequences, try)
		if !try(deleteAndShiftIndices(element, ints)) {
			return
		}
	}
}

// deleteAndStep deletes an element, and moves one of the ints a step from zero or towards it.
func deleteAndStep(element *place, ints []*place, try offer) {
	for _, n := range ints {
		if n.isWithin(element) {
			continue
		}
		sign := int64(n.value.Sign())
		try(apply(element.remove(), n.set(domain.Offset(n.value, sign))))
		try(apply(element.remove(), n.set(domain.Offset(n.value, -sign))))
	}
}

// deleteFromBoth deletes an element, and from another sequence one that has the same index or value.
func deleteFromBoth(element *place, sequences []*place, try offer) {
	for _, other := range sequences {
		if element.isWithin(other) {
			continue
		}
		for i, v := range atMost(maxPaired, other.elements) {
			if i == element.index || v == element.value {
				try(apply(element.remove(), other.set(other.without(i, i+1))))
			}
		}
	}
}

// deleteAndShiftIndices deletes an element, and takes 1 from every int that could be the index of a later one.
func deleteAndShiftIndices(element *place, ints []*place) value.Value {
	index := big.NewInt(int64(element.index))
	edits := []edit{element.remove()}
	for _, n := range ints {
		if !n.isWithin(element) && n.value.BigInt().Cmp(index) > 0 {
			edits = append(edits, n.set(domain.Offset(n.value, -1)))
		}
	}
	return apply(edits...)
}

// rearrange sorts each container, moves elements from one sequence to a later one, and swaps parts.
func rearrange(places []*place, try offer) {
	sequences := firstFew(places, (*place).isSequence)
	for i, a := range sequences {
		if a.isFlat() && !a.isText() {
			sorted := slices.SortedFunc(slices.Values(a.elements), comparePlainness)
			try(a.argsWith(a.holding(sorted)))
		}
		for _, b := range sequences[i+1:] {
			if areInterchangeable(a, b) {
				moveElements(a, b, try)
			}
		}
	}
	parts := atMost(2*maxPaired, places[1:])
	for i, a := range parts {
		for _, b := range parts[i+1:] {
			if !areInterchangeable(a, b) {
				continue
			}
			if !try(apply(a.set(b.value), b.set(a.value))) {
				return
			}
		}
	}
}

// areInterchangeable reports whether two places are of one kind, and the later is not inside the earlier.
func areInterchangeable(earlier, later *place) bool {
	isOneKind := earlier.value.Kind() == later.value.Kind() && earlier.isChar() == later.isChar()
	return isOneKind && !later.isWithin(earlier)
}

// moveElements moves all of one sequence, or its last entry, to the start of another.
func moveElements(from, to *place, try offer) {
	prepend := func(moved []value.Value) edit { return to.set(to.holding(slices.Concat(moved, to.elements))) }
	joined := prepend(from.elements)
	try(apply(from.set(from.holding(nil)), joined))
	if from.isRemovable() {
		try(apply(from.remove(), joined))
	}
	if last := len(from.elements) - from.stride(); last >= 0 {
		shortened := from.set(from.holding(from.elements[:last]))
		try(apply(shortened, prepend(from.elements[last:])))
	}
}
