// Package coverage reads and writes the coverage tables of Broyojo/python-formalization.
// docs/scope.md has the format.
//
// The tables call every function a method. Those in methods/ list the functions, and those in review/ have verdicts on
// their models. Other people edit them too, so whatever leandiff does not set is written back as it was read.
package coverage

import (
	"slices"
	"strconv"
)

// A method's statuses.
const (
	Modelled = "modelled"
	Excluded = "excluded"
	Todo     = "todo"
)

const (
	methodsDir = "methods"
	reviewDir  = "review"
	// maxSize bounds the tables of each of those directories. CPython's 26,004 functions take about a tenth of it.
	maxSize = 64 << 20
)

var (
	methodColumns = []string{"file", "line", "endline", "name", "signature", "status", "entry", "note"}
	neededColumns = []string{"file", "line", "name", "status", "entry", "note"}
	reviewColumns = []string{"file", "line", "name", "verdict", "mirror", "property", "settled", "reason"}
)

// Tables are those of one directory. The zero value has none.
type Tables struct {
	// Dir is where they were read from, if they were.
	Dir string
	// Methods are the rows of methods/, in the order of its files.
	Methods []Method

	methods, reviews []*Table
}

// Method is a row of methods/, as it was read.
type Method struct {
	*Row
	File, Name, Status string
	Line, EndLine      int
}

// Reviews returns the tables of reviews.
func (t *Tables) Reviews() []*Table { return t.reviews }

// AddMethod appends a row for a function of a source file, with its status todo.
func (t *Tables) AddMethod(file, name, signature string, line, endLine int) Method {
	row := tableFor(&t.methods, newTable(file, methodColumns)).Add()
	for i, text := range []string{file, strconv.Itoa(line), strconv.Itoa(endLine), name, signature, Todo} {
		row.Set(methodColumns[i], text)
	}
	m := Method{Row: row, File: file, Name: name, Status: Todo, Line: line, EndLine: endLine}
	t.Methods = append(t.Methods, m)
	return m
}

// AddReview appends a row for a review of a method, with no verdict yet.
func (t *Tables) AddReview(m Method) *Row {
	row := tableFor(&t.reviews, newTable(m.File, reviewColumns)).Add()
	for _, column := range []string{"file", "line", "name"} {
		row.Set(column, m.Get(column))
	}
	return row
}

// tableFor returns the table that has the name of an empty one, which it adds if there is none.
func tableFor(tables *[]*Table, empty *Table) *Table {
	if i := slices.IndexFunc(*tables, func(t *Table) bool { return t.Name == empty.Name }); i >= 0 {
		return (*tables)[i]
	}
	*tables = append(*tables, empty)
	return empty
}
