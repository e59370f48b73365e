package audit

// This file finds open statements that are false only of instances that Python cannot make.
//
// Take `∀ a : Frac, 0 < (neg a).denominator`. It is true of every Fraction, so CPython is not at fault, and the
// search on CPython's answers finds nothing. But it is false of ⟨0, 0⟩, so it can never be proven, and its author
// should hear that before trying. So it is also run on the models alone, with every value that Lean's types have.

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/example"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// modelsSide is a clauseSide in which the models answer for CPython.
type modelsSide struct {
	checker checker.Checker
	clause  *bridge.Clause
}

func (s modelsSide) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	request.Variant = value.Variant{}
	checks, err := s.checker.Check(ctx, checker.CasesOf(s.clause, request.Inputs, nil), request)
	outcomes := value.NewOutcomes(len(checks))
	for i, check := range checks {
		*outcomes[i].Last() = resultOf(check)
	}
	return outcomes, err
}

// searchAllInstances returns an input on which an open statement's clause is false of the models, be its instances
// valid or not. It returns none if it finds none, or if there is nothing to search.
func (a *Auditor) searchAllInstances(
	ctx context.Context, statement *bridge.Statement, clause *bridge.Clause,
) ([]value.Input, error) {
	if a.Instances == nil || statement.Standing != open || clause.NotRunnable != "" {
		return nil, nil
	}
	options := a.Options
	options.Cases = leastCases
	options.Work = leastEffort.work
	report, err := difftest.Run(ctx, difftest.Target{
		CPython:   modelsSide{checker: a.checker(), clause: clause},
		Against:   difftest.AgainstStatement,
		IsSearch:  true,
		Params:    a.object.Params(clause),
		Constants: slices.Concat(statement.Constants, a.model().Constants),
	}, options)
	if err != nil || len(report.Findings) == 0 {
		return nil, err
	}
	return []value.Input{report.Findings[0].Input}, nil
}

// addUnprovable adds the problem of a clause that is false of the models on an input, and on none of CPython's answers.
// Where a model differs from CPython, that is the likelier reason, and is reported by itself.
func (a *Auditor) addUnprovable(ctx context.Context, p *Property, clause *bridge.Clause, in value.Input) error {
	const procedure = "false-statement"
	isReported := slices.ContainsFunc(p.Problems, func(old difftest.Problem) bool { return old.Procedure == procedure })
	if isReported || len(a.Divergences()) > 0 {
		return nil
	}
	request := value.Request{Timeout: patience * a.Options.Timeout}
	checks, err := a.checker().Check(ctx, checker.CasesOf(clause, []value.Input{in}, nil), request)
	if err != nil {
		return err
	}
	witness := p.Name + " is false in Lean"
	if assignment := checks[0].Assignment; len(assignment) > 0 {
		witness += " where " + example.Equations(clause, in, assignment)
	}
	p.Problems = append(p.Problems, difftest.Problem{
		Procedure: procedure,
		Subject:   p.Name,
		Witness:   witness + "\nthat takes an instance which Python cannot make, so CPython is not at fault",
		Remedy:    "add a hypothesis that says which instances are valid, as in docs/classes.md#statements",
	})
	return nil
}
