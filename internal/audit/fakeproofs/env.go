package fakeproofs

import (
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Env is one run of a clause.
type Env struct {
	// Vars are the values of its variables.
	Vars []value.Value
	// IsThorough is that of the case.
	IsThorough bool

	models  []Model
	mutant  int
	standIn bridge.StandIn

	// Call sets these.
	calls     []bridge.Call
	isOutside bool
}

// Var returns the variable at index i, which must be a small int.
func (e *Env) Var(i int) int64 {
	n, _ := e.Vars[i].Int64()
	return n
}

// Int calls the first model on ints, and returns its answer. That is 0 if it is no small int.
func (e *Env) Int(args ...int64) int64 {
	values := make([]value.Value, len(args))
	for i, arg := range args {
		values[i] = value.NewInt(arg)
	}
	n, _ := e.Call(0, values...).Value.Int64()
	return n
}

// Call calls the model at an index. If its parameters do not hold the arguments, the whole case is Outside.
func (e *Env) Call(model int, args ...value.Value) value.Result {
	if !value.Accepts(e.models[model].Params, args) {
		e.isOutside = true
		return value.Result{Status: value.Outside}
	}
	call := bridge.Call{Model: model, Input: value.Call(args...), Result: e.function(model)(args)}
	if other := e.standInFor(call); e.models[model].canHold(other) {
		call.Result = other
	}
	e.calls = append(e.calls, call)
	return call.Result
}

func (e *Env) function(model int) Function {
	if model == 0 && e.mutant > 0 {
		return e.models[0].Mutants[e.mutant-1]
	}
	return e.models[model].Answer
}

// standInFor returns the stand-in's result for a call, or the zero result if it has none.
func (e *Env) standInFor(own bridge.Call) value.Result {
	listed := slices.IndexFunc(e.standIn.Calls, func(call bridge.Call) bool {
		return call.Model == own.Model && call.Input.Wire() == own.Input.Wire()
	})
	switch {
	case listed >= 0:
		return e.standIn.Calls[listed].Result
	case own.Model != 0, e.standIn.RaisesAlike && own.Result.Status == value.Raised:
		return value.Result{}
	case e.standIn.Argument > 0:
		return value.Result{Status: value.Returned, Value: own.Input.Args()[e.standIn.Argument-1]}
	}
	return e.standIn.Constant
}

func (m *Model) canHold(result value.Result) bool {
	if result.Status == value.Raised {
		return m.CanRaise
	}
	return result.Status == value.Returned && m.Returns.Contains(result.Value)
}
