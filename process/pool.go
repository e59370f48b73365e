package process

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// startTimeout is how long a worker may take to greet, or to begin a batch.
// It allows for a cold disk and a slow import.
const startTimeout = 30 * time.Second

// maxIdleDeaths is how many workers a batch may lose that were on none of its cases. One may have been killed while
// it was idle, but more mean that no worker can take the batch.
const maxIdleDeaths = 2

// Pool runs batches on workers of one kind, starting one whenever none is idle.
// It is safe for concurrent use.
type Pool struct {
	spec Spec
	mu   sync.Mutex
	// idle has the workers of each lane.
	idle map[int][]*worker
}

// StartPool starts a pool's first worker, and returns its greeting too.
func StartPool(ctx context.Context, spec Spec) (*Pool, []string, error) {
	w, greeting, err := startWorker(ctx, spec, startTimeout)
	if err != nil {
		return nil, nil, err
	}
	return &Pool{spec: spec, idle: map[int][]*worker{0: {w}}}, greeting, nil
}

// Close ends the workers. No batch may be running.
func (p *Pool) Close() {
	for _, workers := range p.idle {
		for _, w := range workers {
			w.close()
		}
	}
	clear(p.idle)
}

// Batch is a list of cases for one worker.
type Batch struct {
	// Header goes ahead of the cases.
	Header string
	Cases  []string
	// Timeout is how long one case may take.
	Timeout time.Duration
	// Alone asks for a new worker, which is ended afterwards.
	Alone bool
	// Blocked is for a batch of one case. If set, it is called once, when the worker is in stage 1
	// and waits for anything but room to write. That is the moment to type on its terminal.
	Blocked func()
	// Lane keeps batches apart: a worker only ever serves the batches of one lane.
	Lane int
	// MaxStops, if positive, is how many cases may end a worker before the cases
	// after them are left without an answer.
	MaxStops int
	// Used, if set, is told the CPU time of each request that a worker answers.
	Used func(cpu time.Duration)
	// Consult, if set, answers what the worker asks in the middle of the batch.
	Consult Consult
}

// Answer is a worker's reply to a case, or the end that the case brought it to.
// A case that was not run has neither.
type Answer struct {
	Reply string
	Exit  *Exit
}

// Run returns an answer for each case. A worker that dies or hangs is replaced,
// and the batch goes on.
//
// A worker replies once for many cases, so the replies before a fatal case die
// with it. If case 3 of 5 is fatal, a new worker is asked for cases 1 and 2,
// and then for 4 and 5.
func (p *Pool) Run(ctx context.Context, batch Batch) ([]Answer, error) {
	r := &batchRun{batch: batch, spec: p.spec, answers: make([]Answer, len(batch.Cases))}
	if !batch.Alone {
		r.worker = p.take(batch.Lane)
	}
	for r.hasMore() {
		if err := r.step(ctx); err != nil {
			return nil, err
		}
	}
	p.release(r.worker, batch)
	if batch.Consult != nil && batch.MaxStops > 0 {
		keepFirstStops(r.answers, batch.MaxStops)
	}
	return r.answers, nil
}

// batchRun is the state of one call of Run.
type batchRun struct {
	batch   Batch
	spec    Spec
	answers []Answer
	// worker is nil if the next request needs a new one.
	worker *worker
	// next is the index of the first case that has no answer.
	next int
	// stops counts the cases that have ended a worker, and lastStop is the highest of their indexes.
	stops, lastStop int
	idleDeaths      int
}

// hasMore moves past the cases that have ended a worker, and reports whether any other is still to be run.
func (r *batchRun) hasMore() bool {
	for r.next < len(r.answers) && r.answers[r.next].Exit != nil {
		r.next++
	}
	isCutShort := r.batch.MaxStops > 0 && r.stops >= r.batch.MaxStops
	if isCutShort {
		// The cases before the last fatal one are still owed their replies. Those after it get no answer.
		return r.next < r.lastStop
	}
	return r.next < len(r.answers)
}

// nextCases returns the cases from the next one up to one that is known to be fatal.
func (r *batchRun) nextCases() []string {
	if r.lastStop <= r.next {
		return r.batch.Cases[r.next:]
	}
	end := r.next
	for r.answers[end].Exit == nil {
		end++
	}
	return r.batch.Cases[r.next:end]
}

// step sends one request, and takes in the replies or the worker's end. After an error no worker is left.
func (r *batchRun) step(ctx context.Context) error {
	if r.worker == nil {
		w, _, err := startWorker(ctx, r.spec, startTimeout)
		if err != nil {
			return err
		}
		r.worker = w
	}
	cases := r.nextCases()
	replies, err := r.worker.ask(ctx, r.batch, cases)
	if failure, ok := errors.AsType[consultError](err); ok {
		r.worker.close()
		return failure.error
	}
	if err != nil {
		return r.loseWorker(ctx, err, len(cases))
	}
	for _, reply := range replies {
		r.answers[r.next].Reply = reply
		r.next++
	}
	return nil
}

// loseWorker ends the worker after a request for asked cases has failed. The worker's exit becomes the answer to the
// case that it was on. If it was on none, no case is blamed, and the next step sends the request again.
func (r *batchRun) loseWorker(ctx context.Context, cause error, asked int) error {
	number, exit := r.worker.end(ctx, cause)
	r.worker = nil
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if number == 0 || number > asked {
		r.idleDeaths++
		if r.idleDeaths > maxIdleDeaths {
			return fmt.Errorf("workers keep dying between inputs (%s)\n%s", exit, exit.Stderr)
		}
		return nil
	}
	fatal := r.next + number - 1
	r.answers[fatal].Exit = &exit
	r.stops++
	r.lastStop = max(r.lastStop, fatal)
	return nil
}

// take returns an idle worker of a lane, or nil.
func (p *Pool) take(lane int) *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	idle := p.idle[lane]
	if len(idle) == 0 {
		return nil
	}
	p.idle[lane] = idle[:len(idle)-1]
	return idle[len(idle)-1]
}

// release gives back the worker, if any, that a batch has ended with.
func (p *Pool) release(w *worker, batch Batch) {
	if w == nil {
		return
	}
	if batch.Alone {
		w.close()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle[batch.Lane] = append(p.idle[batch.Lane], w)
}
