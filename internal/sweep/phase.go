package sweep

import (
	"context"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/survey"
)

// noDeadline is for units that are done however long the sweep has taken.
var noDeadline time.Time

// doPhases does all that is due. Each phase sees what those before it stored: a build shows which models there are, a
// run whether an audit is worth doing, and any trial may write a record.
func (s *sweeper) doPhases(ctx context.Context) error {
	for _, phase := range []func(context.Context) error{s.build, s.runModels, s.audit, s.hunt, s.recheck} {
		if err := phase(ctx); err != nil {
			return err
		}
		if err := s.refresh(ctx); err != nil {
			return err
		}
	}
	return nil
}

// build takes several rounds, since a model that one round finds leads to the files that speak of it.
func (s *sweeper) build(ctx context.Context) error {
	for {
		units := s.survey.Unbuilt()
		if len(units) == 0 {
			return nil
		}
		if err := s.doUnits(ctx, units, noDeadline); err != nil {
			return err
		}
	}
}

// runModels runs the models that are due, and then spends what is left of the budget on the unchanged ones.
func (s *sweeper) runModels(ctx context.Context) error {
	due, unchanged := s.choose(s.survey.Runs())
	if err := s.doUnits(ctx, due, noDeadline); err != nil {
		return err
	}
	if s.Budget == 0 {
		return nil
	}
	return s.doUnits(ctx, unchanged, s.start.Add(s.Budget))
}

// audit does the audits that are due, apart from those that would only repeat a run's failure.
func (s *sweeper) audit(ctx context.Context) error {
	due, _ := s.choose(s.survey.Audits())
	if len(due) == 0 {
		return nil
	}
	runs, err := s.entriesOf(ctx, s.survey.Runs())
	if err != nil {
		return err
	}
	isUnauditable := unauditable(runs)
	due = slices.DeleteFunc(due, func(u *survey.Unit) bool { return isUnauditable[u.Subject] })
	return s.doUnits(ctx, due, noDeadline)
}

func (s *sweeper) hunt(ctx context.Context) error {
	return s.doDueOrAll(ctx, s.survey.Hunts())
}

func (s *sweeper) recheck(ctx context.Context) error {
	return s.doDueOrAll(ctx, s.survey.Records())
}

// doDueOrAll does the units that are due. A sweep that has any budget does the unchanged ones too.
func (s *sweeper) doDueOrAll(ctx context.Context, units []*survey.Unit) error {
	due, unchanged := s.choose(units)
	if s.Budget > 0 {
		due = append(due, unchanged...)
	}
	return s.doUnits(ctx, due, noDeadline)
}

// choose leaves out the units that cannot be done and those that this sweep has done, and divides the rest. Of the due
// units, those that differ from Since come first. Of the unchanged ones, the longest untried does.
func (s *sweeper) choose(units []*survey.Unit) (due, unchanged []*survey.Unit) {
	var changed []*survey.Unit
	for _, u := range units {
		isDone := s.markOf(u) != nil && !u.IsDue()
		if u.Error != "" || isDone {
			continue
		}
		switch {
		case s.isChanged(u):
			changed = append(changed, u)
		case s.All || u.IsDue():
			due = append(due, u)
		default:
			unchanged = append(unchanged, u)
		}
	}
	// A unit that is not due has evidence, so its Last is set.
	slices.SortStableFunc(unchanged, func(a, b *survey.Unit) int { return a.Last.At.Compare(b.Last.At) })
	return append(changed, due...), unchanged
}

// isChanged reports whether a unit reads a file that differs from Since.
func (s *sweeper) isChanged(u *survey.Unit) bool {
	if len(s.changed) == 0 {
		return false // This spares the walk through the unit's imports.
	}
	return slices.ContainsFunc(u.Needs(), func(path string) bool { return s.changed[path] })
}
