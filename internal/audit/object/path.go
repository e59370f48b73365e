package object

import (
	"context"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Path is a series of answered calls, each on the state that the one before it left. Paths share their beginnings.
type Path struct {
	before *Path
	// call is the last. It has no input if the path only stands for a state to start from.
	call bridge.Call
	// state is the one that it ends in. There is none if a call had no answer, or if the maker raised.
	state value.Value
}

// calls returns those of a path, in order.
func (p *Path) calls() (calls []bridge.Call) {
	for ; p != nil && p.call.Input.Steps != nil; p = p.before {
		calls = append(calls, p.call)
	}
	slices.Reverse(calls)
	return calls
}

// extended returns a path with one more call. A nil path is extended by a maker's call.
func (o *Object) extended(p *Path, call bridge.Call) *Path {
	return &Path{before: p, call: call, state: o.after(call)}
}

// withoutIdle returns a path without the calls that left the state as it was.
func (p *Path) withoutIdle() *Path {
	if p.before == nil {
		return p
	}
	before := p.before.withoutIdle()
	if before.state == p.state {
		return before
	}
	return &Path{before: before, call: p.call, state: p.state}
}

// step is a call of a member, on whatever state.
type step struct {
	*member
	args []value.Value
}

// on returns the call that a step makes on a state. A maker is given no value for that.
func (s step) on(state value.Value) bridge.Call {
	if s.IsMaker {
		return bridge.Call{Model: s.Model, Input: value.Call(s.args...)}
	}
	return bridge.Call{Model: s.Model, Input: value.Call(slices.Concat([]value.Value{state}, s.args)...)}
}

// stepOf undoes step.on.
func (o *Object) stepOf(call bridge.Call) step {
	s := step{member: o.members[call.Model], args: call.Input.Args()}
	if !s.IsMaker {
		s.args = s.args[1:]
	}
	return s
}

// stepsWith returns a step of a member for each of some inputs, which have no state.
func stepsWith(m *member, inputs []value.Input) []step {
	return lists.Map(inputs, func(in value.Input) step { return step{member: m, args: in.Args()} })
}

// walk is some steps, and the state to take them from. With no state, the first is a maker's.
type walk struct {
	from  value.Value
	steps []step
}

// follow returns the path of each walk. It ends early at a call that leaves no state. All walks take their first step
// in one batch, then their second, and so on.
func (o *Object) follow(ctx context.Context, answer Answerer, walks []walk) ([]*Path, error) {
	paths := make([]*Path, len(walks))
	for i, w := range walks {
		if isValue(w.from) {
			paths[i] = &Path{state: w.from}
		}
	}
	going := lists.Indices(len(walks))
	for depth := 0; ; depth++ {
		going = lists.Filter(going, func(i int) bool {
			return depth < len(walks[i].steps) && (depth == 0 || isValue(paths[i].state))
		})
		if len(going) == 0 {
			return paths, nil
		}
		calls, err := answer(ctx, lists.Map(going, func(i int) bridge.Call {
			if paths[i] == nil {
				return walks[i].steps[depth].on(value.Value{})
			}
			return walks[i].steps[depth].on(paths[i].state)
		}))
		if err != nil {
			return nil, err
		}
		for j, i := range going {
			paths[i] = o.extended(paths[i], calls[j])
		}
	}
}

// statement returns the Python that takes a method's step.
func (s step) statement() value.Value {
	if statement, ok := s.Statement(s.args); ok {
		return statement
	}
	// Python has no such call, since an argument is given after one that is left out.
	return value.NewCode(value.Statement, "NotImplemented")
}

// sequenceOf returns some calls, of which the first is a maker's, as one call of the model of its call sequences.
func (o *Object) sequenceOf(calls []bridge.Call) bridge.Call {
	statements := lists.Map(calls[1:], func(call bridge.Call) value.Value { return o.stepOf(call).statement() })
	return bridge.Call{
		Model:  o.members[calls[0].Model].Sequences,
		Input:  value.Call(append(calls[0].Input.Args(), value.NewContainer(value.List, statements...))...),
		Result: o.visible(calls[len(calls)-1]),
	}
}

// Sequence returns a path as one call of the model of its call sequences. The result is that of its last call.
func (o *Object) Sequence(p *Path) bridge.Call { return o.sequenceOf(p.calls()) }

// text returns some calls as Python, of which the first is a maker's.
func (o *Object) text(calls []bridge.Call) string {
	lines := []string{"obj = " + o.checker.CallText(calls[0])}
	for _, call := range calls[1:] {
		lines = append(lines, o.stepOf(call).statement().String())
	}
	return strings.Join(lines, "; ")
}

// CallText returns the Python that leads to a member's call, and makes it.
func (o *Object) CallText(call bridge.Call) string {
	if path := o.pathThrough(call); path != nil {
		return "`" + o.text(path.calls()) + "`"
	}
	return "`" + o.stepOf(call).statement().String() + "` on the state " + o.before(call).String()
}

// Phrase says what a member's call does, with the state that it leaves if that is another.
func (o *Object) Phrase(call bridge.Call) string {
	phrase := judge.Phrase(o.visible(call))
	after := o.after(call)
	switch {
	case !isValue(after) || after == o.before(call):
		return phrase
	case o.members[call.Model].IsMaker:
		return "makes the state " + after.String()
	}
	return phrase + ", and leaves the state " + after.String()
}

// IsSmall reports whether a member's call is at the end of a short path whose arguments are all guess.IsSmall.
func (o *Object) IsSmall(call bridge.Call, constants []value.Value) bool {
	const longest = 6
	calls := o.pathThrough(call).calls()
	isSmall := func(call bridge.Call) bool { return guess.IsSmall(value.Call(o.stepOf(call).args...), constants) }
	return len(calls) > 0 && len(calls) <= longest && lists.All(calls, isSmall)
}
