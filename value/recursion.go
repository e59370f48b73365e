package value

import "slices"

// Recursion is a union with a name, by which its own alternatives may mention it. The type of nested lists of ints is:
//
//	nest := &Recursion{Name: "Nest"}
//	nest.Alternatives = []Type{{Kind: Int}, {Kind: List, Parts: []Type{{Recursion: nest}}}}
//
// It must have a finite member, and may mention itself only inside a container or an object.
type Recursion struct {
	Name         string
	Alternatives []Type
}

// Alternatives returns those of a union, which may be recursive. Any other type has none.
func (t *Type) Alternatives() []Type {
	switch {
	case t.Recursion != nil:
		return t.Recursion.Alternatives
	case t.Kind == Invalid:
		return t.Parts
	}
	return nil
}

// Mentions reports whether t, or a type at any depth in it, meets a condition. It enters each Recursion once.
func (t *Type) Mentions(meets func(*Type) bool) bool {
	var entered []*Recursion
	return t.mentions(meets, &entered)
}

func (t *Type) mentions(meets func(*Type) bool, entered *[]*Recursion) bool {
	if meets(t) {
		return true
	}
	parts := t.Parts
	if t.Recursion != nil && !slices.Contains(*entered, t.Recursion) {
		*entered = append(*entered, t.Recursion)
		parts = t.Recursion.Alternatives
	}
	for i := range parts {
		if parts[i].mentions(meets, entered) {
			return true
		}
	}
	return false
}

// Endless is the LeastHeight of a type that has no finite member.
const Endless = 1 << 20

// LeastHeight returns the fewest members of recursive types that lie one inside the other in a member of t. That is 0
// for a list of trees, which may be empty, and 1 for a tree that may be a leaf.
func (t *Type) LeastHeight() int { return t.leastHeight(nil) }

// leastHeight takes the recursions around t. The lowest member of one does not hold another member of the same.
func (t *Type) leastHeight(around []*Recursion) int {
	switch {
	case t.Recursion != nil:
		if slices.Contains(around, t.Recursion) {
			return Endless
		}
		union := Type{Parts: t.Recursion.Alternatives}
		return min(1+union.leastHeight(append(around, t.Recursion)), Endless)
	case t.Kind == Invalid && len(t.Parts) > 0:
		least := Endless
		for i := 0; i < len(t.Parts) && least > 0; i++ {
			least = min(least, t.Parts[i].leastHeight(around))
		}
		return least
	case t.Fixed, t.Kind == Object, t.MinLen > 0:
		most := 0
		for i := range t.Parts {
			most = max(most, t.Parts[i].leastHeight(around))
		}
		return most
	}
	return 0
}

// Depth returns how many containers and objects lie around the innermost part of v. That of [[1], 2] is 2. It counts no
// further than the deepest value that can be read.
func (v Value) Depth() int {
	var s scanner
	s.skip(v.wire, 0, 0)
	return s.deepest
}
