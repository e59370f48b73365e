package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/call"
	"github.com/leandiff/leandiff/internal/source"
)

// These keep a path through C to about a screen. JSON has all of it.
const (
	// maxVisits is how many functions are named.
	maxVisits = 15
	// maxQuoted is how many lines are shown with their text. The nearest function's always are.
	maxQuoted = 40
)

var conclusionColours = map[call.Conclusion]string{
	call.Agree: green, call.Alone: green, call.Undecided: yellow, call.Differ: red, call.Fault: red,
}

// Called writes what each side did with one input, and the lines that it took.
func (p *Printer) Called(r *call.Result) {
	p.endProgress()
	subject := place(r.File, r.Line) + r.Model
	if r.Model == "" {
		subject = "with no model"
	}
	p.headline(conclusionColours[r.Conclusion], strings.ToUpper(string(r.Conclusion)), "%s  %s\n", r.Name, subject)
	for _, step := range r.Steps {
		p.field("call", step.Call)
		p.field("CPython", step.Observed)
		if step.Expected != "" {
			p.field("model", step.Expected)
		}
	}
	if r.Cause != "" {
		p.field("cause", r.Cause)
	}
	for _, note := range r.Notes {
		p.field("note", note)
	}
	p.takenBranches(r.Branches)
	p.visits(r.Source, r.Python.Version)
}

func (p *Printer) takenBranches(b *call.Branches) {
	switch {
	case b == nil:
	case b.Unmeasured != "":
		p.Linef("\n  the model's branches are not known, since %s", oneLine(b.Unmeasured))
	case len(b.Taken) == 0:
		p.Linef("\n  the model took no branch")
	default:
		p.Linef("\n  the model took")
		for _, branch := range b.Taken {
			p.Linef("    %s:%d  %s", branch.File, branch.Line, branch.Text)
		}
	}
}

func (p *Printer) visits(path call.Source, version string) {
	if len(path.Functions) > 0 {
		p.Linef("\n  CPython %s ran", version)
	}
	quoted := 0
	for i, visit := range path.Functions[:min(len(path.Functions), maxVisits)] {
		hasText := slices.ContainsFunc(visit.Lines, func(line source.Line) bool { return line.Text != "" })
		if !hasText || i > 0 && quoted+len(visit.Lines) > maxQuoted {
			p.Linef("    %s  %s:%s", visit.Name, visit.File, lineNumbers(visit.Lines))
			continue
		}
		quoted += len(visit.Lines)
		p.Linef("    %s  %s", visit.Name, visit.File)
		for _, line := range visit.Lines {
			p.Linef("    %6d  %s", line.Line, oneLine(line.Text))
		}
	}
	if more := len(path.Functions) - maxVisits; more > 0 {
		p.Linef("    and %s; --json has all", counted(more, "more function"))
	}
	if path.Unmeasured != "" {
		p.Linef("\n  CPython's lines are not all known: %s", oneLine(path.Unmeasured))
	}
}

// lineNumbers lists lines that are in order, as in "3-5, 8".
func lineNumbers(lines []source.Line) string {
	var runs []string
	for first := 0; first < len(lines); {
		last := first
		for last+1 < len(lines) && lines[last+1].Line == lines[last].Line+1 {
			last++
		}
		run := strconv.Itoa(lines[first].Line)
		if last > first {
			run = fmt.Sprint(run, "-", lines[last].Line)
		}
		runs = append(runs, run)
		first = last + 1
	}
	return strings.Join(runs, ", ")
}
