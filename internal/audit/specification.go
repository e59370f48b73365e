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
		Checker:           a.checker(),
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
				s.Clauses = append(s.Clauses, clause.forSearch())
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
			s.AboutOthers = append(s.AboutOthers, tested.forSearch())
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

func (c *TestedClause) forSearch() *hollow.Clause {
	return &hollow.Clause{Clause: c.Clause, Met: c.met, Unmet: c.unmet, IsLaw: c.isLaw}
}
