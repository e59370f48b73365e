package difftest

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

const (
	// recheckTimeouts is how many timeouts long a recheck may take. A busy machine
	// can make a side miss one timeout, but hardly ten.
	recheckTimeouts = 10
	// carefulRepeats is how often a difference must recur if it may become a record without anyone confirming it.
	// A difference that shows at random half of the time passes five repeats once in 32 times.
	carefulRepeats = 5
)

// confirm reruns a few of a group's inputs, each alone in fresh processes. The first that fails again becomes a
// finding. If none does, or if an input's answers vary from one process to the next, the group gives a shortfall
// instead. The exception is a few timeouts that all prove only slow, which give neither.
//
// If a recheck ends in an error, the finding shows the failure as it was first seen, in its batch.
func (r *run) confirm(ctx context.Context, g *group) (varies bool, err error) {
	candidates := g.inputsToRecheck()
	for _, candidate := range candidates {
		alone, varies, err := r.recheckRepeatedly(ctx, candidate.input)
		switch {
		case err != nil:
			r.addFinding(g, candidate)
			return false, err
		case varies:
			r.addShortfall(&shortfall{
				procedure: procedureAnswerVaries,
				text:      "one input has several answers, in fresh processes",
				example:   alone,
				remedy:    "the answer depends on time, randomness or addresses; make `call` pin them",
			})
			return true, nil
		case alone.Fault.Found():
			r.addFinding(g, alone)
			return false, nil
		case g.fault.IsTimeout() && !r.purpose.retriesTimeouts():
			return false, nil
		}
	}
	if s := unconfirmed(g, len(candidates)); s != nil {
		r.addShortfall(s)
	}
	return false, nil
}

// inputsToRecheck returns a group's smallest input, and then its simplest members.
func (g *group) inputsToRecheck() []*execution {
	candidates := []*execution{&g.smallest}
	for _, member := range simplest(g.members) {
		if member.input.Wire() != g.smallest.input.Wire() {
			candidates = append(candidates, &member.execution)
		}
	}
	return candidates
}

// unconfirmed returns the shortfall for a group whose rechecked inputs all passed. It returns nil for a group of
// timeouts in which every input was rechecked.
func unconfirmed(g *group, rechecked int) *shortfall {
	count := g.count()
	if !g.fault.IsTimeout() {
		return &shortfall{
			procedure: procedureDoesNotRecur,
			text:      fmt.Sprintf("%d inputs failed in a batch, but not alone in a fresh process", count),
			example:   &g.original,
			remedy: "the callable keeps state between calls, or its answer varies; " +
				"make `call` start from a fresh state",
		}
	}
	if count <= rechecked {
		return nil // Each was only slow, and is counted among the limits.
	}
	return &shortfall{
		procedure: procedureInputLimits,
		text:      fmt.Sprintf("%d inputs timed out, and some of them were only slow", count),
		example:   &g.original,
		remedy:    "raise timeout in leandiff.toml, or narrow the model's domain",
	}
}

// recheckRepeatedly runs an input alone. If it shows a difference, it is run in
// more fresh processes, and varies says whether any of those showed anything else.
func (r *run) recheckRepeatedly(ctx context.Context, in value.Input) (first *execution, varies bool, err error) {
	first, err = r.recheck(ctx, in)
	if err != nil || !first.Fault.IsDifference() {
		return first, false, err
	}
	repeats := make([]*execution, repeatsFor(first.Fault))
	workers, ctx := errgroup.WithContext(ctx)
	for i := range repeats {
		workers.Go(r.guard(func() (err error) {
			repeats[i], err = r.recheck(ctx, in)
			return err
		}))
	}
	if err := workers.Wait(); err != nil {
		return nil, false, err
	}
	differs := func(again *execution) bool { return !r.judge.Recurs(first.Judgement, again.Judgement) }
	return first, slices.ContainsFunc(repeats, differs), nil
}

func repeatsFor(fault judge.Fault) int {
	needsPerson := fault.Kind == judge.KindDivergence || fault.Kind == judge.KindProperty || fault.IsMinor()
	if needsPerson {
		return 1
	}
	return carefulRepeats
}

// recheck runs an input alone, in fresh processes.
func (r *run) recheck(ctx context.Context, in value.Input) (*execution, error) {
	request := value.Request{Inputs: []value.Input{in}, Timeout: recheckTimeouts * r.options.Timeout, Alone: true}
	executions, err := r.execute(ctx, request)
	if err != nil {
		return nil, err
	}
	return &executions[0], nil
}
