package anchor

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// firstStep is how many calls are examined before the next look at whether the root is anchored by now. A look
	// goes through all calls so far, so each step may take half as many again as all before it.
	firstStep = 4
	// longestChain is the most steps that are taken from one root.
	longestChain = 400
)

// Unanchored is a call whose answer the statements were not seen to fix.
type Unanchored struct {
	// Call has the model's answer, and Wrong is another that was not ruled out.
	Call  bridge.Call
	Wrong value.Result
	// TiedTo are the unanchored calls to which laws relate it, the simplest first.
	TiedTo []bridge.Call
	// Tables are second functions. Each has other answers for a few calls, this one first, and made no case false.
	Tables [][]bridge.Call
}

// Settle returns nil if a call is anchored. It runs about as many cases as the budget for chains, and again for tables.
func (g *Graph) Settle(ctx context.Context, call bridge.Call, budget int) (*Unanchored, error) {
	c := &chains{Graph: g, root: g.nodeOf(call), anchored: map[*node]bool{}}
	// Most calls that have an anchor have it close by, and a contradiction is found sooner than a long chain.
	const shortShare = 10
	var unanchored *Unanchored
	for _, share := range []int{budget / shortShare, budget} {
		if err := c.follow(ctx, share); err != nil {
			return nil, err
		}
		var err error
		unanchored, err = c.tryTables(ctx, share)
		if unanchored == nil || len(unanchored.Tables) > 0 || err != nil {
			return unanchored, err
		}
	}
	return unanchored, nil
}

// chains is the search for the anchors of one root.
type chains struct {
	*Graph
	root *node
	// anchored has what is known of each call that has been looked at. It only ever changes to true.
	anchored map[*node]bool
}

func (c *chains) isAnchored(n *node) bool {
	isAnchored, isKnown := c.anchored[n]
	if !isKnown {
		isAnchored = c.isAssumed(n, c.root)
		c.anchored[n] = isAnchored
	}
	return isAnchored
}

// loose returns the wrong answers of a node that nothing anchored rejects.
func (c *chains) loose(n *node) []*wrongAnswer {
	return lists.Filter(n.wrong, func(answer *wrongAnswer) bool { return !answer.isRejectedGiven(c.isAnchored) })
}

// follow examines the calls that the root's anchoring waits for, until it is anchored or none is left.
func (c *chains) follow(ctx context.Context, budget int) error {
	limit := c.casesRun + budget
	examined := 0
	for range longestChain {
		c.propagate()
		waiting := lists.Filter(c.reachable(), func(n *node) bool { return n.depth < thorough })
		if len(waiting) == 0 || c.casesRun > limit {
			return nil
		}
		next := likeliest(waiting, max(firstStep, examined/2))
		if err := c.examine(ctx, next, thorough); err != nil {
			return err
		}
		examined += len(next)
	}
	c.propagate()
	return nil
}

// likeliest returns about count of some calls that come nearest first. Half are the nearest, and half the simplest,
// which lead to base cases. There are endlessly many simple ones, so those alone might never get to the anchor.
func likeliest(calls []*node, count int) []*node {
	simplest := slices.SortedStableFunc(slices.Values(calls), simplerFirst)
	return lists.Distinct(slices.Concat(lists.First(simplest, count/2), lists.First(calls, count/2)))
}

// propagate marks each call as anchored whose wrong answers are all rejected, until no more is.
func (c *chains) propagate() {
	nodes := c.reachable()
	for isChanged := true; isChanged; {
		isChanged = false
		// Anchors lie furthest from the root, so this order needs the fewest passes.
		for _, n := range slices.Backward(nodes) {
			if n.depth > unexamined && !c.isAnchored(n) && len(c.loose(n)) == 0 {
				c.anchored[n] = true
				isChanged = true
			}
		}
	}
}

// reachable returns the unanchored calls that could help to anchor the root, itself included, the nearest first.
func (c *chains) reachable() []*node {
	var nodes []*node
	seen := map[*node]bool{}
	add := func(n *node) {
		if !seen[n] && !c.isAnchored(n) {
			seen[n] = true
			nodes = append(nodes, n)
		}
	}
	add(c.root)
	for i := 0; i < len(nodes); i++ {
		for _, answer := range c.loose(nodes[i]) {
			for _, others := range answer.rejections {
				for _, other := range others {
					add(other)
				}
			}
		}
	}
	return nodes
}

// tryTables returns nil if each of the root's loose answers leads to a contradiction.
func (c *chains) tryTables(ctx context.Context, budget int) (*Unanchored, error) {
	var unanchored *Unanchored
	loose := c.loose(c.root)
	for _, answer := range loose {
		search := &tableSearch{chains: c, limit: c.casesRun + budget/len(loose)}
		table, end, err := search.extend(ctx, []bridge.Call{c.root.answering(answer.result)})
		if err != nil {
			return nil, err
		}
		if end == contradicted {
			continue
		}
		if unanchored == nil {
			unanchored = &Unanchored{Call: c.root.call, Wrong: answer.result, TiedTo: c.tiesOf(answer)}
		}
		if end == closed {
			unanchored.Tables = append(unanchored.Tables, table)
		}
	}
	return unanchored, nil
}

func (c *chains) tiesOf(answer *wrongAnswer) []bridge.Call {
	others := lists.Distinct(slices.Concat(answer.rejections...))
	ties := slices.DeleteFunc(others, c.isAnchored)
	slices.SortFunc(ties, simplerFirst)
	return callsOf(ties)
}
