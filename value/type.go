package value

import (
	"math/big"
	"slices"
	"strings"
)

// Type is a set of values. The zero Type holds every value.
type Type struct {
	// Kind is the kind of every member, or Invalid for a union or any value.
	Kind Kind
	// Class is the class of an Object.
	Class string
	// Parts are the type of a container's items, a Dict's key and value, each
	// field of a Fixed tuple, what is observed of an Object, or the alternatives
	// of a union.
	Parts []Type
	// Fixed marks a Tuple with one field for each part.
	Fixed bool
	// Only, if it is a value, is the only member.
	Only Value
	// Min and Max bound an Int, or each code point of a Str. Nil is no bound.
	Min, Max *big.Int
	// MinLen and MaxLen bound a length. A nil MaxLen is no bound.
	MinLen int
	MaxLen *int
	// NoSurrogates keeps lone surrogates out of a Str.
	NoSurrogates bool
	// Optional marks a parameter that may be left out, with all that follow it.
	Optional bool
}

// Part returns the type of the item at index i of a member's Items.
func (t *Type) Part(i int) *Type {
	if t.Kind == Invalid {
		return t
	}
	return &t.Parts[i%len(t.Parts)]
}

// Contains reports whether v is a member that Python can build.
func (t *Type) Contains(v Value) bool {
	kind := v.Kind()
	switch {
	case t.Only != Value{}:
		return v == t.Only
	case t.Kind == Invalid && len(t.Parts) > 0:
		for i := range t.Parts {
			if t.Parts[i].Contains(v) {
				return true
			}
		}
		return false
	case t.Kind != Invalid && kind != t.Kind, kind == Object && t.Kind == Object && v.Class() != t.Class:
		return false
	}
	if t.MinLen > 0 || t.MaxLen != nil {
		if n := v.Len(); n < t.MinLen || t.MaxLen != nil && n > *t.MaxLen {
			return false
		}
	}
	switch kind {
	case None, Bool, Float, Bytes:
		return true
	case Int:
		return t.holdsInt(v)
	case Str:
		return t.holdsStr(v)
	}
	if t.Fixed && len(t.Parts) > 0 && !strings.HasPrefix(v.wire[headerSize:], t.Parts[0].Only.wire) {
		return false // A union of many labelled tuples is searched without taking v apart.
	}
	if kind == Object && t.Kind == Object {
		return t.Parts[0].Contains(Value{v.wire[len(objectPrefix)+headerSize+len(t.Class):]})
	}
	items := v.Items()
	if t.Fixed && len(items) != len(t.Parts) {
		return false
	}
	for i, item := range items {
		if !t.Part(i).Contains(item) {
			return false
		}
	}
	return distinctKeys(kind, items)
}

func (t *Type) holdsInt(v Value) bool {
	if t.Min == nil && t.Max == nil {
		return true
	}
	if n, ok := v.Int64(); ok {
		return t.within(big.NewInt(n))
	}
	return t.within(v.BigInt())
}

func (t *Type) within(n *big.Int) bool {
	return (t.Min == nil || t.Min.Cmp(n) <= 0) && (t.Max == nil || n.Cmp(t.Max) <= 0)
}

func (t *Type) holdsStr(v Value) bool {
	if t.Min == nil && t.Max == nil && (!t.NoSurrogates || !strings.Contains(v.Text(), "\xed")) {
		return true
	}
	runes := v.Runes()
	if t.NoSurrogates && slices.ContainsFunc(runes, func(r rune) bool { return 0xD800 <= r && r <= 0xDFFF }) {
		return false
	}
	return len(runes) == 0 || t.within(big.NewInt(int64(slices.Min(runes)))) && t.within(big.NewInt(int64(slices.Max(runes))))
}

func distinctKeys(kind Kind, items []Value) bool {
	if kind != Dict && kind != Set && kind != FrozenSet {
		return true
	}
	seen := make(map[Value]bool, len(items))
	for i, item := range items {
		if kind == Dict && i%2 == 1 {
			continue
		}
		key, ok := item.Key()
		if !ok || seen[key] {
			return false
		}
		seen[key] = true
	}
	return true
}

// Accepts reports whether args are arguments for these parameters.
func Accepts(params []Type, args []Value) bool {
	if len(args) > len(params) || len(args) < len(params) && !params[len(args)].Optional {
		return false
	}
	for i, arg := range args {
		if !params[i].Contains(arg) {
			return false
		}
	}
	return true
}

// String returns the type much as Python's annotations would, without its bounds.
func (t Type) String() string {
	parts := make([]string, len(t.Parts))
	for i, part := range t.Parts {
		parts[i] = part.String()
	}
	switch {
	case t.Only != Value{}:
		return t.Only.String()
	case t.Kind == Invalid && len(parts) == 0:
		return "object"
	case t.Kind == Invalid:
		return strings.Join(parts, " | ")
	case t.Kind == Object:
		return strings.Trim(t.Class, "<>")
	case len(parts) == 0:
		return t.Kind.String()
	case t.Kind == Tuple && !t.Fixed:
		parts = append(parts, "...")
	}
	return t.Kind.String() + "[" + strings.Join(parts, ", ") + "]"
}

// Narrow tightens Min and Max to lie within these bounds. Nil is no bound.
func (t *Type) Narrow(least, most *big.Int) {
	if least != nil && (t.Min == nil || t.Min.Cmp(least) < 0) {
		t.Min = least
	}
	if most != nil && (t.Max == nil || t.Max.Cmp(most) > 0) {
		t.Max = most
	}
}

func only(text string) Type { return Type{Kind: Str, Only: NewText(Str, text)} }

// ObjectType returns the type of the objects of a class of which a tuple of these fields is observed.
func ObjectType(class string, fields ...Type) Type {
	return Type{Kind: Object, Class: class, Parts: []Type{{Kind: Tuple, Fixed: true, Parts: fields}}}
}

// CodeType returns the type of the Expressions or Statements that have this text.
func CodeType(class, text string, parts ...Type) Type {
	return ObjectType(class, append([]Type{only(text)}, parts...)...)
}

// HostileType returns the type of the Hostile objects whose hook takes up to two of these actions.
func HostileType(hook string, actions []string, stoodFor Type) Type {
	var action Type
	for _, name := range actions {
		action.Parts = append(action.Parts, only(name))
	}
	return ObjectType(Hostile, only(hook), Type{Kind: List, Parts: []Type{action}, MaxLen: new(2)}, stoodFor)
}

// SequenceType returns the type of the last argument of a call sequence, which is a list of these statements.
func SequenceType(statements []Type) Type {
	const longest = 12
	return Type{Kind: List, Parts: []Type{{Parts: statements}}, MinLen: 1, MaxLen: new(longest)}
}
