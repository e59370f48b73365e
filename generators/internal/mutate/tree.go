package mutate

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// This file has the operators for members of recursive types. The others choose a part by tossing a coin at each
// level, and so seldom get deep. These choose among all subtrees alike.

// treeOdds says that one operator in so many is one of these, if the parameters have trees.
const treeOdds = 3

// maxSubtrees bounds the subtrees that are listed, so that an edit of a large input stays cheap.
const maxSubtrees = 200

// subtree is a tree at any depth in some arguments.
type subtree struct {
	// path has the index of an argument, and then that of an item at each depth.
	path      []int
	recursion *value.Recursion
	value     value.Value
}

// subtreesOf lists the subtrees in some values, whose types are those at the same indices.
func subtreesOf(types []value.Type, values []value.Value) (found []subtree) {
	for i := range min(len(types), len(values)) {
		found = appendSubtrees(found, []int{i}, &types[i], values[i])
	}
	return found
}

func appendSubtrees(found []subtree, path []int, declared *value.Type, v value.Value) []subtree {
	if len(found) >= maxSubtrees || !domain.HoldsTrees(declared) || domain.IsUndeclaredObject(declared, v) {
		return found
	}
	if r := domain.RecursionOf(declared, v); r != nil {
		found = append(found, subtree{path: slices.Clone(path), recursion: r, value: v})
	}
	actual := domain.AlternativeOf(declared, v)
	for i, item := range v.Items() {
		found = appendSubtrees(found, append(path, i), actual.Part(i), item)
	}
	return found
}

// onSubtree makes an operator from an edit, which gives a new value for a subtree or else noValue.
func onSubtree(edit func(m *Mutator, s subtree) value.Value) func(*Mutator) bool {
	return func(m *Mutator) bool {
		subtrees := subtreesOf(m.Params, m.Args)
		if len(subtrees) == 0 {
			return false
		}
		s := pick(m, subtrees)
		edited := edit(m, s)
		replace := func(*value.Type, value.Value) value.Value { return edited }
		arg := s.path[0]
		return m.setArg(arg, editAt(&m.Params[arg], m.Args[arg], s.path[1:], replace))
	}
}

func (m *Mutator) redrawSubtree(s subtree) value.Value {
	return m.Value(&value.Type{Recursion: s.recursion}, len(s.path))
}

// wrapSubtree puts a subtree one level deeper, or a few. A comparison that was missed may have been of a depth, so it
// also goes as much deeper as one was missed by.
func (m *Mutator) wrapSubtree(s subtree) value.Value {
	times := pick(m, []int{1, 1, 1, 2, 3})
	if len(m.Comparisons) > 0 && m.OneIn(4) {
		missed := pick(m, m.Comparisons)
		distance := max(missed.Left, missed.Right) - min(missed.Left, missed.Right)
		if 0 < distance && distance <= domain.MaxTreeDepth {
			times = int(distance) + m.Intn(2)
		}
	}
	return m.Wrap(s.recursion, s.value, times, domain.MaxTreeDepth-len(s.path)+1)
}

// hoistSubtree replaces a subtree by one of its own.
func (m *Mutator) hoistSubtree(s subtree) value.Value {
	return m.likeAmong(s, subtreesOf([]value.Type{{Recursion: s.recursion}}, []value.Value{s.value}))
}

// spliceSubtree replaces a subtree by one from another input, or from elsewhere in this one.
func (m *Mutator) spliceSubtree(s subtree) value.Value {
	from := m.Args
	if !m.OneIn(3) {
		from = m.Donor()
	}
	return m.likeAmong(s, subtreesOf(m.Params, from))
}

// likeAmong returns one of some subtrees that could take the place of s and differs from it, or noValue. It goes by
// the type's name, since two parameters each have a Recursion of their own.
func (m *Mutator) likeAmong(s subtree, others []subtree) value.Value {
	others = slices.DeleteFunc(others, func(other subtree) bool {
		return other.recursion.Name != s.recursion.Name || other.value == s.value
	})
	if len(others) == 0 {
		return noValue
	}
	return pick(m, others).value
}
