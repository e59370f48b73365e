package difftest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

const (
	// patience is how many timeouts a side gets before it is said not to return.
	patience = 10
	// maxShrinkStops is how many workers the shrinking of one input may cost.
	maxShrinkStops = 80
)

// explain turns the failures into findings, each with the id that its cause already has.
// If it is interrupted, they have the simplest inputs so far.
func (r *run) explain(ctx context.Context) (firstErr error) {
	for i := range r.replays {
		r.failures.add(&r.replays[i].trial, r.replays[i].known)
	}
	// What is known goes first, so that a new symptom of it joins it.
	isKnown := func(p *pile) bool { return p.failures[len(p.failures)-1].known != nil }
	known := slices.DeleteFunc(slices.Clone(r.failures.piles), func(p *pile) bool { return !isKnown(p) })
	for _, p := range append(known, slices.DeleteFunc(slices.Clone(r.failures.piles), isKnown)...) {
		if p.fault.kind == stall && r.cutShort {
			continue // The limits are a concern already.
		}
		if r.Sequence && p.fault.kind == Allocator && !isKnown(p) && r.dropEchoes(p) {
			continue
		}
		groups, err := r.separate(ctx, p)
		if err == nil {
			groups, err = r.polish(ctx, groups)
		}
		for i, varies := 0, false; i < len(groups) && !varies; i++ {
			var failure error
			varies, failure = r.examine(ctx, groups[i])
			err = cmp.Or(failure, err)
		}
		firstErr = cmp.Or(firstErr, err)
	}
	r.inheritIDs()
	return firstErr
}

// examine makes a finding of a group, or else says why its failures are none.
// If CPython's answers vary, the rest of its pile is no evidence either.
func (r *run) examine(ctx context.Context, g *group) (varies bool, err error) {
	tries := []trial{g.smallest}
	for _, member := range simplest(g.members) {
		if member.input.Wire() != g.smallest.input.Wire() {
			tries = append(tries, member.trial)
		}
	}
	for _, t := range tries {
		alone, err := r.recheck(ctx, t)
		if err == nil && alone.fault.aspect != 0 {
			if varies, err = r.varies(ctx, alone); varies {
				r.addProblem("answer-varies", &alone, "one input has several answers, in fresh processes",
					"the answer depends on time, randomness or addresses; make `call` pin them")
				return true, nil
			}
		}
		if err != nil {
			alone = t
		}
		if alone.fault != (fault{}) {
			r.addFinding(alone, g)
			return false, err
		}
		// If the smallest input of a search is only slow, the larger ones are only slower.
		if g.fault.isWait() && r.IsSearch {
			return false, nil
		}
	}
	switch count := g.count(); {
	case g.fault.isWait() && count <= len(tries):
		// Each was only slow, and is counted among the limits.
	case g.fault.isWait():
		r.addProblem("input-limits", &g.original, fmt.Sprintf("%d inputs timed out, and some of them were only slow", count),
			"raise timeout in leandiff.toml, or narrow the model's domain")
	default:
		r.addProblem("does-not-recur", &g.original, fmt.Sprintf("%d inputs failed in a batch, but not alone in a fresh process", count),
			"the callable keeps state between calls, or its answer varies; make `call` start from a fresh state")
	}
	return false, nil
}

// varies reports whether an input that has failed alone fails otherwise, or not at all, in more fresh processes.
func (r *run) varies(ctx context.Context, first trial) (bool, error) {
	// Only what may become a record by itself needs to be as sure as a coin's tosses can make it.
	repeats := make([]trial, 5)
	if first.fault.kind == Divergence || first.fault.kind == Property || first.fault.cause == causeWrongType {
		repeats = repeats[:1]
	}
	group, ctx := errgroup.WithContext(ctx)
	for i := range repeats {
		group.Go(func() (err error) {
			repeats[i], err = r.recheck(ctx, first)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return false, err
	}
	// Memory that a fault leaves uninitialized may vary in a part that the fault is not about.
	shown := func(result value.Result) string {
		if first.fault.aspect != value.AspectArguments {
			result.After = value.Value{}
		}
		return result.String()
	}
	return slices.ContainsFunc(repeats, func(again trial) bool {
		return again.fault != first.fault || !r.FailAllocations && shown(*again.python) != shown(*first.python) ||
			r.Against != AgainstAllocator && shown(*again.model) != shown(*first.model)
	}), nil
}

func (r *run) addFinding(t trial, g *group) {
	if t.fault.kind == stall {
		r.addProblem("model-stalls", &t, "the model did not answer where CPython did",
			"mend the model's loop; or if it is only slow on large inputs, give it a domain")
		return
	}
	finding := Finding{
		ID: r.idOf(g), Kind: t.fault.kind, Cause: t.fault.String(), Aspect: t.fault.aspect, Count: g.count(), IsMinor: t.fault.cause == causeWrongType,
		Input: t.input, Original: g.original.input, Model: *t.model, CPython: *t.python,
	}
	if r.Sequence && !r.FailAllocations {
		finding.Input = r.upTo(t.input, t.step)
	}
	for i := range r.report.Findings {
		old := &r.report.Findings[i]
		// A recheck can turn one fault into another, as when a slow answer proves wrong.
		if t.fault != g.fault && old.Cause == finding.Cause || r.Sequence && finding.ID == "" && isEchoOf(old, &finding) {
			old.Count += finding.Count
			return
		}
	}
	r.report.Findings = append(r.report.Findings, finding)
}

// shrink returns the simplest trial that it finds with the same fault. So as not to slide to
// another cause, it takes none that gains a rival's clue, or that loses the one that is needed.
func (r *run) shrink(ctx context.Context, from trial, needed clue, isRival func(clue) bool) (trial, error) {
	if from.fault.kind == stall {
		return from, nil
	}
	request := value.Request{Timeout: r.options.Timeout, MaxStops: 1, Lane: sideLane, Variant: value.Variant{Feedback: true}}
	if from.fault.isWait() {
		request.Timeout /= patience
	}
	had := cluesOf(&from)
	sameCause := func(t *trial) bool {
		if t.fault != from.fault {
			return false
		}
		if from.hasPaths {
			traced, _ := r.traced(ctx, t.input) // an error comes again with the next batch
			if len(traced) == 0 || traced[0].fault != from.fault {
				return false
			}
			*t = traced[0]
		}
		has := cluesOf(t)
		return has.origin() == had.origin() && (!from.hasPaths || isOdd(from.input) || !isOdd(t.input)) &&
			!slices.ContainsFunc(has, func(c clue) bool { return !had.has(c) && isRival(c) }) && (has.has(needed) || !had.has(needed))
	}
	best, stopped, start := from, 0, time.Now()
	fails := func(candidates []value.Input) (failed []bool, err error) {
		if stopped > maxShrinkStops || r.options.Budget > 0 && time.Since(start) > r.options.Budget/3 {
			return nil, nil
		}
		// Near an input that does not return, many are slow.
		if request.Inputs = candidates; from.fault.isWait() {
			request.Inputs = candidates[:min(len(candidates), 16)]
		}
		trials, err := r.try(ctx, request)
		for _, t := range trials {
			if t.skipped() {
				break
			}
			processes, _ := t.stops()
			stopped += processes
			if failed = append(failed, sameCause(&t)); failed[len(failed)-1] {
				best = t
				break
			}
		}
		return failed, err
	}
	var err error
	if r.Source != nil {
		err = r.Source.Shrink(ctx, from.input, fails)
	} else {
		_, err = generators.Shrink(ctx, r.Params, from.input, fails)
	}
	return best, err
}

// recheck runs an input alone, in fresh processes.
func (r *run) recheck(ctx context.Context, t trial) (trial, error) {
	request := value.Request{Inputs: []value.Input{t.input}, Timeout: patience * r.options.Timeout, Alone: true}
	trials, err := r.try(ctx, request)
	if err != nil {
		return trial{}, err
	}
	return trials[0], nil
}
