package draw

import "github.com/leandiff/leandiff/value"

// Scale is how large the numbers and lengths in one input may be.
type Scale int

// The scales, from the smallest.
const (
	Tiny   Scale = iota // numbers and lengths of one digit
	Small               // numbers of three digits
	Medium              // numbers of any width, and lengths of two digits
	Large               // lengths in the hundreds
	Huge                // lengths in the thousands
)

// roomAt is how many items and characters an input may have in all, at each scale.
var roomAt = [...]int{Tiny: 40, Small: 80, Medium: 160, Large: 1000, Huge: 10_000}

// swarm is the configuration under which one input is drawn. The parts that
// only texts, trees or call sequences need are drawn when they are first used.
type swarm struct {
	// Scale is set by NewSwarm. A mutation may change it afterwards.
	Scale Scale
	// room is how many more items and characters the input may have. Long numbers use some up too.
	room int
	// mayBeMistyped is set by any draw that cannot promise a member of its type.
	mayBeMistyped bool

	// onlyEdges puts nearly every number at an edge, since faults hide where two edges meet.
	onlyEdges bool
	// earlierInts has the input's first ints, which later ones may lie beside.
	earlierInts []value.Value

	// hasChars says whether classes and alphabet have been drawn.
	hasChars bool
	// classes are the classes of character that are enabled.
	classes [3]*charClass
	// alphabet, unless it is empty, narrows those to a few characters.
	alphabet []rune

	// statements are the enabled ones, each as a number to take modulo how many there are.
	statements []int

	// hasConstructors says whether disabledConstructors has been drawn. That has a bit for each index, modulo 64.
	hasConstructors      bool
	disabledConstructors uint64
	growth
}

// NewSwarm picks the configuration for the next input: its scale, and which few
// classes of character and kinds of statement are enabled.
//
// Values that are drawn independently from all there is seldom have anything to
// do with each other. Two texts from all of Unicode share no character, but
// 'abba' and 'ba', from an alphabet of two, take a search through all its cases.
func (d *Drawer) NewSwarm() {
	scale := min(max(d.pickScale(), d.MinScale), d.MaxScale)
	d.swarm = swarm{
		Scale:     scale,
		room:      roomAt[scale],
		onlyEdges: scale == Medium && d.OneIn(8),
		// These keep their memory from one input to the next.
		earlierInts: d.earlierInts[:0],
		alphabet:    d.alphabet[:0],
		statements:  d.statements[:0],
	}
}

// pickScale makes large inputs rare, since one of them takes as long to run as hundreds of others.
func (d *Drawer) pickScale() Scale {
	roll := d.Intn(1000)
	switch {
	case roll < 250:
		return Tiny
	case roll < 500:
		return Small
	case roll < 985:
		return Medium
	case roll < 999:
		return Large
	}
	return Huge
}

// enabledStatement returns the index of one of a few statements, out of count. A sequence that keeps
// to a few operations gets further than one that is soon closed or cleared by one of the many others.
func (d *Drawer) enabledStatement(count int) int {
	if len(d.statements) == 0 {
		for range 2 + d.Intn(6) {
			d.statements = append(d.statements, d.Intn(1<<20))
		}
	}
	return Pick(d, d.statements) % count
}

// enableChars picks the input's classes of character. Half of the inputs also get a small alphabet.
func (d *Drawer) enableChars() {
	d.hasChars = true
	for i := range d.classes {
		d.classes[i] = d.anyClass()
	}
	if d.RandBool() {
		for range 2 + d.Intn(4) {
			d.alphabet = append(d.alphabet, d.charOf(Pick(d, d.classes[:])))
		}
	}
}
