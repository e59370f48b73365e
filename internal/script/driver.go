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
	// casesPerTimeout is how many cases earn a batch one more timeout of silence, since a driver may hold its answers back.
	casesPerTimeout = 250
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

func newDriver(ctx context.Context, config Config) (*Driver, error) {
	path, err := filepath.Abs(config.Driver)
	if _, missing := os.Stat(path); missing != nil && !strings.ContainsRune(config.Driver, filepath.Separator) {
		path, err = exec.LookPath(config.Driver)
	}
	// An abort pins a panic to its case, and a backtrace is slow.
	defaults := []string{"LEAN_STACK_SIZE_KB=" + strconv.Itoa(stackSize>>10), "LEAN_ABORT_ON_PANIC=1", "LEAN_BACKTRACE=0"}
	d := &Driver{spec: process.Spec{Path: path, Env: append(defaults, os.Environ()...), Memory: config.Memory + stackSize + idleStackSize}}
	var exit process.Exit
	start := time.Now()
	if err == nil {
		exit, err = process.Filter(ctx, d.spec, "", startTimeout)
	}
	switch d.startup = time.Since(start); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("--driver %s: %w\n  name an executable; `lake build` puts one in .lake/build/bin", config.Driver, errors.Unwrap(err))
	case exit.TimedOut || exit.Flooded:
		return nil, fmt.Errorf("--driver %s: it does not end when its input does\n  a driver answers each line of its input, and then exits", config.Driver)
	case exit.Code != 0:
		return nil, fmt.Errorf("--driver %s: it fails with no input at all %s\n  run it by hand to see why; if it lacks memory, raise memory_mb in leandiff.toml",
			config.Driver, strings.TrimSpace("("+exit.String()+") "+lastLine(exit.Stderr)))
	}
	return d, nil
}

// Answer returns the driver's outcome for each input.
func (d *Driver) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	lines, err := d.translate(ctx, "line", wires(request.Inputs))
	if err != nil {
		return nil, err
	}
	b := &batch{Driver: d, request: request, lines: lines, answers: make([]string, len(lines)), outcomes: value.NewOutcomes(len(lines))}
	if err := b.answer(ctx, 0, len(lines)); err != nil {
		return nil, fmt.Errorf("--driver %s: %w", d.spec.Path, err)
	}
	var written []string
	for _, answer := range b.answers {
		if answer != "" {
			written = append(written, answer)
		}
	}
	replies, err := d.translate(ctx, "outcome", written)
	if err != nil {
		return nil, err
	}
	for i, answer := range b.answers {
		if answer != "" {
			read(replies[0], &b.outcomes[i])
			replies = replies[1:]
		}
	}
	return b.outcomes, nil
}

func (d *Driver) translate(ctx context.Context, header string, cases []string) ([]string, error) {
	answers, err := d.translator.Run(ctx, process.Batch{Header: header, Cases: cases, Timeout: translateTimeout, MaxStops: 1})
	replies := make([]string, len(answers))
	for i, answer := range answers {
		if replies[i] = answer.Reply; answer.Exit != nil {
			return nil, fmt.Errorf("cannot translate a case or its answer (%s) %s\n  make the cases smaller, or raise memory_mb in leandiff.toml",
				answer.Exit, lastLine(answer.Exit.Stderr))
		}
	}
	return replies, err
}
