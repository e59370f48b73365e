package workspace

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// questionTimeout allows for importing a large package from a cold disk.
const questionTimeout = 20 * time.Second

// PythonSource is what the interpreter can show of a callable.
type PythonSource struct {
	// File, Line and Text are set if it is written in Python. File is a path in CPython's source.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Text string `json:"text,omitempty"`
	// Doc is its signature and docstring otherwise.
	Doc string `json:"doc,omitempty"`
}

// sourceOf returns the source of a dotted callable.
func (w *Workspace) sourceOf(ctx context.Context, callable string) (PythonSource, error) {
	return w.listing(ctx, "__import__('listing').listing", callable)
}

// twinSourceOf returns the source of its pure-Python twin.
func (w *Workspace) twinSourceOf(ctx context.Context, callable string) (PythonSource, error) {
	return w.listing(ctx, "lambda name: __import__('listing').listing(name, True)", callable)
}

func (w *Workspace) listing(ctx context.Context, function, callable string) (source PythonSource, err error) {
	outcomes, err := w.question(ctx, function, callable)
	if err != nil {
		return source, err
	}
	if err := decodeAnswer(outcomes[0], &source); err != nil {
		return source, fmt.Errorf("read the source of %s: %w", callable, err)
	}
	return source, nil
}

// question calls a function of the worker's own on each text, under the limits and the guard of any call.
func (w *Workspace) question(ctx context.Context, function string, texts ...string) ([]value.Outcome, error) {
	o, err := w.startOracle(ctx, oracle.Config{Callable: function})
	if err != nil {
		return nil, err
	}
	defer o.Close()
	request := value.Request{Timeout: questionTimeout}
	for _, text := range texts {
		request.Inputs = append(request.Inputs, value.Call(value.NewText(value.Str, text)))
	}
	return o.Answer(ctx, request)
}

// decodeAnswer reads the JSON that a question returned.
func decodeAnswer(outcome value.Outcome, into any) error {
	result := outcome.Last()
	if result.Status != value.Returned {
		return fmt.Errorf("CPython %s", result)
	}
	return json.Unmarshal([]byte(result.Value.Text()), into)
}
