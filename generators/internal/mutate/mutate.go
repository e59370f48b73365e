// Package mutate makes an input from another by small edits, the mutation operators.
//
// An operator picks a random part of the arguments, at any depth, and changes
// it. The change is kept only if the argument's type still holds it, so an
// operator need not know of bounds, lengths or keys.
//
// Where it is known which constants a line of code is waiting for, they are [Hints].
// A [Plan] tries each at each place of an input, and [Mutator.Plant] combines them at random.
package mutate

import (
	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

// Mutator edits arguments. Its caller sets every field.
type Mutator struct {
	*draw.Drawer
	Params     []value.Type
	Dictionary *Dictionary
	// Donor returns the arguments of some other input, for crossover, or nil.
	Donor func() []value.Value

	// Args are the arguments, which Apply changes in place. There are no more of them than of Params.
	Args []value.Value
	// Comparisons are those that the input made, and missed.
	Comparisons []Comparison
	// MayGrow allows an edit to add more than domain.CheapSize elements.
	MayGrow bool
}

// Comparison is a pair of unequal numbers that the code under test compared.
type Comparison struct{ Left, Right int64 }

// Operator is a way to edit an input, as a number under OperatorCount.
type Operator int

// operator is a row of operators.
type operator struct {
	name string
	// weight is how often it is picked, against the others.
	weight int
	// isForTrees marks one that is picked only if the parameters have a recursive type.
	isForTrees bool
	// apply reports whether it changed the arguments.
	apply func(m *Mutator) bool
}

var operators = [...]operator{
	{name: "draw a part afresh", weight: 4, apply: (*Mutator).redraw},
	{name: "copy one part over another", weight: 3, apply: (*Mutator).copyPart},
	{name: "take an argument from another input", weight: 2, apply: (*Mutator).crossOver},
	{name: "pass one argument more or fewer", weight: 1, apply: (*Mutator).changeArity},

	{name: "nudge a number", weight: 4, apply: onNumber((*Mutator).nudgeInt, (*Mutator).nudgeFloat)},
	{name: "use a constant", weight: 5, apply: onNumber((*Mutator).constantInt, (*Mutator).constantFloat)},
	{name: "relate two numbers", weight: 5, apply: onNumber((*Mutator).relatedInt, (*Mutator).relatedFloat)},
	{name: "make two numbers large and near", weight: 2, apply: (*Mutator).pairUp},
	{name: "reshape a number", weight: 3, apply: onNumber((*Mutator).reshapeInt, (*Mutator).reshapeFloat)},
	{name: "close a comparison distance", weight: 6, apply: (*Mutator).followComparison},

	{name: "delete a run", weight: 3, apply: onSequence(deleteRun, deleteRun)},
	{name: "repeat a run", weight: 2, apply: onSequence(repeatRun, repeatRun)},
	{name: "insert an element", weight: 4, apply: onSequence(insertElement, insertElement)},
	{name: "replace an element", weight: 3, apply: onSequence(replaceElement, replaceElement)},
	{name: "reorder elements", weight: 1, apply: onSequence(reorder, reorder)},
	{name: "stretch to a notable length", weight: 2, apply: onSequence(stretch, stretch)},
	{name: "cut a needle from a haystack", weight: 3, apply: onSequence(cutNeedle, cutNeedle)},
	{name: "plant a needle in a haystack", weight: 3, apply: onSequence(plantNeedle, plantNeedle)},
	{name: "splice with another input", weight: 3, apply: onSequence(splice, splice)},
	{name: "set or delete an entry of a dict", weight: 4, apply: (*Mutator).editDict},

	{name: "replace a character by a like one", weight: 4, apply: onText((*Mutator).likeChar)},
	{name: "insert a word", weight: 4, apply: onText((*Mutator).insertWord)},
	{name: "replace a token by a word", weight: 3, apply: onText((*Mutator).replaceToken)},
	{name: "delete, repeat or swap tokens", weight: 3, apply: onText((*Mutator).moveToken)},
	{name: "change a numeral", weight: 3, apply: onText((*Mutator).changeNumeral)},

	{name: "draw a subtree afresh", weight: 3, isForTrees: true, apply: onSubtree((*Mutator).redrawSubtree)},
	{name: "wrap a subtree", weight: 3, isForTrees: true, apply: onSubtree((*Mutator).wrapSubtree)},
	{name: "hoist a subtree", weight: 1, isForTrees: true, apply: onSubtree((*Mutator).hoistSubtree)},
	{name: "splice in a subtree", weight: 3, isForTrees: true, apply: onSubtree((*Mutator).spliceSubtree)},
}

// OperatorCount is how many operators there are.
const OperatorCount = len(operators)

var operatorsByWeight, treeOperatorsByWeight = byWeight(false), byWeight(true)

func byWeight(isForTrees bool) []int {
	return draw.ByWeight(operators[:], func(o operator) int {
		if o.isForTrees != isForTrees {
			return 0
		}
		return o.weight
	})
}

// String says what the operator does.
func (o Operator) String() string { return operators[o].name }

// PickOperator returns a random operator.
func (m *Mutator) PickOperator() Operator {
	if domain.TakesTrees(m.Params) && m.OneIn(treeOdds) {
		return Operator(pick(m, treeOperatorsByWeight))
	}
	return Operator(pick(m, operatorsByWeight))
}

// Apply edits Args, and reports whether it could. If it could not, they are as they were.
func (m *Mutator) Apply(o Operator) bool { return operators[o].apply(m) }

func pick[T any](m *Mutator, choices []T) T { return draw.Pick(m.Drawer, choices) }

func (m *Mutator) redraw() bool {
	return m.editPart(anyKind, func(declared *value.Type, _ value.Value) value.Value {
		return m.Value(declared, 1)
	})
}

func (m *Mutator) copyPart() bool {
	return m.editPart(anyKind, func(declared *value.Type, v value.Value) value.Value {
		if domain.IsUnion(declared) {
			return m.otherPart(v, anyKind)
		}
		return m.otherPart(v, kindOf(v))
	})
}

func (m *Mutator) crossOver() bool {
	donor := m.Donor()
	if len(m.Args) < 2 || len(donor) == 0 {
		return false
	}
	i := m.Intn(min(len(donor), len(m.Args)))
	if !m.Params[i].Contains(donor[i]) {
		return false
	}
	m.Args[i] = donor[i]
	return true
}

func (m *Mutator) changeArity() bool {
	if domain.HasOmissible(m.Params) && !m.OneIn(4) {
		return m.toggleOmitted()
	}
	n := len(m.Args)
	canAdd := n < len(m.Params)
	canDrop := n > 0 && m.Params[n-1].Optional
	if canAdd && (!canDrop || m.RandBool()) {
		return m.passOneMore()
	}
	if canDrop {
		m.Args = m.Args[:n-1]
	}
	return canDrop
}

// passOneMore draws the first argument that was left out, and reports whether it could.
func (m *Mutator) passOneMore() bool {
	param := &m.Params[len(m.Args)]
	arg := m.Value(param, 0)
	if !param.Contains(arg) {
		return false
	}
	m.Args = append(m.Args, arg)
	return true
}

// followComparison moves something in the input by as much as one of its comparisons missed by.
//
// Say that the code compared 12 with 500. Which part of the input the 12 came
// from is not known, so this guesses: it adds 488 to an int, changes a numeral
// or a character that is 12 into 500, or makes a sequence 488 elements longer.
func (m *Mutator) followComparison() bool {
	if len(m.Comparisons) == 0 {
		return false
	}
	missed := pick(m, m.Comparisons)
	// The constant is more often on the right.
	from, to := missed.Left, missed.Right
	if m.OneIn(3) {
		from, to = to, from
	}
	to += pick(m, offByOne)
	switch m.Intn(3) {
	case 0:
		return m.editPart(ints, func(_ *value.Type, v value.Value) value.Value { return m.moveInt(v, from, to) })
	case 1:
		return m.editText(func(m *Mutator, text []rune) []rune { return m.substitute(text, from, to) })
	}
	return m.editSequence(resizeBy[rune](from, to), resizeBy[value.Value](from, to))
}
