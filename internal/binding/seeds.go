package binding

// This file reads the options that inputs are made from: examples and a grammar.

import (
	"errors"
	"strings"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Examples checks a model's evaluated examples, and returns them as inputs.
func Examples(model *bridge.Model, python *stage.Python) ([]value.Input, error) {
	var inputs []value.Input
	for i, example := range python.Examples {
		args, err := model.Arrange(example.Args(), python.Described.Example(i))
		if errors.Is(err, parameter.ErrMisfit) {
			return nil, Errorf(model, "example %q does not fit its arguments, which are (%s)\n"+
				"  mend its types or its range, or the model's", model.Examples[i], TypeList(Given(model)))
		}
		if err != nil {
			return nil, Errorf(model, "example %q: %w\n  mend the example", model.Examples[i], err)
		}
		if model.Methods != nil {
			// An example only makes the object.
			args = append(args, value.NewContainer(value.List, model.Observers...))
		}
		input := value.Call(args...)
		if model.Lazy {
			input = model.WithSteps(model.Params[0].Max.Int64(), input)
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

// Given returns the types of the arguments that an example gives. Those of an object are the ones that make it.
func Given(model *bridge.Model) []value.Type {
	if model.Methods != nil {
		return model.Unbounded[:len(model.Unbounded)-1] // The last is the call sequence.
	}
	if model.Lazy {
		return model.Unbounded[1:] // The first is the number of steps.
	}
	return model.Unbounded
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
