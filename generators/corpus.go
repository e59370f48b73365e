package generators

import (
	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxCorpusBytes bounds the memory that the interesting inputs take.
	maxCorpusBytes = 32 << 20

	// maxSamples is how many inputs are kept for each ending. Once there are so
	// many, one input in samplePeriod takes the place of the oldest.
	maxSamples   = 512
	samplePeriod = 4
	// lastingSamples is how many of the first are never replaced, so that a
	// long series of mutations does not stray far from the examples.
	lastingSamples = maxSamples / 4

	// latestEntries is how many of a feature's entries count as those that got furthest.
	latestEntries = 3
)

// An entry whose children fail is mutated less, since more of them would most likely show the same cause.
const (
	penaltyPerFailure = 3
	// maxPenalty keeps such an entry in use, since another cause may lie behind the first.
	maxPenalty = 12
	// penaltyPerSkip is the penalty at which an entry loses one turn for each that it takes.
	penaltyPerSkip = 4
)

// entry is an input that is kept, to be mutated.
type entry struct {
	input value.Input
	// size counts the bytes of the input and its outcome, which stand in for its time.
	size int
	// comparisons are those that the model made on it, and missed.
	comparisons []mutate.Comparison
	// penalty rises with each of its children that fails, and falls with each that does not.
	penalty int
	// These are only set for an input with news of CPython's side. The hints are the constants of
	// the lines that it was the first to reach, and are nil if those have none.
	hints  *mutate.Hints
	edited mutate.Edited
	// discovery is nil unless it is one.
	discovery *discovery
}

func newEntry(o *Observation) *entry { return &entry{input: o.Input, size: sizeOf(o)} }

func sizeOf(o *Observation) int {
	if o.Result == nil {
		return o.Input.Size()
	}
	return o.Input.Size() + o.Result.Value.Size()
}

func (e *entry) countChild(hasFailed bool) {
	e.penalty = max(e.penalty-1, 0)
	if hasFailed {
		e.penalty = min(e.penalty+penaltyPerFailure, maxPenalty)
	}
}

// corpus has the inputs that mutations start from.
type corpus struct {
	// interesting has those that advanced some feature, and bytes the sum of their sizes.
	interesting []*entry
	bytes       int
	// samples has ordinary, cheap inputs that returned, and that raised.
	samples [raised + 1][]*entry
}

func (c *corpus) isFull() bool { return c.bytes > maxCorpusBytes }

// addInteresting keeps an input, as the furthest at each of these features.
func (c *corpus) addInteresting(e *entry, advanced []*feature) {
	c.interesting = append(c.interesting, e)
	c.bytes += e.size
	for _, f := range advanced {
		f.entries = append(f.entries, e)
	}
}

// isDueForSample reports whether the nth input with some ending is to be sampled.
func isDueForSample(n int) bool { return n <= maxSamples || n%samplePeriod == 0 }

// addSample keeps the nth input with this ending.
func (c *corpus) addSample(e *entry, end ending, n int) {
	if len(c.samples[end]) < maxSamples {
		c.samples[end] = append(c.samples[end], e)
		return
	}
	ring := c.samples[end][lastingSamples:]
	ring[n/samplePeriod%len(ring)] = e
}

// donor returns the arguments of a random input, for crossover. It returns nil if that input is costly.
func (c *corpus) donor(d *draw.Drawer) []value.Value {
	pool := c.interesting
	if len(c.samples[returned]) > 0 && d.RandBool() {
		pool = c.samples[returned]
	}
	if len(pool) == 0 {
		return nil
	}
	e := draw.Pick(d, pool)
	if e.size > domain.CheapSize {
		return nil
	}
	return e.input.Args()
}

// latest returns the entries that have got furthest at a feature.
func (f *feature) latest() []*entry { return f.entries[max(0, len(f.entries)-latestEntries):] }

// worthStoring returns the first input and the latest ones of each feature, and then the discoveries, as many as a
// later run can afford.
func worthStoring(features []*feature, discoveries []*discovery) (inputs []value.Input) {
	const maxInputs, maxBytes = 2000, 256 << 10
	var entries []*entry
	for _, f := range features {
		if len(f.entries) > 0 {
			entries = append(append(entries, f.entries[0]), f.latest()...)
		}
	}
	for _, d := range discoveries {
		entries = append(entries, d.entry)
	}
	taken := map[*value.Step]bool{}
	bytes := 0
	for _, e := range entries {
		// A discovery that also advanced a feature has two entries, which share its steps.
		step := &e.input.Steps[0]
		fits := len(inputs) < maxInputs && bytes+e.size <= maxBytes
		if taken[step] || !fits {
			continue
		}
		taken[step] = true
		bytes += e.size
		inputs = append(inputs, e.input)
	}
	return inputs
}
