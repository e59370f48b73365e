package coverage

import (
	"errors"
	"fmt"
	"slices"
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
	// at is the line of the file that it starts on.
	at int
	// cells are still escaped. They may be fewer than the columns, since editors trim a line's last tabs.
	cells []string
	// lead is the blank lines before it, and end is what ends its line.
	lead, end string
}

// lineError is a fault at a line of a table.
type lineError struct {
	line int
	error
}

func newTable(source string, columns []string) *Table {
	t, _ := parseTable(strings.ReplaceAll(source, "/", "__")+".tsv", strings.Join(columns, "\t")+"\n", nil) // it has a header and no rows
	return t
}

// parseTable reads a table that must have some columns.
func parseTable(name, text string, needed []string) (*Table, *lineError) {
	t := &Table{Name: name, columns: map[string]int{}}
	for line := 1; text != ""; {
		row := &Row{table: t, at: line, lead: t.tail}
		rest := row.cut(text)
		written := text[:len(text)-len(rest)]
		line, text = line+max(strings.Count(written, "\n"), 1), rest
		if strings.TrimSpace(written) == "" {
			t.tail += written
			continue
		}
		if t.tail = ""; t.header == nil {
			if err := t.setHeader(row, needed); err != nil {
				return nil, &lineError{row.at, err}
			}
			continue
		}
		if extra := row.cells[min(len(row.cells), len(t.header.cells)):]; strings.TrimSpace(strings.Join(extra, "")) != "" {
			return nil, &lineError{row.at, fmt.Errorf("the row has %d cells, and the header %d\n  put a backslash before each tab, line end or backslash inside a cell",
				len(row.cells), len(t.header.cells))}
		}
		t.Rows = append(t.Rows, row)
	}
	if t.header == nil {
		return nil, &lineError{1, errors.New("the table is empty\n  give it a header, or remove it")}
	}
	return t, nil
}

func (t *Table) setHeader(header *Row, needed []string) error {
	t.header = header
	for i, cell := range header.cells {
		name := strings.ToLower(strings.TrimSpace(unescape(cell)))
		if _, isRepeated := t.columns[name]; isRepeated && slices.Contains(needed, name) {
			return fmt.Errorf("the header has the column %s twice\n  rename or remove one", name)
		}
		t.columns[name] = i
	}
	for _, name := range needed {
		if _, ok := t.columns[name]; !ok {
			return fmt.Errorf("the header has no column %s: it is %.80q\n  the first line must name the columns %s, with tabs between them and no quotes",
				name, strings.Join(header.cells, "\t"), strings.Join(needed, ", "))
		}
	}
	return nil
}

// cut takes the row's cells from the start of text, and returns the rest. As in Python's
// csv module, a backslash takes the next character as it is: a tab or a line end too.
func (r *Row) cut(text string) (rest string) {
	r.cells = make([]string, 0, len(methodColumns))
	start := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			if i++; strings.HasPrefix(text[i:], "\r\n") {
				i++
			}
		case '\t':
			r.cells, start = append(r.cells, text[start:i]), i+1
		case '\r', '\n':
			if r.end = text[i : i+1]; strings.HasPrefix(text[i:], "\r\n") {
				r.end = "\r\n"
			}
			r.cells = append(r.cells, text[start:i])
			return text[i+len(r.end):]
		}
	}
	r.cells = append(r.cells, text[start:])
	return ""
}

func unescape(cell string) string {
	if !strings.Contains(cell, `\`) {
		return cell
	}
	var text strings.Builder
	for i := 0; i < len(cell); i++ {
		if cell[i] == '\\' && i+1 < len(cell) {
			i++
		}
		text.WriteByte(cell[i])
	}
	return text.String()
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
	i, ok := r.table.columns[column]
	if text = strings.TrimSpace(text); !ok || r.Get(column) == text {
		return
	}
	for len(r.cells) <= i {
		r.cells = append(r.cells, "")
	}
	r.cells[i] = escaper.Replace(text)
}

// Add appends a row of empty cells.
func (t *Table) Add() *Row {
	row := &Row{table: t, cells: make([]string, len(t.header.cells))}
	t.Rows = append(t.Rows, row)
	return row
}

func (t *Table) text() string {
	end := t.header.end
	if end == "" {
		end = "\n"
	}
	var text strings.Builder
	for i, row := range append([]*Row{t.header}, t.Rows...) {
		text.WriteString(row.lead + strings.Join(row.cells, "\t") + row.end)
		// A last line that was read without an end stays so.
		if row.end == "" && (row.at == 0 || i < len(t.Rows)) {
			text.WriteString(end)
		}
	}
	return text.String() + t.tail
}
