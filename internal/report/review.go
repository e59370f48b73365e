package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/packet"
	"github.com/leandiff/leandiff/internal/source"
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
	p.definitions(pk)
	p.sources(pk)
	p.userCode(pk)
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

// definitions writes each that has a side in CPython, followed by that side, and then the others.
func (p *Printer) definitions(pk *packet.Packet) {
	if len(pk.Pairs) > 0 {
		const legend = "  Under a definition is its source in CPython %s. A %s marks a line that no input reached.\n"
		p.Linef(legend, pk.Audit.Python.Version, unreachedMark)
	}
	others := slices.Clone(pk.Definitions)
	var shown []source.Listing
	for _, pair := range pk.Pairs {
		p.excerpts([]packet.Excerpt{pair.Lean})
		others = slices.DeleteFunc(others, func(e packet.Excerpt) bool { return e == pair.Lean })
		for _, l := range pair.CPython {
			if slices.ContainsFunc(shown, func(earlier source.Listing) bool { return earlier.Holds(l) }) {
				p.Linef("    %s  %s is above\n", l.Place(), l.Name)
				continue
			}
			p.listing(l)
			shown = append(shown, l)
		}
	}
	p.excerpts(others)
}

// userCode writes the Python that stands between the model and CPython, or in the place of CPython.
func (p *Printer) userCode(pk *packet.Packet) {
	if len(pk.Python)+len(pk.Installed) == 0 {
		return
	}
	p.Linef("## The author's own Python\n")
	p.excerpts(pk.Python)
	if len(pk.Installed) > 0 {
		p.Linef("  It needs these installed: %s\n", strings.Join(pk.Installed, ", "))
	}
}

const unreachedMark = "!"

func (p *Printer) listing(l source.Listing) {
	p.Linef("    %s  %s, %s", l.Place(), l.Name, l.Caption())
	if l.Text == "" {
		p.Linef("      It is not shown, since %s.", l.Unshown)
		if len(l.Unreached) > 0 {
			p.Linef("      Unreached: %s", l.UnreachedNumbers())
		}
		if l.Link != "" {
			p.Linef("      %s", l.Link)
		}
	}
	width := len(fmt.Sprint(l.Last))
	for _, line := range l.Marked() {
		mark := " "
		if line.IsUnreached {
			mark = unreachedMark
		}
		p.Linef("%s", strings.TrimRight(fmt.Sprintf("    %s %*d  %s", mark, width, line.Number, line.Text), " "))
	}
	p.Linef("")
}

// sources writes what else the interpreter has of each callable: a twin, or the documentation of C that is not shown.
func (p *Printer) sources(pk *packet.Packet) {
	hasText := func(l source.Listing) bool { return l.IsOwn && l.Text != "" }
	showsOwn := slices.ContainsFunc(pk.Pairs, func(pair packet.Pair) bool {
		return slices.ContainsFunc(pair.CPython, hasText)
	})
	sources := slices.DeleteFunc(slices.Clone(pk.Sources), func(s packet.NamedSource) bool {
		return pk.Shows(s) || s.Text == "" && showsOwn
	})
	if len(sources) > 0 {
		p.Linef("## CPython %s\n", pk.Audit.Python.Version)
	}
	for _, s := range sources {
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
}
