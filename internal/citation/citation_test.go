package citation_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/citation"
	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
)

const shapes = `SIDES = {"square": 4}

def area(shape):
    return shape.area()

class Square:
    def area(self):
        return 1

    def grow(self):
        pass

    def shrink(self):
        pass
`

const (
	long       = "Objects/longobject.c"
	fastsearch = "Objects/stringlib/fastsearch.h"
)

func newMeasure(t *testing.T) *citation.Measure {
	library := t.TempDir()
	testenv.Write(t, library, "shapes.py", shapes)
	table := &native.Table{Variables: map[string][]string{long: {"digit_values"}, "Include/pyctype.h": {"ctype_table"}}}
	m := &citation.Measure{
		Tables: []*native.Table{table}, Tree: &source.Tree{Library: library}, SeesPython: true, SeesC: true,
	}
	run := func(file, name string) {
		m.Functions = append(m.Functions, source.Function{File: file, Name: name, Lines: 2, Reached: 1})
	}
	for _, f := range []struct {
		file, name string
		hasRun     bool
	}{
		{long, "long_add", true},
		{long, "k_mul", false},
		{long, "int_round_impl", true},
		{"Objects/clinic/longobject.c.h", "int_round", true},
		{long, "strhex", false},
		{long, "strhex_impl", true},
		{fastsearch, "ucs1lib_fastsearch", true},
	} {
		compiled := native.Function{File: f.file, Names: []string{f.name}, EndID: 2}
		table.Functions = append(table.Functions, compiled)
		if f.hasRun {
			run(f.file, compiled.Name())
		}
	}
	run("Lib/shapes.py", "Square.area")
	run("Lib/shapes.py", "Square.grow")
	return m
}

func citedIn(m *citation.Measure) string {
	var names []string
	for _, f := range m.Functions {
		if f.IsCited {
			names = append(names, f.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestWhatBecomesOfACitation(t *testing.T) {
	const (
		neverRan = "which no input was seen to run"
		noName   = "but the interpreter has no such function there"
		noFile   = "but the interpreter has no such file"
		unloaded = "which never ran: the inputs loaded no code of that file"
		isInLong = "; there is one in " + long
		template = "STRINGLIB(fastsearch)"
	)
	for title, c := range map[string]struct{ name, file, cited, warning string }{
		"C that ran":                  {"long_add", long, "long_add", ""},
		"C that did not":              {"k_mul", long, "", neverRan},
		"no such function":            {"long_nope", long, "", noName},
		"no such file":                {"nope", "Objects/nosuchfile.c", "", noFile},
		"the wrong file":              {"k_mul", fastsearch, "", noName + isInLong},
		"it ran, in another file":     {"int_round", "Objects/intobject.c", "", noFile + isInLong},
		"a module that is not loaded": {"ins1", "Modules/arraymodule.c", "", unloaded},
		"Argument Clinic's name":      {"int_round", long, "int_round_impl", ""},
		"an _impl that is gone":       {"long_add_impl", long, "long_add", ""},
		"a namesake of an _impl":      {"strhex", long, "", neverRan},
		"a template":                  {template, fastsearch, template, ""},
		"a template's bare name":      {"fastsearch", fastsearch, template, ""},
		"one of its widths":           {"ucs2lib_fastsearch", fastsearch, template, ""},
		"its macro":                   {"FASTSEARCH", fastsearch, template, ""},
		"a table":                     {"digit_values", long, "", ""},
		"a table in a header":         {"ctype_table", "Python/pyctype.c", "", ""},
		"a macro":                     {"CHECK_BINOP", long, "", ""},
		"a header of macros":          {"Py_ISSPACE", "Include/pymacro.h", "", ""},
		"a macro in no file":          {"CHECK_BINOP", "Objects/nosuchfile.c", "", noFile},
		"a method":                    {"Square.grow", "Lib/shapes.py", "Square.grow", ""},
		"a method with no class":      {"grow", "Lib/shapes.py", "Square.grow", ""},
		"a class":                     {"Square", "Lib/shapes.py", "Square.area Square.grow", ""},
		"a method that did not run":   {"shrink", "Lib/shapes.py", "", neverRan},
		"a namesake of a method":      {"area", "Lib/shapes.py", "", neverRan},
		"a table in Python":           {"SIDES", "Lib/shapes.py", "", ""},
		"no such class":               {"Circle.grow", "Lib/shapes.py", "", noName},
		"no such module":              {"grow", "Lib/forms.py", "", noFile + "; there is one in Lib/shapes.py"},
	} {
		t.Run(title, func(t *testing.T) {
			m := newMeasure(t)
			first := citation.Citation{Name: c.name, File: c.file, Where: "A.lean:3"}
			again := citation.Citation{Name: c.name, File: c.file, Where: "A.lean:9"}
			var want []string
			if c.warning != "" {
				want = []string{"A.lean:3 cites " + c.name + " in " + c.file + ", " + c.warning}
			}
			if got := m.Check([]citation.Citation{first, again}); !slices.Equal(got, want) {
				t.Errorf("got the warnings %q, want %q", got, want)
			}
			if got := citedIn(m); got != c.cited {
				t.Errorf("it marks %q, want %q", got, c.cited)
			}
		})
	}
}

func TestWhatIsNotWatchedIsNotCalledFalse(t *testing.T) {
	m := newMeasure(t)
	m.Functions = nil
	m.Tables = nil
	m.SeesPython = false
	m.SeesC = false
	got := m.Check([]citation.Citation{{Name: "k_mul", File: long}, {Name: "area", File: "Lib/shapes.py"}})
	want := "no credit as a helper for what was not watched: k_mul in " + long + ", area in Lib/shapes.py"
	if !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFunctionWithNoLinesIsNotCalledFalse(t *testing.T) {
	m := newMeasure(t)
	m.Tables[0].Functions = append(m.Tables[0].Functions, native.Function{File: long, Names: []string{"inlined"}})
	got := m.Check([]citation.Citation{{Name: "inlined", File: long}})
	want := "no credit as a helper for what was not watched: inlined in " + long
	if !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}
