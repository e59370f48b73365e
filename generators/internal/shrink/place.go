package shrink

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// place is a node in the tree of an input: the tuple of its arguments, an
// argument, or any part of one, down to a character.
type place struct {
	value value.Value
	// elements are what the value holds. A place that may not be edited inside has none.
	elements []value.Value
	// declared is the type that the place allows, and actual the alternative of it that the value has.
	// A character has the types of its text.
	declared, actual *value.Type
	// parent is nil at the root, and index is the place's among the parent's elements.
	parent *place
	index  int
}

// placesOf returns the places in a tuple of arguments, each before those inside it. So the root is first.
func placesOf(params []value.Type, args value.Value) []*place {
	root := &place{value: args, declared: &value.Type{Kind: value.Tuple, Fixed: true, Parts: params}}
	return appendPlaces(nil, root)
}

func appendPlaces(places []*place, p *place) []*place {
	p.actual = domain.AlternativeOf(p.declared, p.value)
	places = append(places, p)
	if p.isChar() || domain.IsSingleton(p.actual) || domain.IsUndeclaredObject(p.declared, p.value) {
		return places
	}
	p.elements = domain.Elements(p.value)
	for i, element := range p.elements {
		declared := p.actual
		if !p.isText() {
			declared = p.actual.Part(i)
		}
		places = appendPlaces(places, &place{value: element, declared: declared, parent: p, index: i})
	}
	return places
}

func (p *place) isText() bool { return domain.IsText(p.value.Kind()) }

func (p *place) isChar() bool { return p.parent != nil && p.parent.isText() }

func (p *place) isInt() bool { return p.value.Kind() == value.Int && !p.isChar() }

// isScalar reports whether the place holds a number, a character or a bool.
func (p *place) isScalar() bool {
	kind := p.value.Kind()
	return kind == value.Int || kind == value.Float || kind == value.Bool
}

// isSequence reports whether the place holds a text or container whose length may change.
func (p *place) isSequence() bool {
	kind := p.value.Kind()
	hasLength := kind >= value.Str && kind != value.Object
	return hasLength && !p.actual.Fixed && !domain.IsSingleton(p.actual)
}

// isFlat reports whether the place holds a sequence from which any one element may go. A dict's go in pairs.
func (p *place) isFlat() bool { return p.isSequence() && p.value.Kind() != value.Dict }

// isRemovable reports whether the place is an element of a flat sequence.
func (p *place) isRemovable() bool { return p.parent != nil && p.parent.isFlat() }

// stride returns how many elements make one entry of a sequence.
func (p *place) stride() int {
	if p.value.Kind() == value.Dict {
		return 2
	}
	return 1
}

// isWithin reports whether p is outer, or inside it.
func (p *place) isWithin(outer *place) bool {
	for ; p != nil; p = p.parent {
		if p == outer {
			return true
		}
	}
	return false
}

// holding returns the place's value with other elements. If those would take
// an object out of its type, it returns the value as it is.
func (p *place) holding(elements []value.Value) value.Value {
	if p.value.Kind() != value.Object {
		return domain.Assemble(p.value.Kind(), elements)
	}
	edited := p.value.WithItems(elements)
	if domain.IsUndeclaredObject(p.declared, edited) {
		return p.value
	}
	return edited
}

// without returns the place's value without a range of its elements.
func (p *place) without(from, to int) value.Value {
	return p.holding(slices.Concat(p.elements[:from], p.elements[to:]))
}

// argsWith returns the tuple of arguments with another value in this place. It is apply for one edit, and faster.
func (p *place) argsWith(v value.Value) value.Value {
	for ; p.parent != nil; p = p.parent {
		elements := slices.Clone(p.parent.elements)
		elements[p.index] = v
		v = p.parent.holding(elements)
	}
	return v
}

// edit is a new value for a place.
type edit struct {
	place *place
	value value.Value
}

// removed is the value of an edit that takes an element out.
var removed value.Value

func (p *place) set(v value.Value) edit { return edit{place: p, value: v} }

// remove returns the edit that takes out a place which isRemovable.
func (p *place) remove() edit { return p.set(removed) }

// apply returns the tuple of arguments after one or more edits. An edit hides any inside its place.
func apply(edits ...edit) value.Value {
	r := rebuilder{replaced: map[*place]value.Value{}, editedChildren: map[*place][]*place{}}
	var root *place
	for _, e := range edits {
		root = r.add(e)
	}
	return r.rebuild(root)
}

// rebuilder makes anew only the places that lie on a path from the root to an edit.
type rebuilder struct {
	replaced       map[*place]value.Value
	editedChildren map[*place][]*place
}

// add notes an edit and the path to it, and returns the root.
func (r rebuilder) add(e edit) *place {
	r.replaced[e.place] = e.value
	p := e.place
	for ; p.parent != nil; p = p.parent {
		// Edits mostly come in order, so only the last child is checked. One that is noted twice does no harm.
		noted := r.editedChildren[p.parent]
		if len(noted) == 0 || noted[len(noted)-1] != p {
			r.editedChildren[p.parent] = append(noted, p)
		}
	}
	return p
}

func (r rebuilder) rebuild(p *place) value.Value {
	if v, ok := r.replaced[p]; ok {
		return v
	}
	elements := slices.Clone(p.elements)
	for _, child := range r.editedChildren[p] {
		elements[child.index] = r.rebuild(child)
	}
	elements = slices.DeleteFunc(elements, func(v value.Value) bool { return v == removed })
	return p.holding(elements)
}
