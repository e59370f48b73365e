package generators

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/leandiff/leandiff/value"
)

const (
	// shrinkBatch is how many candidates are offered at once.
	shrinkBatch = 256
	// shrinkWork bounds the work on one input. It stands in for a time limit, which would make the result vary.
	shrinkWork = 8 << 20
	// A candidate's work is this, and one for each of its parts and each 16 of its bytes.
	candidateCost = 30
)

// Fails says which candidates still fail. It may answer for only the first few,
// and it ends the shrinking by answering for none.
type Fails func(candidates []value.Input) ([]bool, error)

// Shrink returns the simplest input it finds that still fails. It offers
// candidates a batch at a time, because a side answers hundreds of inputs about
// as fast as one. After an error it returns the simplest so far.
func Shrink(ctx context.Context, params []value.Type, in value.Input, fails Fails) (value.Input, error) {
	s := &shrinker{params: params, fails: fails, best: in.Steps[0].Args, tried: map[uint64]bool{}, seed: maphash.MakeSeed()}
	for next := 0; next < len(passes) && s.work < shrinkWork && s.err == nil; next++ {
		improved := false
		for s.run(passes[next]) && ctx.Err() == nil {
			improved = true
		}
		if s.err == nil {
			s.err = ctx.Err()
		}
		if improved && next > 0 {
			next = -1 // The cheap passes may have new work.
		}
	}
	return value.Input{Steps: []value.Step{{Args: s.best}}}, s.err
}

type shrinker struct {
	params []value.Type
	fails  Fails
	best   value.Value
	// tried holds the hashes of the candidates that have been answered.
	tried map[uint64]bool
	seed  maphash.Seed
	work  int
	err   error
}

// run offers a pass's candidates until one is better, and reports whether one was.
func (s *shrinker) run(p pass) (improved bool) {
	var batch []value.Value
	// On a large input, no pass may use up what the later ones need.
	bytes, limit := 0, min(s.work+shrinkWork/16, shrinkWork)
	sites := sitesOf(s.params, s.best)
	s.work += 4 * len(sites)
	p.offer(sites, func(candidate value.Value) bool {
		if improved || s.err != nil || s.work >= limit {
			return false
		}
		s.work += candidateCost + len(sites) + len(candidate.Wire())/16
		if s.tried[s.hash(candidate)] || slices.Contains(batch, candidate) ||
			compareValues(candidate, s.best) >= 0 || !value.Accepts(s.params, candidate.Items()) {
			return true
		}
		batch, bytes = append(batch, candidate), bytes+len(candidate.Wire())
		if len(batch) == shrinkBatch || bytes > shrinkBatch<<8 {
			improved, batch, bytes = s.try(batch), nil, 0
		}
		return !improved
	})
	return improved || s.try(batch)
}

func (s *shrinker) hash(v value.Value) uint64 { return maphash.String(s.seed, v.Wire()) }

// try takes the simplest candidate that fails, if any does.
func (s *shrinker) try(batch []value.Value) bool {
	slices.SortFunc(batch, compareValues)
	for len(batch) > 0 && s.err == nil {
		inputs := make([]value.Input, len(batch))
		for i, args := range batch {
			inputs[i].Steps = []value.Step{{Args: args}}
		}
		var failed []bool
		if failed, s.err = s.fails(inputs); len(failed) == 0 {
			s.work = shrinkWork
			return false
		}
		for i, fails := range failed {
			if s.tried[s.hash(batch[i])] = true; fails {
				s.best = batch[i]
				return true
			}
		}
		batch = batch[len(failed):]
	}
	return false
}
