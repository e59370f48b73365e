package object

import (
	"cmp"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// deepestAim is how many calls before the one that is aimed at are worked backwards. Few statements chain more.
	deepestAim = 3
	// waysPerArrival is how many of the ways to make one such call are followed.
	waysPerArrival = 3
)

// For returns the checker that varies one member. The inputs of its cases have states, and no sequences.
func (o *Object) For(model int) checker.Checker {
	ch := o.checker
	ch.Varied = model
	ch.Runner = aiming{Runner: ch.Runner, object: o, member: o.members[model]}
	return ch
}

// aiming is a runner that works backwards from the calls of one member.
type aiming struct {
	checker.Runner
	object *Object
	member *member
}

func (a aiming) IsTransparent(clause *bridge.Clause) bool {
	return a.Runner.IsTransparent(clause.About(a.member.model))
}

func (a aiming) Calling(clause *bridge.Clause, in value.Input) []value.Input {
	return a.Runner.Calling(clause.About(a.member.model), in)
}

// Reaching also works backwards through the calls that lead to the state. To make `pop (push x s)` call pop on
// ([1, 2],), it takes a call that is known to leave that state, such as push 2 on ([1],), and has the clause make that.
func (a aiming) Reaching(clause *bridge.Clause, in value.Input) [][]value.Value {
	return a.reaching(clause, in, deepestAim)
}

func (a aiming) reaching(clause *bridge.Clause, in value.Input, depth int) []checker.Partial {
	about := clause.About(a.member.model)
	direct := a.Runner.Reaching(about, in)
	if depth == 0 || len(direct) == 0 || a.member.IsMaker || !about.FollowsCall() {
		return direct
	}
	known := a.object.states[in.Args()[0]]
	if known == nil {
		return direct
	}
	var indirect []checker.Partial
	for _, arrival := range known.arrivals {
		earlier := a
		earlier.member = a.object.members[arrival.Model]
		for _, way := range lists.First(earlier.reaching(clause, arrival.Input, depth-1), waysPerArrival) {
			indirect = append(indirect, overlaid(way, direct[len(direct)-1]))
		}
	}
	return distinct(slices.Concat(direct[:1], indirect, direct[1:]))
}

// overlaid returns the values of one partial assignment, and those of another for the variables that it leaves open.
func overlaid(top, below checker.Partial) checker.Partial {
	both := slices.Clone(top)
	for slot, v := range below {
		both[slot] = cmp.Or(both[slot], v)
	}
	return both
}

func distinct(partials []checker.Partial) (kept []checker.Partial) {
	for _, partial := range partials {
		if !slices.ContainsFunc(kept, func(old checker.Partial) bool { return slices.Equal(old, partial) }) {
			kept = append(kept, partial)
		}
	}
	return kept
}
