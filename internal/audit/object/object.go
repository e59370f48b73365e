package object

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// mostRemembered is how many bytes of the model's answers are kept. Past it, all are forgotten and asked for again.
const mostRemembered = 32 << 20

// Object is the object that an audit's statements are about. Methods that say so may be called from several goroutines
// at once, while no other runs.
type Object struct {
	checker checker.Checker
	members map[int]*member
	// makers and methods are in the order of their file.
	makers, methods []*member
	// byStatement has the method that each text of a statement calls.
	byStatement map[string]*member

	// states is the graph of those that are known. Survey starts it.
	states map[value.Value]*state
	// reached has those to which a path is known, in the order in which they were found.
	reached []*state
	// probes are the calls that tell states apart, and told has what came of each pair so far. Survey sets both.
	probes probes
	told   map[[2]value.Value][]step

	// mu guards the model's answers, and their size in bytes.
	mu         sync.Mutex
	answers    map[checker.CallKey]value.Result
	answerSize int
}

// member is a maker or a method.
type member struct {
	bridge.Member
	model *bridge.Model
	// params are the types of its arguments, without the state.
	params  []value.Type
	guesser *guess.Guesser

	// Survey sets the rest. changesState is set once a call has been seen to.
	samples      []bridge.Call
	changesState bool
}

// New returns the object whose members a checker's proofs have, or nil if they have none.
func New(ch checker.Checker) *Object {
	if len(ch.Members) == 0 {
		return nil
	}
	o := &Object{
		checker:     ch,
		members:     map[int]*member{},
		byStatement: map[string]*member{},
		states:      map[value.Value]*state{},
		told:        map[[2]value.Value][]step{},
		answers:     map[checker.CallKey]value.Result{},
	}
	for _, described := range ch.Members {
		o.add(described)
	}
	return o
}

func (o *Object) add(described bridge.Member) {
	m := &member{Member: described, model: o.checker.Models[described.Model]}
	o.members[m.Model] = m
	if m.IsMaker {
		m.params = m.model.Params
		m.model.Plan = o.checker.Models[m.Sequences].Plan
		o.makers = append(o.makers, m)
	} else {
		m.params = m.model.Params[1:]
		o.methods = append(o.methods, m)
	}
	m.guesser = guess.New(m.params, o.checker.StatedConstants())
	for _, t := range m.Statements() {
		o.byStatement[textOf(t)] = m
	}
}

// textOf returns the text of the statements that have a type.
func textOf(statement value.Type) string { return statement.Parts[0].Parts[0].Only.Text() }

// Has reports whether a model is one of the members. A nil Object has none.
func (o *Object) Has(model int) bool { return o != nil && o.members[model] != nil }

// Audited returns the members that the audit is of. Another maker of the same object has an audit of its own.
func (o *Object) Audited() (models []int) {
	for _, m := range o.checker.Members {
		if m.Sequences == checker.Audited {
			models = append(models, m.Model)
		}
	}
	return models
}

// IsQuery reports whether a model is a method that has never been seen to change the state.
func (o *Object) IsQuery(model int) bool {
	return o.Has(model) && !o.members[model].IsMaker && !o.members[model].changesState
}

// Answerer gives each of some calls its result. One that has no answer gets the zero result.
type Answerer func(context.Context, []bridge.Call) ([]bridge.Call, error)

// answer is the model's Answerer. It is safe for concurrent use.
func (o *Object) answer(ctx context.Context, calls []bridge.Call) ([]bridge.Call, error) {
	answered := slices.Clone(calls)
	var asked []bridge.Call
	waiting := map[checker.CallKey][]int{}
	o.mu.Lock()
	for i, call := range calls {
		key := checker.KeyOf(call)
		result, isKnown := o.answers[key]
		answered[i].Result = result
		if isKnown {
			continue
		}
		if waiting[key] == nil {
			asked = append(asked, call)
		}
		waiting[key] = append(waiting[key], i)
	}
	o.mu.Unlock()

	areValid, err := o.checker.Instances.AreValid(ctx, checker.InputsOf(asked))
	if err != nil {
		return nil, err
	}
	valid := lists.Filter(lists.Indices(len(asked)), func(i int) bool { return areValid[i] })
	asked = lists.Map(valid, func(i int) bridge.Call { return asked[i] })
	fresh, err := o.checker.AnswerCalls(ctx, o.checker.Asking(o.checker.Tracing(checker.StopsPerBatch)), asked, nil)
	if err != nil {
		return nil, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, call := range fresh {
		call.Result = call.Result.Clone()
		o.remember(call)
		for _, i := range waiting[checker.KeyOf(call)] {
			answered[i].Result = call.Result
		}
	}
	return answered, nil
}

func (o *Object) remember(call bridge.Call) {
	const entrySize = 200
	o.answerSize += entrySize + sizeOf(call)
	if o.answerSize > mostRemembered {
		o.answers = map[checker.CallKey]value.Result{}
		o.answerSize = 0
	}
	o.answers[checker.KeyOf(call)] = call.Result
}

func sizeOf(call bridge.Call) int {
	return len(call.Input.Wire()) + len(call.Result.Value.Wire()) + len(call.Result.After.Wire())
}

// before returns the state that a call is made on, or no value for a maker.
func (o *Object) before(call bridge.Call) value.Value {
	if o.members[call.Model].IsMaker {
		return value.Value{}
	}
	return call.Input.Args()[0]
}

// after returns the state that a call leaves, or no value if it leaves none.
func (o *Object) after(call bridge.Call) value.Value {
	switch {
	case !checker.IsAnswered(call):
		return value.Value{}
	case o.members[call.Model].IsMaker:
		return call.Result.Value
	}
	return cmp.Or(call.Result.After, call.Input.Steps[0].Args).Items()[0]
}

// leaving returns a call that leaves another state. A maker that raises leaves none, and is returned as it is.
func (o *Object) leaving(call bridge.Call, state value.Value) bridge.Call {
	switch {
	case o.members[call.Model].IsMaker && call.Result.Status == value.Returned:
		call.Result.Value = state
	case o.members[call.Model].IsMaker:
	case state == o.before(call):
		call.Result.After = value.Value{}
	default:
		call.Result.After = withState(call.Input, state).Steps[0].Args
	}
	return call
}

// withState returns a method's input with another state.
func withState(in value.Input, state value.Value) value.Input {
	return value.Call(slices.Concat([]value.Value{state}, lists.After(in.Args(), 1))...)
}

// visible returns what Python sees of a call's result, which is all but the state.
func (o *Object) visible(call bridge.Call) value.Result {
	result := call.Result
	result.After = value.Value{}
	if o.members[call.Model].IsMaker && result.Status == value.Returned {
		result.Value = value.NewNone()
	}
	return result
}

func isValue(v value.Value) bool { return v != value.Value{} }
