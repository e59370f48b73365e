package audit

// This file finds where running a statement says nothing of CPython: where leandiff decides it wrongly, where it reads
// what CPython's answer does not carry, and where it speaks of inputs outside a model's domain.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxExamples is how many inputs are kept, or tried, to show one thing about a clause.
	maxExamples = 20
	// aliasedPerBatch is how many inputs of a batch that meet the hypotheses, and how many that do not, are tried with
	// aliases of returned values. A value has dozens of variants to look among. An error has few, so all are tried.
	aliasedPerBatch = 50
)

// example is an input of a clause. If the clause was false there, where gives its variables, as in " where n = 1".
type example struct {
	input value.Input
	where string
}

// examples are those with the shortest inputs, in whatever order they came.
type examples []example

func (e *examples) add(clause *bridge.Clause, in value.Input, assignment []string) {
	place, isKnown := slices.BinarySearchFunc(*e, in, func(old example, in value.Input) int {
		return simplestFirst(old.input, in)
	})
	if isKnown || place >= maxExamples {
		return
	}
	added := example{input: in}
	if len(assignment) > 0 {
		added.where = " where " + Equations(clause, in, assignment)
	}
	*e = first(slices.Insert(*e, place, added), maxExamples)
}

// simplestFirst is shortestFirst, but it also puts 1 before 1000, whose encodings are equally long.
func simplestFirst(a, b value.Input) int {
	if len(a.Wire()) != len(b.Wire()) {
		return shortestFirst(a, b)
	}
	textA, textB := strings.Join(a.Literals(), ","), strings.Join(b.Literals(), ",")
	return cmp.Or(len(textA)-len(textB), strings.Compare(textA, textB), shortestFirst(a, b))
}

// Equations gives the values of the variables with which a clause is false on an input, as in "a = 1, b = -2".
func Equations(clause *bridge.Clause, in value.Input, assignment []string) string {
	var equations []string
	for i, term := range assignment {
		variable := clause.Variables[i]
		// Lean cannot print every value, such as a function. Python's form of it then stands in.
		if slot := slices.Index(clause.Slots, variable); term == "_" && slot >= 0 {
			term = in.Literals()[slot]
		}
		equations = append(equations, variable+" = "+term)
	}
	return strings.Join(equations, ", ")
}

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
	suspects := filter(indices(len(checks)), func(i int) bool { return checks[i].IsFalse })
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
	suspects []int, standIn *bridge.StandIn, found *examples,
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
	again, err := s.auditor.check(ctx, casesOf(s.clause.Clause, inputs, standIn), request)
	if err != nil {
		return err
	}
	s.auditor.mu.Lock()
	defer s.auditor.mu.Unlock()
	for j, i := range suspects {
		if again[j].IsFalse {
			found.add(s.clause.Clause, inputs[j], again[j].Assignment)
			checks[i].IsFalse = false
		}
	}
	return nil
}

// withdraw makes a misjudged clause one that cannot be run. It could be just as wrongly false of a wrong copy.
func (c *TestedClause) withdraw() {
	c.NotRunnable = "leandiff decides it wrongly. It is proven, and yet came out false on the model's own answers" +
		c.misjudged[0].where + ". That is an error in leandiff, and none in the proof or in CPython"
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
		Witness: name + " was not checked against CPython" + clause.readsHidden[0].where + "\n" +
			"it reads a part of the model's error or value that CPython's answer does not carry",
		Remedy: "speak only of the Python value, or of the exception's class and message; or put that part into them",
	}}
}

// DomainWarnings returns a warning if some properties that are not refuted speak of inputs outside a model's domain.
// A reader could take them to be true of CPython there, where the model was never compared with it.
func (a *Auditor) DomainWarnings(ctx context.Context, properties []*Property) ([]string, error) {
	var names []string
	for _, p := range filter(properties, func(p *Property) bool { return p.Standing != refuted }) {
		var cases []bridge.Case
		for _, clause := range p.Runs {
			inputs := clause.PastBounds(first(clause.met, maxExamples))
			for _, outside := range clause.outside {
				inputs = append(inputs, outside.input)
			}
			cases = append(cases, casesOf(clause.Clause, inputs, nil)...)
		}
		if len(cases) == 0 {
			continue
		}
		checks, err := a.check(ctx, cases, value.Request{Timeout: a.Options.Timeout, MaxStops: stopsPerBatch})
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
