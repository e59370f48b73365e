package script

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

const (
	// startTimeout is how long a driver may take to end when it has no input.
	startTimeout = 10 * time.Second
	// translateTimeout is far more than the longest line takes.
	translateTimeout = time.Minute
	// Stacks count against the memory limit, used or not. stackSize is for a Lean driver's main. Its
	// runtime starts one more thread before it reads that setting, and gives it idleStackSize.
	stackSize, idleStackSize = 256 << 20, 1 << 30
)

// Driver is the model's side of a script's test. It is safe for concurrent use.
//
// Each batch gets a process of its own, whose input then ends. So a driver need not
// flush, and all that it writes, to the last line and its exit code, belongs to that batch.
type Driver struct {
	spec process.Spec
	// startup is how long it took on no input.
	startup time.Duration
	// translator has the workers that write and read JSON as a script would.
	translator *process.Pool
}

// newDriver finds the driver, and checks that it ends cleanly when it has no input.
func newDriver(ctx context.Context, config Config) (*Driver, error) {
	path, err := findDriver(config.Driver)
	if err != nil {
		return nil, notExecutable(config.Driver, err)
	}
	// An abort pins a panic to its case, and a backtrace is slow. The user's own settings come later, and so win.
	env := []string{"LEAN_STACK_SIZE_KB=" + strconv.Itoa(stackSize>>10), "LEAN_ABORT_ON_PANIC=1", "LEAN_BACKTRACE=0"}
	env = append(env, os.Environ()...)
	spec := process.Spec{Path: path, Env: env, Memory: config.Memory + stackSize + idleStackSize}

	start := time.Now()
	exit, err := process.Filter(ctx, spec, "", startTimeout)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, notExecutable(config.Driver, err)
	case exit.TimedOut || exit.Flooded:
		const advice = "a driver answers each line of its input, and then exits"
		return nil, fmt.Errorf("--driver %s: it does not end when its input does\n  %s", config.Driver, advice)
	case exit.Code != 0:
		const advice = "run it by hand to see why; if it lacks memory, raise memory_mb in leandiff.toml"
		ending := strings.TrimSpace("(" + exit.String() + ") " + lastLine(exit.Stderr))
		return nil, fmt.Errorf("--driver %s: it fails with no input at all %s\n  %s", config.Driver, ending, advice)
	}
	return &Driver{spec: spec, startup: time.Since(start)}, nil
}

// findDriver returns the driver's path. A bare name that is no file here is looked for on PATH.
func findDriver(name string) (string, error) {
	_, err := os.Stat(name)
	if err != nil && !strings.ContainsRune(name, filepath.Separator) {
		return exec.LookPath(name)
	}
	return filepath.Abs(name)
}

// notExecutable explains an error of the system's. That error names the path again, so only its cause is shown.
func notExecutable(driver string, err error) error {
	const advice = "name an executable; `lake build` puts one in .lake/build/bin"
	return fmt.Errorf("--driver %s: %w\n  %s", driver, errors.Unwrap(err), advice)
}

// Answer returns the driver's outcome for each input.
func (d *Driver) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	lines, err := d.translate(ctx, headerToLine, wires(request.Inputs))
	if err != nil {
		return nil, err
	}
	b := newBatch(request, lines, d.startup, d.run)
	if err := b.answer(ctx, 0, len(lines)); err != nil {
		return nil, fmt.Errorf("--driver %s: %w", d.spec.Path, err)
	}

	var answers []string
	var answered []*value.Outcome
	for i, answer := range b.answers {
		if answer != "" {
			answers = append(answers, answer)
			answered = append(answered, &b.outcomes[i])
		}
	}
	replies, err := d.translate(ctx, headerFromLine, answers)
	if err != nil {
		return nil, err
	}
	for i, reply := range replies {
		readReply(reply, answered[i])
	}
	return b.outcomes, nil
}

// run runs the driver once.
func (d *Driver) run(ctx context.Context, input string, patience time.Duration) (process.Exit, error) {
	return process.Filter(ctx, d.spec, input, patience)
}

// translate returns the translator's reply to each case.
func (d *Driver) translate(ctx context.Context, header string, cases []string) ([]string, error) {
	request := process.Batch{Header: header, Cases: cases, Timeout: translateTimeout, MaxStops: 1}
	answers, err := d.translator.Run(ctx, request)
	if err != nil {
		return nil, err
	}
	replies := make([]string, len(answers))
	for i, answer := range answers {
		if answer.Exit != nil {
			const advice = "make the cases smaller, or raise memory_mb in leandiff.toml"
			return nil, fmt.Errorf("cannot translate a case or its answer (%s) %s\n  %s",
				answer.Exit, lastLine(answer.Exit.Stderr), advice)
		}
		replies[i] = answer.Reply
	}
	return replies, nil
}
