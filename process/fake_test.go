package process_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/leandiff/leandiff/internal/fakeworker"
	"github.com/leandiff/leandiff/process"
)

// asWorker, as the first argument, makes the test binary a worker. The second says how it starts.
const asWorker = "-as-worker"

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == asWorker {
		beWorker(os.Args[2])
	}
	m.Run()
}

// fake returns the spec of a fake worker, with a directory of its own.
func fake(t *testing.T, start string) process.Spec {
	t.Helper()
	binary, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return process.Spec{Path: binary, Args: []string{asWorker, start}, Dir: t.TempDir()}
}

func beWorker(start string) {
	greeting := []string{"hello", "there"}
	switch start {
	case "fails":
		fmt.Fprint(os.Stderr, "no such module")
		fakeworker.Exit(3)
	case "never greets":
		fakeworker.Sleep()
	case "greets with a broken frame":
		fakeworker.Write([]byte("\x01\x00\x00\x00x"))
		fakeworker.Exit(4)
	case "only greets":
		fakeworker.Write(fakeworker.Frame(greeting...))
		fakeworker.Exit(5)
	case "only greets at first":
		if isNth("start", 1) {
			beWorker("only greets")
		}
	case "asks first":
		greeting[0] = strings.ToLower(fakeworker.Ask(greeting[0])[0])
	case "answers two at a time":
		fakeworker.ServeAtMost(2, greeting, answer)
	}
	fakeworker.Serve(greeting, answer)
}

// answer does what a case says. "1:exit" does it only the first time that any worker gets the case.
// A case that lets the worker live is answered with the header and itself.
func answer(header, input string) string {
	action := input
	if nth, rest, isOnce := strings.Cut(input, ":"); isOnce {
		n, _ := strconv.Atoi(nth)
		if isNth(input, n) {
			action = rest
		}
	}
	switch action {
	case "pid":
		return strconv.Itoa(os.Getpid())
	case "exit":
		fakeworker.Exit(7)
	case "crash":
		fakeworker.SetStage(2)
		fmt.Fprint(os.Stderr, strings.Repeat(".", 10_000), "last words")
		fakeworker.Die(syscall.SIGTERM)
	case "spin":
		fakeworker.Spin()
	case "sleep":
		fakeworker.Sleep()
	case "babble":
		fakeworker.Write(brokenFrames["no list"])
		fakeworker.Sleep()
	case "ask":
		return strings.Join(fakeworker.Ask("p", "q"), " ")
	case "ask for ever":
		for {
			fakeworker.Ask("p")
		}
	case "third dies":
		fakeworker.SetCase(3)
		fakeworker.Exit(9)
	case "read":
		return readPipe()
	}
	if frame, isBroken := brokenFrames[action]; isBroken {
		fakeworker.Write(frame)
		fakeworker.Exit(8)
	}
	return header + input
}

var brokenFrames = map[string][]byte{
	"no list":          []byte("\x01\x00\x00\x00x"),
	"half a frame":     fakeworker.Frame("abc")[:8],
	"oversized frame":  []byte("\xff\xff\xff\x7f"),
	"no replies":       fakeworker.Frame(),
	"too many replies": fakeworker.Frame("1", "2", "3", "4"),
}

// isNth counts a visit in a file, which outlives the worker, and reports whether it is the nth.
func isNth(name string, n int) bool {
	visits, _ := os.ReadFile(name)
	if err := os.WriteFile(name, append(visits, '.'), 0o644); err != nil {
		fakeworker.Exit(1)
	}
	return len(visits)+1 == n
}

// pipeIn returns the named pipe that the case "read" waits on, in stage 1.
func pipeIn(dir string) string { return filepath.Join(dir, "pipe") }

func readPipe() string {
	fakeworker.SetStage(1)
	text, _ := os.ReadFile(pipeIn("."))
	fakeworker.SetStage(2)
	return string(text)
}
