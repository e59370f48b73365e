package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// leastMet is how many inputs must meet a clause's hypotheses, unless it states a base case.
const leastMet = 100

// Assess returns the ways in which the tested statements about a faithful model fall short. The differences are
// inputs on which the model's mutants differ from it, by their numbers. The coverage is nil if no wrong copy was tried.
func (a *Auditor) Assess(
	ctx context.Context, properties []*Property, differences map[int][]value.Input,
) ([]difftest.Problem, *hollow.Coverage, error) {
	if len(properties) == 0 {
		return []difftest.Problem{noProperty(a.model())}, nil, nil
	}
	spec, err := a.newSpecification(ctx, properties)
	if err != nil {
		return nil, nil, err
	}
	var witnesses []difftest.Problem
	var coverage *hollow.Coverage
	// A witness claims that no proven statement is false of it, which cannot be said of one that did not run.
	isUnrun := func(model int) bool { return spec.HasUnrunStatement[model] }
	canSearch := len(a.varied()) > 0 && !slices.ContainsFunc(a.varied(), isUnrun)
	if canSearch {
		differences = maps.Clone(differences)
		for mutant, inputs := range differences {
			differences[mutant], err = a.checker().WithDefaults(ctx, inputs)
			if err != nil {
				return nil, nil, err
			}
		}
		witnesses, coverage, err = spec.Witnesses(ctx, differences)
		if err != nil {
			return nil, nil, err
		}
	}
	isHollow := len(witnesses) > 0

	var problems []difftest.Problem
	// A restatement does no harm beside statements that leave nothing open.
	isComplete := canSearch && !isHollow && len(spec.Clauses) > 0
	if !isComplete {
		problems = a.restatements(properties)
	}
	for _, property := range properties {
		if problem, ok := property.undertested(isHollow); ok {
			problems = append(problems, problem)
		}
	}
	return slices.Concat(problems, a.unspokenMembers(properties), witnesses), coverage, nil
}

// varied returns the indices of the models that wrong copies are made of. There is none if nothing can stand in.
func (a *Auditor) varied() []int {
	switch {
	case a.object != nil:
		return a.object.Audited()
	case a.Call != nil:
		return []int{checker.Audited}
	}
	return nil
}

func noProperty(model *bridge.Model) difftest.Problem {
	return difftest.Problem{
		Procedure: "no-property",
		Subject:   model.Name,
		Witness:   "no property calls " + model.Name,
		Remedy:    "state what it returns and when it raises, and mark the theorems @[property]",
	}
}

// unspokenMembers returns a problem for the maker and for each method of an object, if no property calls it.
func (a *Auditor) unspokenMembers(properties []*Property) (problems []difftest.Problem) {
	if len(a.model().Methods) == 0 {
		return nil
	}
	for _, member := range append([]*bridge.Model{a.model()}, a.model().Methods...) {
		if !slices.ContainsFunc(properties, func(p *Property) bool { return slices.Contains(p.Calls, member.Name) }) {
			problems = append(problems, noProperty(member))
		}
	}
	return problems
}

// isRestatement reports whether a property is proven, but only says the model's definition again.
func (p *Property) isRestatement() bool {
	saysMore := slices.ContainsFunc(p.Runs, func(c *TestedClause) bool { return !c.Restates })
	return p.Standing == proven && !saysMore
}

// restatedName names the model that a restatement is of. For an object, that is among the members that it calls.
func (a *Auditor) restatedName(p *Property) string {
	if p.isOfObject {
		return strings.Join(p.Calls, " or ")
	}
	return a.model().Name
}

func (a *Auditor) restatements(properties []*Property) []difftest.Problem {
	var problems []difftest.Problem
	for _, p := range lists.Filter(properties, (*Property).isRestatement) {
		problems = append(problems, difftest.Problem{
			Procedure: "restated-definition",
			Subject:   p.Name,
			Witness:   fmt.Sprintf("%s only says the definition of %s again: %s", p.Name, a.restatedName(p), p.Text),
			Remedy:    "say what the answer must be like, in terms that do not come from the model",
		})
	}
	return problems
}

// undertested returns a problem for the first clause that could not be run, or that too few inputs tested.
func (p *Property) undertested(isHollow bool) (problem difftest.Problem, ok bool) {
	for _, clause := range p.Runs {
		name := p.Name
		if len(p.Runs) > 1 {
			name = fmt.Sprintf("`%s` in %s", clause.Text, p.Name)
		}
		if clause.NotRunnable != "" {
			return difftest.Problem{
				Procedure: "unrunnable-property",
				Subject:   p.Name,
				Witness:   name + " cannot be run, so it was not checked: " + clause.NotRunnable,
				Remedy:    "bound its quantifiers, or give its propositions an instance of Decidable",
			}, true
		}
		if p.Standing != refuted && clause.isVacuous(isHollow) {
			witness := fmt.Sprintf("%d of %d inputs met the hypotheses of %s", clause.Met, clause.Tried, name)
			if p.isOfObject {
				witness += ", on the states that call sequences reach"
			}
			return difftest.Problem{
				Procedure: "vacuous-property",
				Subject:   p.Name,
				Witness:   witness,
				Remedy:    "drop a hypothesis, or build the inputs that it is about from free variables",
			}, true
		}
	}
	return difftest.Problem{}, false
}

// isVacuous reports whether too few inputs met the clause's hypotheses. A base case, such as the empty list, is
// rightly met by few. A clause passes for one if its calls are small, and the statements together are not hollow.
func (c *TestedClause) isVacuous(isHollow bool) bool {
	if c.Met == 0 {
		return true
	}
	shutsInputsOut := c.IsGuarded && len(c.Params) > 0
	isBaseCase := !c.metLarge && !isHollow
	return c.Met < leastMet && shutsInputsOut && !isBaseCase
}
