package signature

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// viewAsTuple shows a product as a tuple with as many fields, or a collection as a tuple of any length.
func viewAsTuple(a annotation, lean value.Type) (view, error) {
	fitsFields := len(a.parts) == 0 || len(a.parts) == len(lean.Parts)
	if lean.Fixed && fitsFields {
		return viewItems(a, lean, value.Tuple)
	}
	// People write tuple[int] for tuple[int, ...].
	if a.isFixedTuple() && len(a.parts) > 1 {
		return view{}, mismatch(lean, a)
	}
	return viewAsCollection(a, lean, value.Tuple)
}

// viewAsCollection shows a list, a set or a tuple of any length as one of some kind.
func viewAsCollection(a annotation, lean value.Type, kind value.Kind) (view, error) {
	if !isCollection(lean) {
		return view{}, mismatch(lean, a)
	}
	return viewItems(a, lean, kind)
}

// viewItems shows a container as one of some kind, and its items as the annotation's parts say.
func viewItems(a annotation, lean value.Type, kind value.Kind) (view, error) {
	parts := make([]view, len(lean.Parts))
	for i, part := range lean.Parts {
		inner, err := viewAs(a.part(i), part)
		if err != nil {
			return view{}, err
		}
		parts[i] = inner
	}
	return containerView(lean, kind, parts...), nil
}

// containerView shows a container as one of some kind, with a view for each part of its type. The items take those
// views in turn: all of a list's take the one, a dict's keys and values take the two, and a product's take one each.
func containerView(lean value.Type, kind value.Kind, parts ...view) view {
	python := value.Type{Kind: kind, Fixed: lean.Fixed}
	for _, part := range parts {
		python.Parts = append(python.Parts, part.python)
	}
	return view{
		python: python,
		toLean: func(v value.Value) value.Value {
			items := v.Items()
			for i, item := range items {
				items[i] = parts[i%len(parts)].toLean(item)
			}
			return value.NewContainer(lean.Kind, items...)
		},
		toPython: func(v value.Value) value.Value {
			hasOtherLength := lean.Fixed && v.Len() != len(parts)
			if v.Kind() != lean.Kind || hasOtherLength {
				return v
			}
			items := v.Items()
			for i, item := range items {
				items[i] = parts[i%len(parts)].toPython(item)
			}
			return value.NewContainer(kind, items...)
		},
	}
}

// viewAsDict shows a PyDict, or a list of pairs, as a dict.
func viewAsDict(a annotation, lean value.Type) (view, error) {
	if lean.Kind == value.Dict {
		return viewItems(a, lean, value.Dict)
	}
	isPairs := lean.Kind == value.List && lean.Parts[0].Fixed && len(lean.Parts[0].Parts) == 2
	if !isPairs {
		return view{}, mismatch(lean, a)
	}
	keyAndValue := lean.Parts[0].Parts
	dict, err := viewItems(a, value.Type{Kind: value.Dict, Parts: keyAndValue}, value.Dict)
	if err != nil {
		return view{}, err
	}
	return view{
		python:   dict.python,
		toLean:   func(v value.Value) value.Value { return dictToPairs(dict.toLean(v)) },
		toPython: func(v value.Value) value.Value { return dict.toPython(pairsToDict(v)) },
	}, nil
}

func dictToPairs(dict value.Value) value.Value {
	var pairs []value.Value
	for pair := range slices.Chunk(dict.Items(), 2) {
		pairs = append(pairs, value.NewContainer(value.Tuple, pair...))
	}
	return value.NewContainer(value.List, pairs...)
}

// pairsToDict undoes dictToPairs. A value that is no list of pairs stays as it is.
func pairsToDict(pairs value.Value) value.Value {
	if pairs.Kind() != value.List {
		return pairs
	}
	var items []value.Value
	for _, pair := range pairs.Items() {
		fields := pair.Items()
		if len(fields) != 2 {
			return pairs
		}
		items = append(items, fields...)
	}
	return value.NewContainer(value.Dict, items...)
}
