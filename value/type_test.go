package value_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/leandiff/leandiff/value"
)

func TestWellFormedness(t *testing.T) {
	object := func(class string, fields ...value.Value) value.Value { return value.NewObject(class, tuple(fields...)) }
	answer := tuple(value.NewBool(false), one)
	for _, c := range []struct {
		name string
		v    value.Value
		want bool
	}{
		{"no value", value.Value{}, false},
		{"a part for each hole", value.NewCode(value.Expression, "f(\x00)", one), true},
		{"a hole with no part", value.NewCode(value.Expression, "f(\x00)"), false},
		{"a part with no hole", value.NewCode(value.Statement, "f()", one), false},
		{"code with no text", object(value.Expression), false},
		{"malformed code, nested", list(value.NewCode(value.Expression, "f(\x00)", object(value.Expression))), false},
		{"a hostile object", object(value.Hostile, str("__eq__"), list(str("clear")), one), true},
		{"an action that is no str", object(value.Hostile, str("__eq__"), list(one), one), false},
		{"a callback", object(value.Function, list(tuple(tuple(one), answer)), answer), true},
		{"a row with no answer", object(value.Function, list(tuple(tuple(one))), answer), false},
		{"an iterator that raises", object(value.Iterator, list(one), tuple(str("KeyError"), str(""))), true},
		{"an iterator with no end", object(value.Iterator, list(one)), false},
		{"an object of Python's", value.NewObject("enum.Flag", one), true},
		{"keys that Python takes for one", value.NewContainer(value.Set, one, value.NewBool(true)), false},
		{"a list as a key", value.NewContainer(value.Dict, list(), one), false},
		{"NaN as a key", value.NewContainer(value.Set, value.NewFloat(math.NaN())), false},
	} {
		var anyValue value.Type
		if got := anyValue.Contains(c.v); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestContains(t *testing.T) {
	bit := value.Type{Kind: value.Int, Min: big.NewInt(0), Max: big.NewInt(1)}
	ascii := value.Type{Kind: value.Str, Max: big.NewInt(127)}
	short := value.Type{Kind: value.List, Parts: []value.Type{bit}, MinLen: 1, MaxLen: new(2)}
	call := value.CodeType(value.Expression, "f(\x00)", bit)
	for _, c := range []struct {
		name    string
		of      value.Type
		in, out value.Value
	}{
		{"a lower bound", bit, zero, value.NewInt(-1)},
		{"an upper bound", bit, one, value.NewInt(math.MaxInt64)},
		{"a bool is no int", bit, one, value.NewBool(true)},
		{"code points", ascii, str(""), str("aé")},
		{"surrogates", value.Type{Kind: value.Str, NoSurrogates: true}, str("\ud7ff"), value.NewStr([]rune{0xD800})},
		{"a least length", short, list(one), list()},
		{"a greatest length", short, list(one, one), list(one, one, one)},
		{"items", short, list(zero), list(none)},
		{"items of no stated type", value.Type{Kind: value.List}, list(none), tuple(none)},
		{"fields", value.Type{Kind: value.Tuple, Fixed: true, Parts: []value.Type{bit}}, tuple(one), tuple(one, one)},
		{"a union", value.Type{Parts: []value.Type{bit, ascii}}, str("a"), none},
		{
			"the text of code", call,
			value.NewCode(value.Expression, "f(\x00)", one), value.NewCode(value.Expression, "g(\x00)", one),
		},
	} {
		if !c.of.Contains(c.in) {
			t.Errorf("%s: %v is left out", c.name, c.in)
		}
		if c.of.Contains(c.out) {
			t.Errorf("%s: %v is let in", c.name, c.out)
		}
	}
}
