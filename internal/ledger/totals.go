package ledger

import (
	"maps"
	"slices"
)

// Totals counts the functions of a module, or all of them.
type Totals struct {
	Module string `json:"module,omitempty"`
	// InScope is the number that count. Excluded and Outside are the numbers that do not.
	InScope  int `json:"inScope"`
	Excluded int `json:"excluded"`
	Outside  int `json:"outside"`
	// AtLeast has, for each step after Todo, how many in scope have come that far or further.
	// Share has that as a part of InScope.
	AtLeast map[Step]int     `json:"atLeast"`
	Share   map[Step]float64 `json:"share"`
	// Partial has, for each step of AtLeast, how many of those are partial. It has no zero.
	Partial map[Step]int `json:"partial,omitempty"`
	// Determined is how many have statements that are proven to allow no other function.
	Determined int `json:"determined,omitempty"`
	// Helpers is how many of the tested ones have no model of their own.
	Helpers int `json:"helpers"`
	Failing int `json:"failing"`
	// Unbacked is how many a table calls modelled, though they are not settled.
	Unbacked int `json:"unbacked"`
}

func newTotals(module string) *Totals {
	t := &Totals{Module: module, AtLeast: map[Step]int{}, Share: map[Step]float64{}, Partial: map[Step]int{}}
	for _, step := range stepOrder[1:] {
		t.AtLeast[step] = 0
	}
	return t
}

func (t *Totals) add(f *Function) {
	switch f.Scope {
	case Excluded:
		t.Excluded++
	case Outside:
		t.Outside++
	case Inside:
		t.InScope++
		for _, step := range stepOrder[1 : f.Step.rank()+1] {
			t.AtLeast[step]++
			if f.IsPartial {
				t.Partial[step]++
			}
		}
		t.Determined += oneIf(f.IsDetermined)
		t.Helpers += oneIf(len(f.Through) > 0)
		t.Failing += oneIf(f.IsFailing)
		t.Unbacked += oneIf(f.IsClaimed && f.Step.rank() < Settled.rank())
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (t *Totals) withShares() Totals {
	for step, n := range t.AtLeast {
		t.Share[step] = float64(n) / float64(max(t.InScope, 1))
	}
	return *t
}

// count fills in the totals from the functions.
func (l *Ledger) count() {
	all := newTotals("")
	modules := map[string]*Totals{}
	for i := range l.Functions {
		f := &l.Functions[i]
		if modules[f.Module] == nil {
			modules[f.Module] = newTotals(f.Module)
		}
		all.add(f)
		modules[f.Module].add(f)
	}
	l.Totals = all.withShares()
	l.Modules = make([]Totals, 0, len(modules))
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		l.Modules = append(l.Modules, modules[name].withShares())
	}
}
