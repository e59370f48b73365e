package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/source"
)

// These keep the report of a pass short. Unreached C gets less room, since it is no gap.
const (
	maxUnreachedPython = 8 // lines
	maxUnreachedC      = 3 // functions
)

// source writes how much the inputs reached of the callable's own functions, and of those that its model cites.
func (p *Printer) source(report source.Report) {
	var names []string
	var python, c []source.Function
	lines, reached := 0, 0
	for _, f := range report.Functions {
		// Argument Clinic's f only parses the arguments, and f_impl does the work.
		wrapsIt := func(own source.Function) bool { return own.IsOwn && own.Name+"_impl" == f.Name }
		if !f.IsOwn && !f.IsCited && !slices.ContainsFunc(report.Functions, wrapsIt) {
			continue
		}
		names = append(names, f.Name)
		lines += f.Lines
		reached += f.Reached
		if source.IsPython(f.File) {
			python = append(python, f)
		} else if len(f.Unreached) > 0 {
			c = append(c, f)
		}
	}
	if lines > 0 {
		p.detail("source", fmt.Sprintf("%s of %s reached, in %s",
			number(reached), counted(lines, "line"), firstNames(names)))
	}
	p.notRun(unreachedPython(python), maxUnreachedPython, "line")
	p.notRun(unreachedC(c), maxUnreachedC, "function")
	p.detail("source", oneLine(report.Unmeasured))
}

func unreachedPython(functions []source.Function) (rows []string) {
	for _, f := range functions {
		for _, line := range f.Unreached {
			rows = append(rows, strings.TrimSpace(place(f.File, line.Line)+oneLine(line.Text)))
		}
	}
	return rows
}

// unreachedC has a row for each function, with those that have the most unreached lines first.
func unreachedC(functions []source.Function) (rows []string) {
	slices.SortStableFunc(functions, func(a, b source.Function) int { return len(b.Unreached) - len(a.Unreached) })
	for _, f := range functions {
		rows = append(rows, fmt.Sprintf("%s  %s, %s", f.File, f.Name, f.UnreachedLines()))
	}
	return rows
}

// notRun writes the first rows of a list of unreached source, and counts the others.
func (p *Printer) notRun(rows []string, limit int, noun string) {
	for _, row := range rows[:min(len(rows), limit)] {
		p.Linef("  not run    %s", row)
	}
	if more := len(rows) - limit; more > 0 {
		p.Linef("  not run    and %s; --json has all", counted(more, "more "+noun))
	}
}
