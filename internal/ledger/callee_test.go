package ledger_test

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/ledger"
)

func TestCalleesWithNoTestedModelComeFirst(t *testing.T) {
	assuming := func(name string, callees ...ledger.Callable) ledger.Subject {
		return with(mirror(ledger.Tested, inC("a", name)), func(s *ledger.Subject) {
			s.Name = name
			s.Assumed = callees
			for _, c := range callees {
				s.Callees = append(s.Callees, c.Name)
			}
		})
	}
	tested, copied, common := inC("b", "tested"), inC("b", "copied"), inC("b", "common")
	alias := tested
	alias.Name = "c.alias"
	failing := with(mirror(ledger.Copied, inC("a", "failing")), func(s *ledger.Subject) { s.IsFailing = true })
	next := ledger.Compute(ledger.InterpreterScope(nil), []ledger.Subject{
		failing, assuming("one", copied, alias, common), assuming("two", common),
		mirror(ledger.Tested, tested), mirror(ledger.Copied, copied),
	}).Next()

	var got []string
	for _, s := range next {
		got = append(got, s.Name)
	}
	if want := []string{"b.common", "b.copied", "a.failing", "a.one", "a.two", "b.tested"}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	if want := "assumed by one and 1 more; no model yet"; next[0].Why != want {
		t.Errorf("got %q, want %q", next[0].Why, want)
	}
	if next[1].Step != ledger.Copied {
		t.Errorf("a callee with an untested model is %s", next[1].Step)
	}
}
