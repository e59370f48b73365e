package bridge

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/statement"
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
	m.methodIndex = map[string]int{}
	var statements []value.Type
	for _, described := range methods {
		own, err := m.addMethod(described)
		if err != nil {
			return fmt.Errorf("its method %s: %w", described.Name, err)
		}
		statements = append(statements, own...)
	}
	m.Params = append(m.Params, value.SequenceType(statements))
	m.Unbounded = append(m.Unbounded, value.SequenceType(statements))
	return nil
}

// addMethod adds one method, and returns the type of a statement for each number of arguments that it takes.
func (m *Model) addMethod(d modelDescription) ([]value.Type, error) {
	if len(d.Arguments) == 0 {
		return nil, errors.New("it does not take the object")
	}
	// The object is the first argument, but it stays in the host and is never drawn or compared.
	changesObject := d.HasState
	d.HasState = false
	d.Arguments = d.Arguments[1:]
	if len(d.Bounds) > 0 {
		d.Bounds = d.Bounds[1:]
	}
	method, err := newModel(d)
	if err != nil {
		return nil, err
	}
	var statements []value.Type
	for arity := len(method.Params); arity >= method.requiredArguments(); arity-- {
		text, err := method.statementText(arity)
		if err != nil {
			return nil, err
		}
		if _, isTaken := m.methodIndex[text]; isTaken {
			return nil, errors.New("another method makes the same call\n  remove one")
		}
		m.methodIndex[text] = len(m.Methods)
		statements = append(statements, value.CodeType(value.Statement, text, method.Params[:arity]...))
		if len(method.Params) == 0 && !changesObject {
			m.Observers = append(m.Observers, value.NewCode(value.Statement, text))
		}
	}
	m.Methods = append(m.Methods, method)
	return statements, nil
}

// requiredArguments returns the number of the parameters that cannot be left out.
func (m *Model) requiredArguments() int {
	count := len(m.Params)
	for count > 0 && m.Params[count-1].Optional {
		count--
	}
	return count
}

// methodName matches the end of a callable such as "io.StringIO.write".
var methodName = regexp.MustCompile(`\.([A-Za-z_]\w*)$`)

// statementText returns the Python that calls a method, with a value.Hole for each of this many arguments.
func (m *Model) statementText(arity int) (string, error) {
	if m.Call != "" {
		if strings.ContainsAny(strings.TrimSpace(m.Call), "\n\r#"+value.Hole) {
			return "", errors.New("its call must be one line, with no #\n  shorten it")
		}
		return statement.OfMethod("", m.Call, arity), nil
	}
	match := methodName.FindStringSubmatch(m.Callable)
	if match == nil {
		return "", fmt.Errorf("%q names no method\n  write it like \"io.StringIO.write\", or give a call", m.Callable)
	}
	return statement.OfMethod(match[1], "", arity), nil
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
		text, args := statement.Code()
		index := m.methodIndex[text]
		args = m.Methods[index].callToLean(value.Call(args...)).Args()
		calls[i] = newTuple(slices.Insert(args, 0, value.NewInt(int64(index)))...)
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
		method := m.Methods[m.methodIndex[text]]
		method.resultToPython(input, &result)
		outcome.Steps = append(outcome.Steps, result)
		if !result.Status.Answered() {
			break
		}
	}
	return nil
}
