package script

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

const (
	streamCount = 3
	// drawLane is apart from the lanes of a run, so one worker does all the drawing.
	drawLane = -1
	// drawTimeout allows for a generator that reads its material when it first needs it.
	drawTimeout = 10 * time.Second
	// maxMisses is how many draws in a row may be skips or repeats before the generator counts as
	// dry, and maxMissesPerCase how many there may be in all for each case that is new.
	maxMisses        = 20_000
	maxMissesPerCase = 200
	maxFunctions     = 10_000
	// minBatch keeps the search for the last few cases of a round from costing a request for each draw.
	minBatch = 100
)

// Source draws a script's cases. Each comes from a seed of its own, so that it can be drawn again.
type Source struct {
	script  *Script
	seeds   []int64
	streams []*rand.Rand
	batches int
	// bookkeeping is the Tuple of the fields by which run_python finds what gen_case left in memory. It is mostly empty.
	bookkeeping value.Value
	// seen has the identity of each case, and origins its seed, by the hash of its input.
	seen      map[string]bool
	origins   map[[32]byte]int64
	functions map[string]bool
	// ready are drawn and not yet given.
	ready []value.Input
	// misses counts the draws since the last new case, and allMisses all that gave none.
	misses, allMisses int
	// spent is the work of all shrinking so far.
	spent int
}

// NewSource returns a source of the script's cases. The same seed gives the same ones.
func (s *Script) NewSource(ctx context.Context, seed uint64) (*Source, error) {
	source := &Source{
		script: s, bookkeeping: value.NewContainer(value.Tuple),
		seen: map[string]bool{}, origins: map[[32]byte]int64{}, functions: map[string]bool{},
	}
	seeds := rand.New(rand.NewPCG(seed, 0))
	for i := range streamCount {
		source.seeds = append(source.seeds, seeds.Int64N(1<<53))
		source.streams = append(source.streams, rand.New(rand.NewPCG(uint64(source.seeds[i]), 0)))
	}
	return source, source.findBookkeeping(ctx, seeds)
}

// Seeds returns the seed of each stream.
func (s *Source) Seeds() []int64 { return s.seeds }

// Function returns a case's "mod" and "fn", with a dot between.
func (s *Source) Function(in value.Input) string {
	mod, fn := field(in.Args()[0], "mod"), field(in.Args()[0], "fn")
	if mod.Kind() != value.Str || fn.Kind() != value.Str {
		return "a malformed case" // Only a stored input that someone has edited is.
	}
	return validText(mod) + "." + validText(fn)
}

// Draw returns up to n new cases, and none once the generator is dry.
func (s *Source) Draw(ctx context.Context, n int) ([]value.Input, error) {
	for len(s.ready) < n && s.misses < maxMisses && s.allMisses < maxMisses+maxMissesPerCase*len(s.seen) {
		seeds := seedsFrom(s.streams[s.batches%streamCount], max(n-len(s.ready), minBatch))
		s.batches++
		drawn, err := s.generateAll(ctx, drawLane, seeds)
		if err != nil {
			return nil, err
		}
		for i, d := range drawn {
			s.take(d, seeds[i])
		}
		if len(s.functions) > maxFunctions {
			return nil, fmt.Errorf("%s: its cases name over %d functions\n  keep arguments out of \"mod\" and \"fn\"", s.script.config.Script, maxFunctions)
		}
	}
	inputs := slices.Clip(s.ready[:min(n, len(s.ready))])
	s.ready = slices.Clone(s.ready[len(inputs):])
	return inputs, nil
}

func (s *Source) take(d draw, seed value.Value) {
	if d.identity == "" || s.seen[d.identity] {
		s.misses, s.allMisses = s.misses+1, s.allMisses+1
		return
	}
	s.misses, s.seen[d.identity], s.functions[s.Function(d.input)] = 0, true, true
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
	input           value.Input
	identity, fault string
	// isFatal is set if it cost the worker.
	isFatal bool
}

func (s *Source) recipe(choices value.Value) value.Value {
	return value.NewContainer(value.Tuple, choices, s.bookkeeping)
}

// ask sends the drawing worker a recipe for each seed or list of choices.
func (s *Source) ask(ctx context.Context, header string, lane int, choices []value.Value) ([]process.Answer, error) {
	batch := process.Batch{Header: header, Lane: lane, Timeout: max(drawTimeout, s.script.config.Timeout), MaxStops: 1}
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
	answers, err := s.ask(ctx, "draw", lane, choices)
	drawn := make([]draw, len(answers))
	for i, answer := range answers {
		reply, _, malformed := value.Cut(answer.Reply)
		switch d := &drawn[i]; {
		case answer.Exit != nil:
			d.fault, d.isFatal = "gen_case did not return ("+answer.Exit.String()+")", true
		case answer.Reply != "" && malformed != nil:
			d.fault = "gen_case gave a case that is nested too deep"
		case reply.Kind() == value.Str:
			d.fault = validText(reply)
		case reply.Kind() == value.Tuple:
			parts := reply.Items()
			if d.input, d.identity = value.Call(parts[0]), strings.Clone(parts[1].Text()); s.bookkeeping.Len() > 0 {
				d.input = value.Call(parts[0], s.recipe(choices[i]))
			}
		}
	}
	return drawn, err
}

// generateAll is generate, where a fault is an error.
func (s *Source) generateAll(ctx context.Context, lane int, seeds []value.Value) ([]draw, error) {
	drawn, err := s.generate(ctx, lane, seeds)
	for _, d := range drawn {
		if d.fault != "" {
			return nil, fmt.Errorf("--script %s: %s\n  mend gen_case, so that it returns a case or None; see docs/scripts.md", s.script.config.Script, d.fault)
		}
	}
	return drawn, err
}
