package anchor

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// depth is how hard a call is examined.
type depth int

const (
	unexamined depth = iota
	// quick looks for one rejection of each wrong answer that the induction accepts.
	quick
	// thorough looks for many, since a chain may need any of them.
	thorough
)

// effort is how many cases of each clause are aimed at a call, and how many of those that make it are then tried.
type effort struct{ aimed, tried int }

var efforts = map[depth]effort{
	quick:    {aimed: 16, tried: 4},
	thorough: {aimed: 300, tried: 24},
}

// examine finds the rejections of each node's wrong answers.
func (g *Graph) examine(ctx context.Context, nodes []*node, d depth) error {
	nodes = lists.Filter(nodes, func(n *node) bool { return n.depth < d })
	if err := g.addWrongAnswers(ctx, nodes); err != nil {
		return err
	}
	for _, n := range nodes {
		n.depth = d
	}
	nodes = lists.Filter(nodes, func(n *node) bool { return len(n.wrong) > 0 })
	chosen, err := g.findInstances(ctx, nodes, efforts[d])
	if err != nil {
		return err
	}
	// The first instance mostly settles all of a node's wrong answers, which spares the others.
	for _, isFirstRound := range []bool{true, false} {
		var attempts []attempt
		for i, n := range nodes {
			instances := lists.First(chosen[i], 1)
			if !isFirstRound {
				instances = chosen[i][len(instances):]
			}
			attempts = append(attempts, g.attemptsOn(n, instances)...)
		}
		if err := g.try(ctx, attempts); err != nil {
			return err
		}
	}
	return nil
}

func (g *Graph) addWrongAnswers(ctx context.Context, nodes []*node) error {
	nodes = lists.Filter(nodes, func(n *node) bool { return n.depth == unexamined })
	results, err := g.statements.LooseAnswers(ctx, callsOf(nodes))
	if err != nil {
		return err
	}
	for i, n := range nodes {
		for _, result := range results[i] {
			n.wrong = append(n.wrong, &wrongAnswer{result: result})
		}
	}
	return nil
}

// findInstances aims cases at each node, and returns the instances to try its wrong answers on.
func (g *Graph) findInstances(ctx context.Context, nodes []*node, e effort) ([][]*instance, error) {
	aimed := make([][]bridge.Case, len(nodes))
	for i, n := range nodes {
		aimed[i] = g.statements.Aim(n.call, e.aimed)
	}
	if err := g.Learn(ctx, slices.Concat(aimed...)); err != nil {
		return nil, err
	}
	chosen := make([][]*instance, len(nodes))
	for i, n := range nodes {
		var hits []*instance
		for _, c := range aimed[i] {
			if in := g.instanceOf(c); slices.Contains(in.calls, n) {
				hits = append(hits, in)
			}
		}
		chosen[i] = lists.Distinct(append(g.onAssumedCalls(n, e.tried/2), n.choose(hits, e.tried)...))
	}
	return chosen, nil
}

// onAssumedCalls returns up to count of a node's instances for each clause, whose other calls the induction assumes.
// In an induction on inputs, choose has those already, as the ones whose other calls are simplest.
func (g *Graph) onAssumedCalls(n *node, count int) []*instance {
	if g.Induction == (onInputs{}) {
		return nil
	}
	isAssumed := func(other *node) bool { return other == n || g.isAssumed(other, n) }
	restsOnAssumed := func(in *instance) bool { return in.isMet && lists.All(in.calls, isAssumed) }
	return firstOfEachClause(lists.Filter(n.instances, restsOnAssumed), count)
}

// choose returns about count of a node's instances for each clause. Half are those whose other calls are simplest,
// which a recurrence needs. Half are the first that were aimed at it, whose other calls are near it, as a law of order
// needs. A few do not meet their hypotheses, since a wrong answer may meet them.
func (n *node) choose(aimed []*instance, count int) []*instance {
	isMet := func(in *instance) bool { return in.isMet }
	isUnmet := func(in *instance) bool { return !in.isMet }
	return lists.Distinct(slices.Concat(
		firstOfEachClause(n.bySimplestOthers(lists.Filter(n.instances, isMet)), count/2),
		firstOfEachClause(lists.Filter(aimed, isMet), count/2),
		firstOfEachClause(lists.Filter(slices.Concat(aimed, n.instances), isUnmet), count/2),
	))
}

// bySimplestOthers sorts instances by the least simple of their calls beside n. Those with no other come first.
func (n *node) bySimplestOthers(instances []*instance) []*instance {
	var alone, tied []*instance
	leastSimple := map[*instance]*node{}
	for _, in := range instances {
		others := n.without(in.calls)
		if len(others) == 0 {
			alone = append(alone, in)
			continue
		}
		tied = append(tied, in)
		leastSimple[in] = slices.MaxFunc(others, simplerFirst)
	}
	slices.SortStableFunc(tied, func(a, b *instance) int { return simplerFirst(leastSimple[a], leastSimple[b]) })
	return append(alone, tied...)
}

func (n *node) without(nodes []*node) []*node {
	return lists.Filter(nodes, func(other *node) bool { return other != n })
}

func firstOfEachClause(instances []*instance, count int) []*instance {
	taken := map[*bridge.Clause]int{}
	return lists.Filter(instances, func(in *instance) bool {
		taken[in.Clause]++
		return taken[in.Clause] <= count
	})
}

// attempt is a case that may reject a wrong answer.
type attempt struct {
	bridge.Case
	node   *node
	answer *wrongAnswer
}

// attemptsOn pairs some instances with each wrong answer of a node that needs more rejections.
func (g *Graph) attemptsOn(n *node, instances []*instance) []attempt {
	isEnough := func(other *node) bool { return n.depth == quick && g.isAssumed(other, n) }
	var attempts []attempt
	for _, answer := range n.wrong {
		if answer.isRejectedGiven(isEnough) {
			continue
		}
		standIn := &bridge.StandIn{Calls: []bridge.Call{n.answering(answer.result)}}
		for _, in := range instances {
			c := in.with(standIn)
			c.IsThorough = n.depth == thorough
			attempts = append(attempts, attempt{Case: c, node: n, answer: answer})
		}
	}
	return attempts
}

// try runs attempts, and notes each rejection. A case that was not decided is none.
func (g *Graph) try(ctx context.Context, attempts []attempt) error {
	checks, err := g.run(ctx, lists.Map(attempts, func(at attempt) bridge.Case { return at.Case }))
	if err != nil {
		return err
	}
	for i, check := range checks {
		n, answer := attempts[i].node, attempts[i].answer
		switch {
		case n.keptItsAnswerIn(check):
			n.wrong = slices.DeleteFunc(n.wrong, func(other *wrongAnswer) bool { return other == answer })
		case check.Status == value.Returned && check.IsFalse:
			answer.rejections = append(answer.rejections, n.without(g.nodesOf(check.Calls)))
		}
	}
	return nil
}

// keptItsAnswerIn reports whether a case that was given a wrong answer for n got the model's own. That happens where
// the model's type cannot hold the wrong one, as a Nat cannot hold -1.
func (n *node) keptItsAnswerIn(check bridge.Check) bool {
	return slices.ContainsFunc(check.Calls, func(call bridge.Call) bool {
		isOwn := call.Model == n.call.Model && call.Input.Wire() == n.call.Input.Wire()
		return isOwn && !judge.DiffersBeyondMessages(n.call.Result, call.Result)
	})
}

// isRejectedGiven reports whether the answer makes a case false whose other calls are all anchored.
func (w *wrongAnswer) isRejectedGiven(isAnchored func(*node) bool) bool {
	_, isRejected := w.rejectionGiven(isAnchored)
	return isRejected
}

func (w *wrongAnswer) rejectionGiven(isAnchored func(*node) bool) (others []*node, isRejected bool) {
	for _, others := range w.rejections {
		if lists.All(others, isAnchored) {
			return others, true
		}
	}
	return nil, false
}
