package difftest

import (
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// count adds a drawn input to all the figures of the run.
func (r *run) count(e *execution) {
	r.report.Counts.add(e)
	if e.Fault.Found() && r.report.FirstFailure == 0 {
		r.report.FirstFailure = r.report.Counts.Drawn
	}
	if r.judge.Profile().HasModel && countsAsCoverage(e) {
		r.report.cover(e.modelFeedback)
	}
	if e.isCompared() {
		r.arity.note(r.judge, e.CPython)
		return
	}
	if e.isLimited() {
		r.simplestLimited = simpler(r.simplestLimited, e)
	}
	if e.CPython.Status == value.Garbled {
		r.simplestGarbled = simpler(r.simplestGarbled, e)
	}
	r.spent.add(e.cost())
}

// countsAsCoverage reports whether the branches that an input took have been tested by it. A branch that gives up,
// or that predicts undefined behaviour, counts too, since no input that is compared can reach it.
func countsAsCoverage(e *execution) bool {
	return e.isCompared() || e.Fault.Found() || e.Model.Status == value.Undefined || e.Model.Status == value.GaveUp
}

func newCounts() Counts { return Counts{Raised: map[string]int{}} }

func (c *Counts) add(e *execution) {
	c.Drawn++
	if protocol.IsEndless(e.CPython) {
		c.Endless++
	}
	switch {
	case e.isCompared():
		c.addCompared(e)
	case e.isOutside():
		c.Outside++
	case e.CPython.Status == value.Refused:
		c.Refused++
	case e.Model.Status == value.Undefined:
		c.Undefined++
	case e.isLimited():
		c.Limited++
	}
}

func (c *Counts) addCompared(e *execution) {
	c.Distinct++
	if judge.LeavesUnchecked(e.Model) {
		c.Unchecked++
	}
	switch {
	case e.CPython.Status == value.Raised:
		c.Raised[e.CPython.Exception.Class]++
	case e.Model.Status == value.Returned:
		c.Returned++
	}
}

// inside counts the drawn inputs that are in the model's domain.
func (c *Counts) inside() int { return c.Drawn - c.Outside }

// exceedsLimitShare reports whether n inputs are more than a pass may lose to limits, which is one in a hundred.
func (c *Counts) exceedsLimitShare(n int) bool { return n*100 > c.inside() }

// IsMostlyEndless reports whether CPython has returned so many endless iterators, and so little else, that more inputs
// would be wasted. Each takes as long as thousands of others do.
func (c *Counts) IsMostlyEndless() bool {
	// Below this count the share may be an accident of the first inputs, before a search has learnt to avoid them.
	const few = 24
	const timesAsMany = 4
	return c.Endless >= few && c.Endless > timesAsMany*c.Distinct
}

// arityCheck notices a callable that refuses every input for its number of arguments. That is a
// mistake in how the model is attached, and deserves a plainer answer than a finding.
type arityCheck struct {
	// complaint is the latest such refusal.
	complaint *ArityError
	// sawOtherAnswer is set once CPython has answered in any other way, which shows that the number is right.
	sawOtherAnswer bool
}

func (a *arityCheck) note(j judge.Judge, python *value.Result) {
	if a.sawOtherAnswer {
		return
	}
	if !j.RefusesArity(python) {
		a.sawOtherAnswer = true
		return
	}
	a.complaint = &ArityError{Message: python.Exception.Message.Text()}
}

func (a *arityCheck) verify() error {
	if a.complaint == nil || a.sawOtherAnswer {
		return nil
	}
	return a.complaint
}
