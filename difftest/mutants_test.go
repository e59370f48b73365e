package difftest_test

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

// The mutants of mutable.
const (
	wrongFrom90 = iota + 1
	equivalent
	neverReturns
	wrongMessage
	// unreached is wrong everywhere, but its site is one that no input passes.
	unreached
)

var mutants = []difftest.Mutant{
	{Number: wrongFrom90, Site: 1},
	{Number: equivalent},
	{Number: neverReturns},
	{Number: wrongMessage},
	{Number: unreached, Site: 2},
}

// mutable raises on 0 and is right elsewhere, unless it is asked to be a mutant.
func mutable(c *fakeside.Call) value.Result {
	mutant := c.Request.Mutant
	switch {
	case c.Branch(1, c.Int(0) >= 90) && mutant == wrongFrom90, mutant == unreached:
		return wrong
	case mutant == neverReturns:
		return timedOut
	case c.Int(0) == 0 && mutant == wrongMessage:
		return fakeside.Raises("ValueError", "nought")
	case c.Int(0) == 0:
		return fakeside.Raises("ValueError", "zero")
	}
	return rightAnswer(c)
}

func TestMutants(t *testing.T) {
	tests := map[string]struct {
		wantsDifferences bool
		wantSurvivors    []int
	}{
		"any difference kills":    {wantSurvivors: []int{equivalent, unreached}},
		"a message does not kill": {wantsDifferences: true, wantSurvivors: []int{equivalent, wrongMessage, unreached}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, difftest.Target{
				Model:            fakeside.New(mutable),
				CPython:          fakeside.New(mutable),
				Mutants:          mutants,
				WantsDifferences: test.wantsDifferences,
			}, optionsFor(fewCases))
			var survivors []int
			for _, mutant := range report.Mutants.Survivors {
				survivors = append(survivors, mutant.Number)
			}
			if !slices.Equal(survivors, test.wantSurvivors) {
				t.Errorf("got the survivors %v, want %v", survivors, test.wantSurvivors)
			}

			differences := report.Mutants.Differences
			isBelow90 := func(in value.Input) bool { return in.Args()[0].BigInt().Int64() < 90 }
			if len(differences[wrongFrom90]) == 0 || slices.ContainsFunc(differences[wrongFrom90], isBelow90) {
				t.Errorf("got the differences %v, want some from 90 on", differences[wrongFrom90])
			}
			if inputs, isKilled := differences[neverReturns]; !isKilled || len(inputs) > 0 {
				t.Errorf("a mutant that never returns should be killed with no differences; got %v", differences)
			}
		})
	}
}

func TestSurvivorsGetMoreInputs(t *testing.T) {
	target := difftest.Target{Params: wideDomain, Mutants: []difftest.Mutant{{Number: equivalent}}}
	report := mustRun(t, target, optionsFor(fewCases))
	if report.Counts.Distinct != 120 || len(report.Mutants.Survivors) != 1 {
		t.Errorf("got %+v and %+v, want twice a tenth more inputs, and a survivor", report.Counts, report.Mutants)
	}
}

func TestMutantsAreNotTried(t *testing.T) {
	for name, target := range map[string]difftest.Target{
		"on a wrong model": {Model: rightUnless(at(7), wrong), Mutants: mutants},
		"on a hang":        {CPython: rightUnless(at(7), timedOut), Mutants: mutants},
		"with a Source":    {Source: &counter{end: 100}, Mutants: mutants},
	} {
		t.Run(name, func(t *testing.T) {
			if report := mustRun(t, target, optionsFor(fewCases)); report.Mutants != nil {
				t.Errorf("got %+v, want no report on mutants", report.Mutants)
			}
		})
	}
}

func TestOneSlowInputDoesNotKeepMutantsFromBeingTried(t *testing.T) {
	target := difftest.Target{CPython: rightUnless(inBatch(at(7)), timedOut), Mutants: mutants[:1]}
	report := mustRun(t, target, optionsFor(fewCases))
	if report.Mutants == nil || len(report.Mutants.Survivors) != 1 {
		t.Errorf("got %+v, want one survivor", report.Mutants)
	}
}

func TestOneSlowInputKillsNoMutant(t *testing.T) {
	model := fakeside.New(func(c *fakeside.Call) value.Result {
		switch {
		case c.Request.Mutant > 0 && c.Int(0) == 0:
			return timedOut
		case c.Request.Mutant == wrongFrom90 && c.Int(0) >= 90:
			return wrong
		}
		return rightAnswer(c)
	})
	got := mustRun(t, difftest.Target{Model: model, Mutants: mutants[:2]}, optionsFor(fewCases)).Mutants
	if len(got.Differences[wrongFrom90]) == 0 || !slices.Equal(got.Survivors, mutants[1:2]) {
		t.Errorf("got %+v, want differences for the wrong mutant, and the equivalent one to survive", got)
	}
}
