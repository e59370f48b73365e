package ledger

import "github.com/leandiff/leandiff/internal/coverage"

// Membership says whether a function counts in the shares.
type Membership string

// Only a function that is Inside counts. One that is Outside is known only from a model or its run.
const (
	Inside   Membership = "in"
	Excluded Membership = "excluded"
	Outside  Membership = "outside"
)

// Function is a line of the ledger.
type Function struct {
	Name   string `json:"name"`
	Module string `json:"module"`
	// File and Line are its place in CPython's source, if that is known.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Step Step   `json:"step"`
	// IsFailing is set if a model that decides its step is failing.
	IsFailing bool `json:"failing,omitempty"`
	// IsPartial is set if one of those models has a gap. A helper is partial if each model that tests it is.
	IsPartial bool `json:"partial,omitempty"`
	// IsDetermined is set if all of those models are.
	IsDetermined bool       `json:"determined,omitempty"`
	Scope        Membership `json:"scope"`
	// Exclusion is the note of a table that excludes it.
	Exclusion string `json:"exclusion,omitempty"`
	// IsClaimed is set if a table calls it modelled. That is no evidence.
	IsClaimed bool `json:"claimed,omitempty"`
	// Models are the Lean names of those that decide its step.
	Models []string `json:"models,omitempty"`
	// Through, for a function with no model, are the callables whose passing runs reached it.
	Through []string `json:"through,omitempty"`

	// all are its models, and deciding those of them that count.
	all, deciding []*Model
	// endLine is the last line of its source, if the scope knows it.
	endLine int
	// callable and method are what put it in the scope, if they did.
	callable *Callable
	method   *coverage.Method
}

// AllModels returns its models, with those that do not decide its step.
func (f *Function) AllModels() []*Model { return f.all }

// isKnownByCName reports whether it goes by its name and file in C, and not by those of a callable.
func (f *Function) isKnownByCName() bool {
	return f.callable == nil && f.File != "" && !isPython(f.File)
}

// placeInC gives it the place of its callable's C, if that is known. It returns the name that it has there, or "" if
// that function is not the callable's alone.
func (f *Function) placeInC() (name string) {
	if f.callable == nil || f.callable.Native == nil {
		return ""
	}
	f.File = f.callable.Native.File
	f.Line = f.callable.Native.Line
	if !f.callable.ownsNative() {
		return ""
	}
	return f.callable.Native.Name
}

// Ledger is the step of every function.
type Ledger struct {
	Totals Totals `json:"totals"`
	// Modules are in the order of their names, and Functions in that of the scope, with those outside it last.
	Modules   []Totals   `json:"modules"`
	Functions []Function `json:"functions"`
	Models    []*Model   `json:"models"`

	scope *Scope
}
