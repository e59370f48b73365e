// Package oracle runs a Python callable in CPython, as one side of a test.
//
// Each input runs in an empty scratch folder, under limits of memory and time, with
// the hash seed, time zone, locale and UTF-8 mode pinned. The folder worker has
// their Python, and docs/protocol.md describes what the two sides exchange.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// Config says what an Oracle calls, and how.
type Config struct {
	// Python is the absolute path of the interpreter.
	Python string
	// Cache is a directory where the worker's source may be kept.
	Cache string
	// Callable is a Python expression. The modules that it names are imported.
	Callable string
	// Folders have modules of the user's, and are searched after the standard library and before what is installed.
	// Root is the folder from which the paths of their files are reported. All are absolute.
	Folders []string
	Root    string
	// Companions are more expressions, such as the calls of a sequence's methods. They are evaluated once at the
	// start, so that their modules are imported and their mistakes are found as those of Callable are.
	Companions []string
	// Described are expressions whose signatures are wanted. Only if there are any may an example have keywords.
	Described []string
	// Examples are argument lists, as Python expressions.
	Examples []string
	// Pyclasses are the classes whose instances are made from their fields, and are read as those.
	Pyclasses []Pyclass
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
	// Lazy takes the first argument to be a number of steps, and does not pass it. An iterator that the call returns
	// is stepped that often, and is seen as a value.Steps.
	Lazy bool
	// DebugAllocator fills freed memory with a pattern, and checks the ends of each block.
	DebugAllocator bool
	// Watch, if set, gathers the lines that calls reach. Only leandiff itself can make one. Without one, feedback and
	// Reached are of Python code alone.
	Watch *watch.Watch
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
	// Modules are the modules that the callable's expression needs.
	Modules []string
	// Examples are the evaluated Config.Examples.
	Examples []value.Input
	// Described has the signatures of Config.Described, and how each example is spelled.
	Described parameter.Described
	// HasTwin is set if Config.Twin found Python code in the place of C.
	HasTwin bool
	// IsAttribute is set if the callable is a property or the like, whose method __get__ is what is called.
	IsAttribute bool
	// Operations are those of a hunted object.
	Operations []Operation

	pool *process.Pool
	// terminal takes the place of the pool for calls on a terminal.
	terminal   *terminal
	isSequence bool
	// scratch holds a directory for each worker, and that holds the folder in which its inputs run.
	scratch string
	watch   *watch.Watch
	session *watch.Session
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
	scratch, err := os.MkdirTemp("", "leandiff-python-")
	if err != nil {
		return nil, fmt.Errorf("make a scratch directory: %w", err)
	}
	if config.Watch == nil {
		config.Watch = watch.New(watch.Config{})
	}
	o := &Oracle{isSequence: config.Sequence, scratch: scratch, watch: config.Watch}
	spec := workerSpec(config, source, scratch)
	if err := o.startPool(ctx, spec); err != nil {
		o.Close()
		return nil, err
	}
	if config.Terminal {
		o.terminal = &terminal{spec: spec, session: o.session}
	}
	return o, nil
}

func (o *Oracle) startPool(ctx context.Context, spec process.Spec) error {
	pool, greeting, err := process.StartPool(ctx, spec)
	if err != nil {
		return err
	}
	o.pool = pool
	if err := o.readGreeting(ctx, greeting); err != nil {
		return err
	}
	return o.introduce(ctx)
}

// Environment returns the whole environment of an interpreter that works in scratch.
func Environment(scratch string) []string {
	env := []string{
		"PYTHONHASHSEED=0", "PYTHONUTF8=1", "TZ=UTC", "LC_ALL=C.UTF-8", "HOME=" + scratch, "TMPDIR=" + scratch,
	}
	// Some interpreters, and the scripts that stand for them, cannot start without these.
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "PYENV_VERSION"} {
		if text, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+text)
		}
	}
	return env
}

// Close ends the workers and removes their scratch directory.
func (o *Oracle) Close() {
	if o.pool != nil {
		o.pool.Close()
	}
	if o.terminal != nil {
		o.terminal.close()
	}
	_ = os.RemoveAll(o.scratch) // What is left is in the system's temporary directory.
}

// Answer returns CPython's outcome for each input.
func (o *Oracle) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	outcomes := value.NewOutcomes(len(request.Inputs))
	if o.terminal != nil {
		return outcomes, o.terminal.answer(ctx, request, outcomes)
	}
	if err := o.answer(ctx, request, outcomes); err != nil {
		if errors.As(err, new(userCodeError)) {
			return nil, err
		}
		return nil, fmt.Errorf("CPython: %w", err)
	}
	return outcomes, nil
}

// answer fills in the outcomes from the pool's workers.
func (o *Oracle) answer(ctx context.Context, request value.Request, outcomes []value.Outcome) error {
	answers, err := o.pool.Run(ctx, batchFor(request, o.session))
	if err != nil {
		return err
	}
	if err := takeReports(ctx, o.session, request, answers); err != nil {
		return err
	}
	for i, answer := range answers {
		if answer.Exit != nil && request.Charge != nil {
			request.Charge(request.Timeout)
		}
		if answer.Exit != nil && o.isSequence {
			// The stage is the number of the statement under way. The results before it died with the worker.
			outcomes[i].Steps = make([]value.Result, 1+answer.Exit.Stage)
		}
		if err := readAnswer(request.Inputs[i], answer, &outcomes[i]); err != nil {
			return err
		}
		if mayBeOurTrap(o.session, request, &outcomes[i]) {
			outcomes[i] = value.NewOutcomes(1)[0]
			if err := o.answer(ctx, unwatched(request, request.Inputs[i]), outcomes[i:i+1]); err != nil {
				return err
			}
		}
	}
	return nil
}
