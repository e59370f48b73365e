package bridge

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// form is how the library describes a Lean type: it is a PyForm, as JSON. List (Option Nat), for example, is a "list"
// whose one part is a "union" of a "none" and an "int" with Min "0". That stands for Python's list[None | int].
//
// An error about a form reads on from "argument 2" or "its result".
type form struct {
	Kind  string
	Parts []form
	// Surrogates is set for a "str" that can hold lone surrogates.
	Surrogates bool
	// MayRaise is set for a "function" that can raise.
	MayRaise bool
	// Text is the one value of a "label", the hook of a "hostile", the class of a "pyclass", or the name of a
	// "recursive" or a "named".
	Text string
	// Names has the name of each part of a "recursive".
	Names []string
	// recursion is the type of a "named". Only boundTo sets it.
	recursion *value.Recursion
	// An "int" has bounds.
	bounds
}

// bounds are inclusive, in decimal. An empty one is no bound.
type bounds struct{ Min, Max string }

// numbers returns the bounds, with nil for one that is missing.
func (b bounds) numbers() (least, most *big.Int) {
	least, _ = new(big.Int).SetString(b.Min, 10)
	most, _ = new(big.Int).SetString(b.Max, 10)
	return least, most
}

// maxMinLenBits keeps a domain from asking for millions of items in every input. A greater least length is ignored.
const maxMinLenBits = 23

// narrow applies the bounds to the type of an argument that has a form. They bound its number or its code point if it
// has one, and otherwise its length.
func (b bounds) narrow(t *value.Type, f form) {
	if t.Kind == value.Invalid || t.Kind == value.Object {
		// A signature has made it a union or an object, which takes no bounds. The domain still filters what is drawn.
		return
	}
	least, most := b.numbers()
	if f.Kind == "int" || f.Kind == "char" {
		t.Narrow(least, most)
		return
	}
	if least != nil && least.Sign() > 0 && least.BitLen() <= maxMinLenBits {
		t.MinLen = int(least.Int64())
	}
	if most != nil && most.Cmp(big.NewInt(math.MaxInt32)) < 0 {
		t.MaxLen = new(int(most.Int64()))
	}
}

// formKinds has the kinds of form that stand for one of Python's built-in types.
var formKinds = map[string]value.Kind{
	"none":    value.None,
	"bool":    value.Bool,
	"int":     value.Int,
	"float":   value.Float,
	"bytes":   value.Bytes,
	"char":    value.Str,
	"str":     value.Str,
	"label":   value.Str,
	"tuple":   value.Tuple,
	"tupleOf": value.Tuple,
	"list":    value.List,
	"dict":    value.Dict,
	"set":     value.Set,
}

// leastParts has the number of parts that a kind of form cannot do without.
var leastParts = map[string]int{
	"tupleOf": 1, "list": 1, "dict": 2, "set": 1, "iterator": 1, "hostile": 1, "function": 1,
}

// parameter returns Python's type of a whole argument, which alone may be optional.
func (f form) parameter() (value.Type, error) {
	if f.Kind != "optional" || len(f.Parts) == 0 {
		return f.pythonType()
	}
	t, err := f.Parts[0].pythonType()
	t.Optional = true
	return t, err
}

// pythonType returns the type of the Python values that a form stands for.
func (f form) pythonType() (value.Type, error) {
	if len(f.Parts) < leastParts[f.Kind] {
		return value.Type{}, fmt.Errorf("is described as a %s that lacks a part", f.Kind)
	}
	if f.Kind == "recursive" {
		return f.recursiveType()
	}
	var parts []value.Type
	for _, part := range f.Parts {
		t, err := part.pythonType()
		if err != nil {
			return value.Type{}, err
		}
		parts = append(parts, t)
	}
	switch f.Kind {
	case "iterator":
		return iteratorType(parts[0]), nil
	case "hostile":
		return value.HostileType(f.Text, []string{"clear", "grow", "raise"}, parts[0]), nil
	case "function":
		last := len(parts) - 1
		return functionType(parts[:last], parts[last], f.MayRaise), nil
	case "union":
		return unionType(parts)
	case "named":
		return f.namedType()
	case "pyclass":
		return instanceType(f.Text, parts), nil
	case "self":
		return value.Type{Kind: value.Object, Class: value.Self().Class(), Only: value.Self()}, nil
	case "state":
		return value.Type{}, errors.New(
			"is a PyObject, which only its methods can take, as their first argument, and only its makers can return")
	case "optional":
		return value.Type{}, errors.New("has a PyOptional inside it, and only a whole argument can be left out")
	}
	return f.builtinType(parts)
}

// builtinType returns the type for a form in formKinds. For "any" it is the zero Type, which holds every value.
func (f form) builtinType(parts []value.Type) (value.Type, error) {
	t := value.Type{Kind: formKinds[f.Kind], Parts: parts}
	switch f.Kind {
	case "int":
		t.Min, t.Max = f.numbers()
	case "char":
		t.MinLen = 1
		t.MaxLen = new(1)
		t.NoSurrogates = true
	case "str":
		t.NoSurrogates = !f.Surrogates
	case "label":
		t.Only = value.NewText(value.Str, f.Text)
	case "tuple":
		t.Fixed = true
	case "dict", "set":
		if isUnhashable(parts[0]) {
			return value.Type{}, fmt.Errorf("has keys of type %s, which Python cannot hash", parts[0])
		}
	}
	return t, nil
}

// isUnhashable reports whether a type has a list, a dict, a set or an object anywhere in it.
func isUnhashable(t value.Type) bool {
	return t.Mentions(func(part *value.Type) bool {
		return slices.Contains([]value.Kind{value.List, value.Dict, value.Set, value.Object}, part.Kind)
	})
}

func tupleType(fields ...value.Type) value.Type {
	return value.Type{Kind: value.Tuple, Fixed: true, Parts: fields}
}

func listType(item value.Type) value.Type {
	return value.Type{Kind: value.List, Parts: []value.Type{item}}
}

// eitherType returns the union of some types. One that is listed twice is drawn twice as often.
func eitherType(alternatives ...value.Type) value.Type {
	return value.Type{Parts: alternatives}
}

// onlyType returns the type whose one member is v.
func onlyType(v value.Value) value.Type {
	return value.Type{Kind: v.Kind(), Only: v}
}

// messageType is the type of the message of an exception that a drawn argument raises.
var messageType = value.Type{Kind: value.Str, NoSurrogates: true}

// iteratorType returns the type of the iterators that yield some items, and then stop or raise ValueError.
func iteratorType(item value.Type) value.Type {
	stops := value.Type{Kind: value.None}
	raises := tupleType(onlyType(value.NewText(value.Str, "ValueError")), messageType)
	return value.ObjectType(value.Iterator, listType(item), eitherType(stops, raises))
}

// functionType returns the type of a callback. It is drawn as a table, which value.Function describes.
func functionType(args []value.Type, result value.Type, mayRaise bool) value.Type {
	returns := tupleType(onlyType(value.NewBool(false)), result)
	answer := returns
	if mayRaise {
		// An exception mostly ends the call, so only one answer in four raises.
		raises := tupleType(onlyType(value.NewBool(true)), messageType)
		answer = eitherType(returns, returns, returns, raises)
	}
	row := tupleType(tupleType(args...), answer)
	return value.ObjectType(value.Function, listType(row), answer)
}

// unionType returns the flat union of some types. It refuses two that share a value, such as those of Int ⊕ Nat,
// since the host would read that value as the first, and the second would never be tested.
func unionType(alternatives []value.Type) (value.Type, error) {
	for i, later := range alternatives {
		for _, earlier := range alternatives[:i] {
			if mayOverlap(later, earlier, nil) {
				err := fmt.Errorf("is either %s or %s, and Python cannot tell those apart", earlier, later)
				return value.Type{}, err
			}
		}
	}
	if len(alternatives) == 1 {
		return alternatives[0], nil
	}
	var union value.Type
	for _, alternative := range alternatives {
		if alternative.Kind == value.Invalid && alternative.Recursion == nil {
			union.Parts = append(union.Parts, alternative.Parts...)
		} else {
			union.Parts = append(union.Parts, alternative)
		}
	}
	return union, nil
}

// mayOverlap reports whether two types may share a value. It takes no account of bounds.
//
// Recursive types lead back to a pair that is being compared already, which around has. The smallest value that the
// two share does not hold another such, so that way is not followed.
func mayOverlap(a, b value.Type, around [][2]string) bool {
	if a.Recursion != nil {
		pair := [2]string{a.String(), b.String()}
		if slices.Contains(around, pair) {
			return false
		}
		around = append(around, pair)
	}
	switch {
	case a.Kind == value.Invalid && len(a.Parts) == 0 && a.Recursion == nil:
		return true // It holds every value.
	case a.Kind == value.Invalid:
		return slices.ContainsFunc(a.Alternatives(), func(own value.Type) bool { return mayOverlap(own, b, around) })
	case b.Kind == value.Invalid:
		return mayOverlap(b, a, around)
	case isValue(a.Only):
		return b.Contains(a.Only)
	case isValue(b.Only):
		return a.Contains(b.Only)
	case a.Fixed && b.Fixed:
		return slices.EqualFunc(a.Parts, b.Parts, func(x, y value.Type) bool { return mayOverlap(x, y, around) })
	}
	return a.Kind == b.Kind && a.Class == b.Class
}
