package script

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

const (
	// streamCount is how many streams of seeds take turns, as they do for a model's inputs.
	streamCount = 3
	// drawLane is apart from the lanes of a run, so one worker does all the drawing.
	drawLane = -1
	// drawTimeout allows for a generator that reads its material when it first needs it.
	drawTimeout = 10 * time.Second
	// maxMisses is how many draws in a row may be skips or repeats before the generator counts as
	// dry, and maxMissesPerCase how many there may be in all for each case that is new.
	maxMisses        = 20_000
	maxMissesPerCase = 200
	// maxFunctions catches a script that puts arguments in a function's name, which would make a row of each case.
	maxFunctions = 10_000
	// minBatch keeps the search for the last few cases of a round from costing a request for each draw.
	minBatch = 100
)

// Source draws a script's cases. Each comes from a seed of its own, so that it can be drawn again.
type Source struct {
	script *Script
	// seeds has the seed of each stream, and each stream gives the seeds of cases. batches decides whose turn it is.
	seeds   []int64
	streams []*rand.Rand
	batches int
	// bookkeeping is the Tuple of the fields by which run_python finds what gen_case left in memory.
	// findBookkeeping sets it. For most scripts it is empty.
	bookkeeping value.Value
	// seen has the identity of each case, and origins its seed, by the hash of its input.
	seen      map[string]bool
	origins   map[[32]byte]int64
	functions map[string]bool
	// ready are drawn and not yet given.
	ready []value.Input
	// misses counts the draws since the last new case, and allMisses all that gave none.
	misses, allMisses int
	// spent is the work of all shrinking so far. Each search adds to it.
	spent int
}

// NewSource returns a source of the script's cases. The same seed gives the same ones.
func (s *Script) NewSource(ctx context.Context, seed uint64) (*Source, error) {
	source := &Source{
		script:      s,
		bookkeeping: value.NewContainer(value.Tuple),
		seen:        map[string]bool{},
		origins:     map[[32]byte]int64{},
		functions:   map[string]bool{},
	}
	seeds := rand.New(rand.NewPCG(seed, 0))
	for range streamCount {
		streamSeed := seeds.Int64N(1 << 53) // It is shown in JSON, where a larger number may lose digits.
		source.seeds = append(source.seeds, streamSeed)
		source.streams = append(source.streams, rand.New(rand.NewPCG(uint64(streamSeed), 0)))
	}
	return source, source.findBookkeeping(ctx, seeds)
}

// Seeds returns the seed of each stream.
func (s *Source) Seeds() []int64 { return s.seeds }

// caseOf returns an input's case, without its recipe.
func caseOf(in value.Input) value.Value { return in.Args()[0] }

// Function returns a case's "mod" and "fn", with a dot between. The text is hashed into findings' ids.
func (s *Source) Function(in value.Input) string {
	fields := caseOf(in)
	mod, fn := field(fields, "mod"), field(fields, "fn")
	if mod.Kind() != value.Str || fn.Kind() != value.Str {
		return "a malformed case" // Only a stored input that someone has edited is.
	}
	return protocol.Text(mod) + "." + protocol.Text(fn)
}

// Draw returns up to n new cases, and none once the generator is dry.
func (s *Source) Draw(ctx context.Context, n int) ([]value.Input, error) {
	for len(s.ready) < n && !s.isDry() {
		if err := s.drawBatch(ctx, max(n-len(s.ready), minBatch)); err != nil {
			return nil, err
		}
	}
	count := min(n, len(s.ready))
	inputs := slices.Clip(s.ready[:count])
	s.ready = slices.Clone(s.ready[count:])
	return inputs, nil
}

func (s *Source) isDry() bool {
	return s.misses >= maxMisses || s.allMisses >= maxMisses+maxMissesPerCase*len(s.seen)
}

// drawBatch calls gen_case on n seeds from the next stream, and makes the new cases ready.
func (s *Source) drawBatch(ctx context.Context, n int) error {
	seeds := seedsFrom(s.streams[s.batches%streamCount], n)
	s.batches++
	drawn, err := s.generateAll(ctx, drawLane, seeds)
	if err != nil {
		return err
	}
	for i, d := range drawn {
		s.take(d, seeds[i])
	}
	if len(s.functions) > maxFunctions {
		const advice = `keep arguments out of "mod" and "fn"`
		return fmt.Errorf("%s: its cases name over %d functions\n  %s", s.script.config.Script, maxFunctions, advice)
	}
	return nil
}

// take makes a draw ready if it is a new case, and else counts it as a miss.
func (s *Source) take(d draw, seed value.Value) {
	if !d.isCase() || s.seen[d.identity] {
		s.misses++
		s.allMisses++
		return
	}
	s.misses = 0
	s.seen[d.identity] = true
	s.functions[s.Function(d.input)] = true
	s.origins[hashOf(d.input)], _ = seed.Int64()
	s.ready = append(s.ready, d.input)
}

func seedsFrom(stream *rand.Rand, n int) []value.Value {
	seeds := make([]value.Value, n)
	for i := range seeds {
		seeds[i] = value.NewInt(stream.Int64N(1 << 60))
	}
	return seeds
}

// draw is what one call of gen_case gave: a case with its identity, a fault, or neither.
type draw struct {
	input value.Input
	// identity is the same for two cases that the driver could not tell apart.
	identity string
	fault    string
	// isFatal is set if it cost the worker.
	isFatal bool
}

func (d draw) isCase() bool { return d.identity != "" }

// recipe returns what a worker needs to draw a case from a seed or from a list of choices.
func (s *Source) recipe(choices value.Value) value.Value {
	return value.NewContainer(value.Tuple, choices, s.bookkeeping)
}

// ask sends a lane's worker a recipe for each seed or list of choices.
func (s *Source) ask(ctx context.Context, header string, lane int, choices []value.Value) ([]process.Answer, error) {
	timeout := max(drawTimeout, s.script.config.Timeout)
	batch := process.Batch{Header: header, Lane: lane, Timeout: timeout, MaxStops: 1}
	for _, c := range choices {
		batch.Cases = append(batch.Cases, s.recipe(c).Wire())
	}
	answers, err := s.script.pool.Run(ctx, batch)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.script.config.Script, err)
	}
	return answers, nil
}

// generate calls gen_case on each seed or list of choices.
func (s *Source) generate(ctx context.Context, lane int, choices []value.Value) ([]draw, error) {
	answers, err := s.ask(ctx, headerDraw, lane, choices)
	if err != nil {
		return nil, err
	}
	drawn := make([]draw, len(answers))
	for i, answer := range answers {
		drawn[i] = s.readDraw(answer, choices[i])
	}
	return drawn, nil
}

// readDraw reads what gen_case made of a seed or a list of choices.
func (s *Source) readDraw(answer process.Answer, choices value.Value) draw {
	if answer.Exit != nil {
		return draw{fault: "gen_case did not return (" + answer.Exit.String() + ")", isFatal: true}
	}
	if answer.Reply == "" {
		return draw{} // It was not run, since an earlier one was fatal.
	}
	reply, _, err := value.Cut(answer.Reply)
	if err != nil {
		return draw{fault: "gen_case gave a case that is nested too deep"}
	}
	fields := protocol.FieldsOf(reply)
	if !fields.Has("case") {
		return draw{fault: fields.Text("fault")}
	}
	args := []value.Value{fields["case"]}
	if s.bookkeeping.Len() > 0 {
		args = append(args, s.recipe(choices))
	}
	return draw{input: value.Call(args...), identity: fields.Bytes("identity")}
}

// generateAll is generate, where a fault is an error.
func (s *Source) generateAll(ctx context.Context, lane int, seeds []value.Value) ([]draw, error) {
	drawn, err := s.generate(ctx, lane, seeds)
	for _, d := range drawn {
		if d.fault != "" {
			const advice = "mend gen_case, so that it returns a case or None; see docs/scripts.md"
			return nil, s.script.errorf("%s\n  %s", d.fault, advice)
		}
	}
	return drawn, err
}
