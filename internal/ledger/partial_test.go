package ledger_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/testenv"
)

func partial(s ledger.Subject) ledger.Subject {
	s.IsPartial = true
	s.Gaps = []gap.Gap{{Kind: gap.UnreachedSource}, {Kind: gap.Domain}, {Kind: gap.Domain}}
	return s
}

func TestAGapMarksAFunctionAndItsHelpers(t *testing.T) {
	dir := t.TempDir()
	tablesIn(t, dir, "Lib/textwrap.py 10 wrap todo", "Lib/textwrap.py 20 fill todo")
	subjects := []ledger.Subject{
		partial(reaching(mirror(ledger.Settled, fill), *wrap.Code)), mirror(ledger.Reviewed, fill),
	}
	totals := ledger.Compute(scopeOf(t, dir), subjects).Totals
	marked := totals.Partial
	if totals.AtLeast[ledger.Settled] != 1 || marked[ledger.Settled] != 1 || marked[ledger.Tested] != 2 {
		t.Errorf("got %+v", totals)
	}
}

func TestAnExportMarksAPartialRowWhileItIsOne(t *testing.T) {
	dir := t.TempDir()
	tablesIn(t, dir, "Lib/textwrap.py 10 wrap modelled my_wrap hard")
	const marked = "modelled\tmy_wrap\tpartial in leandiff (unreached-source, domain); hard\n"
	const withdrawn = "\t\twithdrawn: modelled (my_wrap) with no settled model in leandiff; hard\n"
	for _, c := range []struct {
		subject ledger.Subject
		want    string
	}{
		{partial(mirror(ledger.Settled, wrap)), marked},
		{partial(mirror(ledger.Settled, wrap)), marked},
		{partial(mirror(ledger.Tested, wrap)), withdrawn},
		{partial(mirror(ledger.Settled, wrap)), marked},
		{mirror(ledger.Settled, wrap), "modelled\tmy_wrap\thard\n"},
	} {
		testenv.Check(t, ledger.Compute(scopeOf(t, dir), []ledger.Subject{c.subject}).Export(dir))
		if got := testenv.Read(t, filepath.Join(dir, "methods/all.tsv")); !strings.HasSuffix(got, c.want) {
			t.Fatalf("got %q, want it to end in %q", got, c.want)
		}
	}
}
