package script

import (
	"context"
	"crypto/sha256"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// Shrinking is limited by work, since a limit of time would make the result vary. Drawing a candidate is one unit.
const (
	// batchWork is for trying some candidates, which starts a driver.
	batchWork = 400
	// workPerCase is the most for one case, and workPerRun for all of a source's.
	workPerCase = 40_000
	workPerRun  = 10 * workPerCase
)

// choicesType is the parameters of an input that is one list of choices.
var choicesType = []value.Type{{Kind: value.List, Parts: []value.Type{{Kind: value.Int}}}}

func hashOf(in value.Input) [32]byte { return sha256.Sum256([]byte(in.Wire())) }

// Shrink shrinks the random choices that led to a case, and not the case. Its fields may have to fit each
// other, and only gen_case knows how. A case that this source has not drawn is left as it is.
func (s *Source) Shrink(ctx context.Context, in value.Input, fails generators.Fails) error {
	seed, isOurs := s.origins[hashOf(in)]
	if !isOurs || s.spent >= workPerRun {
		return nil
	}
	answers, err := s.ask(ctx, headerRecord, drawLane, []value.Value{value.NewInt(seed)})
	if err != nil {
		return err
	}
	choices, _, _ := value.Cut(answers[0].Reply)
	if choices.Kind() != value.List {
		return nil // The choices could not be recorded.
	}
	search := &search{
		source: s,
		fails:  fails,
		best:   in,
		tried:  map[string]bool{},
		limit:  min(s.spent+workPerCase, workPerRun),
	}
	_, err = generators.Shrink(ctx, choicesType, value.Call(choices), func(candidates []value.Input) ([]bool, error) {
		return search.try(ctx, candidates)
	})
	return err
}

// search is the shrinking of one case.
type search struct {
	source *Source
	fails  generators.Fails
	// best is the simplest input so far that fails.
	best value.Input
	// tried has the identities of the cases that have been answered.
	tried map[string]bool
	// limit is what the source's spent may reach.
	limit int
}

// try says which lists of choices lead to a simpler case that fails, as generators.Fails does.
// Its answer stops at the first that does, and is empty once the work is used up.
func (s *search) try(ctx context.Context, candidates []value.Input) ([]bool, error) {
	if s.source.spent >= s.limit {
		return nil, nil
	}
	drawn, err := s.draw(ctx, candidates)
	if err != nil {
		return nil, err
	}
	results := make([]bool, len(candidates))
	offered := s.worthTrying(drawn)
	if len(offered) == 0 {
		return results, nil
	}
	inputs := make([]value.Input, len(offered))
	for i, at := range offered {
		inputs[i] = drawn[at].input
	}
	s.source.spent += batchWork
	failed, err := s.fails(inputs)
	if len(failed) == 0 {
		return nil, err
	}
	for i, hasFailed := range failed {
		at := offered[i]
		s.tried[drawn[at].identity] = true
		if hasFailed {
			s.best = inputs[i]
			results[at] = true
			return results[:at+1], err
		}
	}
	if len(failed) < len(offered) {
		firstUntried := offered[len(failed)]
		return results[:firstUntried], err
	}
	return results, err
}

// draw plays each list of choices to gen_case, and counts the work.
func (s *search) draw(ctx context.Context, candidates []value.Input) ([]draw, error) {
	choices := make([]value.Value, len(candidates))
	for i, candidate := range candidates {
		choices[i] = candidate.Args()[0]
	}
	drawn, err := s.source.generate(ctx, drawLane, choices)
	s.source.spent += len(candidates)
	for _, d := range drawn {
		// A generator that hangs on odd choices would cost a timeout for each, so one ends the search.
		if d.isFatal {
			s.source.spent += workPerCase
		}
	}
	return drawn, err
}

// worthTrying returns the indexes of the draws that are new cases of the same function, and simpler than the best.
func (s *search) worthTrying(drawn []draw) []int {
	function := s.source.Function(s.best)
	best := value.Call(caseOf(s.best))
	isOffered := map[string]bool{}
	var indexes []int
	for i, d := range drawn {
		isNew := d.isCase() && !s.tried[d.identity] && !isOffered[d.identity]
		if !isNew || s.source.Function(d.input) != function {
			continue
		}
		if generators.Compare(value.Call(caseOf(d.input)), best) < 0 {
			indexes = append(indexes, i)
			isOffered[d.identity] = true
		}
	}
	return indexes
}
