package hollow

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/anchor"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/audit/perturb"
	"github.com/leandiff/leandiff/internal/batch"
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
	*Specification
	// varied has the search of the audited model, or of each member of its object, by the model's index.
	varied map[int]openSearch
	// given is what is taken for granted of an object's states.
	given representation

	// newGraph sets the rest. ofOthers has the wrong answers of the models that are not varied.
	constants []value.Value
	ofOthers  map[int]*perturb.WrongAnswers
}

// run returns a problem if one of some calls is unanchored, and then counts the suspects as open.
//
// Whether a call has an anchor depends on cases that have to be guessed, and guessing is reliable only for small calls.
// So a small call with no anchor is a problem in itself, and a large one only if it leads to a second function.
func (a *anchorSearch) run(ctx context.Context, calls []bridge.Call, coverage *Coverage) (*difftest.Problem, error) {
	graph, err := a.newGraph(ctx)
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
		case a.isSmall(suspect, nil):
			tiny = append(tiny, suspect)
		case a.isSmall(suspect, a.constants):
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
			problem, isAnchored, err := a.settle(ctx, graph, suspect)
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

// isSmall reports whether guessing can be relied on for a call, which is as guess.IsSmall says.
func (a *anchorSearch) isSmall(call bridge.Call, constants []value.Value) bool {
	if a.Object.Has(call.Model) {
		return a.Object.IsSmall(call, constants)
	}
	return guess.IsSmall(call.Input, constants)
}

// newGraph returns one that knows the calls of the clauses' smallest cases.
func (a *anchorSearch) newGraph(ctx context.Context) (*anchor.Graph, error) {
	calls, err := a.callsBesideModel(ctx)
	if err != nil {
		return nil, err
	}
	a.constants = a.StatedConstants()
	a.ofOthers = map[int]*perturb.WrongAnswers{}
	for other, model := range a.Models {
		samples := lists.Filter(calls, func(call bridge.Call) bool { return call.Model == other })
		a.ofOthers[other] = perturb.NewWrongAnswers(samples, model.Stateful, nil)
	}

	// The simplest inputs that met a clause's hypotheses may be ones that are not listed.
	const metPerClause = 200
	var cases []bridge.Case
	for _, clause := range a.allClauses() {
		inputs := slices.Concat(clause.small(), lists.First(clause.Met, metPerClause))
		cases = append(cases, checker.CasesOf(clause.Clause, inputs, nil)...)
	}
	graph := anchor.New(a)
	if a.Object != nil {
		graph.Induction = a.Object
	}
	return graph, graph.Learn(ctx, cases)
}

// settle returns the problem that a suspect is, if it is one.
func (a *anchorSearch) settle(
	ctx context.Context, graph *anchor.Graph, suspect bridge.Call,
) (problem *difftest.Problem, isAnchored bool, err error) {
	isSmall := a.isSmall(suspect, a.constants)
	budget := largeBudget
	if isSmall {
		budget = smallBudget
	}
	unanchored, err := graph.Settle(ctx, suspect, budget)
	if unanchored == nil || err != nil {
		return nil, true, err
	}
	own := a.varied[suspect.Model]
	second, err := own.secondFunction(ctx, unanchored)
	if err != nil {
		return nil, false, err
	}
	if second != nil {
		shown, err := own.problemOf(ctx, *second)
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
	wrong := u.Call
	wrong.Result = u.Wrong
	witness := fmt.Sprintf("nothing anchors %s: the model %s, and no statement was seen to rule out that it %s",
		a.callText(u.Call), a.phrase(u.Call), a.phrase(wrong))
	var ties []string
	for _, tie := range lists.First(u.TiedTo, shownTies) {
		ties = append(ties, a.callText(tie))
	}
	if len(ties) > 0 {
		witness += "\nlaws tie it only to calls that nothing anchors either, such as " + strings.Join(ties, ", ")
	}
	remedy := "prove a statement about that call alone; or, if these do fix it, prove so with determines%"
	if a.Object != nil {
		remedy = "prove what it returns, and what each query answers afterwards, from what the queries answered before"
	}
	return &difftest.Problem{
		Procedure: "hollow-property",
		Subject:   a.varied[u.Call.Model].Subject,
		Witness:   witness,
		Remedy:    remedy,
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
	var cases []bridge.Case
	own, isVaried := a.varied[call.Model]
	if !isVaried {
		for _, clause := range a.allClauses() {
			cases = append(cases, checker.CasesOf(clause.Clause, a.inputsNear(clause, call, count), nil)...)
		}
		return cases
	}
	for _, clause := range own.Clauses {
		inputs := own.inputsNear(clause, call, count)
		inputs = append(inputs, own.inputsReaching(clause, call.Input, 0, count/nearPerFiller)...)
		cases = append(cases, checker.CasesOf(clause.Clause, inputs, nil)...)
	}
	return cases
}

// NearAnswers returns the wrong answers to a call of any of the models.
func (a *anchorSearch) NearAnswers(call bridge.Call) []value.Result {
	if own, isVaried := a.varied[call.Model]; isVaried {
		return own.wrongResults(call)
	}
	return a.ofOthers[call.Model].For(call)
}

// LooseAnswers leaves out the wrong answers that a clause which is no law catches at once. Most have one, and it is
// far cheaper to find than an anchor, since no calls are traced.
func (a *anchorSearch) LooseAnswers(ctx context.Context, calls []bridge.Call) ([][]value.Result, error) {
	if _, err := a.Object.Explore(ctx, calls); err != nil {
		return nil, err
	}
	byCall := make([][]*wrongAnswer, len(calls))
	byModel := map[int][]*wrongAnswer{}
	for i, call := range calls {
		for _, result := range a.NearAnswers(call) {
			byCall[i] = append(byCall[i], newWrongAnswer(call, result))
		}
		byModel[call.Model] = append(byModel[call.Model], byCall[i]...)
	}
	for _, model := range slices.Sorted(maps.Keys(a.varied)) {
		if err := a.tryBaseCases(ctx, a.varied[model], byModel[model]); err != nil {
			return nil, err
		}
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

// tryBaseCases sets the fate of each of one model's wrong answers that needs no chain of laws.
func (a *anchorSearch) tryBaseCases(ctx context.Context, own openSearch, answers []*wrongAnswer) error {
	baseCases := lists.Filter(own.Clauses, func(c *Clause) bool { return !c.IsLaw })
	if a.Object == nil {
		return own.tryWrongAnswers(ctx, baseCases, answers, []int{1})
	}
	if err := a.dropGiven(ctx, answers); err != nil {
		return err
	}
	if err := own.tryWrongAnswers(ctx, baseCases, answers, []int{1}); err != nil {
		return err
	}
	for _, answer := range lists.Filter(answers, (*wrongAnswer).isSurviving) {
		if err := own.catchSharedException(ctx, answer); err != nil {
			return err
		}
	}
	return a.dropInterchangeable(ctx, lists.Filter(answers, (*wrongAnswer).isSurviving))
}

// IsAssumed is true of all of another model's calls if one of its statements cannot be run. Beside a large root it is
// also true of the large ones, which its own audit looks at. Beside a small root that would anchor too much: a round
// trip would fix `encode` on long texts, and a law of ++ would then fix it on short ones.
func (a *anchorSearch) IsAssumed(call, root bridge.Call) bool {
	areBothLarge := !a.isSmall(call, nil) && !a.isSmall(root, nil)
	return a.HasUnrunStatement[call.Model] || areBothLarge
}
