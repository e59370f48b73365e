package boundary

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

// maxSlots bounds the slots of one signature. The shallowest are kept.
const maxSlots = 200

// slot is a place in the parameters' types. In dict[str, list[int]] there are four: the dict, a key, a list, an item.
type slot struct {
	arg int
	// path leads from the argument to the slot, whose type is of.
	path []hop
	of   *value.Type
	// isInAny is set if the slot is a form that a value of any type can take, or a part of such a form.
	isInAny bool
	// around has the recursive types that the slot lies in, the outermost first.
	around []*value.Recursion
}

// hop is a step from a container or an object to one of its parts.
type hop struct {
	container *value.Type
	part      int
}

// slotsOf returns the slots of some parameters, breadth first.
func slotsOf(params []value.Type) (slots []*slot) {
	for i := range params {
		slots = append(slots, &slot{arg: i, of: &params[i]})
	}
	for i := 0; i < len(slots) && len(slots) < maxSlots; i++ {
		slots = append(slots, slots[i].children()...)
	}
	return slices.DeleteFunc(slots, func(s *slot) bool { return domain.IsSingleton(s.of) || isCode(s.of) })
}

// children returns the alternatives of a union, or the parts of a container.
func (s *slot) children() (children []*slot) {
	switch {
	case domain.IsSingleton(s.of), isCode(s.of):
		return nil
	case domain.IsUnion(s.of):
		return s.alternatives()
	case !domain.HoldsValues(s.of.Kind):
		return nil
	}
	for part := range partCount(s.of) {
		path := append(slices.Clip(s.path), hop{container: s.of, part: part})
		child := *s
		child.path = path
		child.of = s.of.Part(part)
		children = append(children, &child)
	}
	return children
}

// alternatives returns a slot for each member of a union. A value of any type could hold containers without end, so
// its items are only taken to be atoms. So could a tree, of which only the root and its children have slots.
func (s *slot) alternatives() (slots []*slot) {
	around := s.around
	if r := s.of.Recursion; r != nil {
		first := slices.Index(around, r)
		if first >= 0 && slices.Contains(around[first+1:], r) {
			return nil
		}
		around = append(slices.Clip(around), r)
	}
	types := domain.Alternatives(s.of)
	if s.isInAny {
		types = domain.Atoms
	}
	isAny := domain.IsAny(s.of)
	for i := range types {
		isSameKind := func(other *slot) bool { return other.of.Kind == types[i].Kind }
		if isAny && slices.ContainsFunc(slots, isSameKind) {
			continue // It is listed twice only to be drawn more often.
		}
		alternative := slot{arg: s.arg, path: s.path, of: &types[i], isInAny: s.isInAny || isAny, around: around}
		slots = append(slots, &alternative)
	}
	return slots
}

// isCode reports whether a type describes what Python is to do, and not data. So does a list of statements.
func isCode(t *value.Type) bool {
	if t.Kind == value.List {
		t = t.Part(0)
		if len(t.Parts) > 0 && domain.IsUnion(t) {
			t = &t.Parts[0]
		}
		return t.Class == value.Statement
	}
	return slices.Contains([]string{value.Statement, value.Expression, value.Hostile, value.Function}, t.Class)
}

// partCount returns how many items make one entry of a container: the fields of a record, or a key and its value.
func partCount(t *value.Type) int {
	switch {
	case t.Fixed:
		return len(t.Parts)
	case t.Kind == value.Dict:
		return 2
	}
	return 1
}

// where returns the slots whose types meet a condition.
func where(slots []*slot, holds func(*value.Type) bool) []*slot {
	return slices.DeleteFunc(slices.Clone(slots), func(s *slot) bool { return !holds(s.of) })
}

// apply returns old with the edit made at the end of a path, in the last entry of each container on the way. Where
// old has another type than the path needs, as a member of a union may, a new value is drawn.
func (e *edit) apply(d *draw.Drawer, path []hop, old value.Value) value.Value {
	if len(path) == 0 {
		return e.replace(d, memberOf(d, e.slot.of, old))
	}
	container := path[0].container
	old = memberOf(d, container, old)
	items := old.Items()
	count := partCount(container)
	if len(items) == 0 {
		items = drawEntry(d, container)
	}
	if e.isAlone && container.MinLen <= 1 {
		items = items[len(items)-count:]
	}
	at := len(items) - count + path[0].part
	items[at] = e.apply(d, path[1:], items[at])
	if items[at] == noValue {
		return noValue
	}
	return old.WithItems(items)
}

// memberOf returns v if the type holds it, and otherwise draws a member.
func memberOf(d *draw.Drawer, t *value.Type, v value.Value) value.Value {
	if t.Contains(v) {
		return v
	}
	return d.Value(t, 0)
}

// drawEntry draws the items of one entry of a container.
func drawEntry(d *draw.Drawer, container *value.Type) []value.Value {
	items := make([]value.Value, partCount(container))
	for i := range items {
		items[i] = d.Value(container.Part(i), 2)
	}
	return items
}
