// Package shrink reduces a failing input to the simplest that it can find which still fails.
//
// The search is greedy. A shrink pass offers candidates that differ a little from
// the best input so far. The simplest of a batch that still fails becomes the
// best, and the pass starts over on it. Once a pass has done all it can, the
// cheaper ones before it get another turn. The search ends when no pass helps.
//
// Say that f(xs, i) fails whenever xs[i] is positive, and did on ([7, -3, 90], 2).
// Deleting an item puts the index out of range, so the first pass cannot help.
// Lowering each number gives ([0, 0, 1], 2). Deleting an item and adjusting the
// numbers gives ([0, 1], 1), and then ([1], 0), from which no pass leads further.
//
// Nothing here is random or timed, so an input always shrinks to the same one.
package shrink

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// A batch is sent once it has this many candidates, or bytes.
const (
	maxBatch      = 256
	maxBatchBytes = 64 << 10
)

// Work is counted in the place of time, since a time limit would make the result vary.
const (
	// maxWork bounds the work on one input.
	maxWork = 8 << 20
	// maxWorkPerRun bounds one run of a pass, so that on a large input none uses up what the later ones need.
	maxWorkPerRun = maxWork / 16
	// Taking an input apart costs this for each of its places.
	workPerPlace = 4
	// A candidate costs workPerCandidate, and one more for each place and for each bytesPerWork of its bytes.
	workPerCandidate = 30
	bytesPerWork     = 16
)

// Fails says which candidates still fail. It may answer for only the first few,
// and it ends the shrinking by answering for none.
type Fails = func(candidates []value.Input) ([]bool, error)

// Shrink returns the simplest input it finds that still fails. After an error it returns the simplest so far.
func Shrink(ctx context.Context, params []value.Type, in value.Input, fails Fails) (value.Input, error) {
	s := &shrinker{
		params:   params,
		fails:    fails,
		best:     in.Steps[0].Args,
		answered: map[uint64]bool{},
		hashSeed: maphash.MakeSeed(),
	}
	chosen := passes
	if domain.TakesTrees(params) {
		chosen = treePasses
	}
	for next := 0; next < len(chosen) && s.work < maxWork && s.err == nil; {
		improved := s.repeat(ctx, chosen[next])
		if improved && next > 0 {
			next = 0
		} else {
			next++
		}
	}
	return inputOf(s.best), s.err
}

// inputOf returns the input that has this tuple of arguments.
func inputOf(args value.Value) value.Input { return value.Input{Steps: []value.Step{{Args: args}}} }

type shrinker struct {
	params []value.Type
	fails  Fails
	// best is the tuple of the simplest arguments that are known to fail.
	best value.Value
	// answered holds the hashes of the candidates that fails has answered for.
	answered map[uint64]bool
	hashSeed maphash.Seed
	work     int
	// err is the first error. It ends the search.
	err error
}

// repeat runs a pass until it no longer helps, and reports whether it ever did.
func (s *shrinker) repeat(ctx context.Context, p pass) (improved bool) {
	for s.run(p) && ctx.Err() == nil {
		improved = true
	}
	if s.err == nil {
		s.err = ctx.Err()
	}
	return improved
}

// run takes a pass's candidates until one is better, and reports whether one was.
func (s *shrinker) run(p pass) (improved bool) {
	workLimit := min(s.work+maxWorkPerRun, maxWork)
	places := placesOf(s.params, s.best)
	s.work += workPerPlace * len(places)

	var batch []value.Value
	batchBytes := 0
	p(places, func(candidate value.Value) bool {
		if improved || s.err != nil || s.work >= workLimit {
			return false
		}
		s.work += workPerCandidate + len(places) + len(candidate.Wire())/bytesPerWork
		if slices.Contains(batch, candidate) || !s.isWorthAsking(candidate) {
			return true
		}
		batch = append(batch, candidate)
		batchBytes += len(candidate.Wire())
		if len(batch) == maxBatch || batchBytes > maxBatchBytes {
			improved = s.ask(batch)
			batch = nil
			batchBytes = 0
		}
		return !improved
	})
	if improved {
		return true
	}
	return s.ask(batch)
}

// isWorthAsking reports whether a candidate is new, simpler than the best, and of the right types.
func (s *shrinker) isWorthAsking(candidate value.Value) bool {
	if s.answered[s.hash(candidate)] || Compare(candidate, s.best) >= 0 {
		return false
	}
	return value.Accepts(s.params, candidate.Items())
}

func (s *shrinker) hash(v value.Value) uint64 { return maphash.String(s.hashSeed, v.Wire()) }

// ask makes the simplest candidate that fails the best, and reports whether there was one.
func (s *shrinker) ask(batch []value.Value) bool {
	slices.SortFunc(batch, Compare)
	for len(batch) > 0 && s.err == nil {
		inputs := make([]value.Input, len(batch))
		for i, args := range batch {
			inputs[i] = inputOf(args)
		}
		var failed []bool
		failed, s.err = s.fails(inputs)
		if len(failed) == 0 {
			s.work = maxWork
			return false
		}
		for i, stillFails := range failed {
			s.answered[s.hash(batch[i])] = true
			if stillFails {
				s.best = batch[i]
				return true
			}
		}
		batch = batch[len(failed):]
	}
	return false
}
