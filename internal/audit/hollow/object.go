package hollow

// This file searches the statements about an object. Each member is varied in turn, as the model of a function is.
// What differs is that a call counts only on a state that is reached, and a wrong copy only if a sequence exposes it.

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/object"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// shownPerMember is how many problems one member gets. An object has many members, and each may have some.
	shownPerMember = 2
	// mutantSamples is how many samples a mutant is first compared with the model on. Most differ on one of those.
	mutantSamples = 200
)

// objectWitnesses is Witnesses for an object. The coverage is the sum of its members'.
func (s *Specification) objectWitnesses(ctx context.Context) ([]difftest.Problem, *Coverage, error) {
	searches := map[int]openSearch{}
	for _, member := range s.Members {
		searches[member.Model] = s.ofMember(member.Model).newOpenSearch()
	}
	mutants, err := s.exposedMutants(ctx)
	if err != nil {
		return nil, nil, err
	}
	var problems []difftest.Problem
	var varied []bridge.Call
	total := &Coverage{Unspoken: []string{}}
	for _, model := range s.Object.Audited() {
		found, err := searches[model].searchCopies(ctx, mutants[model])
		if err != nil {
			return nil, nil, err
		}
		problems = append(problems, lists.First(found.problems, shownPerMember)...)
		varied = append(varied, s.smallAmong(found.varied)...)
		total.add(found.coverage, s.Models[model].Name)
	}
	if len(problems) > 0 {
		return problems, total, nil
	}
	unanchored, err := s.searchUnanchoredMembers(ctx, searches, varied, total)
	if unanchored != nil {
		problems = append(problems, *unanchored)
	}
	return problems, total, err
}

// ofMember returns the specification that varies one member. Its clauses are those that call that.
func (s *Specification) ofMember(model int) *Specification {
	member := *s
	member.Checker = s.Object.For(model)
	member.Samples = s.Object.SamplesOf(model)
	member.Subject = s.Models[model].Name
	callsIt := func(c *Clause) bool { return c.Called[model] || c.Mentions(s.Models[model]) }
	member.Clauses = lists.Filter(s.allClauses(), callsIt)
	member.AboutOthers = lists.Filter(s.allClauses(), func(c *Clause) bool { return !callsIt(c) })
	return &member
}

// add takes in the coverage of a member.
func (c *Coverage) add(member *Coverage, name string) {
	c.WrongCopies += member.WrongCopies
	c.Caught += member.Caught
	c.Sampled += member.Sampled
	c.Open += member.Open
	c.IsEstimate = c.IsEstimate || member.IsEstimate
	for _, kind := range member.Unspoken {
		c.Unspoken = append(c.Unspoken, kind+" in "+name)
	}
}

// exposedMutants returns the mutants that a call sequence tells from the model, by the member that shows it first.
func (s *Specification) exposedMutants(ctx context.Context) (map[int][]wrongCopy, error) {
	audited := s.Object.Audited()
	samples := lists.Filter(s.Object.Samples(), func(c bridge.Call) bool { return slices.Contains(audited, c.Model) })
	stages := [][]bridge.Call{lists.First(samples, mutantSamples), lists.After(samples, mutantSamples)}
	byMember := map[int][]wrongCopy{}
	for _, mutant := range s.Model().Mutants {
		for _, calls := range stages {
			wrong := mutantCopy(mutant)
			differing, err := s.differing(ctx, wrong, calls)
			if err != nil {
				return nil, err
			}
			wrong.exposure, err = s.Object.Expose(ctx, s.answererAs(wrong), differing)
			if err != nil {
				return nil, err
			}
			if wrong.exposure != nil {
				wrong.differences = inputsOfMember(differing, wrong.exposure.Model)
				byMember[wrong.exposure.Model] = append(byMember[wrong.exposure.Model], wrong)
				break
			}
		}
	}
	return byMember, nil
}

// differing returns those of the model's calls that a copy answers otherwise.
func (s *Specification) differing(ctx context.Context, wrong wrongCopy, calls []bridge.Call) ([]bridge.Call, error) {
	answers, err := s.answererAs(wrong)(ctx, calls)
	var differing []bridge.Call
	for i, answer := range answers {
		if judge.DiffersBeyondMessages(calls[i].Result, answer.Result) {
			differing = append(differing, calls[i])
		}
	}
	return differing, err
}

func inputsOfMember(calls []bridge.Call, model int) []value.Input {
	own := lists.Filter(calls, func(call bridge.Call) bool { return call.Model == model })
	return checker.InputsOf(lists.First(own, maxDifferences))
}

// expose reports whether a copy that differs from the model is a wrong one. That of a function is. That of an object is
// if a call sequence shows it, which the copy then keeps.
func (s *Specification) expose(ctx context.Context, wrong *wrongCopy) (bool, error) {
	if s.Object == nil || len(wrong.differences) == 0 {
		return len(wrong.differences) > 0, nil
	}
	calls, err := s.ModelAnswers(ctx, wrong.differences)
	if err != nil {
		return false, err
	}
	wrong.exposure, err = s.Object.Expose(ctx, s.answererAs(*wrong), calls)
	return wrong.exposure != nil, err
}

func (w *wrongAnswer) asPair() object.Pair {
	return object.Pair{Right: w.right, Wrong: w.standIn.Calls[0]}
}

// dropUnseen marks the answers that differ only in a state which no call sequence was found to tell from the right one.
func (s *Specification) dropUnseen(ctx context.Context, answers []*wrongAnswer) error {
	if s.Object == nil {
		return nil
	}
	isSeen, err := s.Object.CanBeSeen(ctx, lists.Map(answers, (*wrongAnswer).asPair))
	for i, isSeen := range isSeen {
		if !isSeen {
			answers[i].fate = notWrong
		}
	}
	return err
}

// retryExplored tries the surviving answers again, if more calls are found that lead to their states.
func (s *Specification) retryExplored(ctx context.Context, answers []*wrongAnswer) error {
	survivors := lists.Filter(answers, (*wrongAnswer).isSurviving)
	hasLooked, err := s.Object.Explore(ctx, lists.Map(survivors, func(w *wrongAnswer) bridge.Call { return w.right }))
	if !hasLooked || err != nil {
		return err
	}
	return s.tryWrongAnswers(ctx, s.Clauses, survivors, openFillers[:2])
}

// catchSharedException catches a wrong exception if a clause names the class once for several calls, as in
// `∃ e, pop = .error e ∧ popleft = .error e ∧ e.cls = "IndexError"`. Each of those calls seems to rest on the other.
// But the case that the answer makes false stays false if they all raise it, so no law is needed.
func (s *Specification) catchSharedException(ctx context.Context, answer *wrongAnswer) error {
	const fillers = 4
	right, wrong := answer.right.Result, answer.asPair().Wrong.Result
	if right.Status != value.Raised || wrong.Status != value.Raised || right.Exception.Class == wrong.Exception.Class {
		return nil
	}
	var cases []bridge.Case
	for _, clause := range s.Clauses {
		inputs := s.inputsReaching(clause, answer.right.Input, 0, fillers)
		cases = append(cases, checker.CasesOf(clause.Clause, inputs, answer.standIn)...)
	}
	checks, err := s.Check(ctx, cases, value.Request{Timeout: s.Timeout, MaxStops: checker.StopsPerBatch})
	if err != nil {
		return err
	}
	var falsified []bridge.Case
	for i, check := range checks {
		if check.IsFalse {
			falsified = append(falsified, bridge.Case{Clause: cases[i].Clause, Input: cases[i].Input})
		}
	}
	everywhere := func(_ context.Context, calls []bridge.Call) ([]bridge.Call, error) {
		return lists.Map(calls, func(call bridge.Call) bridge.Call {
			if call.Result.Exception.Class == right.Exception.Class {
				call.Result.Exception = wrong.Exception
			}
			return call
		}), nil
	}
	isCaught, err := s.failsAny(ctx, wrongCopy{rewrite: everywhere}, falsified)
	if isCaught {
		answer.fate = caught
	}
	return err
}

// callText returns the Python for a call, which for a member is the sequence that ends with it.
func (s *Specification) callText(call bridge.Call) string {
	if s.Object.Has(call.Model) {
		return s.Object.CallText(call)
	}
	return s.CallText(call)
}

// phrase says what a call does.
func (s *Specification) phrase(call bridge.Call) string {
	if s.Object.Has(call.Model) {
		return s.Object.Phrase(call)
	}
	return s.Phrase(call)
}

// relabelledCopies returns copies in which the members that laws tie to an unanchored call use other states than the
// rest. So push and pop may agree on another end of a list than the maker and the observers do.
func (s *Specification) relabelledCopies(call bridge.Call, wrong value.Result, tiedTo []bridge.Call) []wrongCopy {
	tied := map[int]bool{call.Model: true}
	for _, other := range tiedTo {
		if s.Object.Has(other.Model) {
			tied[other.Model] = true
		}
	}
	models := slices.Sorted(maps.Keys(tied))
	names := strings.Join(lists.Map(models, func(model int) string { return s.Models[model].Name }), " and ")
	relabellings := []object.Relabelling{object.Reversing}
	if pair := newWrongAnswer(call, wrong).asPair(); s.Object.DiffersInStateAlone(pair) {
		relabellings = append(relabellings, s.Object.Exchanging(pair))
	}
	return lists.Map(relabellings, func(r object.Relabelling) wrongCopy {
		return wrongCopy{
			text:    "the model with " + r.Text + ", but only for " + names,
			rewrite: rewrite(s.Object.Relabelled(r, models)),
			isJoint: true,
		}
	})
}
