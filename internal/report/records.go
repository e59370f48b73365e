package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/triage"
)

// Records writes a list of records.
func (p *Printer) Records(listed []*records.RecordDetail) {
	if len(listed) == 0 {
		p.Linef("no records")
		return
	}
	rows := [][]string{{"ID", "PRIORITY", "KIND", "STATE", "VERIFIED", "TITLE"}}
	for _, r := range listed {
		priority := cmp.Or(r.Priority, "-")
		if r.State == triage.New && r.Suggested.Priority != r.Priority {
			priority += " (" + r.Suggested.Priority + "?)"
		}
		verified := cmp.Or(r.Change.String(), strings.Replace(r.Status(), "unverified", "-", 1))
		rows = append(rows, []string{r.ID, priority, r.Kind, r.State, verified, r.Title})
	}
	p.table(rows)
}

// Record writes a record's text, and then as comments what is worked out of it.
func (p *Printer) Record(r *records.RecordDetail, text string) {
	p.Linef("%s\n", text)
	comment := func(format string, args ...any) { p.Linef("# %s", oneLine(fmt.Sprintf(format, args...))) }
	comment("suggested priority: %s, since %s", r.Suggested.Priority, r.Suggested.Reason)
	for _, check := range r.Versions {
		comment("CPython %s: %s, on %s", check.Version, check.Word(), check.At.Format(time.DateOnly))
	}
	if r.Change != nil {
		comment("%s", r.Change)
	}
	for _, alike := range r.Alike {
		comment("likely duplicate: %s, %s (%s)", alike.ID, alike.Title, alike.Reason)
	}
}

// Edited writes the records that a command has changed.
func (p *Printer) Edited(listed []records.RecordView) {
	var rows [][]string
	for _, r := range listed {
		state := r.State
		if r.DuplicateOf != "" {
			state += " of " + r.DuplicateOf
		}
		rows = append(rows, []string{r.Path, r.Priority, state, r.Title})
	}
	p.table(rows)
}

// RecordProblems writes what `bugs check` found. It returns how many are errors.
func (p *Printer) RecordProblems(result *records.CheckResult) (errors int) {
	for _, problem := range result.Problems {
		if problem.IsWarning {
			problem.Reason = "warning: " + problem.Reason
		} else {
			errors++
		}
		p.Linef("%s: %s", problem.Place(), oneLine(problem.Reason))
	}
	warnings := len(result.Problems) - errors
	p.Linef("%s: %s, %s", counted(result.Checked, "record"), counted(errors, "error"), counted(warnings, "warning"))
	return errors
}
