package signature

import (
	"errors"
	"math/big"
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

// This file has the views as classes that package value holds as objects. An object is its class, and one value that
// is observed of it:
//
//	bytearray          its bytes
//	collections.deque  the list of its items
//	array.array        the pair of its type code and the list of its items
//	an iterator        the pair of the list of its items and its end, which is None unless it raises

func viewAsBytearray(lean value.Type) (view, error) {
	bytes, err := viewAs(annotation{name: "bytes"}, lean)
	if err != nil {
		return view{}, err
	}
	return bytes.asObject("bytearray"), nil
}

func viewAsDeque(a annotation, lean value.Type) (view, error) {
	items, err := viewAsCollection(a, lean, value.List)
	if err != nil {
		return view{}, err
	}
	return items.asObject("collections.deque"), nil
}

// viewAsIterator shows a collection as an iterator that never raises, or a PyIter as one with other items.
func viewAsIterator(a annotation, lean value.Type) (view, error) {
	if lean.Class != value.Iterator {
		items, err := viewAsCollection(a, lean, value.List)
		if err != nil {
			return view{}, err
		}
		return items.pairedWith(value.NewNone(), 1).asObject(value.Iterator), nil
	}
	observed := lean.Parts[0]
	items, err := viewAs(annotation{name: "list", parts: a.parts}, observed.Parts[0])
	if err != nil {
		return view{}, err
	}
	end := identity(observed.Parts[1])
	return containerView(observed, value.Tuple, items, end).insideObject(value.Iterator), nil
}

// arrayBits gives the width of each integer type code of array.array. A code in lower case is signed.
var arrayBits = map[string]uint{"b": 8, "B": 8, "h": 16, "H": 16, "i": 32, "I": 32, "l": 64, "L": 64, "q": 64, "Q": 64}

func viewAsArray(a annotation, lean value.Type) (view, error) {
	if !isCollection(lean) {
		return view{}, mismatch(lean, a)
	}
	code := a.part(0).name
	_, isInteger := arrayBits[code]
	if !isInteger && code != "d" {
		return view{}, errors.New("an array needs one of the type codes bBhHiIlLqQd, as in array[b]")
	}
	item := annotation{name: "float"}
	if isInteger {
		item.name = "int"
	}
	items, err := viewItems(annotation{name: "list", parts: []annotation{item}}, lean, value.List)
	if err != nil {
		return view{}, err
	}
	if isInteger {
		items.python.Parts[0].Narrow(arrayRange(code))
	}
	return items.pairedWith(value.NewText(value.Str, code), 0).asObject("array.array"), nil
}

// arrayRange returns the least and the greatest number that an integer type code holds.
func arrayRange(code string) (least, most *big.Int) {
	one := big.NewInt(1)
	isSigned := unicode.IsLower(rune(code[0]))
	if isSigned {
		half := new(big.Int).Lsh(one, arrayBits[code]-1)
		return new(big.Int).Neg(half), new(big.Int).Sub(half, one)
	}
	count := new(big.Int).Lsh(one, arrayBits[code])
	return new(big.Int), new(big.Int).Sub(count, one)
}

// pairedWith shows each value in a pair, which has a constant at this index.
func (inner view) pairedWith(constant value.Value, index int) view {
	parts := slices.Insert([]value.Type{inner.python}, index, value.Type{Kind: constant.Kind(), Only: constant})
	return view{
		python: value.Type{Kind: value.Tuple, Fixed: true, Parts: parts},
		toLean: func(pair value.Value) value.Value { return inner.toLean(pair.Items()[1-index]) },
		toPython: func(v value.Value) value.Value {
			fields := slices.Insert([]value.Value{inner.toPython(v)}, index, constant)
			return value.NewContainer(value.Tuple, fields...)
		},
	}
}

// asObject shows each value as what is observed of an instance of class. Only Python has the object.
func (inner view) asObject(class string) view {
	return view{
		python:   value.Type{Kind: value.Object, Class: class, Parts: []value.Type{inner.python}},
		toLean:   func(object value.Value) value.Value { return inner.toLean(object.Items()[0]) },
		toPython: func(v value.Value) value.Value { return value.NewObject(class, inner.toPython(v)) },
	}
}

// insideObject applies a view to what is observed of an instance of class. Both Lean and Python have the object.
func (inner view) insideObject(class string) view {
	outer := inner.asObject(class)
	return view{
		python: outer.python,
		toLean: func(object value.Value) value.Value { return value.NewObject(class, outer.toLean(object)) },
		toPython: func(object value.Value) value.Value {
			if object.Kind() != value.Object {
				return object
			}
			return outer.toPython(object.Items()[0])
		},
	}
}
