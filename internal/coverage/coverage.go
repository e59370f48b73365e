// Package coverage reads and writes the coverage tables of Broyojo/python-formalization.
// docs/scope.md has the format.
package coverage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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

// Exist reports whether dir is a directory of tables.
func Exist(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, methodsDir))
	return err == nil && info.IsDir()
}

// Read reads and checks the tables of methods in dir.
func Read(dir string) (t *Tables, err error) {
	t = &Tables{Dir: dir}
	if t.methods, err = readAll(filepath.Join(dir, methodsDir), neededColumns); err != nil {
		return nil, err
	}
	type place struct {
		file, name string
		line       int
	}
	seen := map[place]*Row{}
	for _, table := range t.methods {
		for _, row := range table.Rows {
			m, err := methodOf(row)
			if first := seen[place{m.File, m.Name, m.Line}]; err == nil && first != nil {
				err = fmt.Errorf("%s of %s:%d is at %s:%d too\n  remove one of the rows", m.Name, m.File, m.Line, first.table.Name, first.at)
			}
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", filepath.Join(dir, methodsDir, table.Name), row.at, err)
			}
			seen[place{m.File, m.Name, m.Line}], t.Methods = row, append(t.Methods, m)
		}
	}
	if len(t.Methods) == 0 {
		return nil, fmt.Errorf("%s lists no function: it has no %s/*.tsv with a row\n  name the directory that holds %[2]s/; see docs/scope.md", dir, methodsDir)
	}
	return t, nil
}

func methodOf(row *Row) (m Method, err error) {
	m = Method{Row: row, File: row.Get("file"), Name: row.Get("name"), Status: strings.ToLower(row.Get("status"))}
	if m.Line, err = strconv.Atoi(row.Get("line")); err != nil || m.Line < 0 {
		return m, fmt.Errorf("the line %.40q is not a line number\n  write digits alone, and tabs between the cells", row.Get("line"))
	}
	m.EndLine, _ = strconv.Atoi(row.Get("endline")) // it only ranks suggestions
	switch {
	case m.File == "" || m.Name == "":
		err = errors.New("the row has no file, or no name\n  give it both, or remove it")
	case m.Status != Modelled && m.Status != Excluded && m.Status != Todo:
		err = fmt.Errorf("unknown status %.40q\n  write %s, %s or %s", row.Get("status"), Modelled, Excluded, Todo)
	}
	return m, err
}

// ReadReviews reads the tables of reviews too, which only an export needs.
func (t *Tables) ReadReviews() (err error) {
	if t.Dir != "" {
		t.reviews, err = readAll(filepath.Join(t.Dir, reviewDir), reviewColumns)
	}
	return err
}

// Reviews returns the tables of reviews.
func (t *Tables) Reviews() []*Table { return t.reviews }

// AddMethod appends a row for a function of a source file, with its status todo.
func (t *Tables) AddMethod(file, name, signature string, line, endLine int) Method {
	row := tableFor(&t.methods, newTable(file, methodColumns)).Add()
	for i, text := range []string{file, strconv.Itoa(line), strconv.Itoa(endLine), name, signature, Todo} {
		row.Set(methodColumns[i], text)
	}
	t.Methods = append(t.Methods, Method{row, file, name, Todo, line, endLine})
	return t.Methods[len(t.Methods)-1]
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

// tableNames returns the names of the tables in a directory, which need not exist.
func tableNames(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		// Editors and archivers leave hidden files with the names of others.
		if name := entry.Name(); !entry.IsDir() && strings.EqualFold(filepath.Ext(name), ".tsv") && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names, err
}

func readAll(dir string, needed []string) (tables []*Table, err error) {
	names, err := tableNames(dir)
	if err != nil {
		return nil, fmt.Errorf("%w\n  name a directory that holds %s/; see docs/scope.md", err, methodsDir)
	}
	room := int64(maxSize)
	for _, name := range names {
		path := filepath.Join(dir, name)
		text, err := readText(path, room+1)
		if err != nil {
			return nil, fmt.Errorf("%w\n  make it a file that you can read, or remove it", err)
		}
		if room -= int64(len(text)); room < 0 {
			return nil, fmt.Errorf("%s: the tables in its directory are over the limit of %d MB in all\n  move out what is not a table", path, maxSize>>20)
		}
		table, fault := parseTable(name, text, needed)
		if fault != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, fault.line, fault.error)
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func readText(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), limit))
	return string(text), err
}
