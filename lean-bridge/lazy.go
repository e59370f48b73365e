package bridge

import (
	"errors"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/lean-bridge/internal/signature"
	"github.com/leandiff/leandiff/value"
)

// This file has what is particular to a model that returns a PyLazy. Its first parameter is a number of steps, which
// Python's callable is not given, and its result is a value.Steps. So the number is drawn and shrunk as any argument
// is, and a finding ends with the first step that differs. lean/LeanDiff/Steps.lean is the other end.

const (
	// usualSteps is the most steps that are drawn. Few drawn iterators have more items, so a run gets past their ends.
	usualSteps = 48
	// mostSteps is how far a number that a model or a statement mentions can raise that. An input costs a microsecond
	// or two for each step.
	mostSteps = 1000
	// stepsPastNumber is how far beyond such a number the steps go: to the step that it names, and to the one after.
	stepsPastNumber = 2
)

// checkLazy refuses the options that speak of a model's first argument, which here is no argument of Python's.
func (m *Model) checkLazy() error {
	if m.Lazy && (m.IfAllocFails != "" || m.Terminal) {
		return errors.New("a model that returns a PyLazy can have no ifAllocFails and no terminal\n" +
			"  remove the option; see docs/iterators.md")
	}
	return nil
}

// makeLazy gives a lazy model the types of its steps. Until then it returns one item, unless it has a signature.
func (m *Model) makeLazy(constants []value.Value) {
	if !m.Lazy {
		return
	}
	if m.signature == nil {
		m.returns = signature.StepsType(m.returns)
	}
	m.stepsInDomain = m.Params[0]
	m.limitSteps(constants)
}

// limitSteps bounds the steps that are drawn for a lazy model. They go beyond the numbers among some constants, since a
// copy that works for 100 steps, or a statement about those, mentions 100.
func (m *Model) limitSteps(constants []value.Value) {
	limit := int64(usualSteps)
	for _, constant := range constants {
		n, ok := constant.Int64()
		if constant.Kind() == value.Int && ok && n <= mostSteps {
			limit = max(limit, n+stepsPastNumber)
		}
	}
	m.Params[0] = m.stepsInDomain
	m.Params[0].Narrow(nil, big.NewInt(limit))
}

// limitStepsForAudit has the steps of a lazy model go beyond the numbers in its statements too.
func (m *Model) limitStepsForAudit(statements []statementDescription) {
	if !m.Lazy {
		return
	}
	constants := slices.Clone(m.Constants)
	for _, statement := range statements {
		constants = append(constants, constantValues(statement.Constants)...)
	}
	m.limitSteps(constants)
}

// WithSteps returns the input that takes some steps of a call, if the model is lazy. For any other it returns the call.
func (m *Model) WithSteps(count int64, call value.Input) value.Input {
	if !m.Lazy {
		return call
	}
	return value.Call(append([]value.Value{value.NewInt(count)}, call.Args()...)...)
}

// longestCall returns the one call that a check of Proofs.Call was to make. A lazy model is also called for no steps,
// to see whether it raises, and what it has pulled at the start.
func longestCall(calls []Call) []Call {
	if len(calls) < 2 {
		return calls
	}
	isForNoSteps := func(call Call) bool {
		args := call.Input.Args()
		return len(args) > 0 && args[0].Sign() == 0
	}
	return slices.DeleteFunc(calls, isForNoSteps)
}
