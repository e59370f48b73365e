package cause

// Tally counts how many inputs have each feature. A count may be a fraction, where a sample stands for more inputs.
type Tally map[Feature]float64

// Add counts one input's features, with a weight.
func (t Tally) Add(features Features, weight float64) {
	for _, feature := range features {
		t[feature] += weight
	}
}

// Spectrum says how well each feature foretells some failures.
//
// For example, let a model be wrong in one branch, which only negative numbers take:
//
//	feature         failed  passed  suspiciousness
//	Always             100    9900            0.01
//	a minus sign       100    4900            0.02
//	the branch         100       0            0.97
//	a huge number       10       0            0.77
//
// The last two both foretell failure well. Blame picks the branch, since it explains more of the failures.
type Spectrum struct {
	Failed, Passed Tally
}

// Suspiciousness is the share of the inputs with a feature that fail.
func (s Spectrum) Suspiciousness(feature Feature) float64 {
	// A few passes are assumed, so that a feature seen in one failure and nowhere else does not score highest.
	const assumedPasses = 3
	return s.Failed[feature] / (s.Failed[feature] + s.Passed[feature] + assumedPasses)
}

// Highest returns the highest suspiciousness among some features.
func (s Spectrum) Highest(features Features) float64 {
	highest := 0.0
	for _, feature := range features {
		highest = max(highest, s.Suspiciousness(feature))
	}
	return highest
}

// Blame picks from one failure's features the one that explains the most
// failures, of those that foretell a failure nearly as well as any.
func (s Spectrum) Blame(features Features) Feature {
	leastSuspiciousness := s.Highest(features) / 2

	// A branch that nearly always fails must not give way to a wider feature that often passes, since that is how
	// separate mistakes in one function look. So a feature may pass only a few times as often as the best branch.
	// The slack is for a branch that never passes.
	const passRatio, slack = 3, 0.05
	mostPassRate := passRatio*(1-s.Highest(features.inCode())) + slack

	blamed := Always
	mostFailures := -1.0
	for _, feature := range features {
		suspiciousness := s.Suspiciousness(feature)
		if suspiciousness < leastSuspiciousness || 1-suspiciousness > mostPassRate {
			continue
		}
		failures := s.Failed[feature]
		winsTie := failures == mostFailures && suspiciousness > s.Suspiciousness(blamed)
		if failures > mostFailures || winsTie {
			blamed = feature
			mostFailures = failures
		}
	}
	return blamed
}
