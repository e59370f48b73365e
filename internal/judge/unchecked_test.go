package judge_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

func raisesInstance(class string, fields ...value.Value) value.Result {
	instance := value.NewObject(class, tuple(fields...))
	exception := value.Exception{Class: "KeyError", Message: value.NewNone(), Instance: instance}
	return value.Result{Status: value.Raised, Exception: exception}
}

func TestAnUncheckedMessageIsFoundWhereverItIs(t *testing.T) {
	none := value.NewNone()
	unchecked := iterator(tuple(str("KeyError"), none))
	checked := iterator(tuple(str("KeyError"), str("a")))
	pulls := []int64{0, 1}
	for name, test := range map[string]struct {
		model value.Result
		want  bool
	}{
		"a plain value":              {fakeside.Returns(tuple(str("KeyError"), none)), false},
		"an iterator that ends":      {fakeside.Returns(iterator(none)), false},
		"a checked end":              {fakeside.Returns(checked), false},
		"an unchecked end":           {fakeside.Returns(unchecked), true},
		"one in a tuple":             {fakeside.Returns(tuple(checked, unchecked)), true},
		"one in an iterator":         {fakeside.Returns(iterator(none, unchecked)), true},
		"one in the state":           {value.Result{Status: value.Returned, After: tuple(unchecked)}, true},
		"a step that stops":          {stepped(pulls, value.Stop()), false},
		"an unchecked step":          {stepped(pulls, raisedStep("KeyError", none)), true},
		"an instance with a field":   {raisesInstance("KeyError(args)", tuple()), false},
		"an instance with no fields": {raisesInstance("KeyError()"), true},
	} {
		if got := judge.LeavesUnchecked(&test.model); got != test.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
