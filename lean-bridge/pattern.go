package bridge

import (
	"math/big"
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

// This file runs a clause's calls backwards: given an input of the model, it finds values of the slots that lead there.
// It is pattern matching with several answers. Say that a clause calls f (xs ++ ys) (n + 1), and that the input is
// ([7], 5). The first pattern gives two bindings, xs = [] with ys = [7], and xs = [7] with ys = []. The second adds
// n = 4 to each.
//
// A binding is only a candidate, which the audit then runs. So a constant matches any value, and a slot that occurs
// twice takes its last value.

// pattern says how an argument of a call is made from a clause's slots. It is the library's Pattern.
type pattern struct {
	// Kind is one of these:
	//
	//	slot      the value of Slot
	//	plus      Parts[0] + Offset
	//	negated   -Parts[0]
	//	reversed  Parts[0].reverse
	//	cons      Parts[0] :: Parts[1]
	//	append    Parts[0] ++ Parts[1]
	//	tuple     the tuple of Parts
	//	dict      the dict of the pairs in Parts[0]
	//	empty     []
	//	constant  a term with no slot in it
	//	reached   an object's state that another call may have left
	//	computed  any other term, which cannot be run backwards
	Kind   string
	Slot   int
	Offset int64
	Parts  []pattern
}

func (p pattern) hasComputedPart() bool {
	return p.Kind == "computed" || slices.ContainsFunc(p.Parts, pattern.hasComputedPart)
}

// binding has a value for each slot of a clause, or no value for one that is still open.
type binding = []value.Value

// maxBindings bounds the bindings that one pattern adds. Each ++ multiplies them by the length of its list.
const maxBindings = 200

// match extends each of some bindings in every way that makes a pattern equal v. It returns none if there is no way.
func (c *Clause) match(p pattern, v value.Value, bindings []binding) []binding {
	isInt := v.Kind() == value.Int
	items, isSequence := elementsOf(v)
	switch {
	case p.Kind == "slot":
		return c.bind(p.Slot, v, bindings)
	case p.Kind == "plus" && isInt:
		difference := new(big.Int).Sub(v.BigInt(), big.NewInt(p.Offset))
		return c.match(p.Parts[0], value.NewBigInt(difference), bindings)
	case p.Kind == "negated" && isInt:
		negated := new(big.Int).Neg(v.BigInt())
		return c.match(p.Parts[0], value.NewBigInt(negated), bindings)
	case p.Kind == "reversed" && isSequence:
		slices.Reverse(items)
		return c.match(p.Parts[0], newList(items...), bindings)
	case p.Kind == "cons" && len(items) > 0:
		headAndTail := []value.Value{items[0], newList(items[1:]...)}
		return c.matchEach(p.Parts, headAndTail, bindings)
	case p.Kind == "append" && isSequence:
		return c.matchAppend(p, items, bindings)
	case p.Kind == "tuple" && len(items) == len(p.Parts):
		return c.matchEach(p.Parts, items, bindings)
	case p.Kind == "dict" && v.Kind() == value.Dict:
		var pairs []value.Value
		for pair := range slices.Chunk(items, 2) {
			pairs = append(pairs, newTuple(pair...))
		}
		return c.match(p.Parts[0], newList(pairs...), bindings)
	case p.Kind == "empty" && len(items) == 0:
		return bindings
	case p.Kind == "constant":
		return bindings
	case p.Kind == "computed", p.Kind == "reached":
		return c.matchComputed(v, bindings)
	}
	return nil
}

// matchEach matches each of some patterns with the value at the same index.
func (c *Clause) matchEach(patterns []pattern, values []value.Value, bindings []binding) []binding {
	for i, p := range patterns {
		bindings = c.match(p, values[i], bindings)
	}
	return bindings
}

// matchAppend tries each place at which a list can be cut in two.
func (c *Clause) matchAppend(p pattern, items []value.Value, bindings []binding) []binding {
	var extended []binding
	for cut := 0; cut <= len(items) && len(extended) < maxBindings; cut++ {
		halves := []value.Value{newList(items[:cut]...), newList(items[cut:]...)}
		extended = append(extended, c.matchEach(p.Parts, halves, bindings)...)
	}
	return extended
}

// matchComputed guesses. The term may well equal one of the open slots, as the state that a `do` block starts from
// does. So each of those is tried, and then the bindings as they are.
func (c *Clause) matchComputed(v value.Value, bindings []binding) []binding {
	considered := bindings[:min(len(bindings), maxBindings)]
	var extended []binding
	for slot := range c.Params {
		var open []binding
		for _, b := range considered {
			if !isValue(b[slot]) {
				open = append(open, b)
			}
		}
		extended = append(extended, c.bind(slot, v, open)...)
	}
	return append(extended, bindings...)
}

// bind returns a copy of each binding with one of Lean's values in a slot, or none if the slot cannot hold it.
func (c *Clause) bind(slot int, v value.Value, bindings []binding) []binding {
	v = c.slotToPython(slot, v)
	if !c.Params[slot].Contains(v) {
		return nil
	}
	var extended []binding
	for _, b := range bindings {
		b = slices.Clone(b)
		b[slot] = v
		extended = append(extended, b)
	}
	return extended
}

// slotToPython converts one of Lean's values to the type that a slot is drawn as, as far as it can.
func (c *Clause) slotToPython(slot int, v value.Value) value.Value {
	like := c.drawnAs[slot]
	if !like.isConverted() || v == omitted {
		return recast(&c.Params[slot], v)
	}
	leanType, _ := like.model.forms[like.position].parameter() // newModel has done this without an error.
	v = recast(&leanType, v)
	if !leanType.Contains(v) {
		return v
	}
	return like.model.signature.ArgumentToPython(like.position, v)
}

// elementsOf returns the items of a container, or the code points of a text. It reports whether they have an order.
func elementsOf(v value.Value) (items []value.Value, isSequence bool) {
	switch v.Kind() {
	case value.Str, value.Bytes:
		for _, r := range v.Runes() {
			items = append(items, value.NewInt(int64(r)))
		}
		return items, true
	case value.List, value.Tuple:
		return v.Items(), true
	}
	return v.Items(), false
}

// recast returns code points as a text, or a text as code points, where a type wants the other. Matching takes every
// sequence apart as a list, and this puts the parts together again.
func recast(t *value.Type, v value.Value) value.Value {
	if t.Contains(v) {
		return v
	}
	items, isSequence := elementsOf(v)
	switch {
	case t.Kind == value.Str || t.Kind == value.Bytes:
		if !isSequence {
			items = []value.Value{v} // It may be the code point of a Char.
		}
		return value.NewText(t.Kind, "").WithRunes(codePointsIn(items))
	case t.Kind == value.List && isSequence:
		for i, item := range items {
			items[i] = recast(t.Part(0), item)
		}
		return newList(items...)
	}
	return v
}

// codePointsIn returns the code points of those items that are texts or code points.
func codePointsIn(items []value.Value) []rune {
	var runes []rune
	for _, item := range items {
		switch item.Kind() {
		case value.Str:
			runes = append(runes, item.Runes()...)
		case value.Int:
			if n, ok := item.Int64(); ok && 0 <= n && n <= unicode.MaxRune {
				runes = append(runes, rune(n))
			}
		}
	}
	return runes
}
