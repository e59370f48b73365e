// Package domain answers the questions about types and their members that
// drawing, mutation and shrinking have in common. It makes no random choice.
package domain

import (
	"math/big"
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

// Atoms are the types whose members hold no other value.
var Atoms = []value.Type{
	{Kind: value.None}, {Kind: value.Bool}, {Kind: value.Int},
	{Kind: value.Float}, {Kind: value.Str}, {Kind: value.Bytes},
}

// anyAlternatives are what a value of any type is drawn as. Ints and strs are there twice, as the commonest.
var anyAlternatives = func() []value.Type {
	var anyValue value.Type
	key := value.Type{Parts: slices.Clone(Atoms)}
	key.Parts = append(key.Parts, value.Type{Kind: value.Tuple, Parts: []value.Type{key}})
	return slices.Concat(Atoms, []value.Type{
		{Kind: value.Int},
		{Kind: value.Str},
		{Kind: value.Tuple, Parts: []value.Type{anyValue}},
		{Kind: value.List, Parts: []value.Type{anyValue}},
		{Kind: value.Dict, Parts: []value.Type{key, anyValue}},
		{Kind: value.Set, Parts: []value.Type{key}},
		{Kind: value.FrozenSet, Parts: []value.Type{key}},
	})
}()

// IsUnion reports whether t is a union, which may be recursive, or the type of any value.
func IsUnion(t *value.Type) bool { return t.Kind == value.Invalid }

// IsAny reports whether t is the type of any value.
func IsAny(t *value.Type) bool { return IsUnion(t) && len(t.Parts) == 0 && t.Recursion == nil }

// IsSingleton reports whether t has t.Only as its one member.
func IsSingleton(t *value.Type) bool { return t.Only != value.Value{} }

// Alternatives returns the types that a member of a union may have.
func Alternatives(union *value.Type) []value.Type {
	if IsAny(union) {
		return anyAlternatives
	}
	return union.Alternatives()
}

// AlternativeOf returns the first alternative of a union that holds v, or the
// type of any value if none does. If t is no union, it returns t.
func AlternativeOf(t *value.Type, v value.Value) *value.Type {
	if !IsUnion(t) {
		return t
	}
	if holder := holderAmong(Alternatives(t), v); holder != nil {
		return AlternativeOf(holder, v)
	}
	return &value.Type{}
}

// IsUndeclaredObject reports whether v is an object that no object type among the alternatives of t holds.
//
// No edit may look inside such an object, or make one. The type of any value
// holds it, but only an object type says which of its fields may change. The
// first field of an Expression, for one, is code that CPython will run.
func IsUndeclaredObject(t *value.Type, v value.Value) bool {
	if v.Kind() != value.Object {
		return false
	}
	if IsUnion(t) {
		return AlternativeOf(t, v).Kind != value.Object
	}
	return !t.Contains(v)
}

// CharRange returns the least and the greatest code point, or byte, that a text
// of this type may hold. If it may hold none, least is the greater.
func CharRange(t *value.Type) (least, most rune) {
	last := rune(unicode.MaxRune)
	if t.Kind == value.Bytes {
		last = 0xFF
	}
	most = last
	if t.Min != nil {
		least = clamp(t.Min, 0, last+1)
	}
	if t.Max != nil {
		most = clamp(t.Max, -1, last)
	}
	return least, most
}

func clamp(n *big.Int, least, most rune) rune {
	switch {
	case n.IsInt64():
		return rune(min(max(n.Int64(), int64(least)), int64(most)))
	case n.Sign() < 0:
		return least
	}
	return most
}
