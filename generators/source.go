// Package generators turns types into inputs, and inputs into simpler ones. It does no I/O.
package generators

import (
	"hash/maphash"
	"math/rand/v2"

	"github.com/leandiff/leandiff/value"
)

const (
	// streamCount is how many independent streams a run draws from.
	streamCount = 3
	// maxEnumerated is the most inputs that are worth listing to find all of a sparse domain.
	maxEnumerated = 1 << 22
	// maxRepeats is how many draws in a row may repeat earlier ones before a stream counts as dry.
	maxRepeats = 2000
)

// Config says what a Source draws.
type Config struct {
	Params []value.Type
	// Examples come first, whatever their types.
	Examples []value.Input
	Seed     uint64
	// Wanted is how many inputs the caller means to use. A domain that is not
	// much larger is enumerated instead.
	Wanted int
}

// Source gives inputs, and never one twice. The same calls give the same inputs.
type Source struct {
	config  Config
	streams []*stream
	rounds  int
	// seen holds hashes. A collision only loses an input.
	seen     map[uint64]struct{}
	hashSeed maphash.Seed

	// size counts the inputs there are, or is infinite. Once listing is set they
	// are taken in order, and listed says how many have been.
	size, listed int
	listing      bool
}

// New returns a Source.
func New(config Config) *Source {
	s := &Source{
		config: config, size: countInputs(config.Params),
		seen: make(map[uint64]struct{}, min(config.Wanted, 1<<20)), hashSeed: maphash.MakeSeed(),
	}
	s.listing = s.Small()
	seeds := rand.New(rand.NewPCG(config.Seed, 0))
	for range streamCount {
		s.streams = append(s.streams, newStream(config.Params, seeds.Int64N(1<<53)))
	}
	return s
}

// Seeds returns the seed of each stream.
func (s *Source) Seeds() (seeds []int64) {
	for _, stream := range s.streams {
		seeds = append(seeds, stream.seed)
	}
	return seeds
}

// Small reports whether there are so few inputs that all should be used.
func (s *Source) Small() bool { return s.size <= min(2*s.config.Wanted, maxEnumerated) }

// Enumerating reports whether inputs are now listed in order, and so will run out.
func (s *Source) Enumerating() bool { return s.listing }

// Exhausted reports whether every input has been given.
func (s *Source) Exhausted() bool { return s.listing && s.listed == s.size }

// Draw returns up to n new inputs, from the next stream in turn. It returns
// none only when it can find no more.
func (s *Source) Draw(n int) []value.Input {
	inputs := make([]value.Input, 0, n)
	for ; len(s.config.Examples) > 0 && len(inputs) < n; s.config.Examples = s.config.Examples[1:] {
		inputs = s.appendNew(inputs, s.config.Examples[0])
	}
	stream := s.streams[s.rounds%streamCount]
	stream.ceiling = ceilingOfRound(s.rounds)
	s.rounds++
	for repeats := 0; !s.listing && len(inputs) < n && repeats < maxRepeats; {
		before := len(inputs)
		if inputs = s.appendNew(inputs, stream.next(repeats)); len(inputs) > before {
			repeats = 0
		} else {
			repeats++
		}
	}
	if s.size <= maxEnumerated && (len(inputs) < n || len(s.seen) > 2*s.config.Wanted) {
		s.listing = true
	}
	for ; s.listing && s.listed < s.size && len(inputs) < n; s.listed++ {
		if args := nthInput(s.config.Params, s.listed); value.Accepts(s.config.Params, args) {
			inputs = s.appendNew(inputs, value.Call(args...))
		}
	}
	return inputs
}

func (s *Source) appendNew(inputs []value.Input, in value.Input) []value.Input {
	if in.Steps == nil {
		return inputs
	}
	before := len(s.seen)
	if s.seen[maphash.String(s.hashSeed, in.Wire())] = struct{}{}; len(s.seen) == before {
		return inputs
	}
	return append(inputs, in)
}

// ceilingOfRound keeps the first rounds small, so that a run which large inputs
// bring to an early end has tried the small ones.
func ceilingOfRound(round int) scale {
	if round < 2 {
		return small
	}
	return huge
}
