// Package script makes a differential script and its JSON-lines driver into a source of
// inputs and two sides. docs/scripts.md has the format.
//
// [Source] draws cases with the script's gen_case, [Script] answers them with its
// run_python, and [Driver] answers them with the model's executable.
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
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/process"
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

	config Config
	// pool has the workers that run the script.
	pool *process.Pool
	// scratch holds our modules, and is the workers' home.
	scratch string
}

// Start runs the script up to its call of common.main, and checks that the driver starts.
func Start(ctx context.Context, config Config) (*Script, error) {
	scratch, err := os.MkdirTemp("", "leandiff-script-")
	if err != nil {
		return nil, fmt.Errorf("make a scratch directory: %w", err)
	}
	s := &Script{config: config, scratch: scratch}
	if err := s.start(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Script) start(ctx context.Context) error {
	if err := os.CopyFS(s.scratch, workerFiles); err != nil {
		return err
	}
	driver, err := newDriver(ctx, s.config)
	if err != nil {
		return err
	}
	s.Driver = driver
	if err := s.load(ctx); err != nil {
		return err
	}
	driver.translator, _, err = process.StartPool(ctx, s.workerSpec(translatorModule))
	return err
}

// load starts the first worker that runs the script.
func (s *Script) load(ctx context.Context) error {
	path, err := filepath.Abs(s.config.Script)
	if err != nil || !isRegularFile(path) {
		return s.errorf("there is no such file\n  name a Python file, such as difftest/math_diff.py")
	}
	pool, greeting, err := process.StartPool(ctx, s.workerSpec(scriptModule, path, s.Driver.spec.Path))
	if failure, ok := errors.AsType[*process.StartError](err); ok {
		const advice = "it needs CPython 3.11 or later, and has 30 seconds to load"
		return s.errorf("%s did not get as far as common.main (%s) %s\n  %s",
			s.config.Python, failure.Exit, lastLine(failure.Exit.Stderr), advice)
	}
	if err != nil {
		return err
	}
	s.pool = pool
	return s.readGreeting(greeting)
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readGreeting sets the script's exported fields, or returns the fault that the worker reports.
func (s *Script) readGreeting(parts []string) error {
	dict, _, err := value.Cut(strings.Join(parts, ""))
	if err != nil {
		return s.errorf("%w", err)
	}
	greeting := protocol.FieldsOf(dict)
	if greeting.Has("fault") {
		const advice = "a script must end in common.main(gen_case, run_python); see docs/scripts.md"
		return s.errorf("%s\n  %s", greeting.Text("fault"), advice)
	}
	s.Version = greeting.Text("version")
	s.Build = greeting.Text("build")
	s.Line = greeting.Int("line")
	s.Cases = greeting.Int("cases")
	return nil
}

// errorf returns an error that names the script as the user did.
func (s *Script) errorf(format string, args ...any) error {
	return fmt.Errorf("--script %s: %w", s.config.Script, fmt.Errorf(format, args...))
}

// Close ends the workers, and removes their scratch directory.
func (s *Script) Close() {
	if s.pool != nil {
		s.pool.Close()
	}
	if s.Driver != nil && s.Driver.translator != nil {
		s.Driver.translator.Close()
	}
	_ = os.RemoveAll(s.scratch) // What is left is in the system's temporary directory.
}

// Answer returns what run_python makes of each input.
func (s *Script) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	answers, err := s.pool.Run(ctx, process.Batch{
		Header:   headerRun,
		Cases:    wires(request.Inputs),
		Lane:     request.Lane,
		Timeout:  request.Timeout,
		Alone:    request.Alone,
		MaxStops: request.MaxStops,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.config.Script, err)
	}
	outcomes := value.NewOutcomes(len(answers))
	for i, answer := range answers {
		if answer.Exit != nil {
			*outcomes[i].Last() = resultOfExit(*answer.Exit, answer.Exit.String())
		} else if answer.Reply != "" {
			readReply(answer.Reply, &outcomes[i])
		}
	}
	return outcomes, nil
}
