package signature

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

// view shows the values of a Lean type as those of a Python type.
type view struct {
	python           value.Type
	toLean, toPython func(value.Value) value.Value
}

func same(v value.Value) value.Value { return v }

func identity(t value.Type) view { return view{t, same, same} }

var (
	scalars = map[string]value.Kind{
		"None": value.None, "bool": value.Bool, "int": value.Int, "float": value.Float, "str": value.Str, "bytes": value.Bytes,
	}
	sequences = map[string]value.Kind{"list": value.List, "tuple": value.Tuple, "set": value.Set, "frozenset": value.FrozenSet}
	// arrayBits gives the width of each integer type code of array.array.
	arrayBits = map[string]uint{"b": 8, "B": 8, "h": 16, "H": 16, "i": 32, "I": 32, "l": 64, "L": 64, "q": 64, "Q": 64}
)

func viewAs(a annotation, lean value.Type) (view, error) {
	isAny := lean.Kind == value.Invalid && len(lean.Parts) == 0
	kind, isScalar := scalars[a.name]
	switch {
	case a.name == "object", isScalar && kind == lean.Kind:
		return identity(lean), nil
	case a.name == "|" || lean.Kind == value.Invalid && !isAny:
		return viewAsUnion(a, lean)
	case isScalar && isAny:
		return identity(value.Type{Kind: kind}), nil
	case isAny:
		// A PyVal holds Python's value as it is, so only the type is of use.
		v, err := viewAsCompound(a, natural(a))
		return identity(v.python), err
	}
	return viewAsCompound(a, lean)
}

// natural returns a Lean type that a compound Python type can be a view of.
func natural(a annotation) value.Type {
	switch {
	case a.name == "bytearray":
		return value.Type{Kind: value.Bytes}
	case a.name == "dict":
		return value.Type{Kind: value.Dict, Parts: make([]value.Type, 2)}
	case a.isFixedTuple():
		return value.Type{Kind: value.Tuple, Fixed: true, Parts: make([]value.Type, len(a.parts))}
	}
	return value.Type{Kind: value.List, Parts: make([]value.Type, 1)}
}

func (a annotation) isFixedTuple() bool {
	return a.name == "tuple" && len(a.parts) > 0 && a.part(1).name != ellipsis
}

func viewAsCompound(a annotation, lean value.Type) (view, error) {
	isSequence := !lean.Fixed && slices.Contains([]value.Kind{value.List, value.Tuple, value.Set}, lean.Kind)
	_, isScalar := scalars[a.name]
	switch kind, wantsSequence := sequences[a.name]; {
	case lean.Kind == value.List && (a.name == "str" || a.name == "bytes"):
		return viewAsText(scalars[a.name], lean)
	case a.name == "bytearray":
		v, err := viewAs(annotation{name: "bytes"}, lean)
		return v.asObject("bytearray"), err
	case a.name == "tuple" && lean.Fixed && (len(a.parts) == 0 || len(a.parts) == len(lean.Parts)),
		a.name == "dict" && lean.Kind == value.Dict:
		return viewItems(a, lean, lean.Kind)
	case a.name == "dict" && lean.Kind == value.List && lean.Parts[0].Fixed && len(lean.Parts[0].Parts) == 2:
		return viewAsDict(a, lean)
	case a.name == "iterator" && lean.Class == value.Iterator:
		items, err := viewAs(annotation{"list", a.parts}, lean.Parts[0].Parts[0])
		return fields(lean.Parts[0], value.Tuple, items, identity(lean.Parts[0].Parts[1])).inObject(value.Iterator), err
	case isSequence && wantsSequence && (!a.isFixedTuple() || len(a.parts) == 1):
		return viewItems(a, lean, kind)
	case isSequence && a.name == "deque":
		v, err := viewItems(a, lean, value.List)
		return v.asObject("collections.deque"), err
	case isSequence && a.name == "iterator":
		v, err := viewItems(a, lean, value.List)
		return v.pairedWith(value.NewNone(), 1).asObject(value.Iterator), err
	case isSequence && a.name == "array":
		return viewAsArray(a.part(0).name, lean)
	case !isScalar && !wantsSequence && !slices.Contains([]string{"dict", "deque", "iterator", "array"}, a.name):
		return view{}, fmt.Errorf("%s is not a type that leandiff knows", a.name)
	}
	return view{}, fmt.Errorf("%s cannot stand for %s", lean, a)
}

// viewAsUnion pairs each alternative of the annotation with the first of Lean's that it fits.
func viewAsUnion(a annotation, lean value.Type) (view, error) {
	wanted, offered := []annotation{a}, []value.Type{lean}
	if a.name == "|" {
		wanted = a.parts
	}
	if lean.Kind == value.Invalid && len(lean.Parts) > 0 {
		offered = lean.Parts
	}
	var union value.Type
	var views []view
	var sources []value.Type
	for _, alternative := range wanted {
		v, source, err := view{}, lean, error(nil)
		if alternative.name == "|" {
			v, err = viewAsUnion(alternative, lean)
		} else {
			for _, source = range offered {
				if v, err = viewAs(alternative, source); err == nil {
					break
				}
			}
		}
		if err != nil {
			return view{}, err
		}
		union.Parts, views, sources = append(union.Parts, v.python), append(views, v), append(sources, source)
	}
	// An Option's None needs no mention.
	if none := slices.IndexFunc(offered, func(t value.Type) bool { return t.Kind == value.None }); none >= 0 && !union.Contains(value.NewNone()) {
		union.Parts, views, sources = append(union.Parts, offered[none]), append(views, identity(offered[none])), append(sources, offered[none])
	}
	choose := func(types []value.Type, v value.Value) view {
		if i := slices.IndexFunc(types, func(t value.Type) bool { return t.Contains(v) }); i >= 0 {
			return views[i]
		}
		return identity(lean)
	}
	return view{
		python:   union,
		toLean:   func(v value.Value) value.Value { return choose(union.Parts, v).toLean(v) },
		toPython: func(v value.Value) value.Value { return choose(sources, v).toPython(v) },
	}, nil
}

// viewItems shows a container as one of another kind, and each item as the annotation's parts say.
func viewItems(a annotation, lean value.Type, kind value.Kind) (view, error) {
	views := make([]view, len(lean.Parts))
	for i, part := range lean.Parts {
		var err error
		if views[i], err = viewAs(a.part(i), part); err != nil {
			return view{}, err
		}
	}
	return fields(lean, kind, views...), nil
}

func fields(lean value.Type, kind value.Kind, views ...view) view {
	python := value.Type{Kind: kind, Fixed: lean.Fixed}
	for _, v := range views {
		python.Parts = append(python.Parts, v.python)
	}
	return view{
		python: python,
		toLean: func(v value.Value) value.Value {
			items := v.Items()
			for i, item := range items {
				items[i] = views[i%len(views)].toLean(item)
			}
			return value.NewContainer(lean.Kind, items...)
		},
		toPython: func(v value.Value) value.Value {
			if v.Kind() != lean.Kind {
				return v
			}
			items := v.Items()
			for i, item := range items {
				items[i] = views[i%len(views)].toPython(item)
			}
			return value.NewContainer(kind, items...)
		},
	}
}

func viewAsText(kind value.Kind, lean value.Type) (view, error) {
	item, empty, most := lean.Parts[0], value.NewText(kind, ""), int64(unicode.MaxRune)
	isChar := item.Kind == value.Str && item.MaxLen != nil
	if item.Kind != value.Int && !isChar {
		return view{}, fmt.Errorf("%s cannot stand for %s", lean, kind)
	}
	python := value.Type{Kind: kind}
	if kind == value.Bytes {
		most = 0xFF
	} else if python.NoSurrogates = isChar; item.Max != nil && item.Max.Cmp(big.NewInt(most)) < 0 {
		python.Max = item.Max
	}
	return view{
		python: python,
		toLean: func(v value.Value) value.Value {
			runes := v.Runes()
			items := make([]value.Value, len(runes))
			for i, r := range runes {
				if items[i] = value.NewInt(int64(r)); isChar {
					items[i] = value.NewStr(runes[i : i+1])
				}
			}
			return value.NewContainer(value.List, items...)
		},
		toPython: func(v value.Value) value.Value {
			runes := make([]rune, 0, v.Len())
			for _, item := range v.Items() {
				n := int64(-1)
				if item.Kind() == value.Str && item.Len() == 1 {
					n = int64(item.Runes()[0])
				} else if item.Kind() == value.Int {
					if small, ok := item.Int64(); ok {
						n = small
					}
				}
				if n < 0 || n > most {
					return v
				}
				runes = append(runes, rune(n))
			}
			return empty.WithRunes(runes)
		},
	}, nil
}

// viewAsDict shows a list of pairs as a dict.
func viewAsDict(a annotation, lean value.Type) (view, error) {
	flat, err := viewItems(a, value.Type{Kind: value.Dict, Parts: lean.Parts[0].Parts}, value.Dict)
	return view{
		python: flat.python,
		toLean: func(v value.Value) value.Value {
			var pairs []value.Value
			for pair := range slices.Chunk(flat.toLean(v).Items(), 2) {
				pairs = append(pairs, value.NewContainer(value.Tuple, pair...))
			}
			return value.NewContainer(value.List, pairs...)
		},
		toPython: func(v value.Value) value.Value {
			var items []value.Value
			for _, pair := range v.Items() {
				items = append(items, pair.Items()...)
			}
			return flat.toPython(value.NewContainer(value.Dict, items...))
		},
	}, err
}

func viewAsArray(code string, lean value.Type) (view, error) {
	bits, isInteger := arrayBits[code]
	item := annotation{name: "int"}
	if code == "d" {
		item.name = "float"
	} else if !isInteger {
		return view{}, errors.New("an array needs one of the type codes bBhHiIlLqQd, as in array[b]")
	}
	v, err := viewItems(annotation{parts: []annotation{item}}, lean, value.List)
	if err != nil {
		return view{}, err
	}
	if isInteger {
		least, limit := new(big.Int), new(big.Int).Lsh(big.NewInt(1), bits)
		if unicode.IsLower(rune(code[0])) {
			least.Neg(limit.Rsh(limit, 1))
		}
		v.python.Parts[0].Narrow(least, limit.Sub(limit, big.NewInt(1)))
	}
	return v.pairedWith(value.NewText(value.Str, code), 0).asObject("array.array"), nil
}

// pairedWith shows each value in a pair, with a constant at this index.
func (inner view) pairedWith(constant value.Value, index int) view {
	parts := slices.Insert([]value.Type{inner.python}, index, value.Type{Kind: constant.Kind(), Only: constant})
	return view{
		python: value.Type{Kind: value.Tuple, Fixed: true, Parts: parts},
		toLean: func(v value.Value) value.Value { return inner.toLean(v.Items()[1-index]) },
		toPython: func(v value.Value) value.Value {
			return value.NewContainer(value.Tuple, slices.Insert([]value.Value{inner.toPython(v)}, index, constant)...)
		},
	}
}

// asObject shows each value as what is observed of an instance of class.
func (inner view) asObject(class string) view {
	return view{
		python:   value.Type{Kind: value.Object, Class: class, Parts: []value.Type{inner.python}},
		toLean:   func(v value.Value) value.Value { return inner.toLean(v.Items()[0]) },
		toPython: func(v value.Value) value.Value { return value.NewObject(class, inner.toPython(v)) },
	}
}

// inObject applies a view to what is observed of an object.
func (inner view) inObject(class string) view {
	outer := inner.asObject(class)
	return view{
		python:   outer.python,
		toLean:   func(v value.Value) value.Value { return value.NewObject(class, outer.toLean(v)) },
		toPython: func(v value.Value) value.Value { return outer.toPython(v.Items()[0]) },
	}
}
