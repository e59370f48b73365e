package report

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/kit"
	"github.com/leandiff/leandiff/internal/trial"
)

// Kit writes a list of procedures.
func (p *Printer) Kit(procedures kit.Kit) {
	rows := [][]string{{"ID", "VERSION", "FROM", "TITLE"}}
	for _, procedure := range procedures {
		title := procedure.Title
		if len(procedure.Covers) > 0 {
			title += " (also " + strings.Join(procedure.Covers, ", ") + ")"
		}
		rows = append(rows, []string{procedure.ID, strconv.Itoa(procedure.Version), originOf(procedure), title})
	}
	p.table(rows)
}

func originOf(procedure *kit.Procedure) string {
	if procedure.Replaces {
		return procedure.File + ", in place of the built-in"
	}
	return cmp.Or(procedure.File, "built-in")
}

// Procedure writes one as Markdown.
func (p *Printer) Procedure(procedure *kit.Procedure) {
	p.Linef("# %s\n\n%s, version %d, %s.", procedure.Title, procedure.ID, procedure.Version, originOf(procedure))
	p.Linef("`leandiff %s` gives %s for its defective example.\n", procedure.Command, expectation(procedure.Defective))
	p.Verbatim(printable(procedure.Text))
}

func expectation(e kit.Expectation) string {
	if e.Procedure == "" {
		return string(e.Verdict)
	}
	return string(e.Verdict) + " with " + e.Procedure
}

// Checked writes what came of a procedure's examples.
func (p *Printer) Checked(c *kit.Checked) {
	p.endProgress()
	p.verdictLine(c.Verdict, "%s  %s, %.1f s", c.ID, c.Command, c.Seconds)
	p.example("defective", c.Defective)
	p.example("clean", c.Clean)
}

// example says how an example went wrong, if it did.
func (p *Printer) example(name string, e *kit.Example) {
	switch {
	case e.OK:
	case e.Verdict == trial.Error:
		p.Linef("  the %s example could not be run", name)
		p.Logf("%s", e.Error)
	default:
		p.Linef("  the %s example must give %s, and gave %s", name, expectation(e.Expected), e.Verdict)
		for _, reason := range e.Reasons {
			p.field(cmp.Or(reason.Procedure, "finding"), reason.Witness)
		}
	}
}

// KitSummary writes the last line of a check.
func (p *Printer) KitSummary(r *kit.CheckResult) {
	p.Linef("\n%s: %s caught, %s passed (seed %d)",
		counted(len(r.Procedures), "procedure"), counted(r.Caught, "defect"), counted(r.Passed, "clean example"),
		r.Seed)
}
