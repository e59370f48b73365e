package value_test

import (
	"testing"

	"github.com/leandiff/leandiff/value"
)

func instanceOf(class string, fields ...value.Value) value.Value {
	return value.NewObject(class, value.NewContainer(value.Tuple, fields...))
}

func TestAnInstanceIsWrittenAsThePythonThatMakesIt(t *testing.T) {
	one, two := value.NewInt(1), value.NewInt(2)
	tests := []struct {
		name     string
		instance value.Value
		want     string
	}{
		{"by its class", instanceOf("m.C(a, b)", one, two), "m.C(a=1, b=2)"},
		{"inside another", instanceOf("m.C(a)", instanceOf("m.D(b)", two)), "m.C(a=m.D(b=2))"},
		{"by position", instanceOf("m.C(a, b) lambda x, y: f(x)", one, two), "(lambda x, y: f(x))(1, 2)"},
		{"by name", instanceOf("m.C(a, b) lambda b, a: f(a)", one, two), "(lambda b, a: f(a))(a=1, b=2)"},
		{"by any keyword", instanceOf("m.C(a) lambda **k: f(k)", one), "(lambda **k: f(k))(a=1)"},
		{"by position only", instanceOf("m.C(a) lambda a, /: f(a)", one), "(lambda a, /: f(a))(1)"},
		{"by a named function", instanceOf("m.C(a) m.C.parse", one), "(m.C.parse)(1)"},
		{"as a member", instanceOf("m.C(name) lambda name: m.C[name]", value.NewText(value.Str, "A")), "m.C['A']"},
		{"as a singleton", instanceOf("types.NotImplementedType()"), "NotImplemented"},
		{"with a field too few", instanceOf("m.C(a, b)", one), "<m.C(a, b) (1,)>"},
	}
	for _, test := range tests {
		if got := test.instance.String(); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestTheSizeOfAnInstanceIsThatOfItsData(t *testing.T) {
	short := value.NewContainer(value.List, instanceOf("C(a)", value.NewInt(1)))
	long := value.NewContainer(value.List, instanceOf("module.Class(attribute)", value.NewInt(1)))
	if short.Size() != long.Size() {
		t.Errorf("the sizes are %d and %d", short.Size(), long.Size())
	}
	other := value.NewObject("bytearray", value.NewText(value.Bytes, "(a)"))
	if other.Size() != len(other.Wire()) {
		t.Errorf("a bytearray of %d bytes has the size %d", len(other.Wire()), other.Size())
	}
}
