package shrink

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// offer takes a candidate's tuple of arguments, and reports whether more are wanted.
// It drops any that is not simpler, or not of the right types, so a pass need not check.
// It may be called again after it has said no, so a pass asks only where stopping saves work.
type offer func(args value.Value) (wantsMore bool)

// pass is one way to simplify an input. It is given all the input's places, with the root first.
type pass func(places []*place, try offer)

// passes has the cheap ones first.
var passes = []pass{
	omitArguments,
	deleteRuns,
	replaceWhole,
	lowerTogether,
	lowerEach,
	deleteAndAdjust,
	rearrange,
	shiftPairs,
	searchPlainest,
}

// maxPaired is how many places take part in a pass that tries every pair.
const maxPaired = 16

// where returns the places that keep accepts.
func where(places []*place, keep func(*place) bool) []*place {
	return slices.DeleteFunc(slices.Clone(places), func(p *place) bool { return !keep(p) })
}

// firstFew returns the first maxPaired of the places that keep accepts.
func firstFew(places []*place, keep func(*place) bool) []*place {
	return atMost(maxPaired, where(places, keep))
}

// atMost returns the first n items, or all if there are fewer.
func atMost[T any](n int, items []T) []T { return items[:min(n, len(items))] }
