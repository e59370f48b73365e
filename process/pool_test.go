package process_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/leandiff/leandiff/process"
)

const (
	// ample is a timeout that does not fire, and brief one that a test waits for.
	ample = time.Minute
	brief = 80 * time.Millisecond
	// notRun is how summary shows a case with no answer.
	notRun = "-"
)

func startPool(t *testing.T, spec process.Spec) *process.Pool {
	t.Helper()
	pool, greeting, err := process.StartPool(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	if !slices.Equal(greeting, []string{"hello", "there"}) {
		t.Fatalf("the greeting is %q", greeting)
	}
	return pool
}

func run(t *testing.T, pool *process.Pool, batch process.Batch) []process.Answer {
	t.Helper()
	if batch.Timeout == 0 {
		batch.Timeout = ample
	}
	answers, err := pool.Run(t.Context(), batch)
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

// summary shows each answer's reply, or the end of its worker.
func summary(answers []process.Answer) []string {
	var shown []string
	for _, answer := range answers {
		switch {
		case answer.Exit != nil && answer.Exit.Asleep:
			shown = append(shown, "asleep")
		case answer.Exit != nil:
			shown = append(shown, answer.Exit.String())
		case answer.Reply == "":
			shown = append(shown, notRun)
		default:
			shown = append(shown, answer.Reply)
		}
	}
	return shown
}

func TestEachCaseGetsItsOwnAnswer(t *testing.T) {
	large := strings.Repeat("x", 1<<18) // It is more than a pipe holds.
	tests := map[string]struct {
		start string
		batch process.Batch
		want  []string
	}{
		"no cases": {},
		"a header": {
			batch: process.Batch{Header: "h", Cases: []string{"a", "", "c"}},
			want:  []string{"ha", "h", "hc"},
		},
		"a large case": {
			batch: process.Batch{Cases: []string{large, "b"}},
			want:  []string{large, "b"},
		},
		"a worker that answers a part of each request": {
			start: "answers two at a time",
			batch: process.Batch{Cases: []string{"a", "b", "c", "exit", "e"}},
			want:  []string{"a", "b", "c", "exit code 7", "e"},
		},
		"a worker that died while it was idle": {
			start: "only greets at first",
			batch: process.Batch{Cases: []string{"a"}},
			want:  []string{"a"},
		},
		"the first and the last are fatal": {
			batch: process.Batch{Cases: []string{"exit", "b", "crash"}},
			want:  []string{"exit code 7", "b", "SIGTERM"},
		},
		"an endless loop": {
			batch: process.Batch{Cases: []string{"a", "spin", "c"}, Timeout: brief},
			want:  []string{"a", "timed out", "c"},
		},
		"an endless wait": {
			batch: process.Batch{Cases: []string{"a", "sleep", "c"}, Timeout: brief},
			want:  []string{"a", "asleep", "c"},
		},
		"the cases after the last stop are left": {
			batch: process.Batch{Cases: []string{"a", "exit", "c", "exit", "e"}, MaxStops: 2},
			want:  []string{"a", "exit code 7", "c", "exit code 7", notRun},
		},
		"a case that is fatal only when it runs again counts as a stop": {
			batch: process.Batch{Cases: []string{"2:exit", "b", "exit", "d", "exit"}, MaxStops: 2},
			want:  []string{"exit code 7", "b", "exit code 7", notRun, notRun},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := summary(run(t, startPool(t, fake(t, test.start)), test.batch))
			if !slices.Equal(got, test.want) {
				t.Errorf("got %.40q, want %.40q", got, test.want)
			}
		})
	}
}

func TestABrokenFrameCostsOneCase(t *testing.T) {
	for name := range brokenFrames {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := summary(run(t, startPool(t, fake(t, "")), process.Batch{Cases: []string{"a", name, "c"}}))
			if want := []string{"a", "exit code 8", "c"}; !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestAWorkerThatIsEndedForABrokenFrameIsToldFromOneThatTheKernelKills(t *testing.T) {
	t.Parallel()
	got := summary(run(t, startPool(t, fake(t, "")), process.Batch{Cases: []string{"a", "babble", "c"}}))
	if want := []string{"a", "a broken reply", "c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACaseThatTimedOutOnceIsAnsweredNextTime(t *testing.T) {
	t.Parallel()
	pool := startPool(t, fake(t, ""))
	first := run(t, pool, process.Batch{Cases: []string{"1:spin"}, Timeout: brief})
	second := run(t, pool, process.Batch{Cases: []string{"1:spin"}})
	got := summary(slices.Concat(first, second))
	if want := []string{"timed out", "1:spin"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACrashKeepsItsStageAndTheEndOfItsOutput(t *testing.T) {
	t.Parallel()
	exit := run(t, startPool(t, fake(t, "")), process.Batch{Cases: []string{"crash"}})[0].Exit
	if exit.Stage != 2 || exit.Code != -1 {
		t.Errorf("the stage is %d, and the code %d", exit.Stage, exit.Code)
	}
	if len(exit.Stderr) != 4096 || !strings.HasSuffix(exit.Stderr, "last words") {
		t.Errorf("it has %d bytes of standard error: %.20q...", len(exit.Stderr), exit.Stderr)
	}
}

func TestEachLaneKeepsItsWorker(t *testing.T) {
	t.Parallel()
	pool := startPool(t, fake(t, ""))
	pidOf := func(batch process.Batch) int {
		batch.Cases = []string{"pid"}
		pid, _ := strconv.Atoi(run(t, pool, batch)[0].Reply)
		return pid
	}
	isRunning := func(pid int) bool { return syscall.Kill(pid, 0) == nil }

	first := pidOf(process.Batch{})
	other := pidOf(process.Batch{Lane: 1})
	alone := pidOf(process.Batch{Alone: true})
	if first == other || alone == first || alone == other {
		t.Fatalf("a worker is shared among %d, %d and %d", first, other, alone)
	}
	if pidOf(process.Batch{}) != first || pidOf(process.Batch{Lane: 1}) != other {
		t.Error("a lane has changed its worker")
	}
	if isRunning(alone) {
		t.Error("the worker of a batch that ran alone is still running")
	}
	pool.Close()
	if isRunning(first) || isRunning(other) {
		t.Error("a worker has outlived its pool")
	}
}

func TestBlockedIsCalledOnceTheCaseWaits(t *testing.T) {
	t.Parallel()
	spec := fake(t, "")
	if err := syscall.Mkfifo(pipeIn(spec.Dir), 0o600); err != nil {
		t.Fatal(err)
	}
	calls := 0
	unblock := func() {
		calls++
		if err := os.WriteFile(pipeIn(spec.Dir), []byte("typed"), 0o600); err != nil {
			t.Error(err)
		}
	}
	pool := startPool(t, spec)
	run(t, pool, process.Batch{Cases: []string{"no wait"}, Blocked: func() { calls++ }})
	answers := run(t, pool, process.Batch{Cases: []string{"read"}, Blocked: unblock})
	if answers[0].Reply != "typed" || calls != 1 {
		t.Errorf("got %q after %d calls", summary(answers), calls)
	}
}

func TestAWorkerThatDoesNotGreetIsAStartError(t *testing.T) {
	tests := map[string]struct {
		timeout time.Duration
		want    string
	}{
		"fails":                      {timeout: ample, want: "(exit code 3)\nno such module"},
		"greets with a broken frame": {timeout: ample, want: "(exit code 4)\n"},
		"never greets":               {timeout: brief, want: "(timed out)\n"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			err := process.StartWithin(t.Context(), fake(t, name), test.timeout)
			_, isStartError := errors.AsType[*process.StartError](err)
			if !isStartError || err.Error() != "the worker did not start "+test.want {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAMissingWorkerIsTheSystemsError(t *testing.T) {
	_, _, err := process.StartPool(t.Context(), process.Spec{Path: pipeIn(t.TempDir())})
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestWorkersThatDieOnNoCaseAreAnError(t *testing.T) {
	t.Parallel()
	pool := startPool(t, fake(t, "only greets"))
	_, err := pool.Run(t.Context(), process.Batch{Cases: []string{"a"}, Timeout: ample})
	if err == nil || !strings.HasPrefix(err.Error(), "workers keep dying between inputs (exit code 5)") {
		t.Errorf("got %v", err)
	}
}

func TestTheContextEndsAWait(t *testing.T) {
	t.Parallel()
	pool := startPool(t, fake(t, ""))
	ctx, cancel := context.WithTimeout(t.Context(), brief)
	defer cancel()
	_, err := pool.Run(ctx, process.Batch{Cases: []string{"sleep"}, Timeout: ample})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a batch gave %v", err)
	}
	_, _, err = process.StartPool(ctx, fake(t, "never greets"))
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a start gave %v", err)
	}
}
