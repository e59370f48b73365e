package findings

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/usercode"
	"github.com/leandiff/leandiff/value"
)

// Target names what a run tests. Its JSON is hashed into the ids of findings, so it must not change.
type Target struct {
	// Name is the callable, and Model the full Lean name of its model.
	Name  string `json:"name" yaml:"name"`
	Model string `json:"model" yaml:"model"`
}

// Finding is one cause of failure of a target.
type Finding struct {
	ID string
	Target
	// Kind says who is suspected, and Cause how the sides differ. The wording of both is hashed into the ID.
	Kind, Cause string
	// Input is the smallest input found, and Original the one that it was shrunk from.
	Input, Original value.Input
	// Count is how many inputs hit it in the last run that met it.
	Count int
	Details
	// Open is false once it no longer fails.
	Open bool
	// Sources has the files of a differential script by name, for its reproducer to carry. They are not stored.
	Sources map[string]string
	// UserCode is the user's own Python that its reproducer needs. It is not stored either.
	UserCode usercode.Code
}

// Details are what a reproducer and a record need of a finding. They are stored as JSON.
type Details struct {
	// File and Line say where the model is attached.
	File string `json:"file"`
	Line int    `json:"line"`
	// Call is the model's `call` option, and Modules the modules that the callable needs.
	Call       string   `json:"call,omitempty"`
	Modules    []string `json:"modules,omitempty"`
	PromisedBy string   `json:"promised_by,omitempty"`
	// Convention says which arguments go by keyword, and is empty if all go by position. docs/protocol.md has its form.
	Convention string `json:"convention,omitempty"`
	Stage
	// IsMinor is set if twins differ only on an argument of a wrong type.
	IsMinor bool `json:"minor,omitempty"`
	// Expected is the model's result, Observed CPython's, and Aspect where they differ.
	Expected value.Result `json:"expected"`
	Observed value.Result `json:"observed"`
	Aspect   value.Aspect `json:"aspect,omitempty"`
	// Falsehood is set in a finding of the kind property.
	Falsehood *Falsehood `json:"falsehood,omitempty"`
	// OnlyFailing has the lines of CPython that its inputs ran and no passing one did. It is nil if none is known.
	OnlyFailing *source.Contrast `json:"only_failing,omitempty"`
	// Python is the interpreter's version and build.
	Python string `json:"python"`
	// Timeout and Memory are the limits on one input.
	Timeout time.Duration `json:"timeout_ns"`
	Memory  int64         `json:"memory_bytes"`
}

// Stage says how CPython was run. One run of a target may have several.
type Stage struct {
	// Against is "twin", "version" or "allocator" where CPython was compared with one of those, and with no model.
	Against string `json:"against,omitempty" yaml:"against,omitempty"`
	// Sequence is set if the input is a call sequence, and Terminal if its first argument is typed.
	Sequence bool `json:"sequence,omitempty" yaml:"sequence,omitempty"`
	Terminal bool `json:"terminal,omitempty" yaml:"terminal,omitempty"`
	// Lazy is set if the first argument is the number of steps to take of the iterator that the call returns.
	Lazy bool `json:"lazy,omitempty" yaml:"lazy,omitempty"`
	// OnTwin is set if the twin answered for CPython.
	OnTwin          bool `json:"on_twin,omitempty" yaml:"on_twin,omitempty"`
	FailAllocations bool `json:"fail_allocations,omitempty" yaml:"fail_allocations,omitempty"`
	// Script is set if the input is a case of a differential script, which answered for CPython.
	Script bool `json:"script,omitempty" yaml:"script,omitempty"`
	// Property names the statement that made the calls, if one did.
	Property string `json:"property,omitempty" yaml:"property,omitempty"`
}

// NewID returns an id for the finding. It depends on no run and no machine, so
// two people who find one fault mostly give it one id.
func (f *Finding) NewID() string {
	// Ids name users' records and dismissals, so what is hashed must stay the same to the byte: this list, the JSON of
	// a Target and of a value.Input, the names of the kinds, and the wording of every cause.
	text, _ := json.Marshal([]any{f.Target, f.Kind, f.Cause, f.Input, f.Call}) // These always encode.
	return idOf(text)
}

// idOf returns the first four bytes of a text's hash, in hex.
func idOf(text []byte) string {
	return fmt.Sprintf("%.4x", sha256.Sum256(text))
}
