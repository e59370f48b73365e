package mutate

import (
	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// noValue is what an edit or a search gives when it has nothing to offer.
var noValue value.Value

// kinds is a set of kinds of value, as value.Value.Kinds gives one.
type kinds uint

const (
	anyKind   = ^kinds(0)
	ints      = kinds(1 << value.Int)
	numbers   = ints | 1<<value.Float
	texts     = kinds(1<<value.Str | 1<<value.Bytes)
	dicts     = kinds(1 << value.Dict)
	sequences = texts | 1<<value.List | 1<<value.Tuple | 1<<value.Set | 1<<value.FrozenSet
)

func kindOf(v value.Value) kinds { return 1 << v.Kind() }

// has reports whether v has one of the kinds.
func (k kinds) has(v value.Value) bool { return k&kindOf(v) != 0 }

// occurIn reports whether v, or a value at any depth in it, has one of the kinds.
func (k kinds) occurIn(v value.Value) bool {
	if k.has(v) {
		return true
	}
	return domain.HoldsValues(v.Kind()) && kinds(v.Kinds())&k != 0
}

// maxScanned is how many items chooseItem looks at, so that an edit of a long list stays cheap.
const maxScanned = 8

// chooseItem returns the index of a random item in which one of these kinds occurs, or -1.
func (m *Mutator) chooseItem(items []value.Value, wanted kinds) int {
	if len(items) == 0 {
		return -1
	}
	start := m.Intn(len(items))
	for step := range min(len(items), maxScanned) {
		i := (start + step) % len(items)
		if wanted.occurIn(items[i]) {
			return i
		}
	}
	return -1
}

// looksInside decides between v and the values in it. If v itself will do, a coin decides.
func (m *Mutator) looksInside(v value.Value, wanted kinds) bool {
	if !domain.HoldsValues(v.Kind()) || v == value.Omitted() {
		return false
	}
	return !wanted.has(v) || m.RandBool()
}

// partEdit gives a new value for a part whose place has this type, or noValue if it cannot.
type partEdit func(declared *value.Type, v value.Value) value.Value

// editPart changes a random part of the arguments that has one of these kinds, and reports whether it did.
func (m *Mutator) editPart(wanted kinds, edit partEdit) bool {
	i := m.chooseItem(m.Args, wanted)
	if i < 0 {
		return false
	}
	return m.setArg(i, m.editWithin(&m.Params[i], m.Args[i], wanted, edit))
}

// setArg changes an argument, and reports whether it did. The new one must be of its type, and no tree too deep.
func (m *Mutator) setArg(i int, edited value.Value) bool {
	if edited == noValue || edited == m.Args[i] {
		return false
	}
	isTooDeep := domain.HoldsTrees(&m.Params[i]) && edited.Depth() > domain.MaxTreeDepth
	if isTooDeep || !m.Params[i].Contains(edited) {
		return false
	}
	m.Args[i] = edited
	return true
}

// editWithin returns v with the edit made to it, or to one part of it. It returns noValue if it cannot.
func (m *Mutator) editWithin(declared *value.Type, v value.Value, wanted kinds, edit partEdit) value.Value {
	var items []value.Value
	if m.looksInside(v, wanted) && !domain.IsUndeclaredObject(declared, v) {
		items = v.Items()
	}
	i := m.chooseItem(items, wanted)
	if i < 0 {
		if !wanted.has(v) {
			return noValue
		}
		return edit(declared, v)
	}
	itemType := domain.AlternativeOf(declared, v).Part(i)
	items[i] = m.editWithin(itemType, items[i], wanted, edit)
	return withEditedItems(declared, v, items, i)
}

// withEditedItems returns v with its items, of which the one at index i has been edited, or else noValue.
func withEditedItems(declared *value.Type, v value.Value, items []value.Value, i int) value.Value {
	if items[i] == noValue {
		return noValue
	}
	edited := v.WithItems(items)
	if domain.IsUndeclaredObject(declared, edited) {
		return noValue
	}
	return edited
}

// partOf returns a random part of these items that has one of these kinds, or noValue.
func (m *Mutator) partOf(items []value.Value, wanted kinds) value.Value {
	i := m.chooseItem(items, wanted)
	if i < 0 {
		return noValue
	}
	item := items[i]
	if m.looksInside(item, wanted) {
		if inner := m.partOf(item.Items(), wanted); inner != noValue {
			return inner
		}
	}
	if !wanted.has(item) {
		return noValue
	}
	return item
}

// otherPart is partOf the arguments, but it tries a few times for a part that is not v.
func (m *Mutator) otherPart(v value.Value, wanted kinds) value.Value {
	for range 4 {
		if part := m.partOf(m.Args, wanted); part != v {
			return part
		}
	}
	return v
}
