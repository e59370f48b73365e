package draw

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// A tree is drawn in one of two ways.
//
// A bushy one is drawn from the root, with a number of branches to spend. A node that has some takes a constructor that
// holds trees, and pays one. Each of its subtrees then gets a random share of the rest. A node that has none is a leaf.
// With three branches, a JSON value may become [{'a': 1}, None, [True]].
//
// That seldom goes deep, so a chain is drawn from the inside, by wrapping a small tree again and again: 1 becomes [1],
// then {'a': [1]}, and then [None, {'a': [1]}].
//
// In half of all inputs only some constructors are enabled. The others then come up far more often than their share,
// also at depth and inside each other.

const (
	// maxBushyDepth is where a bushy tree is closed, whatever it has left. An object takes two levels and counts as
	// one, so it is under half of domain.MaxTreeDepth.
	maxBushyDepth = 36
	// One tree in shortChainOdds is a chain of up to shortChain nodes. A long one takes as long to run as fifty other
	// inputs, so it is rarer.
	shortChain, shortChainOdds = 12, 6
	longChainOdds              = 150
)

// branchesAt is the most branches that a tree has at each scale.
var branchesAt = [...]int{Tiny: 3, Small: 6, Medium: 12, Large: 80, Huge: 400}

// growth is the state of the tree that is being drawn.
type growth struct {
	isGrowing bool
	// branches is how many the current node may still spend.
	branches int
	// isClosing is set while a leaf is drawn. It holds as few trees as its type allows.
	isClosing bool
}

// tree draws a member of a recursive type.
func (d *Drawer) tree(t *value.Type, depth int) value.Value {
	if d.isGrowing {
		return d.node(t, d.Position(d.branches), depth)
	}
	wraps := 0
	switch {
	case d.room <= 0:
	case d.Scale >= Medium && d.OneIn(longChainOdds):
		wraps = domain.MaxTreeDepth/3 + d.Position(2*domain.MaxTreeDepth/3)
	case d.OneIn(shortChainOdds):
		wraps = 1 + d.Intn(shortChain)
	}
	branches := d.Intn(1 + min(branchesAt[d.Scale], max(d.room, 0)))
	if wraps > 0 {
		branches = d.Intn(2)
	}
	d.room -= branches + wraps
	d.growth = growth{isGrowing: true, branches: branches}
	root := d.node(t, branches, depth)
	d.growth = growth{}
	// Each container around the tree may be an object, which takes two levels.
	return d.Wrap(t.Recursion, root, wraps, domain.MaxTreeDepth-2*depth)
}

// node draws a tree that may spend a share of the branches that are left. It gives back those that it does not.
func (d *Drawer) node(t *value.Type, share, depth int) value.Value {
	kept := d.branches - share
	wasClosing := d.isClosing
	d.branches = share
	d.isClosing = wasClosing || share == 0 || depth >= maxBushyDepth

	constructors := t.Recursion.Alternatives
	var choices []int
	if !d.isClosing {
		d.branches--
		choices = indicesWhere(constructors, domain.HoldsTrees)
	}
	if len(choices) == 0 {
		choices = domain.Lowest(constructors)
	}
	drawn := d.Value(&constructors[d.enabledConstructor(choices)], depth)

	d.branches += kept
	d.isClosing = wasClosing
	return drawn
}

// subtreeCount draws the length of a container of trees inside a tree. Most are short, so that the tree goes deep.
func (d *Drawer) subtreeCount(t *value.Type) int {
	switch {
	case d.isClosing:
		return t.MinLen
	case d.OneIn(12):
		return max(t.MinLen, min(d.lengthAtScale(), d.room))
	}
	return max(t.MinLen, Pick(d, []int{1, 1, 1, 2, 2, 3, 4}))
}

// enabledConstructor picks one of some indices, most often among those that the input has enabled.
func (d *Drawer) enabledConstructor(indices []int) int {
	// With half enabled, this many tries miss once in 16 times.
	const tries = 4
	if !d.hasConstructors {
		d.hasConstructors = true
		if d.RandBool() {
			d.disabledConstructors = d.Uint64()
		}
	}
	index := Pick(d, indices)
	for try := 1; try < tries && d.disabledConstructors>>(index%64)&1 != 0; try++ {
		index = Pick(d, indices)
	}
	return index
}

func indicesWhere(types []value.Type, holds func(*value.Type) bool) (indices []int) {
	for i := range types {
		if holds(&types[i]) {
			indices = append(indices, i)
		}
	}
	return indices
}

// Wrap puts a tree inside another of its type, some number of times. It stops before the tree is deeper than maxDepth.
func (d *Drawer) Wrap(r *value.Recursion, tree value.Value, times, maxDepth int) value.Value {
	constructors := &value.Type{Parts: r.Alternatives}
	if times == 0 || !domain.LeadsTo(constructors, r, nil) {
		return tree
	}
	// All else in a chain is a small leaf.
	scale, outer := d.Scale, d.growth
	d.Scale = Tiny
	d.growth = growth{isGrowing: true, isClosing: true}
	for range times {
		wrapped := d.around(constructors, hole{recursion: r, tree: tree})
		if wrapped.Depth() > maxDepth {
			break
		}
		tree = wrapped
	}
	d.Scale, d.growth = scale, outer
	return tree
}

// hole is a tree that is looking for a place.
type hole struct {
	recursion *value.Recursion
	tree      value.Value
	// passed are the other recursive types on the way there. None is entered twice, so the way has an end.
	passed []*value.Recursion
}

// around draws a member of t that holds the tree. The type must lead to it.
func (d *Drawer) around(t *value.Type, h hole) value.Value {
	if t.Recursion == h.recursion {
		return h.tree
	}
	parts := t.Parts
	if t.Recursion != nil {
		h.passed = append(slices.Clip(h.passed), t.Recursion)
		parts = t.Recursion.Alternatives
	}
	ways := indicesWhere(parts, func(part *value.Type) bool { return domain.LeadsTo(part, h.recursion, h.passed) })
	if domain.IsUnion(t) {
		return d.around(&parts[d.enabledConstructor(ways)], h)
	}
	way := Pick(d, ways)
	entries := max(t.MinLen, 1)
	if (t.Kind == value.List || t.Kind == value.Tuple) && !t.Fixed && d.OneIn(4) {
		entries++
	}
	items := make([]value.Value, entries*len(parts))
	at := d.Intn(entries)*len(parts) + way
	for i := range items {
		if i == at {
			items[i] = d.around(t.Part(i), h)
		} else {
			items[i] = d.Value(t.Part(i), maxNesting)
		}
	}
	if t.Kind == value.Object {
		return value.NewObject(t.Class, items[0])
	}
	// The tree may have become a key that cannot be hashed.
	d.mayBeMistyped = d.mayBeMistyped || t.MaxLen != nil || t.Kind > value.List && (way == 0 || entries > 1)
	return value.NewContainer(t.Kind, items...)
}
