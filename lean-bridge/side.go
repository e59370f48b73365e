package bridge

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/leandiff/leandiff/internal/callee"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// The header of a batch tells the host what to run. host/host.c reads it. A number by itself asks for that mutant.
const (
	headerModel  = ""  // the model alone
	headerTraced = "t" // the model, and then its instrumented copy for feedback
	headerStates = "a" // the states that the model allows after a failed allocation
	headerClause = "s" // a clause of a statement; the number of a mutant follows, or 0 for the model
)

// Side is a running model. It is safe for concurrent use.
type Side struct {
	model *Model
	hosts hostPool
	// callees is nil if nothing answers for assumed callees.
	callees *callee.Answerer
	// copyFailed is set once the instrumented copy has crashed, or has answered unlike the model. That copy is the
	// model with probes put in. The host runs it after the model, only for feedback.
	copyFailed atomic.Bool
}

// hostPool is the part of a process.Pool that a Side uses.
type hostPool interface {
	Run(ctx context.Context, batch process.Batch) ([]process.Answer, error)
	Close()
}

// LoadError is the error for a model whose native code cannot be loaded.
type LoadError struct{ Reason string }

func (e *LoadError) Error() string { return "its code cannot be loaded: " + e.Reason }

// Start builds the model if need be, and starts it with this many bytes of memory. It refuses a model that assumes a
// callee, since that takes CPython too.
func (m *Model) Start(ctx context.Context, memory int64) (*Side, error) {
	if len(m.Callees) > 0 {
		return nil, &LoadError{Reason: "it assumes " + m.Callees[0].Callable + ", and so runs only beside CPython"}
	}
	return m.StartWith(ctx, memory, nil)
}

// StartWith is Start with an answerer for the model's callees. Only leandiff itself can make one. The side closes it,
// and so does a start that fails.
func (m *Model) StartWith(ctx context.Context, memory int64, callees *callee.Answerer) (*Side, error) {
	pool, err := m.startHosts(ctx, memory, callees)
	if err != nil {
		callees.Close()
		return nil, err
	}
	return &Side{model: m, hosts: pool, callees: callees}, nil
}

func (m *Model) startHosts(ctx context.Context, memory int64, callees *callee.Answerer) (*process.Pool, error) {
	host, err := m.builder.Link(ctx, m.module, m.code, m.needsLean, memory)
	if err != nil {
		return nil, err
	}
	if len(m.Callees) > 0 {
		host.Args = append(host.Args, argumentCallees)
	}
	if callees != nil {
		host.Consult = callees.AsLoading().Consult
	}
	pool, greeting, err := process.StartPool(ctx, host)
	if failure, ok := errors.AsType[*process.StartError](err); ok {
		// The loader's message starts with a path in the cache, which means nothing to the user.
		sharedObject := host.Args[0]
		exit := failure.Exit
		exit.Stderr = strings.ReplaceAll(exit.Stderr, sharedObject+": ", "")
		return nil, &LoadError{Reason: describeExit(exit)}
	}
	if err != nil {
		return nil, err
	}
	if len(greeting) > 0 {
		pool.Close()
		return nil, rejectionInConstant(ctx, callees, greeting[0])
	}
	return pool, nil
}

// Close ends the model's processes.
func (s *Side) Close() {
	s.hosts.Close()
	s.callees.Close()
}

// Unmeasured says why the feedback so far does not tell which branches the model took, or is empty.
func (s *Side) Unmeasured() string {
	if s.copyFailed.Load() {
		return "its instrumented copy does not answer as it does"
	}
	return s.model.Unmeasured
}

// Answer returns the model's outcome for each input. A crash or a timeout is an outcome. The error is for a host that
// cannot be run, or whose reply cannot be read.
func (s *Side) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	outcomes, err := s.answer(ctx, request)
	if failure, ok := errors.AsType[*callee.Error](err); ok {
		return nil, failure
	}
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", s.model.Name, err)
	}
	return outcomes, nil
}

func (s *Side) answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	cases := make([]string, len(request.Inputs))
	for i, input := range request.Inputs {
		cases[i] = s.model.inputToLean(input).Wire()
	}
	answers, err := s.run(ctx, newBatch(request, headerFor(request.Variant), cases), askerOf(request, callee.Model))
	if err != nil {
		return nil, err
	}
	outcomes := value.NewOutcomes(len(answers))
	for i, answer := range answers {
		if endedInCopy(answer.Answer) {
			answer, err = s.answerWithoutCopy(ctx, request, cases[i], *answer.Exit)
			if err != nil {
				return nil, err
			}
		}
		outcome := &outcomes[i]
		if err := answer.read(outcome); err != nil {
			return nil, err
		}
		if outcome.Feedback.Withheld() {
			s.copyFailed.Store(true)
		}
		if err := s.model.outcomeToPython(request.Inputs[i], request.Variant, outcome); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

// newBatch returns a batch of cases that runs within a request's limits.
func newBatch(request value.Request, header string, cases []string) process.Batch {
	return process.Batch{
		Header:   header,
		Cases:    cases,
		Timeout:  request.Timeout,
		Alone:    request.Alone,
		MaxStops: request.MaxStops,
	}
}

func headerFor(variant value.Variant) string {
	switch {
	case variant.Mutant > 0:
		return strconv.Itoa(variant.Mutant)
	case variant.FailAllocations:
		return headerStates
	case variant.Feedback:
		return headerTraced
	}
	return headerModel
}

// endedInCopy reports whether the host died or hung in the instrumented copy. The host sets its stage to 1 there.
func endedInCopy(answer process.Answer) bool {
	return answer.Exit != nil && answer.Exit.Stage > 0
}

// answerWithoutCopy runs a case again with no instrumented copy, after that copy crashed or hung on it. The model had
// already answered by then, so the crash must not become its outcome.
func (s *Side) answerWithoutCopy(
	ctx context.Context, request value.Request, wire string, exit process.Exit,
) (hostAnswer, error) {
	// The copy is slower than the model, so a timeout does not show that the two differ.
	if !exit.TimedOut {
		s.copyFailed.Store(true)
	}
	answers, err := s.run(ctx, newBatch(request, headerModel, []string{wire}), callee.Model)
	if err != nil {
		return hostAnswer{}, err
	}
	return answers[0], nil
}
