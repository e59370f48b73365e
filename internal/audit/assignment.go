package audit

import (
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// fillerCount is how many fillers are drawn for a clause that has not been run yet.
const fillerCount = 64

func (a *Auditor) drawFillers(clause *bridge.Clause) []value.Input {
	config := generators.Config{Params: a.object.Params(clause), Seed: a.Options.Seed, Wanted: fillerCount}
	return generators.New(config).Draw(fillerCount)
}

// inputsFromSamples returns inputs on which a clause calls the model on the samples, and so reaches far into it.
func (a *Auditor) inputsFromSamples(clause *bridge.Clause) []value.Input {
	const partialsPerSample = 2
	fillers := a.drawFillers(clause)
	if a.object != nil {
		var inputs []value.Input
		for i, partial := range a.object.Seeding(clause) {
			inputs = append(inputs, checker.Complete([]checker.Partial{partial}, fillers, i, 1)...)
		}
		return inputs
	}
	var inputs []value.Input
	for i, sample := range a.samples {
		partials := lists.First(a.Runner.Reaching(clause, sample.Input), partialsPerSample)
		inputs = append(inputs, checker.Complete(partials, fillers, i, 1)...)
	}
	return inputs
}

// Supplied returns inputs that have a user's values, by the index of their clause. Some of the values are in the
// order of the statement's variables, and some are by name.
func (a *Auditor) Supplied(
	statement *bridge.Statement, inOrder []value.Value, byName map[string]value.Value,
) (map[int][]value.Input, error) {
	for name := range byName {
		if !mayHaveVariable(statement, name) {
			return nil, fmt.Errorf("the statement has no variable %s", name)
		}
	}
	given := map[int][]value.Input{}
	for i, clause := range statement.Clauses {
		assigned, err := assign(clause, inOrder, byName)
		if err != nil {
			return nil, err
		}
		given[i] = checker.Complete([]checker.Partial{assigned}, a.drawFillers(clause), 0, fillerCount)
	}
	return given, nil
}

// mayHaveVariable is true of any name if a clause cannot be run, since the variables of that clause are not known.
func mayHaveVariable(statement *bridge.Statement, name string) bool {
	return slices.ContainsFunc(statement.Clauses, func(c *bridge.Clause) bool {
		return c.NotRunnable != "" || slices.Contains(c.Slots, name) || slices.Contains(c.Variables, name)
	})
}

// assign gives a user's values to those of a clause's variables that are drawn. A name wins over a position.
func assign(clause *bridge.Clause, inOrder []value.Value, byName map[string]value.Value) (checker.Partial, error) {
	drawn := lists.Filter(clause.Variables, func(name string) bool { return slices.Contains(clause.Slots, name) })
	assigned := make(checker.Partial, len(clause.Params))
	for slot, param := range clause.Params {
		name := clause.Slots[slot]
		v, isGiven := byName[name]
		position := slices.Index(drawn, name)
		if !isGiven && position >= 0 && position < len(inOrder) {
			v = inOrder[position]
			isGiven = true
		}
		if isGiven && slices.Contains(clause.States, slot) {
			return nil, fmt.Errorf("%s is an object, which is always drawn; name only the other variables", name)
		}
		if isGiven && !param.Contains(v) {
			return nil, fmt.Errorf("%s must be %s, within the model's domain", name, param)
		}
		assigned[slot] = v
	}
	return assigned, nil
}
