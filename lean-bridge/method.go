package bridge

// This file makes the statements that call an object's methods. A method has one for each way to call it:
//
//	obj.split(_, _)    obj.split(_)    obj.split(maxsplit=_)    obj.split()

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/statement"
	"github.com/leandiff/leandiff/value"
)

// layout has an item for each argument of one way to call a method: value.Omitted, value.Self, or drawn.
type layout []value.Value

// drawn marks an argument for which a statement has a hole. It is not empty, since *args need not be.
var drawn = newList(value.NewNone())

func isMarker(v value.Value) bool { return v == value.Omitted() || v == value.Self() }

// layoutOf returns the layout of some arguments.
func layoutOf(args []value.Value) layout {
	l := slices.Clone(args)
	for i, arg := range args {
		if !isMarker(arg) {
			l[i] = drawn
		}
	}
	return l
}

// methodCall is what the text of a statement stands for.
type methodCall struct {
	// method is an index into Model.Methods.
	method int
	layout layout
	// holes has the index of the argument that goes in each hole.
	holes []int
}

// arguments returns those of the method, in its own order, given the parts of the statement.
func (c methodCall) arguments(parts []value.Value) []value.Value {
	args := slices.Clone(c.layout)
	for hole, index := range c.holes {
		if hole < len(parts) {
			args[index] = parts[hole]
		}
	}
	return args
}

// inHoles returns those of a method's arguments, or of their types, that go in the holes of a call.
func inHoles[T any](c methodCall, all []T) []T {
	parts := make([]T, len(c.holes))
	for hole, index := range c.holes {
		parts[hole] = all[index]
	}
	return parts
}

// setStatements sets the last parameter, which is the call sequence, and the observers.
func (m *Model) setStatements() error {
	m.methodCalls = map[string]methodCall{}
	m.Observers = nil
	var statements []value.Type
	// A method that is given all its arguments has the first right to a text, such as obj.read().
	for _, usesDefaults := range []bool{false, true} {
		for index, method := range m.Methods {
			own, err := m.addStatements(index, usesDefaults)
			if err != nil {
				return fmt.Errorf("its method %s: %w", method.Name, err)
			}
			statements = append(statements, own...)
		}
	}
	making := len(m.forms)
	m.Params = append(slices.Clone(m.Params[:making]), value.SequenceType(statements))
	m.Unbounded = append(slices.Clone(m.Unbounded[:making]), value.SequenceType(statements))
	return nil
}

// addStatements adds those of a method's calls that leave an argument to its default, or else the others. It returns
// their types.
func (m *Model) addStatements(index int, usesDefaults bool) (statements []value.Type, err error) {
	method := m.Methods[index]
	for _, l := range method.layouts() {
		if method.usesDefaults(l) != usesDefaults {
			continue
		}
		text, call, err := m.methodCall(index, l)
		if err != nil {
			return nil, err
		}
		_, isTaken := m.methodCalls[text]
		if isTaken && usesDefaults {
			continue
		}
		if isTaken {
			return nil, errors.New("another method makes the same call\n  remove one")
		}
		m.methodCalls[text] = call
		parts := inHoles(call, method.Params)
		for i, part := range parts {
			parts[i] = withoutMarkers(part)
		}
		statements = append(statements, value.CodeType(value.Statement, text, parts...))
		if len(method.Params) == 0 && !method.changesObject {
			m.Observers = append(m.Observers, value.NewCode(value.Statement, text))
		}
	}
	return statements, nil
}

// usesDefaults reports whether a layout leaves one of a method's arguments to its default.
func (m *Model) usesDefaults(l layout) bool {
	for i, item := range l {
		if item == value.Omitted() && m.arguments.List[i].HasDefault {
			return true
		}
	}
	return false
}

// withoutMarkers returns the type of what goes in a hole. The text of a statement says the rest.
func withoutMarkers(t value.Type) value.Type {
	t.Omissible = false
	t.OmittedWith = 0
	if t.Kind == value.Invalid {
		t.Parts = slices.DeleteFunc(slices.Clone(t.Parts), func(part value.Type) bool { return isMarker(part.Only) })
	}
	return t
}

// layouts returns the ways to call a method, with the most arguments first.
func (m *Model) layouts() (layouts []layout) {
	params := m.RunParams()
	for arity := len(params); arity >= m.requiredArguments(); arity-- {
		layouts = append(layouts, completions(params, make(layout, arity), arity, 0, 0)...)
	}
	return layouts
}

// completions returns each way to fill in the first count items of a layout. Of its other arguments that may be left
// out, so many are, and so many are given. With more than three of those, only all, none, one or all but one are left
// out: the ways double with each, and would crowd out the other methods.
func completions(params []value.Type, l layout, count, leftOut, given int) (layouts []layout) {
	if leftOut > 1 && given > 1 {
		return nil
	}
	if count == 0 {
		return []layout{slices.Clone(l)}
	}
	i := count - 1
	givenNow := given
	if params[i].Omissible {
		givenNow++
	}
	if params[i].Only != value.Self() {
		l[i] = drawn
		layouts = completions(params, l, i, leftOut, givenNow)
	}
	if params[i].Contains(value.Self()) {
		l[i] = value.Self()
		layouts = append(layouts, completions(params, l, i, leftOut, givenNow)...)
	}
	if value.MayOmit(params, l, i) {
		l[i] = value.Omitted()
		layouts = append(layouts, completions(params, l, i, leftOut+1, given)...)
	}
	return layouts
}

// requiredArguments returns the number of the parameters that come before the last PyOptionals.
func (m *Model) requiredArguments() int {
	count := len(m.Params)
	for count > 0 && m.Params[count-1].Optional {
		count--
	}
	return count
}

// methodName matches the end of a callable such as "io.StringIO.write".
var methodName = regexp.MustCompile(`\.([A-Za-z_]\w*)$`)

// methodCall returns the Python that calls a method in one way, with a value.Hole for each argument that is drawn.
func (m *Model) methodCall(index int, l layout) (text string, call methodCall, err error) {
	method := m.Methods[index]
	call = methodCall{method: index, layout: l}
	var args []string
	for _, passed := range method.Plan.Convention().Pass(l) {
		if l[passed.Index] == value.Self() {
			args = append(args, passed.Text("obj"))
			continue
		}
		args = append(args, passed.Text(value.Hole))
		call.holes = append(call.holes, passed.Index)
	}
	match := methodName.FindStringSubmatch(method.Callable)
	switch {
	case strings.ContainsAny(strings.TrimSpace(method.Call), "\n\r#"+value.Hole):
		return "", call, errors.New("its call must be one line, with no #\n  shorten it")
	case method.Call != "":
		text = statement.OfMethod("", method.Call, args)
	case match == nil:
		return "", call, fmt.Errorf("%q names no method\n  write it like \"io.StringIO.write\", or give a call",
			method.Callable)
	default:
		text = statement.OfMethod(match[1], "", args)
	}
	if method.arguments.ReturnsSelf {
		// The worker would take the object itself for None.
		text += " is obj"
	}
	return text, call, nil
}

// Statement returns the one that calls a method, given its index in Methods and its arguments in its own order.
// It must not be called while the model answers.
func (m *Model) Statement(index int, args []value.Value) (value.Value, error) {
	text, call, err := m.methodCall(index, layoutOf(args))
	if err != nil {
		return value.Value{}, err
	}
	if _, isKnown := m.methodCalls[text]; !isKnown {
		m.methodCalls[text] = call
	}
	return value.NewCode(value.Statement, text, inHoles(call, args)...), nil
}
