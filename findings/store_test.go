package findings

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

func emptyStore(t *testing.T) *Store {
	return open(t, filepath.Join(t.TempDir(), "leandiff.db"))
}

// saveRun stores a result as that of a new run, and returns the ids of the findings that it closed.
func saveRun(t *testing.T, store *Store, result Result) []string {
	run, err := store.BeginRun(t.Context(), Run{})
	testenv.Check(t, err)
	closed, err := store.Save(t.Context(), run, result)
	testenv.Check(t, err)
	return closed
}

func wantHistory(t *testing.T, store *Store, id string, want ...string) {
	t.Helper()
	history, err := store.History(t.Context(), id)
	testenv.Check(t, err)
	var got []string
	for _, e := range history {
		got = append(got, e.Event)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the history is %q, want %q", got, want)
	}
}

func TestAFindingClosesOnceAndReopens(t *testing.T) {
	store := emptyStore(t)
	f := findingOn(value.NewNone())
	failing := Result{Target: f.Target, Findings: []Finding{f}}
	fixed := Result{Target: f.Target, Fixed: []string{f.ID}}
	saveRun(t, store, failing)
	saveRun(t, store, failing)
	if closed := saveRun(t, store, fixed); !slices.Equal(closed, fixed.Fixed) {
		t.Errorf("closed %q", closed)
	}
	if closed := saveRun(t, store, fixed); len(closed) > 0 {
		t.Errorf("closed %q again", closed)
	}
	if stillOpen, err := store.Findings(t.Context(), Filter{OnlyOpen: true}); err != nil || len(stillOpen) > 0 {
		t.Errorf("got %v, %v", stillOpen, err)
	}
	saveRun(t, store, failing)
	testenv.Check(t, store.Note(t.Context(), f.ID, "confirmed", "why"))
	wantHistory(t, store, f.ID, "found", "seen", "closed", "reopened", "confirmed")
}

func TestARepeatedRunStartsFromTheSameCorpus(t *testing.T) {
	store := emptyStore(t)
	target := Target{Name: "abs", Model: "abs"}
	for i, draw := range []string{"a", "b", "c", "b"} {
		saveRun(t, store, Result{Target: target, Draw: draw, Corpus: []value.Input{value.Call(value.NewInt(int64(i)))}})
	}
	for draw, want := range map[string][]string{"a": nil, "b": {"0"}, "c": {"1"}, "new": {"2"}} {
		corpus, err := store.Corpus(t.Context(), target, draw)
		testenv.Check(t, err)
		var got []string
		for _, in := range corpus {
			got = append(got, in.Literals()...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("the draw %s starts from %q, want %q", draw, got, want)
		}
	}
}

func TestWhatEvidenceReplaces(t *testing.T) {
	full := Evidence{Key: "k", Verdict: "pass"}
	short := Evidence{Key: "k", Verdict: "concerns", Cases: 100}
	fails := Evidence{Key: "k", Verdict: "fail", Summary: []byte(`{"failedAllocations": true}`)}
	failsOfAllocation := Evidence{Key: "k", Verdict: "fail", Summary: []byte(`{"needsFailedAllocations": true}`)}
	failedAllocations := Evidence{Key: "k", Verdict: "pass", Summary: fails.Summary}
	for name, c := range map[string]struct {
		earlier, later Evidence
		replaces       bool
	}{
		"a short run after a full one":   {full, short, false},
		"a shorter run":                  {short, Evidence{Key: "k", Verdict: "concerns", Cases: 10}, false},
		"a full run after a short one":   {short, full, true},
		"a short run that fails":         {full, Evidence{Key: "k", Verdict: "fail", Cases: 10}, true},
		"a short run of a changed model": {full, Evidence{Key: "changed", Verdict: "concerns", Cases: 10}, true},

		"a plain run after a failure that it could meet": {fails, full, true},
		"a plain run after a failed allocation":          {failsOfAllocation, full, false},
		"a run that fails allocations too":               {failsOfAllocation, failedAllocations, true},
		"a plain run of a mended model": {
			failsOfAllocation, Evidence{Key: "changed", Verdict: "pass"}, true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			store := emptyStore(t)
			testenv.Check(t, store.SaveEvidence(t.Context(), c.earlier, c.later))
			want := c.earlier
			if c.replaces {
				want = c.later
			}
			kept, err := store.Evidence(t.Context(), "")
			testenv.Check(t, err)
			if len(kept) != 1 || kept[0].Verdict != want.Verdict || kept[0].Cases != want.Cases {
				t.Errorf("got %v, want %v", kept, want)
			}
		})
	}
}

func TestASweepResumesAndStoresEachUnitOnce(t *testing.T) {
	store := emptyStore(t)
	begin := func(seed uint64) *Sweep {
		sweep, err := store.BeginSweep(t.Context(), Run{Seed: seed})
		testenv.Check(t, err)
		return sweep
	}
	f := findingOn(value.NewNone())
	first := begin(1<<64 - 1)
	for attempt := range 2 {
		result := Result{Target: f.Target, Findings: []Finding{f}}
		testenv.Check(t, first.Finish(t.Context(), "unit", attempt, result, []string{f.ID}))
	}
	wantHistory(t, store, f.ID, "found", "confirmed")

	resumed := begin(2)
	if !resumed.IsResumed || resumed.Name != first.Name || resumed.Seed != first.Seed {
		t.Errorf("got %+v, want %+v resumed", resumed, first)
	}
	if done := fmt.Sprintf("%s", resumed.Done); done != "map[unit:0]" {
		t.Errorf("the units that are done are %s", done)
	}

	testenv.Check(t, resumed.End(t.Context(), "summary"))
	next := begin(3)
	if next.IsResumed || next.Name == first.Name || next.Seed != 3 || len(next.Done) > 0 {
		t.Errorf("got %+v, want a new sweep", next)
	}
}
