// Package example keeps a few simple inputs of a clause, and words them for a report.
package example

import (
	"cmp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/audit/object"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Most is how many inputs are kept to show one thing about a clause. A report shows one, and the rest are for running
// again, where some may prove not to show it.
const Most = 20

// Example is an input of a clause. If the clause was false there, Where gives its variables, as in " where n = 1".
type Example struct {
	Input value.Input
	Where string
}

// Few has the simplest examples that were added, the simplest first, in whatever order they came.
type Few []Example

// Add takes in an input. The assignment is empty unless the clause was false on it.
func (f *Few) Add(clause *bridge.Clause, in value.Input, assignment []string) {
	place, isKnown := slices.BinarySearchFunc(*f, in, func(old Example, in value.Input) int {
		return simplestFirst(old.Input, in)
	})
	if isKnown || place >= Most {
		return
	}
	added := Example{Input: in}
	if len(assignment) > 0 {
		added.Where = " where " + Equations(clause, in, assignment)
	}
	all := slices.Insert(*f, place, added)
	*f = all[:min(len(all), Most)]
}

// ShortestFirst orders inputs by the length of their encodings, and then by those.
func ShortestFirst(a, b value.Input) int {
	return cmp.Or(len(a.Wire())-len(b.Wire()), strings.Compare(a.Wire(), b.Wire()))
}

// simplestFirst is ShortestFirst, but it also puts 1 before 1000, whose encodings are equally long.
func simplestFirst(a, b value.Input) int {
	if len(a.Wire()) != len(b.Wire()) {
		return ShortestFirst(a, b)
	}
	textA, textB := strings.Join(a.Literals(), ","), strings.Join(b.Literals(), ",")
	return cmp.Or(len(textA)-len(textB), strings.Compare(textA, textB), ShortestFirst(a, b))
}

// Equations gives the values of the variables with which a clause is false on an input, as in "a = 1, b = -2".
func Equations(clause *bridge.Clause, in value.Input, assignment []string) string {
	var equations []string
	for i, term := range assignment {
		variable := clause.Variables[i]
		// Lean cannot print every value, such as a function. Python's form of it then stands in.
		slot := slices.Index(clause.Slots, variable)
		switch {
		case slices.Contains(clause.States, slot):
			term += " (after `" + object.Text(in.Args()[slot]) + "`)"
		case term == "_" && slot >= 0:
			term = in.Literals()[slot]
		}
		equations = append(equations, variable+" = "+term)
	}
	return strings.Join(equations, ", ")
}
