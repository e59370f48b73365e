package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// sides are a running model and the CPython that it is tested against.
type sides struct {
	model  *bridge.Side
	python *oracle.Oracle
}

func (s *sides) close() {
	if s.model != nil {
		s.model.Close()
	}
	if s.python != nil {
		s.python.Close()
	}
}

func (r *runner) startSides(ctx context.Context, model *bridge.Model) (*sides, error) {
	s := &sides{}
	var modelErr error
	var started sync.WaitGroup
	started.Go(func() {
		if s.model, modelErr = model.Start(ctx, r.config.memory()); modelErr != nil {
			modelErr = modelError(model, "%w", modelErr)
		}
	})
	var err error
	s.python, err = r.startOracle(ctx, r.interpreter, cmp.Or(model.Call, model.Callable), model.Examples)
	started.Wait()
	if fault, ok := errors.AsType[*oracle.ExpressionError](err); ok {
		err = explainExpression(model, fault)
	} else if err == nil {
		err = checkExamples(model, s.python.Examples)
	}
	if err = cmp.Or(err, modelErr); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (w *Workspace) startOracle(ctx context.Context, python, callable string, examples []string) (*oracle.Oracle, error) {
	o, err := oracle.Start(ctx, oracle.Config{Python: python, Cache: w.cache, Callable: callable, Examples: examples, Memory: w.config.memory()})
	if failure, ok := errors.AsType[*process.StartError](err); ok {
		lines := strings.Split(strings.TrimSpace(failure.Exit.Stderr), "\n")
		return nil, fmt.Errorf("%s did not start as a worker for %s (%s) %s\n  leandiff needs CPython 3.11 or later: pass --python PATH, or run `leandiff setup`",
			python, callable, failure.Exit, lines[len(lines)-1])
	}
	return o, err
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

func checkExamples(model *bridge.Model, examples []value.Input) error {
	for i, example := range examples {
		if !value.Accepts(model.Unbounded, example.Args()) {
			types := make([]string, len(model.Unbounded))
			for j, param := range model.Unbounded {
				types[j] = param.String()
			}
			return modelError(model, "example %q does not fit its arguments, which are (%s)\n  mend its types or its range, or the model's",
				model.Examples[i], strings.Join(types, ", "))
		}
	}
	return nil
}
