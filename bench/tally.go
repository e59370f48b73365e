package main

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/trial"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// tally is how some seeds fared on one wrong copy.
type tally struct {
	seeds int
	// firsts has the inputs to the first catch, and findings their number, for each seed that caught it.
	firsts, findings []int
	// catchers has the indexes of those seeds.
	catchers []int
	longest  time.Duration
}

func (t tally) caught() bool { return t.seeds > 0 && len(t.firsts) == t.seeds }

func (t tally) String() string {
	slices.Sort(t.firsts)
	switch {
	case t.seeds == 0:
		return ""
	case len(t.firsts) == 0:
		return "missed"
	case t.seeds == 1:
		return strconv.Itoa(t.firsts[0])
	case !t.caught():
		return fmt.Sprintf("%d, on %d seeds", t.firsts[len(t.firsts)/2], len(t.firsts))
	}
	return fmt.Sprintf("%d (%d)", t.firsts[len(t.firsts)/2], slices.Max(t.firsts))
}

func (b *bench) tally(model *bridge.Model, seeds int, effort trial.Effort, inputs ...value.Input) (tally, error) {
	t := tally{seeds: seeds}
	for seed := range seeds {
		effort.Seed = b.firstSeed + uint64(seed)
		start := time.Now()
		result, err := b.run(model, effort, inputs...)
		t.longest = max(t.longest, time.Since(start))
		if err != nil {
			return t, err
		}
		// A run draws more in the place of inputs that are outside the domain. Only a baseline gets the good of those.
		isInTime := result.FirstFailure <= difftest.RequiredInputs || effort.Blind
		if len(result.Rows.Findings) > 0 && isInTime {
			t.catchers = append(t.catchers, seed)
			t.firsts = append(t.firsts, result.FirstFailure)
			t.findings = append(t.findings, len(result.Rows.Findings))
		}
	}
	return t, nil
}

// countBySeed returns how many of some copies each seed has caught.
func countBySeed(tallies []tally, seeds int) []int {
	counts := make([]int, seeds)
	for _, t := range tallies {
		for _, seed := range t.catchers {
			counts[seed]++
		}
	}
	return counts
}
