package difftest

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxShrinkStops is how many workers the shrinking of one input may cost, which keeps it to seconds.
	maxShrinkStops = 80
	// Near an input that does not return, many are slow. So candidates for a
	// timeout get a fraction of the time, and only a few are tried at once.
	timeoutFraction      = 10
	maxTimeoutCandidates = 16
)

// constraint keeps shrinking from sliding to another cause of the same fault.
type constraint struct {
	// keep is a feature that a candidate must not lose.
	keep cause.Feature
	// avoid picks the features that a candidate must not gain.
	avoid func(cause.Feature) bool
}

// shrunk is what came of shrinking.
type shrunk struct {
	smallest execution
	// wasConstrained is set if a candidate with the same fault was passed over for a feature that it gained.
	wasConstrained bool
}

// shrink returns the simplest execution that it finds with the same fault and cause.
// With an error, it returns the simplest so far.
func (r *run) shrink(ctx context.Context, from execution, c constraint) (shrunk, error) {
	s := shrinking{
		run:        r,
		constraint: c,
		from:       from,
		features:   from.features(),
		budget:     r.budget.forShrinking(),
		result:     shrunk{smallest: from},
	}
	// A stall is a timeout on a large input, so a smaller one would be another fault or none.
	if from.Fault.Kind == judge.KindStall {
		return s.result, nil
	}
	err := r.supply.shrink(ctx, from.input, func(candidates []value.Input) ([]bool, error) {
		return s.try(ctx, candidates)
	})
	return s.result, err
}

// shrinking is the state of one call of shrink. The supply proposes candidates, and this says which still fail.
type shrinking struct {
	run *run
	constraint
	// from is the execution that it began with, and features are that one's.
	from     execution
	features cause.Features

	budget budget
	stops  int
	result shrunk
}

// try is a generators.Fails. It reports whether each candidate fails, up to the first that does. That one becomes the
// smallest. Once shrinking has cost too much, it reports on none, which ends the shrinking.
func (s *shrinking) try(ctx context.Context, candidates []value.Input) ([]bool, error) {
	if s.stops > maxShrinkStops || s.budget.isSpent() {
		return nil, nil
	}
	executions, err := s.run.execute(ctx, s.requestFor(candidates))
	if err != nil {
		return nil, err
	}
	var failed []bool
	for _, e := range executions {
		if e.isSkipped() {
			break
		}
		s.stops += e.cost().stops
		if accepted, ok := s.accept(ctx, e); ok {
			s.result.smallest = accepted
			return append(failed, true), nil
		}
		failed = append(failed, false)
	}
	return failed, nil
}

func (s *shrinking) requestFor(candidates []value.Input) value.Request {
	request := value.Request{
		Inputs:   candidates,
		Variant:  value.Variant{Feedback: true},
		Lane:     spareLane,
		Timeout:  s.run.options.Timeout,
		MaxStops: 1,
		Charge:   s.budget.charge,
	}
	if s.from.Fault.IsTimeout() {
		request.Inputs = candidates[:min(len(candidates), maxTimeoutCandidates)]
		request.Timeout /= timeoutFraction
	}
	return request
}

// accept reports whether a candidate has the same fault and cause. It returns the
// candidate with its path, if the input that shrinking began with has one.
func (s *shrinking) accept(ctx context.Context, e execution) (execution, bool) {
	if e.Fault != s.from.Fault {
		return e, false
	}
	if s.from.hasPath {
		// An error only loses this candidate. If it lasts, it comes again with the next batch.
		traced, _ := s.run.trace(ctx, []value.Input{e.input})
		if len(traced) == 0 || traced[0].Outcome.Fault != s.from.Fault {
			return e, false
		}
		e = traced[0].Outcome
	}
	return e, s.hasSameCause(&e)
}

func (s *shrinking) hasSameCause(e *execution) bool {
	features := e.features()
	// The candidate must stay in the part of the bucket that splitByOrigin chose. So its exception must begin at the
	// same line, and it must not gain a NUL or a character beyond ASCII. It may lose such characters.
	gainsOddText := s.from.hasPath && hasOddText(e.input) && !hasOddText(s.from.input)
	if features.Origin() != s.features.Origin() || gainsOddText {
		return false
	}
	isGainToAvoid := func(feature cause.Feature) bool { return !s.features.Has(feature) && s.avoid(feature) }
	if slices.ContainsFunc(features, isGainToAvoid) {
		s.result.wasConstrained = true
		return false
	}
	losesKept := s.features.Has(s.keep) && !features.Has(s.keep)
	return !losesKept
}
