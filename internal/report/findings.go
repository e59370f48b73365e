package report

import (
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/source"
)

// finding writes a finding's smallest input, and what each side did with it.
func (p *Printer) finding(f decision.FindingView) {
	state := ""
	if f.State != "open" {
		state = ", " + f.State
	}
	p.Linef("  %s %s, %s%s", f.Kind, f.ID, counted(f.Count, "input"), state)
	p.field("call", f.Call)
	sides := f.Sides()
	p.field(sides[0], f.Observed)
	if f.Property != "" {
		p.falsehood(f)
	} else if f.Expected != "" {
		p.field(sides[1], f.Expected)
	}
	if f.Kind == "leak" {
		p.field("cause", f.Cause)
	}
	p.onlyFailing(f.OnlyFailing)
	if f.Record != nil {
		p.field("record", *f.Record)
	}
	if f.Note != "" {
		p.field("note", f.Note)
	}
	if f.Procedure != "" {
		p.field("see", "leandiff kit show "+f.Procedure)
	}
}

// maxOnlyFailing is how many of a finding's lines are shown.
const maxOnlyFailing = 4

// onlyFailing writes the lines of CPython that set a finding's inputs apart.
func (p *Printer) onlyFailing(c *source.Contrast) {
	if c == nil {
		return
	}
	p.field("lines", "seen on failing inputs, and on none of "+number(c.Passes)+" that passed")
	shown := c.Lines[:min(len(c.Lines), maxOnlyFailing)]
	for _, place := range shown {
		text := fmt.Sprintf("%s  %s:%d  %s", place.Function, place.File, place.Line.Line, oneLine(place.Text))
		p.field("", strings.TrimSpace(text))
	}
	if more := c.Total - len(shown); more > 0 {
		p.field("", "and "+number(more)+" more")
	}
}

// falsehood writes the statement that a finding shows to be false.
func (p *Printer) falsehood(f decision.FindingView) {
	p.field("false", f.Property+": "+f.Expected)
	if f.Where != "" {
		p.field("where", f.Where)
	}
	if f.Refutation != "" {
		p.Linef("\n      %s\n", strings.ReplaceAll(strings.TrimSpace(f.Refutation), "\n", "\n      "))
	}
}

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
