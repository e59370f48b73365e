package judge

import (
	"github.com/leandiff/leandiff/internal/statement"
	"github.com/leandiff/leandiff/value"
)

// Sequences returns the judge of call sequences. The observers are statements that change nothing, and are run after
// each statement of an input, so that a wrong state shows at once.
//
// An outcome has a step for the making of the object, one for each statement that was run, and perhaps one for the
// freeing of the object. With the observer len(obj), the input [obj.append(1), obj.pop()] has these steps:
//
//	0 the making   1 obj.append(1)   2 len(obj)   3 obj.pop()   4 len(obj)   5 the freeing
//
// The first step at which two answers show a fault is the one judged, since later ones only follow from it.
func Sequences(comparison Comparison, observers []value.Value) Judge {
	comparison = excusedHangs{Comparison: comparison, isExcused: mayGrowHuge}
	// The comparison of allocators is run with hostile objects, which are to blame for any exception.
	if comparison.Profile().kind != KindAllocator {
		comparison = leaks{Comparison: comparison, isOwnFault: isMistakeInName}
	}
	return sequences{calls: calls{Comparison: comparison}, observers: observers}
}

// isMistakeInName picks the only exceptions that are surely the code's own fault when
// no examples say which types a statement expects.
func isMistakeInName(_ value.Input, python *value.Result) bool {
	return python.Exception.Class == "UnboundLocalError" || python.Exception.Class == "NameError"
}

type sequences struct {
	calls
	observers []value.Value
}

// statementsOf returns the statements of a call sequence, which are its last argument.
func statementsOf(in value.Input) []value.Value {
	args := in.Args()
	return args[len(args)-1].Items()
}

// withStatements returns a call sequence that makes the same object, and runs other statements on it.
func withStatements(in value.Input, statements []value.Value) value.Input {
	args := in.Args()
	args[len(args)-1] = value.NewContainer(value.List, statements...)
	return value.Call(args...)
}

// observed returns the statements that the sides run: an input's own, each followed by the observers.
func (s sequences) observed(in value.Input) []value.Value {
	var all []value.Value
	for _, code := range statementsOf(in) {
		all = append(all, code)
		all = append(all, s.observers...)
	}
	return all
}

func (s sequences) Prepare(request value.Request) value.Request {
	if len(s.observers) > 0 {
		inputs := make([]value.Input, len(request.Inputs))
		for i, in := range request.Inputs {
			inputs[i] = withStatements(in, s.observed(in))
		}
		request.Inputs = inputs
	}
	return s.calls.Prepare(request)
}

func (s sequences) Judge(in value.Input, model, python value.Outcome) Judgement {
	judgement := s.decisiveStep(in, model, python)
	if judgement.Model.Status == value.Crashed {
		judgement.Step = len(model.Steps) - 1
	}
	fault := s.Step(in, judgement.Model, judgement.CPython)
	if !fault.Found() || fault.Kind == KindTwin && isLeftOpen(in, judgement.Step) {
		return judgement
	}
	// Wrong types are one cause wherever they show, and so is each fault of the model's own.
	if !fault.IsMinor() && fault.Kind != KindModelFault {
		fault.Where = s.operationAt(in, judgement.Step)
	}
	judgement.Fault = fault
	return judgement
}

// decisiveStep returns the first step at which both sides answered and showed a fault, or else their last steps.
func (s sequences) decisiveStep(in value.Input, model, python value.Outcome) Judgement {
	hasModel := s.Profile().HasModel
	var statements []value.Value
	if hasModel {
		statements = s.observed(in)
	}
	for step := range min(len(model.Steps), len(python.Steps)) {
		modelStep := &model.Steps[step]
		pythonStep := &python.Steps[step]
		if hasModel && step > 0 && pythonStep.After != (value.Value{}) {
			s.forgiveStatement(statements[step-1], pythonStep)
		}
		bothAnswered := modelStep.Status.Answered() && pythonStep.Status.Answered()
		if bothAnswered && s.Step(in, modelStep, pythonStep).Found() {
			return Judgement{Model: modelStep, CPython: pythonStep, Step: step}
		}
	}
	return lastSteps(model, python)
}

// forgiveStatement is forgive for one statement. The worker shows a statement's arguments afterwards
// whether they changed or not, and a model only if they did.
func (s sequences) forgiveStatement(code value.Value, python *value.Result) {
	_, args := code.Code()
	s.forgive(value.Call(args...), python)
	if python.After == value.NewContainer(value.Tuple, args...) {
		python.After = value.Value{}
	}
}

// operationAt names what a sequence did at a step.
func (s sequences) operationAt(in value.Input, step int) string {
	statements := s.observed(in)
	if s.Profile().FailsAllocations {
		step = len(statements) // Allocations fail in the last statement alone.
	}
	switch {
	case step == 0:
		return "the making of the object"
	case step > len(statements):
		return "the freeing of the object"
	}
	return operationOf(statements[step-1])
}

// Trim ends a sequence at the statement of a step. If that is an observer, it becomes a statement of the input.
func (s sequences) Trim(in value.Input, step int) value.Input {
	statements := statementsOf(in)
	stepsEach := 1 + len(s.observers)
	isMakingOrFreeing := step == 0 || step > stepsEach*len(statements)
	if isMakingOrFreeing || s.Profile().FailsAllocations {
		return in
	}
	statements = statements[:(step-1)/stepsEach+1]
	if observer := (step - 1) % stepsEach; observer > 0 {
		statements = append(statements, s.observers[observer-1])
	}
	return withStatements(in, statements)
}

// NeedsPaths is false, since a fault's operation tells its causes apart.
func (sequences) NeedsPaths(Fault) bool { return false }

// RefusesArity is false, since such an error speaks of one statement, and not of the target.
func (sequences) RefusesArity(*value.Result) bool { return false }

// Operations names each statement of a call sequence, whatever its arguments.
func Operations(in value.Input) []string {
	var operations []string
	for _, code := range statementsOf(in) {
		operations = append(operations, operationOf(code))
	}
	return operations
}

// operationOf names a statement: "obj.pop" for a call of that method with any number of arguments.
func operationOf(code value.Value) string {
	text, _ := code.Code()
	return statement.Name(text)
}

// isLeftOpen reports whether the documentation leaves open what a step does: it is on an object
// that has been closed, or takes from an iterator whose object has been used since it was made.
func isLeftOpen(in value.Input, step int) bool {
	statements := statementsOf(in)
	latest := statement.UsesObject
	isStale := false
	for _, code := range statements[:min(step, len(statements))] {
		if latest == statement.ClosesObject {
			return true
		}
		text, _ := code.Code()
		latest = statement.EffectOf(text)
		switch latest {
		case statement.MakesIterator:
			isStale = false
		case statement.UsesObject, statement.ClosesObject, statement.MakesView:
			isStale = true
		}
	}
	return isStale && latest == statement.UsesIterator
}
