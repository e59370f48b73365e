package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
)

var verdictColours = map[trial.Verdict]string{trial.Pass: green, trial.Concerns: yellow, trial.Fail: red, trial.Error: red}

// Tested writes one target's result.
func (p *Printer) Tested(t *trial.Report) {
	p.mu.Lock()
	p.clearBar()
	p.mu.Unlock()
	if t.Error != "" {
		// A target that ran and could not be stored still has its result to show.
		defer p.Logf("%s", t.Error)
		if t.Drawn == 0 {
			return
		}
	}
	evidence := fmt.Sprintf("%s, %s", counted(t.Distinct, "input"), counted(len(t.Seeds), "seed"))
	if t.Exhausted {
		evidence = counted(t.Distinct, "input") + ", the whole domain"
	}
	p.headline(verdictColours[t.Verdict], strings.ToUpper(string(t.Verdict)), "%s  %s%s, %.1f s", t.Name, place(t.File, t.Line), evidence, t.Seconds)
	for _, f := range t.Findings {
		p.Linef("")
		p.finding(f)
	}
	for _, problem := range t.Problems {
		p.Linef("\n  %s\n    %s\n    %s; see `leandiff kit show %[1]s`", problem.Procedure, strings.ReplaceAll(problem.Witness, "\n", "\n    "), problem.Remedy)
	}
	if len(t.Findings)+len(t.Problems) > 0 {
		p.Linef("")
	}
	p.evidence(t)
}

// place returns where a model is attached, or nothing for a hunt.
func place(file string, line int) string {
	if file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d  ", file, line)
}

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

func share(part, whole int) string {
	percent := 100 * float64(part) / float64(max(whole, 1))
	if part > 0 && percent < 0.1 {
		return number(part) + " (under 0.1%)"
	}
	return fmt.Sprintf("%s (%.1f%%)", number(part), percent)
}

// evidence writes what became of the inputs, and the options that shaped them.
func (p *Printer) evidence(t *trial.Report) {
	line := func(label, text string) {
		if text != "" {
			p.Linef("  %-10s %s", label, strings.Join(strings.Fields(text), " "))
		}
	}
	outcomes := []string{"returned " + share(t.Returned, t.Distinct)}
	for _, class := range slices.SortedFunc(maps.Keys(t.Raised), func(a, b string) int { return cmp.Or(t.Raised[b]-t.Raised[a], cmp.Compare(a, b)) }) {
		outcomes = append(outcomes, class+" "+share(t.Raised[class], t.Distinct))
	}
	line("outcomes", strings.Join(outcomes, ", "))
	for _, lost := range []struct {
		label, what string
		count       int
	}{
		{"unchecked", "had a message that the model leaves unchecked", t.Unchecked},
		{"outside", "were outside the domain, and not run", t.Outside},
		{"limited", "ended in a limit of time, memory or fuel", t.Limited},
		{"refused", "would have reached the network, another process or your files", t.Refused},
		{"undefined", "have undefined behaviour, says the model", t.Undefined},
	} {
		if lost.count > 0 {
			line(lost.label, share(lost.count, t.Drawn)+" "+lost.what)
		}
	}
	for _, stage := range t.Stages {
		line("stage", stage.Name+": "+counted(stage.Distinct, "input"))
	}
	for _, note := range t.Notes {
		line("note", note)
	}
	p.scriptFunctions(t.Functions)
	p.branches(t.Branches)
	p.mutants(t.Mutants)
	p.properties(t)
	line("driver", t.Driver)
	line("call", t.Options.Call)
	line("signature", t.Options.Signature)
	line("domain", t.Options.Domain)
	line("grammar", t.Options.Grammar)
	line("examples", strings.Join(t.Options.Examples, "; "))
	if t.Options.Twin {
		line("twin", "the pure-Python twin answered for CPython")
	}
	if t.Options.Terminal {
		line("terminal", "the first argument is typed, and afterwards is the screen")
	}
	line("ifAllocFails", t.Options.IfAllocFails)
	line("promisedBy", t.Options.PromisedBy)
	line("closed", strings.Join(t.Closed, ", "))
	p.Linef("")
}

func (p *Printer) branches(b trial.Branches) {
	if b.Unmeasured != "" {
		p.Linef("  branches   not measured, since %.200s", strings.Join(strings.Fields(b.Unmeasured), " "))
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
			p.Linef("  survivor   %s:%d\n    %s", mutant.File, mutant.Line, strings.ReplaceAll(mutant.Diff, "\n", "\n    "))
		}
	}
}

// Summary writes the last line of a run.
func (p *Printer) Summary(r *runner.Result) {
	for _, warning := range r.Warnings {
		p.Logf("warning: %s", warning)
	}
	totals, python := map[trial.Verdict]int{}, ""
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
}
