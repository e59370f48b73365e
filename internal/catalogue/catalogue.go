// Package catalogue asks an interpreter about its own callables: which there are, what a dotted name stands for, and
// what its source is. Each question runs in a worker, under the limits and the guard of any call.
package catalogue

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/workspace"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// questionTimeout allows for importing a large package from a cold disk.
const questionTimeout = 20 * time.Second

// Catalogue is an interpreter's public callables.
type Catalogue struct {
	Callables []ledger.Callable `json:"callables"`
	// Unlisted has a message for each module that could not be listed.
	Unlisted []string `json:"unlisted"`
}

// Key names all that the answers of List, or of Locate for some names, depend on.
func Key(w *workspace.Workspace, python workspace.Interpreter, names ...string) string {
	code := ""
	for _, module := range []string{"addresses", "catalogue", "entries", "places", "resolve", "twin"} {
		code += oracle.HelperSource(module)
	}
	// Whether C can be placed depends on the means to watch it, such as a compiler.
	basis := fmt.Appendf(nil, "%q %q %q %v", python.Build, code, names, w.WatchConfig())
	return fmt.Sprintf("%.16x", sha256.Sum256(basis))
}

// List imports each public module. That takes seconds, so the caller should remember the result.
func List(ctx context.Context, w *workspace.Workspace) (Catalogue, error) {
	var modules []string
	if err := askOne(ctx, w, oracle.Config{Callable: protocol.ListModules}, "", &modules); err != nil {
		return Catalogue{}, fmt.Errorf("list the interpreter's callables: %w", err)
	}
	outcomes, err := ask(ctx, w, oracle.Config{Callable: protocol.ListCallables}, modules)
	if err != nil {
		return Catalogue{}, fmt.Errorf("list the interpreter's callables: %w", err)
	}
	var c Catalogue
	for i, outcome := range outcomes {
		var callables []ledger.Callable
		if err := decode(outcome, &callables); err != nil {
			c.Unlisted = append(c.Unlisted, fmt.Sprintf("%s is left out of the scope: %v", modules[i], err))
		}
		c.Callables = append(c.Callables, callables...)
	}
	c.Callables = ledger.Distinct(c.Callables)
	if err := placeInC(ctx, w, c.Callables); err != nil {
		return Catalogue{}, fmt.Errorf("place the interpreter's callables: %w", err)
	}
	return c, nil
}

// Locate returns what each dotted name stands for. One that stands for no callable has only its name.
func Locate(
	ctx context.Context, w *workspace.Workspace, names []string, asTwin bool,
) (map[string]ledger.Callable, error) {
	located := map[string]ledger.Callable{}
	if len(names) == 0 {
		return located, nil
	}
	outcomes, err := ask(ctx, w, oracle.Config{Callable: protocol.Locate, Twin: asTwin}, names)
	if err != nil {
		return nil, err
	}
	callables := make([]ledger.Callable, len(names))
	for i, outcome := range outcomes {
		callables[i] = ledger.Callable{Name: names[i], IsTwin: asTwin}
		if outcome.Last().Status == value.Returned {
			if err := decode(outcome, &callables[i]); err != nil {
				return nil, err
			}
		}
	}
	if err := placeInC(ctx, w, callables); err != nil {
		return nil, err
	}
	for i, name := range names {
		located[name] = callables[i]
	}
	return located, nil
}

// Source is what the interpreter can show of a callable.
type Source struct {
	// File, Line and Text are set if it is written in Python. File is a path in CPython's source.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Text string `json:"text,omitempty"`
	// Doc is its signature and docstring otherwise.
	Doc string `json:"doc,omitempty"`
}

// SourceOf returns the source of a dotted callable, or of its pure-Python twin. It may be beside a Lean file.
func SourceOf(ctx context.Context, w *workspace.Workspace, file, callable string, asTwin bool) (Source, error) {
	var source Source
	config := oracle.Config{Callable: protocol.ShowSource, Twin: asTwin, Folders: workspace.Beside(file)}
	if err := askOne(ctx, w, config, callable, &source); err != nil {
		return Source{}, fmt.Errorf("read the source of %s: %w", callable, err)
	}
	return source, nil
}

// ask calls one of the worker's own functions on each text.
func ask(ctx context.Context, w *workspace.Workspace, config oracle.Config, texts []string) ([]value.Outcome, error) {
	python, err := w.StartPython(ctx, config)
	if err != nil {
		return nil, err
	}
	defer python.Close()
	return python.Answer(ctx, requestFor(texts))
}

func requestFor(texts []string) value.Request {
	request := value.Request{Timeout: questionTimeout}
	for _, text := range texts {
		request.Inputs = append(request.Inputs, value.Call(value.NewText(value.Str, text)))
	}
	return request
}

func askOne(ctx context.Context, w *workspace.Workspace, config oracle.Config, text string, into any) error {
	outcomes, err := ask(ctx, w, config, []string{text})
	if err != nil {
		return err
	}
	return decode(outcomes[0], into)
}

// decode reads the JSON that such a function returned.
func decode(outcome value.Outcome, into any) error {
	result := outcome.Last()
	if result.Status != value.Returned {
		return fmt.Errorf("CPython %s", result)
	}
	return json.Unmarshal([]byte(result.Value.Text()), into)
}
