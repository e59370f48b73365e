package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/generators"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// A clause's input has a value for each of its variables, and is seldom the model's input. To make the clause
// `f (xs ++ [x]) ≤ f ys` call f on [1, 2], either xs is [1] and x is 2, or ys is [1, 2]. Those are two partial
// assignments. The variables that each leaves unassigned take their values from fillers, which are whole inputs.

// partial has a value for some of a clause's variables. The others have no value.
type partial = []value.Value

// fillerCount is how many fillers are drawn for a clause that has not been run yet.
const fillerCount = 64

func (a *Auditor) drawFillers(clause *bridge.Clause) []value.Input {
	config := generators.Config{Params: clause.Params, Seed: a.Options.Seed, Wanted: fillerCount}
	return generators.New(config).Draw(fillerCount)
}

// complete returns up to count inputs for each partial assignment. Their fillers are evenly spread, from the one at
// an offset. Callers vary the offset, so that between them they use all the fillers.
func complete(partials []partial, fillers []value.Input, offset, count int) []value.Input {
	var inputs []value.Input
	for _, assigned := range partials {
		isWhole := !slices.Contains(assigned, value.Value{})
		if isWhole {
			inputs = append(inputs, value.Call(assigned...))
			continue
		}
		for i := range min(count, len(fillers)) {
			stride := max(len(fillers)/count, 1)
			args := fillers[(offset+i*stride)%len(fillers)].Args()
			for slot, v := range assigned {
				args[slot] = cmp.Or(v, args[slot])
			}
			inputs = append(inputs, value.Call(args...))
		}
	}
	return inputs
}

// inputsFromSamples returns inputs on which a clause calls the model on the samples, and so reaches far into it.
func (a *Auditor) inputsFromSamples(clause *bridge.Clause) []value.Input {
	const partialsPerSample = 2
	fillers := a.drawFillers(clause)
	var inputs []value.Input
	for i, sample := range a.samples {
		partials := first(a.Runner.Reaching(clause, sample.Input), partialsPerSample)
		inputs = append(inputs, complete(partials, fillers, i, 1)...)
	}
	return inputs
}

// inputsReaching returns inputs on which a tested clause may call the model on a given input. The fillers are inputs
// that met the hypotheses, where there are enough. The offset and the count are as for complete.
func (a *Auditor) inputsReaching(clause *TestedClause, modelInput value.Input, offset, count int) []value.Input {
	fillers := clause.met
	if len(fillers) < count {
		fillers = slices.Concat(clause.met, first(clause.unmet, count))
	}
	// A long sequence can be cut in two in many ways, so the number of inputs in all is bounded too.
	limit := 8 * count
	partials := first(a.Runner.Reaching(clause.Clause, modelInput), limit)
	if len(partials) == 0 {
		return nil
	}
	return complete(partials, fillers, offset, min(count, limit/len(partials)))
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
		given[i] = complete([]partial{assigned}, a.drawFillers(clause), 0, fillerCount)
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
func assign(clause *bridge.Clause, inOrder []value.Value, byName map[string]value.Value) (partial, error) {
	drawn := filter(clause.Variables, func(name string) bool { return slices.Contains(clause.Slots, name) })
	assigned := make(partial, len(clause.Params))
	for slot, param := range clause.Params {
		name := clause.Slots[slot]
		v, isGiven := byName[name]
		position := slices.Index(drawn, name)
		if !isGiven && position >= 0 && position < len(inOrder) {
			v = inOrder[position]
			isGiven = true
		}
		if isGiven && !param.Contains(v) {
			return nil, fmt.Errorf("%s must be %s, within the model's domain", name, param)
		}
		assigned[slot] = v
	}
	return assigned, nil
}
