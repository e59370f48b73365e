package signature

import (
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// view shows the values of one of Lean's types as those of a Python type.
type view struct {
	python value.Type
	// toLean takes a value that the Python type contains.
	toLean func(value.Value) value.Value
	// toPython takes any value.
	toPython func(value.Value) value.Value
}

// identity returns the view that shows a type as it is.
func identity(t value.Type) view {
	same := func(v value.Value) value.Value { return v }
	return view{python: t, toLean: same, toPython: same}
}

// These map the names in annotations to Python's built-in types.
var (
	scalarKinds = map[string]value.Kind{
		"None":  value.None,
		"bool":  value.Bool,
		"int":   value.Int,
		"float": value.Float,
		"str":   value.Str,
		"bytes": value.Bytes,
	}
	collectionKinds = map[string]value.Kind{
		"list":      value.List,
		"tuple":     value.Tuple,
		"set":       value.Set,
		"frozenset": value.FrozenSet,
	}
)

// isAny reports whether a type holds every value, as that of a PyVal does.
func isAny(t value.Type) bool { return t.Kind == value.Invalid && !isUnion(t) }

func isUnion(t value.Type) bool { return len(t.Alternatives()) > 0 }

// isCollection reports whether a type has any number of items of one type.
func isCollection(t value.Type) bool {
	return t.Kind == value.List || t.Kind == value.Set || (t.Kind == value.Tuple && !t.Fixed)
}

// viewAs returns the view of one of Lean's types as an annotation, or says why there is none.
func viewAs(a annotation, lean value.Type) (view, error) {
	kind, isScalar := scalarKinds[a.name]
	switch {
	case a.name == "object":
		return identity(lean), nil
	case isScalar && kind == lean.Kind:
		return identity(lean), nil
	case a.name != "" && a.name == className(lean):
		return identity(lean), nil
	case a.name == unionName || isUnion(lean):
		return viewAsUnion(a, lean)
	case isScalar && isAny(lean):
		return identity(value.Type{Kind: kind}), nil
	case isAny(lean):
		// A PyVal holds Python's value as it is, so only the view's type is of use.
		typed, err := viewByName(a, leanTypeFor(a))
		return identity(typed.python), err
	}
	return viewByName(a, lean)
}

// className returns the name that an annotation has for the class of a type's instances, or "" if it has none.
func className(t value.Type) string {
	class, _ := value.ParsePyclass(t.Class)
	return normalName(class.Name[strings.LastIndex(class.Name, ".")+1:])
}

// leanTypeFor returns a type of Lean's that can be viewed as an annotation, with any value for each of its parts.
func leanTypeFor(a annotation) value.Type {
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

// viewByName is viewAs where neither side is a union or any value, and the two are not the same scalar.
func viewByName(a annotation, lean value.Type) (view, error) {
	switch a.name {
	case "str", "bytes":
		return viewAsText(a, lean)
	case "bytearray":
		return viewAsBytearray(lean)
	case "tuple":
		return viewAsTuple(a, lean)
	case "list", "set", "frozenset":
		return viewAsCollection(a, lean, collectionKinds[a.name])
	case "dict":
		return viewAsDict(a, lean)
	case "deque":
		return viewAsDeque(a, lean)
	case "iterator":
		return viewAsIterator(a, lean)
	case "array":
		return viewAsArray(a, lean)
	case "None", "bool", "int", "float":
		return view{}, mismatch(lean, a)
	}
	return view{}, fmt.Errorf("%s is not a type that leandiff knows", a.name)
}

// mismatch returns the error for a type of Lean's that has no view as a Python type.
func mismatch(lean value.Type, python fmt.Stringer) error {
	return fmt.Errorf("%s cannot stand for %s", lean, python)
}
