package value

import (
	"iter"
	"strings"
)

// Feedback is what a side saw of its own code while it answered an input.
type Feedback struct {
	// probes is a Bytes. Each probe takes 32 bits of site and 64 of marks, and
	// then two operands of 64 bits if the top mark is set.
	probes    Value
	constants Value
}

// Probe is a place in a side's code that an input passed.
type Probe struct {
	// Site numbers the place. A model's are small, and CPython's have the top bit set.
	Site uint32
	// Marks has a bit for each thing that was seen there: eight for how often it
	// went the false way, eight for the true way, and the rest for how far apart
	// the operands of a comparison were.
	Marks uint64
	// Left and Right are the unequal operands that were nearest, or else both 0.
	Left, Right int64
}

const (
	equalMark    = 1 << 39
	operandsMark = 1 << 63
)

// Went reports whether the probe's test had this outcome at least once.
func (p Probe) Went(outcome bool) bool {
	if outcome {
		return p.Marks&0xFF00 != 0
	}
	return p.Marks&0xFF != 0
}

// Tied reports whether the probe compared two equal operands.
func (p Probe) Tied() bool { return p.Marks&equalMark != 0 }

// Probes returns the probes that the input passed, in the order in which it first did.
func (f Feedback) Probes() iter.Seq[Probe] {
	return func(yield func(Probe) bool) {
		if f.probes.Kind() != Bytes {
			return
		}
		word := func(s string, i int) uint64 { return uint64(uint32At(s, i)) | uint64(uint32At(s, i+4))<<32 }
		for rest := f.probes.Text(); len(rest) >= 12; {
			p := Probe{Site: uint32At(rest, 0), Marks: word(rest, 4)}
			if rest = rest[12:]; p.Marks&operandsMark != 0 && len(rest) >= 16 {
				p.Marks, p.Left, p.Right, rest = p.Marks&^operandsMark, int64(word(rest, 0)), int64(word(rest, 8)), rest[16:]
			}
			if !yield(p) {
				return
			}
		}
	}
}

// Constants returns the numbers and texts in the code that the input was the first to reach.
func (f Feedback) Constants() []Value { return Value{strings.Clone(f.constants.wire)}.Items() }

// Withheld reports whether the side kept back its probes, because they would mislead.
func (f Feedback) Withheld() bool { return f.probes.Kind() == None }

// Clone returns the probes alone, sharing no memory with the reply that they were read from.
func (f Feedback) Clone() Feedback { return Feedback{probes: Value{strings.Clone(f.probes.wire)}} }
