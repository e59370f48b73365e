package generators

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxLayouts is how many are ever taken, and maxLayoutSize is the size of the largest input that may give one.
	maxLayouts    = 12
	maxLayoutSize = 80
	// exampleTurns is how many turns an example's layout gets for each of another's.
	exampleTurns = 3
	// One input in layoutOdds is made from a layout, until there have been maxLayoutTries. That is enough to find a
	// corner that one input in 500 hits.
	layoutOdds     = 8
	maxLayoutTries = 6000
	// A layout of which this many inputs have returned, and none has raised, has no ends to find.
	enoughReturned = 40
)

// layouts has the mutate.Layout of each example, and of the first inputs that returned in some new way.
type layouts struct {
	// turns has those that are still of use, each as often as it is to be picked.
	turns []*layout
	// taken counts all that there have been, and tries the inputs that were made from them.
	taken, tries int
}

type layout struct {
	*mutate.Layout
	// size is the length of the wire form, which all its inputs share.
	size    int
	endings endingCounts
}

func (ls *layouts) haveTurn() bool { return len(ls.turns) > 0 && ls.tries < maxLayoutTries }

// learn takes in an answered input. If its layout is new, that gets some number of turns, which may be 0.
func (ls *layouts) learn(o *Observation, turns int) {
	size, end := o.Input.Size(), o.ending()
	mayBeAdded := turns > 0 && end == returned && ls.taken < maxLayouts && size <= maxLayoutSize
	mayBeKnown := ls.haveTurn() && slices.ContainsFunc(ls.turns, func(s *layout) bool { return s.size == size })
	if !mayBeAdded && !mayBeKnown {
		return
	}
	given := mutate.LayoutOf(o.Input.Args())
	if given == nil {
		return
	}
	at := slices.IndexFunc(ls.turns, func(s *layout) bool { return s.IsLike(given) })
	switch {
	case at >= 0:
		ls.count(ls.turns[at], given, end)
	case mayBeAdded:
		ls.taken++
		ls.turns = append(ls.turns, slices.Repeat([]*layout{{Layout: given, size: size}}, turns)...)
	}
}

// count notes how an input of a known layout has ended.
func (ls *layouts) count(known *layout, given *mutate.Layout, end ending) {
	known.endings[end]++
	if end == returned {
		known.Widen(given)
	}
	if known.endings[returned] == enoughReturned && known.endings[raised] == 0 {
		ls.turns = slices.DeleteFunc(ls.turns, func(s *layout) bool { return s == known })
	}
}

// fromLayout makes an input of one of the layouts. It reports false if the types refuse it.
func (s *stream) fromLayout() (value.Input, bool) {
	layouts := &s.guidance.layouts
	layouts.tries++
	ok := s.mutator.FillIn(draw.Pick(s.Drawer, layouts.turns).Layout)
	return value.Call(s.mutator.Args...), ok
}

// turnsOfLayout returns how many the layout of an input deserves.
func turnsOfLayout(isExample, isInteresting bool) int {
	switch {
	case isExample:
		return exampleTurns
	case isInteresting:
		return 1
	}
	return 0
}
