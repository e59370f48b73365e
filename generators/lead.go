package generators

import (
	"container/heap"
	"math"
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

// tierWeights has the claim to effort of all the leads at each value.Lead.Distance together. The last is also for any
// that are further. A callable may run hundreds of far lines and ten of its own, so a weight for each lead would not do.
var tierWeights = [...]float64{8, 6, 3, 0.5}

const (
	// patience is the effort on each of a tier's leads at which the tier's claim has halved. A plan for a few
	// constants takes about so many inputs.
	patience = 150
	// reachedCost is how many times as much an input counts for, once a lead's line is reached. Such a lead is still
	// worth something: `if x in (a, b)` has been seen with only one of them, and `table[x]` has no branch at all.
	reachedCost = 3
	// startCost is what an input counts for while a plan is at its likeliest places. So all leads get that far early.
	startCost = 0.25
	// maxBases is how many inputs a lead keeps, and maxPlans how many plans it may have waiting.
	maxBases = 8
	maxPlans = 3
)

// lead is a value.Lead, with what has been done about it.
type lead struct {
	tier  int
	hints mutate.Hints
	// bases are inputs that have come to the test before the line.
	bases []*entry
	// plans are followed from the last.
	plans []*plan

	// effort is the sum of the costs of the inputs that were made for it.
	effort, cost float64
	isReached    bool
	// index is its place in its tier.
	index int
}

// plan is a mutate.Plan for one of a lead's bases, which is made when its turn comes.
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

// tier has the leads at one distance, as a heap. The one that has had the least effort is first.
type tier []*lead

func (t tier) Len() int           { return len(t) }
func (t tier) Less(i, j int) bool { return t[i].effort < t[j].effort }

func (t tier) Swap(i, j int) {
	t[i], t[j] = t[j], t[i]
	t[i].index, t[j].index = i, j
}

func (t *tier) Push(item any) {
	l, _ := item.(*lead)
	l.index = len(*t)
	*t = append(*t, l)
}

// Pop is only for heap.Interface. No lead is ever removed.
func (t *tier) Pop() any { return nil }

// leads shares effort out among the lines of CPython that inputs have come near.
//
// Within a tier, the lead that has had the least effort is next, so a new one has a burst. Between tiers, chance
// decides by their claims, which fall as effort is spent. So once the callable's own leads have each had hundreds
// of inputs in vain, those of its helpers get most.
type leads struct {
	tiers  [len(tierWeights)]tier
	bySite map[uint32]*lead
	// copies counts the leads that have the same constants, by their wire form.
	copies map[string]int
}

func newLeads() leads { return leads{bySite: map[uint32]*lead{}, copies: map[string]int{}} }

func tierOf(distance int) int { return min(max(distance, 0), len(tierWeights)-1) }

// add takes in a lead that an input gave. Each worker gives it once, so it may be known.
func (ls *leads) add(given value.Lead, e *entry, isReached bool) {
	if len(given.Constants) == 0 && isReached {
		return
	}
	if known := ls.bySite[given.Site]; known != nil {
		if !known.isReached && e.size < slices.MinFunc(known.bases, compareSizes).size {
			known.addPlan(e)
		}
		known.addBase(e)
		return
	}
	l := &lead{
		tier:      tierOf(given.Distance),
		hints:     mutate.Hints{Constants: textsAndNumbers(given.Constants), Nearby: textsAndNumbers(given.Nearby)},
		isReached: isReached,
	}
	l.cost = ls.costOf(l.hints.Constants)
	ls.bySite[given.Site] = l
	ls.start(l, e)
}

// followUp gives a lead of its own to an input that was made for another, and has got somewhere new. It has met one
// test, so the constants of the tests around that are the next to try on it: 'inity' once 'inf' is there.
func (ls *leads) followUp(met *lead, e *entry) {
	const followUpCost = 2
	nearby := met.hints.Nearby
	if len(nearby) > 0 {
		ls.start(&lead{tier: met.tier, hints: mutate.Hints{Constants: nearby, Nearby: nearby}, cost: followUpCost}, e)
	}
}

// start puts a new lead in its tier, with its first base.
func (ls *leads) start(l *lead, e *entry) {
	l.addBase(e)
	l.addPlan(e)
	heap.Push(&ls.tiers[l.tier], l)
}

func textsAndNumbers(constants []value.Value) []value.Value {
	return slices.DeleteFunc(constants, func(v value.Value) bool {
		return !slices.Contains([]value.Kind{value.Int, value.Float, value.Str, value.Bytes}, v.Kind())
	})
}

// costOf returns how much each input counts for, towards the effort on a new lead with these constants.
func (ls *leads) costOf(constants []value.Value) float64 {
	const usualCount, wordCost, dullCost, maxCopiesCost = 4, 0.5, 6, 4
	if !slices.ContainsFunc(constants, isTelling) {
		return dullCost
	}
	// A test that is written on many lines, as that of a str's width is, deserves little more than on one.
	key := value.NewContainer(value.List, constants...).Wire()
	ls.copies[key]++
	cost := min(math.Sqrt(float64(ls.copies[key])), maxCopiesCost)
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

// close notes that an input is the first to reach a site. It shows where the lead's constants belong, if there is one.
func (ls *leads) close(site uint32, e *entry) {
	l := ls.bySite[site]
	if l == nil {
		return
	}
	l.isReached = true
	if len(l.hints.Constants) > 1 {
		l.addBase(e)
		l.addPlan(e)
	}
}

// reward notes that an input which was made for a lead has got somewhere new, if not to the lead's own line. That is
// what meeting the first half of `a and b` looks like.
func (ls *leads) reward(l *lead, e *entry) {
	if slices.Contains(l.bases, e) {
		return
	}
	l.addBase(e)
	if !l.isReached {
		l.addPlan(e)
	}
	l.effort /= 2
	heap.Fix(&ls.tiers[l.tier], l.index)
}

// claim returns a tier's claim to effort.
func (ls *leads) claim(tier int) float64 {
	if len(ls.tiers[tier]) == 0 {
		return 0
	}
	return tierWeights[tier] * patience / (patience + ls.tiers[tier][0].effort)
}

func (ls *leads) totalClaim() (total float64) {
	for tier := range ls.tiers {
		total += ls.claim(tier)
	}
	return total
}

// percent returns the share of all inputs that leads should get. It starts at about a half, and falls with their claim.
func (ls *leads) percent() int {
	const most, claimForHalf = 60, 1.5
	total := ls.totalClaim()
	return int(most * total / (total + claimForHalf))
}

// next returns the lead whose turn it is. There must be some lead.
func (ls *leads) next(d *draw.Drawer) *lead {
	roll := d.Float64() * ls.totalClaim()
	var chosen *tier
	for i := range ls.tiers {
		if len(ls.tiers[i]) > 0 && roll >= 0 {
			chosen = &ls.tiers[i]
			roll -= ls.claim(i)
		}
	}
	return (*chosen)[0]
}

// charge counts one input for a lead.
func (ls *leads) charge(l *lead) {
	switch {
	case l.isAtStart():
		l.effort += l.cost * startCost
	case l.isReached:
		l.effort += l.cost * reachedCost
	default:
		l.effort += l.cost
	}
	heap.Fix(&ls.tiers[l.tier], l.index)
}
