package difftest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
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
	for _, p := range r.failures.piles {
		if p.fault.kind == stall && r.cutShort {
			continue // The limits are a concern already.
		}
		groups, err := r.separate(ctx, p)
		if err == nil {
			groups, err = r.polish(ctx, groups)
		}
		for _, g := range groups {
			err = cmp.Or(r.examine(ctx, g), err)
		}
		firstErr = cmp.Or(firstErr, err)
	}
	r.inheritIDs()
	return firstErr
}

// examine makes a finding of a group, or else says why its failures are none.
func (r *run) examine(ctx context.Context, g *group) error {
	tries := []trial{g.smallest}
	for _, member := range simplest(g.members) {
		if member.input.Wire() != g.smallest.input.Wire() {
			tries = append(tries, member.trial)
		}
	}
	for _, t := range tries {
		alone, err := r.recheck(ctx, t)
		if err == nil && alone.fault.aspect != 0 {
			var again trial
			if again, err = r.recheck(ctx, alone); err == nil && again.python.String() != alone.python.String() {
				r.addProblem("answer-varies", &alone, "CPython gave two answers to one input, in two fresh processes",
					"the answer depends on time, randomness or addresses; make `call` pin them")
				return nil
			}
		}
		if err != nil {
			alone = t
		}
		if alone.fault != (fault{}) {
			r.addFinding(alone, g)
			return err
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
	return nil
}

func (r *run) addFinding(t trial, g *group) {
	if t.fault.kind == stall {
		r.addProblem("model-stalls", &t, "the model did not answer where CPython did",
			"mend the model's loop; or if it is only slow on large inputs, give it a domain")
		return
	}
	// A recheck can turn one fault into another, as when a slow answer proves wrong.
	if i := slices.IndexFunc(r.report.Findings, func(f Finding) bool { return f.Cause == t.fault.cause }); i >= 0 && t.fault != g.fault {
		r.report.Findings[i].Count += g.count()
		return
	}
	r.report.Findings = append(r.report.Findings, Finding{
		ID: r.idOf(g), Kind: t.fault.kind, Cause: t.fault.cause, Aspect: t.fault.aspect, Count: g.count(),
		Input: t.input, Original: g.original.input, Model: *t.model, CPython: *t.python,
	})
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
		has := cluesOf(t)
		return !slices.ContainsFunc(has, func(c clue) bool { return !had.has(c) && isRival(c) }) && (has.has(needed) || !had.has(needed))
	}
	best, stopped := from, 0
	_, err := generators.Shrink(ctx, r.Params, from.input, func(candidates []value.Input) (failed []bool, err error) {
		if stopped > maxShrinkStops {
			return nil, nil
		}
		request.Inputs = candidates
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
	})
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
