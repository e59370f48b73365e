package domain

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// A member of a recursive type is called a tree, and the trees inside it are its subtrees.

// MaxTreeDepth is the greatest value.Value.Depth of a tree that is drawn or mutated. Both workers stop at 100 levels,
// which leaves an outcome ten more than its arguments have.
const MaxTreeDepth = 90

// HoldsTrees reports whether a member of t may be a tree, or hold one.
func HoldsTrees(t *value.Type) bool {
	if t.Recursion != nil {
		return true
	}
	for i := range t.Parts {
		if HoldsTrees(&t.Parts[i]) {
			return true
		}
	}
	return false
}

// TakesTrees reports whether some parameter HoldsTrees.
func TakesTrees(params []value.Type) bool { return HoldsTrees(&value.Type{Parts: params}) }

// RecursionOf returns the recursive type that v has in a place of type t, or nil. So in a place for None or a tree,
// it is nil for None.
func RecursionOf(t *value.Type, v value.Value) *value.Recursion {
	if t.Recursion != nil || !IsUnion(t) || !HoldsTrees(t) {
		return t.Recursion
	}
	if alternative := holderAmong(t.Parts, v); alternative != nil {
		return RecursionOf(alternative, v)
	}
	return nil
}

// holderAmong returns the first of some alternatives that holds v, or nil.
//
// If that HoldsTrees, and no other could hold v, it looks no deeper than v's label. A walk down a tree asks this at
// each level, and would otherwise take time by the cube of the depth.
func holderAmong(alternatives []value.Type, v value.Value) *value.Type {
	for i := range alternatives {
		alternative := &alternatives[i]
		if HoldsTrees(alternative) && isOnlyCandidate(alternatives, i, v) || alternative.Contains(v) {
			return alternative
		}
	}
	return nil
}

func isOnlyCandidate(alternatives []value.Type, index int, v value.Value) bool {
	// An object is always checked in full, since its type says which of its fields are code.
	if v.Kind() == value.Object || !mayHold(&alternatives[index], v) {
		return false
	}
	return !slices.ContainsFunc(alternatives[index+1:], func(other value.Type) bool { return mayHold(&other, v) })
}

// mayHold reports whether t has members of v's kind, and for a record, of its length and label.
func mayHold(t *value.Type, v value.Value) bool {
	switch {
	case IsUnion(t):
		return slices.ContainsFunc(Alternatives(t), func(other value.Type) bool { return mayHold(&other, v) })
	case t.Kind != v.Kind():
		return false
	case !t.Fixed:
		return true
	}
	if v.Len() != len(t.Parts) {
		return false
	}
	return len(t.Parts) == 0 || !IsSingleton(&t.Parts[0]) || v.Items()[0] == t.Parts[0].Only
}

// Lowest returns the indices of the alternatives that have the least value.Type.LeastHeight. To choose among only
// those, and to leave each list of trees empty, brings any tree to an end.
func Lowest(alternatives []value.Type) (indices []int) {
	least := value.Endless
	for i := range alternatives {
		height := alternatives[i].LeastHeight()
		if height < least {
			least = height
			indices = indices[:0]
		}
		if height == least {
			indices = append(indices, i)
		}
	}
	return indices
}

// LeadsTo reports whether a member of t can be, or hold, a tree of one type without being inside any of some others.
func LeadsTo(t *value.Type, target *value.Recursion, avoided []*value.Recursion) bool {
	avoided = slices.Clip(avoided)
	var leads func(t *value.Type) bool
	leads = func(t *value.Type) bool {
		if t.Recursion == target {
			return true
		}
		parts := t.Parts
		if t.Recursion != nil && !slices.Contains(avoided, t.Recursion) {
			avoided = append(avoided, t.Recursion)
			parts = t.Recursion.Alternatives
		}
		for i := range parts {
			if leads(&parts[i]) {
				return true
			}
		}
		return false
	}
	return leads(t)
}
