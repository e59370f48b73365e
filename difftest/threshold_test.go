package difftest

import "testing"

// A whole run at these sizes would take seconds, so the thresholds are tested on counts alone.
func TestThresholdsOfAPass(t *testing.T) {
	tests := map[string]struct {
		counts   Counts
		cutShort bool
		want     string
	}{
		"just enough":   {counts: Counts{Drawn: 50_505, Distinct: 50_000, Returned: 1000, Limited: 505}},
		"an input less": {counts: Counts{Drawn: 49_999, Distinct: 49_999, Returned: 1000}, want: "too-few-inputs"},
		"a value less":  {counts: Counts{Drawn: 50_000, Distinct: 50_000, Returned: 999}, want: "too-few-values"},
		"a limit more": {
			counts: Counts{Drawn: 50_506, Distinct: 50_000, Returned: 1000, Limited: 506},
			want:   "input-limits",
		},
		"inputs outside the domain do not dilute the limits": {
			counts: Counts{Drawn: 150_506, Outside: 100_000, Distinct: 50_000, Returned: 1000, Limited: 506},
			want:   "input-limits",
		},
		"any limit in a run that was cut short": {
			counts:   Counts{Drawn: 50_001, Distinct: 50_000, Returned: 1000, Limited: 1},
			cutShort: true,
			want:     "input-limits",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got := ""
			gathered := evidence{Counts: test.counts, cases: RequiredInputs, cutShort: test.cutShort}
			if s := gathered.shortfall(); s != nil {
				got = s.procedure
			}
			if got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
