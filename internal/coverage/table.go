package coverage

import (
	"cmp"
	"strings"
)

// Table is one file of tab-separated rows. It keeps each cell as it was written, so that
// a row which nobody sets is written back byte for byte.
type Table struct {
	// Name is the file's name, without its directory.
	Name string
	Rows []*Row

	header *Row
	// columns has the index of each column, by its name in lower case.
	columns map[string]int
	// tail is the blank lines after the last row.
	tail string
}

// Row is a row of a Table.
type Row struct {
	table *Table
	// line is that of the file on which it starts. It is 0 for a row that was added.
	line int
	// cells are still escaped. They may be fewer than the columns, since editors trim a line's last tabs.
	cells []string
	// lead is the blank lines before it, and end is what ends its line.
	lead, end string
}

// newTable returns a table with no rows, named after a file of CPython's source.
func newTable(source string, columns []string) *Table {
	name := strings.ReplaceAll(source, "/", "__") + ".tsv"
	t, _ := parseTable(name, strings.Join(columns, "\t")+"\n", nil) // a header alone always parses
	return t
}

var escaper = strings.NewReplacer(`\`, `\\`, "\t", "\\\t", "\n", "\\\n", "\r", "\\\r", `"`, `\"`)

// Get returns the text of a cell, without the spaces around it. It is empty if there is no such column.
func (r *Row) Get(column string) string {
	if i, ok := r.table.columns[column]; ok && i < len(r.cells) {
		return strings.TrimSpace(unescape(r.cells[i]))
	}
	return ""
}

// Set gives a cell a text, unless it has that text or there is no such column.
func (r *Row) Set(column, text string) {
	text = strings.TrimSpace(text)
	i, ok := r.table.columns[column]
	if !ok || r.Get(column) == text {
		return
	}
	if len(r.cells) <= i {
		r.closeEscape()
	}
	for len(r.cells) <= i {
		r.cells = append(r.cells, "")
	}
	r.cells[i] = escaper.Replace(text)
}

// closeEscape lets text follow a row at which the file ended. A backslash there, alone or with a carriage return, would
// take the next tab or line end into its cell. The cell keeps its text.
func (r *Row) closeEscape() {
	last := &r.cells[len(r.cells)-1]
	if strings.HasSuffix(*last, `\`) || strings.HasSuffix(*last, "\r") {
		*last = escaper.Replace(strings.TrimSpace(unescape(*last)))
	}
}

// Add appends a row of empty cells.
func (t *Table) Add() *Row {
	row := &Row{table: t, cells: make([]string, len(t.header.cells))}
	t.Rows = append(t.Rows, row)
	return row
}

// text returns the file's content. A new row ends its line as the header does.
func (t *Table) text() string {
	end := cmp.Or(t.header.end, "\n")
	var text strings.Builder
	for i, row := range append([]*Row{t.header}, t.Rows...) {
		// A last line that was read without an end stays so.
		isNew := row.line == 0
		isLast := i == len(t.Rows)
		rowEnd := row.end
		if rowEnd == "" && (isNew || !isLast) {
			row.closeEscape()
			rowEnd = end
		}
		text.WriteString(row.lead + strings.Join(row.cells, "\t") + rowEnd)
	}
	return text.String() + t.tail
}
