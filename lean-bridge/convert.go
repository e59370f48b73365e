package bridge

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// This file converts between Python's values, which the rest of leandiff uses, and Lean's, which the host reads and
// writes. With the signature "bytes", for example, b'ab' is [97, 98] to a model that takes a List Nat.

// The library reports PyErr.limit and PyErr.undefined as exceptions of these classes.
const (
	limitClass     = "<limit>"
	undefinedClass = "<undefined>"
)

// omitted is how the library writes an argument that is left out.
var omitted = value.Omitted()

func newTuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }

func newList(items ...value.Value) value.Value { return value.NewContainer(value.List, items...) }

// isValue reports whether v is a value at all. The zero Value stands for none.
func isValue(v value.Value) bool { return v != value.Value{} }

// inputToLean returns an input as the host reads it.
func (m *Model) inputToLean(input value.Input) value.Input {
	if m.Methods != nil {
		return m.sequenceToLean(input)
	}
	return m.callToLean(input)
}

// callToLean converts the arguments of one call.
func (m *Model) callToLean(call value.Input) value.Input {
	if m.signature == nil {
		return call
	}
	return m.signature.ToLean(call)
}

// outcomeToPython converts, in place, the outcome that the host sent for an input.
func (m *Model) outcomeToPython(input value.Input, variant value.Variant, outcome *value.Outcome) error {
	result := outcome.Last()
	hasReturned := result.Status == value.Returned
	switch {
	case hasReturned && variant.FailAllocations && m.signature != nil:
		result.Value = m.statesToPython(result.Value)
	case hasReturned && m.Methods != nil:
		return m.sequenceToPython(input, outcome)
	default:
		m.resultToPython(input, result)
	}
	return nil
}

// resultToPython converts, in place, the result of one call.
func (m *Model) resultToPython(input value.Input, result *value.Result) {
	hasRaised := result.Status == value.Raised
	switch {
	case hasRaised && result.Exception.Class == limitClass:
		*result = value.Result{Status: value.GaveUp}
	case hasRaised && result.Exception.Class == undefinedClass:
		*result = value.Result{Status: value.Undefined}
	case hasRaised:
		result.Exception = exceptionToPython(result.Exception)
	case m.isMethod && result.Value == value.Self():
		result.Value = value.NewBool(true) // Its statement asks whether the result is obj.
	case result.Status == value.Returned && m.signature != nil:
		result.Value = m.signature.Result(result.Value)
	}
	if isValue(result.After) {
		result.After = m.argumentsAfter(input, result.After)
	}
}

// argumentsAfter returns what Result.After should hold: all of the arguments after a call, or no value if none has
// changed. The host sends only the state, which is the first argument, and sends it whether it has changed or not.
func (m *Model) argumentsAfter(input value.Input, state value.Value) value.Value {
	if m.signature != nil {
		state = m.signature.State(state)
	}
	args := input.Args()
	if len(args) == 0 || args[0] == state {
		return value.Value{}
	}
	args[0] = state
	return newTuple(args...)
}

// statesToPython converts the list of the states that the model allows after a failed allocation.
func (m *Model) statesToPython(list value.Value) value.Value {
	states := list.Items()
	if len(states) == 0 {
		return list
	}
	for i, state := range states {
		states[i] = m.signature.State(state)
	}
	return list.WithItems(states)
}

// argumentsToLean returns an input as a statement passes it to the model, with a value for every parameter.
func (m *Model) argumentsToLean(input value.Input) []value.Value {
	args := m.inputToLean(input).Args()
	leftOut := len(m.Params) - len(args)
	return append(args, slices.Repeat([]value.Value{omitted}, leftOut)...)
}

// argumentsToPython undoes argumentsToLean.
func (m *Model) argumentsToPython(args []value.Value) value.Input {
	for len(args) > 0 && args[len(args)-1] == omitted {
		args = args[:len(args)-1]
	}
	if m.signature == nil {
		return value.Call(args...)
	}
	for i, arg := range args {
		args[i] = m.signature.ArgumentToPython(i, arg)
	}
	return value.Call(args...)
}
