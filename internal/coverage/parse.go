package coverage

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// lineError is a fault at a line of a table.
type lineError struct {
	line int
	error
}

// parseTable reads a table that must have some columns.
func parseTable(name, text string, needed []string) (*Table, *lineError) {
	t := &Table{Name: name, columns: map[string]int{}}
	line := 1
	for text != "" {
		row := &Row{table: t, line: line, lead: t.tail}
		rest := row.cut(text)
		written := text[:len(text)-len(rest)]
		text = rest
		line += max(strings.Count(written, "\n"), 1) // a line may end in a carriage return alone
		if strings.TrimSpace(written) == "" {
			t.tail += written // It becomes the lead of the next row, if there is one.
			continue
		}
		t.tail = ""
		var err error
		if t.header == nil {
			err = t.setHeader(row, needed)
		} else {
			err = t.addParsed(row)
		}
		if err != nil {
			return nil, &lineError{row.line, err}
		}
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
			return fmt.Errorf("the header has no column %s: it is %.80q\n"+
				"  the first line must name the columns %s, with tabs between them and no quotes",
				name, strings.Join(header.cells, "\t"), strings.Join(needed, ", "))
		}
	}
	return nil
}

// addParsed refuses a row with text beyond the last column, since its cells have most likely shifted.
func (t *Table) addParsed(row *Row) error {
	columns := len(t.header.cells)
	extra := row.cells[min(len(row.cells), columns):]
	if strings.TrimSpace(strings.Join(extra, "")) != "" {
		return fmt.Errorf("the row has %d cells, and the header %d\n"+
			"  put a backslash before each tab, line end or backslash inside a cell", len(row.cells), columns)
	}
	t.Rows = append(t.Rows, row)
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
			i++
			if strings.HasPrefix(text[i:], "\r\n") {
				i++
			}
		case '\t':
			r.cells = append(r.cells, text[start:i])
			start = i + 1
		case '\r', '\n':
			r.end = text[i : i+1]
			if strings.HasPrefix(text[i:], "\r\n") {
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
