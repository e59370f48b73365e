package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// maxDivergences bounds the memory that a model which is wrong everywhere can take.
const maxDivergences = 200

// divergence is a call that a statement made, and on which CPython differed from the model.
type divergence struct {
	input         value.Input
	model, python value.Result
}

// noteDivergence keeps the divergences that sort first, so that it does not matter which batch ends first.
func (a *Auditor) noteDivergence(call bridge.Call, python value.Result) {
	a.mu.Lock()
	defer a.mu.Unlock()
	byWire := func(d divergence, wire string) int { return strings.Compare(d.input.Wire(), wire) }
	at, isKept := slices.BinarySearchFunc(a.divergences, call.Input.Wire(), byWire)
	if isKept || at == maxDivergences {
		return
	}
	noted := divergence{input: call.Input, model: call.Result.Clone(), python: python.Clone()}
	a.divergences = lists.First(slices.Insert(a.divergences, at, noted), maxDivergences)
}

// Divergences returns a few inputs that statements gave the model, and on which CPython differs from it.
// The model's own run may have missed them.
func (a *Auditor) Divergences() []value.Input {
	var inputs []value.Input
	for _, d := range a.divergences {
		inputs = append(inputs, d.input)
	}
	return inputs
}

// UnrepeatedDivergence returns the problem that there is if the Divergences all pass when they are run again.
// There is none if they were only timeouts.
func (a *Auditor) UnrepeatedDivergence() []difftest.Problem {
	for _, d := range a.divergences {
		if d.python.Status == value.TimedOut {
			continue
		}
		return []difftest.Problem{{
			Procedure: "does-not-recur",
			Subject:   a.model().Name,
			Witness: fmt.Sprintf("when a statement called %s the model %s, and CPython %s, but not when run again",
				a.checker().CallText(bridge.Call{Input: d.input}), judge.Phrase(d.model), judge.Phrase(d.python)),
			Remedy: "the callable keeps state between calls, or its answer varies; " +
				"make `call` start from a fresh state",
		}}
	}
	return nil
}
