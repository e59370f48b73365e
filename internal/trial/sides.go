package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

// startSides starts a model and CPython at the same time. A mistake on CPython's side is told first.
func (t *trial) startSides(ctx context.Context, run *modelRun) error {
	model := run.model
	var starting errgroup.Group
	starting.Go(panics.Guard(func() (err error) {
		run.side, err = t.tools.Sides.StartModel(ctx, model, t.Limits.Memory())
		return err
	}))
	python, pythonErr := t.startPythonFor(ctx, model, t.watch)
	modelErr := starting.Wait()
	if modelErr == nil {
		t.closers = append(t.closers, run.side.Close)
	}
	if pythonErr != nil {
		return pythonErr
	}
	run.python = python
	t.report.Python = interpreterOf(python)
	switch {
	case model.Twin && !python.HasTwin:
		return modelError(model, "%s has no pure-Python twin\n  remove (twin := true)", model.Callable)
	case modelErr != nil:
		return modelError(model, "%w", modelErr)
	}
	return nil
}

func interpreterOf(python *stage.Python) workspace.Interpreter {
	return workspace.Interpreter{Version: python.Version, Build: python.Build}
}

// pythonConfig says how CPython answers for a model. The lines that it runs go to a watch, unless that is nil.
func pythonConfig(model *bridge.Model, lines *watch.Watch) oracle.Config {
	config := oracle.Config{
		Callable: cmp.Or(model.Call, model.Callable), Examples: model.Examples,
		Twin: model.Twin, Terminal: model.Terminal, Sequence: model.Methods != nil, Watch: lines,
	}
	// The methods' calls come along, so that their modules are imported and their mistakes are found at the start.
	for _, method := range model.Methods {
		if method.Call != "" {
			config.Companions = append(config.Companions, method.Call)
		}
	}
	return config
}

// startPythonFor starts CPython's side of a model, or says which of the model's expressions it cannot evaluate.
func (t *trial) startPythonFor(ctx context.Context, model *bridge.Model, lines *watch.Watch) (*stage.Python, error) {
	python, err := t.startPython(ctx, pythonConfig(model, lines))
	mistake, ok := errors.AsType[*oracle.ExpressionError](err)
	switch {
	case !ok:
		return python, err
	case mistake.Example >= 0:
		return nil, modelError(model, "example %q: %w\n"+
			"  write the arguments as Python would have them between a call's parentheses",
			model.Examples[mistake.Example], mistake)
	case model.Call != "":
		return nil, modelError(model, "call %q: %w\n"+
			"  write a Python expression for a function, such as \"lambda a, b: a + b\"", model.Call, mistake)
	}
	return nil, modelError(model, "unknown callable %s: %w\n"+
		"  give a dotted name such as \"math.isqrt\", or say how it is called with (call := \"lambda ...\")",
		model.Callable, mistake)
}

// modelError returns an error at the line where a model is attached.
func modelError(model *bridge.Model, format string, args ...any) error {
	return fmt.Errorf("%s:%d: model %s: %w", model.File, model.Line, model.Name, fmt.Errorf(format, args...))
}

func typeList(types []value.Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return strings.Join(names, ", ")
}
