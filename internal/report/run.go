package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
)

// Tested writes one target's result: the line with its verdict, its findings, its problems, and then the details.
func (p *Printer) Tested(t *trial.Report) {
	p.endProgress()
	if t.Error != "" {
		// A target that ran and could not be stored still has its result to show.
		defer p.Logf("%s", t.Error)
		if t.Drawn == 0 {
			return
		}
	}
	inputs := counted(t.Distinct, "input") + ", " + counted(len(t.Seeds), "seed")
	if t.Exhausted {
		inputs = counted(t.Distinct, "input") + ", the whole domain"
	}
	p.verdictLine(t.Verdict, "%s  %s%s, %.1f s", t.Name, place(t.File, t.Line), inputs, t.Seconds)
	if t.AssumesOpen {
		p.detail("no result", assumingOpen)
	}
	for _, f := range t.Findings {
		p.Linef("")
		p.finding(f)
	}
	for _, problem := range t.Problems {
		p.Linef("\n  %s", problem.Procedure)
		p.Linef("    %s", strings.ReplaceAll(problem.Witness, "\n", "\n    "))
		p.Linef("    %s; see `leandiff kit show %s`", problem.Remedy, problem.Procedure)
	}
	if len(t.Findings)+len(t.Problems) > 0 {
		p.Linef("")
	}
	p.details(t)
}

// detail writes a labelled line under a target, unless there is nothing to say.
func (p *Printer) detail(label, text string) {
	if text != "" {
		p.Linef("  %-10s %s", label, singleSpaced(text))
	}
}

// code writes a detail that is the user's code. Spaces within a line are kept, since they may be in a literal.
func (p *Printer) code(label, text string) {
	var lines []string
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	if len(lines) > 0 {
		p.Linef("  %-10s %s", label, strings.Join(lines, " "))
	}
}

// details writes the gaps, what became of the inputs, and the options that shaped them.
func (p *Printer) details(t *trial.Report) {
	for _, g := range t.Gaps {
		p.detail("gap", string(g.Kind)+": "+g.Text)
	}
	p.outcomes(t)
	for _, stage := range t.Stages {
		p.detail("stage", stage.Name+": "+counted(stage.Distinct, "input"))
	}
	for _, note := range t.Notes {
		p.detail("note", note)
	}
	for _, warning := range t.Warnings {
		p.detail("warning", warning)
	}
	for _, reason := range t.Source.Unshown {
		p.detail("checkout", reason)
	}
	p.scriptFunctions(t.Functions)
	p.branches(t.Branches)
	p.source(t.Source)
	p.mutants(t.Mutants)
	p.properties(t.Properties)
	p.completeness(t)
	p.detail("driver", t.Driver)
	p.options(t.Options)
	p.detail("closed", strings.Join(t.Closed, ", "))
	p.Linef("")
}

// outcomes writes how many inputs ended in each way, and then how many were not compared in full.
func (p *Printer) outcomes(t *trial.Report) {
	commonestFirst := func(a, b string) int { return cmp.Or(t.Raised[b]-t.Raised[a], cmp.Compare(a, b)) }
	outcomes := []string{"returned " + share(t.Returned, t.Distinct)}
	for _, class := range slices.SortedFunc(maps.Keys(t.Raised), commonestFirst) {
		outcomes = append(outcomes, class+" "+share(t.Raised[class], t.Distinct))
	}
	p.detail("outcomes", strings.Join(outcomes, ", "))
	for _, lost := range []struct {
		label, what string
		count       int
	}{
		{"unchecked", "had a message that the model leaves unchecked", t.Unchecked},
		{"outside", "were outside the domain, and not run", t.Outside},
		{"limited", "ended in a limit of time, memory or fuel", t.Limited},
		{"endless", "made CPython return an iterator that did not end", t.Endless},
		{"refused", "would have reached the network, another process or your files", t.Refused},
		{"undefined", "have undefined behaviour, says the model", t.Undefined},
	} {
		if lost.count > 0 {
			p.detail(lost.label, share(lost.count, t.Drawn)+" "+lost.what)
		}
	}
}

func (p *Printer) options(options trial.ModelOptions) {
	p.code("call", options.Call)
	p.detail("signature", options.Signature)
	p.code("domain", options.Domain)
	p.detail("grammar", options.Grammar)
	p.code("examples", strings.Join(options.Examples, "; "))
	if options.Twin {
		p.detail("twin", "the pure-Python twin answered for CPython")
	}
	if options.Terminal {
		p.detail("terminal", "the first argument is typed, and afterwards is the screen")
	}
	p.code("ifAllocFails", options.IfAllocFails)
	p.detail("promisedBy", options.PromisedBy)
}

func (p *Printer) branches(b trial.Branches) {
	if b.Unmeasured != "" {
		p.Linef("  branches   not measured, since %.200s", singleSpaced(b.Unmeasured))
	} else if b.Total > 0 {
		p.Linef("  branches   %s of %s reached", number(b.Total-len(b.Unreached)), number(b.Total))
	}
	for _, branch := range b.Unreached {
		p.Linef("  unreached  %s:%d  %s", branch.File, branch.Line, branch.Text)
	}
}

func (p *Printer) mutants(m *trial.Mutants) {
	switch {
	case m == nil:
	case m.Untried != "":
		p.Linef("  mutants    not tried, since %.200s", m.Untried)
	default:
		p.Linef("  mutants    %s of %s killed", number(m.Killed), number(m.Total))
		for _, mutant := range m.Survivors {
			p.Linef("  survivor   %s:%d", mutant.File, mutant.Line)
			p.Linef("    %s", strings.ReplaceAll(mutant.Diff, "\n", "\n    "))
		}
	}
}

// Summary writes the last line of a run.
func (p *Printer) Summary(r *runner.Result) {
	for _, warning := range r.OwnWarnings() {
		p.Logf("warning: %s", warning)
	}
	totals := map[trial.Verdict]int{}
	python := ""
	for _, t := range r.Targets {
		totals[t.Verdict]++
		python = cmp.Or(python, t.Python.Version)
	}
	var parts []string
	for _, verdict := range []trial.Verdict{trial.Pass, trial.Concerns, trial.Fail, trial.Error} {
		if totals[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", totals[verdict], verdict))
		}
	}
	if python != "" && r.Lean != "" {
		python += ", Lean " + r.Lean
	}
	if python != "" {
		p.Linef("%s; CPython %s, --seed %d", strings.Join(parts, ", "), python, r.Seed)
	}
	if slices.ContainsFunc(r.Targets, func(t *trial.Report) bool { return t.AssumesOpen }) {
		p.Linef("This is no result: %s.", assumingOpen)
	}
}
