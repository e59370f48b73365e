//go:build !quick

package watch_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// entryCases has named callables, each with a call of an int that enters it, and a like one that does not.
var entryCases = map[string]struct{ enters, misses string }{
	"math.isqrt":        {"math.isqrt(n)", "math.gcd(n, 4)"},
	"str.upper":         {"str(n).upper()", "str(n).lower()"},
	"dict.fromkeys":     {"dict.fromkeys([n])", "{n: None}"},
	"int.__floordiv__":  {"n // 2", "n % 2"},
	"int.__add__":       {"operator.add(n, 2)", "operator.sub(n, 2)"},
	"dict.__contains__": {"operator.contains({1: 2}, n)", "len({1: n})"},
	"list.__getitem__":  {"operator.getitem([n], 0)", "[n]"},
	"int.numerator":     {"n.numerator", "n.denominator"},
	"range":             {"range(n)", "slice(n)"},
	"collections.deque": {"collections.deque([n])", "list([n])"},

	"fractions.Fraction":           {"fractions.Fraction(n)", "n"},
	"fractions.Fraction.numerator": {"fractions.Fraction(n).numerator", "fractions.Fraction(n).denominator"},
	"fractions.Fraction.__add__":   {"fractions.Fraction(n) + 1", "fractions.Fraction(n) - 1"},
	"urllib.parse.urlsplit":        {"urllib.parse.urlsplit(str(n))", "urllib.parse.quote(str(n))"},
}

func checkEntry(t *testing.T, python, name, call string, want bool) {
	t.Helper()
	w := start(t, oracle.Config{Python: python, Callable: "lambda n: " + call}, watchConfig(t, name))
	defer w.oracle.Close()
	w.run(callOn(3), callOn(5))
	if isEntered, isWatched := w.Entry(name); isEntered != want || !isWatched {
		t.Errorf("%s by %s: entered %v, watched %v. %s", name, call, isEntered, isWatched, w.Unmeasured())
	}
}

func TestEntry(t *testing.T) {
	t.Parallel()
	for name, c := range entryCases {
		checkEntry(t, "", name, c.enters, true)
		checkEntry(t, "", name, c.misses, false)
	}
}

// Every class that is written in Python has the same C in its slots.
func TestAnotherClassInPythonIsNoEntry(t *testing.T) {
	t.Parallel()
	const call = "lambda n: fractions.Fraction(n) in collections.UserList()"
	w := start(t, oracle.Config{Callable: call},
		watchConfig(t, "urllib.parse.DefragResult", "collections.Counter.__contains__"))
	w.run(callOn(3))
	for _, name := range w.Named() {
		if isEntered, _ := w.Entry(name); isEntered {
			t.Errorf("%s was entered", name)
		}
	}
}

func TestLongEntryInOtherVersions(t *testing.T) {
	for _, python := range []string{"python3.11", "python3.13"} {
		for name, c := range entryCases {
			isPython := strings.HasPrefix(name, "fractions") || strings.HasPrefix(name, "urllib")
			if isPython && python == "python3.11" {
				continue
			}
			t.Run(python+"/"+name, func(t *testing.T) {
				checkEntry(t, testenv.Tool(t, python), name, c.enters, true)
				checkEntry(t, testenv.Tool(t, python), name, c.misses, false)
			})
		}
	}
}

func TestCPython311HasOnlyItsCWatched(t *testing.T) {
	t.Parallel()
	config := oracle.Config{Python: testenv.Tool(t, "python3.11"), Callable: "lambda n: calendar.isleap(math.isqrt(n))"}
	w := start(t, config, watchConfig(t, "math.isqrt", "calendar.isleap"))
	w.run(callOn(3))
	isEntered, _ := w.Entry("math.isqrt")
	_, isPythonWatched := w.Entry("calendar.isleap")
	const want = "lines of Python are not watched, since that takes CPython 3.12 or later"
	if !isEntered || isPythonWatched || w.Unmeasured() != want {
		t.Errorf("C entered %v, Python watched %v, and unmeasured is %q", isEntered, isPythonWatched, w.Unmeasured())
	}
}

// The worker itself uses dict.get, and the one call that enters it is not among those that are sampled.
func TestARareEntryIsSeen(t *testing.T) {
	t.Parallel()
	w := start(t, oracle.Config{Callable: "lambda n: n == 7 and {}.get(n)"}, watchConfig(t, "dict.get"))
	w.run(callOn(0))
	w.run(append(slices.Repeat([]value.Input{callOn(0)}, 100), callOn(7))...)
	if isEntered, _ := w.Entry("dict.get"); !isEntered {
		t.Error("it was missed")
	}
}

// After a few calls, the interpreter appends by an instruction that does not enter the method.
func TestEntryInACallSequence(t *testing.T) {
	t.Parallel()
	sequence := func(text string) value.Input {
		statement := value.NewCode(value.Statement, text)
		return value.Call(value.NewContainer(value.List, statement, statement, statement))
	}
	w := start(t, oracle.Config{Callable: "list", Sequence: true}, watchConfig(t, "list.append", "list.reverse"))
	inputs := slices.Repeat([]value.Input{sequence("obj.clear()")}, 20)
	w.run(append(inputs, sequence("obj.append(1)"))...)
	for name, want := range map[string]bool{"list.append": true, "list.reverse": false} {
		if isEntered, isWatched := w.Entry(name); isEntered != want || !isWatched {
			t.Errorf("%s: entered %v, watched %v", name, isEntered, isWatched)
		}
	}
}
