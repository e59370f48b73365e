package bridge

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

var methodName = regexp.MustCompile(`\.([A-Za-z_]\w*)$`)

// addMethods makes a model of what makes an object into one of the call sequences on it.
func (m *Model) addMethods(described []description) error {
	if len(described) == 0 {
		return nil
	}
	if slices.ContainsFunc(m.Params, func(t value.Type) bool { return t.Optional }) || m.Stateful || m.IfAllocFails != "" {
		return errors.New("a model that makes an object has no PyOptional, no state and no ifAllocFails\n  attach one model for each way to make it")
	}
	var statements []value.Type
	m.statements = map[string]int{}
	for i, d := range described {
		d.Arguments, d.Bounds = d.Arguments[1:], d.Bounds[min(1, len(d.Bounds)):]
		changes := d.HasState
		d.HasState = false
		method, err := newModel(d)
		if err != nil {
			return fmt.Errorf("its method %s: %w", d.Name, err)
		}
		m.Methods = append(m.Methods, method)
		for arity := len(method.Params); arity == len(method.Params) || arity >= 0 && method.Params[arity].Optional; arity-- {
			text, err := method.statement(arity)
			if _, isTaken := m.statements[text]; isTaken {
				err = errors.New("another method makes the same call\n  remove one")
			}
			if err != nil {
				return fmt.Errorf("its method %s: %w", d.Name, err)
			}
			m.statements[text], statements = i, append(statements, value.CodeType(value.Statement, text, method.Params[:arity]...))
			if len(method.Params) == 0 && !changes {
				m.Observers = append(m.Observers, value.NewCode(value.Statement, text))
			}
		}
	}
	m.Params, m.Unbounded = append(m.Params, value.SequenceType(statements)), append(m.Unbounded, value.SequenceType(statements))
	return nil
}

// statement returns the text of a call of a method with this many arguments.
func (m *Model) statement(arity int) (string, error) {
	holes := slices.Repeat([]string{value.Hole}, arity)
	if m.Call != "" {
		if strings.ContainsAny(strings.TrimSpace(m.Call), "\n\r#\x00") {
			return "", errors.New("its call must be one line, with no #\n  shorten it")
		}
		return "(" + strings.TrimSpace(m.Call) + ")(" + strings.Join(append([]string{"obj"}, holes...), ", ") + ")", nil
	}
	name := methodName.FindStringSubmatch(m.Callable)
	if name == nil {
		return "", fmt.Errorf("%q names no method\n  write it like \"io.StringIO.write\", or give a call", m.Callable)
	}
	return "obj." + name[1] + "(" + strings.Join(holes, ", ") + ")", nil
}

// toLean returns an input as the host reads it. There, a statement is its method's index and arguments.
func (m *Model) toLean(input value.Input) value.Input {
	own := func(m *Model, input value.Input) value.Input {
		if m.signature != nil {
			return m.signature.ToLean(input)
		}
		return input
	}
	if m.Methods == nil {
		return own(m, input)
	}
	args := input.Args()
	statements := args[len(args)-1].Items()
	for i, statement := range statements {
		text, parts := statement.Code()
		index := m.statements[text]
		statements[i] = value.NewContainer(value.Tuple, append([]value.Value{value.NewInt(int64(index))}, own(m.Methods[index], value.Call(parts...)).Args()...)...)
	}
	return value.Call(append(own(m, value.Call(args[:len(args)-1]...)).Args(), value.NewContainer(value.List, statements...))...)
}

// translateSequence turns the list that the host returns into a step for each statement.
func (m *Model) translateSequence(input value.Input, outcome *value.Outcome) {
	args, answers := input.Args(), outcome.Last().Value.Items()
	outcome.Last().Value = value.NewNone()
	for i, statement := range args[len(args)-1].Items() {
		fields := answers[i].Items()
		result := readResult(fields[0], fields[1], fields[2])
		text, _ := statement.Code()
		m.Methods[m.statements[text]].translate(input, &result)
		if outcome.Steps = append(outcome.Steps, result); !result.Status.Answered() {
			return
		}
	}
}
