package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/wrongcopy"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

func (b *bench) loadModels(path string) ([]*bridge.Model, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	lean, err := b.workspace.Lean(context.Background(), bridge.Config{Root: filepath.Dir(path)})
	if err != nil {
		return nil, err
	}
	return lean.Load(context.Background(), path)
}

func (b *bench) modelIn(path, name string) (*bridge.Model, error) {
	models, err := b.loadModels(path)
	if err != nil {
		return nil, err
	}
	for _, model := range models {
		if model.Name == name {
			return model, nil
		}
	}
	return nil, fmt.Errorf("%s has no model %s", path, name)
}

// plant builds the model that has these mistakes.
func (b *bench) plant(mistakes ...wrongcopy.Copy) (*bridge.Model, error) {
	b.planted++
	dir := filepath.Join(b.scratch, fmt.Sprint("copy", b.planted))
	path, err := mistakes[0].Plant(dir, mistakes[1:]...)
	if err != nil {
		return nil, err
	}
	return b.modelIn(path, mistakes[0].Model)
}

// evaluate has CPython turn argument lists for a model into inputs.
func (b *bench) evaluate(model *bridge.Model, argumentLists ...string) ([]value.Input, error) {
	config := oracle.Config{Callable: cmp.Or(model.Call, model.Callable), Examples: argumentLists}
	python, err := b.workspace.StartPython(context.Background(), config)
	if err != nil {
		return nil, err
	}
	python.Close()
	return python.Examples, nil
}

// run is a trial of a model with no past. Inputs, if there are any, follow its examples.
func (b *bench) run(model *bridge.Model, effort trial.Effort, inputs ...value.Input) (*trial.Result, error) {
	effort.Cases = cmp.Or(effort.Cases, difftest.RequiredInputs)
	effort.Jobs = runtime.GOMAXPROCS(0)
	job := trial.Job{
		Subject: trial.OfModel(model), Effort: effort, Limits: b.workspace.Config.Limits, SkipsRecords: true,
	}
	job.Subject.Model.Examples = inputs
	result, err := trial.Run(context.Background(), trial.NewTools(b.workspace, nil, ""), job)
	if err == nil && result.Report.Verdict == trial.Error {
		return nil, errors.New(result.Report.Error)
	}
	return result, err
}

// failsOn reports whether a model differs from CPython on an input.
func (b *bench) failsOn(model *bridge.Model, input value.Input) (bool, error) {
	bare := *model
	bare.Examples = nil
	result, err := b.run(&bare, trial.Effort{Cases: 1, Blind: true}, input)
	return err == nil && result.FirstFailure == 1, err
}
