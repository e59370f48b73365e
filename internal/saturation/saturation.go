// Package saturation judges whether a run has found every input on which a callable returns a value.
//
// A pass asks for many such inputs, which are called successes here. But a parser of the numbers from 0 to 255 has
// only 256, and no run can find more. A run that finds 256 valid checksums has tested next to nothing. The two cannot
// be told apart for certain, so the successes count as all found only if three signs agree:
//
//  1. The search has gone flat. While successes are scarce, most inputs are edits of those that are known. Yet the
//     last third of the run found no new one.
//  2. They are dense. The parser's are made of ten digits and at most three of them, and 256 of those 1,111 texts
//     succeed. Checksums are a few among countless texts of their sort, so that edits would miss the others.
//  3. Every comparison in the model has gone both ways. One that never has may stand before more successes.
package saturation

import (
	"maps"
	"math"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// Search has what a run has seen. The zero Search has seen nothing.
type Search struct {
	// successes has the arguments of each, as a tuple.
	successes []value.Value
	// inputs counts all that were compared, and lastSuccess is what it was at the latest success.
	inputs, lastSuccess int
	// tests has each probe by its site. Where the other side is Python, as in a hunt, sites are hashes of 32 bits.
	tests map[uint32]test
}

// test is what has been seen at one probe.
type test struct{ wentFalse, wentTrue, hasOperands bool }

// isOneSided reports whether the probe could have gone a way that it has not. One that is only ever true, and has no
// operands, marks an arm of a match.
func (t test) isOneSided() bool {
	return t.wentFalse != t.wentTrue && (t.wentFalse || t.hasOperands)
}

// Add takes in an input that was compared, with the model's feedback.
func (s *Search) Add(in value.Input, isSuccess bool, model value.Feedback) {
	s.inputs++
	if isSuccess {
		s.successes = append(s.successes, in.Steps[0].Args)
		s.lastSuccess = s.inputs
	}
	if s.tests == nil {
		s.tests = map[uint32]test{}
	}
	for probe := range model.Probes() {
		t := s.tests[probe.Site]
		t.wentFalse = t.wentFalse || probe.Went(false)
		t.wentTrue = t.wentTrue || probe.Went(true)
		t.hasOperands = t.hasOperands || probe.Tied() || probe.Left != probe.Right
		s.tests[probe.Site] = t
	}
}

// Successes returns how many there have been.
func (s *Search) Successes() int { return len(s.successes) }

// HasFoundAll reports whether the successes seem to be all that there are, given the constants of the model.
func (s *Search) HasFoundAll(constants []value.Value) bool {
	count := float64(len(s.successes))
	if count < 2 {
		return false // A hard equation often has one trivial solution, such as 0 or the empty text.
	}
	isFlat := 3*s.lastSuccess <= 2*s.inputs
	// The squares are about the sparsest set in which small edits still lead from one member to the next.
	isDense := hullSize(s.successes, constants) <= count*count
	return isFlat && isDense && !slices.ContainsFunc(slices.Collect(maps.Values(s.tests)), test.isOneSided)
}

// hullSize returns how many values there are of the same sort as these. For example, 3 and 9 give the 7 ints from
// one to the other, and (3, 'a') and (9, 'bb') give 7 times the 7 texts of up to two of those letters.
func hullSize(values, constants []value.Value) (size float64) {
	type sort struct {
		kind  value.Kind
		items int
	}
	bySort := map[sort][]value.Value{}
	for _, v := range values {
		key := sort{kind: v.Kind(), items: len(v.Items())}
		if !slices.Contains(bySort[key], v) {
			bySort[key] = append(bySort[key], v)
		}
	}
	for _, alike := range bySort {
		size += hullOfAlike(alike, constants)
	}
	return size
}

// hullOfAlike is hullSize for distinct values of one kind, which have as many items each.
func hullOfAlike(values, constants []value.Value) float64 {
	isUnnamed := func(v value.Value) bool { return !slices.Contains(constants, v) }
	kind := values[0].Kind()
	switch {
	case kind == value.None, kind == value.Bool, !slices.ContainsFunc(values, isUnnamed):
		// The model lists them, as it would the names of the months, so there is nothing between them to find.
		return float64(len(values))
	case kind == value.Int:
		return intsSpanned(values)
	case kind == value.Float:
		return math.Inf(1)
	case kind == value.Str, kind == value.Bytes:
		return textsSpanned(values)
	}
	columns := make([][]value.Value, len(values[0].Items()))
	for _, v := range values {
		for i, item := range v.Items() {
			columns[i] = append(columns[i], item)
		}
	}
	size := 1.0
	for _, column := range columns {
		size *= hullSize(column, constants)
	}
	return size
}

// intsSpanned counts the ints from the least of these to the greatest.
func intsSpanned(ints []value.Value) float64 {
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	for _, v := range ints {
		n, isSmall := v.Int64()
		if !isSmall {
			return math.Inf(1)
		}
		least, most = min(least, n), max(most, n)
	}
	return float64(most-least) + 1
}

// textsSpanned counts the texts that have only the characters of these, and are no longer than the longest.
func textsSpanned(texts []value.Value) (count float64) {
	alphabet := map[rune]bool{}
	longest := 0
	for _, text := range texts {
		longest = max(longest, text.Len())
		for _, char := range text.Runes() {
			alphabet[char] = true
		}
	}
	for length := range longest + 1 {
		count += math.Pow(float64(len(alphabet)), float64(length))
	}
	return count
}
