package hollow

import (
	"slices"
	"sync"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// smallCases is how many of its smallest inputs a clause is given. They show what it says of the smallest calls,
// however it computes their arguments. For two ints they are all pairs up to 8 in size, and many beyond.
const smallCases = 1500

func (s *Specification) prepareGuesses() {
	constants := s.StatedConstants()
	for _, clause := range s.allClauses() {
		clause.small = sync.OnceValue(func() []value.Input {
			return guess.Plain(constants).Small(clause.Params, smallCases)
		})
		clause.guesser = sync.OnceValue(func() *guess.Guesser { return guess.New(clause.Params, constants) })
	}
}

// inputsReaching returns inputs on which a tested clause may call the model on a given input. The fillers are inputs
// that met the hypotheses, where there are enough. The offset and the count are as for checker.Complete.
func (s *Specification) inputsReaching(clause *Clause, modelInput value.Input, offset, count int) []value.Input {
	fillers := clause.Met
	if len(fillers) < count {
		fillers = slices.Concat(clause.Met, lists.First(clause.Unmet, count))
	}
	// A long sequence can be cut in two in many ways, so the number of inputs in all is bounded too.
	limit := 8 * count
	partials := lists.First(s.Runner.Reaching(clause.Clause, modelInput), limit)
	if len(partials) == 0 {
		return nil
	}
	return checker.Complete(partials, fillers, offset, min(count, limit/len(partials)))
}

// inputsNear returns about count inputs on which a clause may make a call. Its other variables get values that are
// made from the call, where inputsReaching gives them unrelated ones.
func (s *Specification) inputsNear(clause *Clause, call bridge.Call, count int) []value.Input {
	// Only the varied model's calls can be run backwards, and only in its own statements.
	partials := []checker.Partial{make(checker.Partial, len(clause.Params))}
	if call.Model == s.Varied {
		partials = spread(s.Runner.Reaching(clause.Clause, call.Input), count/2)
	}
	return clause.guesser().Near(call, partials, count)
}

// spread returns up to count items, evenly spread from the first to the last.
func spread[T any](items []T, count int) []T {
	if len(items) <= count {
		return items
	}
	chosen := make([]T, count)
	for i := range chosen {
		chosen[i] = items[i*(len(items)-1)/(count-1)]
	}
	return chosen
}

// allClauses returns the clauses about the model, and then those about the other models alone.
func (s *Specification) allClauses() []*Clause { return slices.Concat(s.Clauses, s.AboutOthers) }
