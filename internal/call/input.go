package call

// This file makes an input of what the user has typed.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/stage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// JoinWords makes one argument list of a shell's words. It puts a comma between two that have none, since Python would
// read `1 -2` as one number.
func JoinWords(words []string) string {
	text := ""
	for _, word := range words {
		word = strings.TrimSpace(word)
		switch {
		case text == "" || word == "" || strings.HasPrefix(word, ","):
			text += word
		case strings.HasSuffix(text, ","):
			text += " " + word
		default:
			text += ", " + word
		}
	}
	return text
}

// written is an input whose arguments are still text.
type written struct {
	args string
	then []methodCall
}

// methodCall is one of a request's Then.
type methodCall struct{ name, args string }

var methodCallPattern = regexp.MustCompile(`(?s)^\s*(?:obj\.)?(\w+)\s*(?:\((.*)\))?\s*$`)

// parse splits each of a request's calls on an object into its method and its arguments.
func parse(model *bridge.Model, request Request) (written, error) {
	w := written{args: request.Args}
	if model.Methods == nil && len(request.Then) > 0 {
		return w, fmt.Errorf("--then is for a model that makes an object, and %s has none\n"+
			"  remove it; or for CPython alone, give a lambda that makes the calls as NAME", request.Name)
	}
	var names []string
	for _, method := range model.Methods {
		names = append(names, nameOf(method))
		isNamed := request.Name == method.Callable || request.Name == method.Name
		if isNamed && len(request.Then) == 0 {
			return w, fmt.Errorf("%s is a method of the object that %s makes\n"+
				"  give the arguments that make the object, and then --then \"%s(ARGS)\"",
				request.Name, model.Callable, nameOf(method))
		}
	}
	for _, text := range request.Then {
		match := methodCallPattern.FindStringSubmatch(text)
		if match == nil || !slices.Contains(names, match[1]) {
			return w, fmt.Errorf("--then %q calls no method that %s models\n  write METHOD(ARGS), with one of: %s",
				text, model.Name, strings.Join(names, ", "))
		}
		w.then = append(w.then, methodCall{name: match[1], args: match[2]})
	}
	return w, nil
}

// nameOf returns a method's name without its class.
func nameOf(method *bridge.Model) string {
	return method.Callable[strings.LastIndex(method.Callable, ".")+1:]
}

// argumentLists returns the texts that CPython is to evaluate: that of the callable, and then that of each method.
func (w written) argumentLists() []string {
	lists := []string{w.args}
	for _, call := range w.then {
		lists = append(lists, call.args)
	}
	return lists
}

// inputFor checks the values of argumentLists against a model's types, and returns the input that they make.
// As in a run, the observers of an object follow each call on it. If there is no call, they follow its making.
func (w written) inputFor(model *bridge.Model, python *stage.Python) (value.Input, error) {
	args, err := model.Arrange(python.Examples[0].Args(), python.Described.Example(0))
	if errors.Is(err, parameter.ErrMisfit) {
		return value.Input{}, fmt.Errorf("the arguments (%s) do not fit those of %s, which are (%s)\n"+
			"  mend their number, types or range; or add --no-model, to see CPython's side alone",
			w.args, model.Name, binding.TypeList(binding.Given(model)))
	}
	if err != nil {
		return value.Input{}, fmt.Errorf("the arguments (%s) do not fit those of %s: %w\n"+
			"  mend them; or add --no-model, to see CPython's side alone", w.args, model.Name, err)
	}
	if model.Methods == nil {
		return value.Call(args...), nil
	}
	var statements []value.Value
	for i, call := range w.then {
		code, err := statementFor(model, call, python.Examples[i+1].Args(), python.Described.Example(i+1))
		if err != nil {
			return value.Input{}, err
		}
		statements = append(statements, code)
		statements = append(statements, model.Observers...)
	}
	if len(w.then) == 0 {
		statements = model.Observers
	}
	return value.Call(append(args, value.NewContainer(value.List, statements...))...), nil
}

// statementFor returns the statement of the first method that has a call's name and takes its arguments.
func statementFor(
	model *bridge.Model, call methodCall, values []value.Value, spelling parameter.Spelling,
) (value.Value, error) {
	var forms []string
	for i, method := range model.Methods {
		if nameOf(method) != call.name {
			continue
		}
		args, err := method.Arrange(values, spelling)
		if err == nil && value.Accepts(method.RunParams(), args) {
			return model.Statement(i, args)
		}
		forms = append(forms, "("+binding.TypeList(method.Params)+")")
	}
	return value.Value{}, fmt.Errorf("the arguments (%s) do not fit those of %s, which are %s\n"+
		"  mend their number or types, and keep within the method's domain",
		call.args, call.name, strings.Join(forms, " or "))
}
