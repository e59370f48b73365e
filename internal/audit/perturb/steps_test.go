package perturb_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/audit/perturb"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// stepping is the call of a lazy model that pulls its one argument at each step.
func stepping(outcomes ...value.Value) bridge.Call {
	var pulls []value.Value
	for i := range len(outcomes) + 1 {
		pulls = append(pulls, list(integer(int64(i))))
	}
	count := integer(int64(len(outcomes)))
	return bridge.Call{Input: value.Call(count), Result: fakeside.Returns(value.NewSteps(outcomes, pulls))}
}

func TestALazyModelIsWrongInItsLastStep(t *testing.T) {
	made, stepped := stepping(), stepping(value.NewBool(true))
	wrong := perturb.NewWrongAnswers([]bridge.Call{made, stepped, raising}, false, nil)
	answersFor := func(call bridge.Call) []string { return lists.Map(wrong.For(call), value.Result.String) }

	expect(t, answersFor(stepped), []string{
		"<step 0: pulls [0]; step 1: yields True, pulls [2]>",
		"<step 0: pulls [0]; step 1: yields True, pulls [0]>",
		"<step 0: pulls [0]; step 1: yields False, pulls [1]>",
		"<step 0: pulls [0]; step 1: stops, pulls [1]>",
		"<step 0: pulls [0]; step 1: raises OtherError (any message), pulls [1]>",
	})
	// Only the answer for no steps says whether the call raises.
	expect(t, answersFor(made), []string{
		"<step 0: pulls [1]>", "raises OtherError (any message)", "raises KeyError('k')",
	})
	expect(t, answersFor(raising), nil)
}

func TestShiftsOfALazyModel(t *testing.T) {
	call := stepping(value.NewBool(true), value.Stop())
	var got []string
	for _, shift := range perturb.Shifts([]bridge.Call{call}, false) {
		got = append(got, shift.Text+": "+shift.Apply(call).String())
	}
	expect(t, got, []string{
		"pulls iterator argument 1 once more than the model's answer does: " +
			"<step 0: pulls [1]; step 1: yields True, pulls [2]; step 2: stops, pulls [3]>",
		"negates each item of the model's answer: " +
			"<step 0: pulls [0]; step 1: yields False, pulls [1]; step 2: stops, pulls [2]>",
	})
}
