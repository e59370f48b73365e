package hollow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/anchor"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/audit/perturb"
	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// These budgets are in cases, of which a model's side runs about 100,000 in a second.
const (
	// smallBudget is that of one small suspect. It is what a specification that is hollow costs.
	smallBudget = 100_000
	// groupBudget is that of all the suspects of one sort, after which the rest are not counted as sampled.
	groupBudget = 400_000
	// largeBudget is that of each of the largeSuspects simplest large ones, which need only lead to a second function.
	largeBudget   = 10_000
	largeSuspects = 2
)

// needsAnchors reports whether single wrong answers may have been caught, or missed, for a reason that proves nothing.
func (s *Specification) needsAnchors() bool {
	return s.computesArguments() || slices.ContainsFunc(s.Clauses, func(c *Clause) bool { return c.IsLaw })
}

// anchorSearch looks for an answer that nothing anchors. It gives package anchor its view of the statements.
type anchorSearch struct {
	openSearch
	constants []value.Value
	// nearAnswers has the wrong answers of each model, by its index.
	nearAnswers []*perturb.WrongAnswers
}

// searchUnanchored returns a problem if one of some calls is unanchored, and then counts the suspects as open.
//
// Whether a call has an anchor depends on cases that have to be guessed, and guessing is reliable only for small calls.
// So a small call with no anchor is a problem in itself, and a large one only if it leads to a second function.
func (o openSearch) searchUnanchored(
	ctx context.Context, calls []bridge.Call, coverage *Coverage,
) (*difftest.Problem, error) {
	search, graph, err := o.newAnchorSearch(ctx)
	if err != nil {
		return nil, err
	}
	suspects, examined, err := graph.Suspects(ctx, calls)
	if err != nil {
		return nil, err
	}
	var tiny, atBounds, large []bridge.Call
	for _, suspect := range suspects {
		switch {
		case guess.IsSmall(suspect.Input, nil):
			tiny = append(tiny, suspect)
		case guess.IsSmall(suspect.Input, search.constants):
			atBounds = append(atBounds, suspect)
		default:
			large = append(large, suspect)
		}
	}

	cleared := 0
	for _, group := range [][]bridge.Call{tiny, atBounds, lists.First(large, largeSuspects)} {
		limit := graph.CasesRun() + groupBudget
		for _, suspect := range group {
			if graph.CasesRun() > limit {
				break
			}
			problem, isAnchored, err := search.settle(ctx, graph, suspect)
			if err != nil {
				return nil, err
			}
			if problem != nil {
				coverage.Sampled = examined
				coverage.Open = len(suspects) - cleared
				coverage.IsUnanchored = true
				return problem, nil
			}
			if isAnchored {
				cleared++
			}
		}
	}
	coverage.Sampled = examined - (len(suspects) - cleared)
	return nil, nil
}

// newAnchorSearch returns a search, and a graph that knows the calls of the clauses' smallest cases.
func (o openSearch) newAnchorSearch(ctx context.Context) (*anchorSearch, *anchor.Graph, error) {
	search := &anchorSearch{
		openSearch:  o,
		constants:   o.StatedConstants(),
		nearAnswers: []*perturb.WrongAnswers{o.wrongAnswers},
	}
	calls, err := o.callsBesideModel(ctx)
	if err != nil {
		return nil, nil, err
	}
	for other := checker.Audited + 1; other < len(o.Models); other++ {
		samples := lists.Filter(calls, func(call bridge.Call) bool { return call.Model == other })
		search.nearAnswers = append(search.nearAnswers, perturb.NewWrongAnswers(samples, o.Models[other].Stateful, nil))
	}

	// The simplest inputs that met a clause's hypotheses may be ones that are not listed.
	const metPerClause = 200
	var cases []bridge.Case
	for _, clause := range o.allClauses() {
		inputs := slices.Concat(clause.small(), lists.First(clause.Met, metPerClause))
		cases = append(cases, checker.CasesOf(clause.Clause, inputs, nil)...)
	}
	graph := anchor.New(search)
	return search, graph, graph.Learn(ctx, cases)
}

// settle returns the problem that a suspect is, if it is one.
func (a *anchorSearch) settle(
	ctx context.Context, graph *anchor.Graph, suspect bridge.Call,
) (problem *difftest.Problem, isAnchored bool, err error) {
	isSmall := guess.IsSmall(suspect.Input, a.constants)
	budget := largeBudget
	if isSmall {
		budget = smallBudget
	}
	unanchored, err := graph.Settle(ctx, suspect, budget)
	if unanchored == nil || err != nil {
		return nil, true, err
	}
	second, err := a.secondFunction(ctx, unanchored)
	if err != nil {
		return nil, false, err
	}
	if second != nil {
		shown, err := a.problemOf(ctx, *second)
		return &shown, false, err
	}
	if !isSmall {
		return nil, false, nil
	}
	return a.unanchoredProblem(unanchored), false, nil
}

// unanchoredProblem is for a call of which no second function can be shown. So it does not claim that there is one.
func (a *anchorSearch) unanchoredProblem(u *anchor.Unanchored) *difftest.Problem {
	const shownTies = 3
	witness := fmt.Sprintf("nothing anchors %s: the model %s, and no statement was seen to rule out that it %s",
		a.CallText(u.Call), judge.Phrase(u.Call.Result), judge.Phrase(u.Wrong))
	var ties []string
	for _, tie := range lists.First(u.TiedTo, shownTies) {
		ties = append(ties, a.CallText(tie))
	}
	if len(ties) > 0 {
		witness += "\nlaws tie it only to calls that nothing anchors either, such as " + strings.Join(ties, ", ")
	}
	return &difftest.Problem{
		Procedure: "hollow-property",
		Subject:   a.Subject,
		Witness:   witness,
		Remedy:    "prove a statement about that call alone; or, if these do fix it, prove so with determines%",
	}
}

// Run returns a check for each case. One that was skipped has that status, and so rejects nothing.
func (a *anchorSearch) Run(ctx context.Context, cases []bridge.Case) ([]bridge.Check, error) {
	loop := batch.Loop[bridge.Case, bridge.Check]{
		Ask:       a.Asking(a.Tracing(checker.StopsPerBatch)),
		IsSkipped: checker.IsSkipped,
		Largest:   answerBatch,
		PutBacks:  1,
	}
	checks := make([]bridge.Check, len(cases))
	_, err := loop.Run(ctx, cases, func(answers []checker.Checked) (stop bool) {
		for _, answer := range answers {
			checks[answer.Index] = answer.Outcome
		}
		return false
	})
	return checks, err
}

// Aim returns cases whose free variables have values near the call, and a few with values that met the hypotheses.
func (a *anchorSearch) Aim(call bridge.Call, count int) []bridge.Case {
	const nearPerFiller = 16
	clauses := a.allClauses()
	if call.Model == checker.Audited {
		clauses = a.Clauses
	}
	var cases []bridge.Case
	for _, clause := range clauses {
		inputs := a.inputsNear(clause, call, count)
		if call.Model == checker.Audited {
			inputs = append(inputs, a.inputsReaching(clause, call.Input, 0, count/nearPerFiller)...)
		}
		cases = append(cases, checker.CasesOf(clause.Clause, inputs, nil)...)
	}
	return cases
}

// NearAnswers returns the wrong answers to a call of any of the models.
func (a *anchorSearch) NearAnswers(call bridge.Call) []value.Result {
	return a.nearAnswers[call.Model].For(call)
}

// LooseAnswers leaves out the wrong answers that a clause which is no law catches at once. Most have one, and it is
// far cheaper to find than an anchor, since no calls are traced.
func (a *anchorSearch) LooseAnswers(ctx context.Context, calls []bridge.Call) ([][]value.Result, error) {
	byCall := make([][]*wrongAnswer, len(calls))
	var own []*wrongAnswer
	for i, call := range calls {
		for _, result := range a.NearAnswers(call) {
			byCall[i] = append(byCall[i], newWrongAnswer(call, result))
		}
		if call.Model == checker.Audited {
			own = append(own, byCall[i]...)
		}
	}
	baseCases := lists.Filter(a.Clauses, func(c *Clause) bool { return !c.IsLaw })
	if err := a.tryWrongAnswers(ctx, baseCases, own, []int{1}); err != nil {
		return nil, err
	}
	loose := make([][]value.Result, len(calls))
	for i, answers := range byCall {
		for _, answer := range answers {
			if answer.fate != caught && answer.fate != notWrong {
				loose[i] = append(loose[i], answer.standIn.Calls[0].Result)
			}
		}
	}
	return loose, nil
}

// IsAssumed is true of all of another model's calls if one of its statements cannot be run. Beside a large root it is
// also true of the large ones, which its own audit looks at. Beside a small root that would anchor too much: a round
// trip would fix `encode` on long texts, and a law of ++ would then fix it on short ones.
func (a *anchorSearch) IsAssumed(call, root bridge.Call) bool {
	areBothLarge := !guess.IsSmall(call.Input, nil) && !guess.IsSmall(root.Input, nil)
	return a.HasUnrunStatement[call.Model] || areBothLarge
}
