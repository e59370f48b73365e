package process

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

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
	w, err := startWorker(ctx, spec)
	if err != nil {
		return nil, nil, err
	}
	return &Pool{spec: spec, idle: map[int][]*worker{0: {w}}}, w.greeting, nil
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
	// Blocked, if set, is called once, when the worker waits, other than to write, in stage 1 of a batch of one case.
	Blocked func()
	// Lane keeps batches apart: a worker only ever serves one.
	Lane int
	// MaxStops, if positive, is how many cases may end a worker before the cases
	// after them are left without an answer.
	MaxStops int
}

// Answer is a worker's reply to a case, or the end that the case brought it to.
// A case that was not run has neither.
type Answer struct {
	Reply string
	Exit  *Exit
}

// span is a range of a batch's cases.
type span struct{ from, to int }

// Run returns an answer for each case. A worker that dies or hangs is replaced,
// and the batch goes on.
func (p *Pool) Run(ctx context.Context, batch Batch) ([]Answer, error) {
	answers := make([]Answer, len(batch.Cases))
	var w *worker
	if !batch.Alone {
		w = p.take(batch.Lane)
	}
	stops, idleDeaths := 0, 0
	for todo := []span{{0, len(answers)}}; len(todo) > 0; {
		next := &todo[len(todo)-1]
		if next.from == next.to {
			todo = todo[:len(todo)-1]
			continue
		}
		if w == nil {
			var err error
			if w, err = startWorker(ctx, p.spec); err != nil {
				return nil, err
			}
		}
		replies, err := w.ask(ctx, batch, batch.Cases[next.from:next.to])
		for _, reply := range replies {
			answers[next.from].Reply = reply
			next.from++
		}
		if err == nil {
			continue
		}
		number, exit := w.end(err)
		w = nil
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if number == 0 || number > next.to-next.from {
			if idleDeaths++; idleDeaths > 2 {
				return nil, fmt.Errorf("workers keep dying between inputs (%s)\n%s", exit, exit.Stderr)
			}
			continue
		}
		// The replies before the fatal case died with the worker, so those cases run again.
		fatal := next.from + number - 1
		answers[fatal].Exit = &exit
		before := span{next.from, fatal}
		next.from = fatal + 1
		if stops++; stops == batch.MaxStops {
			next.from = next.to
		}
		todo = append(todo, before)
	}
	p.release(w, batch)
	return answers, nil
}

// end ends a worker whose request failed, and says in which case and how.
func (w *worker) end(cause error) (number int, exit Exit) {
	timedOut := errors.Is(cause, errTimedOut)
	if !timedOut && !errors.Is(cause, context.Canceled) {
		// Its pipes close a moment before it ends, and our signal must not hide its own.
		select {
		case <-w.done:
		case <-time.After(time.Second):
		}
	}
	number, stage := w.current()
	exit = w.close()
	exit.TimedOut, exit.Asleep, exit.Stage = timedOut, errors.Is(cause, errAsleep), stage
	return number, exit
}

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

func (p *Pool) release(w *worker, batch Batch) {
	switch {
	case w == nil:
	case batch.Alone:
		w.close()
	default:
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle[batch.Lane] = append(p.idle[batch.Lane], w)
	}
}
