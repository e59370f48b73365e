package anchor

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// The calls that were assumed are examined in turn, for a few rounds. A law that cuts a list in two then leads from
// sixteen items down to one. Only the simplest are taken, since a chain that goes down by 1 would never end.
const (
	descents        = 4
	callsPerDescent = 100
)

// Suspects returns the calls that no single step anchors, the simplest first. It examines those that it is given, and
// some that their anchors rest on, and says how many that is in all.
func (g *Graph) Suspects(ctx context.Context, calls []bridge.Call) (suspects []bridge.Call, examined int, err error) {
	var found []*node
	roots := g.nodesOf(calls)
	for range descents + 1 {
		if err := g.examine(ctx, roots, quick); err != nil {
			return nil, 0, err
		}
		examined += len(roots)
		var assumed []*node
		for _, root := range roots {
			restsOn, isAnchored := g.step(root)
			if !isAnchored {
				found = append(found, root)
			}
			assumed = append(assumed, restsOn...)
		}
		isNew := func(n *node) bool { return g.Induction.Has(n.call.Model) && n.depth == unexamined }
		assumed = lists.Filter(lists.Distinct(assumed), isNew)
		slices.SortFunc(assumed, simplerFirst)
		roots = lists.First(assumed, callsPerDescent)
	}
	slices.SortFunc(found, simplerFirst)
	return callsOf(found), examined, nil
}

// step reports whether the calls that may be assumed anchor a root, and returns those that it rests on.
func (g *Graph) step(root *node) (restsOn []*node, isAnchored bool) {
	for _, answer := range root.wrong {
		others, isRejected := answer.rejectionGiven(func(n *node) bool { return g.isAssumed(n, root) })
		if !isRejected {
			return nil, false
		}
		restsOn = append(restsOn, others...)
	}
	return restsOn, true
}
