package bridge

// This file says how a model's arguments are passed to Python. The rules are those of internal/parameter.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/value"
)

// binder is what the text of a model says of an argument, beyond its type.
type binder struct {
	Name                  string
	HasDefault, IsStarred bool
}

// mayBeSelf reports whether a whole value of a form may be a PySelf.
func (f form) mayBeSelf() bool {
	isChoice := f.Kind == "union" || f.Kind == "optional"
	return f.Kind == "self" || isChoice && slices.ContainsFunc(f.Parts, form.mayBeSelf)
}

// holdsSelf reports whether a form has a PySelf inside a container.
func (f form) holdsSelf() bool {
	return slices.ContainsFunc(f.Parts, func(part form) bool {
		return part.holdsSelf() || part.mayBeSelf() && !f.mayBeSelf()
	})
}

// addArguments notes what Bind needs to know of the arguments that are passed.
func (m *Model) addArguments(d modelDescription) error {
	if d.Result.holdsSelf() || slices.ContainsFunc(d.Arguments, form.holdsSelf) {
		return errors.New("it has a PySelf inside a container\n  only a whole argument or result can be one")
	}
	m.arguments = parameter.Arguments{Keywords: d.Keywords, ReturnsSelf: d.Result.mayBeSelf()}
	for i, f := range d.Arguments {
		argument := parameter.Argument{IsOptional: f.Kind == "optional", MayBeSelf: f.mayBeSelf()}
		if i < len(d.Binders) {
			b := d.Binders[i]
			argument.Name, argument.HasDefault, argument.IsStarred = b.Name, b.HasDefault, b.IsStarred
		}
		isSequence := m.Params[i].Kind == value.List || m.Params[i].Kind == value.Tuple
		if argument.IsStarred && !isSequence {
			return fmt.Errorf("argument %d is a PyArgs\n  call it a list[…] or a tuple[…] in the signature", i+1)
		}
		m.arguments.List = append(m.arguments.List, argument)
	}
	m.arguments.List = m.arguments.List[min(m.unpassedCount(), len(m.arguments.List)):]
	if !m.isMethod && m.speaksOfSelf() && !m.canBeSelf() {
		return errors.New("a PySelf stands for its first argument, which must be one object that is always passed\n" +
			"  see docs/arguments.md#one-object-twice")
	}
	return m.addStateAt(d)
}

func (m *Model) speaksOfSelf() bool {
	mayBeSelf := func(a parameter.Argument) bool { return a.MayBeSelf }
	return m.arguments.ReturnsSelf || slices.ContainsFunc(m.arguments.List, mayBeSelf)
}

// canBeSelf reports whether there is a first argument for a PySelf to stand for.
func (m *Model) canBeSelf() bool {
	list := m.arguments.List
	return !m.Terminal && len(list) > 0 && list[0] == parameter.Argument{Name: list[0].Name}
}

func (m *Model) addStateAt(d modelDescription) error {
	text, isGiven := d.Options["stateAt"]
	if !isGiven {
		return nil
	}
	position, err := strconv.Atoi(text)
	if err != nil || position < 1 || !m.Stateful || m.Terminal {
		return errors.New("stateAt gives the position, from 1, of an argument that the call changes\n" +
			"  return PyM σ α, where σ is that argument's type; see docs/arguments.md#a-changed-argument")
	}
	m.arguments.FirstAt = position - 1
	return nil
}

// markInnerOptionals lets each PyOptional that a required argument follows be left out by itself. As at the end, one is
// left out only if a PyOptional right after it is too.
func markInnerOptionals(params []value.Type) {
	isLast := true
	for i := range slices.Backward(params) {
		isLast = isLast && params[i].Optional
		if isLast || !params[i].Optional {
			continue
		}
		params[i].Optional = false
		params[i].Omissible = true
		if params[i+1].Omissible {
			params[i].OmittedWith = i + 1
		}
	}
}

// unpassedCount returns how many of an input's first arguments are not passed: what is typed, or a number of steps.
func (m *Model) unpassedCount() int {
	if m.Terminal || m.Lazy {
		return 1
	}
	return 0
}

// Bind sets the Plan of the model and of each method, given Python's signature of each, in that order. It must not be
// called while the model answers.
func (m *Model) Bind(signatures []parameter.Signature) error {
	if len(signatures) != 1+len(m.Methods) {
		return fmt.Errorf("the worker described %d callables, of %d", len(signatures), 1+len(m.Methods))
	}
	plan, err := parameter.NewPlan(m.arguments, signatures[0])
	if err != nil {
		return err
	}
	m.Plan = plan
	for i, method := range m.Methods {
		signature := signatures[1+i]
		if method.Call != "" || signature.TakesSelf {
			signature = signature.WithoutFirst()
		}
		if err := method.Bind([]parameter.Signature{signature}); err != nil {
			return fmt.Errorf("its method %s: %w", method.Name, err)
		}
	}
	if m.Methods == nil {
		return nil
	}
	return m.setStatements()
}

// RunParams returns the types of a run's inputs. They are Params, in which an argument that has a default may be left
// out too. A statement gives every argument, so an audit uses Params.
func (m *Model) RunParams() []value.Type {
	unpassed := m.unpassedCount()
	passed := m.Plan.Omitting(m.Params[unpassed:])
	for i := range passed {
		if passed[i].OmittedWith > 0 && !m.Params[unpassed+i].Omissible {
			passed[i].OmittedWith += unpassed
		}
	}
	return slices.Concat(m.Params[:unpassed], passed)
}

// Arrange returns the arguments that a Python example stands for. Those of an object are the ones that make it.
func (m *Model) Arrange(values []value.Value, spelling parameter.Spelling) ([]value.Value, error) {
	params := m.Unbounded
	if m.Methods != nil {
		params = params[:len(params)-1] // The last is the call sequence.
	}
	if m.Lazy {
		params = params[1:] // An example has no number of steps.
	}
	if !m.Terminal {
		return m.Plan.Arrange(params, values, spelling)
	}
	if len(values) <= len(spelling.Keywords) || !params[0].Contains(values[0]) {
		return nil, parameter.ErrMisfit
	}
	passed, err := m.Plan.Arrange(params[1:], values[1:], spelling)
	return slices.Concat(values[:1], passed), err
}
