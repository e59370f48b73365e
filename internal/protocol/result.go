package protocol

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// What value.Result.Detail holds depends on the status:
//
//	Raised       the Python function that ran into the exception without meaning to, if one did
//	TimedOut     value.Asleep, if the step was waiting
//	OutOfMemory  the class of the exception if the worker caught one, and else how the worker ended
//	TooLarge     nothing, unless an iterator in the value did not end
//	Crashed      how the process ended: for CPython, a signal's name or "exit code 3"
//
// These texts are stored in databases and records, and those of Raised and Crashed are hashed into findings' ids. So
// they stay as they are, and the functions of this file are the way to ask about them.

// limitErrors are the exceptions by which CPython says that it has run out of memory or of stack.
var limitErrors = []string{"MemoryError", "RecursionError"}

// faultSignals are the signals that come of a fault in native code.
var faultSignals = []string{"SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL", "SIGFPE"}

// IsLimitError reports whether an exception of this class says that CPython ran out of memory or of stack.
func IsLimitError(class string) bool { return slices.Contains(limitErrors, class) }

// LimitResult returns the result of a step that raised such an exception.
func LimitResult(class string) value.Result {
	return value.Result{Status: value.OutOfMemory, Detail: class}
}

// DiedOfMemory reports whether a step ran out of memory and took its worker with it.
// A worker that caught MemoryError or RecursionError lives on.
func DiedOfMemory(r *value.Result) bool {
	return r.Status == value.OutOfMemory && !IsLimitError(r.Detail)
}

// DiedOfFault reports whether CPython died of a fault in native code, and not by an exit or by a signal from outside.
func DiedOfFault(r *value.Result) bool {
	return r.Status == value.Crashed && slices.Contains(faultSignals, r.Detail)
}

// WasAsleep reports whether a step timed out while it waited, and not while it worked.
func WasAsleep(r *value.Result) bool {
	return r.Status == value.TimedOut && r.Detail == value.Asleep
}

// MaxItems is how many items a worker takes from an iterator that a call returns. It is MAX_ITEMS in observe.py.
const MaxItems = 200_000

// IsEndless reports whether a step returned an iterator that had not ended after MaxItems items.
func IsEndless(r *value.Result) bool {
	return r.Status == value.TooLarge && r.Detail != ""
}

// EndlessRemedy tells a modeller what to do about such an iterator.
const EndlessRemedy = "a model of an endless iterator returns `PyLazy α`, as docs/iterators.md shows"

// LeakedIn returns the Python function that ran into a step's exception without meaning to, or "".
func LeakedIn(r *value.Result) string {
	if r.Status != value.Raised {
		return ""
	}
	return r.Detail
}
