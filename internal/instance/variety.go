package instance

// This file notices valid instances that are far less varied than the drawn ones.
//
// Take the fields days and seconds, and the make option `lambda d, s: timedelta(d)`. Every instance that reads back has
// 0 seconds, and there are enough of those for a pass. Nothing else would show that seconds went untested.

import (
	"maps"
	"slices"
	"sync"

	"github.com/leandiff/leandiff/value"
)

// spread says how much some instances of one class differ.
type spread struct {
	// first has the fields of the first instance.
	first []value.Value
	// varies[i] is set once field i has had a second value.
	varies []bool
	// differ[i][j], for j < i, is set once fields i and j have differed in one instance.
	differ [][]bool
}

func newSpread(first []value.Value) *spread {
	s := &spread{first: first, varies: make([]bool, len(first))}
	for i := range first {
		s.differ = append(s.differ, make([]bool, i))
	}
	return s
}

func (s *spread) add(fields []value.Value) {
	for i, field := range fields {
		s.varies[i] = s.varies[i] || field != s.first[i]
		for j := range i {
			s.differ[i][j] = s.differ[i][j] || field != fields[j]
		}
	}
}

// spreads has one for the text of each class.
type spreads map[string]*spread

// add takes in the instances in a value, at any depth.
func (all spreads) add(v value.Value) {
	if v.Kinds()&(1<<value.Object) == 0 {
		return
	}
	items := v.Items()
	for _, item := range items {
		all.add(item)
	}
	if v.Kind() != value.Object {
		return
	}
	class := v.Class()
	if all[class] == nil {
		if _, isInstance := value.ParsePyclass(class); !isInstance {
			return
		}
		all[class] = newSpread(items[0].Items())
	}
	all[class].add(items[0].Items())
}

// variety compares the instances that were drawn with the valid ones that were given in their place.
type variety struct {
	mu           sync.Mutex
	drawn, valid spreads
}

func (v *variety) add(drawn, valid []value.Input) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.drawn == nil {
		v.drawn = spreads{}
		v.valid = spreads{}
	}
	for _, in := range drawn {
		v.drawn.add(in.Steps[0].Args)
	}
	for _, in := range valid {
		v.valid.add(in.Steps[0].Args)
	}
}

// Narrowing is what all the valid instances of a class had in common, though the drawn ones did not.
type Narrowing struct {
	// Class is its dotted name.
	Class string
	// Equations are such as "seconds = 0" and "stop = start".
	Equations []string
}

// Narrowings returns those of the instances that have been drawn so far, in the order of their classes' names.
func (m *Maker) Narrowings() (narrowings []Narrowing) {
	if m == nil {
		return nil
	}
	v := &m.variety
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, text := range slices.Sorted(maps.Keys(v.valid)) {
		class, _ := value.ParsePyclass(text)
		if equations := equationsOf(class.Fields, v.drawn[text], v.valid[text]); len(equations) > 0 {
			narrowings = append(narrowings, Narrowing{Class: class.Name, Equations: equations})
		}
	}
	return narrowings
}

func equationsOf(names []string, drawn, valid *spread) (equations []string) {
	if drawn == nil {
		return nil // Only another class has made them, as its fields.
	}
	for i, name := range names {
		if !valid.varies[i] {
			if drawn.varies[i] {
				equations = append(equations, name+" = "+valid.first[i].String())
			}
			continue
		}
		for j := range i {
			if drawn.differ[i][j] && !valid.differ[i][j] {
				equations = append(equations, name+" = "+names[j])
				break
			}
		}
	}
	return equations
}
