package callee

// This file says what comes of an input whose callee gave something that its type cannot hold.

import (
	"context"
	"fmt"

	"github.com/leandiff/leandiff/value"
)

// Rejection returns the result of an input that a host gave up at a question, or the error that ends the trial.
//
// A call that runs into a limit of size or memory says nothing of the model, so its input is counted as a limit.
func (k Asking) Rejection(ctx context.Context, question string) (value.Result, error) {
	callable, arguments, err := callableOf(question)
	if err != nil {
		return value.Result{}, err
	}
	s, err := k.sourceOf(ctx, callable)
	if err != nil {
		return value.Result{}, err
	}
	if arguments == "" {
		detail := "the arguments of " + callable + " are too large to send"
		return value.Result{Status: value.GaveUp, Detail: detail}, nil
	}
	input, err := inputOf(arguments)
	if err != nil {
		return value.Result{}, err
	}
	entries, err := s.lookUp(ctx, []string{arguments}, k.asker, k.timeout)
	if err != nil {
		return value.Result{}, err
	}
	result := entries[0].result()
	what := callText(callable, input) + " " + resultText(result)
	isLimit := result.Status == value.OutOfMemory || result.Status == value.TooLarge
	switch {
	case isLimit, k.asker == StandIn:
		return value.Result{Status: value.GaveUp, Detail: "the callee " + what}, nil
	case k.asker == Mutant:
		return value.Result{Status: value.Panicked, Detail: "the callee " + what}, nil
	}
	consequence, remedy := adviceOn(result)
	return value.Result{}, s.errorOf(what+consequence, remedy)
}

func (e entry) result() value.Result {
	if e.failure != nil {
		return *e.failure
	}
	return resultOf(e.answer)
}

// adviceOn returns the end of the sentence that tells of a result, and what to do about it.
func adviceOn(result value.Result) (consequence, remedy string) {
	const avoid = "keep the model from making that call, with a check or a domain"
	switch result.Status {
	case value.Returned:
		kind := fmt.Sprintf(", and its result type cannot hold that %s", classOf(result.Value))
		return kind, "give it a result type that can, such as PyVal; or " + avoid
	case value.Raised:
		return ", and its result type cannot hold that exception", "return Py α; or " + avoid
	case value.TimedOut:
		return "", avoid + "; or raise timeout in leandiff.toml"
	case value.Outside:
		return "", "CPython cannot make those arguments; " + avoid
	case value.Refused:
		return "", "a callee may not reach the network, other processes or your files"
	}
	return "", avoid
}
