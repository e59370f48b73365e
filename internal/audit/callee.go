package audit

import (
	"slices"
	"strings"

	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// WhyUnrefuted returns the note for a false statement about a model, which Lean could not refute.
func WhyUnrefuted(statement string, model *bridge.Model) string {
	note := "Lean could not refute " + statement + " by computing"
	var callables []string
	for _, c := range model.Callees {
		callables = append(callables, c.Callable)
	}
	if len(callables) == 0 {
		return note + ", so its refutation must be written by hand"
	}
	slices.Sort(callables)
	return note + ", and it cannot evaluate an assumed callee (" + strings.Join(slices.Compact(callables), ", ") +
		"); if the counterexample rests on one's answer there is no refutation, so keep the statement as a `def : Prop`"
}
