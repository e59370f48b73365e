// Package callee has CPython answer for the callees that a model assumes.
//
// Say that a model of list.__repr__ calls this on each of its strs:
//
//	@[cpython "repr"] opaque pyRepr : PyStr → PyStr
//
// On the input ['a'], its host sends the question "repr", ('a',). An [Answerer] looks that up in what it remembers, and
// else asks a worker that only calls repr. It sends back ["'a'"]. The host does the same for all the inputs of a batch
// at once, so that a trip to CPython has hundreds of questions.
//
// Three things end a trial in an [Error], since no outcome could be trusted after them:
//
//   - the model gets an answer that the callee's type cannot hold, or none (rejection.go)
//   - the callee is the model's own callable, or enters it (python.go)
//   - it gives one call two answers (python.go)
//
// The package starts no process. Package binding starts the workers, and package bridge speaks to the host.
package callee

import (
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Callee is a Lean declaration that CPython answers for.
type Callee struct {
	// Name is its full Lean name, and Callable the dotted name of what it stands for.
	Name, Callable string
	// File and Line say where it is declared. They are empty for one of the library's.
	File string
	Line int
	// IsAssumed is set if the model can reach it, and not only a statement about the model.
	IsAssumed bool
}

// Caller is the model whose code asks.
type Caller struct {
	Name, File string
	Line       int
}

// Error says that a callee cannot answer for a model. Its text starts with the callee's line, if the user wrote it.
type Error struct {
	Caller Caller
	Callee Callee
	// Reason says what is wrong, and Remedy what to do.
	Reason, Remedy string
}

func (e *Error) Error() string {
	model, c := e.Caller, e.Callee
	if c.File == "" {
		return fmt.Sprintf("%s:%d: model %s: callee %s: %s\n  %s",
			model.File, model.Line, model.Name, c.Name, e.Reason, e.Remedy)
	}
	return fmt.Sprintf("%s:%d: callee %s, of model %s at %s:%d: %s\n  %s",
		c.File, c.Line, c.Name, model.Name, model.File, model.Line, e.Reason, e.Remedy)
}

// maxShown is how many characters of a call, or of its result, a message has.
const maxShown = 200

func shortened(text string) string {
	runes := []rune(text)
	if len(runes) > maxShown {
		return string(runes[:maxShown]) + "..."
	}
	return text
}

// callText returns a call as Python would have it.
func callText(callable string, input value.Input) string {
	return callable + "(" + shortened(strings.Join(input.Literals(), ", ")) + ")"
}

// resultText says what a call did, to follow the call in a sentence.
func resultText(result value.Result) string {
	result = value.Result{
		Status: result.Status, Value: result.Value, Exception: result.Exception, Detail: result.Detail,
	}
	if result.Status == value.Returned {
		return "returns " + shortened(result.String())
	}
	return shortened(result.String())
}
