package cause

import (
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

// This file has every rule by which two things count as one cause:
//
//	RepeatsUnshrunk  a failure and a finding of its run, before any shrinking
//	SameGroup        two groups of failures with one fault, once each is shrunk
//	Repeats          a new finding and an earlier one of its run
//	MayHaveMoved     a new finding and a mended one of an earlier run
//	MergeStage       the findings of two stages of one trial

// Symptom is how a finding or a failure shows.
type Symptom struct {
	// ID is that of the known finding which it is, and empty for a new one.
	ID string
	// Kind, Cause, Aspect and IsMinor are as in difftest.Finding.
	Kind    judge.Kind
	Cause   string
	Aspect  value.Aspect
	IsMinor bool
	// Model and CPython are what each side did with Input.
	Input          value.Input
	Model, CPython value.Result
	// Sequence and FailAllocations are those of the difftest.Target.
	Sequence, FailAllocations bool
	// ChangedAlone is set if the input showed another fault in its batch than it does alone.
	ChangedAlone bool
}

// Group is what is known of some failures that are taken to share a cause.
type Group struct {
	// Blamed is the feature that they are blamed on.
	Blamed Feature
	// Input is the smallest of them. The other fields are its features, and the values that the sides returned for it.
	Input          value.Input
	Features       Features
	Model, CPython value.Value
}

// SameGroup reports whether two groups of failures with one fault have one cause.
func SameGroup(a, b Group) bool {
	sameBlame := a.Blamed == b.Blamed && a.Features.Origin() == b.Features.Origin()
	sameInput := a.Input.Wire() == b.Input.Wire()
	// Two causes may well both turn True into False, or [] into [0]. With more items, the same pair is no chance.
	const fewItems = 2
	sameValues := a.Model == b.Model && a.CPython == b.CPython
	hasManyItems := len(a.Model.Items())+len(a.CPython.Items()) > fewItems
	return sameBlame || sameInput || sameValues && hasManyItems
}

// Repeats reports whether a new finding has the cause of an earlier one of the same run.
func Repeats(earlier, later *Symptom) bool {
	// Findings with the same words were told apart on purpose, unless one came by them only when it was
	// run alone, as when a slow answer proves to be a wrong one.
	if later.ChangedAlone && earlier.Cause == later.Cause {
		return true
	}
	return later.Sequence && later.ID == "" && repeatsInSequence(earlier, later)
}

// RepeatsUnshrunk reports whether a failure need not even be shrunk to see that it has a finding's cause. That is so
// for memory that one statement leaves unset: it shows in every operation that reads it, each a fault of its own.
// Of the failure, only Kind, Input and Sequence are needed.
func RepeatsUnshrunk(finding, failure *Symptom) bool {
	return failure.Sequence && failure.Kind == judge.KindAllocator && repeatsInSequence(finding, failure)
}

// repeatsInSequence reports whether a call sequence only shows an earlier finding's cause in another last statement.
//
// A sequence's setup is its operations before the last. If [seek, write, read] is a finding, then
// [seek, write, readline] has the same setup, and is taken for another view of the one wrong state.
func repeatsInSequence(earlier, later *Symptom) bool {
	isDifference := earlier.Aspect != 0
	if earlier.Kind != later.Kind || earlier.IsMinor || later.IsMinor || !isDifference {
		return false
	}
	sameModelException := earlier.Model.Exception == later.Model.Exception
	earlierSetup := setupOf(earlier.Input)
	if len(earlierSetup) == 0 {
		// With no setup to go by, the two must lead to the very same exception.
		sameEnding := earlier.CPython.Status == later.CPython.Status
		return earlier.Model.Status == value.Raised && sameModelException && sameEnding
	}
	// A smallest input keeps such a character only if it needs one.
	if holds(earlier.Input, isBeyondASCII) && holds(later.Input, isBeyondASCII) {
		return true
	}
	laterSetup := setupOf(later.Input)
	if len(laterSetup) > 1 && slices.Equal(laterSetup, earlierSetup) {
		return true
	}
	// A setup that is short, or only contained in the other, needs more: the two must also end alike.
	sameException := raisesAlike(earlier.CPython, later.CPython) ||
		raisesAlike(earlier.Model, later.Model) && sameModelException
	readsUnsetMemory := earlier.Kind == judge.KindAllocator
	return (sameException || readsUnsetMemory) && containsAll(laterSetup, earlierSetup)
}

func setupOf(in value.Input) []string {
	operations := judge.Operations(in)
	return operations[:max(len(operations)-1, 0)]
}

func raisesAlike(a, b value.Result) bool {
	return a.Status == value.Raised && a.Exception.Class == b.Exception.Class
}

func containsAll(whole, parts []string) bool {
	for _, part := range parts {
		if !slices.Contains(whole, part) {
			return false
		}
	}
	return true
}

// MayHaveMoved reports whether a new finding may be a known one that was only half mended:
// the known input passes, but one that is much like it fails in the same words.
func MayHaveMoved(mended, finding *Symptom) bool {
	if mended.Cause != finding.Cause {
		return false
	}
	return slices.Equal(generators.Traits(mended.Input), generators.Traits(finding.Input))
}

// MergeStage adds the findings of one stage of a trial to those of its earlier stages, and returns them all. A finding
// that an earlier stage has met is left out, or takes that one's place if it alone has an id. It may change earlier.
//
// symptomOf must fill in ID, Cause, Aspect, IsMinor, Input, Sequence and FailAllocations.
func MergeStage[Finding any](earlier, found []Finding, symptomOf func(Finding) Symptom) []Finding {
	var added []Finding
	for _, finding := range found {
		symptom := symptomOf(finding)
		i := slices.IndexFunc(earlier, func(old Finding) bool { return symptomOf(old).Cause == symptom.Cause })
		switch {
		case i < 0 || !showsInAnyStage(&symptom):
			added = append(added, finding)
		case symptomOf(earlier[i]).ID == "" && symptom.ID != "":
			earlier[i] = finding
		}
	}
	return append(earlier, added...)
}

// showsInAnyStage reports whether a finding needs nothing of its own stage, so that the same words in
// another stage mean the same cause. A difference does need its stage, for the other side.
func showsInAnyStage(s *Symptom) bool {
	switch {
	case s.IsMinor:
		return true
	case s.Aspect != 0:
		return false
	case s.Sequence:
		return true // Its words name the operation as well.
	}
	return !s.FailAllocations && !holds(s.Input, isHostile)
}

// holds reports whether any part of an input, at any depth, is of a sort.
func holds(in value.Input, isOfSort func(value.Value) bool) bool {
	var search func(v value.Value) bool
	search = func(v value.Value) bool { return isOfSort(v) || slices.ContainsFunc(v.Items(), search) }
	return search(in.Steps[0].Args)
}

func isHostile(v value.Value) bool { return v.Class() == value.Hostile }

// isBeyondASCII reports whether a value is a str with a character that takes several bytes.
func isBeyondASCII(v value.Value) bool { return v.Kind() == value.Str && len(v.Text()) > v.Len() }
