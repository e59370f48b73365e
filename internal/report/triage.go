package report

import (
	"strings"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/doctor"
	"github.com/leandiff/leandiff/internal/records"
)

// maxListedCall is how much of a call a list has room for.
const maxListedCall = 80

// Findings writes a list of findings.
func (p *Printer) Findings(views []decision.FindingView) {
	if len(views) == 0 {
		p.Linef("no findings")
		return
	}
	rows := [][]string{{"ID", "KIND", "STATE", "INPUTS", "CALLABLE", "ARGUMENTS"}}
	for _, f := range views {
		args := strings.Join(f.Args, ", ")
		if len(args) > maxListedCall {
			args = args[:maxListedCall] + "..."
		}
		rows = append(rows, []string{f.ID, f.Kind, f.State, number(f.Count), f.Name, args})
	}
	p.table(rows)
}

// Finding writes all that is known of a finding.
func (p *Printer) Finding(f *records.FindingDetail) {
	p.Linef("%s\n", strings.TrimSpace(f.Name+"  "+place(f.File, f.Line)+f.Model))
	p.finding(f.FindingView)
	p.field("cause", f.Cause)
	p.field("original", strings.Join(f.Original, ", "))
	p.field("python", f.Python)
	p.Linef("\n  history")
	for _, event := range f.History {
		if event.Seed != "" {
			event.Note = strings.TrimPrefix(event.Note+", --seed "+event.Seed, ", ")
		}
		p.Linef("    %s  %-9s  %s", event.At, event.Event, event.Note)
	}
}

// Checks writes what `doctor` found.
func (p *Printer) Checks(checks []doctor.Check) {
	for _, check := range checks {
		colour, word := green, "ok  "
		if !check.OK {
			colour, word = red, "FAIL"
		}
		p.headline(colour, word, "%-10s %s", check.Name, strings.ReplaceAll(check.Detail, "\n", "\n               "))
	}
}
