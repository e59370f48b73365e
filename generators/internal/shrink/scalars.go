package shrink

import (
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// This file has the passes that make numbers and characters plainer.

// lowerEach lowers one scalar at a time. The characters come last, as there are often many.
func lowerEach(places []*place, try offer) {
	numbers := where(places, func(p *place) bool { return p.isScalar() && !p.isChar() })
	chars := where(places, (*place).isChar)
	for _, p := range slices.Concat(numbers, chars) {
		for _, v := range lower(p) {
			// A character's place holds its code point, which says nothing of how plain it is.
			if !p.isChar() && comparePlainness(v, p.value) >= 0 {
				continue
			}
			if !try(p.argsWith(v)) {
				return
			}
		}
	}
}

// lowerTogether gives many places one value at once. That is quick on a long
// sequence, and it keeps equal what has to be equal, as in (10, 10).
func lowerTogether(places []*place, try offer) {
	for _, p := range where(places, (*place).isFlat) {
		scalars := where(places, func(child *place) bool { return child.parent == p && child.isScalar() })
		if !fillChunks(scalars, try) {
			return
		}
	}
	for _, group := range equalGroups(places[1:]) {
		for _, v := range simplerForGroup(group[0]) {
			if !try(setAll(group, v)) {
				return
			}
		}
	}
}

// fillChunks sets all the scalars of a sequence to one plain value, then those
// of each half, and so on. It reports whether more candidates are wanted.
func fillChunks(scalars []*place, try offer) bool {
	// Beyond these, it is no quicker than lowerEach.
	const minChunk, maxChunks = 4, 31
	for size := len(scalars); size >= minChunk && len(scalars)/size <= maxChunks; size /= 2 {
		for chunk := range slices.Chunk(scalars, size) {
			for _, v := range plainest(chunk[0], 6) {
				differs := func(p *place) bool { return p.value != v }
				if slices.ContainsFunc(chunk, differs) && !try(setAll(chunk, v)) {
					return false
				}
			}
		}
	}
	return true
}

// equalGroups returns each set of two or more places that hold one value, in the order of their first.
func equalGroups(places []*place) [][]*place {
	type identity struct {
		value  value.Value
		isChar bool
	}
	var groups [][]*place
	indices := map[identity]int{}
	for _, p := range places {
		id := identity{value: p.value, isChar: p.isChar()}
		i, ok := indices[id]
		if !ok {
			i = len(groups)
			indices[id] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], p)
	}
	return slices.DeleteFunc(groups, func(group []*place) bool { return len(group) < 2 })
}

// simplerForGroup returns values for a place and its equals: lower scalars, or a sequence with an entry deleted.
func simplerForGroup(p *place) (values []value.Value) {
	if p.isScalar() {
		return lower(p)
	}
	if !p.isSequence() {
		return nil
	}
	for i := 0; i < min(len(p.elements), 64); i += p.stride() {
		values = append(values, p.without(i, i+p.stride()))
	}
	return values
}

// setAll returns the arguments with one value in all these places.
func setAll(places []*place, v value.Value) value.Value {
	edits := make([]edit, len(places))
	for i, p := range places {
		edits[i] = p.set(v)
	}
	return apply(edits...)
}

// shiftPairs lowers one int and moves another with it, so as to keep their difference, sum or ratio.
func shiftPairs(places []*place, try offer) {
	ints := firstFew(places, (*place).isInt)
	for _, a := range ints {
		for _, b := range ints {
			if a == b {
				continue
			}
			if a.isRemovable() {
				try(apply(a.remove(), b.addWrapping(a.value.BigInt())))
			}
			// Of two siblings, only lowering the earlier makes the input simpler.
			if a.parent == b.parent && a.index > b.index {
				continue
			}
			if !shiftPair(a, b, try) {
				return
			}
			dividePair(a, b, try)
		}
	}
}

// shiftPair lowers a, and moves b by as much in either direction. It reports whether more are wanted.
func shiftPair(a, b *place, try offer) bool {
	x := a.value.BigInt()
	for _, amount := range halvings(sub(x, nearestZero(a.actual))) {
		lowered := a.add(neg(amount))
		try(apply(lowered, b.add(neg(amount))))
		if !try(apply(lowered, b.addWrapping(amount))) {
			return false
		}
	}
	// What a remainder or a difference of the two was, they may still have.
	for _, v := range plainest(a, 8) {
		change := sub(v.BigInt(), x)
		try(apply(a.set(v), b.add(change)))
		try(apply(a.set(v), b.add(neg(change))))
	}
	return true
}

// dividePair divides two ints by one number.
func dividePair(a, b *place, try offer) {
	x := a.value.BigInt()
	y := b.value.BigInt()
	gcd := new(big.Int).GCD(nil, nil, x, y)
	for _, divisor := range []*big.Int{big.NewInt(-1), gcd, big.NewInt(1 << 16), big.NewInt(10), big.NewInt(2)} {
		if divisor.Sign() != 0 {
			try(apply(a.setInt(quo(x, divisor)), b.setInt(quo(y, divisor))))
		}
	}
}

func (p *place) setInt(n *big.Int) edit { return p.set(value.NewBigInt(n)) }

// add returns the edit that adds an amount to an int.
func (p *place) add(amount *big.Int) edit { return p.setInt(add(p.value.BigInt(), amount)) }

// addWrapping is add, but in a bounded type the sum wraps around, as it does in fixed-width arithmetic.
func (p *place) addWrapping(amount *big.Int) edit {
	least, most := p.actual.Min, p.actual.Max
	if least == nil || most == nil || least.Cmp(most) > 0 {
		return p.add(amount)
	}
	sum := add(p.value.BigInt(), amount)
	count := add(sub(most, least), big.NewInt(1))
	return p.setInt(add(least, mod(sub(sum, least), count)))
}

// These say how many of the plainest values searchPlainest tries in each place, by the
// number of places. They keep the combinations under about 2,500, and under 300 for each deletion.
var (
	breadthOfAll         = map[int]int{2: 33, 3: 13, 4: 7, 5: 4, 6: 3, 7: 3}
	breadthAfterDeletion = map[int]int{1: 12, 2: 9, 3: 6, 4: 4}
)

// breadthOfPair is the same for each pair of places.
const breadthOfPair = 5

// searchPlainest tries every combination of the plainest values in a few places.
// It finds a minimum that no single change leads to, as (1, -2) is from (-1, 2).
func searchPlainest(places []*place, try offer) {
	scalars := firstFew(places, (*place).isScalar)
	if breadth, ok := breadthOfAll[len(scalars)]; ok {
		tryCombinations(nil, scalars, breadth, try)
	}
	for i, a := range scalars {
		for _, b := range scalars[i+1:] {
			if !tryCombinations(nil, []*place{a, b}, breadthOfPair, try) {
				return
			}
		}
	}
	// A shorter input may fail too, but only with other values.
	for _, element := range firstFew(places, (*place).isRemovable) {
		rest := where(scalars, func(p *place) bool { return !p.isWithin(element) })
		breadth, ok := breadthAfterDeletion[len(rest)]
		if ok && !tryCombinations([]edit{element.remove()}, rest, breadth, try) {
			return
		}
	}
}

// tryCombinations makes the chosen edits, with each combination of the plainest
// values in the rest of the places. It reports whether more are wanted.
func tryCombinations(chosen []edit, rest []*place, breadth int, try offer) bool {
	if len(rest) == 0 {
		return try(apply(chosen...))
	}
	for _, v := range plainest(rest[0], breadth) {
		if !tryCombinations(append(chosen, rest[0].set(v)), rest[1:], breadth, try) {
			return false
		}
	}
	return true
}
