package callee

// This file reads a host's questions and writes its answers. docs/protocol.md describes both.

import (
	"errors"

	"github.com/leandiff/leandiff/value"
)

var errQuestion = errors.New("malformed question from its host")

// These stand for a call that neither returned nor raised. The second also ends the host's batch, since each such call
// costs a worker or a timeout.
var (
	noAnswer      = value.NewNone().Wire()
	noMoreAnswers = value.NewBool(false).Wire()
)

// callableOf returns the name with which a question starts, and the wire of its arguments. That is empty if they were
// too large to send.
func callableOf(question string) (callable, arguments string, err error) {
	name, arguments, err := value.Cut(question)
	if err != nil || name.Kind() != value.Str {
		return "", "", errQuestion
	}
	return name.Text(), arguments, nil
}

// inputOf reads the arguments of a question.
func inputOf(arguments string) (value.Input, error) {
	tuple, rest, err := value.Cut(arguments)
	if err != nil || rest != "" || tuple.Kind() != value.Tuple {
		return value.Input{}, errQuestion
	}
	if tuple.Kinds()&(1<<value.Object) == 0 {
		return value.Input{Steps: []value.Step{{Args: tuple}}}, nil
	}
	args := tuple.Items()
	for len(args) > 0 && args[len(args)-1] == value.Omitted() {
		args = args[:len(args)-1]
	}
	return value.Call(args...), nil
}

// answerOf returns what a host is told of a result. Warnings, and changes to the arguments, are left out.
func answerOf(result *value.Result) string {
	switch result.Status {
	case value.Returned:
		return value.NewContainer(value.List, result.Value).Wire()
	case value.Raised:
		raised := result.Exception
		fields := []value.Value{value.NewText(value.Str, raised.Class), raised.Message}
		if raised.Instance != (value.Value{}) {
			fields = append(fields, raised.Instance)
		}
		return value.NewContainer(value.Tuple, fields...).Wire()
	}
	if endsWorker(result) {
		return noMoreAnswers
	}
	return noAnswer
}

// resultOf returns as much of a result as a message shows, given the answer to a call that returned or raised.
func resultOf(answer string) value.Result {
	v, _, _ := value.Cut(answer) // We wrote it.
	items := v.Items()
	if v.Kind() == value.List {
		return value.Result{Status: value.Returned, Value: items[0]}
	}
	return value.Result{Status: value.Raised, Exception: value.Exception{Class: items[0].Text(), Message: items[1]}}
}
