package trial

import (
	"context"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/watch"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
)

// Started has sides that were started as for a trial, for a caller that asks them itself and gives no verdict.
type Started struct {
	// Model is nil where CPython is alone.
	Model  ModelSide
	Python *stage.Python
	Watch  *watch.Watch
	// Tree returns what has the text of the lines that have been watched.
	Tree  func() *source.Tree
	Close func()
}

// Start starts CPython's side of a model, and the model's own unless isAlone is set. With no model to fit, the
// examples are taken apart as in a hunt, so that they may hold any object.
func Start(ctx context.Context, tools Tools, model *bridge.Model, isAlone bool) (_ *Started, err error) {
	t := &trial{Job: Job{Limits: tools.Workspace.Config.Limits}, tools: tools, report: &Report{}}
	t.startWatch(citationsOf(model), append([]string{model.Callable}, model.Sketch.Methods...)...)
	run := &modelRun{model: model}
	if isAlone {
		config := oracle.Config{Callable: model.Callable, Examples: model.Examples, Hunt: true, Watch: t.watch}
		config.Lazy = model.Lazy
		config.Described = []string{model.Callable}
		run.python, err = t.startPython(ctx, config)
	} else {
		err = t.startSides(ctx, run)
	}
	if err != nil {
		t.closeSides()
		return nil, err
	}
	return &Started{Model: run.side, Python: run.python, Watch: t.watch, Tree: t.tree, Close: t.closeSides}, nil
}
