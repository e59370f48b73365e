package judge

import "github.com/leandiff/leandiff/value"

// Mirror returns the comparison with a model of the callable's source. A stateful
// model says what becomes of the first argument.
func Mirror(stateful bool) Comparison { return leanModel{kind: KindDivergence, stateful: stateful} }

// Promise returns the comparison with a model of the callable's documentation. It has
// the rules of Mirror, but a difference suspects CPython.
func Promise(stateful bool) Comparison { return leanModel{kind: KindPromise, stateful: stateful} }

type leanModel struct {
	watch
	kind     Kind
	stateful bool
}

func (m leanModel) Profile() Profile { return Profile{HasModel: true, kind: m.kind} }

func (m leanModel) misbehaviour(in value.Input, model, python *value.Result) Fault {
	if python.Status == value.Outside {
		return Fault{} // Python cannot make an instance in it, so the model may do with that what it likes.
	}
	if model.Status == value.Crashed && python.Status != value.Declined {
		return Fault{Kind: KindModelFault, Cause: "the model crashes"}
	}
	if fault := m.watch.misbehaviour(in, model, python); fault.Found() {
		return fault
	}
	modelRanAway := model.Status == value.TimedOut || model.Status == value.OutOfMemory
	switch {
	case mayHang(in, python):
		// The input is in the model's domain, so even a call that was waiting should have returned.
		return Fault{Kind: KindHang, Cause: causeHang}
	case !modelRanAway || !python.Status.Answered():
		return Fault{}
	case isSmall(in):
		return Fault{Kind: KindModelFault, Cause: causeLoop}
	}
	return Fault{Kind: KindStall, Cause: causeStall}
}

func (m leanModel) difference(in value.Input, model, python *value.Result) Fault {
	if isFarLarger(model, python) || isFarLarger(python, model) && !fillsOutcome(in) {
		return Fault{Kind: m.kind, Cause: "one side returns far more than the other", Aspect: value.AspectResult}
	}
	wording := comparator{kind: m.kind, pythonName: "CPython", modelName: "the model"}
	return wording.compare(model, python)
}

// isFarLarger reports whether a is too large to be sent, while b is so far below that limit that they cannot be equal.
func isFarLarger(a, b *value.Result) bool {
	// The margin is wide, since a result near the limit may be just over it on one side alone.
	const margin = 32
	if a.Status != value.TooLarge || !b.Status.Answered() {
		return false
	}
	size := len(b.Value.Wire()) + len(b.After.Wire()) + len(b.Exception.Message.Wire())
	return size < value.MaxOutcome/margin
}

// fillsOutcome reports whether the arguments alone may make an outcome too large. CPython sends them back after each
// call, so its outcome then says nothing of what it returned.
func fillsOutcome(in value.Input) bool {
	// The workers stop at 100 levels, which they count a little differently from Depth.
	const nearDepthLimit = 96
	args := in.Steps[0].Args
	return args.Depth() >= nearDepthLimit || len(args.Wire()) >= value.MaxOutcome/2
}

// forgive hides that the call used up an iterator among its arguments. A call such as sum(iter([1, 2])) always does,
// and a model need not say so. The exception is an iterator that is the model's state: how far it got is compared.
func (m leanModel) forgive(in value.Input, python *value.Result) {
	args := in.Steps[0].Args
	if python.After == (value.Value{}) || !holdsObject(args) {
		return
	}
	after := python.After.Items()
	for i, arg := range args.Items() {
		isState := i == 0 && m.stateful
		if !isState {
			after[i] = withIteratorsOf(arg, after[i])
		}
	}
	python.After = value.NewContainer(value.Tuple, after...)
	if python.After == args {
		python.After = value.Value{}
	}
}

// withIteratorsOf returns after, with each iterator in it put back to what it was in before.
func withIteratorsOf(before, after value.Value) value.Value {
	if before.Class() == value.Iterator && after.Class() == value.Iterator {
		return before
	}
	oldItems := before.Items()
	items := after.Items()
	if len(items) == 0 || len(items) != len(oldItems) {
		return after
	}
	for i := range items {
		items[i] = withIteratorsOf(oldItems[i], items[i])
	}
	return after.WithItems(items)
}
