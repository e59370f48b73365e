package report

import (
	"cmp"
	"strings"

	"github.com/leandiff/leandiff/internal/packet"
)

// Review writes the verdict that was recorded, or else the packets.
func (p *Printer) Review(result *packet.Result) {
	if r := result.Recorded; r != nil {
		p.Linef("%s %s %s: commit %s", r.Reviewer, r.Verdict, r.Function, r.Path)
		if s := result.Standing; s != nil && s.Verdict != r.Verdict {
			p.Linef("%s's rejection still stands: %s", s.Reviewer, oneLine(s.Reason))
		}
		return
	}
	for _, pk := range result.Packets {
		p.packet(pk)
	}
}

func (p *Printer) indented(text string) {
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		p.Linef("%s", strings.TrimRight("    "+line, " \n"))
	}
	p.Linef("")
}

func (p *Printer) excerpts(excerpts []packet.Excerpt) {
	for _, excerpt := range excerpts {
		p.Linef("  %s:%d", excerpt.File, excerpt.Line)
		p.indented(excerpt.Text)
	}
}

func (p *Printer) packet(pk *packet.Packet) {
	p.Linef("# %s, as %s at %s:%d\n", pk.Name, pk.Model, pk.File, pk.Line)
	p.Linef("  written by  %s", cmp.Or(strings.Join(pk.Authors, ", "), "nobody that git knows of"))
	for _, r := range pk.Reviews {
		p.Linef("  %-11s by %s: %s", r.Verdict, r.Reviewer, oneLine(r.Reason))
	}
	p.Linef("\n## The model\n")
	p.excerpts(pk.Definitions)
	p.sources(pk)
	p.Linef("## The statements\n")
	for _, s := range pk.Audit.Properties {
		p.Linef("  %s:%d  %s, %s", s.File, s.Line, s.Name, s.Standing)
		if s.PromisedBy != "" {
			p.Linef("  promised by %s", s.PromisedBy)
		}
		p.indented(s.Statement)
	}
	if len(pk.Audit.Properties) == 0 {
		p.Linef("  There are none.\n")
	} else if len(pk.Specifications) > 0 {
		p.Linef("## The definitions that they use\n")
		p.excerpts(pk.Specifications)
	}
	p.Linef("## The audit\n")
	p.Tested(pk.Audit)
	p.Linef("## The questions\n")
	for _, q := range pk.Questions {
		p.Linef("  %-9s %s", q.Key, q.Text)
	}
	if pk.Obstacle != "" {
		p.Linef("\n  It cannot be accepted, since %s.", pk.Obstacle)
	} else {
		p.Linef("\n  %s --accept --reason TEXT", pk.Command)
	}
	p.Linef("  %s --reject --reason TEXT --answer KEY=no\n", pk.Command)
}

func (p *Printer) sources(pk *packet.Packet) {
	p.Linef("## CPython %s\n", pk.Audit.Python.Version)
	for _, s := range pk.Sources {
		switch {
		case s.IsTwin:
			p.Linef("  %s:%d  the pure-Python twin of %s", s.File, s.Line, s.Name)
		case s.Text != "":
			p.Linef("  %s:%d  %s", s.File, s.Line, s.Name)
		default:
			p.Linef("  %s has no source in Python", s.Name)
		}
		p.indented(cmp.Or(s.Text, s.Doc))
	}
	for _, cited := range pk.Cites {
		p.Linef("  The model says that it follows %s in %s.", cited.Name, cited.File)
	}
	if len(pk.Cites) > 0 {
		p.Linef("")
	}
}
