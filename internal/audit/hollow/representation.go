package hollow

// Statements about an object need not say how its state is represented. These fix all that a stack does, and yet push
// could put its item at either end of the list:
//
//	pop new = error        pop (push x s) = (x, s)
//
// So the state that push leaves has no anchor, and needs none. The search for anchors takes one of two things as given,
// each of which only chooses a representation:
//
//   - byArrival: a state is whatever the call that first reached it leaves. Here that anchors push, and the law then
//     anchors pop. Had the maker taken a list, it would be the first to reach every state, and push and pop would be
//     anchored only by each other: nothing would say in which order that list is popped.
//   - byQueries: a field means what the model's queries show of it. This is checked too if a statement reads a field,
//     since the representation is then no longer free. A call that first reaches a state must have an anchor of its
//     own, but for wrong states that neither a query nor such a statement tells from the right one.

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/object"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// representation is what the search for anchors takes as given of an object's states.
type representation int

const (
	byArrival representation = iota
	byQueries
)

// anchoredPerMember is how many of a member's small calls are examined, and how many more beside stated numbers.
const anchoredPerMember = 30

// smallAmong returns the calls of one member whose anchors are looked for.
func (s *Specification) smallAmong(calls []bridge.Call) []bridge.Call {
	var tiny, atBounds []bridge.Call
	constants := s.StatedConstants()
	for _, call := range calls {
		switch {
		case s.Object.IsSmall(call, nil):
			tiny = append(tiny, call)
		case s.Object.IsSmall(call, constants):
			atBounds = append(atBounds, call)
		}
	}
	return slices.Concat(spread(tiny, anchoredPerMember), spread(atBounds, anchoredPerMember))
}

// searchUnanchoredMembers is searchUnanchored for all the members at once, since laws tie each to the others.
func (s *Specification) searchUnanchoredMembers(
	ctx context.Context, searches map[int]openSearch, calls []bridge.Call, coverage *Coverage,
) (*difftest.Problem, error) {
	if err := s.Object.PreferMakers(ctx); err != nil {
		return nil, err
	}
	givens := []representation{byArrival}
	if len(s.clausesReadingFields()) > 0 {
		givens = append(givens, byQueries)
	}
	for _, given := range givens {
		// The counts of the open inputs are replaced only if an anchor is missing.
		counted := *coverage
		search := &anchorSearch{Specification: s, varied: searches, given: given}
		problem, err := search.run(ctx, calls, &counted)
		if problem != nil || err != nil {
			*coverage = counted
			return problem, err
		}
	}
	return nil, nil
}

func (s *Specification) clausesReadingFields() []*Clause {
	return lists.Filter(s.allClauses(), func(c *Clause) bool { return c.ReadsFields })
}

// dropGiven marks those of a member's wrong answers that need no anchor: the ones that the representation rules out,
// and the states that cannot be seen to be wrong. So does a state that is not reached, of which nothing is anchored.
func (a *anchorSearch) dropGiven(ctx context.Context, answers []*wrongAnswer) error {
	isReached, err := a.Object.LeavesReached(ctx, lists.Map(answers, (*wrongAnswer).asPair))
	if err != nil {
		return err
	}
	for i, answer := range answers {
		isOfState := a.Object.DiffersInStateAlone(answer.asPair())
		switch {
		case isOfState && !isReached[i],
			isOfState && a.given == byArrival && a.Object.IsFirstArrival(answer.right),
			a.given == byQueries && a.Object.IsQuery(answer.right.Model):
			answer.fate = notWrong
		}
	}
	return a.dropUnseen(ctx, lists.Filter(answers, (*wrongAnswer).isSurviving))
}

// dropInterchangeable marks the wrong states of first arrivals that could stand for the right ones throughout.
func (a *anchorSearch) dropInterchangeable(ctx context.Context, answers []*wrongAnswer) error {
	for _, answer := range answers {
		pair := answer.asPair()
		if a.given != byQueries || !a.Object.DiffersInStateAlone(pair) || !a.Object.IsFirstArrival(pair.Right) {
			continue
		}
		isTold, err := a.areToldApart(ctx, pair)
		if err != nil {
			return err
		}
		if !isTold {
			answer.fate = notWrong
		}
	}
	return nil
}

// areToldApart reports whether a query, or a clause that reads fields, tells the two states of a pair apart. The latter
// does if it is false once the two are exchanged for all members.
func (a *anchorSearch) areToldApart(ctx context.Context, pair object.Pair) (bool, error) {
	const fillers = 8
	isTold, err := a.Object.QueriesTellApart(ctx, pair)
	if isTold || err != nil {
		return isTold, err
	}
	var cases []bridge.Case
	for _, clause := range a.clausesReadingFields() {
		inputs := slices.Concat(
			a.varied[pair.Right.Model].inputsReaching(clause, pair.Right.Input, 0, fillers),
			checker.Complete(a.Object.OnStatesOf(clause.Clause, pair), clause.Met, 0, fillers),
		)
		cases = append(cases, checker.CasesOf(clause.Clause, inputs, nil)...)
	}
	everyMember := lists.Map(a.Members, func(m bridge.Member) int { return m.Model })
	exchanged := wrongCopy{rewrite: rewrite(a.Object.Relabelled(a.Object.Exchanging(pair), everyMember))}
	return a.failsAny(ctx, exchanged, cases)
}
