package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/reproduce"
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
		rows = append(rows, []string{r.ID, priority, r.Kind, r.State, cmp.Or(r.Change.String(), strings.Replace(r.Status(), "unverified", "-", 1)), r.Title})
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
	p.Linef("%s: %s, %s", counted(result.Checked, "record"), counted(errors, "error"), counted(len(result.Problems)-errors, "warning"))
	return errors
}

// unmarked keeps a script that looks for the marker from finding it in other text.
func unmarked(text string) string { return strings.ReplaceAll(text, "REPRODUCED", "reproduced") }

// Verified writes what each reproducer said: as a table, if there are several interpreters.
func (p *Printer) Verified(result *records.VerifyResult) {
	if len(result.Pythons) > 1 {
		p.versionTable(result)
	}
	for _, v := range result.Records {
		title := unmarked(oneLine(v.Title))
		if v.Change != nil {
			title += "  (" + v.Change.String() + ")"
		}
		for _, check := range v.Checks {
			switch {
			case len(result.Pythons) > 1 && check.Status.Tells():
				continue
			case len(result.Pythons) > 1:
				p.headline(yellow, check.Word()+" "+printable(v.ID), "on CPython %s", check.Version)
			case check.Status == reproduce.Reproduced:
				p.headline(green, "REPRODUCED "+printable(v.ID), "%s", title)
				continue
			case check.Status == reproduce.Gone:
				p.headline(red, "gone "+printable(v.ID), "%s", title)
			default:
				p.headline(yellow, check.Word()+" "+printable(v.ID), "%s", title)
			}
			p.field("output", unmarked(check.Output))
		}
	}
	for i, python := range result.Pythons {
		others := slices.DeleteFunc(slices.Clone(result.Records), func(v records.Verification) bool { return v.Checks[i].Status == reproduce.Reproduced })
		p.Linef("%d reproduced of %s on CPython %s", len(result.Records)-len(others), counted(len(result.Records), "record"), python.Version)
	}
}

func (p *Printer) versionTable(result *records.VerifyResult) {
	header := []string{"ID"}
	for _, python := range result.Pythons {
		header = append(header, python.Version)
	}
	rows := [][]string{append(header, "CHANGE", "TITLE")}
	for _, v := range result.Records {
		row := []string{v.ID}
		for _, check := range v.Checks {
			row = append(row, check.Word())
		}
		rows = append(rows, append(row, cmp.Or(v.Change.String(), "-"), unmarked(v.Title)))
	}
	p.table(rows)
	p.Linef("")
}
