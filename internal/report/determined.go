package report

import (
	"strings"

	"github.com/leandiff/leandiff/internal/trial"
)

// assumingOpen says why the verdicts of `audit --assume-open` are no result.
const assumingOpen = "open statements were taken as proven, and nothing was stored"

// completeness writes whether an audit's statements allow only the model: by a proof, or else by the wrong copies that
// they catch.
func (p *Printer) completeness(t *trial.Report) {
	d := t.Determination
	if d == nil {
		p.coverage(t.Coverage)
		return
	}
	statements := strings.Join(d.Statements, ", ")
	switch {
	case d.WouldBe:
		p.detail("determined", "no, but it will be once all of these are proven: "+statements)
	case t.IsDetermined() && d.By != nil:
		p.Linef("  determined yes, by %s  %s:%d", d.By.Name, d.By.File, d.By.Line)
	case t.IsDetermined():
		p.detail("determined", "yes: the audit proved that only the model meets "+statements)
	case d.ToProve != "":
		p.coverage(t.Coverage)
		p.detail("determined", "no: the audit found no proof that only the model meets the statements; to give one:")
		p.Linef("\n      %s", strings.ReplaceAll(d.ToProve, "\n", "\n      "))
	default:
		p.coverage(t.Coverage)
		p.detail("determined", "no")
	}
	for _, theorem := range d.Refused {
		p.Linef("  refused    %s  %s%s", theorem.Name, place(theorem.File, theorem.Line), theorem.Reason)
	}
}
