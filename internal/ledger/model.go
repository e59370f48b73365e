// Package ledger works out each function's step from the evidence about its models.
//
// A Scope lists the functions that count. It comes from an interpreter's public callables, or from coverage tables.
// Compute matches each model to a function of the scope, and gives the function the step of its least advanced model.
// A helper, which is a function that a model cites and its passing run reached, counts as tested if it has no model
// of its own.
//
// The package starts no process and opens no database. Package survey gathers what it needs.
package ledger

import (
	"slices"

	"github.com/leandiff/leandiff/internal/gap"
)

// Step is how far a function has come. Each step needs those before it.
type Step string

// The steps, in order.
const (
	Todo     Step = "todo"
	Copied   Step = "copied"
	Tested   Step = "tested"
	Settled  Step = "settled"
	Reviewed Step = "reviewed"
)

var stepOrder = []Step{Todo, Copied, Tested, Settled, Reviewed}

// rank is 0 for Todo, and one more for each step after it.
func (s Step) rank() int { return slices.Index(stepOrder, s) }

// Model is what today's evidence says of one target.
type Model struct {
	// Name is its full Lean name, and Callable the dotted name of what it stands for.
	Name     string `json:"model"`
	Callable string `json:"name"`
	// Methods are the callables of its methods, if it makes an object. They share its step.
	Methods []string `json:"methods,omitempty"`
	// Callees are the callables that it assumes.
	Callees []string `json:"callees,omitempty"`
	// Role is mirror or promise.
	Role string `json:"role"`
	// IsTwin is set if it stands for a pure-Python twin, which is another function than the C one of its name.
	IsTwin bool `json:"twin,omitempty"`
	// IsUsers is set if its callable is in the user's own Python, and so in no scope.
	IsUsers bool   `json:"users,omitempty"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	// Step is never Todo.
	Step Step `json:"step"`
	// Why says what keeps it from the next step, and Next is the command that goes on. Both are empty at the last step.
	Why  string `json:"why,omitempty"`
	Next string `json:"next,omitempty"`
	// IsFailing is set if its evidence is current, and is a failure or a rejection.
	IsFailing bool `json:"failing,omitempty"`
	// IsPartial is set if its current run has Gaps. They do not change its step.
	IsPartial bool      `json:"partial,omitempty"`
	Gaps      []gap.Gap `json:"gaps,omitempty"`
	// IsDetermined is set if its current audit has a proof that its statements allow no other function.
	IsDetermined bool `json:"determined,omitempty"`
	// Source is the function of CPython's that its docstring names, if it names one.
	Source *Place `json:"source,omitempty"`
	// Helpers are the functions that it cites, and that the inputs of its passing run reached.
	Helpers []Place `json:"helpers,omitempty"`
	// Review is the current review that counts, if there is one. It may be a rejection.
	Review *Review `json:"review,omitempty"`

	// assumptions are those of Callees that have no tested model. Compute sets them.
	assumptions []assumption
}

// Place says where a function is in CPython's source. Evidence keys hash its JSON, so its fields stay as they are.
type Place struct {
	// File is its path in that source, such as Lib/textwrap.py or Objects/longobject.c. It is empty if unknown.
	File string `json:"file"`
	// Name is its qualified name within the file.
	Name string `json:"name"`
	// Line is 0 if it is not known.
	Line int `json:"line,omitempty"`
}

// Review is what the ledger shows of a review.
type Review struct {
	IsAccepted      bool   `json:"accepted"`
	Reviewer        string `json:"reviewer"`
	IsModelLabelled bool   `json:"modelLabelled,omitempty"`
	Reason          string `json:"reason"`
	// Mirror, Property and Settled are the reviewer's answers: "yes", "no" or "-".
	Mirror   string `json:"mirror"`
	Property string `json:"property"`
	Settled  string `json:"settled"`
}

// Decides reports whether the model is one of those that decide a function's step.
func (m *Model) Decides(f Function) bool { return slices.Contains(f.deciding, m) }
