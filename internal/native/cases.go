package native

import (
	"encoding/binary"
	"math/bits"
)

// A switch, or a chain of `c == ' ' || c == '\t'`, is often compiled to one comparison for the range of its cases,
//
//	sub  eax, 34
//	cmp  eax, 86
//	ja   default
//
// and then a jump through a table, or a test of one bit of a mask. The cases are in that table or that mask.

// caseRange is the range of numbers that a comparison lets through.
type caseRange struct {
	first, count int64
	// time is that of the comparison, by the decoder's clock.
	time int
	// isShifted is set once a 1 has been shifted left since, to be tested against a mask.
	isShifted bool
}

const (
	// rangeLife is for how many instructions a range is taken to be that of a switch.
	rangeLife = 7
	// A compiler makes a table for no fewer cases than minCases. No switch on a character has more than maxCases.
	minCases, maxCases = 4, 256

	// These are the sizes of a jump table's entries. A relative one counts from the start of the table.
	relativeEntry, absoluteEntry = 4, 8
)

// liveRange returns the range that was just compared with, if there is one of up to so many numbers.
func (d *decoder) liveRange(most int64) (r caseRange, ok bool) {
	r = d.lastRange
	return r, d.clock-r.time <= rangeLife && r.count >= minCases && r.count <= most
}

// addCases adds the cases of a jump table, if one is at an address. Its commonest target is taken for the default.
func (d *decoder) addCases(table uint64, entrySize int64) {
	r, ok := d.liveRange(maxCases)
	data, _ := d.memory.from(table)
	if !ok || int64(len(data)) < r.count*entrySize {
		return
	}
	targets := make([]uint64, r.count)
	uses := map[uint64]int{}
	var commonest uint64
	for i := range targets {
		if entrySize == absoluteEntry {
			targets[i] = binary.LittleEndian.Uint64(data[absoluteEntry*i:])
		} else {
			targets[i] = table + uint64(int32(binary.LittleEndian.Uint32(data[relativeEntry*i:])))
		}
		if !d.memory.isCode(targets[i]) {
			return
		}
		uses[targets[i]]++
		if uses[targets[i]] > uses[commonest] {
			commonest = targets[i]
		}
	}
	for i, target := range targets {
		if target != commonest || uses[commonest] == 1 {
			d.addNumber(r.first + int64(i))
		}
	}
}

// addBits adds the cases of a mask, if it fits the range that was just compared with.
func (d *decoder) addBits(mask uint64) {
	const wordBits = 64
	r, ok := d.liveRange(wordBits)
	// Either the cases or the other numbers may be the ones that are set. The cases are the fewer.
	if int64(bits.OnesCount64(mask)) > wordBits/2 {
		mask = ^mask
	}
	if !ok || int64(bits.Len64(mask)) > r.count {
		return
	}
	for ; mask != 0; mask &= mask - 1 {
		d.addNumber(r.first + int64(bits.TrailingZeros64(mask)))
	}
}
