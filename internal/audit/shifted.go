package audit

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/perturb"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// shiftedCopies are off by the same amount on every input. A law such as `f (n + 1) = f n + 2` catches any single
// wrong answer, but lets such a copy through unless a base case anchors it.
//
// A base case is a clause that is no law. It may be out of the law's reach: `f 0 = 0` anchors nothing else if the
// law is only proven for n > 0. So where there are both, each shift also comes with the base cases left right.
func (s *specification) shiftedCopies() []wrongCopy {
	baseCases := filter(s.clauses, func(c *TestedClause) bool { return !c.isLaw })
	hasBoth := len(baseCases) > 0 && len(baseCases) < len(s.clauses)
	var copies []wrongCopy
	for _, shift := range perturb.Shifts(s.samples, s.model().Stateful) {
		text := "a function that " + shift.Text
		everywhere := changing(map[int]perturb.Change{audited: shift})
		copies = append(copies, wrongCopy{text: text, rewrite: everywhere})
		if !hasBoth {
			continue
		}
		copies = append(copies,
			wrongCopy{
				text:    text + ", except in the base cases",
				rewrite: s.exceptWhereCaught(baseCases, everywhere),
			},
			wrongCopy{
				text:    text + ", except in the base cases and those that a law ties to them",
				rewrite: s.exceptWhereTiedIsCaught(baseCases, everywhere),
			},
		)
	}
	return copies
}

// baseCaseFillers are the numbers of fillers with which a base case is tried on a shifted answer.
var baseCaseFillers = []int{2, 40}

// exceptWhereCaught returns a rewrite that keeps the right answer wherever some clauses would catch the changed one.
func (s *specification) exceptWhereCaught(clauses []*TestedClause, change rewrite) rewrite {
	return func(ctx context.Context, calls []bridge.Call) ([]bridge.Call, error) {
		return s.changeUnlessCaught(ctx, clauses, change, calls, nil)
	}
}

// exceptWhereTiedIsCaught also keeps it where they would catch the change to a call that a law ties to this one.
func (s *specification) exceptWhereTiedIsCaught(clauses []*TestedClause, change rewrite) rewrite {
	return func(ctx context.Context, calls []bridge.Call) ([]bridge.Call, error) {
		ties, err := s.tiesOf(ctx, calls)
		if err != nil {
			return nil, err
		}
		return s.changeUnlessCaught(ctx, clauses, change, calls, ties)
	}
}

// tie is a call of the model that a law makes beside another.
type tie struct {
	call bridge.Call
	// to is the index of the other call.
	to int
}

// changeUnlessCaught changes each call whose changed answer survives some clauses, as do those of its ties.
func (s *specification) changeUnlessCaught(
	ctx context.Context, clauses []*TestedClause, change rewrite, calls []bridge.Call, ties []tie,
) ([]bridge.Call, error) {
	rights := slices.Clone(calls)
	// decides has, for each of rights, the index of the call that stays right if that one is caught.
	decides := indices(len(calls))
	for _, tie := range ties {
		rights = append(rights, tie.call)
		decides = append(decides, tie.to)
	}
	changed, err := change(ctx, rights)
	if err != nil {
		return nil, err
	}
	answers := make([]*wrongAnswer, len(rights))
	for i, right := range rights {
		answers[i] = newWrongAnswer(right, changed[i].Result)
	}
	if err := s.tryWrongAnswers(ctx, clauses, answers, baseCaseFillers); err != nil {
		return nil, err
	}
	for i, answer := range answers {
		if answer.fate != surviving {
			changed[decides[i]] = calls[decides[i]]
		}
	}
	return changed[:len(calls)], nil
}

// tiesOf runs each law so that it makes each of some calls, and returns the other calls of the model that it makes.
func (s *specification) tiesOf(ctx context.Context, calls []bridge.Call) ([]tie, error) {
	laws := filter(s.clauses, func(c *TestedClause) bool { return c.isLaw })
	var cases []bridge.Case
	// aims has, for each case, the index of the call that it is meant to make.
	var aims []int
	for i, call := range calls {
		if call.Model != audited {
			continue
		}
		for _, law := range laws {
			for _, in := range s.inputsReaching(law, call.Input, i, 1) {
				cases = append(cases, bridge.Case{Clause: law.Clause, Input: in})
				aims = append(aims, i)
			}
		}
	}
	checks, err := s.check(ctx, cases, s.tracing(stopsPerBatch))
	if err != nil {
		return nil, err
	}
	var ties []tie
	for i, check := range checks {
		aim := keyOf(calls[aims[i]])
		if !hasCall(check.Calls, aim) {
			continue
		}
		for _, call := range check.Calls {
			if call.Model == audited && keyOf(call) != aim {
				ties = append(ties, tie{call: call, to: aims[i]})
			}
		}
	}
	return ties, nil
}
