package binding

// This file reads the options that inputs are made from: examples and a grammar.

import (
	"errors"
	"strings"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Examples checks a model's evaluated examples, and returns them as inputs.
func Examples(model *bridge.Model, examples []value.Input) ([]value.Input, error) {
	params := model.Unbounded
	isObject := model.Methods != nil
	if isObject {
		// An example only makes the object. The last parameter is the call sequence.
		params = params[:len(params)-1]
	}
	var inputs []value.Input
	for i, example := range examples {
		if !value.Accepts(params, example.Args()) {
			return nil, Errorf(model, "example %q does not fit its arguments, which are (%s)\n"+
				"  mend its types or its range, or the model's", model.Examples[i], TypeList(params))
		}
		if isObject {
			example = value.Call(append(example.Args(), value.NewContainer(value.List, model.Observers...))...)
		}
		inputs = append(inputs, example)
	}
	return inputs, nil
}

// Grammar reads the grammar that a model names. It returns nil if there is none.
func Grammar(w *workspace.Workspace, model *bridge.Model) (*generators.Grammar, error) {
	if model.Grammar == "" {
		return nil, nil
	}
	if position, _ := generators.TextParam(model.Params); position < 0 {
		return nil, errors.New("no argument is a str or bytes")
	}
	path := w.GrammarPath(model.File, model.Grammar)
	text, err := workspace.ReadText(path, workspace.MaxTextSize)
	if err != nil {
		return nil, err
	}
	return generators.ParseGrammar(workspace.Display(path), string(text))
}

// TypeList returns some types as a signature has them.
func TypeList(types []value.Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return strings.Join(names, ", ")
}
