package hollow

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/object"
	"github.com/leandiff/leandiff/internal/audit/perturb"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// rewriteSamples is how many of the simplest samples a rewrite is compared with the model on. It takes
	// several runs for each, where a stand-in takes one.
	rewriteSamples = 300
	// subdomainSamples is that number for a rewrite within a subdomain, of which there are hundreds.
	subdomainSamples = 20
	// maxDifferences is how many inputs are kept of those on which a copy differs from the model.
	maxDifferences = 100
)

// wrongCopy is a function that answers in the model's place. At most one of mutant, standIn and rewrite is set.
// With none of them, it is the model itself.
type wrongCopy struct {
	// text completes the words "no proven statement is false of".
	text string

	// mutant is the number of one that was compiled with the model.
	mutant  int
	standIn *bridge.StandIn
	rewrite rewrite

	// subdomain, if set, has all the inputs on which it may differ from the model.
	subdomain *perturb.Subdomain
	// differences are inputs on which it does differ, the simplest first.
	differences []value.Input
	// isJoint is set if it may change other models too, so that the statements about those can catch it.
	isJoint bool
	// exposure is the call sequence that shows a copy of an object to be wrong.
	exposure *object.Exposure
}

// rewrite is a wrong copy that is written in Go. It takes calls with the models' answers, and returns the same calls
// with its own. Each of those must depend on its call alone, or the copy would be no function.
type rewrite func(context.Context, []bridge.Call) ([]bridge.Call, error)

// changing returns the rewrite that makes a change to each model that has one, by its index in Proofs.Models.
func changing(changes map[int]perturb.Change) rewrite {
	return func(_ context.Context, calls []bridge.Call) ([]bridge.Call, error) {
		changed := slices.Clone(calls)
		for i, call := range calls {
			change, hasChange := changes[call.Model]
			if hasChange && call.Result.Status == value.Returned {
				changed[i].Result = change.Apply(call)
			}
		}
		return changed, nil
	}
}

// mutants returns the model's mutants that are known to differ from it.
func (s *Specification) mutants(differences map[int][]value.Input) []wrongCopy {
	var copies []wrongCopy
	for _, mutant := range s.Model().Mutants {
		if len(differences[mutant.Number]) == 0 {
			continue
		}
		wrong := mutantCopy(mutant)
		wrong.differences = differences[mutant.Number]
		copies = append(copies, wrong)
	}
	return copies
}

func mutantCopy(mutant bridge.Mutant) wrongCopy {
	return wrongCopy{
		text:   fmt.Sprintf("the mutant at %s:%d\n%s", mutant.File, mutant.Line, mutant.Diff),
		mutant: mutant.Number,
	}
}

// wrongCopies returns the copies that are made from the model's answers and not from its code, the simplest first.
// It leaves out those that answer every sample as the model does, since no statement could catch them.
func (s *Specification) wrongCopies(ctx context.Context) ([]wrongCopy, error) {
	joint, err := s.jointCopies(ctx)
	if err != nil {
		return nil, err
	}
	var copies []wrongCopy
	for _, candidate := range slices.Concat(s.standIns(), s.shiftedCopies(), s.beyondBounds(), joint) {
		candidate.differences, err = s.differencesOf(ctx, candidate)
		if err != nil {
			return nil, err
		}
		isWrong, err := s.expose(ctx, &candidate)
		if err != nil {
			return nil, err
		}
		if isWrong {
			copies = append(copies, candidate)
		}
	}
	return copies, nil
}

// differencesOf returns the inputs of samples that a copy answers unlike the model. Statements are not asked to fix
// an exception's message, which the model's own run compares.
func (s *Specification) differencesOf(ctx context.Context, wrong wrongCopy) ([]value.Input, error) {
	samples := s.Samples
	switch {
	case wrong.subdomain != nil:
		inside := lists.Filter(samples, func(sample bridge.Call) bool { return wrong.subdomain.Contains(sample.Input) })
		samples = lists.First(inside, subdomainSamples)
	case wrong.rewrite != nil:
		samples = lists.First(samples, rewriteSamples)
	}
	calls, err := s.answersOf(ctx, wrong, checker.InputsOf(samples))
	if err != nil {
		return nil, err
	}
	var differences []value.Input
	for i, call := range calls {
		if len(differences) < maxDifferences && judge.DiffersBeyondMessages(samples[i].Result, call.Result) {
			differences = append(differences, call.Input)
		}
	}
	return differences, nil
}

// standIns return a constant or an argument, or always raise. A weak postcondition lets them through.
func (s *Specification) standIns() []wrongCopy {
	var copies []wrongCopy
	for _, standIn := range perturb.StandIns(s.Samples, s.Model()) {
		standIn.Answers.Model = s.Varied
		copies = append(copies, wrongCopy{text: "a function that " + standIn.Text, standIn: &standIn.Answers})
	}
	return copies
}

// shiftedCopies are off by the same amount on every input, which a law such as `f (n + 1) = f n + 2` lets through.
func (s *Specification) shiftedCopies() []wrongCopy {
	var copies []wrongCopy
	for _, shift := range perturb.Shifts(s.Samples, s.Model().Stateful) {
		copies = append(copies, wrongCopy{
			text:    "a function that " + shift.Text,
			rewrite: changing(map[int]perturb.Change{s.Varied: shift}),
		})
	}
	return copies
}

// beyondBounds are wrong on all inputs beyond a number that a statement names.
//
// Say that `f n = n` is proven for n ≤ 1000, and `f n < f (n + 1)` for all n. The law catches any single wrong
// answer, but not a function that adds 1 to every answer past 1000. Where no clause is a law or computes its
// arguments, single wrong answers show as much, and these copies are not needed. An object would have thousands of
// them, so there the search for anchors beside those numbers takes their place.
func (s *Specification) beyondBounds() []wrongCopy {
	if !s.needsAnchors() || s.Object != nil {
		return nil
	}
	return s.confinedCopies(perturb.Subdomains(s.StatedConstants()))
}

// confinedCopies are constant or shifted within one of some subdomains, and elsewhere are the model.
func (s *Specification) confinedCopies(subdomains []perturb.Subdomain) []wrongCopy {
	changes := slices.Concat(perturb.Constants(s.Samples, 1), perturb.Shifts(s.Samples, s.Model().Stateful))
	var copies []wrongCopy
	for _, subdomain := range subdomains {
		for _, change := range changes {
			confined := change.Within(subdomain)
			copies = append(copies, wrongCopy{
				text:      "a function that " + confined.Text,
				rewrite:   changing(map[int]perturb.Change{s.Varied: confined}),
				subdomain: &subdomain,
			})
		}
	}
	return copies
}

// jointCopies are wrong in the model and in one other at once. Statements that only relate the two let them through:
// `decode (encode x) = x` also holds if both return their argument.
func (s *Specification) jointCopies(ctx context.Context) ([]wrongCopy, error) {
	calls, err := s.callsBesideModel(ctx)
	if err != nil {
		return nil, err
	}
	var copies []wrongCopy
	for other := range s.Models {
		// The members of an object have too many pairs, and are left to the search for anchors.
		if other == s.Varied || s.HasUnrunStatement[other] || s.Object.Has(other) {
			continue
		}
		otherSamples := lists.Filter(calls, func(call bridge.Call) bool { return call.Model == other })
		otherChanges := perturb.Changes(otherSamples, s.Models[other])
		for _, own := range perturb.Changes(s.Samples, s.Model()) {
			for _, theirs := range otherChanges {
				copies = append(copies, wrongCopy{
					text: fmt.Sprintf("a function that %s, while in the place of %s is one that %s",
						own.Text, s.Models[other].Name, theirs.Text),
					rewrite: changing(map[int]perturb.Change{s.Varied: own, other: theirs}),
					isJoint: true,
				})
			}
		}
	}
	return copies, nil
}

// callsBesideModel returns the calls that clauses make on their simplest inputs, where one is of the varied model.
// They serve as the other models' samples.
func (s *Specification) callsBesideModel(ctx context.Context) ([]bridge.Call, error) {
	const inputsPerClause = 50
	if len(s.Models)-len(s.Members) == 1 {
		return nil, nil
	}
	isVaried := func(call bridge.Call) bool { return call.Model == s.Varied || s.Object.Has(call.Model) }
	request := s.Tracing(1)
	var calls []bridge.Call
	for _, clause := range s.Clauses {
		cases := checker.CasesOf(clause.Clause, lists.First(clause.Met, inputsPerClause), nil)
		checks, err := s.Check(ctx, cases, request)
		if err != nil {
			return nil, err
		}
		for _, check := range checks {
			if slices.ContainsFunc(check.Calls, isVaried) {
				calls = append(calls, check.Calls...)
			}
		}
	}
	return calls, nil
}
