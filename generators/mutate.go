package generators

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// mutator makes one input from another.
type mutator struct {
	*stream
	*guide
	parent *entry
	args   []value.Value
}

// mutation is one way to edit an input. It reports whether it could.
type mutation struct {
	name   string
	weight int
	apply  func(m *mutator) bool
}

var mutations = []mutation{
	{"draw a part afresh", 4, (*mutator).redraw},
	{"copy one part over another", 3, (*mutator).copyPart},
	{"take an argument from another input", 2, (*mutator).crossOver},
	{"pass one argument more or fewer", 1, (*mutator).changeArity},
	{"nudge a number", 4, onNumber((*mutator).nudgeInt, (*mutator).nudgeFloat)},
	{"use a constant", 5, onNumber((*mutator).constantInt, (*mutator).constantFloat)},
	{"relate a number to another, or to a length", 5, onNumber((*mutator).relatedInt, (*mutator).relatedFloat)},
	{"make two numbers large and near", 2, (*mutator).pairUp},
	{"reshape a number", 3, onNumber((*mutator).reshapeInt, (*mutator).reshapeFloat)},
	{"close the gap in a comparison", 6, (*mutator).followComparison},
	{"delete a run", 3, onSequence(deleteRun[rune], deleteRun[value.Value])},
	{"repeat a run", 2, onSequence(repeatRun[rune], repeatRun[value.Value])},
	{"insert an element", 4, onSequence(insertElement[rune], insertElement[value.Value])},
	{"replace an element", 3, onSequence(replaceElement[rune], replaceElement[value.Value])},
	{"reorder elements", 1, onSequence(reorder[rune], reorder[value.Value])},
	{"stretch to a notable length", 2, onSequence(stretch[rune], stretch[value.Value])},
	{"cut a needle from a haystack", 3, onSequence(cutNeedle[rune], cutNeedle[value.Value])},
	{"plant a needle in a haystack", 3, onSequence(plantNeedle[rune], plantNeedle[value.Value])},
	{"splice with another input", 3, onSequence(splice[rune], splice[value.Value])},
	{"replace a character by a like one", 4, onText((*mutator).likeChar)},
	{"insert a word", 4, onText((*mutator).insertWord)},
	{"replace a token by a word", 3, onText((*mutator).replaceToken)},
	{"delete, repeat or swap tokens", 3, onText((*mutator).moveToken)},
	{"change a number in a text", 3, onText((*mutator).changeNumeral)},
}

// mutationByWeight has the index of each mutation as many times as its weight.
var mutationByWeight = byWeight(mutations, func(m mutation) int { return m.weight })

func byWeight[T any](choices []T, weight func(T) int) (indices []int) {
	for i, choice := range choices {
		indices = append(indices, slices.Repeat([]int{i}, weight(choice))...)
	}
	return indices
}

// kinds is a set of kinds of value.
type kinds uint

const (
	anyKind   = ^kinds(0)
	ints      = kinds(1 << value.Int)
	numbers   = ints | 1<<value.Float
	texts     = kinds(1<<value.Str | 1<<value.Bytes)
	sequences = texts | 1<<value.List | 1<<value.Tuple | 1<<value.Set | 1<<value.FrozenSet
)

func (k kinds) has(v value.Value) bool { return k&(1<<v.Kind()) != 0 }

// choose returns the index of a random item that is, or holds, a value of these kinds, or -1.
func (m *mutator) choose(items []value.Value, wanted kinds) int {
	if len(items) == 0 {
		return -1
	}
	for n, i := 0, m.Intn(len(items)); n < min(len(items), 8); n, i = n+1, i+1 {
		if i == len(items) {
			i = 0
		}
		if wanted.has(items[i]) || items[i].Kind() > value.Bytes && kinds(items[i].Kinds())&wanted != 0 {
			return i
		}
	}
	return -1
}

// change gives a new value for a part of this type, or no value if it cannot.
type change func(declared *value.Type, v value.Value) value.Value

// editPart changes a random part that has one of these kinds.
func (m *mutator) editPart(wanted kinds, edit change) bool {
	i := m.choose(m.args, wanted)
	if i < 0 {
		return false
	}
	edited := m.within(&m.params[i], m.args[i], wanted, edit)
	if edited == (value.Value{}) || edited == m.args[i] || !m.params[i].Contains(edited) {
		return false
	}
	m.args[i] = edited
	return true
}

func (m *mutator) within(declared *value.Type, v value.Value, wanted kinds, edit change) value.Value {
	if v.Kind() > value.Bytes && (!wanted.has(v) || m.RandBool()) && !isUndeclaredObject(declared, v) {
		items := v.Items()
		if i := m.choose(items, wanted); i >= 0 {
			if items[i] = m.within(alternativeOf(declared, v).Part(i), items[i], wanted, edit); items[i] == (value.Value{}) {
				return value.Value{}
			}
			edited := v.WithItems(items)
			if isUndeclaredObject(declared, edited) {
				return value.Value{}
			}
			return edited
		}
	}
	if !wanted.has(v) {
		return value.Value{}
	}
	return edit(declared, v)
}

// partOf returns a random part of these arguments that has one of these kinds, or no value.
func (m *mutator) partOf(items []value.Value, wanted kinds) value.Value {
	i := m.choose(items, wanted)
	if i < 0 {
		return value.Value{}
	}
	if !wanted.has(items[i]) || items[i].Kind() > value.Bytes && m.RandBool() {
		if inner := m.partOf(items[i].Items(), wanted); inner != (value.Value{}) || !wanted.has(items[i]) {
			return inner
		}
	}
	return items[i]
}

// otherPart is partOf the input, but tries not to return v itself.
func (m *mutator) otherPart(v value.Value, wanted kinds) (part value.Value) {
	for range 4 {
		if part = m.partOf(m.args, wanted); part != v {
			break
		}
	}
	return part
}

// stranger returns the arguments of another input that is kept.
func (m *mutator) stranger() []value.Value {
	pool := m.corpus
	if len(m.recent[returned]) > 0 && m.RandBool() {
		pool = m.recent[returned]
	}
	if len(pool) > 0 {
		if other := pick(m.stream, pool); other.size <= modest {
			return other.input.Args()
		}
	}
	return nil
}

func (m *mutator) redraw() bool {
	return m.editPart(anyKind, func(declared *value.Type, _ value.Value) value.Value { return m.draw(declared, 1) })
}

func (m *mutator) copyPart() bool {
	return m.editPart(anyKind, func(declared *value.Type, v value.Value) value.Value {
		if declared.Kind == value.Invalid {
			return m.otherPart(v, anyKind)
		}
		return m.otherPart(v, 1<<v.Kind())
	})
}

func (m *mutator) crossOver() bool {
	other := m.stranger()
	if len(m.args) < 2 || len(other) == 0 {
		return false
	}
	i := m.Intn(min(len(other), len(m.args)))
	if !m.params[i].Contains(other[i]) {
		return false
	}
	m.args[i] = other[i]
	return true
}

func (m *mutator) changeArity() bool {
	switch n := len(m.args); {
	case n < len(m.params) && (n == 0 || !m.params[n-1].Optional || m.RandBool()):
		arg := m.draw(&m.params[n], 0)
		if !m.params[n].Contains(arg) {
			return false
		}
		m.args = append(m.args, arg)
		return true
	case n > 0 && m.params[n-1].Optional:
		m.args = m.args[:n-1]
		return true
	}
	return false
}

// followComparison moves something in the input by as much as one of its comparisons missed by.
func (m *mutator) followComparison() bool {
	if len(m.parent.operands) == 0 {
		return false
	}
	pair := pick(m.stream, m.parent.operands)
	from, to := pair[0], pair[1]
	if m.oneIn(3) {
		from, to = to, from
	}
	to += pick(m.stream, []int64{0, 0, 0, 1, -1})
	switch m.Intn(3) {
	case 0:
		return m.editPart(ints, func(_ *value.Type, v value.Value) value.Value {
			if v == value.NewInt(-from) || v != value.NewInt(from) && m.oneIn(4) {
				return offset(v, from-to)
			}
			return offset(v, to-from)
		})
	case 1:
		return onText(func(m *mutator, text []rune) []rune { return m.substitute(text, from, to) })(m)
	}
	return onSequence(resizeBy[rune](from, to), resizeBy[value.Value](from, to))(m)
}
