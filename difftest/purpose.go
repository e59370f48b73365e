package difftest

import (
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

// purpose is what a run is for. It decides what to make of the inputs that give no clear answer.
type purpose interface {
	// avoids reports whether later draws should keep away from inputs like this one.
	avoids(e *execution) bool
	// retriesTimeouts reports whether more of a group's timeouts are rechecked, once its smallest has proved only slow.
	retriesTimeouts() bool
	// weigh returns how the evidence of a run with no finding falls short, or nil.
	weigh(e evidence) *shortfall
	// isProblem reports whether a shortfall is a problem. If not, it is only a note.
	isProblem(s *shortfall) bool
}

// forVerdict is the purpose of a run whose lack of findings is to count as a pass.
type forVerdict struct{}

// avoids is false, because the share of inputs that end in a limit is part of the evidence.
func (forVerdict) avoids(*execution) bool { return false }

func (forVerdict) retriesTimeouts() bool { return true }

func (forVerdict) weigh(e evidence) *shortfall { return e.shortfall() }

func (forVerdict) isProblem(*shortfall) bool { return true }

// forFindings is the purpose of a search, whose lack of findings proves nothing.
type forFindings struct{}

func (forFindings) avoids(e *execution) bool {
	return e.cost().timeouts > 0 || e.CPython.Status == value.TooLarge
}

// retriesTimeouts is false: if the smallest input is only slow, the larger ones are likely only slower.
func (forFindings) retriesTimeouts() bool { return false }

func (forFindings) weigh(evidence) *shortfall { return nil }

// isProblem picks an interruption, and a crash that does not recur, which is worth a look even so.
func (forFindings) isProblem(s *shortfall) bool {
	showsCrash := s.example != nil && s.example.Fault.Kind == judge.KindCrash
	return s.procedure == procedureInterrupted || showsCrash
}

// forModel is the purpose of a search that tests something else which a model claims, such as its ifAllocFails option.
// The model's pass covers that claim. So the search may have few inputs, but may lose no more of them than a run may.
type forModel struct{ forFindings }

func (forModel) retriesTimeouts() bool { return true }

func (forModel) weigh(e evidence) *shortfall {
	return firstShortfall(e.brokenReplies, e.refusals, e.limits)
}

func (forModel) isProblem(*shortfall) bool { return true }

// forStatement is the purpose of a search for an input on which a statement is false. A true statement may be too
// costly to decide on most inputs, so limits matter only if they leave hardly any.
type forStatement struct{ forFindings }

func (forStatement) weigh(e evidence) *shortfall { return e.hardlyRan() }

func (forStatement) isProblem(*shortfall) bool { return true }

// forFailedAllocations is the purpose of a search that only watches CPython while its allocations fail. One input is
// then hundreds of calls, so every input may end in a limit, though none does in the other stages.
type forFailedAllocations struct{ forFindings }

func (forFailedAllocations) weigh(e evidence) *shortfall {
	if e.Distinct > 0 || e.Limited == 0 {
		return nil
	}
	return e.lostToLimits()
}

func (f forFailedAllocations) isProblem(s *shortfall) bool {
	return s.procedure == procedureInputLimits || f.forFindings.isProblem(s)
}
