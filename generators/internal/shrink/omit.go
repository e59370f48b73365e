package shrink

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// omitArguments leaves out each argument that has a default, by itself and with all such arguments after it.
func omitArguments(places []*place, try offer) {
	root := places[0]
	fromHereOn := slices.Clone(root.elements)
	for i := range slices.Backward(root.elements) {
		if !root.actual.Part(i).Omissible {
			continue
		}
		alone := slices.Clone(root.elements)
		alone[i] = value.Omitted()
		try(root.holding(alone))
		fromHereOn[i] = value.Omitted()
		try(root.holding(fromHereOn))
	}
}
