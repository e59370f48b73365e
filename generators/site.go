package generators

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

func isText(kind value.Kind) bool { return kind == value.Str || kind == value.Bytes }

// elements returns what a value holds. A text holds its code points, as ints.
func elements(v value.Value) []value.Value {
	if !isText(v.Kind()) {
		return v.Items()
	}
	runes := v.Runes()
	items := make([]value.Value, len(runes))
	for i, r := range runes {
		items[i] = value.NewInt(int64(r))
	}
	return items
}

// assemble returns the text or container that has these elements.
func assemble(kind value.Kind, items []value.Value) value.Value {
	if !isText(kind) {
		return value.NewContainer(kind, items...)
	}
	runes := make([]rune, len(items))
	for i, item := range items {
		n, _ := item.Int64()
		runes[i] = rune(n)
	}
	return emptyTexts[kind].WithRunes(runes)
}

// site is a place in an input: the tuple of its arguments, an argument, or any
// part of one, down to a character.
type site struct {
	value value.Value
	// declared is the type that the place allows, and actual the alternative of it that the value has.
	declared, actual *value.Type
	parent           *site
	index            int // among the parent's items
	items            []value.Value
}

// sitesOf returns the places in an input, each before those inside it.
func sitesOf(params []value.Type, args value.Value) []*site {
	root := &value.Type{Kind: value.Tuple, Fixed: true, Parts: params}
	return appendSites(nil, &site{value: args, declared: root})
}

func appendSites(sites []*site, s *site) []*site {
	s.actual = alternativeOf(s.declared, s.value)
	sites = append(sites, s)
	if s.isChar() || s.actual.Only != (value.Value{}) || isUndeclaredObject(s.declared, s.value) {
		return sites
	}
	s.items = elements(s.value)
	for i, item := range s.items {
		declared := s.actual
		if !isText(s.value.Kind()) {
			declared = s.actual.Part(i)
		}
		sites = appendSites(sites, &site{value: item, declared: declared, parent: s, index: i})
	}
	return sites
}

// alternativeOf returns the alternative of a union that holds v, or else t.
func alternativeOf(t *value.Type, v value.Value) *value.Type {
	if t.Kind != value.Invalid {
		return t
	}
	choices := alternatives(t)
	for i := range choices {
		if choices[i].Contains(v) {
			return alternativeOf(&choices[i], v)
		}
	}
	return &value.Type{}
}

// isUndeclaredObject reports whether v is an object that no object type among the alternatives of t describes.
// The type of any value holds such an object, but does not say which of its fields may change.
func isUndeclaredObject(t *value.Type, v value.Value) bool {
	if v.Kind() != value.Object {
		return false
	}
	actual := alternativeOf(t, v)
	return actual.Kind != value.Object || !actual.Contains(v)
}

func (s *site) isChar() bool { return s.parent != nil && isText(s.parent.value.Kind()) }

func (s *site) isInt() bool { return s.value.Kind() == value.Int && !s.isChar() }

// isScalar reports whether the place holds a number, a character or a bool.
func (s *site) isScalar() bool {
	kind := s.value.Kind()
	return kind == value.Int || kind == value.Float || kind == value.Bool
}

// stride returns how many items make one entry of a text or container whose
// length may change, and 0 for any other place.
func (s *site) stride() int {
	switch kind := s.value.Kind(); {
	case kind < value.Str || kind == value.Object || s.actual.Fixed || s.actual.Only != value.Value{}:
		return 0
	case kind == value.Dict:
		return 2
	}
	return 1
}

// holding returns the place's value with other items.
func (s *site) holding(items []value.Value) value.Value {
	if s.value.Kind() == value.Object {
		edited := s.value.WithItems(items)
		if isUndeclaredObject(s.declared, edited) {
			return s.value
		}
		return edited
	}
	return assemble(s.value.Kind(), items)
}

// without returns the place's value without some of its items.
func (s *site) without(from, to int) value.Value {
	return s.holding(slices.Concat(s.items[:from], s.items[to:]))
}

// within reports whether s is outer, or inside it.
func (s *site) within(outer *site) bool {
	for ; s != nil; s = s.parent {
		if s == outer {
			return true
		}
	}
	return false
}

// edit is a new value for a place. Among several, no value at all removes an item.
type edit struct {
	site  *site
	value value.Value
}

// with returns the arguments with another value in this place.
func (s *site) with(v value.Value) value.Value {
	for ; s.parent != nil; s = s.parent {
		items := slices.Clone(s.parent.items)
		items[s.index] = v
		v = s.parent.holding(items)
	}
	return v
}

// apply returns the arguments after several edits. An edit hides any inside its place.
func apply(edits ...edit) value.Value {
	replaced, inside := map[*site]value.Value{}, map[*site][]*site{}
	var root *site
	for _, e := range edits {
		replaced[e.site] = e.value
		for root = e.site; root.parent != nil; root = root.parent {
			if siblings := inside[root.parent]; len(siblings) == 0 || siblings[len(siblings)-1] != root {
				inside[root.parent] = append(siblings, root)
			}
		}
	}
	var rebuild func(s *site) value.Value
	rebuild = func(s *site) value.Value {
		if v, ok := replaced[s]; ok {
			return v
		}
		items := slices.Clone(s.items)
		for _, child := range inside[s] {
			items[child.index] = rebuild(child)
		}
		return s.holding(slices.DeleteFunc(items, func(v value.Value) bool { return v == value.Value{} }))
	}
	return rebuild(root)
}
