package object

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// longestRepeat is how often a probe repeats one call, so as to drain or to fill the object.
	longestRepeat = 12
	// drawnProbes is how many drawn sequences serve as probes too.
	drawnProbes = 8
	// nearSteps is how many argument lists of each method are made from the call whose state is in question.
	nearSteps = 6
	// pairsAtOnce bounds the memory that the paths of probes take.
	pairsAtOnce = 100
	// exposedCalls is on how many calls a wrong copy's state is probed, before it is taken to be no wrong copy.
	exposedCalls = 12
)

// probes are the calls that are made on two states, to tell them apart.
type probes struct {
	// observers take no argument and change nothing, and queries may take small ones.
	observers, queries []step
	// changes are the other methods, with small arguments.
	changes []step
	// deep are longer series. They are the last resort.
	deep [][]step
}

// chooseProbes sets the probes. The deep ones make one change a few times, and then another many times. That shows a
// bound that differs, or an item at the bottom of a stack.
func (o *Object) chooseProbes(drawn []walk) {
	p := &o.probes
	var repeated []step
	for _, m := range o.methods {
		steps := o.smallSteps([]*member{m}, smallSteps)
		if m.changesState {
			p.changes = append(p.changes, steps...)
			// The smallest arguments often do nothing, so the next ones are repeated.
			repeated = append(repeated, steps[min(1, len(steps)-1)])
			continue
		}
		p.queries = append(p.queries, steps...)
		if len(m.params) == 0 {
			p.observers = append(p.observers, steps...)
		}
	}
	for _, first := range repeated {
		for _, second := range repeated {
			few, many := slices.Repeat([]step{first}, 2), slices.Repeat([]step{second}, longestRepeat)
			p.deep = append(p.deep, slices.Concat(few, p.observers, many, p.queries))
		}
	}
	for _, w := range lists.After(drawn, max(len(drawn)-drawnProbes, 0)) {
		p.deep = append(p.deep, slices.Concat(w.steps[1:], p.queries))
	}
}

// Pair is a call of a member with the model's result, and the same call with another.
type Pair struct{ Right, Wrong bridge.Call }

// prober returns the series of calls to make on the states that a pair leaves.
type prober func(Pair) [][]step

// related returns the values that arguments are made from. A wrong value under a large key shows only with that key.
func (o *Object) related(pair Pair) []value.Value {
	return append(o.stepOf(pair.Right).args, o.after(pair.Right), o.after(pair.Wrong))
}

func (o *Object) queriesFor(pair Pair) []step {
	takesArguments := func(m *member) bool { return !m.changesState && len(m.params) > 0 }
	near := stepsNear(lists.Filter(o.methods, takesArguments), o.related(pair), nearSteps)
	return slices.Concat(o.probes.queries, near)
}

func (o *Object) byQueries(pair Pair) [][]step { return [][]step{o.queriesFor(pair)} }

func (o *Object) byOneChange(pair Pair) [][]step {
	takesArguments := func(m *member) bool { return m.changesState && len(m.params) > 0 }
	near := stepsNear(lists.Filter(o.methods, takesArguments), o.related(pair), nearSteps)
	return lists.Map(slices.Concat(o.probes.changes, near), func(s step) []step {
		return slices.Concat([]step{s}, o.probes.queries)
	})
}

func (o *Object) byManyChanges(Pair) [][]step { return o.probes.deep }

// differsVisibly reports whether Python would see that two results of one call differ, in more than a message.
func (o *Object) differsVisibly(right, wrong bridge.Call) bool {
	return checker.IsAnswered(right) && judge.DiffersBeyondMessages(o.visible(right), o.visible(wrong))
}

// DiffersInStateAlone reports whether the two results of a pair differ, though Python sees no difference yet.
func (o *Object) DiffersInStateAlone(pair Pair) bool {
	right, wrong := o.after(pair.Right), o.after(pair.Wrong)
	return isValue(right) && isValue(wrong) && right != wrong && !o.differsVisibly(pair.Right, pair.Wrong)
}

func (o *Object) statesOf(pair Pair) [2]value.Value {
	return [2]value.Value{o.after(pair.Right), o.after(pair.Wrong)}
}

// CanBeSeen reports, for each pair, whether a call sequence was found that shows its wrong result. That is the call
// itself, or else later calls that tell the two states apart.
func (o *Object) CanBeSeen(ctx context.Context, pairs []Pair) ([]bool, error) {
	isUntold := func(pair Pair) bool {
		_, isTold := o.told[o.statesOf(pair)]
		return !isTold
	}
	for chunk := range slices.Chunk(lists.Filter(pairs, o.DiffersInStateAlone), pairsAtOnce) {
		if err := o.tellApart(ctx, lists.Filter(chunk, isUntold)); err != nil {
			return nil, err
		}
	}
	return lists.Map(pairs, func(pair Pair) bool {
		return o.differsVisibly(pair.Right, pair.Wrong) || o.told[o.statesOf(pair)] != nil
	}), nil
}

// tellApart notes the steps that tell the states of each pair apart, or nil. It tries the cheap probes first.
func (o *Object) tellApart(ctx context.Context, pairs []Pair) error {
	for round, probes := range []prober{o.byQueries, o.byOneChange, o.byManyChanges} {
		found, err := o.probe(ctx, pairs, probes)
		if err != nil {
			return err
		}
		var open []Pair
		for i, pair := range pairs {
			o.told[o.statesOf(pair)] = found[i].steps
			// If no change leads to another pair of states, as on a closed stream, many show no more than one.
			if found[i].steps == nil && (round == 0 || found[i].leadsOn) {
				open = append(open, pair)
			}
		}
		pairs = open
	}
	return nil
}

// QueriesTellApart reports whether the two states of a pair differ in what a query answers.
func (o *Object) QueriesTellApart(ctx context.Context, pair Pair) (bool, error) {
	found, err := o.probe(ctx, []Pair{pair}, o.byQueries)
	return err == nil && found[0].steps != nil, err
}

// probed is what came of probing the two states of a pair.
type probed struct {
	// steps is the shortest series that was found whose last step differs on them, or nil.
	steps []step
	// leadsOn is set if a series ended in two other states that differ.
	leadsOn bool
}

func (o *Object) probe(ctx context.Context, pairs []Pair, probes prober) ([]probed, error) {
	var walks []walk
	var owners []int
	for i, pair := range pairs {
		states := o.statesOf(pair)
		for _, steps := range probes(pair) {
			walks = append(walks, walk{from: states[0], steps: steps}, walk{from: states[1], steps: steps})
			owners = append(owners, i)
		}
	}
	paths, err := o.follow(ctx, o.answer, walks)
	if err != nil {
		return nil, err
	}
	found := make([]probed, len(pairs))
	for j, i := range owners {
		right, wrong := paths[2*j], paths[2*j+1]
		calls, _ := o.untilDifference(right, wrong)
		if calls != nil && (found[i].steps == nil || len(calls) < len(found[i].steps)) {
			found[i].steps = lists.Map(calls, o.stepOf)
		}
		hasMoved := right.state != walks[2*j].from || wrong.state != walks[2*j+1].from
		found[i].leadsOn = found[i].leadsOn || hasMoved && right.state != wrong.state
	}
	return found, nil
}

// untilDifference returns the calls of the right path up to the first whose result differs on the wrong path, and that
// result. It leaves out the queries before it, which play no part. It returns nil if there is no difference.
func (o *Object) untilDifference(right, wrong *Path) (calls []bridge.Call, wrongResult value.Result) {
	wrongCalls := wrong.calls()
	for i, call := range lists.First(right.calls(), len(wrongCalls)) {
		if o.differsVisibly(call, wrongCalls[i]) {
			return append(calls, call), o.visible(wrongCalls[i])
		}
		isIdle := o.IsQuery(call.Model) && o.after(wrongCalls[i]) == o.before(wrongCalls[i])
		if !isIdle {
			calls = append(calls, call)
		}
	}
	return nil, value.Result{}
}

// Exposure is a call sequence whose last step a wrong copy answers otherwise than the model.
type Exposure struct {
	// Model is the member whose wrong answer the sequence was made to show.
	Model int
	// Text shows the sequence and the two answers.
	Text string
}

// Expose returns a sequence that tells a wrong copy from the model, or nil if it finds none. The calls are the model's,
// on states that are reached, the likeliest to differ first. The sequence is run on the copy from its start.
func (o *Object) Expose(ctx context.Context, wrongCopy Answerer, calls []bridge.Call) (*Exposure, error) {
	calls = lists.Filter(calls, func(call bridge.Call) bool { return o.Has(call.Model) && o.pathThrough(call) != nil })
	wrong, err := wrongCopy(ctx, calls)
	if err != nil {
		return nil, err
	}
	var visible, hidden []Pair
	for i, call := range calls {
		pair := Pair{Right: call, Wrong: wrong[i]}
		if o.differsVisibly(pair.Right, pair.Wrong) {
			visible = append(visible, pair)
		} else if o.DiffersInStateAlone(pair) {
			hidden = append(hidden, pair)
		}
	}
	// The first are the simplest, and the spread is for a state that differs harmlessly on all simple calls.
	stride := len(hidden)/exposedCalls + 1
	spread := lists.Map(lists.Indices(len(hidden)/stride), func(i int) Pair { return hidden[i*stride] })
	for _, pairs := range [][]Pair{lists.First(visible, 1), lists.First(hidden, exposedCalls), spread} {
		exposure, err := o.exposeBy(ctx, wrongCopy, pairs)
		if exposure != nil || err != nil {
			return exposure, err
		}
	}
	return nil, nil
}

// exposeBy runs the copy on the path through each pair's call, and then on the calls that tell its states apart.
func (o *Object) exposeBy(ctx context.Context, wrongCopy Answerer, pairs []Pair) (*Exposure, error) {
	isSeen, err := o.CanBeSeen(ctx, pairs)
	if err != nil {
		return nil, err
	}
	var walks []walk
	var models []int
	for i, pair := range pairs {
		if isSeen[i] {
			steps := lists.Map(o.pathThrough(pair.Right).calls(), o.stepOf)
			walks = append(walks, walk{steps: append(steps, o.told[o.statesOf(pair)]...)})
			models = append(models, pair.Right.Model)
		}
	}
	right, err := o.follow(ctx, o.answer, walks)
	if err != nil {
		return nil, err
	}
	wrong, err := o.follow(ctx, wrongCopy, walks)
	if err != nil {
		return nil, err
	}
	for i := range walks {
		calls, wrongResult := o.untilDifference(right[i], wrong[i])
		if calls == nil {
			continue
		}
		text := fmt.Sprintf("at the end of `%s` the model %s, and this %s",
			o.text(calls), judge.Phrase(o.visible(calls[len(calls)-1])), judge.Phrase(wrongResult))
		return &Exposure{Model: models[i], Text: text}, nil
	}
	return nil, nil
}

// Describe names a member for a witness, which speaks of a maker's state as its answer.
func (o *Object) Describe(model int) string {
	m := o.members[model]
	if m.IsMaker {
		return m.model.Name + ", whose answer is the tuple of the state's fields"
	}
	return m.model.Name
}
