package script

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// batch is one request to a driver. It pins whatever goes wrong to a case, by running fewer and fewer.
type batch struct {
	*Driver
	request value.Request
	// For each case there is its line, and then either the driver's or an outcome that says what befell it.
	lines, answers []string
	outcomes       []value.Outcome
	// stops counts the cases that something befell. isOver is set once the rest are to be skipped.
	stops  int
	isOver bool
}

// answer settles the cases in a range.
func (b *batch) answer(ctx context.Context, from, to int) error {
	if from == to || b.isOver {
		return nil
	}
	patience := b.request.Timeout + b.request.Timeout*time.Duration(to-from)/casesPerTimeout + 2*b.startup
	exit, err := process.Filter(ctx, b.spec, strings.Join(b.lines[from:to], ""), patience)
	if err != nil {
		return err
	}
	written := slices.Collect(strings.Lines(exit.Stdout))
	mishap := mishapOf(exit, written, to-from)
	if mishap.Status == value.Skipped {
		copy(b.answers[from:], written)
		return nil
	}
	if to-from == 1 {
		b.blame(from, mishap)
		return nil
	}
	// If the driver flushes each line, the first case with no answer is the one.
	suspect, stops, start := min(from+len(written), to-1), b.stops, time.Now()
	cuts := []int{from, suspect, suspect + 1, (from + to) / 2, to}
	slices.Sort(cuts)
	for i := range len(cuts) - 1 {
		if err := b.answer(ctx, cuts[i], cuts[i+1]); err != nil {
			return err
		}
	}
	// What no part shows by itself has still happened, unless the parts are just slow or large together.
	if b.stops == stops && !exit.Flooded && (!exit.TimedOut || time.Since(start) < patience/2+4*b.startup) {
		if mishap.Status == value.TimedOut {
			// As a timeout, it would be forgiven once the case is answered alone.
			mishap = value.Result{Status: value.Crashed, Detail: "it stopped answering in a batch"}
		}
		b.blame(suspect, mishap)
	}
	return nil
}

func (b *batch) blame(i int, mishap value.Result) {
	b.answers[i], *b.outcomes[i].Last() = "", mishap
	b.stops++
	// To pin a timeout takes many more.
	b.isOver = b.request.MaxStops > 0 && (b.stops >= b.request.MaxStops || mishap.Status == value.TimedOut)
}

// mishapOf returns what went wrong with a process that had this many cases. Its status is Skipped if nothing did.
func mishapOf(exit process.Exit, written []string, cases int) value.Result {
	// A Lean panic may return a default and carry on, so the outcome may look right by accident.
	if at := strings.Index(exit.Stderr, "PANIC"); at >= 0 && !strings.Contains(exit.Stderr, "INTERNAL PANIC: out of memory") {
		message, _, _ := strings.Cut(exit.Stderr[at:], "\n")
		return value.Result{Status: value.Panicked, Detail: clip(message)}
	}
	switch {
	case exit.Flooded:
		return value.Result{Status: value.Garbled, Detail: "it wrote more than 64 MB"}
	case exit.TimedOut || exit.Code != 0:
		result := resultOfExit(exit, strings.TrimSpace(lastLine(exit.Stderr)+" ("+exit.String()+")"))
		if result.Status == value.Crashed && (strings.Contains(exit.Stderr, "out of memory") || strings.Contains(exit.Stderr, "bad_alloc")) {
			result.Status = value.OutOfMemory
		}
		return result
	case len(written) != cases:
		return value.Result{Status: value.Garbled, Detail: clip(fmt.Sprintf("it wrote %d lines, and not %d: %s", len(written), cases, clip(exit.Stdout)))}
	}
	return value.Result{}
}
