//go:build !quick

package oracle_test

import (
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/testenv"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

func TestTheFirstStepsOfAnIterator(t *testing.T) {
	t.Parallel()
	tests := map[string]struct{ callable, args, want string }{
		"past an exception and the end": {
			callable: "itertools.accumulate", args: "3, iterate([1], ('ValueError', 'a'))",
			want: "<step 0: pulls [0]; step 1: yields 1, pulls [1]; step 2: raises ValueError('a'), pulls [2]; " +
				"step 3: stops, pulls [3]>",
		},
		"an eager call": {callable: "itertools.product", args: "0, iter([1, 2])", want: "<step 0: pulls [3]>"},
		"iterators in a list": {
			callable: "itertools.chain.from_iterable", args: "1, [iter([]), iter([5])]",
			want: "<step 0: pulls [0, 0]; step 1: yields 5, pulls [1, 1]>",
		},
		"an item that changes later": {
			callable: "lambda: (items.append(0) or items for items in [[]] * 2)", args: "2",
			want: "<step 1: yields [0]; step 2: yields [0, 0]>",
		},
		"no iterator": {callable: "abs", args: "3, -1", want: "1"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			c := config(t, test.callable, test.args)
			c.Lazy = true
			o, err := oracle.Start(t.Context(), c)
			testenv.Check(t, err)
			defer o.Close()
			if got := answer(t, o, o.Examples[0])[0].Last().Value.String(); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestEndlessIteratorsCountAsStops(t *testing.T) {
	t.Parallel()
	o := start(t, "lambda n: itertools.count() if n else n")
	inputs := []value.Input{callOn(1), callOn(0), callOn(1), callOn(0)}
	outcomes, err := o.Answer(t.Context(), value.Request{Inputs: inputs, Timeout: time.Minute, MaxStops: 2})
	testenv.Check(t, err)
	isRight := protocol.IsEndless(outcomes[0].Last()) && outcomes[1].Last().Status == value.Returned &&
		protocol.IsEndless(outcomes[2].Last()) && outcomes[3].Last().Status == value.Skipped
	if !isRight {
		t.Errorf("got %v, want the input after the second endless one skipped", outcomes)
	}
}
