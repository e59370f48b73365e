package generators

import "github.com/leandiff/leandiff/value"

const (
	// rareHits is how many of the inputs that take a branch, or have a kind of outcome, are kept just for that.
	rareHits = 6
	// maxOutcomeKinds bounds the kinds of outcome, since a message may quote the input in any way.
	maxOutcomeKinds = 300
	// denseSites bounds the sites that are looked up in a slice. A model numbers its own from 0.
	denseSites = 1 << 16
)

// feature is something that an input can reach: a probe of the model, or a kind
// of outcome. Each gets its share of the mutations, however few inputs reach it.
type feature struct {
	// entries are the inputs that advanced it, in order, so the last have got furthest. The corpus adds them.
	entries []*entry
	// marks has every bit that value.Probe.Marks has had here.
	marks uint64
	// whenFalse and whenTrue are the two branches of a probe. A kind of outcome has only the second.
	whenFalse, whenTrue branch
	// leastDistance is the least comparison distance so far, or 0 if no unequal operands were seen.
	leastDistance uint64
	// lastWasFirstToReturn says whether the latest input here was the first to take its branch and then return.
	lastWasFirstToReturn bool
}

// branch is one way that a probe's test can go.
type branch struct {
	hits        int
	hasReturned bool
}

// countProbe counts an input that passed the feature's probe, and reports whether it
// advanced the feature. It did if it set a new mark, took a branch that few have taken, was
// the first to take a branch and return, or brought the operands nearer than any before it.
func (f *feature) countProbe(p value.Probe, hasReturned bool) (advanced bool) {
	advanced = p.Marks&^f.marks != 0
	f.marks |= p.Marks

	f.lastWasFirstToReturn = false
	if p.Went(false) && f.countBranch(&f.whenFalse, hasReturned) {
		advanced = true
	}
	if p.Went(true) && f.countBranch(&f.whenTrue, hasReturned) {
		advanced = true
	}

	// The difference may overflow an int64, and is still right as a uint64.
	distance := uint64(max(p.Left, p.Right) - min(p.Left, p.Right))
	if distance > 0 && (f.leastDistance == 0 || distance < f.leastDistance) {
		f.leastDistance = distance
		advanced = true
	}
	return advanced
}

func (f *feature) countBranch(b *branch, hasReturned bool) (advanced bool) {
	b.hits++
	if hasReturned && !b.hasReturned {
		b.hasReturned = true
		f.lastWasFirstToReturn = true
		return true
	}
	return b.hits <= rareHits
}

// countOutcome counts an input that had the feature's kind of outcome, and reports whether few have.
func (f *feature) countOutcome() (advanced bool) {
	f.whenTrue.hits++
	return f.whenTrue.hits <= rareHits
}

// rareBranchHits returns how many inputs have taken the rarer of the feature's branches.
func (f *feature) rareBranchHits() int {
	if f.whenFalse.hits > 0 && f.whenTrue.hits > 0 {
		return min(f.whenFalse.hits, f.whenTrue.hits)
	}
	if f.leastDistance > 0 {
		return 0 // It is a comparison that has yet to flip.
	}
	return f.whenFalse.hits + f.whenTrue.hits // It may well have no other branch.
}

// coverage has the features that are known. The lines of CPython are kept apart, in sourceCoverage.
type coverage struct {
	// features has them all, in the order of discovery.
	features []*feature

	byDenseSite   []*feature
	bySparseSite  map[uint32]*feature
	byOutcomeKind map[uint64]*feature
}

func newCoverage() coverage {
	return coverage{bySparseSite: map[uint32]*feature{}, byOutcomeKind: map[uint64]*feature{}}
}

// hasModel reports whether any probe of a model has been seen.
func (c *coverage) hasModel() bool { return len(c.byDenseSite) > 0 }

func (c *coverage) newFeature() *feature {
	f := &feature{}
	c.features = append(c.features, f)
	return f
}

// atProbe returns the feature of the probe that has this site.
func (c *coverage) atProbe(site uint32) *feature {
	if site >= denseSites {
		if c.bySparseSite[site] == nil {
			c.bySparseSite[site] = c.newFeature()
		}
		return c.bySparseSite[site]
	}
	for int(site) >= len(c.byDenseSite) {
		c.byDenseSite = append(c.byDenseSite, nil)
	}
	if c.byDenseSite[site] == nil {
		c.byDenseSite[site] = c.newFeature()
	}
	return c.byDenseSite[site]
}

// ofOutcome returns the feature of a result's kind, or nil if there are too many kinds to add it.
func (c *coverage) ofOutcome(result *value.Result) (f *feature, isNew bool) {
	kind := OutcomeKind(result)
	f = c.byOutcomeKind[kind]
	if f != nil || len(c.byOutcomeKind) >= maxOutcomeKinds {
		return f, false
	}
	f = c.newFeature()
	c.byOutcomeKind[kind] = f
	return f, true
}
