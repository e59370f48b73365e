package audit

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// newSpecification gathers the proven clauses. It leaves out restatements, which would catch every wrong copy.
func (a *Auditor) newSpecification(ctx context.Context, properties []*Property) (*hollow.Specification, error) {
	s := &hollow.Specification{
		Checker:           a.plainChecker(),
		Object:            a.object,
		Samples:           a.samples,
		Seed:              a.Options.Seed,
		Jobs:              a.Options.Jobs,
		HasUnrunStatement: map[int]bool{},
		Subject:           a.model().Name,
		Noun:              "proven statement",
	}
	if slices.ContainsFunc(properties, (*Property).isRestatement) {
		s.Noun = "proven statement that goes beyond the definition"
	}
	included := lists.Filter(properties, func(p *Property) bool { return p.Standing == proven && !p.isRestatement() })
	if len(included) == 1 {
		s.Subject = included[0].Name
	}
	for _, property := range included {
		for _, clause := range property.Runs {
			switch {
			case clause.Restates:
			case clause.NotRunnable != "" || clause.Tried == 0:
				noteUnrun(s, property.Statement)
			default:
				searched, err := a.forSearch(ctx, property.Statement, clause)
				if err != nil {
					return nil, err
				}
				s.Clauses = append(s.Clauses, searched)
			}
		}
	}
	return s, a.addOthers(ctx, s)
}

// addOthers adds the statements about the other models. They are not under audit, and are run only to get inputs that
// meet them.
func (a *Auditor) addOthers(ctx context.Context, s *hollow.Specification) error {
	for _, statement := range a.Others {
		for _, clause := range statement.Clauses {
			if clause.Restates {
				continue
			}
			// This also withdraws a clause that it finds to be misjudged.
			tested, _, err := a.testClause(ctx, &Property{Statement: statement}, clause, []effort{leastEffort}, nil)
			if err != nil {
				return err
			}
			if tested.NotRunnable != "" {
				noteUnrun(s, statement)
				continue
			}
			searched, err := a.forSearch(ctx, statement, tested)
			if err != nil {
				return err
			}
			s.AboutOthers = append(s.AboutOthers, searched)
		}
	}
	return nil
}

func noteUnrun(s *hollow.Specification, statement *bridge.Statement) {
	for i, model := range s.Models {
		if slices.Contains(statement.Calls, model.Name) {
			s.HasUnrunStatement[i] = true
		}
	}
}

// forSearch returns a tested clause as the search for wrong copies takes it, which is with no call sequences.
func (a *Auditor) forSearch(ctx context.Context, s *bridge.Statement, c *TestedClause) (*hollow.Clause, error) {
	// An object has many clauses, and a copy that survives is run on all the inputs of each.
	const metPerClause, unmetPerClause = 1000, 300
	clause := &hollow.Clause{
		Clause: c.Clause, Met: c.met, Unmet: c.unmet, IsLaw: c.isLaw, Called: c.called, ReadsFields: s.ReadsFields,
	}
	if a.object == nil {
		return clause, nil
	}
	met, err := a.object.OnStates(ctx, c.Clause, lists.First(c.met, metPerClause))
	if err != nil {
		return nil, err
	}
	clause.Met = met
	clause.Unmet, err = a.object.OnStates(ctx, c.Clause, lists.First(c.unmet, unmetPerClause))
	return clause, err
}
