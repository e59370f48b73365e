package value_test

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/value"
)

func TestStepsAreShownWithTheirPulls(t *testing.T) {
	pulls := func(counts ...int64) value.Value {
		var items []value.Value
		for _, count := range counts {
			items = append(items, value.NewInt(count))
		}
		return value.NewContainer(value.List, items...)
	}
	five := value.NewInt(5)
	raised := value.NewRaisedStep(value.Exception{Class: "KeyError", Message: value.NewNone()})
	tests := map[string]struct {
		outcomes, pulls []value.Value
		want            string
	}{
		"no step": {pulls: []value.Value{pulls()}, want: "<step 0: pulls []>"},
		"nothing to pull": {
			outcomes: []value.Value{five, raised}, pulls: []value.Value{pulls(), pulls(), pulls()},
			want: "<step 1: yields 5; step 2: raises KeyError (any message)>",
		},
		"two arguments": {
			outcomes: []value.Value{value.Stop()}, pulls: []value.Value{pulls(0, 0), pulls(1, 0)},
			want: "<step 0: pulls [0, 0]; step 1: stops, pulls [1, 0]>",
		},
		"many steps": {
			outcomes: slices.Repeat([]value.Value{five}, 17), pulls: slices.Repeat([]value.Value{pulls()}, 18),
			want: "<step 1: yields 5; step 2: yields 5; ...; step 15: yields 5; step 16: yields 5; step 17: yields 5>",
		},
		"too few pulls": {outcomes: []value.Value{five}, want: "<<steps> ([5], [])>"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := value.NewSteps(test.outcomes, test.pulls).String(); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
