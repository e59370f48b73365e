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

// casesPerTimeout is how many cases earn a batch one more timeout of silence, since a driver may hold its answers back.
const casesPerTimeout = 250

// A driver is no worker of ours, so these words of Lean's runtime on its standard error are all that we can go by.
const (
	leanPanic       = "PANIC"
	leanMemoryPanic = "INTERNAL PANIC: out of memory"
	leanOutOfMemory = "out of memory"
	leanBadAlloc    = "bad_alloc"
)

// runFunc runs a driver on some lines, as process.Filter does.
type runFunc func(ctx context.Context, input string, patience time.Duration) (process.Exit, error)

// batch is one request to a driver. It pins whatever goes wrong to a case, by running fewer and fewer.
//
// Say that a driver has cases 0 to 9, writes two lines and crashes. If it flushes each line, case 2 is the cause. If it
// does not, any later one may be. So the range is cut around the suspect and in the middle, and 0-1, 2, 3-4 and 5-9 are
// each run in the same way. A driver that flushes costs one such round, and one that does not costs a bisection.
type batch struct {
	request value.Request
	run     runFunc
	// startup is how long the driver takes on no input.
	startup time.Duration

	// lines has what the driver reads for each case, and answers what it wrote. A case
	// on which it failed has no answer, and its outcome says what went wrong.
	lines, answers []string
	outcomes       []value.Outcome
	// stops counts those cases. isOver is set once the rest are to be skipped.
	stops  int
	isOver bool
}

func newBatch(request value.Request, lines []string, startup time.Duration, run runFunc) *batch {
	return &batch{
		request:  request,
		run:      run,
		startup:  startup,
		lines:    lines,
		answers:  make([]string, len(lines)),
		outcomes: value.NewOutcomes(len(lines)),
	}
}

// answer settles the cases in a range.
func (b *batch) answer(ctx context.Context, from, to int) error {
	count := to - from
	if count == 0 || b.isOver {
		return nil
	}
	patience := b.request.Timeout + b.request.Timeout*time.Duration(count)/casesPerTimeout + 2*b.startup
	exit, err := b.run(ctx, strings.Join(b.lines[from:to], ""), patience)
	if err != nil {
		return err
	}
	written := slices.Collect(strings.Lines(exit.Stdout))
	failure, hasFailed := failureOf(exit, len(written), count)
	if !hasFailed {
		copy(b.answers[from:], written)
		return nil
	}
	if count == 1 {
		b.pin(from, failure)
		return nil
	}

	suspect := min(from+len(written), to-1)
	stopsBefore := b.stops
	start := time.Now()
	if err := b.answerInParts(ctx, from, suspect, to); err != nil {
		return err
	}
	// What no part shows by itself has still happened, unless the parts are just slow or large together.
	isPinned := b.stops > stopsBefore
	isJustSlow := exit.TimedOut && time.Since(start) >= patience/2+4*b.startup
	if isPinned || isJustSlow || exit.Flooded {
		return nil
	}
	if failure.Status == value.TimedOut {
		// As a timeout, it would be forgiven once the case is answered alone.
		failure = value.Result{Status: value.Crashed, Detail: "it stopped answering in a batch"}
	}
	b.pin(suspect, failure)
	return nil
}

// answerInParts cuts a range on both sides of a suspect and in the middle, and settles each part.
func (b *batch) answerInParts(ctx context.Context, from, suspect, to int) error {
	cuts := []int{from, suspect, suspect + 1, (from + to) / 2, to}
	slices.Sort(cuts)
	for i := range len(cuts) - 1 {
		if err := b.answer(ctx, cuts[i], cuts[i+1]); err != nil {
			return err
		}
	}
	return nil
}

// pin makes a failure the outcome of a case.
func (b *batch) pin(i int, failure value.Result) {
	b.answers[i] = ""
	*b.outcomes[i].Last() = failure
	b.stops++
	// To pin one timeout takes many more, so the first uses up any allowance.
	isUsedUp := b.stops >= b.request.MaxStops || failure.Status == value.TimedOut
	b.isOver = b.request.MaxStops > 0 && isUsedUp
}

// failureOf returns what went wrong with a run of the driver that wrote some lines for some cases, if anything did.
func failureOf(exit process.Exit, lines, cases int) (failure value.Result, hasFailed bool) {
	// A Lean panic may return a default and carry on, so the outcome may look right by accident.
	panicAt := strings.Index(exit.Stderr, leanPanic)
	switch {
	case panicAt >= 0 && !strings.Contains(exit.Stderr, leanMemoryPanic):
		message, _, _ := strings.Cut(exit.Stderr[panicAt:], "\n")
		return value.Result{Status: value.Panicked, Detail: clip(message)}, true
	case exit.Flooded:
		return value.Result{Status: value.Garbled, Detail: "it wrote more than 64 MB"}, true
	case exit.TimedOut || exit.Code != 0:
		return resultOfDriverExit(exit), true
	case lines != cases:
		detail := fmt.Sprintf("it wrote %d lines, and not %d: %s", lines, cases, clip(exit.Stdout))
		return value.Result{Status: value.Garbled, Detail: clip(detail)}, true
	}
	return value.Result{}, false
}

func resultOfDriverExit(exit process.Exit) value.Result {
	detail := strings.TrimSpace(lastLine(exit.Stderr) + " (" + exit.String() + ")")
	result := resultOfExit(exit, detail)
	lacksMemory := strings.Contains(exit.Stderr, leanOutOfMemory) || strings.Contains(exit.Stderr, leanBadAlloc)
	if result.Status == value.Crashed && lacksMemory {
		result.Status = value.OutOfMemory
	}
	return result
}
