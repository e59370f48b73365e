package checker

import (
	"cmp"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// A clause's input has a value for each of its variables, and is seldom the model's input. To make the clause
// `f (xs ++ [x]) ≤ f ys` call f on [1, 2], either xs is [1] and x is 2, or ys is [1, 2]. Those are two partial
// assignments. The variables that each leaves unassigned take their values from fillers, which are whole inputs.

// Partial has a value for some of a clause's variables. The others have no value.
type Partial = []value.Value

// Complete returns up to count inputs for each partial assignment. Their fillers are evenly spread, from the one at
// an offset. Callers vary the offset, so that between them they use all the fillers.
func Complete(partials []Partial, fillers []value.Input, offset, count int) []value.Input {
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
