//go:build !quick

package bugreport

import (
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/findings"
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

var (
	none    = value.NewNone()
	zero    = value.NewInt(0)
	one     = value.NewInt(1)
	two     = value.NewInt(2)
	crashed = value.Result{Status: value.Crashed, Detail: "SIGABRT"}
)

type details = findings.Details

// madeUpFault is a finding, with what its report and its test must hold. Each promise is one that CPython never made.
type madeUpFault struct {
	name, kind, callable, cause string
	args                        []value.Value
	details
	// report and test are parts of those.
	report, test string
	// mend, unless empty, is a statement that makes CPython keep the promise.
	mend string
}

const differentialScript = `import common, math, os
def gen_case(rng): return os.sep
def run_python(case): return common.py_result(lambda: math.isqrt(case['n']))
common.main(gen_case, run_python)
`

// writeRecord writes the fault's record, and returns its path.
func (c madeUpFault) writeRecord(t *testing.T) string {
	f := &findings.Finding{
		ID:      "made-up",
		Target:  findings.Target{Name: c.callable},
		Kind:    c.kind,
		Cause:   c.cause,
		Input:   value.Call(c.args...),
		Details: c.details,
		Sources: map[string]string{"x_diff.py": differentialScript},
	}
	module, _, _ := strings.Cut(c.callable, ".")
	if f.Modules == nil && module != "list" && !f.Script {
		f.Modules = []string{module}
	}
	f.Timeout = 50 * time.Millisecond
	f.Memory = 1 << 30
	reproducer, err := findings.Reproducer(f, false)
	testenv.Check(t, err)
	path, err := findings.WriteRecord(t.TempDir(), f, reproducer, "")
	testenv.Check(t, err)
	return path
}

func TestKinds(t *testing.T) {
	for _, c := range madeUpFaults {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			bug := prepare(t, c.writeRecord(t), "python3")
			if !bug.IsShort || strings.Count(bug.Code, "\n") > 20 {
				t.Fatalf("no short code: %q\n%s\n%s", bug.Warnings, bug.Versions[0].Output, bug.draft.Code)
			}
			report := Markdown([]*Bug{bug})
			wantAll(t, report, c.report)
			// These are a path, a placeholder, and our own notation.
			wantNone(t, report, `"/`, "Not investigated", "**Actual", "hostile(")

			module := Unittest([]*Bug{bug})
			wantAll(t, module, c.test)
			// Prepare has seen the tests with no mend fail, and some take seconds.
			wantNone(t, strings.Join(bug.Warnings, ""), "does not fail")
			if c.mend == "" {
				return
			}
			if passes(t, module, "") {
				t.Error("the test passes while the fault is there")
			}
			if !passes(t, module, c.mend) {
				t.Error("the test fails once the fault is mended")
			}
		})
	}
}

var madeUpFaults = []madeUpFault{
	{
		name:     "value",
		kind:     "promise",
		callable: "math.isqrt",
		cause:    "the result differs",
		args:     []value.Value{two},
		details:  details{Aspect: value.AspectResult, Expected: returns(two), Observed: returns(one)},
		report:   "import math\n\nprint(math.isqrt(2))\n",
		test:     "self.assertEqual(math.isqrt(2), 2)",
		mend:     "import math; math.isqrt = abs",
	},
	{
		name:     "equal but not the same",
		kind:     "divergence",
		callable: "math.fabs",
		cause:    "the type of the result differs",
		args:     []value.Value{one},
		details: details{
			Aspect:   value.AspectResult,
			Expected: returns(one),
			Observed: returns(value.NewFloat(1)),
		},
		report: "The result should be `1`.",
		test:   "repr(1)",
		mend:   "import math; math.fabs = abs",
	},
	{
		name:     "exception",
		kind:     "promise",
		callable: "math.isqrt",
		cause:    "CPython returns, the model raises ValueError",
		args:     []value.Value{two},
		details: details{
			Call:     "lambda n: math.isqrt(n) and None",
			Aspect:   value.AspectResult,
			Expected: raises("ValueError", none),
			Observed: returns(none),
		},
		report: "print(math.isqrt(2))",
		test:   "with self.assertRaises(ValueError):",
		mend:   "import math; math.isqrt = lambda n: int('')",
	},
	{
		name:     "no exception",
		kind:     "promise",
		callable: "math.isqrt",
		cause:    "CPython raises ValueError, the model returns",
		args:     []value.Value{value.NewInt(-1)},
		details: details{
			Aspect:   value.AspectResult,
			Expected: returns(one),
			Observed: raises("ValueError", none),
		},
		report: `File "repro.py", line 3`,
		test:   "self.assertEqual(math.isqrt(-1), 1)",
		mend:   "import math; math.isqrt = abs",
	},
	{
		name:     "message",
		kind:     "promise",
		callable: "math.isqrt",
		cause:    "the message of ValueError differs",
		args:     []value.Value{value.NewInt(-1)},
		details: details{
			Aspect:   value.AspectMessage,
			Expected: raises("ValueError", str("no")),
			Observed: raises("ValueError", none),
		},
		report: "The message should be `'no'`.",
		test:   "str(cm.exception), 'no'",
		mend:   "import math\ndef f(n): raise ValueError('no')\nmath.isqrt = f",
	},
	{
		name:     "warning",
		kind:     "promise",
		callable: "math.isqrt",
		cause:    "the warnings differ",
		args:     []value.Value{one},
		details: details{
			Aspect:   value.AspectWarnings,
			Observed: returns(one),
			Expected: value.Result{
				Status:   value.Returned,
				Value:    one,
				Warnings: []value.Exception{{Class: "UserWarning", Message: none}},
			},
		},
		report: "The warnings should be `UserWarning`.",
		test:   "self.assertWarns(UserWarning)",
		mend:   "import math, warnings; math.isqrt = lambda n: warnings.warn('')",
	},
	{
		name:     "argument",
		kind:     "promise",
		callable: "heapq.heapify",
		cause:    "the arguments differ afterwards",
		args:     []value.Value{list(one, zero)},
		details: details{
			Aspect:   value.AspectArguments,
			Expected: returns(none),
			Observed: value.Result{Status: value.Returned, Value: none, After: tuple(list(zero, one))},
		},
		report: "obj = [1, 0]\nheapq.heapify(obj)\nprint(obj)\n",
		test:   "self.assertEqual(obj, [1, 0])",
		mend:   "import heapq; heapq.heapify = len",
	},
	{
		name:     "argument of a method",
		kind:     "divergence",
		callable: "list",
		cause:    "in (lambda self, other: other.clear())(obj, ...), the arguments differ afterwards",
		args: []value.Value{
			list(value.NewCode(value.Statement, "(lambda self, other: other.clear())(obj, \x00)", list(zero))),
		},
		details: details{
			Stage:    findings.Stage{Sequence: true},
			Aspect:   value.AspectArguments,
			Expected: returns(none),
			Observed: value.Result{Status: value.Returned, Value: none, After: tuple(list())},
		},
		report: "other = [0]\nother.clear()\nprint(other)\n",
		test:   "self.assertEqual(other, [0])",
	},
	{
		name:     "hook",
		kind:     "promise",
		callable: "operator.getitem",
		cause:    "CPython raises IndexError, the model returns",
		args:     []value.Value{list(one), hostile("__index__", "clear", zero)},
		details: details{
			Aspect:   value.AspectResult,
			Expected: returns(one),
			Observed: raises("IndexError", none),
		},
		report: "def __index__(self):\n        obj.clear()\n        return 0",
		test:   "class Evil:",
		mend:   "import operator; operator.getitem = lambda a, i: a[0]",
	},
	{
		name:     "table and iterator",
		kind:     "promise",
		callable: "itertools.takewhile",
		cause:    "CPython raises KeyError, the model returns",
		args: []value.Value{
			value.NewObject(value.Function, tuple(
				list(tuple(tuple(one), tuple(value.NewBool(false), one))),
				tuple(value.NewBool(true), str("x")),
			)),
			value.NewObject(value.Iterator, tuple(list(one), tuple(str("KeyError"), str("k")))),
		},
		details: details{
			Call:     "lambda f, it: list(itertools.takewhile(f, it))",
			Aspect:   value.AspectResult,
			Expected: returns(list()),
			Observed: raises("KeyError", none),
		},
		report: "yield from [1]\n    raise KeyError('k')",
		test:   "if args == (1,):",
		mend:   "import itertools; itertools.takewhile = lambda *a: []",
	},
	{
		name:     "twin",
		kind:     "twin",
		callable: "bisect.bisect_left",
		cause:    "the result differs",
		args:     []value.Value{list(zero), one, zero, value.NewInt(-1)},
		details: details{
			Stage:    findings.Stage{Against: "twin"},
			Aspect:   value.AspectResult,
			Expected: returns(zero),
			Observed: returns(one),
		},
		report: "C: 1\nPython: 0",
		test:   "outcome(bisect), outcome(py_bisect)",
		mend:   "import bisect; bisect.bisect_left = lambda *a: 0",
	},
	{
		name:     "leak",
		kind:     "leak",
		callable: "textwrap.dedent",
		cause:    "CPython raises AttributeError",
		args:     []value.Value{one},
		details:  details{Call: "lambda t: textwrap.wrap(t)", Observed: raises("AttributeError", none)},
		report:   `File "Lib/textwrap.py"`,
		test:     "assertNotIsInstance(exc, AttributeError)",
		mend:     "import textwrap; textwrap.wrap = len",
	},
	{
		name:     "failed allocation",
		kind:     "promise",
		callable: "list.extend",
		cause:    "a failed allocation leaves a state that the model does not allow",
		args:     []value.Value{list(), value.NewInt(9)},
		details: details{
			Call:     "lambda xs, n: xs.extend(range(1000, 1000 + n))",
			Stage:    findings.Stage{FailAllocations: true},
			Aspect:   value.AspectResult,
			Expected: returns(list(list(one))),
			Observed: returns(list()),
		},
		report: "_testcapi.set_nomemory(n, n + 1)",
		test:   "self.assertIn(xs, [[1]])",
		mend:   "import _testcapi; _testcapi.set_nomemory = max",
	},
	{
		name:     "crash in a sequence",
		kind:     "crash",
		callable: "[os.abort]",
		cause:    "in obj[0], CPython dies with SIGABRT",
		args: []value.Value{
			list(value.NewCode(value.Statement, "len(obj)"), value.NewCode(value.Statement, "obj[\x00]()", zero)),
		},
		details: details{Modules: []string{"os"}, Stage: findings.Stage{Sequence: true}, Observed: crashed},
		report: "`obj[0]` on `[os.abort]` crashes the interpreter.\n\n" +
			"```python\nimport os\n\nobj = [os.abort]\nobj[0]()\n",
		test: "assert_python_ok('-c', code)",
	},
	{
		name:     "hang",
		kind:     "hang",
		callable: "time.sleep",
		cause:    "CPython does not return",
		args:     []value.Value{value.NewInt(999)},
		report:   "time.sleep(999)  # never returns",
		test:     "dump_traceback_later",
	},
	{
		name:     "terminal",
		kind:     "crash",
		callable: "os.abort",
		cause:    "CPython dies with SIGABRT",
		args:     []value.Value{value.NewText(value.Bytes, "x\n")},
		details: details{
			Call:     "lambda: os.isatty(0) and input() == 'x' and os.abort()",
			Stage:    findings.Stage{Terminal: true},
			Observed: crashed,
		},
		report: "on a terminal at which `b'x\\n'` is typed",
		test:   "assertNotIn('REPRODUCED made-up'",
	},
	{
		name:     "property",
		kind:     "property",
		callable: "math.isqrt",
		cause:    "the statement is false",
		args:     []value.Value{two},
		details: details{
			Stage: findings.Stage{Property: "P"},
			Falsehood: &findings.Falsehood{
				Statement: "isqrt 1 < isqrt 2",
				Answers: []findings.Answer{
					{
						Name:    "math.isqrt",
						Modules: []string{"math"},
						Input:   value.Call(one),
						Result:  returns(one),
					},
					{
						Name:    "math.isqrt",
						Modules: []string{"math"},
						Input:   value.Call(two),
						Result:  returns(one),
					},
				},
			},
		},
		report: "print(math.isqrt(1))\n\nprint(math.isqrt(2))\n",
		test:   "assertNotIn('REPRODUCED made-up'",
	},
	{
		name:     "script",
		kind:     "divergence",
		callable: "x_diff.py",
		cause:    "the result differs",
		args:     []value.Value{value.NewContainer(value.Dict, str("n"), two)},
		details: details{
			File:     "x_diff.py",
			Stage:    findings.Stage{Script: true},
			Aspect:   value.AspectResult,
			Expected: returns(two),
			Observed: returns(one),
		},
		report: "math.isqrt(case['n']))\n\nprint(run_python({'n': 2}))\n",
		test:   "assertNotIn('REPRODUCED made-up'",
	},
}
