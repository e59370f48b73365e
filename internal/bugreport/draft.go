package bugreport

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/reproduce/fields"
	"github.com/leandiff/leandiff/internal/shown"
	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

//go:embed drafter/*.py
var drafter embed.FS

const (
	// timeout covers all the children that one draft starts, and memory each of them.
	timeout = 3 * time.Minute
	memory  = 2 << 30
)

// request is what the drafter is asked. The class Request in drafter/record.py describes each field.
type request struct {
	Name       string          `json:"name"`
	Model      string          `json:"model"`
	Call       string          `json:"call"`
	Stage      findings.Stage  `json:"stage"`
	Args       []string        `json:"args"`
	Statements []string        `json:"statements"`
	HasInput   bool            `json:"has_input"`
	Others     []string        `json:"others"`
	WantsTest  bool            `json:"wants_test"`
	Fields     json.RawMessage `json:"fields"`
	Fieldless  *fieldless      `json:"fieldless"`
}

// fieldless is the wording from which drafter/phrases.py works out the fields of a reproducer that writes none.
type fieldless struct {
	Kind       string `json:"kind"`
	Cause      string `json:"cause"`
	Reproducer string `json:"reproducer"`
	Printed    string `json:"printed"`
}

// draft is what the drafter answers.
type draft struct {
	// Unfit says why there is no short code, and then the rest is empty.
	Unfit string
	Code  string
	// Expected is a sentence, or the start of one and the code that ends it.
	Expected []string
	// Typed is the literal of what is typed, if the code runs on a terminal.
	Typed string
	Runs  []draftRun
	Test  *testCase
	// Differs has the interpreters on which the reproducer shows the fault, and the short code does not.
	Differs []string
}

// draftRun is one run of the short code. Env has the variables that a reader must set, as a shell takes them.
type draftRun struct {
	Env, Output, Signal string
}

// makeDraft has the first of the interpreters that show a fault write its short code.
func makeDraft(ctx context.Context, record *findings.Decision, showing []Measurement, asTest bool) (draft, error) {
	if record.Origin == nil {
		return draft{Unfit: "leandiff did not write the record, so its input is not known"}, nil
	}
	first := showing[0]
	asked := newRequest(record, showing[1:], asTest)
	switch {
	case fields.AreWrittenBy(record.Reproducer):
		written, err := reproduce.Fields(ctx, first.Python, record.Reproducer)
		if err != nil {
			return draft{}, err
		}
		if !json.Valid([]byte(written)) {
			return draft{Unfit: "its reproducer did not run to its end"}, nil
		}
		asked.Fields = json.RawMessage(written)
	case fields.IsFieldless(record.Reproducer):
		asked.Fieldless = &fieldless{
			Kind:       record.Kind,
			Cause:      record.Origin.Cause,
			Reproducer: record.Reproducer,
			Printed:    first.Output,
		}
	default:
		return draft{Unfit: "it has been rewritten since leandiff made it"}, nil
	}
	return askDrafter(ctx, first.Python, asked)
}

// newRequest returns all of a request that comes from the record's origin.
func newRequest(record *findings.Decision, others []Measurement, asTest bool) request {
	origin := record.Origin.ByPosition()
	args, statements := splitInput(origin)
	asked := request{
		Name:       origin.Name,
		Model:      origin.Model,
		Call:       origin.Call,
		Stage:      origin.Stage,
		Args:       literalsOf(args),
		Statements: literalsOf(statements),
		HasInput:   hasInput(record.Reproducer, origin),
		Others:     []string{},
		WantsTest:  asTest,
	}
	for _, m := range others {
		asked.Others = append(asked.Others, m.Python)
	}
	return asked
}

// splitInput returns the arguments of an origin's input, and the statements that follow them in a call sequence.
func splitInput(origin *findings.Origin) (args, statements []value.Value) {
	args = origin.Input.Args()
	if !origin.Sequence || len(args) == 0 {
		return args, nil
	}
	last := len(args) - 1
	return args[:last], args[last].Items()
}

func literalsOf(values []value.Value) []string {
	literals := make([]string, len(values))
	for i, v := range values {
		literals[i] = shown.Script(v)
	}
	return literals
}

// hasInput reports whether a reproducer still holds the origin's input. A smaller edit that changes the fault is
// caught later, since short code must do what the reproducer has just done.
func hasInput(reproducer string, origin *findings.Origin) bool {
	has := func(v value.Value) bool {
		return strings.Contains(reproducer, v.String()) || strings.Contains(reproducer, shown.Script(v))
	}
	args, statements := splitInput(origin)
	switch {
	case origin.Sequence:
		return !slices.ContainsFunc(statements, func(statement value.Value) bool {
			if statement.Class() != value.Statement {
				return !has(statement)
			}
			// A statement whose arguments are watched is written as a function and a tuple.
			_, parts := statement.Code()
			return !has(statement) && !has(value.NewContainer(value.Tuple, parts...))
		})
	case origin.Script:
		return !slices.ContainsFunc(args, func(arg value.Value) bool { return !has(arg) })
	}
	return has(value.NewContainer(value.Tuple, args...))
}

// askDrafter runs drafter/draft.py. A drafter that fails gives a draft that is Unfit, and no error.
func askDrafter(ctx context.Context, python string, asked request) (draft, error) {
	encoded, err := json.Marshal(asked)
	if err != nil {
		return draft{}, err
	}
	files := map[string]string{
		"request.json": string(encoded),
		"observe.py":   "from __future__ import annotations\n" + oracle.HelperSource("observe"),
	}
	// Embedded files can always be read.
	entries, _ := drafter.ReadDir("drafter")
	for _, entry := range entries {
		source, _ := drafter.ReadFile("drafter/" + entry.Name())
		files[entry.Name()] = string(source)
	}

	exit, answer, err := pythonRun{python: python, files: files, answer: "draft.json"}.run(ctx, "-s", "draft.py")
	if err != nil {
		return draft{}, err
	}
	var d draft
	if err := json.Unmarshal(answer, &d); err != nil {
		lines := strings.Split(strings.TrimSpace(exit.Stderr), "\n")
		reason := withoutPaths(lines[len(lines)-1], python)
		return draft{Unfit: fmt.Sprintf("no short code could be made of its input (%s) %s", exit, reason)}, nil
	}
	return d, nil
}

// pythonRun is a run of an interpreter under limits, in a scratch directory.
type pythonRun struct {
	python string
	// files are put into the directory, by name. answer, unless empty, names a file to read from it afterwards.
	files  map[string]string
	answer string
}

func (p pythonRun) run(ctx context.Context, args ...string) (exit process.Exit, answer []byte, err error) {
	scratch, err := os.MkdirTemp("", "leandiff-report-")
	if err != nil {
		return process.Exit{}, nil, err
	}
	defer os.RemoveAll(scratch)
	for name, text := range p.files {
		if err := os.WriteFile(filepath.Join(scratch, name), []byte(text), 0o644); err != nil {
			return process.Exit{}, nil, err
		}
	}
	spec := process.Spec{Path: p.python, Args: args, Env: oracle.Environment(scratch), Dir: scratch, Memory: memory}
	exit, err = process.Run(ctx, spec, timeout)
	if p.answer != "" {
		answer, _ = os.ReadFile(filepath.Join(scratch, p.answer)) // The exit says why there is none.
	}
	return exit, answer, err
}
