//go:build !quick

package bugreport

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

func str(text string) value.Value            { return value.NewText(value.Str, text) }
func list(items ...value.Value) value.Value  { return value.NewContainer(value.List, items...) }
func tuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }
func returns(v value.Value) value.Result     { return value.Result{Status: value.Returned, Value: v} }

func raises(class string, message value.Value) value.Result {
	return value.Result{Status: value.Raised, Exception: value.Exception{Class: class, Message: message}}
}

func hostile(hook, action string, v value.Value) value.Value {
	return value.NewObject(value.Hostile, tuple(str(hook), list(str(action)), v))
}

func measure(t *testing.T, record *findings.Decision, pythons ...string) (versions []Measurement) {
	for _, name := range pythons {
		python := testenv.Tool(t, name)
		verdict, err := reproduce.Verify(t.Context(), python, record.ID, record.Reproducer)
		testenv.Check(t, err)
		version, err := exec.Command(python, "-V").Output()
		testenv.Check(t, err)
		versions = append(versions, Measurement{Version: strings.Fields(string(version))[1], Status: verdict.Status, Python: python, Output: verdict.Output})
	}
	return versions
}

func prepare(t *testing.T, path string, pythons ...string) *Bug {
	record, err := findings.ReadDecision(path)
	testenv.Check(t, err)
	bug, err := Prepare(t.Context(), record, measure(t, record, pythons...), true)
	testenv.Check(t, err)
	return bug
}

// passes runs a test module after a statement that may mend the fault.
func passes(t *testing.T, module, mend string) bool {
	python := pythonRun{python: testenv.Tool(t, "python3"), files: map[string]string{"test_it.py": module}}
	exit, _, err := python.run(t.Context(), "-c", mend+"\nimport unittest; unittest.main('test_it')")
	testenv.Check(t, err)
	if !strings.Contains(exit.Stderr, "Ran 1 test") {
		t.Fatalf("the test did not run:\n%s\n%s", module, exit.Stderr)
	}
	return exit.Code == 0
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// The faults are made up: each promise is one that CPython never made. mend makes CPython keep it.
func TestKinds(t *testing.T) {
	none, zero, one, two := value.NewNone(), value.NewInt(0), value.NewInt(1), value.NewInt(2)
	crashed := value.Result{Status: value.Crashed, Detail: "SIGABRT"}
	type details = findings.Details
	for _, c := range []struct {
		name, kind, callable, cause string
		args                        []value.Value
		details
		report, test, mend string
	}{
		{"value", "promise", "math.isqrt", "the result differs", []value.Value{two},
			details{Aspect: value.AspectResult, Expected: returns(two), Observed: returns(one)},
			"import math\n\nprint(math.isqrt(2))\n", "self.assertEqual(math.isqrt(2), 2)", "import math; math.isqrt = abs"},
		{"equal but not the same", "divergence", "math.fabs", "the type of the result differs", []value.Value{one},
			details{Aspect: value.AspectResult, Expected: returns(one), Observed: returns(value.NewFloat(1))},
			"The result should be `1`.", "repr(1)", "import math; math.fabs = abs"},
		{"exception", "promise", "math.isqrt", "CPython returns, the model raises ValueError", []value.Value{two},
			details{Call: "lambda n: math.isqrt(n) and None", Aspect: value.AspectResult, Expected: raises("ValueError", none), Observed: returns(none)},
			"print(math.isqrt(2))", "with self.assertRaises(ValueError):", "import math; math.isqrt = lambda n: int('')"},
		{"no exception", "promise", "math.isqrt", "CPython raises ValueError, the model returns", []value.Value{value.NewInt(-1)},
			details{Aspect: value.AspectResult, Expected: returns(one), Observed: raises("ValueError", none)},
			`File "repro.py", line 3`, "self.assertEqual(math.isqrt(-1), 1)", "import math; math.isqrt = abs"},
		{"message", "promise", "math.isqrt", "the message of ValueError differs", []value.Value{value.NewInt(-1)},
			details{Aspect: value.AspectMessage, Expected: raises("ValueError", str("no")), Observed: raises("ValueError", none)},
			"The message should be `'no'`.", "str(cm.exception), 'no'", "import math\ndef f(n): raise ValueError('no')\nmath.isqrt = f"},
		{"warning", "promise", "math.isqrt", "the warnings differ", []value.Value{one},
			details{Aspect: value.AspectWarnings, Observed: returns(one),
				Expected: value.Result{Status: value.Returned, Value: one, Warnings: []value.Exception{{Class: "UserWarning", Message: none}}}},
			"The warnings should be `UserWarning`.", "self.assertWarns(UserWarning)", "import math, warnings; math.isqrt = lambda n: warnings.warn('')"},
		{"argument", "promise", "heapq.heapify", "the arguments differ afterwards", []value.Value{list(one, zero)},
			details{Aspect: value.AspectArguments, Expected: returns(none), Observed: value.Result{Status: value.Returned, Value: none, After: tuple(list(zero, one))}},
			"obj = [1, 0]\nheapq.heapify(obj)\nprint(obj)\n", "self.assertEqual(obj, [1, 0])", "import heapq; heapq.heapify = len"},
		{"argument of a method", "divergence", "list", "in (lambda self, other: other.clear())(obj, ...), the arguments differ afterwards",
			[]value.Value{list(value.NewCode(value.Statement, "(lambda self, other: other.clear())(obj, \x00)", list(zero)))},
			details{Stage: findings.Stage{Sequence: true}, Aspect: value.AspectArguments, Expected: returns(none),
				Observed: value.Result{Status: value.Returned, Value: none, After: tuple(list())}},
			"other = [0]\nother.clear()\nprint(other)\n", "self.assertEqual(other, [0])", ""},
		{"hook", "promise", "operator.getitem", "CPython raises IndexError, the model returns", []value.Value{list(one), hostile("__index__", "clear", zero)},
			details{Aspect: value.AspectResult, Expected: returns(one), Observed: raises("IndexError", none)},
			"def __index__(self):\n        obj.clear()\n        return 0", "class Evil:", "import operator; operator.getitem = lambda a, i: a[0]"},
		{"table and iterator", "promise", "itertools.takewhile", "CPython raises KeyError, the model returns", []value.Value{
			value.NewObject(value.Function, tuple(list(tuple(tuple(one), tuple(value.NewBool(false), one))), tuple(value.NewBool(true), str("x")))),
			value.NewObject(value.Iterator, tuple(list(one), tuple(str("KeyError"), str("k"))))},
			details{Call: "lambda f, it: list(itertools.takewhile(f, it))", Aspect: value.AspectResult, Expected: returns(list()), Observed: raises("KeyError", none)},
			"yield from [1]\n    raise KeyError('k')", "if args == (1,):", "import itertools; itertools.takewhile = lambda *a: []"},
		{"twin", "twin", "bisect.bisect_left", "the result differs", []value.Value{list(zero), one, zero, value.NewInt(-1)},
			details{Stage: findings.Stage{Against: "twin"}, Aspect: value.AspectResult, Expected: returns(zero), Observed: returns(one)},
			"C: 1\nPython: 0", "outcome(bisect), outcome(py_bisect)", "import bisect; bisect.bisect_left = lambda *a: 0"},
		{"leak", "leak", "textwrap.dedent", "CPython raises AttributeError", []value.Value{one},
			details{Call: "lambda t: textwrap.wrap(t)", Observed: raises("AttributeError", none)},
			`File "Lib/textwrap.py"`, "assertNotIsInstance(exc, AttributeError)", "import textwrap; textwrap.wrap = len"},
		{"failed allocation", "promise", "list.extend", "a failed allocation leaves a state that the model does not allow", []value.Value{list(), value.NewInt(9)},
			details{Call: "lambda xs, n: xs.extend(range(1000, 1000 + n))", Stage: findings.Stage{FailAllocations: true}, Aspect: value.AspectResult,
				Expected: returns(list(list(one))), Observed: returns(list())},
			"_testcapi.set_nomemory(n, n + 1)", "self.assertIn(xs, [[1]])", "import _testcapi; _testcapi.set_nomemory = max"},
		{"crash in a sequence", "crash", "[os.abort]", "in obj[0], CPython dies with SIGABRT",
			[]value.Value{list(value.NewCode(value.Statement, "len(obj)"), value.NewCode(value.Statement, "obj[\x00]()", zero))},
			details{Modules: []string{"os"}, Stage: findings.Stage{Sequence: true}, Observed: crashed},
			"`obj[0]` on `[os.abort]` crashes the interpreter.\n\n```python\nimport os\n\nobj = [os.abort]\nobj[0]()\n", "assert_python_ok('-c', code)", ""},
		{"hang", "hang", "time.sleep", "CPython does not return", []value.Value{value.NewInt(999)}, details{},
			"time.sleep(999)  # never returns", "dump_traceback_later", ""},
		{"terminal", "crash", "os.abort", "CPython dies with SIGABRT", []value.Value{value.NewText(value.Bytes, "x\n")},
			details{Call: "lambda: os.isatty(0) and input() == 'x' and os.abort()", Stage: findings.Stage{Terminal: true}, Observed: crashed},
			"on a terminal at which `b'x\\n'` is typed", "assertNotIn('REPRODUCED made-up'", ""},
		{"property", "property", "math.isqrt", "the statement is false", []value.Value{two},
			details{Stage: findings.Stage{Property: "P"}, Falsehood: &findings.Falsehood{Statement: "isqrt 1 < isqrt 2", Answers: []findings.Answer{
				{Name: "math.isqrt", Modules: []string{"math"}, Input: value.Call(one), Result: returns(one)},
				{Name: "math.isqrt", Modules: []string{"math"}, Input: value.Call(two), Result: returns(one)}}}},
			"print(math.isqrt(1))\n\nprint(math.isqrt(2))\n", "assertNotIn('REPRODUCED made-up'", ""},
		{"script", "divergence", "x_diff.py", "the result differs", []value.Value{value.NewContainer(value.Dict, str("n"), two)},
			details{File: "x_diff.py", Stage: findings.Stage{Script: true}, Aspect: value.AspectResult, Expected: returns(two), Observed: returns(one)},
			"math.isqrt(case['n']))\n\nprint(run_python({'n': 2}))\n", "assertNotIn('REPRODUCED made-up'", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f := &findings.Finding{ID: "made-up", Target: findings.Target{Name: c.callable}, Kind: c.kind, Cause: c.cause, Input: value.Call(c.args...), Details: c.details}
			if module, _, _ := strings.Cut(c.callable, "."); f.Modules == nil && module != "list" && !f.Script {
				f.Modules = []string{module}
			}
			f.Timeout, f.Memory = 50*time.Millisecond, 1<<30
			f.Sources = map[string]string{"x_diff.py": "import common, math, os\ndef gen_case(rng): return os.sep\n" +
				"def run_python(case): return common.py_result(lambda: math.isqrt(case['n']))\ncommon.main(gen_case, run_python)\n"}
			reproducer, err := findings.Reproducer(f, false)
			testenv.Check(t, err)
			path, err := findings.WriteRecord(t.TempDir(), f, reproducer, "")
			testenv.Check(t, err)
			bug := prepare(t, path, "python3")
			if !bug.IsShort || strings.Count(bug.Code, "\n") > 20 {
				t.Fatalf("no short code: %q\n%s\n%s", bug.Warnings, bug.Versions[0].Output, bug.draft.Code)
			}
			report, module := Markdown([]*Bug{bug}), Unittest([]*Bug{bug})
			wantAll(t, report, c.report)
			wantAll(t, module, c.test)
			if strings.Contains(report, `"/`) || strings.Contains(report, "Not investigated") || strings.Contains(report, "**Actual") || strings.Contains(report, "hostile(") {
				t.Errorf("the report has a path, a placeholder, or our own notation:\n%s", report)
			}
			// Prepare has seen the others fail, and some take seconds.
			if strings.Contains(strings.Join(bug.Warnings, ""), "does not fail") || c.mend != "" && passes(t, module, "") {
				t.Error("the test passes while the fault is there")
			}
			if c.mend != "" && !passes(t, module, c.mend) {
				t.Error("the test fails once the fault is mended")
			}
		})
	}
}

func TestVersions(t *testing.T) {
	path := testenv.Write(t, t.TempDir(), "v.yaml", "id: v\nreproducer: |\n  import sys\n  assert sys.version_info >= (3, 12)\n"+
		"  print('REPRODUCED v' if sys.version_info >= (3, 15) else 'fine')\n")
	report := Markdown([]*Bug{prepare(t, path, "python3.11", "python3.13", "python3")})
	wantAll(t, report, "Output on 3.15", "Reproduces on 3.15", "Does not reproduce on 3.13", "Could not be checked on 3.11", "tested on:\n\n3.15\n")
}

// 3.11 has no _pydatetime, so the code must get the twin in a way that both have.
func TestShortCodeSuitsEachVersion(t *testing.T) {
	bug := prepare(t, "../../models/bugs/d503564a.yaml", "python3", "python3.11")
	report := Markdown([]*Bug{bug})
	wantAll(t, report, "import_fresh_module('datetime', blocked=['_datetime'])", "tested on:\n\n3.11, 3.15\n")
	if bug.draft.Test == nil || len(bug.draft.Differs) > 0 {
		t.Errorf("the code or the test is not for both: %q\n%s", bug.Warnings, report)
	}
}

// The origin still gives the old call, which must not be shown for a reproducer that checks another.
func TestEditedReproducer(t *testing.T) {
	text := strings.Replace(testenv.Read(t, "../../models/bugs/26a12340.yaml"), "      args = ([0.0, -0.0],)\n", "      args = ([0.0, -0.0],)\n          args = ([7],)\n", 1)
	bug := prepare(t, testenv.Write(t, t.TempDir(), "edited.yaml", text), "python3")
	if bug.IsShort {
		t.Errorf("short code for an edited reproducer:\n%s", bug.Code)
	}
	wantAll(t, strings.Join(bug.Warnings, ""), "does not do what the reproducer does")
}

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"plain words, gh-1":        "plain words, gh-1",
		"ask @someone, of #12.":    "ask `@someone`, of `#12`.",
		"a <img src=x> b":          "a `<img` `src=x>` b",
		"one\n# two":               "one `#` two",
		"keeps (`a * b`), and x's": "keeps (`a * b`), and x's",
		"its __index__'s [a](b)":   "its `__index__`'s `[a](b)`",
		"a ` b":                    "a `` ` `` b",
		"``@x`` `@y`@z":            "``` ``@x`` ``` `` `@y`@z ``",
		"\x1b[2Jgone":              "`\ufffd[2Jgone`",
	} {
		if got := line(text); got != want {
			t.Errorf("line(%q) = %q, want %q", text, got, want)
		}
	}
}
