package callee

// This file makes the calls, and checks that CPython's answers to them may be assumed.

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Python is a running interpreter that calls one callee.
type Python struct {
	Answer func(ctx context.Context, request value.Request) ([]value.Outcome, error)
	Close  func()
	// Dispatches are the ways in which the callee only passes a call on to the model's own callable.
	Dispatches []Dispatch
	// Entered, if set, returns a callable of the model's that a request for feedback was seen to enter, or "".
	Entered func() string
}

// Dispatch says that a callee is a model's callable, for an argument of some classes. For example, repr is
// list.__repr__ if argument 0 is a list. On a str it is not, so a model of list.__repr__ may use it on its items.
type Dispatch struct {
	Callable string
	Position int
	Classes  []string
}

// OwnRemedy is for a callee that turns out to be the callable which is being modelled.
const OwnRemedy = "CPython would be compared with itself; copy that logic in Lean, and assume only what it calls"

// ask returns CPython's result for each input. Those after one that ends a worker are Skipped.
//
// Answers are remembered, and the order of asking differs with --jobs. So an answer must depend on the arguments alone.
// To check that, the inputs a, b, c are sent as a, b, c, c, b, a, which shows a counter, a clock or a random number.
// The first batch also goes to a second process, which shows an address or the number of a process.
func (s *source) ask(
	ctx context.Context, inputs []value.Input, asker Asker, timeout time.Duration,
) ([]*value.Result, error) {
	if len(inputs) == 0 {
		return nil, nil
	}
	// A statement may well compare the model with its callable, and a mutant is wrong anyway.
	isModels := s.callee.IsAssumed && (asker == Model || asker == Constant)
	if isModels {
		if err := s.checkDispatch(inputs); err != nil {
			return nil, err
		}
	}
	reversed := slices.Clone(inputs)
	slices.Reverse(reversed)
	request := value.Request{Inputs: slices.Concat(inputs, reversed), Timeout: timeout, MaxStops: 1}
	request.Feedback = isModels
	twice, err := s.results(ctx, request)
	if err != nil {
		return nil, err
	}
	results, again := twice[:len(inputs)], twice[len(inputs):]
	slices.Reverse(again)
	if isModels {
		if err := s.checkEntry(); err != nil {
			return nil, err
		}
	}
	if err := s.checkAlike(inputs, results, again); err != nil {
		return nil, err
	}
	return results, s.getSecondOpinion(ctx, inputs, results, timeout)
}

func (s *source) results(ctx context.Context, request value.Request) ([]*value.Result, error) {
	outcomes, err := s.python.Answer(ctx, request)
	if err != nil {
		return nil, fmt.Errorf("callee %s: %w", s.callee.Callable, err)
	}
	results := make([]*value.Result, len(outcomes))
	for i, outcome := range outcomes {
		results[i] = outcome.Last()
	}
	return results, nil
}

// getSecondOpinion has a new process make some calls again, unless one has done so before.
func (s *source) getSecondOpinion(
	ctx context.Context, inputs []value.Input, results []*value.Result, timeout time.Duration,
) error {
	if s.hasSecondOpinion || slices.ContainsFunc(results, endsWorker) {
		return nil
	}
	again, err := s.results(ctx, value.Request{Inputs: inputs, Timeout: timeout, MaxStops: 1, Alone: true})
	if err != nil {
		return err
	}
	if err := s.checkAlike(inputs, results, again); err != nil {
		return err
	}
	s.hasSecondOpinion = true
	return nil
}

// checkAlike returns an error if some input has two answers.
func (s *source) checkAlike(inputs []value.Input, first, second []*value.Result) error {
	for i, input := range inputs {
		a, b := first[i], second[i]
		if !a.Status.Answered() || !b.Status.Answered() || a.Value == b.Value && a.Exception == b.Exception {
			continue
		}
		reason := fmt.Sprintf("%s %s, and the next time %s",
			callText(s.callee.Callable, input), resultText(*a), resultText(*b))
		return s.errorOf(reason, "a callee's answer must depend on its arguments alone, "+
			"and not on time, chance, addresses or earlier calls")
	}
	return nil
}

// checkDispatch returns an error if the callee is the model's own callable on some input.
func (s *source) checkDispatch(inputs []value.Input) error {
	for _, d := range s.python.Dispatches {
		for _, input := range inputs {
			args := input.Args()
			if d.Position < len(args) && slices.Contains(d.Classes, classOf(args[d.Position])) {
				call := callText(s.callee.Callable, input)
				return s.errorOf(call+" is a call of "+d.Callable+", the model's own callable", OwnRemedy)
			}
		}
	}
	return nil
}

// classOf returns the dotted name of a value's class.
func classOf(v value.Value) string {
	if class, isInstance := value.ParsePyclass(v.Class()); isInstance {
		return class.Name
	}
	return v.Class()
}

// checkEntry returns an error if the calls so far have entered the model's own callable.
func (s *source) checkEntry() error {
	if s.python.Entered == nil {
		return nil
	}
	if own := s.python.Entered(); own != "" {
		return s.errorOf(s.callee.Callable+" was seen to enter "+own+", the model's own callable", OwnRemedy)
	}
	return nil
}

// endsWorker reports whether a result has cost a worker.
func endsWorker(result *value.Result) bool {
	switch result.Status {
	case value.Crashed, value.TimedOut, value.Garbled:
		return true
	}
	return protocol.DiedOfMemory(result)
}
