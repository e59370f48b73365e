package signature

import (
	"fmt"

	"github.com/leandiff/leandiff/value"
)

// Signature converts a model's arguments and results.
type Signature struct {
	// Params are Python's types of the arguments.
	Params []value.Type
	// Returns is Python's type of the result.
	Returns value.Type
	params  []view
	result  view
}

// New applies the text of a signature to the types that a model's Lean types stand for.
func New(text string, params []value.Type, result value.Type) (*Signature, error) {
	annotations, returned, err := parse(text)
	if err != nil {
		return nil, err
	}
	if len(annotations) != len(params) {
		return nil, fmt.Errorf("it has %d arguments, and the model has %d (its state counts, as the first)", len(annotations), len(params))
	}
	s := &Signature{result: identity(result)}
	for i, a := range annotations {
		v, err := viewAs(a, params[i])
		if err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
		v.python.Optional = params[i].Optional
		s.params, s.Params = append(s.params, v), append(s.Params, v.python)
	}
	if returned != nil {
		if s.result, err = viewAs(*returned, result); err != nil {
			return nil, fmt.Errorf("the result: %w", err)
		}
	}
	s.Returns = s.result.python
	return s, nil
}

// ToLean returns an input as the model reads it.
func (s *Signature) ToLean(in value.Input) value.Input {
	args := in.Args()
	for i, arg := range args {
		args[i] = s.params[i].toLean(arg)
	}
	return value.Call(args...)
}

// Result returns a model's result as Python would have it. One that Python's
// type cannot hold stays as it is, and so diverges.
func (s *Signature) Result(v value.Value) value.Value { return s.result.toPython(v) }

// State returns a model's first argument as Python would have it.
func (s *Signature) State(v value.Value) value.Value { return s.params[0].toPython(v) }

// ArgumentToPython returns a model's argument as Python would have it.
func (s *Signature) ArgumentToPython(i int, v value.Value) value.Value {
	return s.params[i].toPython(v)
}

// ArgumentToLean undoes that, for a value that the argument's type contains.
func (s *Signature) ArgumentToLean(i int, v value.Value) value.Value { return s.params[i].toLean(v) }

// ResultToLean undoes Result, for a value that Returns contains.
func (s *Signature) ResultToLean(v value.Value) value.Value { return s.result.toLean(v) }
