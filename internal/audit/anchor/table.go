package anchor

import (
	"cmp"
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// largestTable is how many calls a table may have. One that needs more is most likely endless.
	largestTable = 12
	// instancesPerCall is how many cases of each clause are run for each call in a table.
	instancesPerCall = 40
)

// ending is how the search for a table ends.
type ending int

const (
	// closed means that the table makes no case false.
	closed ending = iota
	// contradicted means that no second function has the table's answers.
	contradicted
	// undecided means that the search gave up.
	undecided
)

// tableSearch is a backtracking search for a second function. It starts from one wrong answer, finds a case that this
// makes false, and repairs that case by changing the answer to one of its other calls. Take a max of which it is
// proven only that it returns one of its arguments, and that their order does not matter:
//
//	table                       false case               repair
//	max 0 1 = 0                 max 0 1 = max 1 0        max 1 0 = 0
//	max 0 1 = 0, max 1 0 = 0    none: the table is closed
type tableSearch struct {
	*chains
	// limit is the number of cases run at which it gives up.
	limit int
}

// violation is a case that a table makes false.
type violation struct {
	*instance
	// free are its calls that are neither in the table nor anchored, the simplest first.
	free []*node
}

// extend returns a closed table that has the answers of another, if it finds one.
func (s *tableSearch) extend(ctx context.Context, table []bridge.Call) ([]bridge.Call, ending, error) {
	violations, isAllDecided, err := s.violations(ctx, table)
	switch {
	case err != nil:
		return nil, undecided, err
	case len(violations) == 0 && isAllDecided:
		return table, closed, nil
	case len(violations) == 0:
		return nil, undecided, nil
	case len(violations[0].free) == 0:
		return nil, contradicted, nil
	case len(table) == largestTable || s.casesRun > s.limit:
		return nil, undecided, nil
	}
	repairs, err := s.bestRepairs(ctx, table, violations)
	if err != nil {
		return nil, undecided, err
	}
	isContradicted := repairs.areAll
	for _, repair := range repairs.answers {
		extended, end, err := s.extend(ctx, append(slices.Clip(table), repair))
		if end == closed || err != nil {
			return extended, end, err
		}
		if end == undecided {
			isContradicted = false
		}
		if !isContradicted && s.casesRun > s.limit {
			break
		}
	}
	if isContradicted {
		return nil, contradicted, nil
	}
	return nil, undecided, nil
}

// violations returns the cases that a table makes false, in the order in which to repair them.
func (s *tableSearch) violations(
	ctx context.Context, table []bridge.Call,
) (violations []*violation, isAllDecided bool, err error) {
	inTable := s.nodesOf(table)
	var instances []*instance
	for _, n := range inTable {
		tried, err := s.instancesForTables(ctx, n)
		if err != nil {
			return nil, false, err
		}
		instances = append(instances, tried...)
	}
	instances = lists.Distinct(instances)
	standIn := &bridge.StandIn{Calls: table}
	checks, err := s.run(ctx, lists.Map(instances, func(in *instance) bridge.Case { return in.with(standIn) }))
	if err != nil {
		return nil, false, err
	}
	isDecided := func(c bridge.Check) bool { return c.Status == value.Returned || c.Status == value.Outside }
	isAllDecided = lists.All(checks, isDecided)

	for i, check := range checks {
		if check.Status == value.Returned && check.IsFalse {
			violations = append(violations, &violation{instance: instances[i], free: s.freeIn(check, inTable)})
		}
	}
	slices.SortStableFunc(violations, worseFirst)
	return violations, isAllDecided, nil
}

// freeIn returns the calls of a check that are neither anchored nor among some others, the simplest first.
func (s *tableSearch) freeIn(check bridge.Check, taken []*node) []*node {
	free := lists.Filter(s.nodesOf(check.Calls), func(n *node) bool { return !s.isSettled(n, taken) })
	slices.SortFunc(free, simplerFirst)
	return free
}

func (s *tableSearch) isSettled(n *node, taken []*node) bool {
	return slices.Contains(taken, n) || s.isAnchored(n)
}

// worseFirst puts those first that leave the fewest ways to repair them, and then those with the simplest free call.
func worseFirst(a, b *violation) int {
	if len(a.free) != len(b.free) || len(a.free) == 0 {
		return cmp.Compare(len(a.free), len(b.free))
	}
	return simplerFirst(a.free[0], b.free[0])
}

// instancesForTables returns the instances on which a table that has a call is tried.
func (g *Graph) instancesForTables(ctx context.Context, n *node) ([]*instance, error) {
	if n.forTables == nil {
		chosen, err := g.findInstances(ctx, []*node{n}, effort{aimed: efforts[thorough].aimed, tried: instancesPerCall})
		if err != nil {
			return nil, err
		}
		n.forTables = chosen[0]
	}
	return n.forTables, nil
}
