package hollow

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/internal/panics"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

// catchBatch is how many cases a wrong copy is tried on at once. One false case makes the rest needless.
const catchBatch = 500

// survivors returns the copies that no clause catches, in order.
func (s *Specification) survivors(ctx context.Context, copies []wrongCopy) ([]wrongCopy, error) {
	isCaught := make([]bool, len(copies))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(s.Jobs, 1))
	for i, wrong := range copies {
		group.Go(panics.Guard(func() (err error) {
			isCaught[i], err = s.catches(ctx, wrong)
			return err
		}))
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var survivors []wrongCopy
	for i, wrong := range copies {
		if !isCaught[i] {
			survivors = append(survivors, wrong)
		}
	}
	return survivors, nil
}

// pass is one choice of inputs on which to try a wrong copy.
type pass struct {
	inputsFor func(*Clause) []value.Input
	// isThorough has a bounded variable take all its values, where otherwise a part of a long range would do.
	isThorough bool
}

// passes returns the passes for a wrong copy, the cheap ones first. Most copies are caught on a clause's simplest
// inputs, or where they are known to differ from the model. Only a survivor goes through them all.
func (s *Specification) passes(wrong wrongCopy, targets []bridge.Call) []pass {
	const fewFillers, manyFillers = 4, 300
	near := func(clause *Clause) (inputs []value.Input) {
		for _, target := range targets {
			inputs = append(inputs, s.inputsNear(clause, target, manyFillers)...)
		}
		return inputs
	}
	// reaching takes the inputs on which a clause calls the copy on its first few differences.
	reaching := func(differences, fillers int) func(*Clause) []value.Input {
		return func(clause *Clause) (inputs []value.Input) {
			for i, in := range lists.First(wrong.differences, differences) {
				inputs = append(inputs, s.inputsReaching(clause, in, i, fillers)...)
			}
			return inputs
		}
	}
	return []pass{
		{inputsFor: func(c *Clause) []value.Input { return lists.First(c.Met, 32) }},
		{inputsFor: reaching(2, fewFillers)},
		{inputsFor: func(c *Clause) []value.Input { return c.small() }},
		{inputsFor: near},
		{inputsFor: func(c *Clause) []value.Input { return lists.After(lists.First(c.Met, 1000), 32) }},
		{inputsFor: reaching(16, fewFillers)},
		{inputsFor: func(c *Clause) []value.Input { return lists.After(c.Met, 1000) }},
		{inputsFor: reaching(16, manyFillers)},
		// A hypothesis about an answer, which the model did not meet, may be met by the copy.
		{inputsFor: func(c *Clause) []value.Input { return c.Unmet }},
		{inputsFor: reaching(2, fewFillers), isThorough: true},
	}
}

// catches reports whether some clause catches a wrong copy.
func (s *Specification) catches(ctx context.Context, wrong wrongCopy) (bool, error) {
	clauses := s.Clauses
	// A mutant of an object may be in code that several members share.
	if wrong.isJoint || wrong.mutant != 0 && s.Object != nil {
		clauses = s.allClauses()
	}
	targets, err := s.callsToAimAt(ctx, wrong)
	if err != nil {
		return false, err
	}
	for _, pass := range s.passes(wrong, targets) {
		for _, clause := range clauses {
			cases := checker.CasesOf(clause.Clause, pass.inputsFor(clause), wrong.standIn)
			for i := range cases {
				cases[i].IsThorough = pass.isThorough
			}
			isCaught, err := s.failsAny(ctx, wrong, cases)
			if isCaught || err != nil {
				return isCaught, err
			}
		}
	}
	return false, nil
}

// callsToAimAt returns the model's calls on a few inputs where a copy differs, and all those of the copy's table.
func (s *Specification) callsToAimAt(ctx context.Context, wrong wrongCopy) ([]bridge.Call, error) {
	const differences = 4
	calls, err := s.ModelAnswers(ctx, lists.First(wrong.differences, differences))
	if wrong.standIn != nil {
		calls = append(calls, wrong.standIn.Calls...)
	}
	return calls, err
}

// failsAny reports whether a wrong copy makes one of some cases false, or panics on one. A mutant panics when it
// runs away, and nothing is proven of a function that does not return. A case that is slow or skipped catches nothing.
func (s *Specification) failsAny(ctx context.Context, wrong wrongCopy, cases []bridge.Case) (bool, error) {
	loop := batch.Loop[bridge.Case, bridge.Check]{
		Ask:       s.checkerAs(wrong, value.Request{Timeout: s.Timeout, MaxStops: 1}),
		IsSkipped: checker.IsSkipped,
		Largest:   catchBatch,
		// One chance timeout must not hide the case that catches the copy. But a copy may be slow on every case.
		PutBacks: 1,
	}
	fails := false
	_, err := loop.Run(ctx, cases, func(answers []checker.Checked) (stop bool) {
		fails = slices.ContainsFunc(answers, func(answer checker.Checked) bool {
			return answer.Outcome.IsFalse || answer.Outcome.Status == value.Panicked
		})
		return fails
	})
	return fails, err
}
