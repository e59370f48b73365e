package bridge

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// form is the library's PyForm.
type form struct {
	Kind                 string
	Parts                []form
	Surrogates, MayRaise bool
	Text                 string
	bounds
}

// bounds are inclusive, in decimal. An empty one is no bound.
type bounds struct{ Min, Max string }

func (b bounds) numbers() (least, most *big.Int) {
	least, _ = new(big.Int).SetString(b.Min, 10)
	most, _ = new(big.Int).SetString(b.Max, 10)
	return least, most
}

// apply narrows the type of an argument of this form by bounds on its number, code point or length.
func (b bounds) apply(f form, t *value.Type) {
	least, most := b.numbers()
	switch {
	case t.Kind == value.Invalid, t.Kind == value.Object:
		// A signature made it so. The domain still filters what is drawn.
	case f.Kind == "int", f.Kind == "char":
		t.Narrow(least, most)
	default:
		if least != nil && least.Sign() > 0 && least.BitLen() < 24 {
			t.MinLen = int(least.Int64())
		}
		if most != nil && most.Cmp(big.NewInt(math.MaxInt32)) < 0 {
			t.MaxLen = new(int(most.Int64()))
		}
	}
}

var formKinds = map[string]value.Kind{
	"none": value.None, "bool": value.Bool, "int": value.Int, "float": value.Float, "bytes": value.Bytes,
	"char": value.Str, "str": value.Str, "label": value.Str,
	"tuple": value.Tuple, "tupleOf": value.Tuple, "list": value.List, "dict": value.Dict, "set": value.Set,
}

func (f form) parameter() (value.Type, error) {
	if f.Kind != "optional" {
		return f.pythonType()
	}
	t, err := f.Parts[0].pythonType()
	t.Optional = true
	return t, err
}

func (f form) pythonType() (value.Type, error) {
	t := value.Type{Kind: formKinds[f.Kind], Fixed: f.Kind == "tuple"}
	for _, part := range f.Parts {
		inner, err := part.pythonType()
		if err != nil {
			return t, err
		}
		t.Parts = append(t.Parts, inner)
	}
	switch f.Kind {
	case "int":
		t.Min, t.Max = f.numbers()
	case "char":
		t.MinLen, t.MaxLen, t.NoSurrogates = 1, new(1), true
	case "str":
		t.NoSurrogates = !f.Surrogates
	case "label":
		t.Only = value.NewText(value.Str, f.Text)
	case "dict", "set":
		if !canBeKey(t.Parts[0]) {
			return t, fmt.Errorf("has keys of type %s, which Python cannot hash", t.Parts[0])
		}
	case "iterator":
		text := value.Type{Kind: value.Str, NoSurrogates: true}
		raised := value.Type{Kind: value.Tuple, Fixed: true, Parts: []value.Type{{Kind: value.Str, Only: value.NewText(value.Str, "ValueError")}, text}}
		observed := []value.Type{{Kind: value.List, Parts: t.Parts}, {Parts: []value.Type{{Kind: value.None}, raised}}}
		t = value.Type{Kind: value.Object, Class: value.Iterator, Parts: []value.Type{{Kind: value.Tuple, Fixed: true, Parts: observed}}}
	case "hostile":
		t = value.HostileType(f.Text, []string{"clear", "grow", "raise"}, t.Parts[0])
	case "function":
		t = functionType(t.Parts[:len(t.Parts)-1], t.Parts[len(t.Parts)-1], f.MayRaise)
	case "state":
		return t, errors.New("is a PyObject, which only its methods can take, as their first argument, and only its makers can return")
	case "union":
		return unionOf(t.Parts)
	case "optional":
		return t, errors.New("has a PyOptional inside it, and only a whole argument can be left out")
	}
	return t, nil
}

func functionType(args []value.Type, result value.Type, mayRaise bool) value.Type {
	tuple := func(fields ...value.Type) value.Type {
		return value.Type{Kind: value.Tuple, Fixed: true, Parts: fields}
	}
	answer := tuple(value.Type{Kind: value.Bool, Only: value.NewBool(false)}, result)
	if mayRaise {
		raises := tuple(value.Type{Kind: value.Bool, Only: value.NewBool(true)}, value.Type{Kind: value.Str, NoSurrogates: true})
		answer = value.Type{Parts: []value.Type{answer, answer, answer, raises}}
	}
	return value.ObjectType(value.Function, value.Type{Kind: value.List, Parts: []value.Type{tuple(tuple(args...), answer)}}, answer)
}

func canBeKey(t value.Type) bool {
	return !slices.Contains([]value.Kind{value.List, value.Dict, value.Set, value.Object}, t.Kind) &&
		!slices.ContainsFunc(t.Parts, func(part value.Type) bool { return !canBeKey(part) })
}

// unionOf refuses alternatives that share a value, for one of them would never be tested.
func unionOf(alternatives []value.Type) (value.Type, error) {
	for i, a := range alternatives {
		for _, b := range alternatives[:i] {
			if overlap(a, b) {
				return value.Type{}, fmt.Errorf("is either %s or %s, and Python cannot tell those apart", b, a)
			}
		}
	}
	if len(alternatives) == 1 {
		return alternatives[0], nil
	}
	var union value.Type
	for _, a := range alternatives {
		if a.Kind == value.Invalid {
			union.Parts = append(union.Parts, a.Parts...)
		} else {
			union.Parts = append(union.Parts, a)
		}
	}
	return union, nil
}

func overlap(a, b value.Type) bool {
	switch {
	case a.Kind == value.Invalid:
		return len(a.Parts) == 0 || slices.ContainsFunc(a.Parts, func(part value.Type) bool { return overlap(part, b) })
	case b.Kind == value.Invalid:
		return overlap(b, a)
	case a.Only != value.Value{}:
		return b.Contains(a.Only)
	case b.Only != value.Value{}:
		return a.Contains(b.Only)
	case a.Fixed && b.Fixed:
		return slices.EqualFunc(a.Parts, b.Parts, overlap)
	}
	return a.Kind == b.Kind && a.Class == b.Class
}
