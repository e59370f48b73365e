package checker_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/parameter"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

func TestAWitnessHasTheArgumentsInPythonsOrder(t *testing.T) {
	stateSecond := parameter.Arguments{List: make([]parameter.Argument, 2), FirstAt: 1}
	plan, err := parameter.NewPlan(stateSecond, parameter.Signature{})
	if err != nil {
		t.Fatal(err)
	}
	ch := checker.Checker{Proofs: &bridge.Proofs{Models: []*bridge.Model{{Callable: "put", Plan: plan}}}}
	seven := value.NewInt(7)
	call := bridge.Call{Input: value.Call(value.NewContainer(value.List), seven), Result: fakeside.Int(1)}
	call.Result.After = value.NewContainer(value.Tuple, value.NewContainer(value.List, seven), seven)

	const want = "put(7, []) returns 1, leaves the arguments as (7, [7])"
	if got := ch.CallText(call) + " " + ch.Phrase(call); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
