// Package generators turns types into inputs, and inputs into simpler or nearby ones. It does no I/O.
package generators

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"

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
	// Corpus is what Source.Corpus gave in an earlier run. It follows the examples.
	Corpus []value.Input
	// Constants are those of the code under test, and Grammar, if set, gives the texts of TextParam.
	Constants []value.Value
	Grammar   *Grammar
	// Blind draws from the types alone, as a measure of what guidance adds.
	Blind bool
	Seed  uint64
	// Wanted is how many inputs the caller means to use. A domain that is not
	// much larger is enumerated instead.
	Wanted int
}

// Source gives inputs, and never one twice. The same calls give the same inputs.
type Source struct {
	config  Config
	streams []*stream
	rounds  int
	// guide is nil if it is blind. origins has the mutated inputs that it has yet to learn from.
	guide   *guide
	origins map[*value.Step]origin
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
	if !config.Blind {
		s.guide, s.origins = newGuide(config.Constants), map[*value.Step]origin{}
		s.guide.examples = len(config.Examples)
		s.config.Examples = slices.Concat(config.Examples, slices.DeleteFunc(slices.Clone(config.Corpus), func(in value.Input) bool {
			return !value.Accepts(config.Params, in.Args())
		}))
	}
	seeds := rand.New(rand.NewPCG(config.Seed, 0))
	for range streamCount {
		s.streams = append(s.streams, newStream(config, s.guide, seeds.Int64N(1<<53)))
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
	if stream.repeats = 0; !s.listing && len(inputs) < n {
		stream.fuzzer.Fuzz(&session{func(in value.Input, from origin) bool {
			if in.Steps != nil && s.guide != nil && !stream.oneIn(s.guide.shunning(in)) {
				return true
			}
			before := len(inputs)
			if inputs = s.appendNew(inputs, in); len(inputs) == before {
				stream.repeats++
			} else if stream.repeats = 0; from.parent != nil {
				s.origins[&in.Steps[0]] = from
			}
			return len(inputs) < n && stream.repeats < maxRepeats
		}})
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

// Learn steers later draws by what came of an input. The same calls, in the same order, steer alike.
func (s *Source) Learn(o *Observation) {
	if s.guide != nil {
		s.guide.learn(o, s.origins[&o.Input.Steps[0]])
		delete(s.origins, &o.Input.Steps[0])
	}
}

// Focus spends later draws on the inputs that have got furthest at these sites of the model.
func (s *Source) Focus(sites []uint32) {
	if s.guide != nil {
		s.guide.focus = nil
		for _, site := range sites {
			s.guide.focus = append(s.guide.focus, s.guide.goalAt(site))
		}
	}
}

// Corpus returns a few of the inputs that got furthest at each goal, for a later run to start from.
func (s *Source) Corpus() (inputs []value.Input) {
	const perGoal, mostInputs, mostBytes = 3, 2000, 256 << 10
	if s.guide == nil || s.Exhausted() {
		return nil
	}
	taken, bytes := map[*entry]bool{}, 0
	for _, at := range s.guide.goals {
		for _, e := range slices.Concat(at.entries[:min(1, len(at.entries))], at.entries[max(0, len(at.entries)-perGoal):]) {
			if !taken[e] && len(inputs) < mostInputs && bytes+e.size <= mostBytes {
				taken[e], bytes, inputs = true, bytes+e.size, append(inputs, e.input)
			}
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
