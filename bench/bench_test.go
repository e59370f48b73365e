package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/wrongcopy"
)

func TestACopyIsCaughtOnlyIfEverySeedCatchesIt(t *testing.T) {
	for _, c := range []struct {
		name     string
		tally    tally
		isCaught bool
		text     string
	}{
		{"not tried", tally{}, false, ""},
		{"no seed", tally{seeds: 3}, false, "missed"},
		{"some seeds", tally{seeds: 3, firsts: []int{9, 4}}, false, "9, on 2 seeds"},
		{"every seed", tally{seeds: 3, firsts: []int{90, 4, 7}}, true, "7 (90)"},
		{"the only seed", tally{seeds: 1, firsts: []int{12}}, true, "12"},
	} {
		if c.tally.caught() != c.isCaught || c.tally.String() != c.text {
			t.Errorf("%s: got %v and %q", c.name, c.tally.caught(), c.tally)
		}
	}
}

func TestCopiesAreCountedForEachSeed(t *testing.T) {
	tallies := []tally{{catchers: []int{0, 1, 2}}, {catchers: []int{0, 2}}, {catchers: []int{2}}, {}}
	if got := spaced(countBySeed(tallies, 3)); got != "2 1 3" {
		t.Errorf("got %s", got)
	}
}

func TestAFigureThatFallsShortIsMarkedAndCounted(t *testing.T) {
	b := &bench{}
	met, short := b.goal(true, "%dx", 4), b.goal(false, "%dx", 2)
	if met != "4x" || short != "2x (SHORT)" || b.missed != 1 {
		t.Errorf("got %q, %q and %d missed", met, short, b.missed)
	}
}

func TestMediansTakeTurns(t *testing.T) {
	order := ""
	measure := func(name string, samples ...time.Duration) func(int) (time.Duration, error) {
		return func(repeat int) (time.Duration, error) {
			order += name
			return samples[repeat], nil
		}
	}
	got, err := medians(measure("a", 9, 1, 2), measure("b", 5, 70, 3))
	testenv.Check(t, err)
	if !slices.Equal(got, []time.Duration{2, 5}) || order != "ababab" {
		t.Errorf("got %v, in the order %s", got, order)
	}
}

func TestAnEditChangesOneGeneratedModel(t *testing.T) {
	// The first model of the second file adds 10, both in Lean and in Python.
	want := strings.Replace(generatedModels(1, 0), "+ 10", "+ 13", 2)
	if got := generatedModels(1, 3); got != want || strings.Count(got, "@[model ") != modelsInFile {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestTheMistakesOfATripleAreInOneModel(t *testing.T) {
	copies, err := wrongcopy.Read("catch")
	testenv.Check(t, err)
	modelOf := map[string]string{}
	for _, c := range copies {
		modelOf[c.Name] = c.Model
	}
	for _, names := range triples {
		for _, name := range names {
			if modelOf[name] == "" || modelOf[name] != modelOf[names[0]] {
				t.Errorf("%s is in the model %q, and %s in %q", name, modelOf[name], names[0], modelOf[names[0]])
			}
		}
	}
}

// An edit that changed nothing would be answered from a cache, and make the figure too good.
func TestEachSpeedModelHasThePartThatIsEdited(t *testing.T) {
	for _, s := range subjects {
		if !strings.Contains(testenv.Read(t, filepath.Join("speed", "Speed", s.module+".lean")), s.edited) {
			t.Errorf("%s.lean lacks %q", s.module, s.edited)
		}
	}
}

func TestALineIsReachedIfAnyModelThatCitesItsFunctionReachesIt(t *testing.T) {
	run := func(isCited bool, unreached ...int) source.Report {
		f := source.Function{Name: "pad", File: "a.c", Lines: 5, Reached: 5 - len(unreached), IsCited: isCited}
		for _, line := range unreached {
			f.Unreached = append(f.Unreached, source.Line{Line: line})
		}
		return source.Report{Functions: []source.Function{f}}
	}
	cited := citedFunctions{}
	for _, report := range []source.Report{run(true, 1, 2, 3), run(false), run(true, 2, 4)} {
		cited.add(report)
	}
	got := cited[functionName{"a.c", "pad"}]
	if got.Reached != 4 || !slices.Equal(got.Unreached, []source.Line{{Line: 2}}) {
		t.Errorf("got %+v", got)
	}
}
