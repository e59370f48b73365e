package audit

// This file finds where running a statement says nothing of CPython: where leandiff decides it wrongly, where it reads
// what CPython's answer does not carry, and where it speaks of inputs outside a model's domain.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/example"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// aliasedPerBatch is how many inputs of a batch that meet the hypotheses, and how many that do not, are tried with
// aliases of returned values. A value has dozens of variants to look among. An error has few, so all are tried.
const aliasedPerBatch = 50

// isProven reports whether a clause belongs to a statement whose proof there is no reason to doubt.
func (a *Auditor) isProven(clause *bridge.Clause) bool {
	return a.IsSound && slices.ContainsFunc(slices.Concat(a.Statements, a.Others), func(s *bridge.Statement) bool {
		return s.Standing == proven && slices.Contains(s.Clauses, clause)
	})
}

// setAsideMisjudged takes back each check that calls a proven clause false, if it is false on the model's own answers
// too. The kernel has shown that it is true of those, so the error is in the test that was made from it.
func (s clauseSide) setAsideMisjudged(ctx context.Context, request value.Request, checks []bridge.Check) error {
	if !s.auditor.isProven(s.clause.Clause) {
		return nil
	}
	suspects := lists.Filter(lists.Indices(len(checks)), func(i int) bool { return checks[i].IsFalse })
	return s.setAside(ctx, request, checks, suspects, nil, &s.clause.misjudged)
}

// setAsideHidden notes each input on which the clause tells an answer from an alias of it. The clause is then not
// false of CPython there, whatever it is of the model.
func (s clauseSide) setAsideHidden(ctx context.Context, request value.Request, checks []bridge.Check) error {
	if !s.clause.HasAliases {
		return nil
	}
	hasRaised := func(call bridge.Call) bool { return call.Result.Status == value.Raised }
	var suspects []int
	takenByMet := map[bool]int{}
	for i, check := range checks {
		switch {
		case check.Status != value.Returned:
		case check.IsFalse || slices.ContainsFunc(check.Calls, hasRaised):
			suspects = append(suspects, i)
		case takenByMet[check.IsMet] < aliasedPerBatch:
			takenByMet[check.IsMet]++
			suspects = append(suspects, i)
		}
	}
	return s.setAside(ctx, request, checks, suspects, &bridge.StandIn{TriesAliases: true}, &s.clause.readsHidden)
}

// setAside runs the clause again with a stand-in, on the request's inputs at some indices. Each input on which that
// run is false is added to found, and its first check is no longer false.
func (s clauseSide) setAside(
	ctx context.Context, request value.Request, checks []bridge.Check,
	suspects []int, standIn *bridge.StandIn, found *example.Few,
) error {
	if len(suspects) == 0 {
		return nil
	}
	var inputs []value.Input
	for _, i := range suspects {
		inputs = append(inputs, request.Inputs[i])
	}
	request.Variant = value.Variant{}
	request.MaxStops = 0
	again, err := s.auditor.checker().Check(ctx, checker.CasesOf(s.clause.Clause, inputs, standIn), request)
	if err != nil {
		return err
	}
	s.auditor.mu.Lock()
	defer s.auditor.mu.Unlock()
	for j, i := range suspects {
		if again[j].IsFalse {
			found.Add(s.clause.Clause, inputs[j], again[j].Assignment)
			checks[i].IsFalse = false
		}
	}
	return nil
}

// withdraw makes a misjudged clause one that cannot be run. It could be just as wrongly false of a wrong copy.
func (c *TestedClause) withdraw() {
	c.NotRunnable = "leandiff decides it wrongly. It is proven, and yet came out false on the model's own answers" +
		c.misjudged[0].Where + ". That is an error in leandiff, and none in the proof or in CPython"
	*c = TestedClause{Clause: c.Clause}
}

// unchecked returns a problem if the property reads a part of an answer that CPython's answer does not carry.
func (p *Property) unchecked() []difftest.Problem {
	i := slices.IndexFunc(p.Runs, func(c *TestedClause) bool { return len(c.readsHidden) > 0 })
	if i < 0 {
		return nil
	}
	clause := p.Runs[i]
	name := p.Name
	if len(p.Runs) > 1 {
		name = fmt.Sprintf("`%s` in %s", clause.Text, p.Name)
	}
	return []difftest.Problem{{
		Procedure: "unrunnable-property",
		Subject:   p.Name,
		Witness: name + " was not checked against CPython" + clause.readsHidden[0].Where + "\n" +
			"it reads a part of the model's error or value that CPython's answer does not carry",
		Remedy: "speak only of the Python value, or of the exception's class and message; or put that part into them",
	}}
}

// DomainWarnings returns a warning if some properties that are not refuted speak of inputs outside a model's domain.
// A reader could take them to be true of CPython there, where the model was never compared with it.
func (a *Auditor) DomainWarnings(ctx context.Context, properties []*Property) ([]string, error) {
	var names []string
	for _, p := range lists.Filter(properties, func(p *Property) bool { return p.Standing != refuted }) {
		var cases []bridge.Case
		for _, clause := range p.Runs {
			inputs := clause.PastBounds(lists.First(clause.met, example.Most))
			for _, outside := range clause.outside {
				inputs = append(inputs, outside.Input)
			}
			cases = append(cases, checker.CasesOf(clause.Clause, inputs, nil)...)
		}
		if len(cases) == 0 {
			continue
		}
		request := value.Request{Timeout: a.Options.Timeout, MaxStops: checker.StopsPerBatch}
		checks, err := a.checker().Check(ctx, cases, request)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(checks, func(check bridge.Check) bool { return check.Status == value.Outside }) {
			names = append(names, p.Name)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	const warning = "these properties speak of inputs outside the tested domain, and say nothing of CPython there: "
	return []string{warning + strings.Join(names, ", ")}, nil
}
