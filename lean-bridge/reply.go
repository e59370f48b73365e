package bridge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// This file reads what comes back from a host. The host runs the user's native code, which can overwrite anything in
// it. So the shape of a reply is checked before any part of it is used, and a wrong shape is an error, never a panic.

var errMalformedReply = errors.New("malformed reply from its host")

// readAnswer fills in an outcome that value.NewOutcomes made. A case that was not run stays Skipped.
func readAnswer(answer process.Answer, outcome *value.Outcome) error {
	if answer.Exit != nil && answer.Exit.Garbled {
		return errMalformedReply
	}
	if answer.Exit != nil {
		*outcome.Last() = resultOfExit(*answer.Exit)
		return nil
	}
	if answer.Reply == "" {
		return nil
	}
	return outcome.UnmarshalWire(answer.Reply)
}

// resultOfExit returns the result for a case that ended its host.
func resultOfExit(exit process.Exit) value.Result {
	switch {
	case exit.TimedOut:
		return value.Result{Status: value.TimedOut}
	case ranOutOfMemory(exit):
		return value.Result{Status: value.OutOfMemory, Detail: describeExit(exit)}
	case exit.Signal == "SIGSEGV":
		return value.Result{Status: value.Crashed, Detail: "stack overflow or bad memory access (SIGSEGV)"}
	}
	return value.Result{Status: value.Crashed, Detail: describeExit(exit)}
}

// describeExit returns the last words of a host, and how it ended.
func describeExit(exit process.Exit) string {
	return strings.TrimSpace(exit.Stderr + " (" + exit.String() + ")")
}

// outOfMemoryPhrases are what Lean's runtime and GMP print before they abort on a number or a list that is too large.
// They give no other sign of the cause.
var outOfMemoryPhrases = []string{
	"out of memory", "bad_alloc", "Cannot allocate", "Cannot reallocate", "too big", "overflow in mpz",
}

func ranOutOfMemory(exit process.Exit) bool {
	// SIGKILL comes from the kernel when memory is short, and GMP reports an overflow by SIGFPE.
	if exit.Signal == "SIGKILL" || exit.Signal == "SIGFPE" {
		return true
	}
	return slices.ContainsFunc(outOfMemoryPhrases, func(phrase string) bool {
		return strings.Contains(exit.Stderr, phrase)
	})
}

// fieldsOf returns the items of a value in a reply that must have this many. what names the value for the error.
func fieldsOf(v value.Value, count int, what string) ([]value.Value, error) {
	fields := v.Items()
	if len(fields) != count {
		return nil, fmt.Errorf("%w: %s has %d fields, and not %d", errMalformedReply, what, len(fields), count)
	}
	return fields, nil
}

// decodeResult reads a result that the library sends inside a value. raised is None if the call returned.
func decodeResult(returned, raised, warnings value.Value) (value.Result, error) {
	result := value.Result{Status: value.Returned, Value: returned}
	if raised.Kind() != value.None {
		exception, err := decodeException(raised)
		if err != nil {
			return value.Result{}, err
		}
		result = value.Result{Status: value.Raised, Exception: exception}
	}
	for _, pair := range warnings.Items() {
		warning, err := decodeException(pair)
		if err != nil {
			return value.Result{}, err
		}
		result.Warnings = append(result.Warnings, warning)
	}
	return result, nil
}

// decodeException reads the pair of a class and a message.
func decodeException(pair value.Value) (value.Exception, error) {
	fields, err := fieldsOf(pair, 2, "an exception")
	if err != nil {
		return value.Exception{}, err
	}
	class, err := decodeText(fields[0], "the class of an exception")
	if err != nil {
		return value.Exception{}, err
	}
	return value.Exception{Class: class, Message: fields[1]}, nil
}

func encodeException(e value.Exception) value.Value {
	return newTuple(value.NewText(value.Str, e.Class), e.Message)
}

// decodeText returns the text of a value in a reply that must be a str. what names the value for the error.
func decodeText(v value.Value, what string) (string, error) {
	if v.Kind() != value.Str {
		return "", fmt.Errorf("%w: %s is no str", errMalformedReply, what)
	}
	return v.Text(), nil
}
