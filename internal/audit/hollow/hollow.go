// Package hollow looks for a wrong copy of a model that its proven statements would let through. It is the third step
// of an audit, which package hollow explains by an example.
//
// # Where things are
//
//	hollow.go                       the order of the searches, and the problems that they give
//	copies.go                       the copies that are wrong on many inputs
//	rewrite.go                      running a clause on the answers of a copy
//	catch.go                        catching a copy
//	aim.go                          finding values with which a clause calls the model on a given input
//	open.go, choose.go, single.go   the search for an open input, and catching single wrong answers
//	unanchored.go                   the search for an answer that nothing anchors
//	second.go                       the second function that shows it to be open
//	object.go                       the same searches for each maker and method of an object
//	representation.go               which of an object's states need an anchor
package hollow

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/audit/object"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// shownMutants is how many surviving mutants are shown. Each points at a line of its own.
	shownMutants = 3
	// shownCopies is how many other survivors are shown. They mostly show one weakness, and the simplest comes first.
	shownCopies = 1
	// leastDecided is on how many inputs wrong answers must be decided, unless those are most. A bounded quantifier
	// often cannot be decided on large inputs, and the small ones are then the evidence.
	leastDecided = 30
)

// Specification is what is proven of a model, beyond its definition. It is hollow if a wrong copy satisfies it.
type Specification struct {
	checker.Checker
	// Object is nil unless the model makes one. It then has the samples.
	Object *object.Object
	// Samples are answered calls of the model, the simplest first.
	Samples []bridge.Call
	// Seed is that of the inputs that are drawn, and Jobs is how many wrong copies are tried at once.
	Seed uint64
	Jobs int

	// Clauses are those that can catch a wrong copy.
	Clauses []*Clause
	// AboutOthers are the clauses about the other models alone. They can catch a copy that changes one of those too.
	AboutOthers []*Clause
	// HasUnrunStatement is set, by a model's index, if a proven clause that calls it could not be run. That clause
	// may be false of any wrong copy, so none that changes that model can be shown as a witness.
	HasUnrunStatement map[int]bool

	// Subject is what a witness blames, and Noun is what it calls the statements.
	Subject, Noun string
}

// Clause is a proven clause, with the inputs on which it was decided, the shortest first.
type Clause struct {
	*bridge.Clause
	// Met and Unmet are the inputs that met its hypotheses, and those that did not.
	Met, Unmet []value.Input
	// IsLaw is set if one of them made several calls, so that the clause relates answers to each other.
	IsLaw bool
	// Called has the indices of the models that they called, and ReadsFields is as its statement's.
	Called      map[int]bool
	ReadsFields bool

	// prepareGuesses sets these. Each is worked out when it is first needed, which is seldom.
	small   func() []value.Input
	guesser func() *guess.Guesser
}

// Coverage says how much the proven statements tell from the model.
type Coverage struct {
	// WrongCopies counts those that answer unlike the model, and Caught those that make a statement false.
	WrongCopies int `json:"wrongCopies"`
	Caught      int `json:"caught"`
	// Sampled counts inputs of the model, and Open those on which a wrong answer was seen to falsify no statement.
	Sampled int `json:"sampled"`
	Open    int `json:"open"`
	// Unspoken are the kinds of outcome that are open on every one of those inputs: "returns", or an exception's class.
	Unspoken []string `json:"unspoken"`
	// IsEstimate is set if a statement computes its arguments, and so may speak of inputs that are counted as open.
	IsEstimate bool `json:"estimate"`
	// IsUnanchored is set if Open counts inputs on which laws catch each single wrong answer, but no anchor was found.
	IsUnanchored bool `json:"unanchored"`
}

// computesArguments reports whether a clause may call the model on an input in a way that Reaching does not find.
func (s *Specification) computesArguments() bool {
	return slices.ContainsFunc(s.Clauses, func(c *Clause) bool { return !s.Runner.IsTransparent(c.Clause) })
}

// Witnesses returns a problem for each of a few wrong copies that satisfy the specification. The differences are inputs
// on which the model's mutants differ from it, by their numbers.
func (s *Specification) Witnesses(
	ctx context.Context, differences map[int][]value.Input,
) ([]difftest.Problem, *Coverage, error) {
	s.prepareGuesses()
	if s.Object != nil {
		return s.objectWitnesses(ctx)
	}
	open := s.newOpenSearch()
	found, err := open.searchCopies(ctx, s.mutants(differences))
	if err != nil || len(found.problems) > 0 || !s.needsAnchors() {
		return found.problems, found.coverage, err
	}
	search := &anchorSearch{Specification: s, varied: map[int]openSearch{s.Varied: open}}
	unanchored, err := search.run(ctx, found.varied, found.coverage)
	if unanchored == nil {
		return nil, found.coverage, err
	}
	return []difftest.Problem{*unanchored}, found.coverage, err
}

// searched is what came of trying the wrong copies of one model.
type searched struct {
	problems []difftest.Problem
	coverage *Coverage
	// varied are the calls that were given single wrong answers.
	varied []bridge.Call
}

// searchCopies tries some mutants, the copies that are made from the model's answers, and single wrong answers.
func (o openSearch) searchCopies(ctx context.Context, mutants []wrongCopy) (searched, error) {
	copies, err := o.wrongCopies(ctx)
	if err != nil {
		return searched{}, err
	}
	copies = append(copies, mutants...)
	survivors, err := o.survivors(ctx, copies)
	if err != nil {
		return searched{}, err
	}
	calls, err := o.callsToVary(ctx)
	if err != nil {
		return searched{}, err
	}
	coverage, wrongOnOneInput, err := o.searchOpenInputs(ctx, calls)
	if err != nil {
		return searched{}, err
	}
	coverage.WrongCopies = len(copies)
	coverage.Caught = len(copies) - len(survivors)

	shown := slices.Concat(
		lists.First(lists.Filter(survivors, func(w wrongCopy) bool { return w.mutant == 0 }), shownCopies),
		lists.First(lists.Filter(survivors, func(w wrongCopy) bool { return w.mutant != 0 }), shownMutants),
	)
	if wrongOnOneInput != nil {
		shown = append(shown, *wrongOnOneInput)
	}
	found := searched{coverage: coverage, varied: calls}
	for _, survivor := range shown {
		problem, err := o.problemOf(ctx, survivor)
		if err != nil {
			return searched{}, err
		}
		found.problems = append(found.problems, problem)
	}
	undecided := len(calls) - coverage.Sampled
	if undecided > coverage.Sampled && coverage.Sampled < leastDecided {
		found.problems = append(found.problems, o.undecidedProblem(undecided, len(calls)))
	}
	return found, nil
}

func (s *Specification) undecidedProblem(undecided, all int) difftest.Problem {
	return difftest.Problem{
		Procedure: "unrunnable-property",
		Subject:   s.Subject,
		Witness: fmt.Sprintf("on %d of %d inputs, a wrong answer kept a statement from being decided, "+
			"so nothing shows that it is false of one", undecided, all),
		Remedy: "narrow the ranges of its quantifiers, or give its propositions an instance of Decidable",
	}
}

// problemOf shows a survivor beside the model.
func (s *Specification) problemOf(ctx context.Context, survivor wrongCopy) (difftest.Problem, error) {
	claim := fmt.Sprintf("no %s is false of %s", s.Noun, survivor.text)
	if s.Object != nil && survivor.mutant == 0 && !survivor.isJoint {
		claim = "in the place of " + s.Object.Describe(s.Varied) + ", " + claim
	}
	example, err := s.exampleOf(ctx, survivor)
	return difftest.Problem{
		Procedure: "hollow-property",
		Subject:   s.Subject,
		Witness:   claim + "\n" + example,
		Remedy:    "prove a statement that is false of it on that input",
	}, err
}

// exampleOf gives the answers of a copy and of the model, on the simplest input on which they are known to differ.
func (s *Specification) exampleOf(ctx context.Context, survivor wrongCopy) (string, error) {
	if survivor.exposure != nil {
		return survivor.exposure.Text, nil
	}
	simplest := survivor.differences[:1]
	right, err := s.ModelAnswers(ctx, simplest)
	if err != nil {
		return "", err
	}
	wrong, err := s.answersOf(ctx, survivor, simplest)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("for %s the model %s, and this %s",
		s.CallText(right[0]), s.Phrase(right[0]), s.Phrase(wrong[0])), nil
}
