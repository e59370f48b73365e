package generators

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

// Leads share bases and constants, so many tries give a repeat. These bound the tries at one input. A step of a plan is
// cheap, and has to be got past anyway. Random edits take as long as a draw.
const maxPlannedTries, maxCombinedTries = 8, 2

// pursue makes an input for the lead whose turn it is. While it has plans, half or more
// follow those. The rest combine its constants at random.
func (s *stream) pursue() (value.Input, origin, bool) {
	leads := &s.guidance.source.leads
	l := leads.take()
	s.budget = s.guidance.budgetFor(l)
	*s.budget += budgetPerDraw
	isPlanned := s.RandBool() || l.isAtStart() && !s.OneIn(4)
	edit, tries := s.combine, maxCombinedTries
	if isPlanned && len(l.plans) > 0 {
		edit, tries = s.followPlan, maxPlannedTries
	}
	for range tries {
		s.NewSwarm()
		s.Scale = min(s.Scale, draw.Small)
		base := edit(l)
		if base == nil {
			continue
		}
		if in, ok := s.finishMutation(); ok && !s.isGiven(in) {
			return in, origin{parent: base, operator: noOperator, lead: l}, true
		}
	}
	leads.chargeForRepeats(l)
	return value.Input{}, origin{}, false
}

// followPlan leaves the next input of a lead's plans in the mutator. It returns its base, or nil at the end.
func (s *stream) followPlan(l *lead) *entry {
	for len(l.plans) > 0 {
		p := l.plans[len(l.plans)-1]
		// A plan has hundreds of steps, and each is as large as its base. So it ends once they cannot be paid for.
		isAffordable := p.base.size <= domain.CheapSize || *s.budget > 0
		if isAffordable && s.startMutation(p.base, l.hints.Dictionary()) {
			if p.steps == nil {
				p.steps = mutate.NewPlan(s.params, s.mutator.Args, p.base.edited, &l.hints)
			}
			if s.mutator.Follow(p.steps) {
				return p.base
			}
		}
		l.plans = slices.Delete(l.plans, len(l.plans)-1, len(l.plans))
	}
	return nil
}

// combine leaves in the mutator one of a lead's bases with a few random edits. It returns that base, or nil.
func (s *stream) combine(l *lead) *entry {
	base := s.pickBase(l)
	if s.passesOver(base) || !s.startMutation(base, l.hints.Dictionary()) {
		return nil
	}
	m := s.mutator
	edits := 1 + s.Intn(1+s.Intn(4))
	for tries := 0; edits > 0 && tries < maxOperatorTries; tries++ {
		var isEdited bool
		switch roll := s.Intn(18); {
		case roll < 3:
			isEdited = m.Simplify(base.edited)
		case roll < 4:
			isEdited = m.Rework(base.edited)
		case roll < 7, l.hints.IsEmpty():
			isEdited = m.Apply(m.PickOperator())
		default:
			isEdited = m.Plant(&l.hints, base.edited)
		}
		if isEdited {
			edits--
		}
	}
	return base
}

// pickBase most often returns the smaller of two of a lead's own. But those are only the first inputs to come so far,
// and a later test may refuse them all. So it also takes inputs that returned, and ones that got far in either side.
func (s *stream) pickBase(l *lead) *entry {
	g := s.guidance
	switch roll := s.Intn(10); {
	case roll == 0 && len(g.corpus.samples[returned]) > 0:
		return draw.Pick(s.Drawer, g.corpus.samples[returned])
	case roll == 1 && len(g.source.discoveries) > 0:
		return g.source.pickDiscovery(s.Drawer)
	case roll == 2 && len(g.coverage.features) > 0:
		if e := s.pickParent(mutateRare); e != nil {
			return e
		}
	}
	base, rival := draw.Pick(s.Drawer, l.bases), draw.Pick(s.Drawer, l.bases)
	if rival.size < base.size && s.RandBool() {
		return rival
	}
	return base
}
