package signature

import (
	"fmt"

	"github.com/leandiff/leandiff/value"
)

// Signature converts a model's arguments and results.
//
// A conversion to Lean needs a value that Python's type contains. A conversion to Python takes any value at all, since
// it is given what a model's process sent. What Python's type cannot hold is not made to fit, and so diverges.
type Signature struct {
	// Params are Python's types of the arguments.
	Params []value.Type
	// Returns is Python's type of the result.
	Returns value.Type

	params []view
	result view
}

// New applies the text of a signature to the types that a model's Lean types stand for.
func New(text string, params []value.Type, result value.Type) (*Signature, error) {
	paramAnnotations, resultAnnotation, err := parse(text)
	if err != nil {
		return nil, err
	}
	if len(paramAnnotations) != len(params) {
		return nil, fmt.Errorf("it has %d arguments, and the model has %d (its state counts, as the first)",
			len(paramAnnotations), len(params))
	}
	s := &Signature{result: identity(result)}
	for i, a := range paramAnnotations {
		param, err := viewAs(a, params[i])
		if err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
		param.python.Optional = params[i].Optional
		s.params = append(s.params, param)
		s.Params = append(s.Params, param.python)
	}
	if resultAnnotation != nil {
		s.result, err = viewAs(*resultAnnotation, result)
		if err != nil {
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
		args[i] = s.ArgumentToLean(i, arg)
	}
	return value.Call(args...)
}

// ArgumentToLean returns the argument at an index as the model reads it.
func (s *Signature) ArgumentToLean(i int, v value.Value) value.Value {
	if v == value.Omitted() {
		return v
	}
	return s.params[i].toLean(v)
}

// ArgumentToPython returns the model's argument at an index as Python would have it.
func (s *Signature) ArgumentToPython(i int, v value.Value) value.Value {
	if i >= len(s.params) || v == value.Omitted() {
		return v
	}
	return s.params[i].toPython(v)
}

// State returns the model's first argument as Python would have it.
func (s *Signature) State(v value.Value) value.Value { return s.ArgumentToPython(0, v) }

// Result returns the model's result as Python would have it.
func (s *Signature) Result(v value.Value) value.Value { return s.result.toPython(v) }

// ResultToLean undoes Result.
func (s *Signature) ResultToLean(v value.Value) value.Value { return s.result.toLean(v) }
