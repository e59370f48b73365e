package value

import (
	"math/big"
	"slices"
	"strings"
	"unicode/utf16"
)

// Type is a set of values. The zero Type holds every well-formed value, as Contains defines that.
type Type struct {
	// Kind is the kind of every member, or Invalid for a union or any value.
	Kind Kind
	// Class is the class of an Object.
	Class string
	// Parts are the type of a container's items, a Dict's key and value, each
	// field of a Fixed tuple, what is observed of an Object, or the alternatives
	// of a union.
	Parts []Type
	// Recursion, if set, makes the type that union. It then has no Kind and no Parts, so a walk over Parts always ends.
	Recursion *Recursion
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
	// Omissible marks a parameter that may be left out by itself, with Omitted in its place. OmittedWith, if positive,
	// is the index of a later one that must then be left out too, or be empty if it stands for *args.
	Omissible   bool
	OmittedWith int
}

// Part returns the type of the item at index i of a member's Items. Where the
// type says nothing of items, that is the type of any value.
func (t *Type) Part(i int) *Type {
	if t.Kind == Invalid {
		return t
	}
	if len(t.Parts) == 0 {
		return &Type{}
	}
	return &t.Parts[i%len(t.Parts)]
}

// Contains reports whether v is a member that Python can build.
//
// For the zero Type, this is the definition of a well-formed value. At every
// depth, the keys of a dict or set must be hashable and unequal in Python, and
// an Expression, Statement, Hostile, Function or Iterator must have the fields
// that its class calls for.
func (t *Type) Contains(v Value) bool {
	if t.Only != (Value{}) {
		return v == t.Only
	}
	if t.Recursion != nil || t.Kind == Invalid && len(t.Parts) > 0 {
		return t.holdsInUnion(v)
	}
	kind := v.Kind()
	if t.Kind != Invalid && kind != t.Kind {
		return false
	}
	if !t.holdsLength(v) {
		return false
	}
	switch kind {
	case Invalid:
		return false
	case None, Bool, Float, Bytes:
		return true
	case Int:
		return t.holdsInt(v)
	case Str:
		return t.holdsStr(v)
	case Object:
		return t.holdsObject(v)
	}
	return t.holdsItems(v)
}

func (t *Type) holdsInUnion(v Value) bool {
	alternatives := t.Alternatives()
	for i := range alternatives {
		if alternatives[i].Contains(v) {
			return true
		}
	}
	return false
}

func (t *Type) holdsLength(v Value) bool {
	if t.MinLen == 0 && t.MaxLen == nil {
		return true // Measuring a str or a dict takes a walk.
	}
	length := v.Len()
	if t.MaxLen != nil && length > *t.MaxLen {
		return false
	}
	return length >= t.MinLen
}

func (t *Type) holdsInt(v Value) bool {
	if t.Min == nil && t.Max == nil {
		return true
	}
	if n, ok := v.Int64(); ok {
		return t.within(big.NewInt(n)) // Unlike that of BigInt, this number stays on the stack.
	}
	return t.within(v.BigInt())
}

// within reports whether a number lies between Min and Max.
func (t *Type) within(n *big.Int) bool {
	if t.Min != nil && n.Cmp(t.Min) < 0 {
		return false
	}
	return t.Max == nil || n.Cmp(t.Max) <= 0
}

func (t *Type) holdsStr(v Value) bool {
	isBounded := t.Min != nil || t.Max != nil
	checkSurrogates := t.NoSurrogates && strings.IndexByte(v.Text(), surrogateLead) >= 0
	if !isBounded && !checkSurrogates {
		return true
	}
	runes := v.Runes()
	if len(runes) == 0 {
		return true
	}
	if checkSurrogates && slices.ContainsFunc(runes, utf16.IsSurrogate) {
		return false
	}
	least := big.NewInt(int64(slices.Min(runes)))
	most := big.NewInt(int64(slices.Max(runes)))
	return t.within(least) && t.within(most)
}

func (t *Type) holdsObject(v Value) bool {
	if t.Kind == Invalid {
		return hasFieldsOfClass(v) && t.Contains(v.observed())
	}
	return v.Class() == t.Class && t.Part(0).Contains(v.observed())
}

func (t *Type) holdsItems(v Value) bool {
	if t.Fixed && len(t.Parts) > 0 {
		// The alternatives of a union, such as the statements of a sequence, often differ in a
		// first field that has one value. Looking at that alone spares taking v apart for each.
		label := t.Parts[0].Only
		if !strings.HasPrefix(v.wire[headerSize:], label.wire) {
			return false
		}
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
	return hasDistinctKeys(v.Kind(), items)
}

// hasDistinctKeys reports whether Python would keep all these items in a container of this kind.
func hasDistinctKeys(kind Kind, items []Value) bool {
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
	if len(args) > len(params) {
		return false
	}
	if len(args) < len(params) && !params[len(args)].Optional {
		return false
	}
	for i, arg := range args {
		isLeftOut := arg == omitted && MayOmit(params, args, i)
		if !isLeftOut && !params[i].Contains(arg) {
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
	case t.Recursion != nil:
		return t.Recursion.Name
	case t.Kind == Invalid && len(parts) == 0:
		return "object"
	case t.Kind == Invalid:
		return strings.Join(parts, " | ")
	case t.Kind == Object:
		name, _, _ := strings.Cut(t.Class, "(") // That of a Pyclass goes on with its fields.
		return strings.Trim(name, "<>")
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
