package trial

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/watch"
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

// helpers returns the functions of CPython's that the inputs reached. Those in Python are as the interpreter saw them.
// Those in C are the ones that the definitions which were reached cite.
func (r *modelRun) helpers(lines *watch.Watch) []ledger.Place {
	if r.first == nil {
		return nil
	}
	var helpers []ledger.Place
	for _, f := range lines.Functions() {
		if f.Native == nil && f.Distance <= watch.Near && f.Reached > 0 && !strings.HasSuffix(f.Name, ">") {
			helpers = append(helpers, ledger.Place{File: f.File, Name: f.Name, Line: f.Line})
		}
	}
	for _, part := range r.model.Parts {
		if !r.reached(part) {
			continue
		}
		for _, function := range evidence.Cited(part.Doc) {
			if !strings.HasSuffix(function.File, ".py") && !slices.Contains(helpers, function) {
				helpers = append(helpers, function)
			}
		}
	}
	return helpers
}

// reached reports whether an input ran one of the definitions that the model is made of.
func (r *modelRun) reached(part bridge.Part) bool {
	// A definition with no branch has no probe to tell. But the model itself always runs, and so does a method that
	// has no domain.
	alwaysRuns := func(method *bridge.Model) bool { return method.Name == part.Name && method.Domain == "" }
	if part.Name == r.model.Name || slices.ContainsFunc(r.model.Methods, alwaysRuns) {
		return true
	}
	for site := part.Sites[0]; site < part.Sites[1]; site++ {
		if r.first.Took(site, true) || r.first.Took(site, false) {
			return true
		}
	}
	return false
}
