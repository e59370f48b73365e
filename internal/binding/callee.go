package binding

// This file starts CPython for the callees that a model assumes, and refuses one that is the model's own callable.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/callee"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// compareTimeout allows for the import of a large package.
const compareTimeout = 30 * time.Second

// Callees says how CPython is started for a model's callees.
type Callees struct {
	Model *bridge.Model
	// StartPython starts an interpreter, which its caller closes.
	StartPython stage.Starter
	// Watch says how lines can be watched, and Timeout how long a call may take while the model is loaded.
	Watch   watch.Config
	Timeout time.Duration
}

// Start returns what answers for the callees. It starts no process for a model that has none.
func (c Callees) Start(ctx context.Context) (*callee.Answerer, error) {
	comparisons, err := c.compareWithOwn(ctx)
	if err != nil {
		return nil, err
	}
	start := func(ctx context.Context, one callee.Callee) (*callee.Python, error) {
		return c.startOne(ctx, one, comparisons[one.Callable])
	}
	config := callee.Config{Caller: c.caller(), Callees: c.Model.Callees, Start: start, Timeout: c.Timeout}
	return callee.Start(ctx, config)
}

func (c Callees) caller() callee.Caller {
	return callee.Caller{Name: c.Model.Name, File: c.Model.File, Line: c.Model.Line}
}

// own returns the callables that the model stands for.
func (c Callees) own() []string { return append([]string{c.Model.Callable}, c.Model.Sketch.Methods...) }

// comparison says how a callee stands to the model's own callables. worker/sameness.py writes it.
type comparison struct {
	// Same is the one that the callee is, if any.
	Same       string
	Dispatches []callee.Dispatch
}

// compareWithOwn returns a comparison for the dotted name of each callee that the model assumes.
func (c Callees) compareWithOwn(ctx context.Context) (map[string]comparison, error) {
	names := c.Model.Sketch.Callees
	comparisons := map[string]comparison{}
	if len(names) == 0 {
		return comparisons, nil
	}
	python, err := c.StartPython(ctx, calleeConfig(c.Model, protocol.CompareCallee))
	if err != nil {
		return nil, err
	}
	defer python.Close()
	request := value.Request{Timeout: compareTimeout}
	for _, name := range names {
		question, _ := json.Marshal([]any{c.own(), name}) // Texts always encode.
		request.Inputs = append(request.Inputs, value.Call(value.NewText(value.Str, string(question))))
	}
	outcomes, err := python.Answer(ctx, request)
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		result := outcomes[i].Last()
		var found comparison
		if result.Status != value.Returned || json.Unmarshal([]byte(result.Value.Text()), &found) != nil {
			return nil, fmt.Errorf("compare the callee %s with %s: CPython %s", name, c.Model.Callable, result)
		}
		comparisons[name] = found
	}
	return comparisons, nil
}

// calleeConfig says how CPython calls one name for a model.
func calleeConfig(model *bridge.Model, callable string) oracle.Config {
	return oracle.Config{Callable: callable, Folders: workspace.Beside(model.File)}
}

// startOne starts CPython for one callee. Its lines go to a watch of its own, so that they do not count as reached.
func (c Callees) startOne(ctx context.Context, one callee.Callee, compared comparison) (*callee.Python, error) {
	refusal := &callee.Error{Caller: c.caller(), Callee: one, Remedy: callee.OwnRemedy}
	switch {
	case slices.Contains(c.own(), one.Callable) && one.IsAssumed:
		refusal.Reason = one.Callable + " is the model's own callable"
		return nil, refusal
	case compared.Same != "":
		refusal.Reason = one.Callable + " is the model's own callable, " + compared.Same + ", under another name"
		return nil, refusal
	}
	config := calleeConfig(c.Model, one.Callable)
	config.Pyclasses = Pyclasses(c.Model.CalleeClasses)
	var entered func() string
	if one.IsAssumed {
		config.Watch, entered = c.watchOwn()
	}
	python, err := c.StartPython(ctx, config)
	if mistake, ok := errors.AsType[*oracle.ExpressionError](err); ok {
		refusal.Reason = fmt.Sprintf("unknown callable %s: %s", one.Callable, mistake)
		refusal.Remedy = `give a dotted name such as "math.isqrt"`
		return nil, refusal
	}
	if err != nil {
		return nil, atPyclass(c.Model.CalleeClasses, err)
	}
	side := locating(python, c.Model.CalleeClasses)
	return &callee.Python{
		Answer: side.Answer, Close: python.Close, Dispatches: compared.Dispatches, Entered: entered,
	}, nil
}

// watchOwn returns a watch for the model's own callables, and a function that returns one that it has seen entered.
func (c Callees) watchOwn() (lines *watch.Watch, entered func() string) {
	config := c.Watch
	config.Named = c.own()
	config.IsSilent = true
	lines = watch.New(config)
	return lines, func() string {
		for _, name := range config.Named {
			if isEntered, _ := lines.Entry(name); isEntered {
				return name
			}
		}
		return ""
	}
}
