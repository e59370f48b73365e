package difftest

import (
	"cmp"
	"context"
	"regexp"
	"sync"
	"time"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/semaphore"
)

const (
	// roundSize is how many inputs are drawn at once, and lag how many rounds may
	// be under way. Neither depends on Options.Jobs, so no result does.
	roundSize = 500
	lag       = 4
	// Each round under way has a lane of its own. sideLane is for all other requests.
	sideLane = lag
	// maxDrawsPerCase ends the search for inputs inside a sparse domain.
	maxDrawsPerCase = 40
	// stopsPerBatch is how many workers a batch may cost before the rest of it is put back.
	stopsPerBatch = 3
)

// run is the state of one call of Run.
type run struct {
	Target
	options Options
	jobs    *semaphore.Weighted
	report  Report
	start   time.Time
	// generator is nil if the target has a Source, and sourced is in use only then.
	generator *generators.Source
	sourced   sourced

	// wanted is how many inputs are to be compared, and rounds how many have been drawn.
	wanted, rounds int
	// pending are inputs that were drawn and then skipped.
	pending []value.Input
	// failures are the failed inputs, and replays the Known that still fail.
	failures failures
	replays  []failure
	// tracedPasses counts the passes with each clue, paths included.
	tracedPasses map[clue]float64
	// witnesses are the inputs that mutants have yet to be tried on.
	witnesses []witness
	// stopped and timeouts count the workers that inputs have cost, and the waits among those.
	stopped, timeouts int
	// cutShort is set if they made it too costly to go on.
	cutShort bool
	// firstLimit is the simplest input that ended in a limit.
	firstLimit *trial
	// arityErrors counts CPython's complaints about the number of arguments, and arityMessage is one.
	arityErrors  int
	arityMessage string
}

func newRun(target Target, options Options) *run {
	r := &run{
		Target: target, options: options, jobs: semaphore.NewWeighted(int64(max(options.Jobs, 1))),
		start: time.Now(), wanted: options.Cases, failures: failures{passed: map[clue]float64{}},
		report: Report{Counts: Counts{Raised: map[string]int{}}},
	}
	if target.Source != nil {
		r.report.Seeds, r.sourced.functions = target.Source.Seeds(), map[string]*FunctionCounts{}
		return r
	}
	r.generator = generators.New(generators.Config{
		Params: target.Params, Examples: target.Examples, Corpus: target.Corpus, Constants: target.Constants, Grammar: target.Grammar,
		Blind: options.Blind, Seed: options.Seed, Wanted: options.Cases,
	})
	r.report.Seeds = r.generator.Seeds()
	return r
}

// round is a batch under way. Its fields are set once done is closed.
type round struct {
	size   int
	done   chan struct{}
	trials []trial
	err    error
}

// feed draws rounds, and takes in their results in the order of drawing.
func (r *run) feed(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var queue []*round
	// A round of slow inputs must not outlast the budget by much.
	var overdue <-chan time.Time
	if r.options.Budget > 0 {
		overdue = time.After(r.options.Budget + r.options.Budget/4 + 4*r.options.Timeout)
	}
	for underWay := 0; ; {
		for len(queue) < lag {
			inputs, err := r.draw(ctx, underWay)
			if err != nil {
				return err
			}
			if len(inputs) == 0 {
				break
			}
			next := &round{size: len(inputs), done: make(chan struct{})}
			request := value.Request{
				Inputs: inputs, Timeout: r.options.Timeout, MaxStops: stopsPerBatch, Lane: r.rounds % lag, Variant: value.Variant{Feedback: true},
			}
			// A search does not wait as long, once its examples are through. A hang gets its full time when it is rechecked.
			if r.rounds++; r.options.Budget > 0 && r.rounds > lag {
				request.Timeout /= 5
			}
			running.Go(func() {
				defer close(next.done)
				next.trials, next.err = r.try(ctx, request)
			})
			queue, underWay = append(queue, next), underWay+next.size
		}
		if len(queue) == 0 {
			r.report.Exhausted = r.generator != nil && r.generator.Exhausted() && len(r.pending) == 0
			return nil
		}
		oldest := queue[0]
		select {
		case <-oldest.done:
		case <-overdue:
			r.cutShort = true
			return nil
		}
		if oldest.err != nil {
			return oldest.err
		}
		queue, underWay = queue[1:], underWay-oldest.size
		for i := range oldest.trials {
			r.count(&oldest.trials[i])
		}
		if r.options.Progress != nil {
			r.options.Progress(r.report.Counts.Distinct)
		}
		if r.cutShort = r.tooCostly(); r.cutShort {
			return nil
		}
	}
}

// draw returns the next round, which is no larger than is needed.
func (r *run) draw(ctx context.Context, underWay int) ([]value.Input, error) {
	size := roundSize
	if r.generator == nil || !r.generator.Small() {
		size = min(size, r.wanted-r.report.Counts.Distinct-r.sourced.declined-underWay)
	}
	isEnumerating := r.generator != nil && r.generator.Enumerating()
	if size <= 0 || !isEnumerating && r.report.Counts.Drawn > maxDrawsPerCase*r.options.Cases {
		return nil, nil
	}
	// A search starts with small rounds, so that even a slow callable gets through some.
	if r.options.Budget > 0 && r.rounds < 16 {
		size = min(size, 8<<(r.rounds/2))
	}
	switch {
	case len(r.pending) > 0:
		inputs := r.pending[:min(size, len(r.pending))]
		r.pending = r.pending[len(inputs):]
		return inputs, nil
	case r.Source != nil:
		return r.Source.Draw(ctx, size)
	}
	return r.generator.Draw(size), nil
}

// tooCostly reports whether timeouts and crashes are so common that the run
// cannot pass, and would take minutes to finish; or whether its budget is spent.
func (r *run) tooCostly() bool {
	const fewTimeouts, fewStops, manyTimeouts = 6, 200, 600
	if r.options.Budget > 0 {
		return time.Since(r.start) > r.options.Budget
	}
	inside := r.report.Counts.Drawn - r.report.Counts.Outside
	return r.timeouts >= fewTimeouts && r.timeouts*100 > inside || r.stopped >= fewStops && r.stopped*100 > inside ||
		r.timeouts >= manyTimeouts || r.sourced.modelStops >= maxModelStops
}

func (r *run) count(t *trial) {
	if t.skipped() {
		r.pending = append(r.pending, t.input)
		return
	}
	r.report.Counts.add(t)
	if r.learn(t); r.Source != nil {
		r.sourced.count(r.Source.Function(t.input), t)
	}
	if t.compared() {
		r.noteArity(t)
		return
	}
	if t.limited() {
		r.firstLimit = simpler(r.firstLimit, t)
	}
	stopped, timeouts := t.stops()
	r.stopped, r.timeouts = r.stopped+stopped, r.timeouts+timeouts
}

func (c *Counts) add(t *trial) {
	switch c.Drawn++; {
	case t.compared():
		if c.Distinct++; leavesUnchecked(t.model) {
			c.Unchecked++
		}
		if t.python.Status == value.Raised {
			c.Raised[t.python.Exception.Class]++
		} else if t.model.Status == value.Returned {
			c.Returned++
		}
	case t.outside():
		c.Outside++
	case t.python.Status == value.Refused:
		c.Refused++
	case t.model.Status == value.Undefined:
		c.Undefined++
	case t.limited():
		c.Limited++
	}
}

// simpler returns the trial to keep of one that was kept, which may be nil, and a new one.
func simpler(kept, t *trial) *trial {
	if kept == nil || generators.Compare(t.input, kept.input) < 0 {
		return new(t.detached())
	}
	return kept
}

// learn takes in what an input reached, and keeps it if it failed.
func (r *run) learn(t *trial) {
	seen := generators.Observation{Input: t.input, Failed: t.fault != fault{}, Feedback: t.feedback}
	// A model's limits are evidence, so only a search avoids them.
	_, timeouts := t.stops()
	if seen.Wasted = r.IsSearch && (timeouts > 0 || t.python.Status == value.TooLarge); seen.Failed {
		r.failures.add(t, nil)
		r.report.FirstFailure = cmp.Or(r.report.FirstFailure, r.report.Counts.Drawn)
	}
	if r.generator == nil {
		return
	}
	if t.compared() {
		if seen.Result = t.python; !seen.Failed {
			r.failures.addPass(t)
			r.keepWitness(t)
		}
	}
	r.generator.Learn(&seen)
	// An arm that gives up, or predicts undefined behaviour, can only be reached by an input that is not compared.
	if !seen.Failed && !t.compared() && t.model.Status != value.Undefined && t.model.Status != value.GaveUp || !r.Against.hasModel() {
		return
	}
	for probe := range t.feedback[0].Probes() {
		for int(probe.Site) >= len(r.report.taken) {
			r.report.taken = append(r.report.taken, 0)
		}
		for _, outcome := range [...]bool{false, true} {
			if probe.Went(outcome) {
				r.report.taken[probe.Site] |= wayBit(outcome)
			}
		}
	}
}

// arityComplaint matches the ways in which CPython refuses a number of arguments.
var arityComplaint = regexp.MustCompile(`(takes|expected|missing|needs|requires|must have) .*\barguments?\b`)

func (r *run) noteArity(t *trial) {
	if t.python.Exception.Class != "TypeError" || r.arityErrors != r.report.Counts.Distinct-1 {
		return
	}
	if message := t.python.Exception.Message.Text(); message == r.arityMessage || arityComplaint.MatchString(message) {
		r.arityErrors, r.arityMessage = r.arityErrors+1, message
	}
}

// wrongArity reports whether CPython refused every input for its number of arguments.
func (r *run) wrongArity() (message string, wrong bool) {
	return r.arityMessage, !r.Sequence && r.Source == nil && r.arityErrors > 0 && r.arityErrors == r.report.Counts.Distinct
}
