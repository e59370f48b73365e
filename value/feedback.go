package value

import "iter"

// Feedback is what a side saw of its own code while it answered an input.
type Feedback struct {
	// probes is a Bytes. Each probe takes 32 bits of site and 64 of marks, and
	// then two operands of 64 bits if the top mark is set.
	probes Value
	// constants and leads are Lists.
	constants, leads Value
}

// Lead is a line of CPython that an input stopped just short of. Inputs like that one are the likeliest to reach it.
// It may also be a line that the input did reach, whose constants are worth trying all the same.
type Lead struct {
	// Site is that of the probe which an input reports once it reaches the line.
	Site uint32
	// Distance is 0 for a line of the callable's own, and more the further a line's function is from the callable.
	Distance int
	// Constants are those of the test that comes before the line.
	Constants []Value
	// Nearby are those of the lines around it, in their order.
	Nearby []Value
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

// These bits of Probe.Marks are set by lean-bridge/host/probe.c and python-oracle/worker/monitor.py.
const (
	falseMarks   = 0x00FF
	trueMarks    = 0xFF00
	equalMark    = 1 << 39
	operandsMark = 1 << 63
)

// These are the sizes in bytes of a probe's parts.
const (
	siteSize     = 4
	wordSize     = 8
	probeSize    = siteSize + wordSize
	operandsSize = 2 * wordSize
)

// Went reports whether the probe's test had this outcome at least once.
func (p Probe) Went(outcome bool) bool {
	if outcome {
		return p.Marks&trueMarks != 0
	}
	return p.Marks&falseMarks != 0
}

// Tied reports whether the probe compared two equal operands.
func (p Probe) Tied() bool { return p.Marks&equalMark != 0 }

// Probes returns the probes that the input passed, in the order in which it first did.
func (f Feedback) Probes() iter.Seq[Probe] {
	return func(yield func(Probe) bool) {
		if f.probes.Kind() != Bytes {
			return
		}
		rest := f.probes.Text()
		for len(rest) >= probeSize {
			p := Probe{Site: uint32At(rest, 0), Marks: uint64At(rest, siteSize)}
			rest = rest[probeSize:]
			if p.Marks&operandsMark != 0 && len(rest) >= operandsSize {
				p.Marks &^= operandsMark
				p.Left = int64(uint64At(rest, 0))
				p.Right = int64(uint64At(rest, wordSize))
				rest = rest[operandsSize:]
			}
			if !yield(p) {
				return
			}
		}
	}
}

// Constants returns the numbers and texts in the code that the input was the first to reach.
func (f Feedback) Constants() []Value { return f.constants.detached().Items() }

// Leads returns those of the lines that the input was the first to reach.
func (f Feedback) Leads() (leads []Lead) {
	for _, item := range f.leads.detached().Items() {
		parts := item.Items()
		if len(parts) < 3 || parts[0].Kind() != Int || parts[1].Kind() != Int {
			continue
		}
		site, _ := parts[0].Int64()
		distance, _ := parts[1].Int64()
		lead := Lead{Site: uint32(site), Distance: int(distance), Constants: parts[2].Items()}
		if len(parts) > 3 {
			lead.Nearby = parts[3].Items()
		}
		leads = append(leads, lead)
	}
	return leads
}

// Withheld reports whether the side kept back its probes, because they would mislead.
func (f Feedback) Withheld() bool { return f.probes.Kind() == None }

// Clone returns the probes alone, sharing no memory with the reply that they were read from.
func (f Feedback) Clone() Feedback { return Feedback{probes: f.probes.detached()} }
