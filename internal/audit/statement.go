package audit

import (
	"context"
	"slices"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// A proven statement gets one in provenShare of a run's inputs, among its clauses. It is true of the model, so
	// only a place where the model is not CPython can make it false, and the model's own run has looked for those.
	provenShare = 5
	// leastCases is how many inputs a clause gets, however many clauses there are.
	leastCases = 2500
	// largestQuickInput is the size in bytes up to which a statement is quick to decide. One may take cubic time.
	largestQuickInput = 1500
	// clauseWork is how much work one search may spend on a clause that is slow to decide. It is counted and not
	// timed, so a seed gives the same inputs on a busy machine. In CPU time, it is mostly 5 to 40 s.
	clauseWork = 10 * time.Second
	// patience is how many timeouts a single input gets, where its result must not depend on the machine's load.
	patience = 10
)

// Property is a statement, and what came of testing it.
type Property struct {
	*bridge.Statement
	// Runs has an entry for each of the statement's clauses.
	Runs []*TestedClause
	// Counterexample is nil unless the statement is false on CPython's answers.
	Counterexample *Counterexample
	// Problems say why its test is in doubt, as when it was false in a batch but not alone.
	Problems []difftest.Problem

	isOfObject bool
}

// Counterexample is an input on which a clause is false.
type Counterexample struct {
	// Clause is an index into the statement's clauses.
	Clause int
	Input  value.Input
	// Count is how many inputs made the clause false.
	Count int
	// The check's calls are as CPython was asked them, so those of an object's members are call sequences.
	bridge.Check
}

// effort is how hard one search tries.
type effort struct {
	// cases is how many inputs the statement's clauses share. Each gets at least leastCases.
	cases int
	// largest is the size in bytes of the largest input that is run, or 0 for any.
	largest int
	// work is how much each clause may cost.
	work time.Duration
}

// leastEffort is a search on a few small inputs.
var leastEffort = effort{largest: largestQuickInput, work: clauseWork / 2}

// Test runs a statement on CPython's answers. The given inputs, by the index of their clause, are tried first.
// A proof that is not sound earns its statement no lighter test.
func (a *Auditor) Test(
	ctx context.Context, statement *bridge.Statement, isSound bool, given map[int][]value.Input,
) (*Property, error) {
	// Most false statements are false on small inputs, and large ones can take long.
	efforts := []effort{leastEffort, {cases: a.Options.Cases, work: clauseWork}}
	if statement.Standing == proven && isSound {
		efforts = []effort{{cases: a.Options.Cases / provenShare, largest: largestQuickInput, work: clauseWork}}
	}
	property := &Property{Statement: statement, isOfObject: a.object != nil}
	for i, clause := range statement.Clauses {
		falseOfModel, err := a.searchAllInstances(ctx, statement, clause)
		if err != nil {
			return nil, err
		}
		tested, finding, err := a.testClause(ctx, property, clause, efforts, slices.Concat(given[i], falseOfModel))
		if err != nil {
			return nil, err
		}
		property.Runs = append(property.Runs, tested)
		if finding == nil && falseOfModel != nil {
			if err := a.addUnprovable(ctx, property, clause, falseOfModel[0]); err != nil {
				return nil, err
			}
		}
		if finding == nil || property.Counterexample != nil {
			continue
		}
		// A finding has only the input. Running it again gives the calls and the assignment.
		check, err := a.On(ctx, clause, finding.Input)
		if err != nil {
			return nil, err
		}
		check.IsFalse = true
		check.Calls, err = a.asCPythonWasAsked(ctx, bridge.Case{Clause: clause, Input: finding.Input}, check)
		if err != nil {
			return nil, err
		}
		property.Counterexample = &Counterexample{Clause: i, Input: finding.Input, Count: finding.Count, Check: check}
	}
	property.Problems = append(property.Problems, property.unchecked()...)
	return property, nil
}

// testClause searches with each effort in turn, until one finds the clause false. The counts are the last search's,
// and the property gets the problems of them all.
func (a *Auditor) testClause(
	ctx context.Context, property *Property, clause *bridge.Clause, efforts []effort, given []value.Input,
) (tested *TestedClause, finding *difftest.Finding, err error) {
	if clause.NotRunnable != "" {
		return &TestedClause{Clause: clause}, nil, nil
	}
	for _, effort := range efforts {
		var report *difftest.Report
		tested, report, err = a.search(ctx, property.Statement, clause, effort, given)
		if err != nil {
			return nil, nil, err
		}
		if len(report.Findings) > 0 {
			return tested, &report.Findings[0], nil
		}
		for _, problem := range report.Problems {
			property.addProblem(tested, problem)
		}
	}
	return tested, nil, nil
}

// addProblem adds one that a search of a clause has met, unless the property has one of its kind.
func (p *Property) addProblem(clause *TestedClause, problem difftest.Problem) {
	isAlike := func(old difftest.Problem) bool { return old.Procedure == problem.Procedure }
	// A clause that no input met is vacuous, and that is reported. A refuted one needs no inputs.
	isOfLimits := problem.Procedure == "input-limits"
	if slices.ContainsFunc(p.Problems, isAlike) || isOfLimits && (clause.Met == 0 || p.Standing == refuted) {
		return
	}
	problem.Subject = p.Name
	problem.Witness = "in the test of " + p.Name + ", " + problem.Witness
	if isOfLimits {
		problem.Remedy = "bound its variables, or state it in a way that is quicker to decide"
	}
	p.Problems = append(p.Problems, problem)
}

// search runs a clause on drawn inputs. The report's finding, if it has one, has the smallest on which it is false.
func (a *Auditor) search(
	ctx context.Context, statement *bridge.Statement, clause *bridge.Clause, effort effort, given []value.Input,
) (*TestedClause, *difftest.Report, error) {
	options := a.Options
	options.Cases = max(effort.cases/len(statement.Clauses), leastCases)
	options.Work = effort.work

	// Two thirds of the inputs are left for drawing.
	fromSamples := lists.First(a.inputsFromSamples(clause), options.Cases/3)
	tested := &TestedClause{Clause: clause, callHashes: map[uint64]bool{}, called: map[int]bool{}}
	target := difftest.Target{
		CPython:   clauseSide{auditor: a, clause: tested, largest: effort.largest},
		Against:   difftest.AgainstStatement,
		IsSearch:  true,
		Params:    a.object.Params(clause),
		Instances: a.Instances,
		Examples:  slices.Concat(given, fromSamples),
		Constants: slices.Concat(statement.Constants, a.model().Constants),
	}
	report, err := difftest.Run(ctx, target, options)
	if err != nil {
		return nil, nil, err
	}
	// An interrupted run returns what it has so far, which would pass for a statement that holds.
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	tested.finish()
	return tested, report, nil
}

// Fits reports whether a clause can be run on an input.
func (a *Auditor) Fits(clause *bridge.Clause, in value.Input) bool {
	return clause.NotRunnable == "" && value.Accepts(a.object.Params(clause), in.Args())
}

// On runs a clause on one input, with CPython's answers. An input that does not fit the clause is Outside.
func (a *Auditor) On(ctx context.Context, clause *bridge.Clause, in value.Input) (bridge.Check, error) {
	if !a.Fits(clause, in) {
		return bridge.Check{Status: value.Outside}, nil
	}
	request := value.Request{Inputs: []value.Input{in}, Timeout: patience * a.Options.Timeout}
	checks, err := a.checkOnCPython(ctx, clause, request)
	if err != nil {
		return bridge.Check{}, err
	}
	return checks[0], nil
}
