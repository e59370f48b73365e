package process

import (
	"context"
	"strings"
	"sync/atomic"
	"time"
)

// filterLimit is how much a filter may write to each of its streams.
const filterLimit = 64 << 20

// Filter runs a program on an input, and returns all that it wrote. It ends one that floods a stream,
// or that writes nothing to standard output for patience; as with a worker, a wait for a processor
// does not count. The error is for a program that did not start, or ctx.
func Filter(ctx context.Context, spec Spec, input string, patience time.Duration) (Exit, error) {
	var stdout, stderr head
	program, err := spec.startProgram(strings.NewReader(input), &stdout, &stderr)
	if err != nil {
		return Exit{}, err
	}
	timedOut := watchFilter(ctx, program, &stdout, &stderr, patience)
	exit := program.stop()
	exit.TimedOut = timedOut
	exit.Flooded = stdout.isFlooded() || stderr.isFlooded()
	exit.Stdout = stdout.kept.String()
	exit.Stderr = stderr.kept.String()
	return exit, ctx.Err()
}

// watchFilter waits until a filter ends or should be ended. It reports whether that is for its silence.
func watchFilter(ctx context.Context, program *child, stdout, stderr *head, patience time.Duration) bool {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var silence, lastCPU time.Duration
	var lastSize int64
	for silence < patience {
		if stdout.isFlooded() || stderr.isFlooded() {
			return false
		}
		select {
		case <-program.done:
			return false
		case <-ctx.Done():
			return false
		case <-ticker.C:
		}
		cpu, runnable := usage(program.pid)
		if runnable {
			silence += cpu - lastCPU
		} else {
			silence += max(cpu-lastCPU, tick) // Its first thread may be waiting for one that works.
		}
		lastCPU = cpu
		if size := stdout.size.Load(); size > lastSize {
			silence = 0
			lastSize = size
		}
	}
	return true
}

// head keeps the first filterLimit bytes written to it. Only size may be read while it is in use.
type head struct {
	kept strings.Builder
	size atomic.Int64
}

func (h *head) Write(p []byte) (int, error) {
	room := filterLimit - h.kept.Len()
	h.kept.Write(p[:min(len(p), room)])
	h.size.Add(int64(len(p)))
	return len(p), nil
}

func (h *head) isFlooded() bool { return h.size.Load() > filterLimit }
