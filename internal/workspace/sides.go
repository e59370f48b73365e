package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/difftest"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

func configOf(model *bridge.Model) oracle.Config {
	config := oracle.Config{
		Callable: cmp.Or(model.Call, model.Callable), Examples: model.Examples, Twin: model.Twin, Terminal: model.Terminal, Sequence: model.Methods != nil,
	}
	// The methods' calls come along, so that their modules are imported and their mistakes are found at the start.
	for _, method := range model.Methods {
		if method.Call != "" {
			config.Callable = "[(\n" + config.Callable + "\n), (" + method.Call + ")][0]"
		}
	}
	return config
}

func (t *trial) startSides(ctx context.Context, model *bridge.Model) (side *bridge.Side, python *oracle.Oracle, err error) {
	var modelErr error
	var started sync.WaitGroup
	started.Go(func() { side, modelErr = model.Start(ctx, t.config.memory()) })
	python, err = t.python(ctx, configOf(model))
	if started.Wait(); modelErr == nil {
		t.closers = append(t.closers, side.Close)
	}
	fault, isFault := errors.AsType[*oracle.ExpressionError](err)
	switch {
	case isFault:
		err = explainExpression(model, fault)
	case err == nil && model.Twin && !python.HasTwin:
		err = modelError(model, "%s has no pure-Python twin\n  remove (twin := true)", model.Callable)
	case err == nil && modelErr != nil:
		err = modelError(model, "%w", modelErr)
	}
	return side, python, err
}

// startOracle starts the workspace's interpreter, unless the configuration names another.
func (w *Workspace) startOracle(ctx context.Context, config oracle.Config) (o *oracle.Oracle, err error) {
	if config.Python == "" {
		if config.Python, err = w.interpreter(); err != nil {
			return nil, err
		}
	}
	config.Cache, config.Memory = w.cache, w.config.memory()
	o, err = oracle.Start(ctx, config)
	if failure, ok := errors.AsType[*process.StartError](err); ok {
		lines := strings.Split(strings.TrimSpace(failure.Exit.Stderr), "\n")
		return nil, fmt.Errorf("%s did not start as a worker for %s (%s) %s\n  leandiff needs CPython 3.11 or later: pass --python PATH, or run `leandiff setup`",
			config.Python, strings.Join(strings.Fields(config.Callable), " "), failure.Exit, lines[len(lines)-1])
	}
	return o, err
}

// within is a side that answers only the inputs inside a model's domain.
type within struct{ model, side difftest.Side }

func (w within) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	outcomes, err := w.model.Answer(ctx, value.Request{Inputs: request.Inputs, Timeout: request.Timeout})
	if err != nil {
		return nil, err
	}
	var inside []int
	all := request.Inputs
	request.Inputs = nil
	for i, outcome := range outcomes {
		if outcome.Last().Status != value.Outside {
			inside, request.Inputs = append(inside, i), append(request.Inputs, all[i])
		}
	}
	answers, err := w.side.Answer(ctx, request)
	for i, answer := range answers {
		outcomes[inside[i]] = answer
	}
	return outcomes, err
}

func explainExpression(model *bridge.Model, fault *oracle.ExpressionError) error {
	switch {
	case fault.Example >= 0:
		return modelError(model, "example %q: %w\n  write the arguments as Python would have them between a call's parentheses", model.Examples[fault.Example], fault)
	case model.Call != "":
		return modelError(model, "call %q: %w\n  write a Python expression for a function, such as \"lambda a, b: a + b\"", model.Call, fault)
	}
	return modelError(model, "unknown callable %s: %w\n  give a dotted name such as \"math.isqrt\", or say how it is called with (call := \"lambda ...\")", model.Callable, fault)
}

// examplesOf checks a model's evaluated examples, and returns them as inputs.
func examplesOf(model *bridge.Model, examples []value.Input) (inputs []value.Input, err error) {
	params := model.Unbounded
	if model.Methods != nil {
		params = params[:len(params)-1]
	}
	for i, example := range examples {
		if !value.Accepts(params, example.Args()) {
			types := make([]string, len(params))
			for j, param := range params {
				types[j] = param.String()
			}
			return nil, modelError(model, "example %q does not fit its arguments, which are (%s)\n  mend its types or its range, or the model's",
				model.Examples[i], strings.Join(types, ", "))
		}
		if model.Methods != nil {
			example = value.Call(append(example.Args(), value.NewContainer(value.List, model.Observers...))...)
		}
		inputs = append(inputs, example)
	}
	return inputs, nil
}
