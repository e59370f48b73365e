package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/survey"
)

// maxStatusRows is how many modules or models a plain status lists.
const maxStatusRows = 40

var countedSteps = []ledger.Step{ledger.Copied, ledger.Tested, ledger.Settled, ledger.Reviewed}

// Status writes a ledger: all of it if the user picked the functions, and else the models and the modules that
// have progress.
func (p *Printer) Status(result *survey.Status, isPicked bool) {
	limit := maxStatusRows
	if isPicked {
		limit = len(result.Functions) + len(result.Models)
		p.functions(result.Functions)
	}
	p.models(result.Models, limit)
	if isPicked {
		p.modelGaps(result.Models)
	}
	if !isPicked || len(result.Modules) > 1 {
		p.modules(result.Modules, limit)
	}
	p.totals(result)
}

func (p *Printer) functions(functions []ledger.Function) {
	rows := [][]string{{"FUNCTION", "STEP", "SOURCE", "NOTE"}}
	for _, f := range functions {
		var notes []string
		if len(f.Models) > 0 {
			notes = append(notes, "by "+firstNames(f.Models))
		}
		if len(f.Through) > 0 {
			notes = append(notes, "through "+firstNames(f.Through))
		}
		switch {
		case f.Scope == ledger.Excluded:
			notes = append(notes, "excluded: "+cmp.Or(f.Exclusion, "no reason given"))
		case f.Scope == ledger.Outside:
			notes = append(notes, "outside the scope")
		case f.IsClaimed && f.Step != ledger.Settled && f.Step != ledger.Reviewed:
			notes = append(notes, "its table says modelled")
		}
		step := stepWord(f.Step, f.IsFailing, f.IsPartial) + determinedMark(f.IsDetermined)
		rows = append(rows, []string{f.Name, step, place(f.File, f.Line), strings.Join(notes, "; ")})
	}
	p.section(rows, len(rows), "")
}

// firstNames joins the first names of a list, and counts the others.
func firstNames(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s and %s more", strings.Join(names[:shown], ", "), number(len(names)-shown))
	}
	return strings.Join(names, ", ")
}

func stepWord(step ledger.Step, isFailing, isPartial bool) string {
	words := string(step)
	if isFailing {
		words += ", FAILING"
	}
	if isPartial {
		words += ", partial"
	}
	return words
}

func determinedMark(isDetermined bool) string {
	if isDetermined {
		return ", determined"
	}
	return ""
}

// models writes a line for each model, with the failing ones first so that no limit hides them.
func (p *Printer) models(models []*ledger.Model, limit int) {
	rows := [][]string{{"CALLABLE", "MODEL", "STEP", "WHY NOT FURTHER"}}
	for _, isFailing := range []bool{true, false} {
		for _, m := range models {
			if m.IsFailing != isFailing {
				continue
			}
			name := m.Name
			if m.Role != "mirror" {
				name += " (" + m.Role + ")"
			}
			step := stepWord(m.Step, m.IsFailing, m.IsPartial) + determinedMark(m.IsDetermined)
			rows = append(rows, []string{m.Callable, name, step, m.Why})
		}
	}
	p.section(rows, limit, "models")
}

// modelGaps writes a line for each gap of some models.
func (p *Printer) modelGaps(models []*ledger.Model) {
	rows := [][]string{{"MODEL", "GAP", "WHAT IS LEFT OUT"}}
	for _, m := range models {
		for _, g := range m.Gaps {
			rows = append(rows, []string{m.Name, string(g.Kind), g.Text})
		}
	}
	p.section(rows, len(rows), "")
}

// modules writes a line for each module that has progress, with the most copied first.
func (p *Printer) modules(modules []ledger.Totals, limit int) {
	copied := func(t ledger.Totals) int { return t.AtLeast[ledger.Copied] }
	modules = slices.DeleteFunc(slices.Clone(modules), func(t ledger.Totals) bool { return copied(t) == 0 })
	slices.SortStableFunc(modules, func(a, b ledger.Totals) int { return copied(b) - copied(a) })
	rows := [][]string{{"MODULE", "IN SCOPE", "COPIED", "TESTED", "SETTLED", "REVIEWED"}}
	for _, t := range modules {
		row := []string{t.Module, number(t.InScope)}
		for _, step := range countedSteps {
			row = append(row, stepCount(t, step))
		}
		rows = append(rows, row)
	}
	p.section(rows, limit, "modules with progress")
}

// section writes a table of at most limit rows under its heading, and a blank line. With no rows it writes nothing.
func (p *Printer) section(rows [][]string, limit int, what string) {
	if len(rows) == 1 {
		return
	}
	shown := min(len(rows), limit+1) // the first row is the heading
	p.table(rows[:shown])
	if more := len(rows) - shown; more > 0 {
		p.Linef("and %s more %s: name a module, or use --json", number(more), what)
	}
	p.Linef("")
}

// stepCount says how many functions have come at least to a step, and how many of those are partial.
func stepCount(t ledger.Totals, step ledger.Step) string {
	text := progressShare(t.AtLeast[step], t.InScope)
	if partial := t.Partial[step]; partial > 0 {
		text += ", " + number(partial) + " partial"
	}
	return text
}

// progressShare returns a count with its percentage, rounded down so that 100% means all.
func progressShare(part, whole int) string {
	if part == 0 {
		return "0"
	}
	if part*1000 < whole {
		return number(part) + " (<0.1%)"
	}
	return fmt.Sprintf("%s (%.1f%%)", number(part), float64(part*1000/whole)/10)
}

func (p *Printer) totals(result *survey.Status) {
	t := result.Totals
	source := "CPython " + result.Python.Version + "'s public callables"
	if result.Tables != "" {
		source = "the tables in " + result.Tables
	}
	var aside []string
	if t.Excluded > 0 {
		aside = append(aside, "; "+number(t.Excluded)+" excluded")
	}
	if t.Outside > 0 {
		aside = append(aside, "; "+number(t.Outside)+" outside it")
	}
	p.Linef("%s in scope, from %s%s", counted(t.InScope, "function"), source, strings.Join(aside, ""))
	for _, step := range countedSteps {
		note := ""
		switch {
		case step == ledger.Copied && t.Failing > 0:
			note = ", " + number(t.Failing) + " failing"
		case step == ledger.Tested && t.Helpers > 0:
			note = ", " + number(t.Helpers) + " of them only through another's model"
		case step == ledger.Settled && t.Unbacked > 0:
			note = ", and " + number(t.Unbacked) + " that only the tables call modelled"
		}
		p.Linef("  %-9s %s%s", step, stepCount(t, step), note)
	}
	if t.Determined > 0 {
		p.Linef("%s determined: the statements are proven to allow no other", counted(t.Determined, "function"))
	}
}

// Suggestions writes what to do next.
func (p *Printer) Suggestions(suggestions []ledger.Suggestion) {
	if len(suggestions) == 0 {
		p.Linef("nothing to suggest: no model is unfinished, and no public function lacks one")
	}
	for i, s := range suggestions {
		p.Linef("%2d. %s  %s: %s", i+1, s.Name, stepWord(s.Step, s.IsFailing, s.IsPartial), s.Why)
		if s.Next != "" {
			p.Linef("      %s", s.Next)
		}
	}
}

// StatusNotes writes what a status left out, and what it exported.
func (p *Printer) StatusNotes(result *survey.Status) {
	if result.Exported != "" {
		p.Linef("exported to %s", result.Exported)
	}
	for _, message := range slices.Concat(result.Warnings, result.Broken) {
		p.Logf("%s", message)
	}
}
