package generators

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// TypesOf returns parameters that hold the examples, and the values that are like them.
//
// The examples ([1], 'a') and ([2.5],) give list[int | float], and an optional str.
// An Expression keeps its text, and its parts vary. Any other object stays as it is.
func TypesOf(examples []value.Input) (params []value.Type) {
	var columns [][]value.Value
	for _, example := range examples {
		for i, arg := range example.Args() {
			if i == len(columns) {
				columns = append(columns, nil)
			}
			columns[i] = append(columns[i], arg)
		}
	}
	for _, column := range columns {
		param := typeOf(column)
		param.Optional = len(column) < len(examples)
		params = append(params, param)
	}
	return params
}

// shape is the same for the values that one alternative of a type should hold.
type shape struct {
	kind value.Kind
	// fields is the length of a tuple whose items differ in kind. That is taken for a record, and no sequence.
	fields int
	// code is the text of an Expression.
	code string
	// constant is any other object. Nothing says which changes to it Python could build.
	constant value.Value
}

func shapeOf(v value.Value) shape {
	s := shape{kind: v.Kind()}
	switch s.kind {
	case value.Tuple:
		items := v.Items()
		differsInKind := func(item value.Value) bool { return item.Kind() != items[0].Kind() }
		if slices.ContainsFunc(items, differsInKind) {
			s.fields = len(items)
		}
	case value.Object:
		text, parts := v.Code()
		if v.Class() == value.Expression && text != "" && strings.Count(text, value.Hole) == len(parts) {
			s.code = text
		} else {
			s.constant = v
		}
	}
	return s
}

// typeOf returns a type with one alternative for each shape among the values.
func typeOf(values []value.Value) value.Type {
	var shapes []shape
	byShape := map[shape][]value.Value{}
	for _, v := range values {
		s := shapeOf(v)
		if byShape[s] == nil {
			shapes = append(shapes, s)
		}
		byShape[s] = append(byShape[s], v)
	}
	var alternatives []value.Type
	for _, s := range shapes {
		alternatives = append(alternatives, typeOfShape(s, byShape[s]))
	}
	switch len(alternatives) {
	case 0:
		return value.Type{Kind: value.Int} // These are the items of containers that were all empty.
	case 1:
		return alternatives[0]
	}
	return value.Type{Parts: alternatives}
}

func typeOfShape(s shape, values []value.Value) value.Type {
	switch {
	case !domain.HoldsValues(s.kind):
		return value.Type{Kind: s.kind}
	case s.constant != value.Value{}:
		return value.Type{Kind: s.kind, Only: s.constant}
	case s.code != "":
		holes := strings.Count(s.code, value.Hole)
		return value.CodeType(value.Expression, s.code, typesOfParts(values, holes)...)
	case s.fields > 0:
		return value.Type{Kind: s.kind, Fixed: true, Parts: typesOfParts(values, s.fields)}
	case s.kind == value.Dict:
		return value.Type{Kind: s.kind, Parts: typesOfParts(values, 2)}
	}
	return value.Type{Kind: s.kind, Parts: typesOfParts(values, 1)}
}

// typesOfParts deals the parts of each value into this many columns in turn, and returns the type of each column.
func typesOfParts(values []value.Value, count int) (types []value.Type) {
	columns := make([][]value.Value, count)
	for _, v := range values {
		parts := v.Items()
		if v.Kind() == value.Object {
			_, parts = v.Code()
		}
		for i, part := range parts {
			columns[i%count] = append(columns[i%count], part)
		}
	}
	for _, column := range columns {
		types = append(types, typeOf(column))
	}
	return types
}
