package ledger_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/ledger"
)

func TestAFunctionIsDeterminedOnlyIfAllItsMirrorsAre(t *testing.T) {
	dir := t.TempDir()
	tablesIn(t, dir, "Lib/textwrap.py 10 wrap todo", "Lib/textwrap.py 20 fill todo", "Lib/textwrap.py 30 dedent todo")
	determined := func(s ledger.Subject) ledger.Subject {
		s.IsDetermined = true
		return s
	}
	l := ledger.Compute(scopeOf(t, dir), []ledger.Subject{
		determined(mirror(ledger.Settled, wrap)),
		determined(mirror(ledger.Settled, fill)), mirror(ledger.Settled, fill),
	})
	if !l.Functions[0].IsDetermined || l.Totals.Determined != 1 {
		t.Errorf("got %+v, with the totals %+v", l.Functions, l.Totals)
	}
}
