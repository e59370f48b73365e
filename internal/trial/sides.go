package trial

import (
	"context"
	"errors"

	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/callee"
	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/workspace"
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
	python, pythonErr := binding.Start(ctx, t.startPython, model, t.watch)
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
		return binding.Errorf(model, "%s has no pure-Python twin\n  remove (twin := true)", model.Callable)
	case errors.As(modelErr, new(*callee.Error)):
		return modelErr // It has its own line.
	case modelErr != nil:
		return binding.Errorf(model, "%w", modelErr)
	}
	return nil
}

func interpreterOf(python *stage.Python) workspace.Interpreter {
	return workspace.Interpreter{Version: python.Version, Build: python.Build}
}
