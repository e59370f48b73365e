// Package script makes a differential script and its JSON-lines driver into a source of
// inputs and two sides. docs/scripts.md has the format.
//
// An input's first argument is the case. Its second, if it has one, is the recipe
// by which the case is drawn again in the worker that is to run it.
package script

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

//go:embed worker/*.py
var workerFiles embed.FS

// Config says what is run, and how.
type Config struct {
	// Python is the absolute path of the interpreter. Script and Driver are paths as the user gave them.
	Python, Script, Driver string
	// Memory is the most that one process may have, in bytes, and Timeout how long it may take over one case.
	Memory  int64
	Timeout time.Duration
}

// Script is a running script, and CPython's side of its test. It is safe for concurrent use.
type Script struct {
	// Version is the interpreter's version, and Build says which build it is.
	Version, Build string
	// Line is where the script calls common.main, and Cases its default_cases, or 0.
	Line, Cases int
	// Driver is the model's side.
	Driver *Driver

	config  Config
	pool    *process.Pool
	scratch string
}

// Start runs the script up to its call of common.main, and checks that the driver starts.
func Start(ctx context.Context, config Config) (_ *Script, err error) {
	s := &Script{config: config}
	if s.scratch, err = os.MkdirTemp("", "leandiff-script-"); err != nil {
		return nil, fmt.Errorf("make a scratch directory: %w", err)
	}
	if err = os.CopyFS(s.scratch, workerFiles); err == nil {
		s.Driver, err = newDriver(ctx, config)
	}
	if err == nil {
		err = s.load(ctx)
	}
	if err == nil {
		s.Driver.translator, _, err = process.StartPool(ctx, s.worker("leandiff_json"))
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// worker returns how to start one of our modules. Scripts read settings from the environment, so it is kept.
func (s *Script) worker(module string, args ...string) process.Spec {
	boot := "import sys; sys.path[0] = sys.argv.pop(1); import " + module + "; " + module + ".main()"
	return process.Spec{
		Path: s.config.Python, Env: append(os.Environ(), append(oracle.Environment(s.scratch), "PYTHONSAFEPATH=")...),
		Args: append([]string{"-c", boot, filepath.Join(s.scratch, "worker"), strconv.FormatInt(s.config.Memory, 10)}, args...),
	}
}

const formatHelp = "a script must end in common.main(gen_case, run_python); see docs/scripts.md"

func (s *Script) load(ctx context.Context) error {
	path, err := filepath.Abs(s.config.Script)
	if info, statErr := os.Stat(path); err != nil || statErr != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("--script %s: there is no such file\n  name a Python file, such as difftest/math_diff.py", s.config.Script)
	}
	var parts []string
	s.pool, parts, err = process.StartPool(ctx, s.worker("leandiff_script", path, s.Driver.spec.Path))
	if failure, ok := errors.AsType[*process.StartError](err); ok {
		return fmt.Errorf("--script %s: %s did not get as far as common.main (%s) %s\n  "+
			"it needs CPython 3.11 or later, and has 30 seconds to load", s.config.Script, s.config.Python, failure.Exit, lastLine(failure.Exit.Stderr))
	} else if err != nil {
		return err
	}
	greeting, _, err := value.Cut(strings.Join(parts, ""))
	if err != nil {
		return fmt.Errorf("--script %s: %w", s.config.Script, err)
	}
	if fault := field(greeting, "fault"); fault.Kind() == value.Str {
		return fmt.Errorf("--script %s: %s\n  %s", s.config.Script, validText(fault), formatHelp)
	}
	line, _ := field(greeting, "line").Int64()
	cases, _ := field(greeting, "cases").Int64()
	s.Version, s.Build, s.Line, s.Cases = field(greeting, "version").Text(), field(greeting, "build").Text(), int(line), int(cases)
	return nil
}

// Close ends the workers, and removes their scratch directory.
func (s *Script) Close() {
	if s.pool != nil {
		s.pool.Close()
	}
	if s.Driver != nil && s.Driver.translator != nil {
		s.Driver.translator.Close()
	}
	_ = os.RemoveAll(s.scratch) // what is left is in the system's temporary directory
}

// Answer returns what run_python makes of each input.
func (s *Script) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	answers, err := s.pool.Run(ctx, process.Batch{
		Header: "run", Cases: wires(request.Inputs), Lane: request.Lane, Timeout: request.Timeout, Alone: request.Alone, MaxStops: request.MaxStops,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.config.Script, err)
	}
	outcomes := value.NewOutcomes(len(answers))
	for i, answer := range answers {
		if answer.Exit != nil {
			*outcomes[i].Last() = resultOfExit(*answer.Exit, answer.Exit.String())
		} else if answer.Reply != "" {
			read(answer.Reply, &outcomes[i])
		}
	}
	return outcomes, nil
}

// read takes in a worker's reply. Our workers write only one sort that cannot be read: a value that is nested too deep.
func read(reply string, outcome *value.Outcome) {
	if outcome.UnmarshalWire(reply) != nil {
		*outcome.Last() = value.Result{Status: value.TooLarge}
	}
}

func resultOfExit(exit process.Exit, detail string) value.Result {
	switch {
	case exit.TimedOut:
		return value.Result{Status: value.TimedOut}
	case exit.Signal == "SIGKILL": // It comes from the kernel when memory is short.
		return value.Result{Status: value.OutOfMemory, Detail: detail}
	}
	return value.Result{Status: value.Crashed, Detail: detail}
}

func wires(inputs []value.Input) []string {
	cases := make([]string, len(inputs))
	for i, input := range inputs {
		cases[i] = input.Wire()
	}
	return cases
}

// field returns what a Dict has under a key that is a Str, or no value.
func field(dict value.Value, key string) value.Value {
	for pair := range slices.Chunk(dict.Items(), 2) {
		if pair[0].Kind() == value.Str && pair[0].Text() == key {
			return pair[1]
		}
	}
	return value.Value{}
}

func validText(text value.Value) string { return strings.ToValidUTF8(text.Text(), "?") }

// maxDetail is how much of what a process wrote goes into a message.
const maxDetail = 300

func clip(text string) string {
	if text = strings.TrimSpace(text); len(text) > maxDetail {
		text = text[:maxDetail] + "..."
	}
	return strings.ToValidUTF8(strings.Clone(text), "?")
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return clip(text[strings.LastIndexByte(text, '\n')+1:])
}
