// Package process supervises child processes: limits, a watchdog, restarts, and
// no survivors.
//
// [Run] and [Filter] run a program once. A [Pool] keeps workers, which answer
// batches of cases: a worker reads requests on descriptor 3, writes replies on
// descriptor 4, and keeps the number of the case under way in a shared file on
// descriptor 5. That number pins a crash or a hang to its case.
// docs/protocol.md has the details, and an example.
package process

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// Spec says how to start a process.
type Spec struct {
	Path string
	Args []string
	// Env is its whole environment. Nil is ours.
	Env []string
	Dir string
	// HasOwnDir starts each worker in a new directory under Dir, which is removed when the worker ends.
	HasOwnDir bool
	// Terminal, if set, is a worker's controlling terminal, and its standard streams.
	Terminal *os.File
	// Memory, if positive, limits the data of a program that Run or Filter starts, in bytes.
	// A worker limits itself.
	Memory int64
	// Consult, if set, answers what a worker asks before its greeting.
	Consult Consult
}

// outputLimit is how much of each output stream Run keeps: the end of it.
const outputLimit = 1 << 20

// Exit says how a process ended.
type Exit struct {
	// Code is its exit code, or -1 if a signal ended it.
	Code int
	// Signal names that signal, such as "SIGSEGV".
	Signal string
	// TimedOut is set if we ended it for taking too long.
	TimedOut bool
	// Asleep is set if it spent most of that time waiting.
	Asleep bool
	// Garbled is set if we ended a worker because it sent something that is no reply, or closed its pipe and lived on.
	Garbled bool
	// Flooded is set if Filter ended it for writing too much.
	Flooded bool
	// Stage is how far a worker's case had got.
	Stage int
	// Stdout and Stderr are the ends of what it wrote. A worker has no Stdout.
	Stdout, Stderr string
}

// String returns the way it ended, such as "SIGSEGV" or "exit code 3".
// The text of a crash is hashed into a finding's id, so it stays as it is.
func (e Exit) String() string {
	switch {
	case e.TimedOut:
		return "timed out"
	case e.Garbled:
		return "a broken reply"
	case e.Signal != "":
		return e.Signal
	}
	return fmt.Sprintf("exit code %d", e.Code)
}

// Run runs a program to its end, or for at most timeout, and then ends whatever
// it left running. The error is for a program that did not start, or ctx.
func Run(ctx context.Context, spec Spec, timeout time.Duration) (Exit, error) {
	stdout := &tail{limit: outputLimit}
	stderr := &tail{limit: outputLimit}
	program, err := spec.startProgram(nil, stdout, stderr)
	if err != nil {
		return Exit{}, err
	}
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	timedOut := false
	select {
	case <-program.done:
	case <-ctx.Done():
	case <-timer.C:
		timedOut = true
	}
	exit := program.stop()
	exit.TimedOut = timedOut
	exit.Stdout = stdout.String()
	exit.Stderr = stderr.String()
	return exit, ctx.Err()
}

// startProgram starts a program that is no worker, under its limit of memory.
func (s Spec) startProgram(stdin io.Reader, stdout, stderr io.Writer) (*child, error) {
	cmd := s.command()
	cmd.Stdin = stdin
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	program, err := start(cmd)
	if err != nil {
		return nil, err
	}
	if s.Memory > 0 {
		limitMemory(program.pid, s.Memory)
	}
	return program, nil
}

func (s Spec) command() *exec.Cmd {
	cmd := exec.Command(s.Path, s.Args...)
	cmd.Env = s.Env
	cmd.Dir = s.Dir
	isolate(cmd, s.Terminal != nil)
	// A grandchild that left the process group may hold the output open.
	cmd.WaitDelay = time.Second
	return cmd
}

// child is a started process, which leads a process group of its own.
type child struct {
	pid int
	// done is closed once the process has ended.
	done chan struct{}
	// stop ends the whole group, and says how the process ended. It may be called again.
	stop func() Exit
}

func start(cmd *exec.Cmd) (*child, error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	c := &child{pid: cmd.Process.Pid, done: make(chan struct{})}
	go func() {
		awaitExit(c.pid)
		close(c.done)
	}()
	c.stop = sync.OnceValue(func() Exit {
		// The leader is not reaped yet, so its group's id cannot be another's.
		killGroup(c.pid)
		<-c.done
		_ = cmd.Wait() // The state says all that the error does.
		return Exit{Code: cmd.ProcessState.ExitCode(), Signal: signalName(cmd.ProcessState)}
	})
	return c, nil
}

// tail keeps the last bytes written to it.
type tail struct {
	limit int
	kept  []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	// Trimming only at twice the limit keeps the copying in proportion to what is written.
	if len(t.kept) > 2*t.limit {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-t.limit:]...)
	}
	return len(p), nil
}

func (t *tail) String() string { return string(t.kept[max(0, len(t.kept)-t.limit):]) }
