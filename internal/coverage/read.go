package coverage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Exist reports whether dir is a directory of tables.
func Exist(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, methodsDir))
	return err == nil && info.IsDir()
}

// Read reads and checks the tables of methods in dir.
func Read(dir string) (*Tables, error) {
	tables, err := readAll(filepath.Join(dir, methodsDir), neededColumns)
	if err != nil {
		return nil, err
	}
	methods, err := methodsOf(filepath.Join(dir, methodsDir), tables)
	if err != nil {
		return nil, err
	}
	if len(methods) == 0 {
		return nil, fmt.Errorf("%s lists no function: it has no %s/*.tsv with a row\n"+
			"  name the directory that holds %[2]s/; see docs/scope.md", dir, methodsDir)
	}
	return &Tables{Dir: dir, Methods: methods, methods: tables}, nil
}

// ReadReviews reads the tables of reviews too, which only an export needs.
func (t *Tables) ReadReviews() (err error) {
	if t.Dir != "" {
		t.reviews, err = readAll(filepath.Join(t.Dir, reviewDir), reviewColumns)
	}
	return err
}

// methodsOf checks each row of the tables that were read from dir. A function that had two rows would count twice.
func methodsOf(dir string, tables []*Table) ([]Method, error) {
	type place struct {
		file, name string
		line       int
	}
	seen := map[place]*Row{}
	var methods []Method
	for _, table := range tables {
		for _, row := range table.Rows {
			m, err := methodOf(row)
			at := place{m.File, m.Name, m.Line}
			if first := seen[at]; err == nil && first != nil {
				err = fmt.Errorf("%s of %s:%d is at %s:%d too\n  remove one of the rows",
					m.Name, m.File, m.Line, first.table.Name, first.line)
			}
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", filepath.Join(dir, table.Name), row.line, err)
			}
			seen[at] = row
			methods = append(methods, m)
		}
	}
	return methods, nil
}

func methodOf(row *Row) (Method, error) {
	line, err := strconv.Atoi(row.Get("line"))
	if err != nil || line < 0 {
		return Method{}, fmt.Errorf("the line %.40q is not a line number\n"+
			"  write digits alone, and tabs between the cells", row.Get("line"))
	}
	endLine, _ := strconv.Atoi(row.Get("endline")) // it only ranks suggestions
	m := Method{
		Row: row, File: row.Get("file"), Name: row.Get("name"), Status: strings.ToLower(row.Get("status")),
		Line: line, EndLine: endLine,
	}
	switch {
	case m.File == "" || m.Name == "":
		return m, errors.New("the row has no file, or no name\n  give it both, or remove it")
	case m.Status != Modelled && m.Status != Excluded && m.Status != Todo:
		return m, fmt.Errorf("unknown status %.40q\n  write %s, %s or %s", row.Get("status"), Modelled, Excluded, Todo)
	}
	return m, nil
}

// tableNames returns the names of the tables in a directory, which need not exist.
func tableNames(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		name := entry.Name()
		// Editors and archivers leave hidden files with the names of others.
		isHidden := strings.HasPrefix(name, ".")
		if !entry.IsDir() && !isHidden && strings.EqualFold(filepath.Ext(name), ".tsv") {
			names = append(names, name)
		}
	}
	return names, err
}

// readAll reads every table in a directory. Each must have the needed columns.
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
		room -= int64(len(text))
		if room < 0 {
			return nil, fmt.Errorf("%s: the tables in its directory are over the limit of %d MB in all\n"+
				"  move out what is not a table", path, maxSize>>20)
		}
		table, fault := parseTable(name, text, needed)
		if fault != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, fault.line, fault.error)
		}
		tables = append(tables, table)
	}
	return tables, nil
}

// readText returns at most limit bytes of a file, as UTF-8 with no byte order mark.
func readText(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), limit))
	return string(text), err
}
