package ledger_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/testenv"
)

func namesOf(functions []ledger.Function) string {
	var names []string
	for _, f := range functions {
		names = append(names, f.Name)
	}
	return strings.Join(names, " ")
}

// locate knows one other spelling of math.isqrt.
func locate(name string) (ledger.Callable, error) {
	if name == "math.integer.isqrt" {
		return isqrt, nil
	}
	return ledger.Callable{Name: name}, nil
}

func TestSelect(t *testing.T) {
	model := with(mirror(ledger.Tested, wrap), func(s *ledger.Subject) { s.File = "Text.lean" })
	whole := ledger.Compute(ledger.InterpreterScope(public), []ledger.Subject{model})
	for name, c := range map[string]struct {
		names, want string
		models      int
	}{
		"a function":       {"math.gcd", "math.gcd", 0},
		"a module":         {"math", "math.gcd math.isqrt", 0},
		"CPython's file":   {"Lib/textwrap.py", "textwrap.fill textwrap.wrap", 1},
		"a model":          {"my_wrap", "textwrap.wrap", 1},
		"a model's file":   {"Text.lean", "textwrap.wrap", 1},
		"another spelling": {"math.integer.isqrt", "math.isqrt", 0},
		"names that meet":  {"my_wrap math.gcd math", "math.gcd math.isqrt textwrap.wrap", 1},
	} {
		t.Run(name, func(t *testing.T) {
			part, err := whole.Select(strings.Fields(c.names), locate)
			testenv.Check(t, err)
			if got := namesOf(part.Functions); got != c.want || len(part.Models) != c.models {
				t.Errorf("got %q with %d models, want %q with %d", got, len(part.Models), c.want, c.models)
			}
			if part.Totals.InScope != len(part.Functions) || part.Totals.AtLeast[ledger.Tested] != c.models {
				t.Errorf("the totals are not the part's own: %+v", part.Totals)
			}
		})
	}
}

func TestSelectFindsATypeByItsFileInC(t *testing.T) {
	scope := tablesIn(t, t.TempDir(), "Objects/longobject.c 1 long_add todo", "Objects/listobject.c 1 list_clear todo")
	for name, want := range map[string]string{"int": "long_add", "list": "list_clear"} {
		part, err := ledger.Compute(scope, nil).Select([]string{name}, locate)
		testenv.Check(t, err)
		if got := namesOf(part.Functions); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestSelectRefusesANameThatPicksNothing(t *testing.T) {
	whole := ledger.Compute(ledger.InterpreterScope(public), nil)
	for _, name := range []string{"mat", "math.gc", ""} {
		_, err := whole.Select([]string{"math", name}, locate)
		if err == nil || !strings.Contains(err.Error(), "is called "+name+"\n") {
			t.Errorf("%q: got %v", name, err)
		}
	}
	failure := errors.New("no interpreter")
	failing := func(string) (ledger.Callable, error) { return ledger.Callable{}, failure }
	_, err := whole.Select([]string{"nope"}, failing)
	if !errors.Is(err, failure) {
		t.Errorf("got %v, want %v", err, failure)
	}
}
