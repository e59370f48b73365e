package difftest_test

import (
	"testing"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

var endless = fakeside.Ends(value.TooLarge, "an iterator that had not ended")

func TestEndlessIteratorsEndARunEarly(t *testing.T) {
	const cases = 50_000
	report := mustRun(t, difftest.Target{CPython: rightUnless(always, endless), Params: wideDomain}, optionsFor(cases))
	if len(report.Findings) != 1 || report.Findings[0].Input.Wire() != call(0).Wire() {
		t.Errorf("got the findings %q, want one on 0", findingsOf(report))
	}
	if counts := report.Counts; counts.Endless != counts.Drawn || counts.Drawn > cases/10 {
		t.Errorf("%d of %d inputs were endless, want all of a few", counts.Endless, counts.Drawn)
	}
}

func TestASearchEndsEarlyOnlyIfNearlyAllIsEndless(t *testing.T) {
	const cases = 5000
	tests := map[string]struct {
		isEndless func(*fakeside.Call) bool
		endsEarly bool
	}{
		"all":           {isEndless: always, endsEarly: true},
		"one in twenty": {isEndless: func(c *fakeside.Call) bool { return c.Int(0)%20 == 7 }},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			target := difftest.Target{
				CPython: rightUnless(test.isEndless, endless), Params: wideDomain,
				Against: difftest.AgainstNothing, IsSearch: true,
			}
			options := optionsFor(cases)
			options.Budget = time.Hour
			counts := mustRun(t, target, options).Counts
			if counts.IsMostlyEndless() != test.endsEarly || counts.Drawn < cases != test.endsEarly {
				t.Errorf("got %+v, want it to end early: %v", counts, test.endsEarly)
			}
		})
	}
}
