package judge

import (
	"slices"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// isExpected reports whether an input has the types that a callable is for. With nil types, none is known to.
func isExpected(expected []value.Type, in value.Input) bool {
	return expected != nil && value.Accepts(expected, in.Args())
}

// Expecting adds that Python code must not run into an exception by accident, such as an
// IndexError from a subscript, if the arguments have the types that the callable is for.
func Expecting(inner Comparison, expected []value.Type) Comparison {
	return leaks{
		Comparison: inner,
		isOwnFault: func(in value.Input, _ *value.Result) bool { return isExpected(expected, in) },
	}
}

// leaks makes a fault of an exception that Python code ran into, where isOwnFault says that the input is not to blame.
type leaks struct {
	Comparison
	isOwnFault func(in value.Input, python *value.Result) bool
}

func (l leaks) misbehaviour(in value.Input, model, python *value.Result) Fault {
	fault := l.Comparison.misbehaviour(in, model, python)
	// A leak is sure, so it goes before a timeout of the model's.
	if fault.Found() && !fault.IsTimeout() {
		return fault
	}
	function := protocol.LeakedIn(python)
	if function != "" && l.isOwnFault(in, python) {
		return Fault{Kind: KindLeak, Cause: function + " runs into " + python.Exception.Class}
	}
	return fault
}

// OnlyWrongTypes leaves out the differences on inputs of the expected types, which another run has looked for.
func OnlyWrongTypes(inner Comparison, expected []value.Type) Comparison {
	return onlyWrongTypes{Comparison: inner, expected: expected}
}

type onlyWrongTypes struct {
	Comparison
	expected []value.Type
}

func (o onlyWrongTypes) difference(in value.Input, model, python *value.Result) Fault {
	if isExpected(o.expected, in) {
		return Fault{}
	}
	return o.Comparison.difference(in, model, python)
}

// KnownToHang takes CPython's timeouts for limits. It is for a callable whose hang has been found already.
func KnownToHang(inner Comparison) Comparison {
	return excusedHangs{Comparison: inner, isExcused: func(value.Input) bool { return true }}
}

// excusedHangs finds no fault in a hang on the inputs that isExcused picks.
type excusedHangs struct {
	Comparison
	isExcused func(in value.Input) bool
}

func (e excusedHangs) misbehaviour(in value.Input, model, python *value.Result) Fault {
	fault := e.Comparison.misbehaviour(in, model, python)
	if fault.Kind == KindHang && e.isExcused(in) {
		return Fault{}
	}
	return fault
}

// FailingAllocations has each allocation of a call fail in turn. CPython then answers with the list of the states
// that this left, and a model with the list of those that it allows. A timeout is no hang, since one
// input is then many calls.
func FailingAllocations(inner Comparison) Comparison {
	return failingAllocations{Comparison: KnownToHang(inner)}
}

type failingAllocations struct{ Comparison }

func (f failingAllocations) Profile() Profile {
	profile := f.Comparison.Profile()
	profile.FailsAllocations = true
	// Which allocations a call makes depends on what the process has free, and so does the list of states.
	profile.pythonMayVary = true
	return profile
}

func (f failingAllocations) difference(_ value.Input, model, python *value.Result) Fault {
	profile := f.Profile()
	if profile.CPythonAlone || model.Status != value.Returned {
		return Fault{}
	}
	allowed := model.Value.Items()
	for _, state := range python.Value.Items() {
		if !slices.Contains(allowed, state) {
			const cause = "a failed allocation leaves a state that the model does not allow"
			return Fault{Kind: profile.kind, Cause: cause, Aspect: value.AspectResult}
		}
	}
	return Fault{}
}
