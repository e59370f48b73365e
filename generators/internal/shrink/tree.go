package shrink

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// This file has the passes for members of recursive types.

// treePasses are those for an input that may hold trees. Hoisting is first, since it can drop most of one in a step.
var treePasses = slices.Concat([]pass{hoistSubtrees}, passes, []pass{changeConstructors, moveSubtrees, searchShapes})

func (p *place) isTree() bool { return !p.isChar() && domain.RecursionOf(p.declared, p.value) != nil }

// inside returns those of some places, in the order of placesOf, that lie in the one at an index.
func inside(places []*place, index int) []*place {
	end := index + 1
	for end < len(places) && places[end].isWithin(places[index]) {
		end++
	}
	return places[index+1 : end]
}

// hoistSubtrees replaces each tree by each of its subtrees. From [{'a': [1]}] it makes {'a': [1]}, [1], 1 and [[1]].
func hoistSubtrees(places []*place, try offer) {
	trees := where(places, (*place).isTree)
	for i, outer := range trees {
		for _, inner := range inside(trees, i) {
			if !try(outer.argsWith(inner.value)) {
				return
			}
		}
	}
}

// changeConstructors puts a subtree into the simplest node of each constructor, in the place of a tree that holds it.
// From {'a': [1]} it makes [[1]], which is as deep.
func changeConstructors(places []*place, try offer) {
	trees := where(places, (*place).isTree)
	for i, outer := range trees {
		constructors := &value.Type{Parts: domain.RecursionOf(outer.declared, outer.value).Alternatives}
		for _, inner := range atMost(maxPaired, inside(trees, i)) {
			for _, node := range simplestAround(constructors, inner.value) {
				if !try(outer.argsWith(node)) {
					return
				}
			}
		}
	}
}

// simplestAround returns the simplest member of a type that holds a tree, for each place where one can be.
func simplestAround(t *value.Type, tree value.Value) (members []value.Value) {
	if t.Recursion != nil {
		return []value.Value{tree}
	}
	for i := range t.Parts {
		for _, part := range simplestAround(&t.Parts[i], tree) {
			members = append(members, simplestWith(t, i, part))
		}
	}
	return members
}

// simplestWith returns the simplest member of a type in which one of its parts has a given value.
func simplestWith(t *value.Type, index int, part value.Value) value.Value {
	switch t.Kind {
	case value.Invalid:
		return part
	case value.Object:
		return value.NewObject(t.Class, part)
	}
	items := make([]value.Value, len(t.Parts))
	for i := range items {
		items[i] = simplestMember(&t.Parts[i])
	}
	items[index] = part
	return value.NewContainer(t.Kind, items...)
}

// moveSubtrees swaps two subtrees, or moves one over another and leaves the simplest tree in its place. That gives a
// tree another shape, from which a node may go that could not before.
func moveSubtrees(places []*place, try offer) {
	trees := atMost(2*maxPaired, where(places, (*place).isTree))
	for _, swapped := range swapsAmong(trees) {
		try(swapped)
	}
	for _, from := range trees {
		leaf := simplestMember(from.declared)
		for _, to := range trees {
			if from.isWithin(to) || to.isWithin(from) {
				continue
			}
			if !try(apply(from.set(leaf), to.set(from.value))) {
				return
			}
		}
	}
}

// searchShapes tries what several swaps of subtrees make of a small input, the fewest swaps first. Two trees of one
// size may both fail while none between them does, and one cause should end in one input whichever was found.
func searchShapes(places []*place, try offer) {
	// A binary tree of four nodes has 14 shapes, each with up to 24 orders of its labels.
	const maxShapes = 14 * 24
	root := places[0]
	found := []value.Value{root.value}
	for next := 0; next < len(found) && len(found) < maxShapes; next++ {
		trees := where(placesOf(root.declared.Parts, found[next]), (*place).isTree)
		if len(trees) > maxPaired {
			return
		}
		for _, swapped := range swapsAmong(trees) {
			if slices.Contains(found, swapped) || !value.Accepts(root.declared.Parts, swapped.Items()) {
				continue
			}
			found = append(found, swapped)
			if !try(swapped) {
				return
			}
		}
	}
}

// swapsAmong returns the tuple of arguments after each swap of two trees, of which neither is in the other.
func swapsAmong(trees []*place) (swapped []value.Value) {
	for i, a := range trees {
		for _, b := range trees[i+1:] {
			if a.value != b.value && !b.isWithin(a) {
				swapped = append(swapped, apply(a.set(b.value), b.set(a.value)))
			}
		}
	}
	return swapped
}
