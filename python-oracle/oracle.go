// Package oracle runs a Python callable in CPython, as one side of a test.
//
// Its workers run in a scratch directory, under limits of memory and time, with
// the hash seed, time zone, locale and UTF-8 mode pinned.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// Config says what an Oracle calls, and how.
type Config struct {
	// Python is the absolute path of the interpreter.
	Python string
	// Cache is a directory where the worker's source may be kept.
	Cache string
	// Callable is a Python expression. The standard modules that it names are imported.
	Callable string
	// Examples are argument lists, as Python expressions.
	Examples []string
	// Memory is the most address space that a worker may have, in bytes.
	Memory int64
}

// Oracle is CPython's side of a test. It is safe for concurrent use.
type Oracle struct {
	// Version is the interpreter's version, such as "3.15.1", and Build says which build it is.
	Version, Build string
	// Modules are the standard modules that the callable's expression needs.
	Modules []string
	// Examples are the evaluated Config.Examples.
	Examples []value.Input

	pool    *process.Pool
	scratch string
}

// ExpressionError is the error for a callable or example that cannot be evaluated.
type ExpressionError struct {
	// Example is an index into Config.Examples, or -1 for the callable.
	Example int
	Reason  string
}

func (e *ExpressionError) Error() string { return e.Reason }

// Start resolves the callable in a first worker.
func Start(ctx context.Context, config Config) (*Oracle, error) {
	source, err := installWorker(config.Cache)
	if err != nil {
		return nil, fmt.Errorf("install the Python worker: %w", err)
	}
	o := &Oracle{}
	if o.scratch, err = os.MkdirTemp("", "leandiff-python-"); err != nil {
		return nil, fmt.Errorf("make a scratch directory: %w", err)
	}
	// -I would ignore PYTHONHASHSEED, so the environment is emptied instead.
	const boot = "import sys; sys.path[0] = sys.argv.pop(1); import serve; del sys.path[0]; serve.main()"
	args := []string{"-S", "-c", boot, source, strconv.FormatInt(config.Memory, 10), config.Callable}
	spec := process.Spec{Path: config.Python, Args: append(args, config.Examples...), Env: Environment(o.scratch), Dir: o.scratch}
	var greeting []string
	if o.pool, greeting, err = process.StartPool(ctx, spec); err == nil {
		err = o.readGreeting(greeting)
	}
	if err != nil {
		o.Close()
		return nil, err
	}
	return o, nil
}

// Environment returns the whole environment of an interpreter that works in scratch.
func Environment(scratch string) []string {
	env := []string{"PYTHONHASHSEED=0", "PYTHONUTF8=1", "TZ=UTC", "LC_ALL=C.UTF-8", "HOME=" + scratch, "TMPDIR=" + scratch}
	// Some interpreters, and the scripts that stand for them, cannot start without these.
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "PYENV_VERSION"} {
		if text, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+text)
		}
	}
	return env
}

func (o *Oracle) readGreeting(parts []string) error {
	greeting, _, err := value.Cut(strings.Join(parts, ""))
	fields := greeting.Items()
	if err != nil || len(fields) != 5 {
		return errors.New("the Python worker sent a malformed greeting")
	}
	if fault := fields[4].Items(); fault != nil {
		index, _ := fault[0].Int64()
		return &ExpressionError{Example: int(index), Reason: strings.ToValidUTF8(fault[1].Text(), "?")}
	}
	o.Version, o.Build = fields[0].Text(), fields[1].Text()
	for _, module := range fields[2].Items() {
		o.Modules = append(o.Modules, module.Text())
	}
	for _, args := range fields[3].Items() {
		o.Examples = append(o.Examples, value.Call(args.Items()...))
	}
	return nil
}

// Close ends the workers and removes their scratch directory.
func (o *Oracle) Close() {
	if o.pool != nil {
		o.pool.Close()
	}
	_ = os.RemoveAll(o.scratch) // what is left is in the system's temporary directory
}

// Answer returns CPython's outcome for each input.
func (o *Oracle) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	cases := make([]string, len(request.Inputs))
	for i, input := range request.Inputs {
		cases[i] = input.Wire()
	}
	header := careFor(request.Inputs)
	if request.Feedback {
		header += "f"
	}
	answers, err := o.pool.Run(ctx, process.Batch{
		Header: header, Cases: cases, Lane: request.Lane,
		Timeout: request.Timeout, Alone: request.Alone, MaxStops: request.MaxStops,
	})
	if err != nil {
		return nil, fmt.Errorf("CPython: %w", err)
	}
	outcomes := value.NewOutcomes(len(answers))
	for i, answer := range answers {
		result := outcomes[i].Last()
		switch {
		case answer.Exit != nil:
			*result = resultOfExit(*answer.Exit)
		case answer.Reply != "":
			if err := outcomes[i].UnmarshalWire(answer.Reply); err != nil {
				return nil, fmt.Errorf("CPython: %w", err)
			}
			if result.After == request.Inputs[i].Steps[0].Args {
				result.After = value.Value{}
			}
		}
	}
	return outcomes, nil
}

func resultOfExit(exit process.Exit) value.Result {
	switch {
	case exit.TimedOut:
		return value.Result{Status: value.TimedOut}
	case exit.Signal == "SIGKILL", exit.Signal == "SIGXFSZ", strings.Contains(exit.Stderr, "MemoryError"):
		// SIGKILL comes from outside: from the kernel when memory is short.
		return value.Result{Status: value.OutOfMemory, Detail: exit.String()}
	}
	return value.Result{Status: value.Crashed, Detail: exit.String()}
}

// careFor returns the header that tells the worker how closely it must watch
// these arguments. Most batches need no check at all, which saves a third.
func careFor(inputs []value.Input) string {
	const mutable = 1<<value.List | 1<<value.Dict | 1<<value.Set
	var kinds uint
	for _, input := range inputs {
		kinds |= input.Steps[0].Args.Kinds()
	}
	switch {
	case kinds&(1<<value.Object) != 0, kinds&mutable != 0 && kinds&(1<<value.Bytes) != 0:
		// marshal writes a bytearray as bytes, so it would hide one put in the place of the other.
		return "r"
	case kinds&mutable != 0:
		return "p"
	}
	return "i"
}
