package report

import (
	"cmp"
	"strings"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/reproduce"
)

// unmarked keeps a script that looks for REPRODUCED in our output from finding it in a title or a reproducer's output.
func unmarked(text string) string { return strings.ReplaceAll(text, "REPRODUCED", "reproduced") }

// Verified writes what each reproducer said: as a table, if there are several interpreters.
func (p *Printer) Verified(result *records.VerifyResult) {
	if len(result.Pythons) > 1 {
		p.versionTable(result)
		p.undecidedChecks(result)
	} else {
		for _, v := range result.Records {
			p.verification(v)
		}
	}
	for i, python := range result.Pythons {
		reproduced := 0
		for _, v := range result.Records {
			if v.Checks[i].Status == reproduce.Reproduced {
				reproduced++
			}
		}
		p.Linef("%d reproduced of %s on CPython %s", reproduced, counted(len(result.Records), "record"), python.Version)
	}
}

// verification writes what a record's reproducer said on the only interpreter.
func (p *Printer) verification(v records.Verification) {
	title := unmarked(oneLine(v.Title))
	if v.Change != nil {
		title += "  (" + v.Change.String() + ")"
	}
	for _, check := range v.Checks {
		switch check.Status {
		case reproduce.Reproduced:
			p.headline(green, "REPRODUCED "+printable(v.ID), "%s", title)
		case reproduce.Gone:
			p.headline(red, "gone "+printable(v.ID), "%s", title)
			p.field("output", unmarked(check.Output))
		default:
			p.headline(yellow, check.Word()+" "+printable(v.ID), "%s", title)
			p.field("output", unmarked(check.Output))
		}
	}
}

// undecidedChecks writes the output of each reproducer that could not tell, for which the table has no room.
func (p *Printer) undecidedChecks(result *records.VerifyResult) {
	for _, v := range result.Records {
		for _, check := range v.Checks {
			if !check.Status.Tells() {
				p.headline(yellow, check.Word()+" "+printable(v.ID), "on CPython %s", check.Version)
				p.field("output", unmarked(check.Output))
			}
		}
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
