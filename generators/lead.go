package generators

import (
	"math"
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

// maxBases is how many inputs a lead keeps, and maxPlans how many plans it may have waiting.
const (
	maxBases = 8
	maxPlans = 3
)

// lead is a value.Lead, with what has been done about it.
type lead struct {
	distance int
	hints    mutate.Hints
	// bases are inputs that have come to the test before the line.
	bases []*entry
	// plans are followed from the last.
	plans     []*plan
	isReached bool

	// cost is what one input counts for, and effort is the sum over those that were made for it.
	cost, effort float64
	// index is its place in the queue.
	index int
}

// plan is a mutate.Plan for one of a lead's bases. Its steps are listed when its turn comes.
type plan struct {
	base  *entry
	steps *mutate.Plan
}

// addBase keeps an input to work from, in the place of the largest if there is no room.
func (l *lead) addBase(e *entry) {
	if len(l.bases) == maxBases {
		largest := slices.Index(l.bases, slices.MaxFunc(l.bases, compareSizes))
		l.bases = slices.Delete(l.bases, largest, largest+1)
	}
	l.bases = append(l.bases, e)
}

func compareSizes(a, b *entry) int { return a.size - b.size }

// addPlan has the constants put into an input, ahead of any other.
func (l *lead) addPlan(e *entry) {
	if len(l.plans) == maxPlans {
		l.plans = slices.Delete(l.plans, 0, 1)
	}
	l.plans = append(l.plans, &plan{base: e})
}

// isAtStart reports whether the plan that is being followed is still at its likeliest places.
func (l *lead) isAtStart() bool {
	if len(l.plans) == 0 {
		return false
	}
	steps := l.plans[len(l.plans)-1].steps
	return steps == nil || steps.IsAtStart()
}

// distanceCosts has what an input counts for at each value.Lead.Distance. The last is also for any that is further.
// It is high because a callable of ten lines may have hundreds of such leads.
var distanceCosts = [...]float64{1, 1.25, 2, 40}

// maxDistance is the last that has a cost of its own.
const maxDistance = len(distanceCosts) - 1

// costOfNext returns what the lead's next input counts for.
func (l *lead) costOfNext() float64 {
	// A lead that is reached is still worth something. `if x in (a, b)` has been seen with only one of them, and
	// `table[x]` has no branch at all. Every lead gets through the start of its plan early.
	const reachedCost, startCost = 2.5, 0.25
	cost := l.cost * distanceCosts[l.distance]
	switch {
	case l.isAtStart():
		return cost * startCost
	case l.isReached:
		return cost * reachedCost
	}
	return cost
}

// costOf returns that of a lead with these constants, if it is the nth to have them.
func costOf(constants []value.Value, nth int) float64 {
	const usualCount, wordCost, dullCost, maxRepeatCost = 4, 0.5, 6, 4
	if !slices.ContainsFunc(constants, isTelling) {
		return dullCost
	}
	// A test that is written on many lines, as that of a str's width is, deserves little more than on one.
	cost := min(math.Sqrt(float64(nth)), maxRepeatCost)
	// Code names few words, and chance never spells one. Many of its numbers are about memory, and not about the input.
	if slices.ContainsFunc(constants, isWord) {
		cost *= wordCost
	}
	// A table of 2,000 keys gets 22 times the usual number of inputs. That tries each, and leaves some for other leads.
	return cost / math.Sqrt(max(1, float64(len(constants))/usualCount))
}

func isWord(constant value.Value) bool { return domain.IsText(constant.Kind()) && constant.Len() > 1 }

// isTelling reports whether a constant is one that chance would seldom come by. Small numbers and the limits of
// machine words are drawn all the time.
func isTelling(constant value.Value) bool {
	const smallest, nearLimit = 9, 2
	if constant.Kind() != value.Int {
		return true
	}
	n, isSmall := constant.Int64()
	n = max(n, -n)
	isLimit := func(bits int) bool { return n >= 1<<bits-nearLimit && n <= 1<<bits+nearLimit }
	return isSmall && n >= smallest && !isLimit(31) && !isLimit(32)
}

func textsAndNumbers(constants []value.Value) []value.Value {
	return slices.DeleteFunc(constants, func(v value.Value) bool {
		return !domain.IsText(v.Kind()) && v.Kind() != value.Int && v.Kind() != value.Float
	})
}
