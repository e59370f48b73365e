package signature

import (
	"fmt"

	"github.com/leandiff/leandiff/value"
)

// Stepped returns the signature of a lazy model, from one for its callable's arguments and for its iterator. Such a
// model takes a number of steps before those arguments, and returns a value.Steps.
func Stepped(text string, params []value.Type, item value.Type) (*Signature, error) {
	// Any annotation fits the zero Type, so this leaves the result to what follows.
	s, err := New(text, params[1:], value.Type{})
	if err != nil {
		return nil, err
	}
	items := identity(item)
	if _, result, _ := parse(text); result != nil && result.name != "object" { // New has parsed it.
		if result.name != "iterator" {
			return nil, fmt.Errorf("the result: a PyLazy cannot stand for %s", result)
		}
		items, err = viewAs(result.part(0), item)
		if err != nil {
			return nil, fmt.Errorf("the result: %w", err)
		}
	}
	s.params = append([]view{identity(params[0])}, s.params...)
	s.Params = append([]value.Type{params[0]}, s.Params...)
	s.result = view{
		python:   StepsType(items.python),
		toLean:   func(steps value.Value) value.Value { return withItems(steps, items.toLean) },
		toPython: func(steps value.Value) value.Value { return withItems(steps, items.toPython) },
	}
	s.Returns = s.result.python
	return s, nil
}

// StepsType returns the type of the first steps of an iterator whose items have a type.
func StepsType(item value.Type) value.Type {
	listOf := func(t value.Type) value.Type { return value.Type{Kind: value.List, Parts: []value.Type{t}} }
	message := value.Type{Parts: []value.Type{{Kind: value.None}, {Kind: value.Str}}}
	raised := value.ObjectType(value.RaisedStep, value.Type{Kind: value.Str}, message)
	outcome := value.Type{Parts: []value.Type{raised, item}}
	return value.ObjectType(value.Steps, listOf(outcome), listOf(listOf(value.Type{Kind: value.Int})))
}

// withItems converts each item that some steps yield. It leaves any other value as it is.
func withItems(steps value.Value, convert func(value.Value) value.Value) value.Value {
	outcomes, pulls, ok := steps.Steps()
	if !ok {
		return steps
	}
	for i, outcome := range outcomes {
		if _, hasRaised := outcome.RaisedStep(); !hasRaised {
			outcomes[i] = convert(outcome)
		}
	}
	return value.NewSteps(outcomes, pulls)
}
