// Package fakeworker lets a test binary stand in for a worker, so that supervising one can be tested with no CPython
// and no Lean. A TestMain that finds itself started as a worker calls [Serve] in the place of the tests.
//
// It is written from docs/protocol.md, and shares no code with package process.
package fakeworker

import (
	"encoding/binary"
	"io"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// The descriptors that a worker is started with.
const (
	requestsFD = 3
	repliesFD  = 4
	counterFD  = 5
)

var little = binary.LittleEndian

// requests opens its descriptor on first use, since a test binary that is no worker has other uses for it.
var requests = sync.OnceValue(func() *os.File { return os.NewFile(requestsFD, "requests") })

// The watchdog tells work from sleep by the state of a process's first thread, so TestMain must stay on it.
func init() { runtime.LockOSThread() }

// Serve greets, and then answers each case of each request until the requests end. It does not return.
func Serve(greeting []string, answer func(header, input string) string) {
	ServeAtMost(0, greeting, answer)
}

// ServeAtMost is Serve for a worker that answers only the first cases of a request, if most is positive.
func ServeAtMost(most int, greeting []string, answer func(header, input string) string) {
	Write(Frame(greeting...))
	for {
		request := readFrame(requests())
		header, cases := request[0], request[1:]
		if most > 0 {
			cases = cases[:min(most, len(cases))]
		}
		replies := make([]string, len(cases))
		for i, input := range cases {
			SetCase(i + 1)
			replies[i] = answer(header, input)
		}
		Write(Frame(replies...))
	}
}

// Frame returns the frame that holds these strings.
func Frame(parts ...string) []byte {
	body := little.AppendUint32([]byte{'['}, uint32(len(parts)))
	for _, part := range parts {
		body = little.AppendUint32(append(body, 's'), uint32(len(part)))
		body = append(body, part...)
	}
	return append(little.AppendUint32(nil, uint32(len(body))), body...)
}

// Write sends bytes as they are, on the descriptor for replies.
func Write(data []byte) {
	for len(data) > 0 {
		n, err := syscall.Write(repliesFD, data)
		if err != nil {
			Exit(1)
		}
		data = data[n:]
	}
}

// Ask sends a frame of questions, and returns their answers.
func Ask(questions ...string) []string {
	frame := Frame(questions...)
	frame[4] = '('
	Write(frame)
	return readFrame(requests())[1:]
}

// SetCase says which case is under way, from 1.
func SetCase(number int) { setCounter(0, number) }

// SetStage says how far the current case has got.
func SetStage(stage int) { setCounter(4, stage) }

// Exit ends the process at once. After os.Exit(0), the race detector would wait for a second.
func Exit(code int) { syscall.Exit(code) }

// Die ends the process by a signal that Go's runtime does not turn into a panic, such as SIGTERM or SIGKILL.
func Die(signal syscall.Signal) {
	_ = syscall.Kill(os.Getpid(), signal) // A process may always signal itself.
	Sleep()
}

// Sleep waits for longer than any test does.
func Sleep() { time.Sleep(time.Hour) }

// Spin works until the process is ended.
func Spin() {
	for {
		_ = syscall.Getpid()
	}
}

func setCounter(offset int64, n int) {
	if _, err := syscall.Pwrite(counterFD, little.AppendUint32(nil, uint32(n)), offset); err != nil {
		Exit(1)
	}
}

func readFrame(from io.Reader) []string {
	read := func(size uint32) []byte {
		data := make([]byte, size)
		if _, err := io.ReadFull(from, data); err != nil {
			Exit(0)
		}
		return data
	}
	body := read(little.Uint32(read(4)))
	var parts []string
	for rest := body[5:]; len(rest) > 0; {
		end := 5 + little.Uint32(rest[1:])
		parts = append(parts, string(rest[5:end]))
		rest = rest[end:]
	}
	return parts
}
