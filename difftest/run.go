package difftest

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/semaphore"
)

// gracePeriod is how long an interrupted run may go on shrinking what it has
// found. That is enough for most inputs, and short enough to wait for after Ctrl-C.
const gracePeriod = 2 * time.Second

// Run tests a target. If ctx ends, it returns what it has found so far.
//
// A panic, in a side or anywhere else in the run, is returned as an error that has its stack.
func Run(ctx context.Context, target Target, options Options) (_ *Report, err error) {
	defer panics.Recover(&err)
	r := newRun(&target, options)
	err = r.perform(ctx)
	if panicked := r.firstPanic.Load(); panicked != nil {
		return nil, panicked
	}
	if err != nil {
		return nil, err
	}
	return &r.report, nil
}

// run is the state of one call of Run. Other goroutines change only its fields jobs and firstPanic.
type run struct {
	target  *Target
	options Options
	judge   judge.Judge
	supply  supply
	purpose purpose
	budget  budget

	// jobs limits how many requests the sides work on at once.
	jobs *semaphore.Weighted
	// firstPanic keeps a panic that might be lost otherwise, as in a round whose results are not waited for.
	firstPanic atomic.Pointer[panics.Error]

	// wanted is how many inputs are to be compared. testMutants raises it.
	wanted int
	// rounds counts the rounds that have been started.
	rounds int
	// skipped are inputs that a side did not run, because their round had lost too many workers. They go into the
	// next round.
	skipped []value.Input
	// spent counts the workers that the drawn inputs have cost, by crashes and timeouts.
	spent cost
	// cutShort is set by feed if it ends the drawing early, because spent is too high or the budget has run out.
	cutShort bool
	// simplestLimited is the simplest input that ended in a limit.
	simplestLimited *execution
	// simplestGarbled is the simplest on which CPython's worker broke the protocol.
	simplestGarbled *execution
	arity           arityCheck

	failures failures
	// replays are the Known findings that still fail. They join the failures once the drawing is over.
	replays  []failure
	mutation mutation

	// report is filled in by each step of perform in turn.
	report Report
}

func newRun(target *Target, options Options) *run {
	options.Jobs = max(options.Jobs, 1)
	supply, mutation := supplyFor(target, options)
	return &run{
		target:   target,
		options:  options,
		judge:    judgeFor(target),
		supply:   supply,
		purpose:  purposeFor(target),
		budget:   budget{total: options.Budget, start: time.Now(), work: options.Work},
		jobs:     semaphore.NewWeighted(int64(options.Jobs)),
		wanted:   options.Cases,
		failures: newFailures(),
		mutation: mutation,
		report:   Report{Counts: newCounts(), Seeds: supply.seeds()},
	}
}

// perform does the three steps of a run: it runs the inputs, turns the failures into findings, and weighs the evidence.
func (r *run) perform(ctx context.Context) error {
	if err := r.explore(ctx); err != nil && ctx.Err() == nil {
		return err
	}
	if err := r.arity.verify(); err != nil {
		return err
	}

	graceCtx, cancel := withGracePeriod(ctx)
	defer cancel()
	if err := r.explain(graceCtx); err != nil && !errors.Is(err, context.Canceled) {
		return err
	}

	r.report.Interrupted = ctx.Err() != nil
	if len(r.report.Findings) > 0 {
		r.report.Mutants = nil // They may have been tried while it was open whether a timeout is a finding.
		r.report.Passes = r.failures.allPasses
	}
	r.weigh()
	return nil
}

// explore runs all the inputs, and keeps those that fail.
func (r *run) explore(ctx context.Context) error {
	if err := r.replay(ctx); err != nil {
		return err
	}
	if err := r.feed(ctx); err != nil {
		return err
	}
	return r.testMutants(ctx)
}

// withGracePeriod returns a context that ends a gracePeriod after its parent does.
func withGracePeriod(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(gracePeriod, cancel) })
	return ctx, func() {
		stop()
		cancel()
	}
}

// guard returns a function that calls f, and makes a panic in f the error of the whole run.
// Every goroutine that a run starts goes through it.
func (r *run) guard(f func() error) func() error {
	return func() error {
		err := panics.Guard(f)()
		r.keepPanic(err)
		return err
	}
}

func (r *run) keepPanic(err error) {
	if panicked, ok := errors.AsType[*panics.Error](err); ok {
		r.firstPanic.CompareAndSwap(nil, panicked)
	}
}
