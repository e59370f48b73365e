package bridge

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// Clause is a conjunct of a statement, with its hypotheses. Its inputs have a value for each of Slots.
//
// The statement ∀ n, 0 ≤ f n ∧ f (-n) = f n, for example, has two clauses. Each has the one slot n.
type Clause struct {
	Text string
	// NotRunnable, unless empty, says why it cannot be run.
	NotRunnable string
	// Slots name the variables that are drawn, and Params are their types. Variables name those of an assignment.
	Slots, Variables []string
	Params           []value.Type
	// IsGuarded is set if a hypothesis speaks of the variables alone, and does not give their values.
	IsGuarded bool
	// Restates is set if it only says the model's definition again.
	Restates bool
	// HasAliases is set if a model's types may hold more than its Python outcome shows. See StandIn.TriesAliases.
	HasAliases bool

	model *Model
	// index is the clause's number in the host.
	index int
	// unbounded are Params without the bounds that the model's domain implies.
	unbounded []value.Type
	// drawnAs has, for each slot, the index of the model's argument whose Python type it has, or noArgument.
	drawnAs []int
	// calls has, for each call of the model in the clause, a pattern for each argument.
	calls [][]pattern
	// script has the tactics that lead from the statement to the clause's conclusion. A string is Lean text, a number
	// is the index of a variable whose value goes there, and nil is the place for the proof of a hypothesis.
	script []any
}

const (
	// plainCallIndex is the number that the library gives to Proofs.Call.
	plainCallIndex = 0
	// noArgument marks a slot whose Lean type no argument of the model has.
	noArgument = -1
)

// plainCall returns the clause that only calls the model. Its slots are the model's arguments.
func (m *Model) plainCall() *Clause {
	c := &Clause{Params: m.Params, model: m, index: plainCallIndex}
	for i := range m.Params {
		c.drawnAs = append(c.drawnAs, i)
	}
	return c
}

func (m *Model) newClause(d clauseDescription) *Clause {
	c := &Clause{
		Text:        d.Text,
		NotRunnable: d.NotRunnable,
		Slots:       d.Slots,
		Variables:   d.Variables,
		IsGuarded:   d.IsGuarded,
		Restates:    d.Restates,
		HasAliases:  d.HasAliases,
		model:       m,
		index:       d.Index,
		calls:       d.Calls,
		script:      d.Script,
	}
	for slot, f := range d.Forms {
		t, err := f.parameter()
		if err != nil {
			c.NotRunnable = fmt.Sprintf("%s %v", d.Slots[slot], err)
		}
		argument, isPassed := c.argumentLike(slot, f)
		if argument != noArgument {
			t = m.Unbounded[argument]
		}
		c.unbounded = append(c.unbounded, slotType(t))
		if isPassed {
			t = m.Params[argument]
		}
		c.Params = append(c.Params, slotType(t))
		c.drawnAs = append(c.drawnAs, argument)
	}
	return c
}

// argumentLike returns the argument of the model whose Python type suits a slot, or noArgument.
//
// The best is one that the slot is passed as: the bounds of the domain then apply to the slot too. Failing that, it is
// the first with the same Lean type, so that a List Nat which the signature calls bytes is drawn as bytes.
func (c *Clause) argumentLike(slot int, f form) (argument int, isPassed bool) {
	hasSameForm := func(other form) bool { return reflect.DeepEqual(f, other) }
	isSlot := func(p pattern) bool { return p.Kind == "slot" && p.Slot == slot }
	for _, call := range slices.Backward(c.calls) {
		position := slices.IndexFunc(call, isSlot)
		if position >= 0 && hasSameForm(c.model.forms[position]) {
			return position, true
		}
	}
	return slices.IndexFunc(c.model.forms, hasSameForm), false
}

// slotType returns the type of a slot, given that of an argument. A slot cannot be left out as a PyOptional argument
// can, so one of its values in three is drawn as omitted.
func slotType(t value.Type) value.Type {
	if !t.Optional {
		return t
	}
	t.Optional = false
	omittedType := value.Type{Kind: value.Object, Class: omitted.Class(), Parts: []value.Type{{Kind: value.None}}}
	return eitherType(t, t, omittedType)
}

// IsTransparent reports whether Reaching finds every input on which the clause calls the model on given arguments.
func (c *Clause) IsTransparent() bool {
	patterns := slices.Concat(c.calls...)
	return len(c.calls) > 0 && !slices.ContainsFunc(patterns, pattern.hasComputedPart)
}

// Reaching returns values of the slots with which the clause may call the model on an input. A slot that is left open
// has no value.
func (c *Clause) Reaching(in value.Input) (ways [][]value.Value) {
	args := c.model.argumentsToLean(in)
	for _, call := range c.calls {
		allOpen := make(binding, len(c.Params))
		ways = append(ways, c.matchEach(call, args, []binding{allOpen})...)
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

// inputToLean returns the tuple of the slots' values, as the host reads it.
func (c *Clause) inputToLean(in value.Input) value.Value {
	if c.index == plainCallIndex {
		return newTuple(c.model.argumentsToLean(in)...)
	}
	if c.model.signature == nil {
		return in.Steps[0].Args
	}
	drawn := in.Args()
	for slot, argument := range c.drawnAs {
		if argument != noArgument && drawn[slot] != omitted {
			drawn[slot] = c.model.signature.ArgumentToLean(argument, drawn[slot])
		}
	}
	return newTuple(drawn...)
}
