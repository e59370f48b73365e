package object

import (
	"cmp"
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// arrivalsPerMember is how many calls of one member are kept of those that leave one state.
	arrivalsPerMember = 2
	// makerGuesses and methodGuesses are how many argument lists are tried, to find a call that leaves a given state.
	makerGuesses  = 12
	methodGuesses = 4
)

// state is a node in the graph of the states that are known. The calls are its edges.
type state struct {
	// path is the first that was found to it, or nil. The last calls of all those paths are a spanning tree.
	path *Path
	// rank is its index in Object.reached, if it has a path.
	rank int
	// arrivals are calls that leave it.
	arrivals []bridge.Call
	// isSought is set once makers have been tried for it, and isExplored once methods have.
	isSought, isExplored bool
}

func (o *Object) stateOf(v value.Value) *state {
	if o.states[v] == nil {
		o.states[v] = &state{}
	}
	return o.states[v]
}

// pathTo returns the path to a state, or nil if none is known.
func (o *Object) pathTo(v value.Value) *Path {
	if s := o.states[v]; s != nil {
		return s.path
	}
	return nil
}

// pathThrough returns the path that ends with a call, or nil if none is known to its state.
func (o *Object) pathThrough(call bridge.Call) *Path {
	before := o.pathTo(o.before(call))
	if before == nil && !o.members[call.Model].IsMaker {
		return nil
	}
	return o.extended(before, call)
}

// learn adds some of the model's calls to the graph, in order.
func (o *Object) learn(calls []bridge.Call) {
	for _, call := range calls {
		m, after := o.members[call.Model], o.after(call)
		if !isValue(after) || !m.IsMaker && !m.model.Stateful {
			continue
		}
		m.changesState = m.changesState || after != o.before(call)
		s := o.stateOf(after)
		s.addArrival(call)
		if s.path != nil {
			continue
		}
		s.path = o.pathThrough(call)
		if s.path != nil {
			s.rank = len(o.reached)
			o.reached = append(o.reached, s)
		}
	}
}

func (s *state) addArrival(call bridge.Call) {
	alike := lists.Filter(s.arrivals, func(old bridge.Call) bool { return old.Model == call.Model })
	isKnown := slices.Contains(lists.Map(alike, checker.KeyOf), checker.KeyOf(call))
	if !isKnown && len(alike) < arrivalsPerMember {
		s.arrivals = append(s.arrivals, call)
	}
}

// stepsNear returns about count steps of each of some members, whose arguments are made from some values.
func stepsNear(members []*member, related []value.Value, count int) (steps []step) {
	for _, v := range related {
		related = append(related, asTexts(v)...)
	}
	like := bridge.Call{Input: value.Call(related...)}
	for _, m := range members {
		allOpen := make(checker.Partial, len(m.params))
		steps = append(steps, stepsWith(m, m.guesser.Near(like, []checker.Partial{allOpen}, count))...)
	}
	return steps
}

// asTexts returns the bytes and the str that a state's fields may hold as lists of numbers or of characters.
func asTexts(v value.Value) (texts []value.Value) {
	for _, field := range fieldsOf(v) {
		runes, isText := codePointsOf(field)
		if !isText {
			continue
		}
		texts = append(texts, value.NewStr(runes))
		if len(runes) == 0 || slices.Max(runes) <= 0xFF {
			texts = append(texts, value.NewText(value.Bytes, "").WithRunes(runes))
		}
	}
	return texts
}

func codePointsOf(list value.Value) (runes []rune, isText bool) {
	const largest = 0x10FFFF
	for _, item := range list.Items() {
		n, fits := item.Int64()
		switch {
		case item.Kind() == value.Str:
			runes = append(runes, item.Runes()...)
		case item.Kind() == value.Int && fits && 0 <= n && n <= largest:
			runes = append(runes, rune(n))
		default:
			return nil, false
		}
	}
	return runes, list.Kind() == value.List
}

// pathsByMakers returns a path to each of some states that a maker gives on arguments made from the state's fields.
func (o *Object) pathsByMakers(ctx context.Context, states []value.Value) (map[value.Value]*Path, error) {
	var calls []bridge.Call
	var wanted []value.Value
	for _, v := range states {
		for _, s := range stepsNear(o.makers, []value.Value{v}, makerGuesses) {
			calls = append(calls, s.on(value.Value{}))
			wanted = append(wanted, v)
		}
	}
	calls, err := o.answer(ctx, calls)
	paths := map[value.Value]*Path{}
	for i, call := range calls {
		if o.after(call) == wanted[i] && paths[wanted[i]] == nil {
			paths[wanted[i]] = o.extended(nil, call)
		}
	}
	return paths, err
}

// seek tries the makers for each of some states, once.
func (o *Object) seek(ctx context.Context, states []value.Value) error {
	fresh := lists.Filter(lists.Distinct(states), func(v value.Value) bool { return !o.stateOf(v).isSought })
	paths, err := o.pathsByMakers(ctx, fresh)
	for _, v := range fresh {
		o.stateOf(v).isSought = true
		o.learn(paths[v].calls())
	}
	return err
}

// statesBefore returns those that the methods among some calls are made on.
func (o *Object) statesBefore(calls []bridge.Call) []value.Value {
	own := lists.Filter(calls, func(call bridge.Call) bool { return o.Has(call.Model) })
	return lists.Distinct(lists.Filter(lists.Map(own, o.before), isValue))
}

// Reached returns those of some answered calls to which a path is found, but for those whose results are larger than
// a sample's may be. A nil Object returns them all.
func (o *Object) Reached(ctx context.Context, calls []bridge.Call) ([]bridge.Call, error) {
	if o == nil {
		return calls, nil
	}
	calls = lists.Filter(calls, func(call bridge.Call) bool { return sizeOf(call) <= largestSample })
	unknown := lists.Filter(o.statesBefore(calls), func(v value.Value) bool { return o.pathTo(v) == nil })
	err := o.seek(ctx, unknown)
	return lists.Filter(calls, func(call bridge.Call) bool { return o.pathThrough(call) != nil }), err
}

// Explore looks for more calls that leave the states on which some calls are made, and reports whether it looked at any
// state for the first time. A statement such as `pop (push x s) = …` can be aimed at a state only through such a call.
//
// For the state ([1, 2],) it tries the makers on [1, 2], and the methods on ([1],), ([2],) and the state itself, with
// arguments such as 1 and 2.
func (o *Object) Explore(ctx context.Context, calls []bridge.Call) (hasLooked bool, err error) {
	if o == nil {
		return false, nil
	}
	fresh := lists.Filter(o.statesBefore(calls), func(v value.Value) bool { return !o.stateOf(v).isExplored })
	changers := lists.Filter(o.methods, func(m *member) bool { return m.changesState })
	var tried []bridge.Call
	var wanted []value.Value
	for _, v := range fresh {
		o.stateOf(v).isExplored = true
		steps := stepsNear(changers, append(endsOf(v), v), methodGuesses)
		for _, from := range append(o.neighbours(v), v) {
			for _, s := range steps {
				tried = append(tried, s.on(from))
				wanted = append(wanted, v)
			}
		}
	}
	tried, err = o.answer(ctx, tried)
	if err != nil {
		return false, err
	}
	var arrivals []bridge.Call
	for i, call := range tried {
		if o.after(call) == wanted[i] {
			arrivals = append(arrivals, call)
		}
	}
	err = o.seek(ctx, append(o.statesBefore(arrivals), fresh...))
	o.learn(arrivals)
	return len(fresh) > 0, err
}

// endsOf returns the last and the first item of each field of a state, which are the likeliest to have been added last.
func endsOf(v value.Value) (ends []value.Value) {
	for _, field := range fieldsOf(v) {
		if items := field.Items(); len(items) > 0 {
			ends = append(ends, items[len(items)-1], items[0])
		}
	}
	return ends
}

// PreferMakers makes a maker the first arrival of each small state that it can make at once. Statements mostly say what
// the queries answer after a maker, and may give the state that a method leaves only by its fields. It must be called
// before IsFirstArrival is, whose answers it changes.
func (o *Object) PreferMakers(ctx context.Context) error {
	constants := o.checker.StatedConstants()
	var small []value.Value
	for _, s := range o.reached {
		isSmall := guess.IsSmall(value.Call(s.path.state), constants) || o.IsSmall(s.path.call, constants)
		if s.path.before != nil && isSmall {
			small = append(small, s.path.state)
		}
	}
	paths, err := o.pathsByMakers(ctx, small)
	for state, path := range paths {
		o.states[state].path = path
		o.states[state].arrivals = slices.Insert(o.states[state].arrivals, 0, path.call)
	}
	return err
}

// IsFirstArrival reports whether a call is the one by which the state that it leaves was first reached. If that state
// is new, and the call is made on one that is reached, it becomes so.
func (o *Object) IsFirstArrival(call bridge.Call) bool {
	o.learn([]bridge.Call{call})
	path := o.pathTo(o.after(call))
	return path != nil && checker.KeyOf(path.call) == checker.KeyOf(call)
}

// Precedes orders the members' calls for an induction. It has no endless descent, and calls on states that are not
// known to be reached precede nothing. The calls that lead to states and the queries come first, by state, since the
// answers of all others are mostly stated in terms of those.
func (o *Object) Precedes(a, b bridge.Call) bool {
	first, isKnown := o.placeOf(a)
	second, isOtherKnown := o.placeOf(b)
	if !isKnown || !isOtherKnown {
		return false
	}
	return cmp.Or(slices.Compare(first[:], second[:]), generators.Compare(a.Input, b.Input)) < 0
}

// placeOf returns the key by which Precedes sorts a call, and reports whether the call is reached.
func (o *Object) placeOf(call bridge.Call) (place [3]int, isReached bool) {
	if o.pathThrough(call) == nil {
		return place, false
	}
	if o.IsFirstArrival(call) {
		return [3]int{0, o.states[o.after(call)].rank, 0}, true
	}
	rank := 0
	if before := o.before(call); isValue(before) {
		rank = o.states[before].rank
	}
	if o.IsQuery(call.Model) {
		return [3]int{0, rank, call.Model}, true
	}
	return [3]int{1, rank, call.Model}, true
}
