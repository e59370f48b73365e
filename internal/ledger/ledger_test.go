package ledger_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/coverage"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/testenv"
)

func inC(owner, qualified string) ledger.Callable {
	module := strings.TrimLeft(owner, "_")
	name := strings.TrimPrefix(module+"."+qualified, "builtins.")
	return ledger.Callable{Name: name, Module: module, Owner: owner, Qualified: qualified}
}

func inPython(module, qualified string, line int) ledger.Callable {
	c := inC(module, qualified)
	c.IsPython = true
	c.Code = &ledger.Place{File: "Lib/" + module + ".py", Name: qualified, Line: line}
	c.EndLine = line + 5
	return c
}

var (
	isqrt, gcd = inC("math", "isqrt"), inC("math", "gcd")
	wrap, fill = inPython("textwrap", "wrap", 10), inPython("textwrap", "fill", 20)
	public     = []ledger.Callable{gcd, isqrt, inC("socket", "gethostname"), fill, wrap}
)

func mirror(step ledger.Step, callables ...ledger.Callable) ledger.Subject {
	model := ledger.Model{Name: "my_" + callables[0].Qualified, Callable: callables[0].Name, Role: "mirror", Step: step}
	return ledger.Subject{Model: model, Callables: callables}
}

func with(s ledger.Subject, edit func(*ledger.Subject)) ledger.Subject {
	edit(&s)
	return s
}

func promise(step ledger.Step, c ledger.Callable) ledger.Subject {
	return with(mirror(step, c), func(s *ledger.Subject) { s.Role = "promise" })
}

func reaching(s ledger.Subject, helpers ...ledger.Place) ledger.Subject {
	return with(s, func(s *ledger.Subject) { s.Helpers = helpers })
}

func from(s ledger.Subject, file, name string) ledger.Subject {
	return with(s, func(s *ledger.Subject) { s.Source = &ledger.Place{File: file, Name: name} })
}

func reviewed(s ledger.Subject, isAccepted bool) ledger.Subject {
	return with(s, func(s *ledger.Subject) {
		s.Review = &ledger.Review{IsAccepted: isAccepted, Reviewer: "ann", Reason: "read\nit", Mirror: "yes"}
	})
}

// progress describes the functions that are past todo.
func progress(l *ledger.Ledger) string {
	var lines []string
	for _, f := range l.Functions {
		if f.Step != ledger.Todo {
			line := fmt.Sprint(f.Name, " ", f.Step, " ", f.Scope, " ", strings.Join(f.Through, " "))
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return strings.Join(lines, "; ")
}

func TestSteps(t *testing.T) {
	twin := inPython("math", "gcd", 5)
	twin.IsTwin = true
	alias := isqrt
	alias.Name = "math.integer.isqrt"
	type subjects = []ledger.Subject
	for name, c := range map[string]struct {
		subjects
		want string
	}{
		"the least advanced mirror": {
			subjects{mirror(ledger.Reviewed, isqrt), mirror(ledger.Copied, alias), mirror(ledger.Tested, isqrt)},
			"math.isqrt copied in",
		},
		"a promise does not lift": {
			subjects{promise(ledger.Reviewed, isqrt), mirror(ledger.Copied, isqrt)},
			"math.isqrt copied in",
		},
		"nor hold back": {
			subjects{promise(ledger.Copied, isqrt), mirror(ledger.Settled, isqrt)},
			"math.isqrt settled in",
		},
		"a promise alone": {
			subjects{promise(ledger.Tested, isqrt)},
			"math.isqrt tested in",
		},
		"methods": {
			subjects{mirror(ledger.Settled, gcd, isqrt)},
			"math.gcd settled in; math.isqrt settled in",
		},
		"a helper stops at tested": {
			subjects{reaching(mirror(ledger.Reviewed, fill), *fill.Code, *wrap.Code)},
			"textwrap.fill reviewed in; textwrap.wrap tested in textwrap.fill",
		},
		"an untested model has no helpers": {
			subjects{reaching(mirror(ledger.Copied, fill), *wrap.Code)},
			"textwrap.fill copied in",
		},
		"a helper's own model decides": {
			subjects{reaching(mirror(ledger.Tested, fill), *wrap.Code), mirror(ledger.Copied, wrap)},
			"textwrap.fill tested in; textwrap.wrap copied in",
		},
		"a private helper": {
			subjects{reaching(mirror(ledger.Tested, fill), ledger.Place{File: "Lib/textwrap.py", Name: "_cut"})},
			"textwrap.fill tested in; textwrap._cut tested outside textwrap.fill",
		},
		"an unknown callable": {
			subjects{mirror(ledger.Copied, ledger.Callable{Name: "math.nope"})},
			"math.nope copied outside",
		},
		"a twin is not the C one": {
			subjects{reaching(mirror(ledger.Settled, twin), *twin.Code)},
			"math.gcd (twin) settled outside",
		},
	} {
		if got := progress(ledger.Compute(ledger.InterpreterScope(public), c.subjects)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// tablesIn writes rows of "file line name status entry note", and reads them as a scope.
func tablesIn(t *testing.T, dir string, rows ...string) *ledger.Scope {
	text := "file\tline\tname\tstatus\tentry\tnote\n"
	for _, row := range rows {
		text += strings.Join(strings.SplitN(row, " ", 6), "\t") + "\n"
	}
	testenv.Write(t, dir, "methods/all.tsv", text)
	return scopeOf(t, dir)
}

func scopeOf(t *testing.T, dir string) *ledger.Scope {
	tables, err := coverage.Read(dir)
	testenv.Check(t, err)
	return ledger.TableScope(tables, public)
}

func placed(c ledger.Callable, file, name string) ledger.Callable {
	c.Native = &ledger.Place{File: file, Name: name, Line: 7}
	return c
}

func TestACallableInCHasItsPlace(t *testing.T) {
	const file = "Modules/mathmodule.c"
	callables := []ledger.Callable{placed(gcd, file, "math_gcd"), placed(isqrt, file, "math_isqrt")}
	settled := mirror(ledger.Settled, callables[0])
	subjects := []ledger.Subject{reaching(settled, *callables[0].Native, *callables[1].Native)}
	check := func(l *ledger.Ledger) {
		if got, want := progress(l), "math.gcd settled in; math.isqrt tested in math.gcd"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if f := l.Functions[1]; f.File != file || f.Line != 7 || f.Module != "math" {
			t.Errorf("%s is at %s:%d, in the module %s", f.Name, f.File, f.Line, f.Module)
		}
	}
	before := ledger.Compute(ledger.InterpreterScope(callables), subjects)
	check(before)

	dir := t.TempDir()
	testenv.Check(t, before.Export(dir))
	tables, err := coverage.Read(dir)
	testenv.Check(t, err)
	check(ledger.Compute(ledger.TableScope(tables, callables), subjects))
}

func TestRowsAreMatched(t *testing.T) {
	const template = "Objects/stringlib/transmogrify.h"
	scope := tablesIn(t, t.TempDir(),
		"Modules/mathmodule.c 1 math_isqrt todo",
		"Modules/cmathmodule.c 1 math_gcd todo",
		"Modules/_bisectmodule.c 1 _bisect_bisect_left_impl todo",
		"Modules/_io/bytesio.c 1 _io_BytesIO_read_impl todo",
		"Python/bltinmodule.c 1 builtin_divmod_impl todo",
		"Objects/unicodeobject.c 1 unicode_expandtabs_impl todo",
		"Objects/longobject.c 1 long_new_impl todo",
		"Objects/listobject.c 1 list_clear todo",
		"Objects/listobject.c 9 list_clear_impl todo",
		"Objects/listobject.c 20 shared todo",
		"Objects/setobject.c 1 shared todo",
		template+" 1 stringlib_expandtabs_impl todo",
		"Lib/bisect.py 1 bisect_left todo",
		"Lib/textwrap.py 99 wrap todo",
		"Lib/textwrap.py 30 T.size todo",
		"Lib/textwrap.py 40 T.size excluded")
	class, left, clear := inC("builtins", "int"), inC("_bisect", "bisect_left"), inC("builtins", "list.clear")
	class.Kind = "class"
	twin := inPython("bisect", "bisect_left", 1)
	twin.IsTwin = true
	shared := ledger.Place{File: "Objects/setobject.c", Name: "shared"}
	placedClear := placed(clear, "Objects/listobject.c", "list_clear_impl")
	copied := func(c ledger.Callable) ledger.Subject { return mirror(ledger.Copied, c) }
	for name, c := range map[string]struct {
		subject ledger.Subject
		want    string
	}{
		"a module's function": {
			copied(isqrt),
			"math_isqrt copied in",
		},
		"a method": {
			copied(inC("_io", "BytesIO.read")),
			"_io_BytesIO_read_impl copied in",
		},
		"a built-in": {
			copied(inC("builtins", "divmod")),
			"builtin_divmod_impl copied in",
		},
		"a type with another name": {
			copied(inC("builtins", "str.expandtabs")),
			"unicode_expandtabs_impl copied in",
		},
		"a class": {
			copied(class),
			"long_new_impl copied in",
		},
		"a namesake in another file": {
			copied(gcd),
			"math.gcd copied outside",
		},
		"two rows that fit": {
			copied(clear),
			"list.clear copied outside",
		},
		"a docstring picks one": {
			from(copied(clear), "", "list_clear_impl"),
			"list_clear_impl copied in",
		},
		"a docstring that fits two": {
			from(copied(clear), "", "shared"),
			"list.clear copied outside",
		},
		"a docstring with its file": {
			from(copied(clear), "Objects/listobject.c", "shared"),
			"shared copied in",
		},
		"Python that never ran": {
			from(copied(left), "Lib/bisect.py", "bisect_left"),
			"_bisect_bisect_left_impl copied in",
		},
		"C that never ran": {
			from(copied(twin), "", "_bisect_bisect_left_impl"),
			"bisect.bisect_left copied in",
		},
		"a helper in C": {
			reaching(mirror(ledger.Settled, isqrt), shared),
			"math_isqrt settled in; shared tested in math.isqrt",
		},
		"the interpreter picks one": {
			copied(placedClear),
			"list_clear_impl copied in",
		},
		"a place that the tables lack": {
			copied(placed(isqrt, "Modules/mathintegermodule.c", "math_integer_isqrt")),
			"math_isqrt copied in",
		},
		"a function that serves every comparison": {
			copied(placed(inC("builtins", "set.__lt__"), shared.File, shared.Name)),
			"set.__lt__ copied outside",
		},
		"a docstring that the run bears out": {
			reaching(from(mirror(ledger.Settled, placedClear), shared.File, shared.Name), shared),
			"shared settled in",
		},
		"one that it does not": {
			from(mirror(ledger.Settled, placedClear), shared.File, shared.Name),
			"list_clear_impl settled in",
		},
		"a template under one of its names": {
			reaching(mirror(ledger.Tested, isqrt), ledger.Place{File: template, Name: "STRINGLIB(expandtabs_impl)"}),
			"math_isqrt tested in; stringlib_expandtabs_impl tested in math.isqrt",
		},
		"Python, at another line": {
			copied(wrap),
			"textwrap.wrap copied in",
		},
		"a setter, and not its property": {
			reaching(mirror(ledger.Tested, wrap), ledger.Place{File: "Lib/textwrap.py", Name: "T.size", Line: 39}),
			"textwrap.wrap tested in; textwrap.T.size tested excluded textwrap.wrap",
		},
	} {
		if got := progress(ledger.Compute(scope, []ledger.Subject{c.subject})); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyEvidenceInScopeCounts(t *testing.T) {
	scope := tablesIn(t, t.TempDir(),
		"Lib/textwrap.py 10 wrap todo",
		"Lib/textwrap.py 20 fill excluded  trivial: it joins",
		"Lib/textwrap.py 30 dedent modelled")
	got := ledger.Compute(scope, []ledger.Subject{
		mirror(ledger.Tested, wrap), mirror(ledger.Reviewed, fill), mirror(ledger.Reviewed, isqrt),
	}).Totals
	want := ledger.Totals{
		InScope: 2, Excluded: 1, Outside: 1, Unbacked: 1,
		AtLeast: map[ledger.Step]int{ledger.Copied: 1, ledger.Tested: 1, ledger.Settled: 0, ledger.Reviewed: 0},
		Share:   map[ledger.Step]float64{ledger.Copied: 0.5, ledger.Tested: 0.5, ledger.Settled: 0, ledger.Reviewed: 0},
		Partial: map[ledger.Step]int{},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNext(t *testing.T) {
	failing := func(s ledger.Subject) ledger.Subject { return with(s, func(s *ledger.Subject) { s.IsFailing = true }) }
	var got []string
	for _, s := range ledger.Compute(ledger.InterpreterScope(public), []ledger.Subject{
		mirror(ledger.Copied, inC("a", "copied")), mirror(ledger.Settled, inC("a", "settled")),
		failing(mirror(ledger.Copied, inC("a", "failing"))),
		mirror(ledger.Reviewed, wrap), failing(promise(ledger.Copied, wrap)),
	}).Next() {
		got = append(got, s.Name)
	}
	want := strings.Fields("a.failing a.settled a.copied textwrap.fill math.gcd math.isqrt socket.gethostname")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestExportFollowsTheEvidence(t *testing.T) {
	dir := t.TempDir()
	tablesIn(t, dir, "Lib/textwrap.py 10 wrap modelled theirs hard", "Lib/textwrap.py 20 fill todo")
	const foreign = "file\tline\tname\tverdict\tmirror\tproperty\tsettled\treason\n" +
		"Lib/textwrap.py\t10\twrap\tHOLLOW\tno\t-\t-\ttheirs\n"
	testenv.Write(t, dir, "review/Lib__textwrap.py.tsv", foreign)
	accepted := reviewed(mirror(ledger.Reviewed, wrap), true)
	const withdrawn = "todo\t\twithdrawn: modelled (%s) with no settled model in leandiff; hard"
	for _, c := range []struct {
		name         string
		subjects     []ledger.Subject
		wrap, review string
	}{
		{"tested", []ledger.Subject{mirror(ledger.Tested, wrap)}, fmt.Sprintf(withdrawn, "theirs"), ""},
		{
			"reviewed", []ledger.Subject{accepted},
			"modelled\ttheirs,my_wrap\thard",
			"Lib/textwrap.py\t10\twrap\tFAITHFUL\tyes\t-\t-\tleandiff: ann: read it\n",
		},
		{
			"one of two rejected", []ledger.Subject{accepted, reviewed(mirror(ledger.Settled, wrap), false)},
			"modelled\ttheirs,my_wrap\thard", "Lib/textwrap.py\t10\twrap\tHOLLOW\tyes\t-\t-\tleandiff: ann: read it\n",
		},
		{
			"one of two reviewed", []ledger.Subject{accepted, mirror(ledger.Settled, wrap)},
			"modelled\ttheirs,my_wrap\thard", "",
		},
		{"edited", []ledger.Subject{mirror(ledger.Copied, wrap)}, fmt.Sprintf(withdrawn, "theirs,my_wrap"), ""},
	} {
		want := "file\tline\tname\tstatus\tentry\tnote\n" +
			"Lib/textwrap.py\t10\twrap\t" + c.wrap + "\n" +
			"Lib/textwrap.py\t20\tfill\ttodo\n" + foreign + c.review
		for range 2 {
			testenv.Check(t, ledger.Compute(scopeOf(t, dir), c.subjects).Export(dir))
			got := testenv.Read(t, filepath.Join(dir, "methods/all.tsv")) +
				testenv.Read(t, filepath.Join(dir, "review/Lib__textwrap.py.tsv"))
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("%s: %s", c.name, diff)
			}
		}
	}
}

func TestTheInterpretersScopeSurvivesAnExport(t *testing.T) {
	dir := t.TempDir()
	subjects := []ledger.Subject{mirror(ledger.Settled, isqrt), reaching(mirror(ledger.Tested, fill), *wrap.Code)}
	before := ledger.Compute(ledger.InterpreterScope(public), subjects)
	testenv.Check(t, before.Export(dir))
	if after := ledger.Compute(scopeOf(t, dir), subjects); !cmp.Equal(before.Modules, after.Modules) {
		t.Error(cmp.Diff(before.Modules, after.Modules))
	}
}
