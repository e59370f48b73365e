package ledger_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/ledger"
)

func TestCandidates(t *testing.T) {
	class := inC("math", "Class")
	class.Kind = "class"
	long := inPython("textwrap", "long", 100)
	long.EndLine = 400
	var many []ledger.Callable
	for i := range 12 {
		many = append(many, inC("math", fmt.Sprint("f", i)))
	}
	for name, c := range map[string]struct {
		scope []ledger.Callable
		want  string
	}{
		"no class, private name or main": {
			[]ledger.Callable{class, inC("math", "_hidden"), inC("base64", "main"), gcd},
			"math.gcd",
		},
		"the easier module first": {
			[]ledger.Callable{inC("socket", "socketpair"), inC("json", "dumps"), gcd, inC("builtins", "len")},
			"len math.gcd json.dumps socket.socketpair",
		},
		"a long function last": {
			[]ledger.Callable{long, wrap},
			"textwrap.wrap textwrap.long",
		},
		"a large module leaves room, in a list of ten": {
			append(many, wrap),
			"math.f0 math.f1 math.f2 textwrap.wrap math.f3 math.f4 math.f5 math.f6 math.f7 math.f8",
		},
	} {
		var names []string
		for _, s := range ledger.Compute(ledger.InterpreterScope(c.scope), nil).Next() {
			names = append(names, s.Name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestACandidateSaysWhyItIsSuggested(t *testing.T) {
	scope := ledger.InterpreterScope([]ledger.Callable{fill, inPython("textwrap", "dedent", 30), wrap})
	got := ledger.Compute(scope, []ledger.Subject{reaching(mirror(ledger.Reviewed, fill), *wrap.Code)}).Next()
	if len(got) != 2 {
		t.Fatalf("got %v", got)
	}
	for i, want := range []string{
		"no model yet; tested only through textwrap.fill; Lib/textwrap.py:10",
		"no model yet; beside textwrap.fill; Lib/textwrap.py:30",
	} {
		if got[i].Why != want {
			t.Errorf("got %q, want %q", got[i].Why, want)
		}
	}
}
