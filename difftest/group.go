package difftest

import (
	"cmp"
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/internal/judge"
)

const (
	// maxSearches is how often one bucket is searched for another cause. Each search shrinks an input, and a
	// model with more mistakes of one sort than this is best mended and run again.
	maxSearches = 10
	// fewSearches is the same where searches are costly, or must be shared out.
	fewSearches = 3
	// keptPerGroup is how many of a group's members are rechecked, in case its smallest input does not fail alone.
	keptPerGroup = 3
)

// group is the failures of one bucket that share a cause.
type group struct {
	fault judge.Fault
	// blamed is the feature that tells its members from the passes and from the other groups.
	blamed  cause.Feature
	members []*failure
	// dropped is its share of the failures that the bucket did not keep.
	dropped int
	// smallest is the simplest input found, and original the member that it was shrunk from.
	smallest, original execution
	// wasConstrained is set if shrinking passed over a failure because that might have had another cause.
	wasConstrained bool
}

// count returns how many drawn inputs hit the cause. A replay counts only if none did.
func (g *group) count() int {
	drawn, _ := partition(g.members, isDrawn)
	return max(len(drawn)+g.dropped, 1)
}

func (g *group) summary() cause.Group {
	return cause.Group{
		Blamed:   g.blamed,
		Input:    g.smallest.input,
		Features: g.smallest.features(),
		Model:    g.smallest.Model.Value,
		CPython:  g.smallest.CPython.Value,
	}
}

// addGroup adds a group to the others, or its members to the one that has its cause.
func addGroup(groups []*group, g *group) []*group {
	summary := g.summary()
	i := slices.IndexFunc(groups, func(old *group) bool { return cause.SameGroup(old.summary(), summary) })
	if i < 0 {
		return append(groups, g)
	}
	old := groups[i]
	old.members = append(old.members, g.members...)
	if generators.Compare(g.smallest.input, old.smallest.input) < 0 {
		old.smallest = g.smallest
		old.original = g.original
		old.wasConstrained = g.wasConstrained
	}
	return groups
}

// simplest returns the first few of some failures, in order of simplicity.
func simplest(failures []*failure) []*failure {
	// Comparing is costly, and an input with more bytes is seldom the simpler, so only the shortest are compared.
	const compared = 10 * keptPerGroup
	few := slices.Clone(failures)
	slices.SortStableFunc(few, func(a, b *failure) int { return len(a.input.Wire()) - len(b.input.Wire()) })
	few = few[:min(len(few), compared)]
	slices.SortStableFunc(few, func(a, b *failure) int { return generators.Compare(a.input, b.input) })
	return few[:min(len(few), keptPerGroup)]
}

// groupsOf splits a bucket by cause, and shrinks an input of each. With an error, it returns the groups so far.
func (r *run) groupsOf(ctx context.Context, b *bucket) ([]*group, error) {
	searches := searchesFor(b.fault)
	var passed cause.Tally
	if searches > 1 {
		passed = r.passesToContrast(ctx, b)
	}

	var groups []*group
	var err error
	parts := splitByOrigin(b.failures)
	searchesEach := max(searches/len(parts), min(searches, fewSearches))
	for _, part := range parts {
		l := localiser{run: r, fault: b.fault, passed: passed, searches: searchesEach, unexplained: part}
		err = l.explainAll(ctx)
		groups = append(groups, l.groups...)
		if err != nil {
			break
		}
	}
	for _, g := range groups {
		g.dropped = b.dropped * len(g.members) / len(b.failures)
	}
	if err != nil {
		return groups, err
	}
	return r.shrinkFurther(ctx, groups)
}

// searchesFor returns how many causes to look for among the failures with a fault.
func searchesFor(fault judge.Fault) int {
	switch {
	case fault.IsSpecific():
		return 1
	case fault.IsTimeout():
		return 1 // Each candidate that fails costs a timeout.
	case fault.Kind == judge.KindCrash:
		return fewSearches // Each candidate that fails costs a process.
	}
	return maxSearches
}

// localiser sorts some failures with one fault into groups, by fault localisation.
//
// Each search blames the most suspicious feature, takes the failures that have it as a group, and shrinks one of them.
// If the feature does not survive shrinking, it only came along with the cause, as a long text comes along with a rare
// character. Then a feature of the smallest input is blamed in its place, and the failures that have this one join.
type localiser struct {
	run    *run
	fault  judge.Fault
	passed cause.Tally
	// searches is how many may be made.
	searches int

	// unexplained are the failures that are in none of the groups yet.
	unexplained []*failure
	groups      []*group
}

// explainAll leaves every failure in a group. Those that no search explains join the last.
func (l *localiser) explainAll(ctx context.Context) error {
	var err error
	for range l.searches {
		err = l.search(ctx)
		if err != nil || len(l.unexplained) == 0 {
			break
		}
	}
	last := l.groups[len(l.groups)-1]
	last.members = append(last.members, l.unexplained...)
	return err
}

// search makes one group. It does so even if shrinking ends in an error.
func (l *localiser) search(ctx context.Context) error {
	before := l.spectrum()
	g := &group{fault: l.fault, blamed: l.blame(before)}
	g.members = l.take(g.blamed)
	others := l.spectrum()

	// Shrinking must not gain a feature that may stand for another cause. That is one that an earlier group blames, or
	// one that is at least half as suspicious among the remaining failures as the blamed one was among them all.
	threshold := before.Suspiciousness(g.blamed) / 2
	isOtherCause := func(feature cause.Feature) bool {
		wasBlamed := slices.ContainsFunc(l.groups, func(old *group) bool { return old.blamed == feature })
		return wasBlamed || others.Suspiciousness(feature) >= threshold
	}
	g.original = l.clearestMember(g, others).execution
	err := l.shrinkGroup(ctx, g, others, isOtherCause)

	if features := g.smallest.features(); !features.Has(g.blamed) {
		g.blamed = others.Blame(features)
		g.members = append(g.members, l.take(g.blamed)...)
	}
	l.groups = addGroup(l.groups, g)
	return err
}

// spectrum contrasts the unexplained failures with the passes.
func (l *localiser) spectrum() cause.Spectrum {
	failed := cause.Tally{}
	for _, f := range l.unexplained {
		failed.Add(f.features, 1)
	}
	return cause.Spectrum{Failed: failed, Passed: l.passed}
}

// blame finds the unexplained failure that has the most suspicious feature, and returns the feature to blame for it.
func (l *localiser) blame(spectrum cause.Spectrum) cause.Feature {
	if l.searches == 1 {
		return cause.Always // All the failures make one group.
	}
	mostSuspicious := slices.MaxFunc(l.unexplained, bySuspiciousness(spectrum))
	return spectrum.Blame(mostSuspicious.features)
}

// bySuspiciousness orders failures by the most suspicious feature of each.
func bySuspiciousness(spectrum cause.Spectrum) func(a, b *failure) int {
	return func(a, b *failure) int {
		return cmp.Compare(spectrum.Highest(a.features), spectrum.Highest(b.features))
	}
}

// take removes the unexplained failures that have a feature, and returns them.
func (l *localiser) take(feature cause.Feature) []*failure {
	taken, rest := partition(l.unexplained, func(f *failure) bool { return f.features.Has(feature) })
	l.unexplained = rest
	return taken
}

// clearestMember returns the member to shrink. One input may have two causes, and such a member could shrink towards
// the wrong one. So it takes the third of the members that look least like the other failures, and returns the
// simplest of those.
func (l *localiser) clearestMember(g *group, others cause.Spectrum) *failure {
	members := g.members
	if len(l.unexplained) > 0 {
		members = slices.SortedStableFunc(slices.Values(members), bySuspiciousness(others))
		members = members[:len(members)/3+1]
	}
	return simplest(members)[0]
}

// shrinkGroup sets a group's smallest input, in two passes. The first keeps the blamed feature, and so sheds what
// other causes need. The second may lose that feature, which shows whether the cause needs it.
func (l *localiser) shrinkGroup(
	ctx context.Context, g *group, others cause.Spectrum, isOtherCause func(cause.Feature) bool,
) error {
	first, err := l.run.shrink(ctx, g.original, constraint{keep: g.blamed, avoid: isOtherCause})
	g.smallest = first.smallest
	g.wasConstrained = first.wasConstrained
	if err != nil || g.blamed == cause.Always {
		return err
	}

	// With no feature to keep, shrinking can more easily end at another cause. So this pass is stricter.
	// A candidate may not gain a feature that makes one of the other failures over twice as likely as usual.
	threshold := 2 * others.Suspiciousness(cause.Always)
	favoursOthers := func(feature cause.Feature) bool {
		return isOtherCause(feature) || others.Suspiciousness(feature) > threshold
	}
	second, err := l.run.shrink(ctx, g.smallest, constraint{keep: cause.Always, avoid: favoursOthers})
	g.smallest = second.smallest
	g.wasConstrained = g.wasConstrained || second.wasConstrained
	return err
}

// shrinkFurther shrinks the constrained groups again, and merges those that then meet. Until all the groups were
// known, each had to avoid every feature that might stand for another cause. Here it avoids only those that do.
func (r *run) shrinkFurther(ctx context.Context, groups []*group) ([]*group, error) {
	var merged []*group
	var err error
	for _, g := range groups {
		if err == nil && g.wasConstrained && !g.fault.IsTimeout() {
			var result shrunk
			result, err = r.shrink(ctx, g.smallest, apartFromOthers(g, groups))
			g.smallest = result.smallest
		}
		merged = addGroup(merged, g)
	}
	return merged, err
}

// apartFromOthers returns the constraint that keeps one of some groups from the causes of the others.
func apartFromOthers(g *group, groups []*group) constraint {
	isOthers := func(feature cause.Feature) bool {
		return slices.ContainsFunc(groups, func(other *group) bool { return other != g && other.blamed == feature })
	}
	if len(groups) == 1 {
		return constraint{keep: cause.Always, avoid: isOthers}
	}
	return constraint{keep: g.blamed, avoid: isOthers}
}
