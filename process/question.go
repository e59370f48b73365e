package process

// This file serves a worker that needs something of us in the middle of its work. The Lean host does, when a model
// calls an assumed callee. It sends a frame of questions, and waits for a frame of answers.

import (
	"context"
	"os"
	"time"
)

// Consult returns the answers to one or more of the first of a worker's questions. Its error ends the worker, and
// becomes that of the pool's call.
type Consult func(ctx context.Context, questions []string) (answers []string, err error)

// consultError is the error of a Consult, which is no fault of the worker's.
type consultError struct{ error }

// waitDiscount is how many times over the wait for an answer is divided before a case is charged for it. The wait is
// wall time, which a busy machine stretches. Some of it must count, or a case that asks without end would hardly age.
const waitDiscount = 10

func isQuestions(body []byte) bool { return len(body) > 0 && body[0] == tagQuestions }

// answer sends the answers to a frame of questions.
func (w *worker) answer(dog *watchdog, consult Consult, body []byte) error {
	questions, err := splitParts(body, tagQuestions)
	if err != nil || len(questions) == 0 || consult == nil {
		return errFrame
	}
	start := time.Now()
	answers, err := consult(dog.ctx, questions)
	if err != nil {
		return consultError{err}
	}
	if err := dog.chargeWait(time.Since(start)); err != nil {
		return err
	}
	w.buffer = appendFrame(w.buffer[:0], "", answers)
	return dog.transfer(w.requests, (*os.File).Write, w.buffer)
}

// chargeWait counts a wait for answers against the case that asked. It returns an error once that case's time is up.
func (d *watchdog) chargeWait(wait time.Duration) error {
	number, _ := d.worker.current()
	if number == 0 && !d.isStarting {
		// Several cases asked together. Each gets a new turn, and with it a new clock.
		d.isWatching = false
		return nil
	}
	d.uncharged += wait
	if d.uncharged < tick {
		return nil // A look at the clock costs about as much as a quick answer.
	}
	cpu, _ := usage(d.worker.pid)
	waited := d.uncharged / waitDiscount
	d.uncharged = 0
	return d.charge(number, cpu, waited)
}

// keepFirstStops takes back the answers after the last case that may end a worker.
//
// Cases that wait for answers take turns, so a late one may end a worker before an early one does. Which does depends
// on what that worker knew already, and the batch's answers must not.
func keepFirstStops(answers []Answer, maxStops int) {
	stops := 0
	for i, answer := range answers {
		if stops >= maxStops {
			answers[i] = Answer{}
		} else if answer.Exit != nil {
			stops++
		}
	}
}
