package object

import (
	"context"
	"math/big"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/audit/checker"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// The members of a stack. Its state has its items, and a count of pushes that no method shows.
const (
	makeEmpty = iota + 1
	push
	pop
	length
)

func number(n int) value.Value { return value.NewInt(int64(n)) }

func stack(pushes int, items ...int) value.Value {
	var values []value.Value
	for _, item := range items {
		values = append(values, number(item))
	}
	return value.NewContainer(value.Tuple, value.NewContainer(value.List, values...), number(pushes))
}

// stackRunner answers the plain calls of the members.
type stackRunner struct {
	checker.Runner
	members []bridge.Member
}

func (r stackRunner) Check(_ context.Context, cases []bridge.Case, _ value.Request) (checks []bridge.Check, _ error) {
	for _, c := range cases {
		i := slices.IndexFunc(r.members, func(m bridge.Member) bool { return m.Call == c.Clause })
		checks = append(checks, bridge.Check{
			Status: value.Returned, Calls: []bridge.Call{callOf(r.members[i].Model, c.Input.Args()...)},
		})
	}
	return checks, nil
}

func callOf(model int, args ...value.Value) bridge.Call {
	call := bridge.Call{Model: model, Input: value.Call(args...)}
	call.Result = value.Result{Status: value.Returned, Value: value.NewNone()}
	if model == makeEmpty {
		call.Result.Value = stack(0)
		return call
	}
	list, pushes := args[0].Items()[0], args[0].Items()[1]
	items := list.Items()
	leave := func(items []value.Value, pushes value.Value) {
		state := value.NewContainer(value.Tuple, list.WithItems(items), pushes)
		call.Result.After = withState(call.Input, state).Steps[0].Args
	}
	switch {
	case model == length:
		call.Result.Value = number(len(items))
	case model == push:
		leave(append(items, args[1]), value.NewBigInt(new(big.Int).Add(pushes.BigInt(), big.NewInt(1))))
	case len(items) == 0:
		call.Result = value.Result{Status: value.Raised, Exception: value.Exception{Class: "IndexError"}}
	default:
		call.Result.Value = items[len(items)-1]
		leave(items[:len(items)-1], pushes)
	}
	return call
}

// newStack returns the object once its small states have been searched.
func newStack(t *testing.T) *Object {
	t.Helper()
	item := value.Type{Kind: value.Int}
	state := value.Type{Kind: value.Tuple, Fixed: true, Parts: []value.Type{
		{Kind: value.List, Parts: []value.Type{item}}, {Kind: value.Int, Min: new(big.Int)},
	}}
	method := func(isStateful bool, params ...value.Type) *bridge.Model {
		return &bridge.Model{Stateful: isStateful, Params: params, Unbounded: params}
	}
	proofs := &bridge.Proofs{
		Models: []*bridge.Model{{}, {}, method(true, state, item), method(true, state), method(false, state)},
	}
	for model := makeEmpty; model <= length; model++ {
		member := bridge.Member{Model: model, Call: &bridge.Clause{}, IsMaker: model == makeEmpty}
		proofs.Members = append(proofs.Members, member)
	}
	o := New(checker.Checker{Proofs: proofs, Runner: stackRunner{members: proofs.Members}})
	if _, err := o.searchSmall(t.Context()); err != nil {
		t.Fatal(err)
	}
	o.chooseProbes(nil)
	return o
}

func TestOnlyAStateThatSomeSequenceShowsIsWrong(t *testing.T) {
	o := newStack(t)
	right := callOf(push, stack(3, 1, 2, 3), number(4))
	for _, test := range []struct {
		name  string
		state value.Value
		// steps is how many later calls show it, or 0 if none do.
		steps int
	}{
		{name: "unchanged", state: stack(3, 1, 2, 3), steps: 1},
		{name: "another top", state: stack(4, 1, 2, 3, 5), steps: 1},
		{name: "another bottom", state: stack(4, 0, 2, 3, 4), steps: 4},
		{name: "another count", state: stack(9, 1, 2, 3, 4)},
	} {
		pair := Pair{Right: right, Wrong: o.leaving(right, test.state)}
		isSeen, err := o.CanBeSeen(t.Context(), []Pair{pair})
		if err != nil {
			t.Fatal(err)
		}
		if steps := len(o.told[o.statesOf(pair)]); isSeen[0] != (test.steps > 0) || steps != test.steps {
			t.Errorf("%s: seen is %v after %d steps, want %d", test.name, isSeen[0], steps, test.steps)
		}
	}
}

func TestACallCountsOnlyOnAStateThatIsReached(t *testing.T) {
	o := newStack(t)
	calls := []bridge.Call{callOf(pop, stack(1, 0)), callOf(pop, stack(0, 0)), callOf(makeEmpty)}
	reached, err := o.Reached(t.Context(), calls)
	if err != nil {
		t.Fatal(err)
	}
	if len(reached) != 2 || o.before(reached[0]) != stack(1, 0) || reached[1].Model != makeEmpty {
		t.Errorf("got %v, want all but the call on a stack with more items than pushes", reached)
	}
}

func TestTheInductionTakesFirstArrivalsBeforeOtherCalls(t *testing.T) {
	o := newStack(t)
	inOrder := []bridge.Call{
		callOf(makeEmpty), callOf(length, stack(0)), callOf(push, stack(0), number(0)), callOf(length, stack(1, 0)),
		callOf(pop, stack(0)),
	}
	for i, call := range inOrder {
		for j, other := range inOrder {
			if o.Precedes(call, other) != (i < j) {
				t.Errorf("call %d precedes call %d is %v", i, j, i >= j)
			}
		}
	}
	if o.Precedes(callOf(length, stack(0, 7)), callOf(pop, stack(0))) {
		t.Error("a call on a state that is not reached was assumed")
	}
}

func TestRelabellingSomeMembersLeavesTheOthers(t *testing.T) {
	o := newStack(t)
	calls := []bridge.Call{callOf(push, stack(1, 1), number(2)), callOf(pop, stack(2, 1, 2))}
	changed, err := o.Relabelled(Reversing, []int{push})(t.Context(), calls)
	if err != nil {
		t.Fatal(err)
	}
	if o.after(changed[0]) != stack(2, 2, 1) || o.after(changed[1]) != stack(2, 1) {
		t.Errorf("push leaves %v, and pop leaves %v", o.after(changed[0]), o.after(changed[1]))
	}
}
