package process

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	// stderrLimit is how much of a worker's standard error explains its death.
	stderrLimit = 4096
	// counterSize covers the two numbers of the shared counter: the case and its stage.
	counterSize = 2 * numberSize
	// exitGrace is how long a worker that has failed may take to end by itself.
	exitGrace = time.Second
)

// worker is one running worker process. One goroutine uses it at a time.
type worker struct {
	*child
	// These are our ends of its descriptors 3, 4 and 5.
	requests, replies, counter *os.File
	stderr                     *tail
	// ownDir is the directory that was made for it, if any.
	ownDir string
	// buffer holds the frame that is being sent or received.
	buffer []byte
}

// StartError is the error for a worker that died before its greeting.
type StartError struct{ Exit Exit }

func (e *StartError) Error() string {
	return "the worker did not start (" + e.Exit.String() + ")\n" + e.Exit.Stderr
}

// startWorker starts a worker, and returns it with its greeting.
func startWorker(ctx context.Context, spec Spec, timeout time.Duration) (*worker, []string, error) {
	w := &worker{stderr: &tail{limit: stderrLimit}}
	if err := w.launch(spec); err != nil {
		w.release()
		return nil, nil, err
	}
	dog := &watchdog{ctx: ctx, worker: w, caseTimeout: timeout, idleTimeout: timeout, isStarting: true}
	greeting, err := w.receive(dog, spec.Consult)
	if err == nil {
		return w, greeting, nil
	}
	if failure, ok := errors.AsType[consultError](err); ok {
		w.close()
		return nil, nil, failure.error
	}
	_, exit := w.end(ctx, err)
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	return nil, nil, &StartError{Exit: exit}
}

// launch makes the pipes and the counter, and starts the process with them.
func (w *worker) launch(spec Spec) error {
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirRequests.Close()
	w.requests = requests

	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirReplies.Close()
	w.replies = replies

	w.counter, err = newCounter()
	if err != nil {
		return err
	}
	if err := w.resetCounter(); err != nil {
		return err
	}

	if spec.HasOwnDir {
		w.ownDir, err = os.MkdirTemp(spec.Dir, "worker-")
		if err != nil {
			return err
		}
		spec.Dir = w.ownDir
	}

	cmd := spec.command()
	cmd.ExtraFiles = []*os.File{theirRequests, theirReplies, w.counter}
	cmd.Stderr = w.stderr
	if spec.Terminal != nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = spec.Terminal, spec.Terminal, spec.Terminal
	}
	w.child, err = start(cmd)
	return err
}

// close ends the worker at once.
func (w *worker) close() Exit {
	exit := w.stop()
	w.release()
	exit.Stderr = w.stderr.String()
	return exit
}

// release closes the worker's files, and removes its own directory.
func (w *worker) release() {
	for _, file := range []*os.File{w.requests, w.replies, w.counter} {
		_ = file.Close() // Nothing in a pipe outlives it, and a nil file is no fault here.
	}
	if w.ownDir != "" {
		removeTree(w.ownDir)
	}
}

// removeTree removes a directory, though a worker may have left folders in it that nobody may read or write.
// What it cannot remove harms no later worker, which has another directory.
func removeTree(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}

// end ends a worker that has failed us for some cause. It returns the number of the case that it was on, and its exit.
func (w *worker) end(ctx context.Context, cause error) (int, Exit) {
	timedOut := errors.Is(cause, errTimedOut)
	livesOn := false
	if !timedOut {
		// Its pipes close a moment before it ends, and our signal must not hide its own.
		select {
		case <-w.done:
		case <-ctx.Done():
		case <-time.After(exitGrace):
			livesOn = true
		}
	}
	number, stage := w.current()
	exit := w.close()
	exit.TimedOut = timedOut
	exit.Asleep = errors.Is(cause, errAsleep)
	// Our signal must not pass for the kernel's, which means that memory is short.
	exit.Garbled = livesOn && exit.Signal == "SIGKILL"
	exit.Stage = stage
	return number, exit
}

func (w *worker) resetCounter() error {
	_, err := w.counter.WriteAt(make([]byte, counterSize), 0)
	return err
}

// current returns the number of the case that the worker began last, or 0, and its stage.
func (w *worker) current() (number, stage int) {
	var counter [counterSize]byte
	_, _ = w.counter.ReadAt(counter[:], 0) // A failure reads as no case begun.
	return int(little.Uint32(counter[:])), int(little.Uint32(counter[numberSize:]))
}

// ask sends a request, and returns the replies to one or more of its first cases.
// After an error the worker is of no more use.
func (w *worker) ask(ctx context.Context, batch Batch, cases []string) ([]string, error) {
	if err := w.resetCounter(); err != nil {
		return nil, err
	}
	dog := &watchdog{
		ctx:         ctx,
		worker:      w,
		caseTimeout: batch.Timeout,
		idleTimeout: startTimeout,
		blocked:     batch.Blocked,
	}
	var cpuBefore time.Duration
	if batch.Used != nil {
		cpuBefore, _ = usage(w.pid)
	}
	w.buffer = appendFrame(w.buffer[:0], batch.Header, cases)
	if err := dog.transfer(w.requests, (*os.File).Write, w.buffer); err != nil {
		return nil, err
	}
	dog.pollForBlock()
	replies, err := w.receive(dog, batch.Consult)
	if err != nil {
		return nil, err
	}
	if len(replies) == 0 || len(replies) > len(cases) {
		return nil, errFrame
	}
	if batch.Used != nil {
		cpu, _ := usage(w.pid)
		batch.Used(max(cpu-cpuBefore, 0))
	}
	return replies, nil
}

// receive returns the parts of the worker's next frame, once the questions before it are answered.
func (w *worker) receive(dog *watchdog, consult Consult) ([]string, error) {
	for {
		body, err := w.readFrame(dog)
		if err != nil {
			return nil, err
		}
		if !isQuestions(body) {
			return splitFrame(body)
		}
		if err := w.answer(dog, consult, body); err != nil {
			return nil, err
		}
	}
}

// readFrame returns the body of one frame, which lasts until the next is sent or read.
func (w *worker) readFrame(dog *watchdog) ([]byte, error) {
	var length [numberSize]byte
	if err := dog.transfer(w.replies, (*os.File).Read, length[:]); err != nil {
		return nil, err
	}
	size := int(little.Uint32(length[:]))
	if size > maxFrame {
		return nil, errFrame
	}
	w.buffer = slices.Grow(w.buffer[:0], size)[:size]
	if err := dog.transfer(w.replies, (*os.File).Read, w.buffer); err != nil {
		return nil, err
	}
	return w.buffer, nil
}
