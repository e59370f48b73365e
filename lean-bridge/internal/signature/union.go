package signature

import (
	"github.com/leandiff/leandiff/value"
)

// alternative is one of Lean's types, and its view as one alternative of a union.
type alternative struct {
	lean value.Type
	view view
}

// viewAsUnion returns the view where the annotation or Lean's type is a union, or both are.
//
// It pairs each alternative of the annotation with the first of Lean's that it can be a view of. For "bytes | str" and
// Option (List Nat), both are paired with the list, and None is added. A value is converted by the first pair that
// holds it. So b'a' and 'a' both go to Lean as [97], and [97] comes back as b'a'.
func viewAsUnion(a annotation, lean value.Type) (view, error) {
	wanted := []annotation{a}
	if a.name == unionName {
		wanted = a.parts
	}
	var alternatives []alternative
	var union value.Type
	for _, part := range wanted {
		paired, err := pairAlternative(part, lean)
		if err != nil {
			return view{}, err
		}
		alternatives = append(alternatives, paired)
		union.Parts = append(union.Parts, paired.view.python)
	}
	// An Option's None needs no mention, and neither does a PySelf.
	for _, offered := range alternativesOf(lean) {
		isMissingNone := offered.Kind == value.None && !union.Contains(value.NewNone())
		isMissingSelf := offered.Only == value.Self() && !union.Contains(value.Self())
		if isMissingNone || isMissingSelf {
			alternatives = append(alternatives, alternative{lean: offered, view: identity(offered)})
			union.Parts = append(union.Parts, offered)
		}
	}
	return unionView(union, alternatives), nil
}

// alternativesOf returns the alternatives of a union, or else the type alone.
func alternativesOf(t value.Type) []value.Type {
	if isUnion(t) {
		return t.Alternatives()
	}
	return []value.Type{t}
}

// pairAlternative returns the first of Lean's alternatives that has a view as an annotation, or the last one's error.
func pairAlternative(a annotation, lean value.Type) (alternative, error) {
	if a.name == unionName {
		// The parser reads A | B | C as a union inside a union.
		inner, err := viewAsUnion(a, lean)
		return alternative{lean: lean, view: inner}, err
	}
	var lastErr error
	for _, offered := range alternativesOf(lean) {
		inner, err := viewAs(a, offered)
		if err == nil {
			return alternative{lean: offered, view: inner}, nil
		}
		lastErr = err
	}
	return alternative{}, lastErr
}

// unionView converts a value by the first alternative that holds it, and leaves any other value as it is.
func unionView(union value.Type, alternatives []alternative) view {
	return view{
		python: union,
		toLean: func(v value.Value) value.Value {
			for i := range alternatives {
				if inner := &alternatives[i].view; inner.python.Contains(v) {
					return inner.toLean(v)
				}
			}
			return v
		},
		toPython: func(v value.Value) value.Value {
			for i := range alternatives {
				if paired := &alternatives[i]; paired.lean.Contains(v) {
					return paired.view.toPython(v)
				}
			}
			return v
		},
	}
}
