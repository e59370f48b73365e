package difftest

import (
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

// examine makes a finding of a group, or else says why its failures are none.
// If it is interrupted, the finding has the simplest input so far.
func (r *run) examine(ctx context.Context, g *group) error {
	if g.fault.kind == stall && r.cutShort {
		return nil // The limits are a concern already.
	}
	for _, original := range g.members {
		smallest, err := r.shrink(ctx, original)
		var alone trial
		if err == nil {
			alone, err = r.recheck(ctx, smallest)
		}
		if err == nil && alone.fault != g.fault && smallest.input.Wire() != original.input.Wire() {
			alone, err = r.recheck(ctx, original)
		}
		if err != nil {
			alone = smallest
		}
		if err == nil && alone.fault.aspect != 0 {
			var again trial
			if again, err = r.recheck(ctx, alone); err == nil && again.python.String() != alone.python.String() {
				r.addProblem("answer-varies", &alone, "CPython gave two answers to one input, in two fresh processes",
					"the answer depends on time, randomness or addresses; make `call` pin them")
				return nil
			}
		}
		if alone.fault != (fault{}) {
			r.addFinding(alone, original, g.count)
			return err
		}
	}
	if g.fault.isWait() && g.count <= len(g.members) {
		return nil // Each was only slow, and is counted among the limits.
	}
	first := g.members[0]
	if g.fault.isWait() {
		r.addProblem("input-limits", &first, fmt.Sprintf("%d inputs timed out, and some of them were only slow", g.count),
			"raise timeout in leandiff.toml, or narrow the model's domain")
	} else {
		r.addProblem("does-not-recur", &first, fmt.Sprintf("%d inputs failed in a batch, but not alone in a fresh process", g.count),
			"the callable keeps state between calls, or its answer varies; make `call` start from a fresh state")
	}
	return nil
}

func (r *run) addFinding(t, original trial, count int) {
	if t.fault.kind == stall {
		r.addProblem("model-stalls", &t, "the model did not answer where CPython did",
			"mend the model's loop; or if it is only slow on large inputs, give it a domain")
		return
	}
	// A recheck can turn one cause into another, as when a slow answer proves wrong.
	if i := slices.IndexFunc(r.report.Findings, func(f Finding) bool { return f.Cause == t.fault.cause }); i >= 0 {
		r.report.Findings[i].Count += count
		return
	}
	r.report.Findings = append(r.report.Findings, Finding{
		Kind: t.fault.kind, Cause: t.fault.cause, Aspect: t.fault.aspect, Count: count,
		Input: t.input, Original: original.input, Model: *t.model, CPython: *t.python,
	})
}

// shrink returns the simplest trial that it finds with the same fault.
func (r *run) shrink(ctx context.Context, from trial) (trial, error) {
	if from.fault.kind == stall {
		return from, nil
	}
	request := value.Request{Timeout: r.options.Timeout, MaxStops: 1}
	if from.fault.isWait() {
		request.Timeout /= patience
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
			if failed = append(failed, t.fault == from.fault); t.fault == from.fault {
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
