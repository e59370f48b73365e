// Package determined says what an audit reports of the proof that a model's statements allow no other function.
//
// The Lean library checks the user's determines% theorems, and tries to prove one itself where none counts. This
// package turns its answer into a part of the report, and into a problem for each theorem that is refused.
package determined

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Report says how a model is determined, or what is left to do. Its JSON is released.
type Report struct {
	// Statements name those that determine the model. If it is not determined, they name all that could count.
	Statements []string `json:"statements"`
	// By is the user's theorem that proves it. It is nil if the audit found the proof, or if there is none.
	By *Theorem `json:"by,omitempty"`
	// Refused are the user's determines% theorems that do not count.
	Refused []Theorem `json:"refused,omitempty"`
	// ToProve is a theorem for the user to paste and prove. It is empty where the audit doubts that it is true.
	ToProve string `json:"toProve,omitempty"`
	// WouldBe is set if open statements were assumed, and the model is determined once they are proven.
	WouldBe bool `json:"wouldBe,omitempty"`
}

// Theorem is a determines% of the user's.
type Theorem struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Reason says why it is refused.
	Reason string `json:"reason,omitempty"`
}

// Of reports whether some proofs determine their model, and how. No proof counts while any is doubted.
func Of(proofs *bridge.Proofs, isDoubted bool) (isDetermined bool, report *Report) {
	found := proofs.Determination
	isProven := found.IsProven && !isDoubted
	report = &Report{Statements: append([]string{}, found.Statements...), WouldBe: isProven && proofs.AssumesOpen}
	for _, t := range found.Theorems {
		theorem := Theorem{Name: t.Name, File: t.File, Line: t.Line, Reason: t.Refusal}
		if t.Standing != "proven" {
			theorem.Reason = "it is " + t.Standing
		}
		switch {
		case theorem.Reason != "":
			report.Refused = append(report.Refused, theorem)
		case isProven && report.By == nil:
			report.By = &theorem
		}
	}
	return isProven && !proofs.AssumesOpen, report
}

// Problems returns one for each theorem that is proven and refused. There is none if the model is determined anyway.
func Problems(found bridge.Determination) []difftest.Problem {
	if found.IsProven {
		return nil
	}
	var problems []difftest.Problem
	for _, theorem := range found.Theorems {
		if theorem.Refusal == "" {
			continue
		}
		problems = append(problems, difftest.Problem{
			Procedure: "determining-a-model",
			Subject:   theorem.Name,
			Witness:   theorem.Name + " does not show that the model is determined: " + theorem.Refusal,
			Remedy:    "prove it from properties that are proven, and that do not restate a definition",
		})
	}
	return problems
}

// Suggest sets ToProve, unless the model is determined or no statement could count.
func (r *Report) Suggest(proofs *bridge.Proofs) {
	if proofs.Determination.IsProven || len(r.Statements) == 0 {
		return
	}
	model := proofs.Models[0].Name
	name := model[strings.LastIndex(model, ".")+1:] + "_determined"
	if strings.HasSuffix(model, "»") {
		name = "determined"
	}
	r.ToProve = fmt.Sprintf("@[property] theorem %s :\n    determines%% %s [%s] := by\n  sorry",
		name, model, strings.Join(r.Statements, ", "))
}

// Caveat says why the theorem in ToProve may be false though the audit has passed, or is empty. The kernel does not
// know which instances Python can make, so the theorem speaks of them all.
func (r *Report) Caveat(model *bridge.Model) string {
	// A type of the library's has only valid instances, and no line of its own.
	mayBeInvalid := func(class bridge.Pyclass) bool {
		return class.IsDrawn && (class.File != model.File || class.Line != model.Line)
	}
	if r.ToProve == "" || model.Domain != "" || !slices.ContainsFunc(model.Pyclasses, mayBeInvalid) {
		return ""
	}
	return "determines% also speaks of instances that Python cannot make; if the statements leave those out, " +
		"give the model a domain that does too; see docs/classes.md#statements"
}

// AsIfProven returns some tested properties, with the open ones as if they were proven.
func AsIfProven(properties []*audit.Property) []*audit.Property {
	assumed := slices.Clone(properties)
	for i, property := range properties {
		if property.Standing != "open" {
			continue
		}
		statement := *property.Statement
		statement.Standing = "proven"
		proven := *property
		proven.Statement = &statement
		assumed[i] = &proven
	}
	return assumed
}
