package judge_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

// stepped returns the first steps of an iterator with one iterator argument.
func stepped(pulls []int64, outcomes ...value.Value) value.Result {
	var counts []value.Value
	for _, count := range pulls {
		counts = append(counts, list(value.NewInt(count)))
	}
	return fakeside.Returns(value.NewSteps(outcomes, counts))
}

func raisedStep(class string, message value.Value) value.Value {
	return value.NewRaisedStep(value.Exception{Class: class, Message: message})
}

func TestStepsDifferAtTheFirstThatDoes(t *testing.T) {
	a, b := str("a"), str("b")
	inTurn := []int64{0, 1, 2}
	python := stepped(inTurn, a, raisedStep("json.decoder.JSONDecodeError", a))
	check(t, judge.Calls(judge.Mirror(false)), map[string]pair{
		"a short name, any message": {
			model: stepped(inTurn, a, raisedStep("JSONDecodeError", value.NewNone())), python: python,
		},
		"a message": {
			model: stepped(inTurn, a, raisedStep("JSONDecodeError", b)), python: python,
			want: "divergence: the message of json.decoder.JSONDecodeError differs at a step",
		},
		"an end": {
			model: stepped(inTurn, a, value.Stop()), python: python,
			want: "divergence: at a step CPython raises json.decoder.JSONDecodeError, the model raises StopIteration",
		},
		"an item": {model: stepped(inTurn, b, b), python: python, want: "divergence: an item differs"},
		"a pull before an item": {
			model: stepped([]int64{0, 2, 2}, a, b), python: python, want: "divergence: the pulls after a step differ",
		},
		"an eager pull": {
			model: stepped([]int64{1, 1, 2}, a, b), python: python,
			want: "divergence: the pulls of the call itself differ",
		},
		"no count": {
			model: fakeside.Returns(value.NewSteps(nil, []value.Value{list()})), python: stepped([]int64{0}),
			want: "divergence: the model does not count the pulls of each iterator argument",
		},
		"no iterator": {model: python, python: one, want: "divergence: the type of the result differs"},
	})
}

func TestOnlyTheLastStepMakesACopyWrong(t *testing.T) {
	a, b := str("a"), str("b")
	right := stepped([]int64{0, 1, 2}, a, raisedStep("KeyError", a))
	tests := map[string]struct {
		wrong value.Result
		want  bool
	}{
		"an earlier step": {wrong: stepped([]int64{1, 0, 2}, b, raisedStep("KeyError", a))},
		"its message":     {wrong: stepped([]int64{0, 1, 2}, a, raisedStep("KeyError", b))},
		"its class":       {wrong: stepped([]int64{0, 1, 2}, a, value.Stop()), want: true},
		"its pulls":       {wrong: stepped([]int64{0, 1, 1}, a, raisedStep("KeyError", a)), want: true},
	}
	for name, test := range tests {
		if got := judge.DiffersBeyondMessages(right, test.wrong); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
