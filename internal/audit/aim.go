package audit

import (
	"slices"
	"sync"

	"github.com/leandiff/leandiff/internal/audit/guess"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// smallCases is how many of its smallest inputs a clause is given. For two ints that takes in all pairs up to 8 in
// size, and many beyond.
const smallCases = 1500

// smallInputs returns the smallest inputs of a clause. They show what it says of the smallest calls, however it
// computes their arguments.
func (s *specification) smallInputs(clause *TestedClause) []value.Input {
	return s.guesses[clause].small()
}

// clauseGuesses has the guesses for one clause. Each is worked out when it is first needed, which is seldom.
type clauseGuesses struct {
	small   func() []value.Input
	guesser func() *guess.Guesser
}

func (s *specification) prepareGuesses() {
	constants := s.statedConstants()
	s.guesses = map[*TestedClause]clauseGuesses{}
	for _, clause := range s.allClauses() {
		small := func() []value.Input { return guess.Plain(constants).Small(clause.Params, smallCases) }
		guesser := func() *guess.Guesser { return guess.New(clause.Params, constants) }
		s.guesses[clause] = clauseGuesses{small: sync.OnceValue(small), guesser: sync.OnceValue(guesser)}
	}
}

// inputsNear returns about count inputs on which a clause may make a call. Its other variables get values that are
// made from the call, where inputsReaching gives them unrelated ones.
func (s *specification) inputsNear(clause *TestedClause, call bridge.Call, count int) []value.Input {
	// Only the audited model's calls can be run backwards, and only in its own statements.
	partials := []partial{make(partial, len(clause.Params))}
	if call.Model == audited {
		partials = spread(s.Runner.Reaching(clause.Clause, call.Input), count/2)
	}
	return s.guesses[clause].guesser().Near(call, partials, count)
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
func (s *specification) allClauses() []*TestedClause { return slices.Concat(s.clauses, s.aboutOthers) }
