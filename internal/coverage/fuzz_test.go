package coverage

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// cellsOf returns the texts of each row's needed columns.
func cellsOf(table *Table) [][]string {
	var rows [][]string
	for _, row := range table.Rows {
		var cells []string
		for _, column := range neededColumns {
			cells = append(cells, row.Get(column))
		}
		rows = append(rows, cells)
	}
	return rows
}

// A text is refused with a line and a remedy, or else it is written back byte for byte. An edited table reads back
// with the cells that it had.
func FuzzTable(f *testing.F) {
	const header = "file\tline\tname\tstatus\tentry\tnote"
	for _, text := range []string{
		"",
		header,
		header + "\na.c\t1\tf\ttodo\t\tone\\\ttwo\n",
		"\r\n" + header + "\r\n\t\r\na.c\t1\tf\tmodelled\tg\\\r\nh\r\n\r\n",
		header + "\ra.c\t1\tf\ttodo",
		header + "\na.c\t1\tf\ttodo\t\t\t\textra\n",
		// The file ends inside an escape, which must not take the tab or the line end that an edit adds.
		header + "\na.c\t1\tf\ttodo\t\tC:\\",
		header + "\na.c\t1\tf\ttodo\tg\\",
		header + "\tother\\\r",
	} {
		f.Add(text, "a\t\"note\"\\\r\n.")
	}
	f.Fuzz(func(t *testing.T, text, note string) {
		table, fault := parseTable("a.tsv", text, neededColumns)
		if fault != nil {
			lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 1
			if fault.line < 1 || fault.line > lines || !strings.Contains(fault.Error(), "\n  ") {
				t.Fatalf("line %d of %d: %v", fault.line, lines, fault.error)
			}
			return
		}
		if got := table.text(); got != text {
			t.Fatalf("it is written back as %q", got)
		}
		if methods, err := methodsOf("methods", []*Table{table}); err == nil && len(methods) != len(table.Rows) {
			t.Fatalf("%d rows gave %d methods", len(table.Rows), len(methods))
		}
		table.Add()
		for _, row := range table.Rows {
			row.Set("status", Todo)
			row.Set("note", note)
		}
		again, fault := parseTable("a.tsv", table.text(), neededColumns)
		if fault != nil {
			t.Fatalf("after an edit it is %q, which is refused: %v", table.text(), fault.error)
		}
		if diff := cmp.Diff(cellsOf(table), cellsOf(again)); diff != "" {
			t.Fatalf("after an edit it is %q, which reads differently:\n%s", table.text(), diff)
		}
	})
}
