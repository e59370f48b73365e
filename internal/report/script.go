package report

import (
	"github.com/leandiff/leandiff/difftest"
)

// scriptFunctions writes what became of a script's inputs, with a row for each function.
func (p *Printer) scriptFunctions(functions []difftest.FunctionCounts) {
	if len(functions) == 0 {
		return
	}
	// The table has no margin of its own, so its first column is empty.
	rows := [][]string{{"", "FUNCTION", "DRAWN", "COMPARED", "RETURNED", "UNCHECKED", "LIMITED", "FAILED"}}
	few := 0
	for _, f := range functions {
		returned := number(f.Returned)
		if f.Few {
			returned += " (few)"
			few++
		}
		rows = append(rows, []string{
			"", f.Name, number(f.Drawn), number(f.Distinct), returned,
			number(f.Unchecked), number(f.Limited), number(f.Failed),
		})
	}
	p.Linef("")
	p.table(rows)
	p.Linef("")
	if few > 0 {
		p.Linef("  few        %s of %s returned under 1,000 values, which says little of them",
			number(few), counted(len(functions), "function"))
	}
}
