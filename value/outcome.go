package value

import (
	"slices"
	"strings"
)

// Status says how a step ended. The numbers are stored, so they never change.
type Status uint8

// The ways in which a step can end.
const (
	Skipped     Status = iota // it was not run
	Returned                  // with Result.Value
	Raised                    // with Result.Exception
	Outside                   // the input is outside the model's domain
	GaveUp                    // the model answered PyErr.limit
	Undefined                 // the model answered PyErr.undefined
	Panicked                  // the model panicked
	Crashed                   // the process died
	TimedOut                  // it did not return in time
	OutOfMemory               // it ran out of memory, or of Python's recursion depth
	TooLarge                  // it returned more than MaxOutcome bytes, or 100 levels
	Refused                   // it would have reached the network, another process or the user's files
	Declined                  // a script or its driver failed on the input by its own fault
	Garbled                   // a driver wrote something that is no outcome
)

// Asleep is the Detail of a step that timed out while it waited, and not while it worked.
const Asleep = "it was waiting"

// MaxOutcome is the size in bytes above which a worker does not send an outcome.
const MaxOutcome = 1 << 20

// Answered reports whether the step returned or raised.
func (s Status) Answered() bool { return s == Returned || s == Raised }

// Exception is an exception or a warning.
type Exception struct {
	// Class is the exact class's name. CPython gives its module unless it is built in.
	Class string `json:"class"`
	// Message is str(e) as a Str, or None where a model leaves it unchecked.
	Message Value `json:"message"`
	// Instance is the exception as an instance of a Pyclass, if its class is one. A model that gives it has no Message.
	Instance Value `json:"instance,omitzero"`
}

// String returns the exception on one line.
func (e Exception) String() string {
	text := e.Class
	switch {
	case e.Message.Kind() == Str:
		text += "(" + e.Message.String() + ")"
	case e.Instance == Value{}:
		text += " (any message)"
	}
	if attributes := attributesOf(e.Instance); attributes != "" {
		text += " with " + attributes
	}
	return text
}

// Result is what one step did.
type Result struct {
	Status    Status      `json:"status"`
	Value     Value       `json:"value,omitzero"`
	Exception Exception   `json:"exception,omitzero"`
	Warnings  []Exception `json:"warnings,omitempty"`
	// After is the Tuple of arguments afterwards, or no value if none changed.
	After Value `json:"after,omitzero"`
	// Detail says why a step panicked, crashed or was refused, in the side's own words. For an
	// exception, it names the Python function that ran into it without meaning to, if one did.
	// It is stored, and some details are hashed into findings' ids, so their texts stay as they are.
	Detail string `json:"detail,omitempty"`
}

// Clone returns a copy that shares no memory with the reply that r was read from.
func (r Result) Clone() Result {
	r.Value = r.Value.detached()
	r.Exception = r.Exception.detached()
	r.After = r.After.detached()
	r.Detail = strings.Clone(r.Detail)
	r.Warnings = slices.Clone(r.Warnings)
	for i, warning := range r.Warnings {
		r.Warnings[i] = warning.detached()
	}
	return r
}

// detached returns a copy with memory of its own. A value that is cut from a reply keeps the whole frame alive.
func (v Value) detached() Value { return Value{wire: strings.Clone(v.wire)} }

func (e Exception) detached() Exception {
	return Exception{Class: strings.Clone(e.Class), Message: e.Message.detached(), Instance: e.Instance.detached()}
}

// Aspect is a part of a result. The numbers are stored, so they never change.
type Aspect int

// The parts in which two results can differ.
const (
	AspectResult    Aspect = 1 // the value, or the exception's class or attributes
	AspectMessage   Aspect = 2 // the exception's message
	AspectArguments Aspect = 3 // the arguments afterwards
	AspectWarnings  Aspect = 4
)

// Outcome is a side's answer to an input.
type Outcome struct {
	// Steps has a result for a call. For a call sequence it has one for the making of the object, and one
	// for each statement that was begun; those before a crash or a timeout are Skipped.
	Steps []Result
	// Feedback tells what the input reached. No verdict depends on it.
	Feedback Feedback
}

// NewOutcomes returns n outcomes of one Skipped step each, in two allocations.
func NewOutcomes(n int) []Outcome {
	outcomes := make([]Outcome, n)
	results := make([]Result, n)
	for i := range outcomes {
		// With a capacity of one, a further step cannot overwrite the next outcome's.
		outcomes[i].Steps = results[i : i+1 : i+1]
	}
	return outcomes
}

// Last returns the result that the input ended with.
func (o Outcome) Last() *Result { return &o.Steps[len(o.Steps)-1] }

// statusPhrases says what happened to a step that neither returned nor raised.
var statusPhrases = map[Status]string{
	Skipped:     "was not run",
	Outside:     "is outside the domain",
	GaveUp:      "gave up (PyErr.limit)",
	Undefined:   "predicts undefined behaviour",
	Panicked:    "panicked",
	Crashed:     "crashed",
	TimedOut:    "did not return",
	OutOfMemory: "ran out of memory",
	TooLarge:    "returned a value too large to compare",
	Refused:     "was refused",
	Declined:    "gave no outcome",
	Garbled:     "gave a malformed answer",
}

// String returns the result on one line.
func (r Result) String() string {
	text := statusPhrases[r.Status]
	switch {
	case r.Status == Returned:
		text = r.Value.String()
	case r.Status == Raised:
		text = "raises " + r.Exception.String()
	case r.Detail != "":
		text += ": " + strings.Join(strings.Fields(r.Detail), " ")
	}
	for _, warning := range r.Warnings {
		text += ", warns " + warning.String()
	}
	if r.After != (Value{}) {
		text += ", leaves the arguments as (" + joined(r.After.Items()) + ")"
	}
	return text
}
