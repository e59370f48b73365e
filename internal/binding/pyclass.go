package binding

// This file checks the classes that a model's types stand for, and starts what makes their instances.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/instance"
	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/stage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// trialInstances is how many instances of a class are drawn, to see that any can be made.
const trialInstances = 200

// Pyclasses returns some classes as CPython's side is told of them.
func Pyclasses(classes []bridge.Pyclass) []oracle.Pyclass {
	var told []oracle.Pyclass
	for _, class := range classes {
		told = append(told, oracle.Pyclass{Class: class.Type.Class, IsRaised: class.IsRaised})
	}
	return told
}

// atPyclass puts an error that is about one of some classes at the line of its attribute. It leaves any other alone.
func atPyclass(classes []bridge.Pyclass, err error) error {
	mistake, ok := errors.AsType[*oracle.PyclassError](err)
	if !ok {
		return err
	}
	for _, class := range classes {
		if class.Type.Class == mistake.Class {
			return pyclassError(class, mistake.Reason, "mend the attribute or the type")
		}
	}
	return err
}

func pyclassError(class bridge.Pyclass, reason, remedy string) error {
	const format = "%s:%d: pyclass %s: %s\n  %s; see docs/classes.md"
	return fmt.Errorf(format, class.File, class.Line, class.Type, reason, remedy)
}

// locatingSide is CPython's side, with each error about a class at the line of its attribute.
type locatingSide struct {
	side    difftest.Side
	classes []bridge.Pyclass
}

// locating returns a side as a locatingSide, unless there is no class.
func locating(side difftest.Side, classes []bridge.Pyclass) difftest.Side {
	if len(classes) == 0 {
		return side
	}
	return locatingSide{side: side, classes: classes}
}

func (s locatingSide) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	outcomes, err := s.side.Answer(ctx, request)
	return outcomes, atPyclass(s.classes, err)
}

// Evaluating returns the configuration that only evaluates an example, which may hold the instances of some models.
func Evaluating(models []*bridge.Model, example string) oracle.Config {
	config := configFor(models[0], "int", drawnBy(models))
	config.Examples = []string{example}
	return config
}

// configFor returns a model's configuration for another callable, with the same modules and some classes.
func configFor(model *bridge.Model, callable string, classes []bridge.Pyclass) oracle.Config {
	own := Config(model, nil)
	return oracle.Config{Callable: callable, Folders: own.Folders, Twin: own.Twin, Pyclasses: Pyclasses(classes)}
}

// drawnBy returns the classes whose instances some models take.
func drawnBy(models []*bridge.Model) []bridge.Pyclass {
	var drawn []bridge.Pyclass
	isDrawn := func(class bridge.Pyclass) bool { return class.IsDrawn }
	for _, model := range models {
		drawn = append(drawn, lists.Filter(model.Pyclasses, isDrawn)...)
	}
	return drawn
}

// StartMaker starts what makes the instances that some models take, as the first one's CPython has their classes. It
// returns nil if they take none.
func StartMaker(
	ctx context.Context, start stage.Starter, models []*bridge.Model, timeout time.Duration,
) (*instance.Maker, error) {
	return startMaker(ctx, start, models[0], drawnBy(models), timeout)
}

func startMaker(
	ctx context.Context, start stage.Starter, model *bridge.Model, classes []bridge.Pyclass, timeout time.Duration,
) (*instance.Maker, error) {
	if len(classes) == 0 {
		return nil, nil
	}
	python, err := start(ctx, configFor(model, protocol.RemakeInstances, classes))
	if err != nil {
		return nil, atPyclass(classes, err)
	}
	return &instance.Maker{Side: locating(python, classes), Timeout: timeout}, nil
}

// Maker starts what makes the instances in a model's inputs, given its evaluated examples. It checks that each class
// has some: an argument of the type Option Frac would otherwise pass on None alone.
func Maker(
	ctx context.Context, start stage.Starter, model *bridge.Model, examples []value.Input, timeout time.Duration,
) (*instance.Maker, error) {
	needed := lists.Filter(model.Pyclasses, func(class bridge.Pyclass) bool { return class.IsDrawn || isEnum(class) })
	maker, err := startMaker(ctx, start, model, needed, timeout)
	if maker == nil {
		return nil, err
	}
	var shown []string
	for i, example := range examples {
		reason, err := maker.WhyInvalid(ctx, example)
		if err != nil {
			return nil, err
		}
		if reason != "" {
			return nil, invalidExample(model, i, example, reason)
		}
		shown = append(shown, example.Steps[0].Args.Pyclasses()...)
	}
	for _, class := range needed {
		if err := checkInstances(ctx, maker, class, slices.Contains(shown, class.Type.Class)); err != nil {
			return nil, err
		}
	}
	return maker, nil
}

const remedyForMaking = `have a field for each of its keywords, or say how it is made with (make := "lambda ...")`

// invalidExample blames the first class in an example. Python made that example, so its fields should make it again.
func invalidExample(model *bridge.Model, index int, example value.Input, reason string) error {
	for _, class := range model.Pyclasses {
		if slices.Contains(example.Steps[0].Args.Pyclasses(), class.Type.Class) {
			return pyclassError(class, "an example cannot be made from its fields: "+reason, remedyForMaking)
		}
	}
	return Errorf(model, "example %q: %s", model.Examples[index], reason)
}

func isEnum(class bridge.Pyclass) bool {
	pyclass, _ := value.ParsePyclass(class.Type.Class)
	return pyclass.IsEnum()
}

// checkInstances checks that an enum has all its members, and that an instance of any other class can be drawn.
func checkInstances(ctx context.Context, maker *instance.Maker, class bridge.Pyclass, hasExample bool) error {
	params := []value.Type{class.Type}
	inputs := generators.New(generators.Config{Params: params, Wanted: trialInstances}).Draw(trialInstances)
	slices.SortFunc(inputs, generators.Compare)
	if isEnum(class) {
		return checkMembers(ctx, maker, class, inputs)
	}
	if hasExample {
		return nil
	}
	reason, err := maker.WhyNone(ctx, params, inputs)
	if reason == "" {
		return err
	}
	return pyclassError(class, "no instance could be made: "+reason, "give an example, "+remedyForMaking)
}

func checkMembers(ctx context.Context, maker *instance.Maker, class bridge.Pyclass, members []value.Input) error {
	areValid, err := maker.AreValid(ctx, members)
	missing := slices.Index(areValid, false)
	if err != nil || missing < 0 {
		return err
	}
	reason, err := maker.WhyInvalid(ctx, members[missing])
	if err != nil {
		return err
	}
	return pyclassError(class, reason, "name each constructor as Python names its member")
}
