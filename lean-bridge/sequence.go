package bridge

import (
	"errors"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/value"
)

// A model that makes an object is tested on call sequences. The input has the arguments that make the object, and then
// a list of Python statements on the variable obj. For a model of io.StringIO it could be:
//
//	'ab', [obj.seek(1), obj.read()]
//
// The host knows each method by its index in Model.Methods. If read is 0 and seek is 1, it is sent:
//
//	'ab', [(1, 1), (0,)]
//
// It returns a list with the result of each statement, and each of those becomes a step of the outcome.

// addMethods adds the methods of the object that a model makes, and the parameter for the statements that call them.
func (m *Model) addMethods(methods []modelDescription) error {
	if len(methods) == 0 {
		return nil
	}
	hasOptional := slices.ContainsFunc(m.Params, func(t value.Type) bool { return t.Optional })
	if hasOptional || m.Stateful || m.IfAllocFails != "" {
		return errors.New("a model that makes an object has no PyOptional, no state and no ifAllocFails\n" +
			"  attach one model for each way to make it")
	}
	for _, described := range methods {
		if err := m.addMethod(described); err != nil {
			return fmt.Errorf("its method %s: %w", described.Name, err)
		}
	}
	return m.setStatements()
}

// addMethod adds one method.
func (m *Model) addMethod(d modelDescription) error {
	if len(d.Arguments) == 0 {
		return errors.New("it does not take the object")
	}
	if d.Result.mayBeSelf() && d.Result.Kind != "self" {
		return errors.New("it returns the object only sometimes\n  return PySelf, or Unit")
	}
	// The object is the first argument, but it stays in the host and is never drawn or compared.
	changesObject := d.HasState
	d.HasState = false
	d.isMethod = true
	d.Arguments = d.Arguments[1:]
	d.Binders = lists.After(d.Binders, 1)
	d.Bounds = lists.After(d.Bounds, 1)
	method, err := newModel(d)
	if err != nil {
		return err
	}
	method.changesObject = changesObject
	m.Methods = append(m.Methods, method)
	return nil
}

// splitSequence returns the arguments that make the object, and the statements on it.
func splitSequence(input value.Input) (making, statements []value.Value) {
	args := input.Args()
	last := len(args) - 1
	return args[:last], args[last].Items()
}

// sequenceToLean returns a call sequence as the host reads it.
func (m *Model) sequenceToLean(input value.Input) value.Input {
	making, statements := splitSequence(input)
	calls := make([]value.Value, len(statements))
	for i, statement := range statements {
		text, parts := statement.Code()
		call := m.methodCalls[text]
		args := m.Methods[call.method].callToLean(value.Call(call.arguments(parts)...)).Args()
		calls[i] = newTuple(slices.Insert(args, 0, value.NewInt(int64(call.method)))...)
	}
	making = m.callToLean(value.Call(making...)).Args()
	return value.Call(append(making, newList(calls...))...)
}

// sequenceToPython turns the list that the host returned into a step for each statement. The first step is the making
// of the object. A statement that neither returns nor raises is the last step.
func (m *Model) sequenceToPython(input value.Input, outcome *value.Outcome) error {
	results := outcome.Last().Value.Items()
	outcome.Last().Value = value.NewNone()
	_, statements := splitSequence(input)
	for i, statement := range statements {
		if i >= len(results) {
			return fmt.Errorf("%w: statement %d has no result", errMalformedReply, i+1)
		}
		fields, err := fieldsOf(results[i], 3, "the result of a statement")
		if err != nil {
			return err
		}
		returned, raised, warnings := fields[0], fields[1], fields[2]
		result, err := decodeResult(returned, raised, warnings)
		if err != nil {
			return err
		}
		text, _ := statement.Code()
		method := m.Methods[m.methodCalls[text].method]
		method.resultToPython(input, &result)
		outcome.Steps = append(outcome.Steps, result)
		if !result.Status.Answered() {
			break
		}
	}
	return nil
}
