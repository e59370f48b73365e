package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/wrongcopy"
)

// These are the numbers of functions and of files in Broyojo/python-formalization's tables, the second roughly.
const (
	tableRows  = 26_004
	tableFiles = 1_000
)

// status times the ledger of the model library, in each kind of scope.
func (b *bench) status() error {
	heading("The ledger of the model library, already built:", "Scope", "status", "--json", "--next", "Goal")
	dir, tables := filepath.Join(b.scratch, "status"), filepath.Join(b.scratch, "tables")
	if err := wrongcopy.CopyWorkspace(dir, "models"); err != nil {
		return err
	}
	if err := writeTables(filepath.Join(tables, "methods")); err != nil {
		return err
	}
	for _, scope := range []struct {
		name  string
		flags []string
	}{{"26,004 rows of tables", []string{"--tables", tables}}, {"the interpreter", nil}} {
		measure := func(flags ...string) func(int) (time.Duration, error) {
			args := append(append([]string{b.leandiff, "status"}, scope.flags...), flags...)
			return func(int) (time.Duration, error) { return timed(command(dir, args...)) }
		}
		if _, err := measure()(0); err != nil {
			return err
		}
		times, err := medians(measure(), measure("--json"), measure("--next"))
		if err != nil {
			return err
		}
		cells := []string{scope.name}
		for _, elapsed := range times {
			cells = append(cells, b.goal(elapsed < time.Second, "%s", seconds(elapsed)))
		}
		row(append(cells, "under 1 s")...)
	}
	return nil
}

// writeTables writes tables of methods, half of them for C, with every status and notes of a usual length.
func writeTables(dir string) error {
	err := os.MkdirAll(dir, 0o755)
	endings := []string{
		"todo\t\t", "todo\t\twithdrawn: it fixes the length alone, so any \\\"text\\\" of that shape passes",
		"modelled\tarea-first-property,area-second-property\t", "excluded\t\ttrivial: it returns a field",
	}
	for i := 0; err == nil && i < tableFiles; i++ {
		file, name := fmt.Sprintf("Lib/package%d/module.py", i), "Class.method%d"
		if i%2 == 0 {
			file, name = fmt.Sprintf("Modules/part%dmodule.c", i), "part_function%d_impl"
		}
		text := []byte("file\tline\tendline\tname\tsignature\tstatus\tentry\tnote\n")
		for n := i; n < tableRows; n += tableFiles {
			const signature = "(PyObject *module, PyObject *first, Py_ssize_t second)"
			text = fmt.Appendf(text, "%s\t%d\t%d\t%s\t%[4]s"+signature+"\t%s\n",
				file, n+1, n+1+n%60, fmt.Sprintf(name, n), endings[n/tableFiles%len(endings)])
		}
		err = os.WriteFile(filepath.Join(dir, strings.ReplaceAll(file, "/", "__")+".tsv"), text, 0o644)
	}
	return err
}
