// Package perturb makes wrong answers out of a model's right ones. An audit builds its wrong copies from them.
//
// A Change or a StandIn is wrong in the same way on every input, and a Subdomain confines a Change to some inputs.
// WrongAnswers are each wrong on a single input. All are made from samples, which are calls that the model has
// answered, the simplest first. The package runs nothing, so what it makes may turn out to equal the model.
package perturb

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/internal/judge"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Change is a way to answer wrongly wherever a model returns.
type Change struct {
	// Text completes the words "a function that".
	Text string
	// Apply returns the wrong result of a call that returned. It leaves alone a value that it does not fit.
	Apply func(bridge.Call) value.Result
}

// Changes returns the changes of every sort that suit a model: a few constants, its arguments, and the shifts.
func Changes(samples []bridge.Call, model *bridge.Model) []Change {
	// An audit pairs the changes of two models, so it can afford only a few constants of each.
	const constants = 3
	changes := Constants(samples, constants)
	everReturns := len(changes) > 0
	if everReturns {
		for i := range model.Params {
			changes = append(changes, returningArgument(i))
		}
	}
	return append(changes, Shifts(samples, model.Stateful)...)
}

// Constants returns a change to each of the first distinct values that the samples return, up to a count.
func Constants(samples []bridge.Call, count int) []Change {
	var changes []Change
	var seen []value.Value
	for _, sample := range samples {
		if len(changes) == count {
			break
		}
		if sample.Result.Status != value.Returned || slices.Contains(seen, sample.Result.Value) {
			continue
		}
		seen = append(seen, sample.Result.Value)
		constant := returning(sample.Result.Value)
		changes = append(changes, Change{
			Text:  "always " + judge.Phrase(constant),
			Apply: func(bridge.Call) value.Result { return constant },
		})
	}
	return changes
}

func returningArgument(index int) Change {
	return Change{
		Text: fmt.Sprint("returns its argument ", index+1),
		Apply: func(call bridge.Call) value.Result {
			args := call.Input.Args()
			if index >= len(args) {
				return call.Result // The argument is optional, and was left out.
			}
			return returning(args[index])
		},
	}
}

func returning(v value.Value) value.Result {
	return value.Result{Status: value.Returned, Value: v}
}

// finalState returns the first argument as a call leaves it.
func finalState(call bridge.Call) value.Value {
	return cmp.Or(call.Result.After, call.Input.Steps[0].Args).Items()[0]
}

// withFinalState returns the result of a call, had it left another first argument.
func withFinalState(call bridge.Call, state value.Value) value.Result {
	args := call.Input.Args()
	args[0] = state
	result := call.Result
	result.After = value.NewContainer(value.Tuple, args...)
	return result
}

func withItem(container value.Value, index int, item value.Value) value.Value {
	items := container.Items()
	items[index] = item
	return container.WithItems(items)
}

func plus(n value.Value, amount int64) value.Value {
	return value.NewBigInt(new(big.Int).Add(n.BigInt(), big.NewInt(amount)))
}

// maxFields is how many of a tuple's first items are varied. Each brings variations of its own.
const maxFields = 4

func variedFields(tuple value.Value) []value.Value {
	return tuple.Items()[:min(tuple.Len(), maxFields)]
}
