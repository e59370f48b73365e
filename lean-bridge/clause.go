package bridge

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// Clause is a conjunct of a statement, with its hypotheses. Its inputs have a value for each of Slots.
type Clause struct {
	Text string
	// NotRunnable, unless empty, says why it cannot be run.
	NotRunnable string
	// Slots name the variables that are drawn, and Params are their types. Variables name those of an assignment.
	Slots, Variables []string
	Params           []value.Type
	// IsGuarded is set if a hypothesis speaks of the variables alone, and Restates if it only says the model's definition again.
	IsGuarded, Restates bool

	model *Model
	index int
	// like has, for each slot, the model's argument whose Python type it is drawn as, or -1.
	like   []int
	calls  [][]pattern
	script []any
}

type clauseDescription struct {
	Text, NotRunnable   string
	Index               int
	Slots, Variables    []string
	Forms               []form
	Calls               [][]pattern
	IsGuarded, Restates bool
	Script              []any
}

// pattern is the library's Pattern: where the drawn values are in the argument of a call.
type pattern struct {
	Kind   string
	Slot   int
	Offset int64
	Parts  []pattern
}

// omitted is how the library writes a PyOptional that is left out.
var omitted = value.NewObject("<omitted>", value.NewNone())

func (m *Model) plainCall() *Clause {
	c := &Clause{model: m, Params: m.Params}
	for i := range m.Params {
		c.like = append(c.like, i)
	}
	return c
}

func (m *Model) newClause(d clauseDescription) *Clause {
	c := &Clause{
		Text: d.Text, NotRunnable: d.NotRunnable, Slots: d.Slots, Variables: d.Variables, IsGuarded: d.IsGuarded, Restates: d.Restates,
		model: m, index: d.Index, calls: d.Calls, script: d.Script,
	}
	for slot, f := range d.Forms {
		t, err := f.parameter()
		if err != nil {
			c.NotRunnable = fmt.Sprintf("%s %v", d.Slots[slot], err)
		}
		like := slices.IndexFunc(m.forms, func(other form) bool { return reflect.DeepEqual(f, other) })
		if like >= 0 {
			t = m.Unbounded[like]
		}
		for _, call := range d.Calls {
			if at := slices.IndexFunc(call, func(p pattern) bool { return p.Kind == "slot" && p.Slot == slot }); at >= 0 && reflect.DeepEqual(f, m.forms[at]) {
				like, t = at, m.Params[at]
			}
		}
		if t.Optional {
			t.Optional = false
			t = value.Type{Parts: []value.Type{t, t, {Kind: value.Object, Class: omitted.Class(), Parts: []value.Type{{Kind: value.None}}}}}
		}
		c.Params, c.like = append(c.Params, t), append(c.like, like)
	}
	return c
}

// IsTransparent reports whether Reaching finds every input on which the clause calls the model on given arguments.
func (c *Clause) IsTransparent() bool {
	var isComputed func(p pattern) bool
	isComputed = func(p pattern) bool { return p.Kind == "computed" || slices.ContainsFunc(p.Parts, isComputed) }
	return len(c.calls) > 0 && !slices.ContainsFunc(slices.Concat(c.calls...), isComputed)
}

// maxWays bounds the ways in which one call's arguments are taken apart.
const maxWays = 200

// Reaching returns values of the slots with which the clause may call the model on an input. A slot that is left open has no value.
func (c *Clause) Reaching(in value.Input) (ways [][]value.Value) {
	args := c.model.leanArguments(in)
	for _, call := range c.calls {
		own := [][]value.Value{make([]value.Value, len(c.Params))}
		for i, p := range call {
			own = c.match(p, args[i], own)
		}
		ways = append(ways, own...)
	}
	return ways
}

// Calling returns the inputs of the model in those calls of the clause whose arguments are its variables.
func (c *Clause) Calling(in value.Input) (inputs []value.Input) {
	drawn := in.Args()
	for _, call := range c.calls {
		var args []value.Value
		for i, p := range call {
			if p.Kind == "slot" && c.model.Params[i].Contains(drawn[p.Slot]) {
				args = append(args, drawn[p.Slot])
			}
		}
		if len(args) == len(call) {
			inputs = append(inputs, value.Call(args...))
		}
	}
	return inputs
}

// match returns each of some ways to fill the slots, with what a pattern adds if it can be v.
func (c *Clause) match(p pattern, v value.Value, ways [][]value.Value) (more [][]value.Value) {
	items, isSequence := elementsOf(v)
	list := func(items []value.Value) value.Value { return value.NewContainer(value.List, items...) }
	switch {
	case p.Kind == "slot":
		if v = c.forSlot(p.Slot, v); v == (value.Value{}) {
			return nil
		}
		for _, way := range ways {
			more = append(more, slices.Replace(slices.Clone(way), p.Slot, p.Slot+1, v))
		}
	case p.Kind == "plus" && v.Kind() == value.Int:
		return c.match(p.Parts[0], value.NewBigInt(new(big.Int).Sub(v.BigInt(), big.NewInt(p.Offset))), ways)
	case p.Kind == "negated" && v.Kind() == value.Int:
		return c.match(p.Parts[0], value.NewBigInt(new(big.Int).Neg(v.BigInt())), ways)
	case p.Kind == "reversed" && isSequence:
		slices.Reverse(items)
		return c.match(p.Parts[0], list(items), ways)
	case p.Kind == "cons" && len(items) > 0:
		return c.match(p.Parts[1], list(items[1:]), c.match(p.Parts[0], items[0], ways))
	case p.Kind == "append" && isSequence:
		for cut := 0; cut <= len(items) && len(more) < maxWays; cut++ {
			more = append(more, c.match(p.Parts[1], list(items[cut:]), c.match(p.Parts[0], list(items[:cut]), ways))...)
		}
	case p.Kind == "tuple" && len(items) == len(p.Parts):
		for i, part := range p.Parts {
			ways = c.match(part, items[i], ways)
		}
		return ways
	case p.Kind == "computed":
		// It may well be one of the variables, as the state that a `do` block starts from is.
		for slot := range c.Params {
			open := slices.DeleteFunc(slices.Clone(ways[:min(len(ways), maxWays)]), func(way []value.Value) bool { return way[slot] != value.Value{} })
			more = append(more, c.match(pattern{Kind: "slot", Slot: slot}, v, open)...)
		}
		return append(more, ways...)
	case p.Kind == "constant", p.Kind == "empty" && len(items) == 0:
		return ways
	}
	return more
}

// elementsOf returns the items of a container, or the code points of a text.
func elementsOf(v value.Value) (items []value.Value, isSequence bool) {
	if v.Kind() != value.Str && v.Kind() != value.Bytes {
		return v.Items(), v.Kind() == value.List || v.Kind() == value.Tuple
	}
	for _, r := range v.Runes() {
		items = append(items, value.NewInt(int64(r)))
	}
	return items, true
}

// forSlot returns a value of Lean's as a slot has it, or no value if the slot cannot.
func (c *Clause) forSlot(slot int, v value.Value) value.Value {
	t := &c.Params[slot]
	if like := c.like[slot]; like >= 0 && c.model.signature != nil && v != omitted {
		lean, _ := c.model.forms[like].parameter() // the model has it
		if v = recast(&lean, v); lean.Contains(v) {
			v = c.model.signature.ArgumentToPython(like, v)
		}
	} else {
		v = recast(t, v)
	}
	if !t.Contains(v) {
		return value.Value{}
	}
	return v
}

// recast returns code points as a text, or a text as code points, where a type wants the other.
func recast(t *value.Type, v value.Value) value.Value {
	items, isSequence := elementsOf(v)
	switch {
	case t.Contains(v):
	case t.Kind == value.Str || t.Kind == value.Bytes:
		if !isSequence {
			items = []value.Value{v}
		}
		var runes []rune
		for _, item := range items {
			if item.Kind() == value.Str {
				runes = append(runes, item.Runes()...)
			} else if n, ok := item.Int64(); ok && n >= 0 && n <= 0x10FFFF {
				runes = append(runes, rune(n))
			}
		}
		return value.NewText(t.Kind, "").WithRunes(runes)
	case t.Kind == value.List && isSequence:
		for i, item := range items {
			items[i] = recast(t.Part(0), item)
		}
		return value.NewContainer(value.List, items...)
	}
	return v
}
