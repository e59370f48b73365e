package shown_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/shown"
	"github.com/leandiff/leandiff/value"
)

func instanceOf(class string, fields ...value.Value) value.Value {
	return value.NewObject(class, value.NewContainer(value.Tuple, fields...))
}

func TestAnInstanceIsShownAsItIsMadeInACallAndByItsFieldsInAnOutcome(t *testing.T) {
	byOrder := instanceOf("slice(start, stop) lambda a, b: slice(a, b)", one, minusTwo)
	byName := instanceOf("slice(start, stop) lambda stop, start: slice(start, stop)", one, minusTwo)
	plain := instanceOf("m.C(a)", one)
	tests := []struct{ got, want string }{
		{shown.Call("f", "", "", []value.Value{byOrder, list(byName)}), "f(slice(1, -2), [slice(1, -2)])"},
		{shown.Result(value.Result{Status: value.Returned, Value: list(byOrder)}, ""), "[slice(start=1, stop=-2)]"},
		{shown.Call("m.C.a", "m.C.a.__get__", "", []value.Value{plain}), "m.C(a=1).a"},
		{shown.Call("m.D.a", "m.D.a.__get__", "", []value.Value{plain}), "m.D.a.__get__(m.C(a=1))"},
	}
	for _, test := range tests {
		if test.got != test.want {
			t.Errorf("%s is shown as %s", test.want, test.got)
		}
	}
}
