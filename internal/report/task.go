package report

import (
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/task"
	"github.com/leandiff/leandiff/internal/trial"
)

// Exported says what a task holds, and where it is.
func (p *Printer) Exported(e *task.Exported) {
	holes := counted(len(e.Statements), "statement")
	if e.Mode == task.Code {
		holes = counted(len(e.Definitions), "definition") + " and " + holes
	}
	p.Linef("task       %s: %s in %s", e.Dir, holes, counted(len(e.Files), "file"))
	if len(e.Determined) > 0 {
		p.Linef("determined %s", firstNames(e.Determined))
	}
	p.Linef("reference  %s: keep it from the solver", e.Reference)
	for _, warning := range e.Warnings {
		p.Logf("warning: %s", warning)
	}
}

// Grade writes each mark of a submission, and its score.
func (p *Printer) Grade(g *task.GradeResult) {
	for _, mark := range slices.Concat(g.Code, g.Statements) {
		colour, detail := red, ""
		if mark.Standing.Scores() {
			colour = green
		}
		if mark.Callable != "" {
			detail = ", the code of " + mark.Callable
		} else if mark.Dispute != "" {
			detail = ", shown to be " + mark.Dispute
		}
		p.headline(colour, fmt.Sprintf("%-8s", mark.Standing), "%s%s", mark.Name, detail)
		if mark.Reason != "" {
			p.field("", mark.Reason)
		}
	}
	p.Linef("")
	for _, note := range g.Notes {
		p.Linef("note: %s", note)
	}
	if g.WeakSpecification {
		p.Linef("weak specification: this code meets every statement, and still diverges from CPython")
	}
	seed := ""
	if len(g.Targets) > 0 {
		seed = fmt.Sprintf("; CPython %s, --seed %d", g.Targets[0].Python.Version, g.Seed)
	}
	p.verdictLine(trial.Verdict(g.Verdict), "%d of %s%s", g.Points, counted(g.Possible, "point"), seed)
}
