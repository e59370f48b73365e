package trial

import (
	"slices"

	"github.com/leandiff/leandiff/difftest"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// branches says which of the model's branches no input took.
func (r *modelRun) branches() Branches {
	branches := Branches{Unreached: []bridge.Branch{}, Unmeasured: r.side.Unmeasured()}
	if branches.Unmeasured != "" {
		return branches
	}
	branches.Total = len(r.model.Branches)
	for _, branch := range r.model.Branches {
		if !r.first.Took(branch.Site, branch.Outcome) {
			branches.Unreached = append(branches.Unreached, branch)
		}
	}
	return branches
}

// mutants says which of the model's mutants would have passed.
func (r *modelRun) mutants() *Mutants {
	mutants := &Mutants{Total: len(r.model.Mutants), Survivors: []bridge.Mutant{}, Untried: r.side.Unmeasured()}
	if mutants.Untried == "" && r.first.Mutants == nil && mutants.Total > 0 {
		mutants.Untried = "the model itself did not get through the inputs"
	}
	if mutants.Untried != "" {
		return mutants
	}
	for _, mutant := range r.model.Mutants {
		isIt := func(survivor difftest.Mutant) bool { return survivor.Number == mutant.Number }
		if slices.ContainsFunc(r.first.Mutants.Survivors, isIt) {
			mutants.Survivors = append(mutants.Survivors, mutant)
		}
	}
	mutants.Killed = mutants.Total - len(mutants.Survivors)
	return mutants
}
