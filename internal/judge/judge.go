// Package judge says whether what two sides did with one input shows a fault, and which.
//
// A judge is put together once for a run, in three layers:
//
//   - A Comparison judges one pair of results. There is one for each thing that CPython is compared with: Mirror,
//     Promise, Twin, Version, Allocator, Watch and Statement. Those that compare answers share the one comparator,
//     which is in comparator.go.
//   - A wrapper changes one rule of a Comparison: Expecting, OnlyWrongTypes, FailingAllocations, KnownToHang.
//   - A Judge applies a Comparison to whole outcomes, by the form of the inputs: Calls, Sequences or Scripts.
//
// For example, a hunt that gives a callable and its twin arguments of wrong types is judged by
//
//	Calls(OnlyWrongTypes(Expecting(Twin(types), types), types))
//
// Throughout, "model" is the side that CPython is compared with, even where that is a twin or another interpreter.
package judge

import (
	"regexp"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Judge judges the inputs of one run. It is safe for concurrent use.
type Judge interface {
	// Profile describes its Comparison.
	Profile() Profile
	// Prepare returns a request as the sides are to get it. The inputs keep their number and order.
	Prepare(request value.Request) value.Request
	// Judge judges the outcomes of an input. It may change python's results, to take out what is not compared.
	// Where CPython is the only side, its outcome is passed for both.
	Judge(in value.Input, model, python value.Outcome) Judgement
	// Step judges one pair of results. Judge must already have taken out of python's result what is not compared.
	Step(in value.Input, model, python *value.Result) Fault
	// Agrees reports whether two results of one call show no fault.
	Agrees(in value.Input, model, python value.Result) bool
	// Recurs reports whether a second run of an input failed just as the first did.
	Recurs(first, again Judgement) bool
	// Trim returns an input without what comes after the step that showed its fault.
	Trim(in value.Input, step int) value.Input
	// NeedsPaths reports whether the causes of a fault are told apart by the paths that they take through Python code.
	NeedsPaths(fault Fault) bool
	// RefusesArity reports whether a result says that the callable takes another number of arguments.
	RefusesArity(python *value.Result) bool
}

// Judgement is what a Judge made of one input.
type Judgement struct {
	// Model and CPython are the results that were judged. They point into the outcomes.
	Model, CPython *value.Result
	// Step is the index of those results. In a call sequence, step 0 makes the object.
	Step  int
	Fault Fault
}

// Calls returns the judge of inputs that are single calls.
func Calls(comparison Comparison) Judge { return calls{Comparison: comparison} }

type calls struct{ Comparison }

func (c calls) Prepare(request value.Request) value.Request {
	if c.Profile().FailsAllocations {
		request.FailAllocations = true
		request.Feedback = false // Recording feedback allocates, and those allocations would be failed too.
	}
	return request
}

func (c calls) Judge(in value.Input, model, python value.Outcome) Judgement {
	judgement := lastSteps(model, python)
	c.forgive(in, judgement.CPython)
	judgement.Fault = c.Step(in, judgement.Model, judgement.CPython)
	return judgement
}

// lastSteps returns a judgement, with no fault as yet, of the results that two outcomes ended with.
func lastSteps(model, python value.Outcome) Judgement {
	return Judgement{Model: model.Last(), CPython: python.Last(), Step: len(python.Steps) - 1}
}

func (c calls) Step(in value.Input, model, python *value.Result) Fault {
	if fault := c.misbehaviour(in, model, python); fault.Found() {
		return fault
	}
	return c.difference(in, model, python)
}

func (c calls) Agrees(in value.Input, model, python value.Result) bool {
	c.forgive(in, &python)
	return !c.Step(in, &model, &python).Found()
}

func (c calls) Recurs(first, again Judgement) bool {
	if again.Fault != first.Fault {
		return false
	}
	// Memory that a fault leaves uninitialized may vary in a part of the result that the fault is not about.
	shown := func(result value.Result) string {
		if first.Fault.Aspect != value.AspectArguments {
			result.After = value.Value{}
		}
		return result.String()
	}
	profile := c.Profile()
	samePython := profile.pythonMayVary || shown(*again.CPython) == shown(*first.CPython)
	sameModel := profile.modelMayVary || shown(*again.Model) == shown(*first.Model)
	return samePython && sameModel
}

func (calls) Trim(in value.Input, _ int) value.Input { return in }

// NeedsPaths is for twins: with no model, the only branches that can be seen are those of the twin's Python code.
func (calls) NeedsPaths(fault Fault) bool { return fault.Kind == KindTwin && !fault.IsMinor() }

// arityComplaint matches the ways in which CPython refuses a number of arguments.
var arityComplaint = regexp.MustCompile(`(takes|expected|missing|needs|requires|must have) .*\barguments?\b`)

func (calls) RefusesArity(python *value.Result) bool {
	return python.Exception.Class == "TypeError" && arityComplaint.MatchString(python.Exception.Message.Text())
}

// Scripts returns the judge of a differential script's cases. The script may test many
// functions, and function names the one that an input is for, so that their faults stay apart.
func Scripts(comparison Comparison, function func(value.Input) string) Judge {
	return scripts{calls: calls{Comparison: comparison}, function: function}
}

type scripts struct {
	calls
	function func(value.Input) string
}

func (s scripts) Judge(in value.Input, model, python value.Outcome) Judgement {
	judgement := s.calls.Judge(in, model, python)

	// A script cannot tell our limits from the exceptions that a model foretells,
	// so MemoryError and RecursionError count as answers only if the model raises them as well.
	class := judgement.CPython.Exception.Class
	mayBeLimit := protocol.IsLimitError(class)
	if judgement.Fault.Kind == KindDivergence && mayBeLimit && class != judgement.Model.Exception.Class {
		*judgement.CPython = protocol.LimitResult(class)
		judgement.Fault = Fault{}
	}

	if judgement.Fault.Found() {
		judgement.Fault.Where = s.function(in)
	}
	return judgement
}

// RefusesArity is false, since it is the script that makes the call.
func (scripts) RefusesArity(*value.Result) bool { return false }
