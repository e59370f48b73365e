package object

import (
	"context"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// fieldsOf returns those of a state. One that is no structure is its own one field.
func fieldsOf(state value.Value) []value.Value {
	if state.Kind() == value.Tuple {
		return state.Items()
	}
	return []value.Value{state}
}

// withField returns a state with another value in one field.
func withField(state value.Value, index int, field value.Value) value.Value {
	if state.Kind() != value.Tuple {
		return field
	}
	fields := state.Items()
	fields[index] = field
	return state.WithItems(fields)
}

// holds reports whether a value is a state.
func (o *Object) holds(v value.Value) bool { return o.methods[0].model.Unbounded[0].Contains(v) }

// neighbours returns the states that have one field a step away: an item fewer at either end, or one more or less.
func (o *Object) neighbours(state value.Value) (states []value.Value) {
	for i, field := range fieldsOf(state) {
		for _, near := range stepsAway(field) {
			states = append(states, withField(state, i, near))
		}
	}
	return lists.Filter(lists.Distinct(states), o.holds)
}

func stepsAway(field value.Value) []value.Value {
	switch kind := field.Kind(); {
	case kind == value.Bool:
		return []value.Value{value.NewBool(!field.Bool())}
	case kind == value.Int:
		less, more := new(big.Int).Sub(field.BigInt(), big.NewInt(1)), new(big.Int).Add(field.BigInt(), big.NewInt(1))
		return []value.Value{value.NewBigInt(less), value.NewBigInt(more)}
	case kind == value.Tuple || kind == value.Object || field.Len() == 0:
		return nil
	case kind == value.Str || kind == value.Bytes:
		runes := field.Runes()
		return []value.Value{field.WithRunes(runes[:len(runes)-1]), field.WithRunes(runes[1:])}
	}
	items := field.Items()
	// A dict has two items for each unit of its length.
	unit := len(items) / field.Len()
	return []value.Value{field.WithItems(items[:len(items)-unit]), field.WithItems(items[unit:])}
}

// WrongStates returns results of a member's call that leave another state: the one before the call, a neighbour, one of
// the first that were reached, or the right one with one field taken from those. A nil Object returns none.
func (o *Object) WrongStates(call bridge.Call) (results []value.Result) {
	if !o.Has(call.Model) || !isValue(o.after(call)) {
		return nil
	}
	m, right := o.members[call.Model], o.after(call)
	if !m.IsMaker && !m.model.Stateful {
		return nil
	}
	donors := lists.Filter(append(o.unlikeStates(), o.before(call)), isValue)
	states := slices.Concat(donors, o.neighbours(right))
	for _, donor := range donors {
		for i, field := range lists.First(fieldsOf(donor), len(fieldsOf(right))) {
			states = append(states, withField(right, i, field))
		}
	}
	for _, state := range lists.Distinct(states) {
		if state != right && o.holds(state) {
			results = append(results, o.leaving(call, state).Result)
		}
	}
	return results
}

// unlikeStates returns a few of the first states, among which each field has up to three values.
func (o *Object) unlikeStates() (states []value.Value) {
	const valuesPerField, considered = 3, 200
	seen := map[int][]value.Value{}
	for _, s := range lists.First(o.reached, considered) {
		for i, field := range fieldsOf(s.path.state) {
			if len(seen[i]) < valuesPerField && !slices.Contains(seen[i], field) {
				seen[i] = append(seen[i], field)
				states = append(states, s.path.state)
			}
		}
	}
	return lists.Distinct(states)
}

// LeavesReached reports, for each pair, whether its wrong state is one that is reached, or the right one is not either.
func (o *Object) LeavesReached(ctx context.Context, pairs []Pair) ([]bool, error) {
	var unknown []value.Value
	for _, pair := range pairs {
		if wrong := o.after(pair.Wrong); isValue(wrong) && o.pathTo(wrong) == nil {
			unknown = append(unknown, wrong)
		}
	}
	err := o.seek(ctx, unknown)
	return lists.Map(pairs, func(pair Pair) bool {
		return o.pathTo(o.after(pair.Wrong)) != nil || o.pathTo(o.after(pair.Right)) == nil
	}), err
}

// Relabelling is a map of states that is its own inverse. If all members take and leave states under it, they are the
// same object in another representation. If only some do, those agree with each other and not with the rest.
type Relabelling struct {
	// Text completes the words "the model with".
	Text  string
	apply func(value.Value) value.Value
}

// Exchanging returns the relabelling that exchanges the two states of a pair.
func (o *Object) Exchanging(pair Pair) Relabelling {
	states := o.statesOf(pair)
	return Relabelling{
		Text: "the states " + states[0].String() + " and " + states[1].String() + " exchanged",
		apply: func(state value.Value) value.Value {
			if i := slices.Index(states[:], state); i >= 0 {
				return states[1-i]
			}
			return state
		},
	}
}

// Reversing is the relabelling that reverses each field which is a list.
var Reversing = Relabelling{
	Text: "every list in the state reversed",
	apply: func(state value.Value) value.Value {
		for i, field := range fieldsOf(state) {
			if items := field.Items(); field.Kind() == value.List {
				slices.Reverse(items)
				state = withField(state, i, field.WithItems(items))
			}
		}
		return state
	},
}

// Relabelled returns what gives the model's calls the answers of a copy in which some members take and leave
// relabelled states. That is safe for concurrent use.
func (o *Object) Relabelled(r Relabelling, models []int) Answerer {
	return func(ctx context.Context, calls []bridge.Call) ([]bridge.Call, error) {
		places := lists.Filter(lists.Indices(len(calls)), func(i int) bool {
			return slices.Contains(models, calls[i].Model)
		})
		answers, err := o.answer(ctx, lists.Map(places, func(i int) bridge.Call {
			if before := o.before(calls[i]); isValue(before) {
				return o.stepOf(calls[i]).on(r.apply(before))
			}
			return calls[i]
		}))
		changed := slices.Clone(calls)
		for j, answer := range answers {
			if !checker.IsAnswered(answer) {
				continue
			}
			call := &changed[places[j]]
			call.Result = answer.Result
			if after := o.after(answer); isValue(after) {
				*call = o.leaving(*call, r.apply(after))
			}
		}
		return changed, err
	}
}

// OnStatesOf returns values of a clause's variables in which one state is either of those that a pair leaves.
func (o *Object) OnStatesOf(clause *bridge.Clause, pair Pair) (partials []checker.Partial) {
	for _, slot := range clause.States {
		for _, state := range o.statesOf(pair) {
			partial := make(checker.Partial, len(clause.Params))
			partial[slot] = state
			partials = append(partials, partial)
		}
	}
	return partials
}
