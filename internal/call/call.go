// Package call is `leandiff call`: it gives one input to a model and to CPython, and says what each did, which lines
// each took, and whether they agree.
//
// The sides are built and started as for a trial, and judged by the same comparator. But one input is no evidence, so
// there is no verdict, and nothing is stored.
package call

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trace"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// timeouts is how many of the configured timeouts a side is given. A run waits as long before it reports a hang.
const timeouts = 10

// UsualSteps is how many steps of a lazy model are taken unless the request says. They fit on a line or two.
const UsualSteps = 5

// Request says what is called.
type Request struct {
	// Name is a callable, a model's full Lean name, or a Lean file.
	Name string
	// Args is Python, as between a call's parentheses.
	Args string
	// Then has calls such as "read(2)", on the object that a model makes.
	Then []string
	// Model, unless empty, picks one of several models: by its Lean name, its callable, or FILE:LINE.
	Model string
	// IsAlone asks for CPython's side alone, even if there is a model.
	IsAlone bool
	// Steps, unless nil, is how many to take of the iterator that a lazy model returns, or that CPython alone does.
	Steps *int64
}

// Run makes the call. Build says how models are built.
func Run(ctx context.Context, w *workspace.Workspace, build runner.Request, request Request) (*Result, error) {
	lean, model, err := choose(ctx, w, build, request)
	if err != nil {
		return nil, err
	}
	return perform(ctx, build.Tools(w, lean), model, request)
}

// caller is the state of one call.
type caller struct {
	// model has only a callable where CPython is alone.
	model   *bridge.Model
	sides   *trial.Started
	timeout time.Duration
	// convention passes the input's arguments.
	convention parameter.Convention
}

// perform makes the call on a model that has been built, or on CPython alone if that is nil.
func perform(ctx context.Context, tools trial.Tools, model *bridge.Model, request Request) (*Result, error) {
	isAlone := model == nil
	if isAlone {
		model = &bridge.Model{Callable: request.Name, Lazy: request.Steps != nil}
	}
	if request.Steps != nil && !model.Lazy {
		return nil, fmt.Errorf("--steps is for a model that returns a PyLazy, and %s does not\n"+
			"  remove it; or add --no-model, to see CPython's steps alone", model.Name)
	}
	written, err := parse(model, request)
	if err != nil {
		return nil, err
	}
	// CPython evaluates the arguments as it does a model's examples.
	withArguments := *model
	withArguments.Examples = written.argumentLists()
	sides, err := trial.Start(ctx, tools, &withArguments, isAlone)
	if err != nil {
		return nil, explain(err, &withArguments, isAlone)
	}
	defer sides.Close()

	c := &caller{model: &withArguments, sides: sides, timeout: timeouts * tools.Workspace.Config.Timeout()}
	input := sides.Python.Examples[0]
	steps := *cmp.Or(request.Steps, new(int64(UsualSteps)))
	if isAlone {
		c.convention = sides.Python.Described.Example(0).Convention(len(input.Args()))
		binding.Follow(sides.Python, c.convention)
		return c.call(ctx, model.WithSteps(steps, input))
	}
	c.convention = c.model.Plan.Convention()
	input, err = written.inputFor(c.model, sides.Python)
	if err != nil {
		return nil, err
	}
	return c.call(ctx, model.WithSteps(steps, input))
}

// explain words an error in what the user has typed. Any other is as a run would give it.
func explain(err error, model *bridge.Model, isAlone bool) error {
	mistake, ok := errors.AsType[*oracle.ExpressionError](err)
	switch {
	case ok && mistake.Example >= 0:
		return fmt.Errorf("the arguments (%s): %w\n"+
			"  write them in quotes, as Python has them between a call's parentheses: \"'text', -2\"",
			model.Examples[mistake.Example], mistake)
	case ok && isAlone:
		return fmt.Errorf("%s names no model and no callable: %w\n"+
			"  give a dotted name such as math.isqrt, a model's full Lean name, or a FILE.lean",
			model.Callable, mistake)
	}
	return err
}

func (c *caller) call(ctx context.Context, input value.Input) (*Result, error) {
	result := c.newResult(input)
	request := value.Request{
		Inputs: []value.Input{input}, Variant: value.Variant{Feedback: true}, Timeout: c.timeout, Alone: true,
	}
	model, python := value.NewOutcomes(1)[0], value.NewOutcomes(1)[0]
	if c.sides.Model != nil {
		outcomes, err := c.sides.Model.Answer(ctx, request)
		if err != nil {
			return nil, err
		}
		model = outcomes[0]
		result.Branches = c.branchesOf(model)
	}
	// As in a run, CPython does not see what the domain shuts out.
	if model.Last().Status != value.Outside {
		outcomes, err := c.sides.Python.Answer(ctx, request)
		if err != nil {
			return nil, err
		}
		python = outcomes[0]
	}
	result.Source.Functions = trace.Visits(c.sides.Watch, c.sides.Tree(), python.Feedback)
	result.Source.Unmeasured = c.sides.Watch.Unmeasured()
	if isLost(python) {
		result.Source.Unmeasured = lostReason
	}
	if c.sides.Model == nil {
		model = python
	}
	c.conclude(result, input, model, python)
	if result.Conclusion == Differ {
		for _, step := range python.Steps {
			if err := binding.CheckKeywords(c.model, step.Exception.Message.Text()); err != nil {
				return nil, err
			}
		}
	}
	return result, nil
}

// judge returns that of the model's run. The input has its observers already.
func (c *caller) judge() judge.Judge {
	comparison := judge.Mirror(c.model.Stateful)
	switch {
	case c.sides.Model == nil:
		comparison = judge.Watch()
	case c.model.PromisedBy != "":
		comparison = judge.Promise(c.model.Stateful)
	}
	if c.model.Methods != nil {
		return judge.Sequences(comparison, nil)
	}
	return judge.Calls(comparison)
}
