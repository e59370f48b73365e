// Package fakeside has sides that are written in Go, for tests that need neither Lean nor CPython.
//
// A test says what a side does with one input, and the Side keeps the rules of a batch:
//
//	slowOnce := fakeside.New(func(c *fakeside.Call) value.Result {
//		if c.Int(0) == 7 && c.Attempt == 0 {
//			return fakeside.Ends(value.TimedOut, "")
//		}
//		return fakeside.Int(c.Int(0) + 1)
//	})
package fakeside

import (
	"context"
	"encoding/binary"
	"sync"

	"github.com/leandiff/leandiff/value"
)

// Call is one input, as a side meets it.
type Call struct {
	Input value.Input
	// Request is the batch that the input came in. It says whether the input is Alone, and which Mutant is to answer.
	Request *value.Request
	// Attempt counts the times that this side has answered this input before.
	Attempt int

	probes []byte
}

// Int returns the argument at index i, which must be an int of under 60 bits.
func (c *Call) Int(i int) int64 {
	n, ok := c.Input.Args()[i].Int64()
	if !ok {
		panic("fakeside: the argument is not a small int")
	}
	return n
}

// Branch returns its condition, and records in the feedback which way the probe at a site went.
func (c *Call) Branch(site uint32, condition bool) bool {
	const wentFalse, wentTrue = 1 << 0, 1 << 8
	probe := value.Probe{Site: site, Marks: wentFalse}
	if condition {
		probe.Marks = wentTrue
	}
	c.Reach(probe)
	return condition
}

// Reach records a probe's site and marks in the feedback.
func (c *Call) Reach(probe value.Probe) {
	c.probes = binary.LittleEndian.AppendUint32(c.probes, probe.Site)
	c.probes = binary.LittleEndian.AppendUint64(c.probes, probe.Marks)
}

// feedback returns the recorded probes. A Feedback can only be read from a worker's reply, so it writes one.
func (c *Call) feedback() (value.Feedback, error) {
	if !c.Request.Feedback || len(c.probes) == 0 {
		return value.Feedback{}, nil
	}
	const markProbes = "&"
	outcome := value.NewOutcomes(1)[0]
	probes := value.NewText(value.Bytes, string(c.probes))
	err := outcome.UnmarshalWire(value.NewNone().Wire() + markProbes + probes.Wire())
	return outcome.Feedback, err
}

// Side answers each input with a Go function. It is safe for concurrent use if that function is.
type Side struct {
	steps func(*Call) []value.Result

	mu       sync.Mutex
	attempts map[string]int
}

// New returns a side that answers calls.
func New(answer func(*Call) value.Result) *Side {
	return NewSequence(func(c *Call) []value.Result { return []value.Result{answer(c)} })
}

// NewSequence returns a side that answers call sequences, with the Steps of a value.Outcome.
func NewSequence(steps func(*Call) []value.Result) *Side {
	return &Side{steps: steps, attempts: map[string]int{}}
}

// Answer answers a batch. As a real side does, it skips the rest once MaxStops inputs have crashed or timed out.
func (s *Side) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	outcomes := value.NewOutcomes(len(request.Inputs))
	stops := 0
	for i, input := range request.Inputs {
		if request.MaxStops > 0 && stops >= request.MaxStops {
			break
		}
		call := &Call{Input: input, Request: &request, Attempt: s.countAttempt(input)}
		steps := s.steps(call)
		feedback, err := call.feedback()
		if err != nil {
			return nil, err
		}
		outcomes[i] = value.Outcome{Steps: steps, Feedback: feedback}
		status := outcomes[i].Last().Status
		if status == value.Crashed || status == value.TimedOut {
			stops++
		}
	}
	return outcomes, nil
}

// countAttempt counts an attempt at an input, and returns how many came before it.
func (s *Side) countAttempt(input value.Input) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.attempts[input.Wire()]
	s.attempts[input.Wire()]++
	return before
}

// Attempts returns how often the side has answered an input.
func (s *Side) Attempts(input value.Input) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.attempts[input.Wire()]
}

// Func is a side that a function answers a whole batch for, and so may break the rules of one.
type Func func(ctx context.Context, request value.Request) ([]value.Outcome, error)

// Answer calls f.
func (f Func) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	return f(ctx, request)
}

// Failing returns a side that answers every batch with an error.
func Failing(err error) Func {
	return func(context.Context, value.Request) ([]value.Outcome, error) { return nil, err }
}

// Replying returns a side that reads each outcome from the same bytes, as if a worker had sent them.
// Bytes that are no reply stand for a broken frame.
func Replying(reply string) Func {
	return func(_ context.Context, request value.Request) ([]value.Outcome, error) {
		outcomes := value.NewOutcomes(len(request.Inputs))
		for i := range outcomes {
			if err := outcomes[i].UnmarshalWire(reply); err != nil {
				return nil, err
			}
		}
		return outcomes, nil
	}
}

// Returns is the result of returning v.
func Returns(v value.Value) value.Result { return value.Result{Status: value.Returned, Value: v} }

// Int is the result of returning an int.
func Int(n int64) value.Result { return Returns(value.NewInt(n)) }

// Raises is the result of raising an exception.
func Raises(class, message string) value.Result {
	exception := value.Exception{Class: class, Message: value.NewText(value.Str, message)}
	return value.Result{Status: value.Raised, Exception: exception}
}

// Ends is a result that is no answer, such as a crash, a timeout or a garbled reply.
func Ends(status value.Status, detail string) value.Result {
	return value.Result{Status: status, Detail: detail}
}
