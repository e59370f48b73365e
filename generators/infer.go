package generators

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// TypesOf returns parameters that hold the examples, and the values that are like them.
func TypesOf(examples []value.Input) (params []value.Type) {
	for i := 0; ; i++ {
		var seen []value.Value
		for _, example := range examples {
			if args := example.Args(); i < len(args) {
				seen = append(seen, args[i])
			}
		}
		if seen == nil {
			return params
		}
		params = append(params, typeOf(seen))
		params[i].Optional = len(seen) < len(examples)
	}
}

// shapeOf is the same for values that one alternative of a type should hold.
func shapeOf(v value.Value) string {
	switch {
	case isExpression(v):
		text, _ := v.Code()
		return "=" + text
	case v.Kind() == value.Object:
		return v.Wire()
	case v.Kind() == value.Tuple && slices.ContainsFunc(v.Items(), func(item value.Value) bool { return item.Kind() != v.Items()[0].Kind() }):
		return strings.Repeat(",", v.Len()) // It is a record, and no sequence.
	}
	return v.Class()
}

func isExpression(v value.Value) bool {
	text, parts := v.Code()
	return v.Class() == value.Expression && text != "" && strings.Count(text, value.Hole) == len(parts)
}

func typeOf(seen []value.Value) value.Type {
	var union value.Type
	for rest := slices.Clone(seen); len(rest) > 0; {
		shape := shapeOf(rest[0])
		alike := slices.DeleteFunc(slices.Clone(rest), func(v value.Value) bool { return shapeOf(v) != shape })
		union.Parts = append(union.Parts, typeOfAlike(alike, shape[0] == ','))
		rest = slices.DeleteFunc(rest, func(v value.Value) bool { return shapeOf(v) == shape })
	}
	switch len(union.Parts) {
	case 0:
		return value.Type{Kind: value.Int} // for the items of containers that were all empty
	case 1:
		return union.Parts[0]
	}
	return union
}

func typeOfAlike(alike []value.Value, isRecord bool) value.Type {
	t := value.Type{Kind: alike[0].Kind(), Fixed: isRecord}
	// columns has the values of each part.
	columns := make([][]value.Value, 1)
	itemsOf := value.Value.Items
	switch {
	case t.Kind <= value.Bytes:
		return t
	case t.Kind == value.Object && !isExpression(alike[0]):
		t.Only = alike[0]
		return t
	case t.Kind == value.Object:
		itemsOf = func(v value.Value) []value.Value { _, parts := v.Code(); return parts }
		fallthrough
	case isRecord:
		columns = make([][]value.Value, len(itemsOf(alike[0])))
	case t.Kind == value.Dict:
		columns = make([][]value.Value, 2)
	}
	for _, v := range alike {
		for i, item := range itemsOf(v) {
			columns[i%len(columns)] = append(columns[i%len(columns)], item)
		}
	}
	for _, column := range columns {
		t.Parts = append(t.Parts, typeOf(column))
	}
	if t.Kind == value.Object {
		text, _ := alike[0].Code()
		return value.CodeType(value.Expression, text, t.Parts...)
	}
	return t
}

// WithWrongTypes returns parameters that also hold values of any other type.
func WithWrongTypes(params []value.Type) (widened []value.Type) {
	for _, param := range params {
		widened = append(widened, value.Type{Parts: []value.Type{param, {}}, Optional: param.Optional})
	}
	return widened
}

// hooksFor has the hooks through which C code runs Python code for each kind of argument. No hook is a plain subclass.
var hooksFor = map[value.Kind][]string{
	value.None:  {"__bool__", "__eq__", "__call__"},
	value.Bool:  {"__bool__", "__index__"},
	value.Int:   {"__index__", "__index__", "__index__", "__eq__", "__lt__", "__hash__", ""},
	value.Float: {"__float__", "__float__", "__eq__", "__lt__", ""},
	value.Str:   {"__eq__", "__hash__", "__lt__", "__len__", "__iter__", ""},
	value.Bytes: {"__buffer__", "__buffer__", "__len__", "__iter__", ""},
	value.Tuple: {"__iter__", "__len__", "__eq__", "__getitem__", ""},
	value.List:  {"__iter__", "__len__", "__eq__", "__getitem__", ""},
	value.Dict:  {"__iter__", "__len__", "__getitem__", ""},
	value.Set:   {"__iter__", "__len__", ""},
}

var allActions = []string{"clear", "clear", "grow", "close", "close", "reenter", "raise", "lie"}

// WithHostiles returns parameters in which any part may also be a hostile object that stands for it.
func WithHostiles(params []value.Type) (widened []value.Type) {
	for _, param := range params {
		t := withHostiles(param)
		t.Optional = param.Optional
		widened = append(widened, t)
	}
	return widened
}

func withHostiles(t value.Type) value.Type {
	plain, hooks, stoodFor := t, hooksFor[t.Kind], t
	switch {
	case t.Class == value.Statement:
		parts := t.Parts[0].Parts
		return value.CodeType(t.Class, parts[0].Only.Text(), WithHostiles(parts[1:])...)
	case t.Class == value.Expression && strings.HasPrefix(t.Parts[0].Parts[0].Only.Text(), "bytearray("):
		hooks = []string{"__buffer__"}
	case t.Class == value.Expression && len(t.Parts[0].Parts) == 1:
		// An object with no parts is most often a callback.
		hooks, stoodFor = []string{"__call__"}, value.Type{Parts: anyTypes[:6]}
	case t.Kind == value.List && t.Parts[0].Kind == value.Invalid && len(t.Parts[0].Parts) > 0 && t.Parts[0].Parts[0].Class == value.Statement:
		hooks = nil
		fallthrough
	case t.Kind == value.Invalid, t.Kind == value.List, t.Kind == value.Tuple:
		plain.Parts = WithHostiles(t.Parts)
	case t.Kind == value.Dict:
		plain.Parts = []value.Type{t.Parts[0], withHostiles(t.Parts[1])}
	}
	if len(hooks) == 0 {
		return plain
	}
	var hostile value.Type
	for _, hook := range hooks {
		hostile.Parts = append(hostile.Parts, value.HostileType(hook, allActions, stoodFor))
	}
	return value.Type{Parts: []value.Type{plain, hostile}}
}
