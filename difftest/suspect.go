package difftest

import (
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// clue is something that an input did or has: a branch that it took, a tie in a
// comparison, or a trait. Failures of one cause share a clue that passes mostly lack.
type clue uint32

const (
	// always is the clue that every input has.
	always clue = 0
	// Python's clues are the lines where an exception began, and above those, its other lines and branches.
	firstOrigin, firstPath clue = 1 << 29, 1 << 30
	// firstTrait is where traits start. Below it, a clue is a site and one of three things seen there.
	firstTrait clue = 1 << 31
)

// clues are sorted.
type clues []clue

func (cs clues) has(c clue) bool {
	_, found := slices.BinarySearch(cs, c)
	return found
}

// origin returns the clue that says where Python code began to raise, or always if none did.
func (cs clues) origin() clue {
	if i, _ := slices.BinarySearch(cs, firstOrigin); i < len(cs) && cs[i] < firstPath {
		return cs[i]
	}
	return always
}

func cluesOf(t *trial) clues {
	cs := append(make(clues, 0, 32), always)
	for _, feedback := range t.feedback {
		cs = appendBranches(cs, feedback, t.hasPaths)
	}
	for _, trait := range generators.Traits(t.input) {
		cs = append(cs, firstTrait|clue(trait))
	}
	slices.Sort(cs)
	return slices.Compact(cs)
}

func appendBranches(cs clues, feedback value.Feedback, hasPaths bool) clues {
	for probe := range feedback.Probes() {
		if isPython := probe.Site>>31 != 0; isPython {
			if hasPaths && probe.Tied() {
				cs = append(cs, clue(probe.Site>>2))
			} else if hasPaths {
				cs = append(cs, clue(probe.Site>>1))
			}
			continue
		}
		for way, seen := range [...]bool{probe.Went(false), probe.Went(true), probe.Tied()} {
			if seen {
				cs = append(cs, clue(probe.Site<<2)|clue(way+1))
			}
		}
	}
	return cs
}

// suspicion says how well each clue foretells some failures.
type suspicion struct {
	failed, passed map[clue]float64
}

func suspicionOf(failures []*failure, passed map[clue]float64) suspicion {
	s := suspicion{map[clue]float64{}, passed}
	for _, f := range failures {
		for _, c := range f.clues {
			s.failed[c]++
		}
	}
	return s
}

// rate is the share of the inputs with a clue that fail. It is low while they are few.
func (s suspicion) rate(c clue) float64 {
	const doubt = 3
	return s.failed[c] / (s.failed[c] + s.passed[c] + doubt)
}

// highest returns the highest rate of all the clues, and of those that are branches.
func (s suspicion) highest(cs clues) (all, branches float64) {
	for _, c := range cs {
		if all = max(all, s.rate(c)); c < firstTrait {
			branches = all
		}
	}
	return all, branches
}

// blame returns the clue that explains the most failures, of those that foretell one
// nearly as well as any. A branch that nearly always fails does not give way to a wider
// clue that often passes, since that is how separate mistakes in one function look.
func (s suspicion) blame(cs clues) clue {
	all, branches := s.highest(cs)
	blamed, most := always, -1.0
	for _, c := range cs {
		rate := s.rate(c)
		if rate >= all/2 && 1-rate <= 3*(1-branches)+0.05 && (s.failed[c] > most || s.failed[c] == most && rate > s.rate(blamed)) {
			blamed, most = c, s.failed[c]
		}
	}
	return blamed
}
