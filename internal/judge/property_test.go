package judge_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

// drawValue draws from so few values that two draws are often equal, or nearly so.
func drawValue(t *rapid.T, depth int) value.Value {
	scalars := []value.Value{value.NewInt(1), value.NewBool(true), value.NewFloat(1), str("1")}
	if depth == 0 {
		return rapid.SampledFrom(scalars).Draw(t, "scalar")
	}
	item := drawValue(t, depth-1)
	around := []value.Value{item, list(item), tuple(item), value.NewObject("C", item), iterator(value.NewNone(), item)}
	return rapid.SampledFrom(around).Draw(t, "around")
}

func TestValuesWithNoUncheckedMessageAgreeOnlyIfEqual(t *testing.T) {
	mirror := judge.Calls(judge.Mirror(false))
	rapid.Check(t, func(t *rapid.T) {
		// An object beside each value keeps the comparator from deciding by the bytes alone.
		object := value.NewObject("C", value.NewNone())
		model := list(object, drawValue(t, 2))
		python := list(object, drawValue(t, 2))
		if got := mirror.Agrees(small, fakeside.Returns(model), fakeside.Returns(python)); got != (model == python) {
			t.Fatalf("%v and %v agree: %v", model, python, got)
		}
	})
}
