package bugreport

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/findings"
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

// draft is what drafter/draft.py answers.
type draft struct {
	// Unfit says why there is no short code, and then the rest is empty.
	Unfit string
	Code  string
	// Expected is a sentence, or the start of one and the code that ends it.
	Expected []string
	// Typed is the literal of what is typed, if the code runs on a terminal.
	Typed string
	Runs  []struct{ Env, Output, Signal string }
	Test  *testCase
	// Differs has the interpreters on which the reproducer shows the fault, and the short code does not.
	Differs []string
}

// makeDraft has the first of the interpreters that show a fault write its short code.
func makeDraft(ctx context.Context, record *findings.Decision, showing []Measurement, asTest bool) (d draft, err error) {
	origin := record.Origin
	if origin == nil {
		return draft{Unfit: "leandiff did not write the record, so its input is not known"}, nil
	}
	if isRewritten(record) {
		return draft{Unfit: "it has been rewritten since leandiff made it"}, nil
	}
	args, statements, others := []string{}, []string{}, []string{}
	for i, arg := range origin.Input.Args() {
		if !origin.Sequence || i < len(origin.Input.Args())-1 {
			args = append(args, arg.String())
			continue
		}
		for _, statement := range arg.Items() {
			statements = append(statements, statement.String())
		}
	}
	for _, m := range showing[1:] {
		others = append(others, m.Python)
	}
	request, _ := json.Marshal(map[string]any{ // these always encode
		"kind": record.Kind, "name": origin.Name, "model": origin.Model, "cause": origin.Cause, "call": origin.Call, "stage": origin.Stage,
		"args": args, "statements": statements, "reproducer": record.Reproducer, "seen": showing[0].Output, "others": others, "test": asTest,
	})
	files := map[string]string{"request.json": string(request), "observe.py": "from __future__ import annotations\n" + oracle.HelperSource("observe")}
	entries, _ := drafter.ReadDir("drafter") // it is embedded
	for _, entry := range entries {
		source, _ := drafter.ReadFile("drafter/" + entry.Name())
		files[entry.Name()] = string(source)
	}
	var answer []byte
	exit, err := runPython(ctx, showing[0].Python, files, func(dir string) { answer, _ = os.ReadFile(filepath.Join(dir, "draft.json")) }, "-s", "draft.py")
	if err == nil && json.Unmarshal(answer, &d) != nil {
		lines := strings.Split(strings.TrimSpace(exit.Stderr), "\n")
		d = draft{Unfit: "no short code could be made of its input (" + exit.String() + ") " + withoutPaths(lines[len(lines)-1], showing[0].Python)}
	}
	return d, err
}

// isRewritten reports whether a reproducer has lost the frame that leandiff gave it, or the origin's input.
// A smaller edit that changes the fault is caught later, since short code must do what the reproducer has just done.
func isRewritten(record *findings.Decision) bool {
	text, origin := record.Reproducer, record.Origin
	if !strings.HasPrefix(text, "# If the fault is there, this exits 0") || !strings.Contains(text, "\nraise SystemExit(status)\n") {
		return true
	}
	parts := origin.Input.Args()
	switch {
	case strings.Contains(text, "def call_0("):
		return false // The calls of a false statement are read from the reproducer itself.
	case origin.Sequence && len(parts) > 0:
		parts = parts[len(parts)-1].Items()
	case !origin.Script:
		parts = []value.Value{value.NewContainer(value.Tuple, parts...)}
	}
	return !strings.HasPrefix(origin.Cause, "in the making of") && slices.ContainsFunc(parts, func(part value.Value) bool {
		if part.Class() == value.Statement && !strings.Contains(text, part.String()) {
			_, holes := part.Code()
			part = value.NewContainer(value.Tuple, holes...)
			return !strings.Contains(text, "args = "+part.String())
		}
		return !strings.Contains(text, part.String())
	})
}

// runPython runs an interpreter under limits, in a scratch directory that has these files. collect may read what it left.
func runPython(ctx context.Context, python string, files map[string]string, collect func(dir string), args ...string) (process.Exit, error) {
	scratch, err := os.MkdirTemp("", "leandiff-report-")
	if err != nil {
		return process.Exit{}, err
	}
	defer os.RemoveAll(scratch)
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(scratch, name), []byte(text), 0o644))
	}
	if err != nil {
		return process.Exit{}, err
	}
	exit, err := process.Run(ctx, process.Spec{Path: python, Args: args, Env: oracle.Environment(scratch), Dir: scratch, Memory: memory}, timeout)
	if collect != nil {
		collect(scratch)
	}
	return exit, err
}
