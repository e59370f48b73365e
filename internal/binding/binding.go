// Package binding ties a Lean model to its Python callable. It says how CPython is called for the model, and checks
// that what the model says of Python is so. A mistake is an error at the line where the model is attached.
package binding

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
)

// Config says how CPython answers for a model. The lines that it runs go to a watch, unless that is nil.
func Config(model *bridge.Model, lines *watch.Watch) oracle.Config {
	config := oracle.Config{
		Callable: cmp.Or(model.Call, model.Callable), Examples: model.Examples,
		Twin: model.Twin, Terminal: model.Terminal, Lazy: model.Lazy, Sequence: model.Methods != nil, Watch: lines,
		Folders:   workspace.Beside(model.File),
		Pyclasses: Pyclasses(model.Pyclasses),
	}
	config.Described = called(model)
	// The methods' calls come along, so that their modules are imported and their mistakes are found at the start.
	for _, method := range model.Methods {
		if method.Call != "" {
			config.Companions = append(config.Companions, method.Call)
		}
	}
	return config
}

// Start starts CPython's side of a model, or says which of the model's expressions it cannot evaluate. It also
// matches the model's arguments with Python's parameters, which sets its Plan.
func Start(ctx context.Context, start stage.Starter, model *bridge.Model, lines *watch.Watch) (*stage.Python, error) {
	python, err := start(ctx, Config(model, lines))
	mistake, ok := errors.AsType[*oracle.ExpressionError](err)
	switch {
	case err == nil:
		python.Side = locating(python.Side, model.Pyclasses)
		return python, bind(model, python)
	case !ok:
		return nil, atPyclass(model.Pyclasses, err)
	case mistake.Example >= 0:
		return nil, Errorf(model, "example %q: %w\n"+
			"  write the arguments as Python would have them between a call's parentheses",
			model.Examples[mistake.Example], mistake)
	case model.Call != "":
		return nil, Errorf(model, "call %q: %w\n"+
			"  write a Python expression for a function, such as \"lambda a, b: a + b\"", model.Call, mistake)
	}
	return nil, Errorf(model, "unknown callable %s: %w\n"+
		"  give a dotted name such as \"math.isqrt\", or say how it is called with (call := \"lambda ...\")",
		model.Callable, mistake)
}

// CallOf returns the expression that is called in the place of a model's callable, or "" if there is none.
func CallOf(model *bridge.Model, python *stage.Python) string {
	return python.CallOf(model.Callable, model.Call)
}

// Errorf returns an error at the line where a model is attached.
func Errorf(model *bridge.Model, format string, args ...any) error {
	return fmt.Errorf("%s:%d: model %s: %w", model.File, model.Line, model.Name, fmt.Errorf(format, args...))
}
