package generators

import (
	"strings"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// WithWrongTypes returns parameters that also hold values of any other type.
func WithWrongTypes(params []value.Type) (widened []value.Type) {
	var anyValue value.Type
	for _, param := range params {
		widened = append(widened, value.Type{Parts: []value.Type{param, anyValue}, Optional: param.Optional})
	}
	return widened
}

// hooksFor has the hooks through which C code runs Python code, for each kind of argument.
// One that is listed twice is drawn twice as often. The empty hook stands for a plain subclass.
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

// hostileActions are what a hook may do, as the Python worker names them.
var hostileActions = []string{"clear", "clear", "grow", "close", "close", "reenter", "raise", "lie"}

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
	switch {
	case t.Class == value.Statement:
		text, parts := codeOfType(t)
		return value.CodeType(t.Class, text, WithHostiles(parts)...)
	case t.Class == value.Expression:
		return expressionWithHostiles(t)
	case isCallSequence(t):
		// The list of statements is never an argument, so nothing stands for it.
		t.Parts = WithHostiles(t.Parts)
		return t
	}
	plain := t
	switch t.Kind {
	case value.Invalid, value.List, value.Tuple:
		plain.Parts = WithHostiles(t.Parts)
	case value.Dict:
		// The keys stay plain, since no object can be one.
		plain.Parts = []value.Type{*t.Part(0), withHostiles(*t.Part(1))}
	}
	return orHostile(plain, hooksFor[t.Kind], t)
}

func expressionWithHostiles(t value.Type) value.Type {
	text, parts := codeOfType(t)
	switch {
	case strings.HasPrefix(text, "bytearray("):
		return orHostile(t, []string{"__buffer__"}, t)
	case len(parts) == 0:
		// An object with no parts is most often a callback. The hostile one returns what it stands for.
		return orHostile(t, []string{"__call__"}, value.Type{Parts: domain.Atoms})
	}
	return t
}

// orHostile returns the union of plain and, for each hook, the hostile objects that stand for a member of stoodFor.
func orHostile(plain value.Type, hooks []string, stoodFor value.Type) value.Type {
	if len(hooks) == 0 {
		return plain
	}
	// They are a union of their own, so that all together are drawn as often as plain is.
	var hostile value.Type
	for _, hook := range hooks {
		hostile.Parts = append(hostile.Parts, value.HostileType(hook, hostileActions, stoodFor))
	}
	return value.Type{Parts: []value.Type{plain, hostile}}
}

// codeOfType returns the text and the parts from which value.CodeType made a type.
func codeOfType(t value.Type) (text string, parts []value.Type) {
	fields := t.Parts[0].Parts
	return fields[0].Only.Text(), fields[1:]
}

// isCallSequence reports whether value.SequenceType made a type.
func isCallSequence(t value.Type) bool {
	if t.Kind != value.List || !domain.IsUnion(t.Part(0)) {
		return false
	}
	return domain.Alternatives(t.Part(0))[0].Class == value.Statement
}
