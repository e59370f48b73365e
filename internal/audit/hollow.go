package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/panics"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

const (
	// shownMutants is how many surviving mutants are shown. Each points at a line of its own.
	shownMutants = 3
	// shownCopies is how many other survivors are shown. They mostly show one weakness, and the simplest comes first.
	shownCopies = 1
	// catchBatch is how many cases a wrong copy is tried on at once. One false case makes the rest needless.
	catchBatch = 500
	// leastDecided is on how many inputs wrong answers must be decided, unless those are most. A bounded quantifier
	// often cannot be decided on large inputs, and the small ones are then the evidence.
	leastDecided = 30
)

// specification is what is proven of the model, beyond its definition. It is hollow if a wrong copy satisfies it.
type specification struct {
	*Auditor
	// clauses are those that can catch a wrong copy.
	clauses []*TestedClause
	// aboutOthers are the clauses about the other models alone. They can catch a copy that changes one of those too.
	aboutOthers []*TestedClause
	// hasUnrunStatement is set, by a model's index, if a proven clause that calls it could not be run. That clause
	// may be false of any wrong copy, so none can be shown as a witness.
	hasUnrunStatement map[int]bool
	guesses           map[*TestedClause]clauseGuesses
	// subject is what a witness blames: the statement if there is only one, and else the model.
	subject string
	// noun is what a witness calls the statements.
	noun string
}

// newSpecification gathers the proven clauses. It leaves out restatements, which would catch every wrong copy.
func (a *Auditor) newSpecification(ctx context.Context, properties []*Property) (*specification, error) {
	s := &specification{
		Auditor:           a,
		hasUnrunStatement: map[int]bool{},
		subject:           a.model().Name,
		noun:              "proven statement",
	}
	if slices.ContainsFunc(properties, (*Property).isRestatement) {
		s.noun = "proven statement that goes beyond the definition"
	}
	included := filter(properties, func(p *Property) bool { return p.Standing == proven && !p.isRestatement() })
	if len(included) == 1 {
		s.subject = included[0].Name
	}
	for _, property := range included {
		for _, clause := range property.Runs {
			switch {
			case clause.Restates:
			case clause.NotRunnable != "" || clause.Tried == 0:
				s.noteUnrun(property.Statement)
			default:
				s.clauses = append(s.clauses, clause)
			}
		}
	}

	// The statements about the other models are not under audit. They are run to get inputs that meet them.
	for _, statement := range a.Others {
		for _, clause := range statement.Clauses {
			if clause.NotRunnable != "" {
				s.noteUnrun(statement)
				continue
			}
			tested, _, err := a.search(ctx, statement, clause, leastEffort, nil)
			if err != nil {
				return nil, err
			}
			// The search withdraws a clause that it finds to be misjudged.
			if tested.NotRunnable != "" {
				s.noteUnrun(statement)
				continue
			}
			s.aboutOthers = append(s.aboutOthers, tested)
		}
	}
	s.prepareGuesses()
	return s, nil
}

func (s *specification) noteUnrun(statement *bridge.Statement) {
	for i, model := range s.Models {
		if slices.Contains(statement.Calls, model.Name) {
			s.hasUnrunStatement[i] = true
		}
	}
}

// computesArguments reports whether a clause may call the model on an input in a way that Reaching does not find.
func (s *specification) computesArguments() bool {
	return slices.ContainsFunc(s.clauses, func(c *TestedClause) bool { return !s.Runner.IsTransparent(c.Clause) })
}

// witnesses returns a problem for each of a few wrong copies that satisfy the specification.
func (s *specification) witnesses(
	ctx context.Context, differences map[int][]value.Input,
) ([]difftest.Problem, *Coverage, error) {
	copies, err := s.wrongCopies(ctx)
	if err != nil {
		return nil, nil, err
	}
	copies = append(copies, s.mutants(differences)...)
	survivors, err := s.survivors(ctx, copies)
	if err != nil {
		return nil, nil, err
	}
	calls, err := s.callsToVary(ctx)
	if err != nil {
		return nil, nil, err
	}
	open := s.newOpenSearch()
	coverage, wrongOnOneInput, err := open.searchOpenInputs(ctx, calls)
	if err != nil {
		return nil, nil, err
	}
	coverage.WrongCopies = len(copies)
	coverage.Caught = len(copies) - len(survivors)

	shown := slices.Concat(
		first(filter(survivors, func(w wrongCopy) bool { return w.mutant == 0 }), shownCopies),
		first(filter(survivors, func(w wrongCopy) bool { return w.mutant != 0 }), shownMutants),
	)
	if wrongOnOneInput != nil {
		shown = append(shown, *wrongOnOneInput)
	}
	var problems []difftest.Problem
	for _, survivor := range shown {
		problem, err := s.problemOf(ctx, survivor)
		if err != nil {
			return nil, nil, err
		}
		problems = append(problems, problem)
	}
	undecided := len(calls) - coverage.Sampled
	if undecided > coverage.Sampled && coverage.Sampled < leastDecided {
		problems = append(problems, s.undecidedProblem(undecided, len(calls)))
	}
	if len(problems) > 0 || !s.needsAnchors() {
		return problems, coverage, nil
	}
	unanchored, err := open.searchUnanchored(ctx, calls, coverage)
	if unanchored != nil {
		problems = append(problems, *unanchored)
	}
	return problems, coverage, err
}

func (s *specification) undecidedProblem(undecided, all int) difftest.Problem {
	return difftest.Problem{
		Procedure: "unrunnable-property",
		Subject:   s.subject,
		Witness: fmt.Sprintf("on %d of %d inputs, a wrong answer kept a statement from being decided, "+
			"so nothing shows that it is false of one", undecided, all),
		Remedy: "narrow the ranges of its quantifiers, or give its propositions an instance of Decidable",
	}
}

// survivors returns the copies that no clause catches, in order.
func (s *specification) survivors(ctx context.Context, copies []wrongCopy) ([]wrongCopy, error) {
	isCaught := make([]bool, len(copies))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(s.Options.Jobs, 1))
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
	inputsFor func(*TestedClause) []value.Input
	// isThorough has a bounded variable take all its values, where otherwise a part of a long range would do.
	isThorough bool
}

// passes returns the passes for a wrong copy, the cheap ones first. Most copies are caught on a clause's simplest
// inputs, or where they are known to differ from the model. Only a survivor goes through them all.
func (s *specification) passes(wrong wrongCopy, targets []bridge.Call) []pass {
	const fewFillers, manyFillers = 4, 300
	near := func(clause *TestedClause) (inputs []value.Input) {
		for _, target := range targets {
			inputs = append(inputs, s.inputsNear(clause, target, manyFillers)...)
		}
		return inputs
	}
	// reaching takes the inputs on which a clause calls the copy on its first few differences.
	reaching := func(differences, fillers int) func(*TestedClause) []value.Input {
		return func(clause *TestedClause) (inputs []value.Input) {
			for i, in := range first(wrong.differences, differences) {
				inputs = append(inputs, s.inputsReaching(clause, in, i, fillers)...)
			}
			return inputs
		}
	}
	return []pass{
		{inputsFor: func(c *TestedClause) []value.Input { return first(c.met, 32) }},
		{inputsFor: reaching(2, fewFillers)},
		{inputsFor: s.smallInputs},
		{inputsFor: near},
		{inputsFor: func(c *TestedClause) []value.Input { return after(first(c.met, 1000), 32) }},
		{inputsFor: reaching(16, fewFillers)},
		{inputsFor: func(c *TestedClause) []value.Input { return after(c.met, 1000) }},
		{inputsFor: reaching(16, manyFillers)},
		// A hypothesis about an answer, which the model did not meet, may be met by the copy.
		{inputsFor: func(c *TestedClause) []value.Input { return c.unmet }},
		{inputsFor: reaching(2, fewFillers), isThorough: true},
	}
}

// catches reports whether some clause catches a wrong copy.
func (s *specification) catches(ctx context.Context, wrong wrongCopy) (bool, error) {
	clauses := s.clauses
	if wrong.mutant == 0 {
		clauses = s.allClauses()
	}
	targets, err := s.callsToAimAt(ctx, wrong)
	if err != nil {
		return false, err
	}
	for _, pass := range s.passes(wrong, targets) {
		for _, clause := range clauses {
			cases := casesOf(clause.Clause, pass.inputsFor(clause), wrong.standIn)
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
func (s *specification) callsToAimAt(ctx context.Context, wrong wrongCopy) ([]bridge.Call, error) {
	const differences = 4
	calls, err := s.modelAnswers(ctx, first(wrong.differences, differences))
	if wrong.standIn != nil {
		calls = append(calls, wrong.standIn.Calls...)
	}
	return calls, err
}

// failsAny reports whether a wrong copy makes one of some cases false, or panics on one. A mutant panics when it
// runs away, and nothing is proven of a function that does not return. A case that is slow or skipped catches nothing.
func (s *specification) failsAny(ctx context.Context, wrong wrongCopy, cases []bridge.Case) (bool, error) {
	loop := batch.Loop[bridge.Case, bridge.Check]{
		Ask:       s.checkerAs(wrong, value.Request{Timeout: s.Options.Timeout, MaxStops: 1}),
		IsSkipped: isSkipped,
		Largest:   catchBatch,
		// One chance timeout must not hide the case that catches the copy. But a copy may be slow on every case.
		PutBacks: 1,
	}
	fails := false
	_, err := loop.Run(ctx, cases, func(answers []checkedCase) (stop bool) {
		fails = slices.ContainsFunc(answers, func(answer checkedCase) bool {
			return answer.Outcome.IsFalse || answer.Outcome.Status == value.Panicked
		})
		return fails
	})
	return fails, err
}

// problemOf shows a survivor beside the model, on the simplest input on which they are known to differ.
func (s *specification) problemOf(ctx context.Context, survivor wrongCopy) (difftest.Problem, error) {
	simplest := survivor.differences[:1]
	right, err := s.modelAnswers(ctx, simplest)
	if err != nil {
		return difftest.Problem{}, err
	}
	wrong, err := s.answersOf(ctx, survivor, simplest)
	if err != nil {
		return difftest.Problem{}, err
	}
	claim := fmt.Sprintf("no %s is false of %s", s.noun, survivor.text)
	example := fmt.Sprintf("for %s the model %s, and this %s",
		s.pythonCall(right[0]), judge.Phrase(right[0].Result), judge.Phrase(wrong[0].Result))
	return difftest.Problem{
		Procedure: "hollow-property",
		Subject:   s.subject,
		Witness:   claim + "\n" + example,
		Remedy:    "prove a statement that is false of it on that input",
	}, nil
}

// pythonCall returns the Python call that a call of a model stands for.
func (a *Auditor) pythonCall(call bridge.Call) string {
	model := a.Models[call.Model]
	callable := model.Callable
	if model.Call != "" {
		callable = "(" + model.Call + ")"
	}
	return callable + "(" + strings.Join(call.Input.Literals(), ", ") + ")"
}
