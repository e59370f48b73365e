package process

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

const (
	// tick is how often the watchdog looks at a busy worker.
	tick = 20 * time.Millisecond
	// startTimeout allows for a cold disk and a slow import.
	startTimeout = 30 * time.Second
	// stderrLimit is how much of a worker's standard error explains its death.
	stderrLimit = 4096
)

var (
	errTimedOut = errors.New("timed out")
	errAsleep   = fmt.Errorf("%w while asleep", errTimedOut)
)

// worker is one running worker process. One goroutine uses it at a time.
type worker struct {
	*child
	requests, replies, counter *os.File
	stderr                     *tail
	greeting                   []string
	buffer                     []byte
}

// StartError is the error for a worker that died before its greeting.
type StartError struct{ Exit Exit }

func (e *StartError) Error() string {
	return "the worker did not start (" + e.Exit.String() + ")\n" + e.Exit.Stderr
}

func startWorker(ctx context.Context, spec Spec) (*worker, error) {
	w := &worker{stderr: &tail{limit: stderrLimit}}
	var theirRequests, theirReplies *os.File
	var errs [3]error
	theirRequests, w.requests, errs[0] = os.Pipe()
	w.replies, theirReplies, errs[1] = os.Pipe()
	w.counter, errs[2] = newCounter()
	err := errors.Join(errs[:]...)
	if err == nil {
		err = w.resetCounter()
	}
	if err == nil {
		cmd := spec.command()
		cmd.Stderr, cmd.ExtraFiles = w.stderr, []*os.File{theirRequests, theirReplies, w.counter}
		if spec.Terminal != nil {
			cmd.Stdin, cmd.Stdout, cmd.Stderr = spec.Terminal, spec.Terminal, spec.Terminal
		}
		w.child, err = start(cmd)
	}
	closeAll(theirRequests, theirReplies)
	if err != nil {
		closeAll(w.requests, w.replies, w.counter)
		return nil, err
	}
	if w.greeting, err = w.receive(&watchdog{ctx: ctx, worker: w, timeout: startTimeout}); err != nil {
		exit := w.close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		exit.TimedOut = errors.Is(err, errTimedOut)
		return nil, &StartError{exit}
	}
	return w, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // nothing in a pipe outlives it, and a nil file is no fault here
	}
}

func (w *worker) close() Exit {
	exit := w.stop()
	closeAll(w.requests, w.replies, w.counter)
	exit.Stderr = w.stderr.String()
	return exit
}

func (w *worker) resetCounter() error {
	_, err := w.counter.WriteAt(make([]byte, 8), 0)
	return err
}

// current returns the number of the case that the worker began last, or 0, and its stage.
func (w *worker) current() (number, stage int) {
	var words [8]byte
	_, _ = w.counter.ReadAt(words[:], 0) // a failure reads as no case begun
	return int(binary.LittleEndian.Uint32(words[:])), int(binary.LittleEndian.Uint32(words[4:]))
}

// ask sends a request and returns the reply. After an error the worker is of no
// more use.
func (w *worker) ask(ctx context.Context, batch Batch, cases []string) ([]string, error) {
	if err := w.resetCounter(); err != nil {
		return nil, err
	}
	dog := &watchdog{ctx: ctx, worker: w, timeout: batch.Timeout, blocked: batch.Blocked}
	w.buffer = appendFrame(w.buffer[:0], batch.Header, cases)
	if err := dog.transfer(w.requests, (*os.File).Write, w.buffer); err != nil {
		return nil, err
	}
	// Most calls block or end long before the watchdog's first tick.
	for start := time.Now(); dog.blocked != nil && time.Since(start) < tick; pause() {
		if _, stage := w.current(); stage > 1 {
			break
		}
		dog.noticeBlock()
	}
	replies, err := w.receive(dog)
	if err == nil && (len(replies) == 0 || len(replies) > len(cases)) {
		return nil, errFrame
	}
	return replies, err
}

func (w *worker) receive(dog *watchdog) ([]string, error) {
	var length [4]byte
	if err := dog.transfer(w.replies, (*os.File).Read, length[:]); err != nil {
		return nil, err
	}
	size := int(binary.LittleEndian.Uint32(length[:]))
	if size > maxFrame {
		return nil, errFrame
	}
	w.buffer = slices.Grow(w.buffer[:0], size)[:size]
	if err := dog.transfer(w.replies, (*os.File).Read, w.buffer); err != nil {
		return nil, err
	}
	return splitFrame(w.buffer)
}

// watchdog times one case from outside, since no signal handler interrupts a
// loop in C. A case is charged its CPU time and its time asleep, but not its
// wait for a processor, so a busy machine causes no timeout.
type watchdog struct {
	ctx     context.Context
	worker  *worker
	timeout time.Duration
	// blocked is Batch.Blocked, until it has been called.
	blocked func()

	watching bool
	number   int           // of the case being watched
	cpuFrom  time.Duration // the worker's CPU time when that case was first seen
	asleep   time.Duration
}

// transfer moves all of data through a pipe, under watch.
func (d *watchdog) transfer(pipe *os.File, move func(*os.File, []byte) (int, error), data []byte) error {
	for len(data) > 0 {
		if err := pipe.SetDeadline(time.Now().Add(tick)); err != nil {
			return err
		}
		n, err := move(pipe, data)
		data = data[n:]
		if errors.Is(err, os.ErrDeadlineExceeded) {
			err = d.check()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *watchdog) noticeBlock() {
	if _, stage := d.worker.current(); d.blocked == nil || stage != 1 {
		return
	}
	pid := d.worker.cmd.Process.Pid
	if _, runnable := usage(pid); runnable || isWriting(pid) {
		return
	}
	if _, stage := d.worker.current(); stage == 1 {
		d.blocked()
		d.blocked = nil
	}
}

func (d *watchdog) check() error {
	d.noticeBlock()
	select {
	case <-d.ctx.Done():
		return d.ctx.Err()
	case <-d.worker.done:
		// A child of the worker can keep the pipe open after the worker's death.
		return io.EOF
	default:
	}
	cpu, runnable := usage(d.worker.cmd.Process.Pid)
	if number, _ := d.worker.current(); !d.watching || number != d.number {
		d.watching, d.number, d.cpuFrom, d.asleep = true, number, cpu, 0
		return nil
	}
	if !runnable {
		d.asleep += tick
	}
	timeout := d.timeout
	if d.number == 0 {
		timeout = startTimeout
	}
	switch {
	case cpu-d.cpuFrom+d.asleep < timeout:
		return nil
	case d.asleep > cpu-d.cpuFrom:
		return errAsleep
	}
	return errTimedOut
}
