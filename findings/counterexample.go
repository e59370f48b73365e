package findings

import (
	"fmt"

	"github.com/leandiff/leandiff/value"
)

// Falsehood is a statement that is false on CPython's answers, with the input that shows it.
type Falsehood struct {
	// Statement is its text, and Meaning is the same for statements that differ only in names.
	Statement string `json:"statement" yaml:"statement"`
	Meaning   string `json:"meaning" yaml:"meaning"`
	// Clause numbers the conjunct that is false, from 0, and Drawn is the JSON of its input.
	Clause int    `json:"clause" yaml:"clause"`
	Drawn  string `json:"drawn" yaml:"drawn"`
	// Where gives its variables' values, as Lean writes them.
	Where string `json:"where" yaml:"where"`
	// Refutation is a theorem that Lean has accepted, or is empty.
	Refutation string `json:"refutation,omitempty" yaml:"refutation,omitempty"`
	// Answers are those that make it false.
	Answers []Answer `json:"answers" yaml:"-"`
}

// Answer is what CPython gave for one call that a statement made.
type Answer struct {
	Name    string   `json:"name"`
	Call    string   `json:"call,omitempty"`
	Modules []string `json:"modules,omitempty"`
	OnTwin  bool     `json:"on_twin,omitempty"`
	Lazy    bool     `json:"lazy,omitempty"`
	// Convention is as in Details.
	Convention string       `json:"convention,omitempty"`
	Input      value.Input  `json:"input"`
	Result     value.Result `json:"result"`
	// Sequence is set if the input is a call sequence. The result is then that of its last step.
	Sequence bool `json:"sequence,omitempty"`
}

// ID returns an id for the finding that a false statement about a target is.
func (f *Falsehood) ID(target Target) string {
	// The id names a user's file in counterexamples/, so this text, and how Meaning is computed, must not change.
	return idOf(fmt.Appendf(nil, "%q %q %q", target.Name, target.Model, f.Meaning))
}

// counterexample is the layout of a kept counterexample's file.
type counterexample struct {
	ID        string     `yaml:"id"`
	File      string     `yaml:"file"`
	Call      string     `yaml:"call"`
	Observed  string     `yaml:"observed"`
	Falsehood *Falsehood `yaml:"counterexample"`
	Origin    *Origin    `yaml:"leandiff"`
}

// KeepCounterexample writes to dir a property finding's statement and input, and returns the file's path.
func KeepCounterexample(dir string, f *Finding) (string, error) {
	return writeDecision(replace, dir, f.ID, counterexample{
		ID:        f.ID,
		File:      f.File,
		Call:      f.Expression(),
		Observed:  f.ResultText(f.Observed),
		Falsehood: f.Falsehood,
		Origin:    originOf(f),
	})
}
