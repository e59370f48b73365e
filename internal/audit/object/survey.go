package object

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// smallMakings and smallSteps are how many of its smallest argument lists a maker and a method are given.
	smallMakings = 40
	smallSteps   = 6
	// The search of the small states goes on from this many of the earliest and of the simplest, for this many rounds.
	statesPerRound = 20
	rounds         = 8
	// drawnSequences is how many are drawn beside the seeds.
	drawnSequences = 500
	// samplesPerSort is how many samples a member has of its simplest calls, of the others, and of the seeds'.
	samplesPerSort = 100
	// samplesPerKind is how many it has in any case of each class of exception, so that a rare one is among them.
	samplesPerKind = 10
	// largestSample is the size in bytes of the largest, with its result. A statement may take cubic time.
	largestSample = 2000
)

// Survey finds the first states, and the samples of each member. The seeds are inputs of the first model, which are
// call sequences. It must be called before any other method.
func (o *Object) Survey(ctx context.Context, seeds []value.Input, seed uint64) error {
	small, err := o.searchSmall(ctx)
	if err != nil {
		return err
	}
	fromSeeds, err := o.callsAlong(ctx, seeds)
	if err != nil {
		return err
	}
	model := o.checker.Models[checker.Audited]
	source := generators.New(generators.Config{
		Params:    model.Params,
		Constants: slices.Concat(model.Constants, o.checker.StatedConstants()),
		Seed:      seed,
		Wanted:    drawnSequences,
	})
	// Each draw comes from the next of the source's streams.
	sequences := slices.Concat(source.Draw(drawnSequences/2), source.Draw(drawnSequences/2))
	sequences, err = o.checker.Instances.Repair(ctx, model.Params, sequences)
	if err != nil {
		return err
	}
	drawn, err := o.callsAlong(ctx, sequences)
	if err != nil {
		return err
	}
	for _, m := range o.members {
		m.takeSamples(slices.Concat(small, drawn), fromSeeds)
	}
	o.chooseProbes(lists.Map(sequences, o.walkOfInput))
	return nil
}

func (o *Object) smallSteps(members []*member, count int) (steps []step) {
	for _, m := range members {
		steps = append(steps, stepsWith(m, guess.Plain(o.checker.StatedConstants()).Small(m.params, count))...)
	}
	return steps
}

// searchSmall is a breadth-first search with the smallest arguments. So small states get short paths, and are known
// with most of the calls that lead to them. It returns the calls that it made.
func (o *Object) searchSmall(ctx context.Context) (all []bridge.Call, err error) {
	// The audited maker goes first, so that paths start with it where they can.
	makers := lists.Distinct(append([]*member{o.auditedMaker()}, o.makers...))
	calls := lists.Map(o.smallSteps(makers, smallMakings), func(s step) bridge.Call { return s.on(value.Value{}) })
	steps := o.smallSteps(o.methods, smallSteps)
	isLeft := map[*state]bool{}
	for range rounds + 1 {
		calls, err = o.answer(ctx, calls)
		if err != nil {
			return nil, err
		}
		o.learn(calls)
		all = append(all, calls...)

		earliest := lists.Filter(o.reached, func(s *state) bool { return !isLeft[s] })
		simplest := slices.SortedStableFunc(slices.Values(earliest), func(a, b *state) int {
			return generators.Compare(value.Call(a.path.state), value.Call(b.path.state))
		})
		calls = nil
		next := slices.Concat(lists.First(earliest, statesPerRound), lists.First(simplest, statesPerRound))
		for _, s := range lists.Distinct(next) {
			isLeft[s] = true
			calls = append(calls, lists.Map(steps, func(step step) bridge.Call { return step.on(s.path.state) })...)
		}
	}
	return all, nil
}

func (o *Object) auditedMaker() *member { return o.members[o.Audited()[0]] }

// walkOfInput returns the steps of an input of the first model.
func (o *Object) walkOfInput(in value.Input) walk {
	args := in.Args()
	last := len(args) - 1
	return o.walkFrom(o.auditedMaker(), args[:last], args[last].Items())
}

// callsAlong returns the calls of some call sequences. Each of their steps is also taken on one of the first states,
// since large arguments show most plainly on a small state.
func (o *Object) callsAlong(ctx context.Context, sequences []value.Input) (calls []bridge.Call, err error) {
	const firstStates = 16
	// A statement gives every argument, so it cannot speak of a call that leaves one to its default.
	givesAll := func(w walk) bool { return value.Accepts(o.auditedMaker().model.Unbounded, w.steps[0].args) }
	walks := lists.Filter(lists.Map(sequences, o.walkOfInput), givesAll)
	paths, err := o.follow(ctx, o.answer, walks)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		calls = append(calls, path.calls()...)
	}
	o.learn(calls)

	var moved []bridge.Call
	first := lists.First(o.reached, firstStates)
	for i, call := range calls {
		if isValue(o.before(call)) && len(first) > 0 {
			moved = append(moved, o.stepOf(call).on(first[i%len(first)].path.state))
		}
	}
	moved, err = o.answer(ctx, moved)
	o.learn(moved)
	return append(calls, moved...), err
}

// takeSamples keeps some of the member's own calls, the simplest first.
func (m *member) takeSamples(calls, fromSeeds []bridge.Call) {
	calls = m.simplestFirst(calls)
	taken := slices.Concat(lists.First(calls, samplesPerSort), spread(calls), spread(m.simplestFirst(fromSeeds)))
	takenByClass := map[string]int{}
	for _, call := range m.simplestFirst(slices.Concat(calls, fromSeeds)) {
		class := call.Result.Exception.Class
		takenByClass[class]++
		if takenByClass[class] <= samplesPerKind {
			taken = append(taken, call)
		}
	}
	m.samples = m.simplestFirst(taken)
}

// simplestFirst returns those of some calls that could be the member's samples, each once.
func (m *member) simplestFirst(calls []bridge.Call) []bridge.Call {
	own := lists.Filter(calls, func(call bridge.Call) bool {
		return call.Model == m.Model && checker.IsAnswered(call) && sizeOf(call) <= largestSample
	})
	slices.SortFunc(own, func(a, b bridge.Call) int { return generators.Compare(a.Input, b.Input) })
	return slices.CompactFunc(own, func(a, b bridge.Call) bool { return a.Input.Wire() == b.Input.Wire() })
}

// spread returns at most samplesPerSort of some calls, at even distances.
func spread(calls []bridge.Call) (taken []bridge.Call) {
	for i := 0; i < len(calls); i += len(calls)/samplesPerSort + 1 {
		taken = append(taken, calls[i])
	}
	return taken
}

// SamplesOf returns answered calls of a member on states that are reached, the simplest first.
func (o *Object) SamplesOf(model int) []bridge.Call { return o.members[model].samples }

// Samples returns those of all the members: the first of each, then the second of each, and so on.
func (o *Object) Samples() (samples []bridge.Call) {
	for i, isLeft := 0, true; isLeft; i++ {
		isLeft = false
		for _, m := range slices.Concat(o.makers, o.methods) {
			if i < len(m.samples) {
				samples = append(samples, m.samples[i])
				isLeft = true
			}
		}
	}
	return samples
}
