package difftest

import (
	"context"
	"sync"
	"time"

	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

const (
	// roundSize is how many inputs are drawn at once: enough that a request's own cost is small beside theirs.
	roundSize = 500
	// roundsInFlight is how many rounds may be under way. More would keep more cores busy, but the drawing would
	// learn of each result later. Neither number depends on Options.Jobs, so no result does.
	roundsInFlight = 4
	// spareLane is the lane of the requests that are not rounds, such as those of shrinking. A lane picks the worker
	// that answers. The rounds in flight use lanes 0 to roundsInFlight-1, one each, so which calls a worker has seen
	// does not depend on timing.
	spareLane = roundsInFlight
	// unwatchedLane is CPython's lane for inputs whose lines must not count. A watched worker would use up its
	// breakpoints on them.
	unwatchedLane = spareLane + 1
	// maxDrawsPerCase ends the search for inputs in a domain so sparse that hardly any draw is inside it.
	maxDrawsPerCase = 40
	// stopsPerRound is how many stops a round may have. A stop is the loss of a worker to a crash or a timeout. After
	// that many, the rest of the round is skipped and sent again later, so the loop soon sees if a run is too costly.
	stopsPerRound = 3
)

// round is a batch of drawn inputs that is in flight.
type round struct {
	size int
	// done is closed once the round's goroutine has set the fields below.
	done       chan struct{}
	executions []execution
	work       time.Duration
	err        error
}

// feed is the main loop. It keeps a few rounds in flight, and takes in their results in the order of drawing,
// until enough inputs are compared, no more can be drawn, or it is too costly to go on.
func (r *run) feed(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	overdue := r.budget.overdue(r.options.Timeout)
	var inFlight []*round
	for {
		var err error
		inFlight, err = r.topUp(ctx, inFlight, &running)
		if err != nil {
			return err
		}
		if len(inFlight) == 0 {
			r.report.Exhausted = r.supply.isExhausted() && len(r.skipped) == 0
			r.cutShort = !r.report.Exhausted && r.budget.affordable(r.report.Counts.Drawn) <= 0
			return nil
		}

		oldest := inFlight[0]
		inFlight = inFlight[1:]
		select {
		case <-oldest.done:
		case <-overdue:
			r.cutShort = true
			return nil
		}
		if oldest.err != nil {
			return oldest.err
		}
		r.takeIn(oldest.executions)
		r.budget.charge(oldest.work)
		r.cutShort = r.isTooCostly()
		if r.cutShort {
			return nil
		}
	}
}

// topUp starts rounds until enough are in flight, or no more inputs are to be drawn for now.
func (r *run) topUp(ctx context.Context, inFlight []*round, running *sync.WaitGroup) ([]*round, error) {
	for len(inFlight) < roundsInFlight {
		inputs, err := r.draw(ctx, r.nextRoundSize(inFlight))
		if err != nil || len(inputs) == 0 {
			return inFlight, err
		}
		inFlight = append(inFlight, r.start(ctx, inputs, running))
	}
	return inFlight, nil
}

// nextRoundSize returns how many inputs to draw next. It assumes that all the inputs in flight will be compared, so
// that the run does not overshoot. If some are not, a later round makes up for them.
func (r *run) nextRoundSize(inFlight []*round) int {
	missing := r.wanted - r.report.Counts.Distinct
	affordable := r.budget.affordable(r.report.Counts.Drawn)
	for _, round := range inFlight {
		missing -= round.size
		affordable -= round.size
	}
	isSparse := r.report.Counts.Drawn > maxDrawsPerCase*r.options.Cases
	return min(r.supply.quota(missing, isSparse), r.budget.roundSize(r.rounds), affordable)
}

// draw returns up to size inputs. Those that were skipped go before new ones.
func (r *run) draw(ctx context.Context, size int) ([]value.Input, error) {
	if size <= 0 {
		return nil, nil
	}
	if len(r.skipped) == 0 {
		return r.supply.draw(ctx, size)
	}
	inputs := r.skipped[:min(size, len(r.skipped))]
	r.skipped = r.skipped[len(inputs):]
	return inputs, nil
}

// start runs a round in a goroutine of its own.
func (r *run) start(ctx context.Context, inputs []value.Input, running *sync.WaitGroup) *round {
	started := &round{size: len(inputs), done: make(chan struct{})}
	request := value.Request{
		Inputs:   inputs,
		Variant:  value.Variant{Feedback: true},
		Lane:     r.rounds % roundsInFlight,
		Timeout:  r.budget.timeout(r.rounds, r.options.Timeout),
		MaxStops: stopsPerRound,
		Charge:   func(work time.Duration) { started.work += work },
	}
	r.rounds++
	execute := r.guard(func() (err error) {
		started.executions, err = r.execute(ctx, request)
		return err
	})
	running.Go(func() {
		defer close(started.done)
		started.err = execute()
	})
	return started
}

// takeIn counts a round's executions and learns from them, and puts back the inputs that were skipped.
func (r *run) takeIn(executions []execution) {
	for i := range executions {
		e := &executions[i]
		if e.isSkipped() {
			r.skipped = append(r.skipped, e.input)
			continue
		}
		// Nobody chose the model's domain with such sizes in mind, so being too slow for one is only a limit.
		isTooSlow := r.supply.isOversized(e.input) && e.cost().stops > 0
		if isTooSlow && e.Fault.IsTimeout() {
			e.Fault = judge.Fault{}
		}
		r.count(e)
		r.keep(e)
		r.supply.learn(e, isTooSlow || r.purpose.avoids(e))
	}
	if r.options.Progress != nil {
		r.options.Progress(r.report.Counts.Distinct)
	}
}

// keep keeps what grouping and mutants will need of an execution.
func (r *run) keep(e *execution) {
	switch {
	case e.Fault.Found():
		r.failures.add(e, nil)
	case e.isCompared():
		r.failures.addPass(e)
		r.mutation.addTest(e)
	}
}

// isTooCostly reports whether the time is spent, or is going on endless iterators. Without a budget, it reports whether
// those, timeouts and crashes are so common that the run cannot pass, and would take minutes to finish.
func (r *run) isTooCostly() bool {
	// A timeout costs a whole wait, and another stop only the start of a process. Below
	// these counts the run is still quick, and the share may be an accident of the first rounds.
	const fewTimeouts, fewStops = 6, 200
	// This many timeouts take minutes, however small a share they are.
	const manyTimeouts = 600

	counts := &r.report.Counts
	if r.options.Budget > 0 {
		return r.budget.isSpent() || counts.IsMostlyEndless()
	}
	if r.options.Work > 0 {
		// nextRoundSize ends the drawing. How far a round that was given up had got would depend on timing.
		return false
	}
	waits := r.spent.timeouts + counts.Endless
	waitsOften := waits >= fewTimeouts && counts.exceedsLimitShare(waits)
	stopsOften := r.spent.stops >= fewStops && counts.exceedsLimitShare(r.spent.stops)
	return waitsOften || stopsOften || r.spent.timeouts >= manyTimeouts || r.supply.isTooCostly()
}
