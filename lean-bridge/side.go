package bridge

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// Side is a running model. It is safe for concurrent use.
type Side struct {
	model *Model
	pool  *process.Pool
	// copyFailed is set once the instrumented copy has answered unlike the model, or not at all.
	copyFailed atomic.Bool
}

// LoadError is the error for a model whose native code cannot be loaded.
type LoadError struct{ Reason string }

func (e *LoadError) Error() string { return "its code cannot be loaded: " + e.Reason }

// Start builds the model if need be, and starts it with this many bytes of memory.
func (m *Model) Start(ctx context.Context, memory int64) (*Side, error) {
	spec, err := m.builder.Link(ctx, m.module, m.code, m.needsLean, memory)
	if err != nil {
		return nil, err
	}
	pool, _, err := process.StartPool(ctx, spec)
	if failure, ok := errors.AsType[*process.StartError](err); ok {
		reason := strings.ReplaceAll(failure.Exit.Stderr, spec.Args[0]+": ", "")
		return nil, &LoadError{strings.TrimSpace(reason + " (" + failure.Exit.String() + ")")}
	}
	return &Side{model: m, pool: pool}, err
}

// Close ends the model's processes.
func (s *Side) Close() { s.pool.Close() }

// Answer returns the model's outcome for each input.
func (s *Side) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	cases := make([]string, len(request.Inputs))
	for i, input := range request.Inputs {
		cases[i] = s.model.toLean(input).Wire()
	}
	batch := process.Batch{Cases: cases, Timeout: request.Timeout, Alone: request.Alone, MaxStops: request.MaxStops}
	if request.Mutant > 0 {
		batch.Header = strconv.Itoa(request.Mutant)
	} else if request.FailAllocations {
		batch.Header = "a"
	} else if request.Feedback {
		batch.Header = "t"
	}
	answers, err := s.pool.Run(ctx, batch)
	outcomes := value.NewOutcomes(len(answers))
	for i := 0; err == nil && i < len(answers); i++ {
		answer := answers[i]
		// What befalls the copy is not the model's fault.
		if exit := answer.Exit; exit != nil && exit.Stage > 0 {
			s.copyFailed.CompareAndSwap(false, !exit.TimedOut)
			var again []process.Answer
			if again, err = s.pool.Run(ctx, process.Batch{Cases: cases[i : i+1], Timeout: request.Timeout, Alone: request.Alone}); err != nil {
				break
			}
			answer = again[0]
		}
		err = s.read(request.Inputs[i], answer, &outcomes[i], request.FailAllocations)
	}
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", s.model.Name, err)
	}
	return outcomes, nil
}

func (s *Side) read(input value.Input, answer process.Answer, outcome *value.Outcome, isStates bool) error {
	switch {
	case answer.Exit != nil:
		*outcome.Last() = resultOfExit(*answer.Exit)
	case answer.Reply != "":
		if err := outcome.UnmarshalWire(answer.Reply); err != nil {
			return err
		}
		if outcome.Feedback.Withheld() {
			s.copyFailed.Store(true)
		}
		switch result := outcome.Last(); {
		case isStates && s.model.signature != nil && result.Status == value.Returned:
			states := result.Value.Items()
			for i, state := range states {
				states[i] = s.model.signature.State(state)
			}
			result.Value = result.Value.WithItems(states)
		case s.model.Methods != nil && result.Status == value.Returned:
			s.model.translateSequence(input, outcome)
		default:
			s.model.translate(input, result)
		}
	}
	return nil
}

// Unmeasured says why the feedback so far does not tell which branches the model took, or is empty.
func (s *Side) Unmeasured() string {
	if s.copyFailed.Load() {
		return "its instrumented copy does not answer as it does"
	}
	return s.model.Unmeasured
}

// translate puts a result from the host into Python's terms.
func (m *Model) translate(input value.Input, result *value.Result) {
	switch {
	case result.Status == value.Raised && result.Exception.Class == "<limit>":
		*result = value.Result{Status: value.GaveUp}
	case result.Status == value.Raised && result.Exception.Class == "<undefined>":
		*result = value.Result{Status: value.Undefined}
	case result.Status == value.Returned && m.signature != nil:
		result.Value = m.signature.Result(result.Value)
	}
	// The host sends the first argument alone.
	state := result.After
	if result.After = (value.Value{}); state == (value.Value{}) {
		return
	}
	if m.signature != nil {
		state = m.signature.State(state)
	}
	if args := input.Args(); len(args) > 0 && args[0] != state {
		args[0] = state
		result.After = value.NewContainer(value.Tuple, args...)
	}
}

// exhaustion holds what Lean and GMP say, in one way or another, when a number or a list is too large.
var exhaustion = []string{"out of memory", "bad_alloc", "Cannot allocate", "Cannot reallocate", "too big", "overflow in mpz"}

func resultOfExit(exit process.Exit) value.Result {
	if exit.TimedOut {
		return value.Result{Status: value.TimedOut}
	}
	result := value.Result{Status: value.Crashed, Detail: strings.TrimSpace(exit.Stderr + " (" + exit.String() + ")")}
	for _, phrase := range exhaustion {
		// SIGKILL comes from the kernel when memory is short, and GMP reports an overflow by SIGFPE.
		if strings.Contains(exit.Stderr, phrase) || exit.Signal == "SIGKILL" || exit.Signal == "SIGFPE" {
			result.Status = value.OutOfMemory
		}
	}
	if result.Status == value.Crashed && exit.Signal == "SIGSEGV" {
		result.Detail = "stack overflow or bad memory access (SIGSEGV)"
	}
	return result
}
