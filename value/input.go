package value

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Step is one call.
type Step struct {
	// Args is the Tuple of its positional arguments.
	Args Value `json:"args"`
}

// Input is what a side answers. It has one step: a call, or a call sequence, whose
// arguments are those that make the object and then the List of its Statements.
type Input struct {
	Steps []Step
}

// Call returns the input that is one call with these arguments.
func Call(args ...Value) Input {
	return Input{Steps: []Step{{Args: NewContainer(Tuple, args...)}}}
}

// Args returns the arguments of the input's first step.
func (in Input) Args() []Value {
	if len(in.Steps) == 0 {
		return nil
	}
	return in.Steps[0].Args.Items()
}

// Literals returns a Python expression for each of Args.
func (in Input) Literals() []string {
	literals := []string{}
	for _, arg := range in.Args() {
		literals = append(literals, arg.String())
	}
	return literals
}

// Wire returns the bytes in which the input travels to a worker. They are the
// same for two inputs exactly when the inputs are.
func (in Input) Wire() string {
	wire := ""
	for _, step := range in.Steps {
		wire += step.Args.wire
	}
	return wire
}

// inputVersion numbers the stored form of an input. Every version that was ever written must stay readable.
const inputVersion = 1

type storedInput struct {
	Version int    `json:"version"`
	Steps   []Step `json:"steps"`
}

// MarshalJSON returns the versioned form in which inputs are stored.
func (in Input) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedInput{Version: inputVersion, Steps: in.Steps})
}

// UnmarshalJSON reads what MarshalJSON wrote, in this release or an earlier one.
func (in *Input) UnmarshalJSON(data []byte) error {
	var s storedInput
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if s.Version != inputVersion {
		return fmt.Errorf("a stored input has version %d, and this leandiff reads version %d", s.Version, inputVersion)
	}
	if len(s.Steps) != 1 || s.Steps[0].Args.Kind() != Tuple {
		return errors.New("a stored input is not one call with a tuple of arguments")
	}
	in.Steps = s.Steps
	return nil
}

// Variant selects another way for a side to answer. The zero Variant is the usual one.
type Variant struct {
	// Feedback asks the side to say what each input reaches.
	Feedback bool
	// WholePath makes CPython's feedback hold all that each input reaches, and not only what is new. It is slow.
	WholePath bool
	// FailAllocations has CPython answer with the List of the states that failing each allocation
	// in turn leaves the first argument in, and a model with the List of those that it allows.
	FailAllocations bool
	// Mutant, if positive, is the number of the wrong copy that answers in a model's place.
	Mutant int
}

// Request asks a side for the outcomes of a batch of inputs.
type Request struct {
	Inputs []Input
	Variant
	// Convention, unless empty, says how CPython is passed an input's arguments. docs/protocol.md has its form.
	Convention string
	// Lane numbers a series of requests that one process should answer, so that
	// what it remembers does not depend on how many run at once.
	Lane int
	// Timeout is how long one input may take.
	Timeout time.Duration
	// Alone runs the batch in a process that has run nothing else.
	Alone bool
	// MaxStops, if positive, is how many inputs may crash or time out before the
	// rest of the batch is Skipped. Each costs a new process, or a timeout.
	MaxStops int
	// Charge, if set, is told of the batch's work by a side that can count it. Work is a nominal time: it comes of
	// counting what was done, so it is the same on a busy machine. A crash or a timeout counts for the Timeout.
	Charge func(work time.Duration)
}
