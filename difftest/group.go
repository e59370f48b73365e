package difftest

import (
	"cmp"
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

const (
	// keptPerGroup is how many of a group's inputs are tried, in case its simplest does not fail alone.
	keptPerGroup = 3
	// maxGroupsPerFault is how often the failures of one fault are searched for another cause.
	maxGroupsPerFault = 10
	// maxFailureBytes bounds the failures that are kept. Beyond it, only one with a new clue is.
	maxFailureBytes = 48 << 20
)

// failure is an input that failed.
type failure struct {
	trial
	clues clues
	// known is the earlier finding that it replays, if any.
	known *Known
}

// pile is the failures with one fault, which may have several causes.
type pile struct {
	fault    fault
	failures []*failure
	clues    map[clue]bool
	// dropped counts those that there was no room for.
	dropped int
}

// failures holds piles in the order in which they were met.
type failures struct {
	piles []*pile
	bytes int
	// passed counts the inputs with each clue that did not fail, from the first failure on.
	passed map[clue]float64
	// passes are some of those inputs.
	passes []value.Input
}

func (f *failures) add(t *trial, known *Known) {
	i := slices.IndexFunc(f.piles, func(p *pile) bool { return p.fault == t.fault })
	if i < 0 {
		i, f.piles = len(f.piles), append(f.piles, &pile{fault: t.fault, clues: map[clue]bool{}})
	}
	p, cs := f.piles[i], cluesOf(t)
	before := len(p.clues)
	for _, c := range cs {
		p.clues[c] = true
	}
	if f.bytes > maxFailureBytes && len(p.clues) == before && known == nil {
		p.dropped++
		return
	}
	const overhead = 600
	f.bytes += overhead + len(t.input.Wire()) + len(t.model.Value.Wire()) + len(t.python.Value.Wire())
	p.failures = append(p.failures, &failure{t.detached(), cs, known})
}

func (f *failures) addPass(t *trial) {
	if len(f.piles) > 0 {
		for _, c := range cluesOf(t) {
			f.passed[c]++
		}
		if len(f.passes) < RequiredInputs {
			f.passes = append(f.passes, t.input)
		}
	}
}

// group is the failures that share a cause.
type group struct {
	fault fault
	// culprit is the clue that they are blamed on.
	culprit clue
	members []*failure
	dropped int
	// smallest is the simplest input found, and original the member that it was shrunk from.
	smallest, original trial
	// heldBack is set if shrinking passed over a failure that might have had another cause.
	heldBack bool
}

func (g *group) count() int {
	replays := len(slices.DeleteFunc(slices.Clone(g.members), func(f *failure) bool { return f.known == nil }))
	return max(len(g.members)-replays+g.dropped, 1)
}

// simplest returns the first few members, in order of simplicity.
func simplest(members []*failure) []*failure {
	// Comparing is costly, and an input with more bytes is seldom the simpler.
	few := slices.SortedStableFunc(slices.Values(members), func(a, b *failure) int { return len(a.input.Wire()) - len(b.input.Wire()) })
	few = few[:min(len(few), 10*keptPerGroup)]
	slices.SortStableFunc(few, func(a, b *failure) int { return generators.Compare(a.input, b.input) })
	return few[:min(len(few), keptPerGroup)]
}

func partition(failures []*failure, culprits ...clue) (with, without []*failure) {
	for _, f := range failures {
		if slices.ContainsFunc(culprits, f.clues.has) {
			with = append(with, f)
		} else {
			without = append(without, f)
		}
	}
	return with, without
}

// separate splits a pile by cause.
func (r *run) separate(ctx context.Context, p *pile) (groups []*group, err error) {
	most := maxGroupsPerFault
	passed := r.failures.passed
	switch {
	case p.fault.isWait(), p.fault.kind == Property, p.fault.cause == causeWrongType, p.fault.where != "", p.fault.kind == Leak && p.fault.cause != causeSystemError:
		// Each candidate would cost a timeout, or the fault is its own cause already.
		most, passed = 1, nil
	case p.fault.kind == Crash:
		most = 3
	case r.usesPaths(p.fault):
		if traced, failure := r.retrace(ctx, p); failure == nil {
			passed = traced
		}
	}
	families := byFamily(p.failures)
	for i := 0; i < len(families) && err == nil; i++ {
		var more []*group
		more, err = r.split(ctx, p.fault, families[i], max(most/len(families), min(most, keptPerGroup)), passed)
		groups = append(groups, more...)
	}
	for _, g := range groups {
		g.dropped = p.dropped * len(g.members) / len(p.failures)
	}
	return groups, err
}

// split takes the failures that the most telling clue explains, shrinks one, and repeats on the rest. If the
// clue does not survive shrinking, it was only a companion of the cause, and the smallest input's own clue is blamed.
func (r *run) split(ctx context.Context, f fault, rest []*failure, most int, passed map[clue]float64) (groups []*group, err error) {
	for searches := 0; len(rest) > 0 && searches < most && err == nil; searches++ {
		all := suspicionOf(rest, passed)
		lead := slices.MaxFunc(rest, func(a, b *failure) int {
			x, _ := all.highest(a.clues)
			y, _ := all.highest(b.clues)
			return cmp.Compare(x, y)
		})
		g := &group{fault: f, culprit: all.blame(lead.clues)}
		if most == 1 {
			g.culprit = always
		}
		g.members, rest = partition(rest, g.culprit)
		others := suspicionOf(rest, passed)
		err = r.isolate(ctx, g, others, func(c clue) bool {
			return others.rate(c) >= all.rate(g.culprit)/2 || slices.ContainsFunc(groups, func(old *group) bool { return old.culprit == c })
		})
		if found := cluesOf(&g.smallest); !found.has(g.culprit) {
			g.culprit = others.blame(found)
			more, left := partition(rest, g.culprit)
			g.members, rest = append(g.members, more...), left
		}
		groups = merged(groups, g)
	}
	groups[len(groups)-1].members = append(groups[len(groups)-1].members, rest...)
	return groups, err
}

// isolate shrinks a member of a group twice. The first time it keeps the culprit, and sheds what
// other causes need. The second time it may lose the culprit, but gains nothing that other failures favour.
func (r *run) isolate(ctx context.Context, g *group, others suspicion, isRival func(clue) bool) (err error) {
	alibi := func(f *failure) float64 { rate, _ := others.highest(f.clues); return rate }
	members := slices.SortedStableFunc(slices.Values(g.members), func(a, b *failure) int { return cmp.Compare(alibi(a), alibi(b)) })
	if len(others.failed) > 0 {
		members = members[:len(members)/3+1]
	}
	g.original = simplest(members)[0].trial
	noting := func(isRival func(clue) bool) func(clue) bool {
		return func(c clue) bool {
			blocked := isRival(c)
			g.heldBack = g.heldBack || blocked
			return blocked
		}
	}
	if g.smallest, err = r.shrink(ctx, g.original, g.culprit, noting(isRival)); err != nil || g.culprit == always {
		return err
	}
	g.smallest, err = r.shrink(ctx, g.smallest, always, noting(func(c clue) bool { return isRival(c) || others.rate(c) > 2*others.rate(always) }))
	return err
}

// merged adds a group to the others, or to the one that has its cause.
func merged(groups []*group, g *group) []*group {
	i := slices.IndexFunc(groups, func(old *group) bool {
		return old.culprit == g.culprit && cluesOf(&old.smallest).origin() == cluesOf(&g.smallest).origin() ||
			old.smallest.input.Wire() == g.smallest.input.Wire() || sameSymptom(&old.smallest, &g.smallest)
	})
	if i < 0 {
		return append(groups, g)
	}
	old := groups[i]
	if old.members = append(old.members, g.members...); generators.Compare(g.smallest.input, old.smallest.input) < 0 {
		old.smallest, old.original, old.heldBack = g.smallest, g.original, g.heldBack
	}
	return groups
}

// sameSymptom reports whether two inputs fail with the very same pair of values, and
// those have too many parts for that to be chance.
func sameSymptom(a, b *trial) bool {
	return a.model.Value == b.model.Value && a.python.Value == b.python.Value && len(a.model.Value.Items())+len(a.python.Value.Items()) > 2
}

// polish shrinks each group again, now kept only from the other causes, and not from every clue that might have been one.
func (r *run) polish(ctx context.Context, groups []*group) (polished []*group, err error) {
	for _, g := range groups {
		if err == nil && g.heldBack && !g.fault.isWait() {
			needed := g.culprit
			if len(groups) == 1 {
				needed = always
			}
			g.smallest, err = r.shrink(ctx, g.smallest, needed, func(c clue) bool {
				return slices.ContainsFunc(groups, func(other *group) bool { return other != g && other.culprit == c })
			})
		}
		polished = merged(polished, g)
	}
	return polished, err
}
