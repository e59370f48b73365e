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
	// States are the slots whose values are states of the object that the statement is about.
	States []int

	// model is the one that Reaching, Calling and IsTransparent speak of.
	model *Model
	// index is the clause's number in the host.
	index int
	// isPlain is set if it only calls the model.
	isPlain bool
	// unbounded are Params without the bounds that the model's domain implies.
	unbounded []value.Type
	// drawnAs has, for each slot, the argument whose Python type it has.
	drawnAs []argument
	// calls has the calls of the audited model in the clause, or those of its object's members.
	calls []callPattern
	// script has the tactics that lead from the statement to the clause's conclusion. A string is Lean text, a number
	// is the index of a variable whose value goes there, and nil is the place for the proof of a hypothesis.
	script []any
}

// argument is one that a model takes. The zero argument marks a slot whose Lean type no argument has.
type argument struct {
	model    *Model
	position int
}

// isConverted reports whether Python's values of it are not Lean's as they are.
func (a argument) isConverted() bool { return a.model != nil && a.model.signature != nil }

// callPattern is a call in a clause, with a pattern for each argument.
type callPattern struct {
	model *Model
	args  []pattern
}

// plainCall returns the clause that only calls the model. Its slots are the model's arguments.
func (m *Model) plainCall() *Clause {
	c := &Clause{Params: m.Params, model: m, isPlain: true}
	for i := range m.Params {
		c.drawnAs = append(c.drawnAs, argument{model: m, position: i})
	}
	return c
}

// newClause returns a clause about some subjects, which are one model or the members of one object.
func newClause(d clauseDescription, subjects ...*Model) *Clause {
	c := &Clause{
		Text:        d.Text,
		NotRunnable: d.NotRunnable,
		Slots:       d.Slots,
		Variables:   d.Variables,
		IsGuarded:   d.IsGuarded,
		Restates:    d.Restates,
		HasAliases:  d.HasAliases,
		States:      d.States,
		model:       subjects[0],
		index:       d.Index,
		script:      d.Script,
	}
	for i, args := range d.Calls {
		call := callPattern{model: subjects[0], args: args}
		if i < len(d.Subjects) {
			call.model = subjects[d.Subjects[i]]
		}
		c.calls = append(c.calls, call)
	}
	for slot, f := range d.Forms {
		t, err := f.parameter()
		if err != nil {
			c.NotRunnable = fmt.Sprintf("%s %v", d.Slots[slot], err)
		}
		like, isPassed := c.argumentLike(slot, f, subjects)
		if like.model != nil {
			t = like.model.Unbounded[like.position]
		}
		c.unbounded = append(c.unbounded, slotType(t))
		// A number of steps is mostly passed as n + 1, and has its bound all the same.
		isSteps := like.model != nil && like.model.Lazy && like.position == 0
		if isPassed || isSteps {
			t = like.model.Params[like.position]
		}
		c.Params = append(c.Params, slotType(t))
		c.drawnAs = append(c.drawnAs, like)
	}
	return c
}

// argumentLike returns the argument of a subject whose Python type suits a slot, or the zero argument.
//
// The best is one that the slot is passed as: the bounds of the domain then apply to the slot too. Failing that, it is
// the first with the same Lean type, so that a List Nat which the signature calls bytes is drawn as bytes.
func (c *Clause) argumentLike(slot int, f form, subjects []*Model) (like argument, isPassed bool) {
	if slices.Contains(c.States, slot) {
		return argument{}, false // One method's domain does not bound the states that the others reach.
	}
	hasSameForm := func(other form) bool { return reflect.DeepEqual(f, other) }
	isSlot := func(p pattern) bool { return p.Kind == "slot" && p.Slot == slot }
	for _, call := range slices.Backward(c.calls) {
		position := slices.IndexFunc(call.args, isSlot)
		if position >= 0 && hasSameForm(call.model.forms[position]) {
			return argument{model: call.model, position: position}, true
		}
	}
	for _, m := range subjects {
		if position := slices.IndexFunc(m.forms, hasSameForm); position >= 0 {
			return argument{model: m, position: position}, false
		}
	}
	return argument{}, false
}

// slotType returns the type of a slot, given that of an argument. A slot cannot be left out as a PyOptional argument
// can, so one of its values in three is drawn as omitted.
func slotType(t value.Type) value.Type {
	if !t.Optional && !t.Omissible {
		return t
	}
	t.Optional, t.Omissible, t.OmittedWith = false, false, 0
	omittedType := value.Type{Kind: value.Object, Class: omitted.Class(), Parts: []value.Type{{Kind: value.None}}}
	return eitherType(t, t, omittedType)
}

// About returns the clause with Reaching, Calling and IsTransparent speaking of a member of its object.
func (c *Clause) About(member *Model) *Clause {
	about := *c
	about.model = member
	return &about
}

// Mentions reports whether a call of a member is in sight in the clause.
func (c *Clause) Mentions(member *Model) bool { return len(c.About(member).ownCalls()) > 0 }

// ownCalls returns the patterns of the arguments in each call of the model.
func (c *Clause) ownCalls() (calls [][]pattern) {
	for _, call := range c.calls {
		if call.model == c.model {
			calls = append(calls, call.args)
		}
	}
	return calls
}

// IsTransparent reports whether Reaching finds every input on which the clause calls the model on given arguments.
// It does not count a state that FollowsCall.
func (c *Clause) IsTransparent() bool {
	calls := c.ownCalls()
	return len(calls) > 0 && !slices.ContainsFunc(slices.Concat(calls...), pattern.hasComputedPart)
}

// FollowsCall reports whether the clause calls a method on a state that another call may have left.
func (c *Clause) FollowsCall() bool {
	return slices.ContainsFunc(slices.Concat(c.ownCalls()...), func(p pattern) bool { return p.Kind == "reached" })
}

// Reaching returns values of the slots with which the clause may call the model on an input. A slot that is left open
// has no value.
func (c *Clause) Reaching(in value.Input) (ways [][]value.Value) {
	args := c.model.argumentsToLean(in)
	for _, call := range c.ownCalls() {
		allOpen := make(binding, len(c.Params))
		ways = append(ways, c.matchEach(call, args, []binding{allOpen})...)
	}
	return ways
}

// Calling returns the inputs of the model in those calls of the clause whose arguments are its variables.
func (c *Clause) Calling(in value.Input) (inputs []value.Input) {
	drawn := in.Args()
	for _, call := range c.ownCalls() {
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
	if c.isPlain {
		return newTuple(c.model.argumentsToLean(in)...)
	}
	if !slices.ContainsFunc(c.drawnAs, argument.isConverted) {
		return in.Steps[0].Args
	}
	drawn := in.Args()
	for slot, like := range c.drawnAs {
		if like.isConverted() && drawn[slot] != omitted {
			drawn[slot] = like.model.signature.ArgumentToLean(like.position, drawn[slot])
		}
	}
	return newTuple(drawn...)
}
