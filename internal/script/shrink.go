package script

import (
	"context"
	"crypto/sha256"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// Work stands in for a time limit, which would make the result vary. Drawing a candidate is one unit.
const (
	// batchWork is for trying some, which starts a driver.
	batchWork   = 400
	workPerCase = 40_000
	workPerRun  = 10 * workPerCase
)

var choicesType = []value.Type{{Kind: value.List, Parts: []value.Type{{Kind: value.Int}}}}

func hashOf(in value.Input) [32]byte { return sha256.Sum256([]byte(in.Wire())) }

// Shrink shrinks the random choices that led to a case, and not the case. Its fields may have to fit each
// other, and only gen_case knows how. A case that this source has not drawn is left as it is.
func (s *Source) Shrink(ctx context.Context, in value.Input, fails generators.Fails) error {
	seed, isOurs := s.origins[hashOf(in)]
	if !isOurs || s.spent >= workPerRun {
		return nil
	}
	answers, err := s.ask(ctx, "record", drawLane, []value.Value{value.NewInt(seed)})
	if err != nil {
		return err
	}
	if choices, _, _ := value.Cut(answers[0].Reply); choices.Kind() == value.List {
		search := &search{Source: s, fails: fails, best: in, tried: map[string]bool{}, limit: min(s.spent+workPerCase, workPerRun)}
		_, err = generators.Shrink(ctx, choicesType, value.Call(choices), func(candidates []value.Input) ([]bool, error) {
			return search.try(ctx, candidates)
		})
	}
	return err
}

// search is the shrinking of one case.
type search struct {
	*Source
	fails generators.Fails
	best  value.Input
	// tried has the identities of the cases that have been answered.
	tried map[string]bool
	// limit is what spent may reach.
	limit int
}

// try says which lists of choices lead to a simpler case that fails, as generators.Fails does.
func (s *search) try(ctx context.Context, candidates []value.Input) ([]bool, error) {
	if s.spent >= s.limit {
		return nil, nil
	}
	s.spent += len(candidates)
	choices := make([]value.Value, len(candidates))
	for i, candidate := range candidates {
		choices[i] = candidate.Args()[0]
	}
	drawn, err := s.generate(ctx, drawLane, choices)
	if err != nil {
		return nil, err
	}
	var inputs []value.Input
	var places []int
	isOffered, function, best := map[string]bool{}, s.Function(s.best), value.Call(s.best.Args()[0])
	for i, d := range drawn {
		if d.isFatal {
			s.spent += workPerCase
		}
		if d.identity != "" && !s.tried[d.identity] && !isOffered[d.identity] && s.Function(d.input) == function &&
			generators.Compare(value.Call(d.input.Args()[0]), best) < 0 {
			inputs, places, isOffered[d.identity] = append(inputs, d.input), append(places, i), true
		}
	}
	results := make([]bool, len(candidates))
	if len(inputs) == 0 {
		return results, nil
	}
	s.spent += batchWork
	failed, err := s.fails(inputs)
	if len(failed) == 0 {
		return nil, err
	}
	for i, hasFailed := range failed {
		s.tried[drawn[places[i]].identity] = true
		if results[places[i]] = hasFailed; hasFailed {
			s.best = inputs[i]
			return results[:places[i]+1], err
		}
	}
	if len(failed) < len(inputs) {
		results = results[:places[len(failed)]]
	}
	return results, err
}
