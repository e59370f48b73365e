package task

// This file keeps CPython from answering for submitted code. That code may assume only what the reference's does.

import (
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Assumption lists the callees that the code of one model may assume.
type Assumption struct {
	Model string `json:"model"`
	// Callees are the Lean names of those that the reference assumes.
	Callees []string `json:"callees"`
}

// assumptionsOf returns those of the models that have any.
func assumptionsOf(models []*bridge.Model) []Assumption {
	var assumptions []Assumption
	for _, m := range models {
		var names []string
		for _, c := range m.Callees {
			names = append(names, c.Name)
		}
		if len(names) > 0 {
			assumptions = append(assumptions, Assumption{Model: m.Name, Callees: names})
		}
	}
	return assumptions
}

// addedCallee returns a callable that submitted code assumes and the reference does not, or "".
func addedCallee(submitted, reference *bridge.Model) string {
	for _, callable := range submitted.Sketch.Callees {
		if !slices.Contains(reference.Sketch.Callees, callable) {
			return callable
		}
	}
	return ""
}
