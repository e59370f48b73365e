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
	cmd := spec.command()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	running, err := start(cmd)
	if err != nil {
		return Exit{}, err
	}
	if spec.Memory > 0 {
		limitMemory(cmd.Process.Pid, spec.Memory)
	}
	isFlooded := func() bool { return max(stdout.size.Load(), stderr.size.Load()) > filterLimit }
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var silence, lastCPU time.Duration
	for written, isOver := int64(0), false; !isOver && silence < patience && !isFlooded(); {
		select {
		case <-running.done:
			isOver = true
		case <-ctx.Done():
			isOver = true
		case <-ticker.C:
			cpu, runnable := usage(cmd.Process.Pid)
			if spent := cpu - lastCPU; runnable {
				silence += spent
			} else {
				silence += max(spent, tick) // Its first thread may be waiting for one that works.
			}
			if lastCPU = cpu; stdout.size.Load() > written {
				silence, written = 0, stdout.size.Load()
			}
		}
	}
	exit := running.stop()
	exit.TimedOut, exit.Flooded, exit.Stdout, exit.Stderr = silence >= patience, isFlooded(), stdout.kept.String(), stderr.kept.String()
	return exit, ctx.Err()
}

// head keeps the first filterLimit bytes written to it. Only size may be read while it is in use.
type head struct {
	kept strings.Builder
	size atomic.Int64
}

func (h *head) Write(p []byte) (int, error) {
	h.kept.Write(p[:min(len(p), filterLimit-h.kept.Len())])
	h.size.Add(int64(len(p)))
	return len(p), nil
}
