package generators

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

const (
	// streamCount is how many independent streams a run draws from.
	streamCount = 3
	// maxStreamSeed keeps a stream's seed exact for a reader of JSON that takes numbers as floats.
	maxStreamSeed = 1 << 53
	// maxRepeats is how many draws in a row may give nothing new before a stream gives up on a round.
	maxRepeats = 2000
	// smallRounds is how many of the first rounds are kept small, so that a run
	// which large inputs bring to an early end has tried the small ones.
	smallRounds = 2
)

// Config says what a Source draws.
type Config struct {
	Params []value.Type
	// Examples come first, whatever their types.
	Examples []value.Input
	// Corpus is what Source.Corpus gave in an earlier run. It follows the examples.
	Corpus []value.Input
	// Constants are those of the code under test.
	Constants []value.Value
	// Grammar, if set, gives the texts of the parameter that TextParam names.
	Grammar *Grammar
	// Boundaries adds the inputs that chance seldom makes: huge ints in every place, lengths past the Constants,
	// deep nests, and the edges of tables. CharRuns has the first code point of each run that CPython treats alike,
	// to be tried with those edges.
	Boundaries bool
	CharRuns   []rune
	// Blind draws from the types alone, as a measure of what guidance adds.
	Blind bool
	Seed  uint64
	// Wanted is how many inputs the caller means to use. A domain that is not
	// much larger is enumerated instead.
	Wanted int
}

// Source gives inputs, and never one twice. The same calls give the same inputs.
type Source struct {
	params []value.Type
	wanted int
	// pending has the examples, and then the inputs of the earlier corpus, that have yet to be given.
	pending []value.Input

	// streams take turns, a round each. A round is a call of Draw.
	streams []*stream
	rounds  int

	// guidance is nil if the source is blind.
	guidance *guidance
	// boundaries is nil if it is blind or they are not asked for, or if every input is to be tried anyway.
	boundaries *boundaries
	// origins says what each mutated or boundary input was made from, until Learn hears of that input.
	// An Input cannot be a map key, so the address of its first step stands for it.
	origins map[*value.Step]origin

	// given holds the hashes of the inputs so far. A collision only loses an input.
	given    map[uint64]struct{}
	hashSeed maphash.Seed

	// domainSize is domain.CountInputs. Once enumerating is set, inputs are
	// taken in the order of their numbers, and enumerated is the next number.
	domainSize  int
	enumerating bool
	enumerated  int
}

// New returns a Source.
func New(config Config) *Source {
	s := &Source{
		params:     config.Params,
		wanted:     config.Wanted,
		pending:    slices.Clone(config.Examples),
		origins:    map[*value.Step]origin{},
		given:      make(map[uint64]struct{}, min(config.Wanted, 1<<20)),
		hashSeed:   maphash.MakeSeed(),
		domainSize: domain.CountInputs(config.Params),
	}
	s.enumerating = s.Small()
	if !config.Blind {
		s.guidance = newGuidance(config)
		for _, in := range config.Corpus {
			// The types may have changed since the corpus was stored.
			if value.Accepts(config.Params, in.Args()) {
				s.pending = append(s.pending, in)
			}
		}
	}
	seeds := rand.New(rand.NewPCG(config.Seed, 0))
	for range streamCount {
		stream := newStream(config, s.guidance, seeds.Int64N(maxStreamSeed))
		stream.isGiven = s.isGiven
		s.streams = append(s.streams, stream)
	}
	if config.Boundaries && !config.Blind && !s.Small() {
		s.boundaries = newBoundaries(config, seeds.Int64N(maxStreamSeed))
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
func (s *Source) Small() bool { return s.domainSize <= min(2*s.wanted, domain.MaxEnumerated) }

// Enumerating reports whether inputs are being listed in order, and so will run out.
func (s *Source) Enumerating() bool { return s.enumerating }

// Exhausted reports whether every input has been given.
func (s *Source) Exhausted() bool { return s.enumerating && s.enumerated == s.domainSize }

// Draw returns up to n new inputs, from the next stream in turn. It returns
// none only when it can find no more.
func (s *Source) Draw(n int) []value.Input {
	inputs := s.appendPending(make([]value.Input, 0, n), n)
	if s.boundaries != nil {
		inputs = s.appendBoundaries(inputs, n)
	}
	if !s.enumerating {
		inputs = s.appendRandom(inputs, n)
	}
	s.rounds++

	// Switch to enumerating a finite domain in two cases. If the round came up short, few inputs are left, and random
	// draws would find them slowly. If the caller has taken twice what it wanted, it is discarding most inputs, and
	// may need all that there are.
	isRunningOut := len(inputs) < n || len(s.given) > 2*s.wanted
	if isRunningOut && s.domainSize <= domain.MaxEnumerated {
		s.enumerating = true
	}
	if s.enumerating {
		inputs = s.appendEnumerated(inputs, n)
	}
	return inputs
}

// These four each add new inputs until there are n, or they have no more.

func (s *Source) appendPending(inputs []value.Input, n int) []value.Input {
	for len(inputs) < n && len(s.pending) > 0 {
		if s.markGiven(s.pending[0]) {
			inputs = append(inputs, s.pending[0])
		}
		s.pending = s.pending[1:]
	}
	return inputs
}

func (s *Source) appendBoundaries(inputs []value.Input, n int) []value.Input {
	afterRound := len(s.given) + n - len(inputs)
	for len(inputs) < n {
		in, from := s.boundaries.next(afterRound, s.guidance.corpus.samples[returned])
		if from == nil {
			break
		}
		if s.markGiven(in) {
			inputs = append(inputs, in)
			s.origins[&in.Steps[0]] = origin{series: from}
		}
	}
	return inputs
}

func (s *Source) appendRandom(inputs []value.Input, n int) []value.Input {
	stream := s.streams[s.rounds%streamCount]
	stream.MaxScale = draw.Huge
	if s.rounds < smallRounds {
		stream.MaxScale = draw.Small
	}
	for repeats := 0; len(inputs) < n && repeats < maxRepeats; {
		in, from, ok := stream.next(repeats)
		if ok && stream.skips(in) {
			continue
		}
		if ok && domain.HasOmissible(s.params) {
			// An edit sees one argument, and may have given one that needs an earlier one which is left out.
			ok = value.Accepts(s.params, in.Args())
		}
		if !ok || !s.markGiven(in) {
			repeats++
			continue
		}
		repeats = 0
		inputs = append(inputs, in)
		if from.parent != nil {
			s.origins[&in.Steps[0]] = from
		}
	}
	return inputs
}

func (s *Source) appendEnumerated(inputs []value.Input, n int) []value.Input {
	for len(inputs) < n && s.enumerated < s.domainSize {
		args := domain.NthInput(s.params, s.enumerated)
		s.enumerated++
		if !value.Accepts(s.params, args) {
			continue
		}
		if in := value.Call(args...); s.markGiven(in) {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

func (s *Source) isGiven(in value.Input) bool {
	_, ok := s.given[maphash.String(s.hashSeed, in.Wire())]
	return ok
}

// markGiven notes that an input is given, and reports whether this is the first time.
func (s *Source) markGiven(in value.Input) bool {
	if len(in.Steps) == 0 {
		return false
	}
	before := len(s.given)
	s.given[maphash.String(s.hashSeed, in.Wire())] = struct{}{}
	return len(s.given) > before
}

// Learn guides later draws by what came of an input. The same calls, in the same order, guide alike.
func (s *Source) Learn(o *Observation) {
	if s.guidance == nil {
		return
	}
	step := &o.Input.Steps[0]
	from := s.origins[step]
	delete(s.origins, step)
	if !from.isOversized() {
		s.guidance.learn(o, from)
		return
	}
	// Mutating such an input would use up the size budget. If it was too slow, the larger ones after it would be too.
	if o.Wasted {
		from.series.next = from.series.Len()
	}
}

// IsOversized reports whether an input, of which Learn has yet to hear, is a boundary that is far larger than the
// others. A side that is right may still be too slow for it. Learn should then be told that it was wasted.
func (s *Source) IsOversized(in value.Input) bool { return s.origins[&in.Steps[0]].isOversized() }

// Focus spends later draws on the inputs that have got furthest at the model's probes with these sites.
func (s *Source) Focus(sites []uint32) {
	if s.guidance == nil {
		return
	}
	s.guidance.focus = nil
	for _, site := range sites {
		s.guidance.focus = append(s.guidance.focus, s.guidance.coverage.atProbe(site))
	}
}

// Corpus returns a few of the inputs that got furthest at each probe and kind
// of outcome, for a later run to start from.
func (s *Source) Corpus() []value.Input {
	if s.guidance == nil || s.Exhausted() {
		return nil
	}
	return worthStoring(s.guidance.coverage.features, s.guidance.source.discoveries)
}
