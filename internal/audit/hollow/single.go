package hollow

import (
	"context"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// answerBatch is how many cases of single wrong answers run at once. Nearly all of them have to run.
	answerBatch = 2000
	// answerPutBacks is how often the skipped cases of one clause are put back. A clause may be slow on hundreds of
	// inputs, and this bounds the wait to about thirty timeouts.
	answerPutBacks = 9
)

// fate is what has become of a wrong answer.
type fate int

const (
	// surviving is the fate of one that no clause has caught so far.
	surviving fate = iota
	// caught is that of one that made a clause false.
	caught
	// undecided is that of one that kept a clause from being decided, or whose case was skipped. It is no
	// witness, since that clause may be false of it. Nor is it evidence that its input is fixed.
	undecided
	// notWrong is that of one that equals the right answer, or that the model's type cannot hold.
	notWrong
)

// wrongAnswer is a wrong copy that differs from the model on a single input.
// There are thousands of them, so they are tried together, each only on the cases that make its call.
type wrongAnswer struct {
	right bridge.Call
	// standIn gives the wrong answer to that call, and leaves all others to the model.
	standIn *bridge.StandIn
	fate    fate
}

func newWrongAnswer(right bridge.Call, result value.Result) *wrongAnswer {
	call := right
	call.Result = result
	answer := &wrongAnswer{right: right, standIn: &bridge.StandIn{Calls: []bridge.Call{call}}}
	if !judge.DiffersBeyondMessages(right.Result, result) {
		answer.fate = notWrong
	}
	return answer
}

func (w *wrongAnswer) isSurviving() bool { return w.fate == surviving }

// anotherAnswer is the text of a copy that is wrong on a single input.
const anotherAnswer = "the model with another answer for one input"

func (w *wrongAnswer) asCopy() wrongCopy {
	return wrongCopy{
		text:        anotherAnswer,
		standIn:     w.standIn,
		differences: []value.Input{w.right.Input},
	}
}

// tryWrongAnswers sets the fate of each answer. It makes a round over the clauses for each number of fillers, which
// should rise: most answers are caught by the first case that makes their call.
func (s *Specification) tryWrongAnswers(
	ctx context.Context, clauses []*Clause, answers []*wrongAnswer, fillersByRound []int,
) error {
	for round, fillers := range fillersByRound {
		for _, clause := range clauses {
			if err := s.tryOnClause(ctx, clause, answers, fillers); err != nil {
				return err
			}
		}
		// By now few are left to ask about, and the costly rounds are still to come.
		if round == 0 {
			if err := s.dropIllTyped(ctx, lists.Filter(answers, (*wrongAnswer).isSurviving)); err != nil {
				return err
			}
			if err := s.dropUnseen(ctx, lists.Filter(answers, (*wrongAnswer).isSurviving)); err != nil {
				return err
			}
		}
	}
	return nil
}

// attempt is an input of a clause that may catch a wrong answer.
type attempt struct {
	answer *wrongAnswer
	input  value.Input
}

// tryOnClause runs a clause on each surviving answer, with a number of fillers for its other variables.
func (s *Specification) tryOnClause(ctx context.Context, clause *Clause, answers []*wrongAnswer, fillers int) error {
	var attempts []attempt
	for i, answer := range answers {
		if !answer.isSurviving() {
			continue
		}
		for _, in := range s.inputsReaching(clause, answer.right.Input, i, fillers) {
			attempts = append(attempts, attempt{answer: answer, input: in})
		}
	}
	loop := batch.Loop[attempt, bridge.Check]{
		Ask: func(ctx context.Context, attempts []attempt) ([]bridge.Check, error) {
			return s.checkAttempts(ctx, clause, attempts)
		},
		IsSkipped: checker.IsSkipped,
		IsWanted:  func(at attempt) bool { return at.answer.isSurviving() },
		Largest:   answerBatch,
		PutBacks:  answerPutBacks,
	}
	skipped, err := loop.Run(ctx, attempts, func(checked []batch.Answer[attempt, bridge.Check]) (stop bool) {
		for _, c := range checked {
			c.Input.answer.takeIn(c.Outcome)
		}
		return false
	})
	for _, i := range skipped {
		attempts[i].answer.takeIn(bridge.Check{Status: value.Skipped})
	}
	return err
}

func (s *Specification) checkAttempts(ctx context.Context, clause *Clause, attempts []attempt) ([]bridge.Check, error) {
	cases := make([]bridge.Case, len(attempts))
	for i, at := range attempts {
		cases[i] = bridge.Case{Clause: clause.Clause, Input: at.input, StandIn: at.answer.standIn}
	}
	return s.Check(ctx, cases, value.Request{Timeout: s.Timeout, MaxStops: checker.StopsPerBatch})
}

// takeIn sets an answer's fate by the check of a case that was given it.
func (w *wrongAnswer) takeIn(check bridge.Check) {
	switch {
	case check.IsFalse:
		w.fate = caught
	case w.isSurviving() && check.Status != value.Returned && check.Status != value.Outside:
		w.fate = undecided
	}
}

// dropIllTyped marks the answers that the model's type cannot hold, such as -1 for a Nat. The model's own answer is
// given in the place of such a one, so no clause could catch it. One plain call shows which they are.
func (s *Specification) dropIllTyped(ctx context.Context, answers []*wrongAnswer) error {
	cases := make([]bridge.Case, len(answers))
	for i, answer := range answers {
		cases[i] = bridge.Case{Clause: s.CallOf(answer.right.Model), Input: answer.right.Input, StandIn: answer.standIn}
	}
	checks, err := s.Check(ctx, cases, s.Tracing(0))
	if err != nil {
		return err
	}
	for i, answer := range answers {
		calls := checks[i].Calls
		isGiven := len(calls) == 1 && judge.DiffersBeyondMessages(answer.right.Result, calls[0].Result)
		if !isGiven {
			answer.fate = notWrong
		}
	}
	return nil
}
