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
	"slices"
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
	// Twin loads the pure-Python twins of the modules. Lenient leaves out of
	// values what twins and versions differ in by design.
	Twin, Lenient bool
	// Hunt takes examples apart, lists an object's operations, and says where an exception leaked from.
	Hunt bool
	// Sequence takes the callable to make an object, and each input to be a call sequence on it.
	Sequence bool
	// Terminal makes each call on a terminal. The first argument is typed there, and afterwards is the screen.
	Terminal bool
	// DebugAllocator fills freed memory with a pattern, and checks the ends of each block.
	DebugAllocator bool
}

// modes returns a letter for each option that the worker must know of.
func (c Config) modes() string {
	letters := "-"
	for i, isSet := range []bool{c.Twin, c.Lenient, c.Hunt, c.Sequence, c.Terminal} {
		if isSet {
			letters += "tlhsy"[i : i+1]
		}
	}
	return letters
}

// Operation is something that can be done to the object of a sequence.
type Operation struct {
	// Text is that of a value.Statement, or the start of a call that takes any number of arguments.
	Text string
	// Shared is set if twins should agree on it.
	Shared bool
}

// Oracle is CPython's side of a test. It is safe for concurrent use.
type Oracle struct {
	// Version is the interpreter's version, such as "3.15.1", and Build says which build it is.
	Version, Build string
	// Modules are the standard modules that the callable's expression needs.
	Modules []string
	// Examples are the evaluated Config.Examples.
	Examples []value.Input
	// HasTwin is set if Config.Twin found Python code in the place of C.
	HasTwin bool
	// Operations are those of a hunted object.
	Operations []Operation

	pool *process.Pool
	// terminal takes the place of the pool for calls on a terminal.
	terminal   *terminal
	isSequence bool
	scratch    string
	reached    reached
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
	o := &Oracle{isSequence: config.Sequence}
	if o.scratch, err = os.MkdirTemp("", "leandiff-python-"); err != nil {
		return nil, fmt.Errorf("make a scratch directory: %w", err)
	}
	// -I would ignore PYTHONHASHSEED, so the environment is emptied instead.
	const boot = "import sys; sys.path[0] = sys.argv.pop(1); import serve; sys.path.append(sys.path.pop(0)); serve.main()"
	args := []string{"-S", "-c", boot, source, strconv.FormatInt(config.Memory, 10), config.modes(), config.Callable}
	spec := process.Spec{Path: config.Python, Args: append(args, config.Examples...), Env: Environment(o.scratch), Dir: o.scratch}
	var greeting []string
	if config.DebugAllocator {
		spec.Env = append(spec.Env, "PYTHONMALLOC=debug")
	}
	if config.Terminal {
		o.terminal = &terminal{spec: spec}
	}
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
	if err != nil || greeting.Kind() != value.Dict {
		return errors.New("the Python worker sent a malformed greeting")
	}
	fields := map[string]value.Value{}
	for pair := range slices.Chunk(greeting.Items(), 2) {
		fields[pair[0].Text()] = pair[1]
	}
	if fault := fields["fault"].Items(); fault != nil {
		index, _ := fault[0].Int64()
		return &ExpressionError{Example: int(index), Reason: strings.ToValidUTF8(fault[1].Text(), "?")}
	}
	o.Version, o.Build, o.HasTwin = fields["version"].Text(), fields["build"].Text(), fields["twinned"].Bool()
	for _, module := range fields["modules"].Items() {
		o.Modules = append(o.Modules, module.Text())
	}
	for _, args := range fields["examples"].Items() {
		o.Examples = append(o.Examples, value.Call(args.Items()...))
	}
	for _, operation := range fields["operations"].Items() {
		o.Operations = append(o.Operations, Operation{operation.Items()[0].Text(), operation.Items()[1].Bool()})
	}
	return nil
}

// Close ends the workers and removes their scratch directory.
func (o *Oracle) Close() {
	if o.pool != nil {
		o.pool.Close()
	}
	if o.terminal != nil {
		o.terminal.close()
	}
	_ = os.RemoveAll(o.scratch) // what is left is in the system's temporary directory
}

// Answer returns CPython's outcome for each input.
func (o *Oracle) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	cases := make([]string, len(request.Inputs))
	for i, input := range request.Inputs {
		cases[i] = input.Wire()
	}
	batch := process.Batch{
		Header: headerFor(request), Cases: cases, Lane: request.Lane,
		Timeout: request.Timeout, Alone: request.Alone, MaxStops: request.MaxStops,
	}
	outcomes := value.NewOutcomes(len(cases))
	if o.terminal != nil {
		return outcomes, o.terminal.answer(ctx, batch, request.Inputs, outcomes)
	}
	answers, err := o.pool.Run(ctx, batch)
	for i := 0; err == nil && i < len(answers); i++ {
		if exit := answers[i].Exit; exit != nil && o.isSequence {
			outcomes[i].Steps = make([]value.Result, 1+exit.Stage)
		}
		if answers[i].Reply, err = o.reached.takeFrom(answers[i].Reply); err == nil {
			err = read(request.Inputs[i], answers[i], &outcomes[i])
		}
	}
	if err != nil {
		return nil, fmt.Errorf("CPython: %w", err)
	}
	return outcomes, nil
}

func read(input value.Input, answer process.Answer, outcome *value.Outcome) error {
	if answer.Exit != nil {
		*outcome.Last() = resultOfExit(*answer.Exit)
	}
	if answer.Reply == "" {
		return nil
	}
	err := outcome.UnmarshalWire(answer.Reply)
	if result := outcome.Last(); result.After == input.Steps[0].Args {
		result.After = value.Value{}
	}
	return err
}

func resultOfExit(exit process.Exit) value.Result {
	switch {
	case exit.Asleep:
		return value.Result{Status: value.TimedOut, Detail: value.Asleep}
	case exit.TimedOut:
		return value.Result{Status: value.TimedOut}
	case exit.Signal == "SIGKILL", exit.Signal == "SIGXFSZ", exit.Signal == "" && strings.Contains(exit.Stderr, "MemoryError"):
		// SIGKILL comes from outside: from the kernel when memory is short.
		return value.Result{Status: value.OutOfMemory, Detail: exit.String()}
	}
	return value.Result{Status: value.Crashed, Detail: exit.String()}
}

// headerFor returns a letter for the care that the arguments need, and one for each variant.
func headerFor(request value.Request) string {
	header := careFor(request.Inputs)
	for i, isSet := range []bool{request.Feedback, request.WholePath, request.FailAllocations} {
		if isSet {
			header += "fea"[i : i+1]
		}
	}
	return header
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
