package ledger_test

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/ledger"
)

func TestDistinctKeepsTheMostUsualSpelling(t *testing.T) {
	// Each spelling is a module and a name in it.
	for name, c := range map[string]struct{ owner, qualified, usual, other string }{
		"a built-in":     {"_io", "open", "builtins open", "io open"},
		"os.path":        {"posixpath", "join", "os.path join", "posixpath join"},
		"not an import":  {"_heapq", "heappush", "heapq heappush", "asyncio heappush"},
		"not an alias":   {"_bisect", "bisect_right", "bisect bisect_right", "bisect bisect"},
		"the fewer dots": {"json.decoder", "scan", "json scan", "json.decoder scan"},
	} {
		spelled := func(spelling string) ledger.Callable {
			module, member, _ := strings.Cut(spelling, " ")
			return ledger.Callable{Name: module + "." + member, Module: module, Owner: c.owner, Qualified: c.qualified}
		}
		usual, other := spelled(c.usual), spelled(c.other)
		for _, callables := range [][]ledger.Callable{{usual, other}, {other, usual}} {
			if got := ledger.Distinct(callables); len(got) != 1 || got[0] != usual {
				t.Errorf("%s: got %v, want %v", name, got, usual)
			}
		}
	}
}

func TestATwinIsDistinctFromItsCallable(t *testing.T) {
	twin := gcd
	twin.IsTwin = true
	if got := ledger.Distinct([]ledger.Callable{gcd, twin}); len(got) != 2 {
		t.Errorf("got %v", got)
	}
}
