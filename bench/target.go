package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/toolchain"
	"github.com/leandiff/leandiff/internal/wrongcopy"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

const (
	workerMemory = 1 << 30
	inputTimeout = 500 * time.Millisecond
)

// target is a model and CPython, both running. Unlike a workspace, it keeps nothing from one run to the next.
type target struct {
	difftest.Target
	close func()
}

func loadModels(path string) ([]*bridge.Model, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	cache, _ := toolchain.Cache() // make has used it already
	lean, _ := exec.LookPath("lean")
	root := filepath.Dir(path)
	b, err := bridge.New(context.Background(), bridge.Config{Lean: lean, Cache: cache, Root: root})
	if err != nil {
		return nil, err
	}
	return b.Load(context.Background(), path)
}

// start starts a model. More are argument lists that follow its examples.
func (b *bench) start(model *bridge.Model, more ...string) (*target, error) {
	side, err := model.Start(context.Background(), workerMemory)
	if err != nil {
		return nil, err
	}
	cache, _ := toolchain.Cache()
	python, err := oracle.Start(context.Background(), oracle.Config{
		Python: b.python, Cache: cache, Callable: cmp.Or(model.Call, model.Callable), Examples: slices.Concat(model.Examples, more), Memory: workerMemory,
	})
	if err != nil {
		side.Close()
		return nil, err
	}
	return &target{
		difftest.Target{Model: side, CPython: python, Stateful: model.Stateful, Params: model.Params, Examples: python.Examples, Constants: model.Constants},
		func() { side.Close(); python.Close() },
	}, nil
}

func modelIn(path, name string) (*bridge.Model, error) {
	models, err := loadModels(path)
	if i := slices.IndexFunc(models, func(m *bridge.Model) bool { return m.Name == name }); i >= 0 {
		return models[i], nil
	}
	return nil, fmt.Errorf("%s has no model %s: %w", path, name, err)
}

// plant builds the model that has these mistakes.
func (b *bench) plant(mistakes ...wrongcopy.Copy) (*bridge.Model, error) {
	b.planted++
	path, err := mistakes[0].Plant(filepath.Join(b.scratch, fmt.Sprint("copy", b.planted)), mistakes[1:]...)
	if err != nil {
		return nil, err
	}
	return modelIn(path, mistakes[0].Model)
}

// run tests a model afresh. Inputs, if there are any, follow its examples.
func (b *bench) run(model *bridge.Model, options difftest.Options, inputs ...value.Input) (*difftest.Report, error) {
	t, err := b.start(model)
	if err != nil {
		return nil, err
	}
	defer t.close()
	t.Examples = append(t.Examples, inputs...)
	options.Cases, options.Jobs, options.Timeout = cmp.Or(options.Cases, difftest.RequiredInputs), runtime.GOMAXPROCS(0), inputTimeout
	return difftest.Run(context.Background(), t.Target, options)
}

// failsOn reports whether a model differs from CPython on an input.
func (b *bench) failsOn(model *bridge.Model, input value.Input) (bool, error) {
	bare := *model
	bare.Examples = nil
	report, err := b.run(&bare, difftest.Options{Cases: 1, Blind: true}, input)
	return err == nil && report.FirstFailure == 1, err
}
