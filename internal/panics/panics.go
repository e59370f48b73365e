// Package panics turns a panic into an error, so that a bug met in one trial does not end the process.
//
// A panic can be recovered only in its own goroutine, and errgroup does not do so. Every goroutine that does a
// trial's work therefore needs Recover or Guard.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Error is a panic that was recovered.
type Error struct {
	// Value is what panic was called with.
	Value any
	// Stack is that of the goroutine which panicked.
	Stack string
}

func (e *Error) Error() string {
	return fmt.Sprintf("panic: %v\n  this is a bug in leandiff; please report it with this stack\n%s", e.Value, e.Stack)
}

// Recover stops a panic, and stores it in *err as an *Error. It works only when it is itself the deferred call:
//
//	defer panics.Recover(&err)
func Recover(err *error) {
	if recovered := recover(); recovered != nil {
		*err = &Error{Value: recovered, Stack: string(debug.Stack())}
	}
}

// Guard returns a function that calls f, and returns a panic of f's as an *Error:
//
//	group.Go(panics.Guard(func() error { ... }))
func Guard(f func() error) func() error {
	return func() (err error) {
		defer Recover(&err)
		return f()
	}
}
