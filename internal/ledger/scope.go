package ledger

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/coverage"
)

// noPlacePrefix starts the file of a row that names a callable, and no place in CPython's source.
const noPlacePrefix = "interpreter/"

// Scope is the functions that a ledger counts, with the ways to find one.
type Scope struct {
	functions []Function
	// tables is nil if the functions come from the interpreter.
	tables *coverage.Tables
	// byKey has indices into functions by Callable.key, and byName by their names within their files.
	byKey  map[string]int
	byName map[string][]int
}

func newScope(size int) *Scope {
	return &Scope{functions: make([]Function, 0, size), byKey: map[string]int{}, byName: make(map[string][]int, size)}
}

// add takes in a function, which is known in its file by a name if it has a place.
func (s *Scope) add(f Function, name string) {
	f.Step = Todo
	if name != "" {
		s.byName[name] = append(s.byName[name], len(s.functions))
	}
	s.functions = append(s.functions, f)
}

// InterpreterScope returns the scope of an interpreter's distinct public callables.
func InterpreterScope(callables []Callable) *Scope {
	s := newScope(len(callables))
	for i, c := range callables {
		f := Function{Name: c.Name, Module: c.Module, Scope: Inside, callable: &callables[i]}
		name := f.placeInC()
		if c.ownsCode() {
			f.File = c.Code.File
			f.Line = c.Code.Line
			f.endLine = c.EndLine
			name = c.Code.Name
		}
		s.byKey[c.key()] = i
		s.add(f, name)
	}
	return s
}

// NeedsCallables reports whether some rows name a callable of the interpreter's, and no place.
func NeedsCallables(tables *coverage.Tables) bool {
	return slices.ContainsFunc(tables.Methods, func(m coverage.Method) bool {
		return strings.HasPrefix(m.File, noPlacePrefix)
	})
}

// TableScope returns the scope of coverage tables. Callables are the interpreter's, if the tables need them.
func TableScope(tables *coverage.Tables, callables []Callable) *Scope {
	s := newScope(len(tables.Methods))
	s.tables = tables
	named := map[string]*Callable{}
	for i, c := range callables {
		named[c.Name] = &callables[i]
	}
	for i, m := range tables.Methods {
		name := nameInSource(m)
		f := functionAt(Place{m.File, name, m.Line})
		f.Scope = Inside
		f.IsClaimed = m.Status == coverage.Modelled
		f.endLine = m.EndLine
		f.method = &tables.Methods[i]
		if m.Status == coverage.Excluded {
			f.Scope = Excluded
			f.Exclusion = m.Get("note")
		}
		if module, ok := strings.CutPrefix(m.File, noPlacePrefix); ok {
			// The row's file and line were made up by an export, so only its callable can find it.
			f.Module = module
			f.File = ""
			f.Line = 0
			f.callable = named[name]
			name = f.placeInC()
			if f.callable != nil {
				s.byKey[f.callable.key()] = i
			}
		}
		s.add(f, name)
	}
	return s
}

// nameInSource returns a row's name. The tables call each of stringlib's templates by the macro before its type.
func nameInSource(m coverage.Method) string {
	if m.Name == "Py_LOCAL_INLINE" {
		_, rest, _ := strings.Cut(m.Get("signature"), "STRINGLIB(")
		if name, _, ok := strings.Cut(rest, ")"); ok {
			return "STRINGLIB(" + name + ")"
		}
	}
	return m.Name
}

// functionAt names the function at a place. Outside Python's library, its file stands for its module.
func functionAt(place Place) Function {
	f := Function{Name: place.Name, Module: place.File, File: place.File, Line: place.Line}
	if isPython(place.File) {
		f.Module = moduleOf(place.File)
		f.Name = f.Module + "." + place.Name
	}
	return f
}

// moduleOf returns "json" for Lib/json/__init__.py, and "json.decoder" for Lib/json/decoder.py.
func moduleOf(file string) string {
	path := strings.TrimSuffix(strings.TrimPrefix(file, "Lib/"), ".py")
	return strings.ReplaceAll(strings.TrimSuffix(path, "/__init__"), "/", ".")
}

func isPython(file string) bool {
	return strings.HasPrefix(file, "Lib/") && strings.HasSuffix(file, ".py")
}
