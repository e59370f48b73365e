package perturb

// This file makes wrong answers for a lazy model, whose answer is the first steps of an iterator. A statement reads
// only the last of those: each earlier step is the answer to an input of its own, which has fewer steps.

import (
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// otherError is a step's outcome that no model gives.
var otherError = value.NewRaisedStep(value.Exception{Class: "OtherError", Message: value.NewNone()})

// usualOutcomes returns the first few distinct outcomes of the samples' steps. isLazy is false if none has steps.
func usualOutcomes(samples []bridge.Call) (usual []value.Value, isLazy bool) {
	const few = 4
	for _, sample := range samples {
		outcomes, _, ok := sample.Result.Value.Steps()
		isLazy = isLazy || ok
		usual = lists.Distinct(append(usual, outcomes...))
		if len(usual) >= few {
			return usual[:few], true
		}
	}
	return usual, isLazy
}

// forSteps returns the wrong answers to a call of a lazy model. Whether the call itself raises is read from the answer
// for no steps, so only that one is given an exception in the place of an iterator, or the other way round.
func (w *WrongAnswers) forSteps(call bridge.Call) []value.Result {
	answers := lists.Map(otherSteps(call.Result.Value, w.usualOutcomes), returning)
	if call.Input.Args()[0].Sign() > 0 {
		return answers
	}
	if call.Result.Status == value.Raised {
		answers = append(answers, returning(w.simplest[0]))
	}
	for _, exception := range w.exceptions {
		answers = append(answers, value.Result{Status: value.Raised, Exception: exception})
	}
	return answers
}

// otherSteps returns steps whose last has another outcome, or one pull more or fewer of an argument.
func otherSteps(steps value.Value, usual []value.Value) (others []value.Value) {
	outcomes, pulls, ok := steps.Steps()
	if !ok {
		return nil
	}
	last := len(outcomes)
	for _, counts := range otherPulls(pulls[last]) {
		others = append(others, value.NewSteps(outcomes, append(slices.Clone(pulls[:last]), counts)))
	}
	if last == 0 {
		return others
	}
	own := outcomes[last-1]
	// The step before is among them, for an iterator that repeats an item, or its exception.
	more := slices.Concat([]value.Value{value.Stop(), otherError, outcomes[max(last-2, 0)]}, usual)
	if _, hasRaised := own.RaisedStep(); !hasRaised {
		more = otherValues(own, nil, more)
	}
	for _, outcome := range lists.Distinct(more) {
		if outcome != own {
			others = append(others, value.NewSteps(append(slices.Clone(outcomes[:last-1]), outcome), pulls))
		}
	}
	return others
}

func otherPulls(counts value.Value) (others []value.Value) {
	for i, count := range variedFields(counts) {
		others = append(others, withItem(counts, i, plus(count, 1)))
		if count.Sign() > 0 {
			others = append(others, withItem(counts, i, plus(count, -1)))
		}
	}
	return others
}

// stepShifts shift every item of an iterator that is shaped like the example's first, or add a pull at every step.
func stepShifts(example value.Value) (shifts []shift) {
	outcomes, pulls, ok := example.Steps()
	if !ok {
		return nil
	}
	for i := range variedFields(pulls[0]) {
		oneMore := func(counts value.Value) value.Value {
			if i >= counts.Len() {
				return counts
			}
			return withItem(counts, i, plus(counts.Items()[i], 1))
		}
		shifts = append(shifts, shift{
			format: fmt.Sprintf("pulls iterator argument %d once more than %%s does", i+1),
			apply:  ofEachStep(unchanged, oneMore),
		})
	}
	if len(outcomes) == 0 {
		return shifts
	}
	for _, inner := range shiftsLike(outcomes[0]) {
		format := fmt.Sprintf(inner.format, "each item of %s")
		shifts = append(shifts, shift{format: format, apply: ofEachStep(inner.apply, unchanged)})
	}
	return shifts
}

func unchanged(v value.Value) value.Value { return v }

// ofEachStep returns the map that changes the outcome and the pulls of each step.
func ofEachStep(ofOutcome, ofPulls func(value.Value) value.Value) func(value.Value) value.Value {
	return func(steps value.Value) value.Value {
		outcomes, pulls, ok := steps.Steps()
		if !ok {
			return steps
		}
		return value.NewSteps(lists.Map(outcomes, ofOutcome), lists.Map(pulls, ofPulls))
	}
}
