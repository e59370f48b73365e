package trial

// This file finds what a trial has left out: its gaps, and a named callable that was never called at all.

import (
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/stage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// callee is a callable that a target names, with each way in which it calls it.
type callee struct {
	name string
	uses []gap.Use
	// isMethod is set if it is called on the object of a sequence, which may have another method of that name.
	isMethod bool
}

// addModelGaps adds those of a model that has been run, once the report has its source.
func (t *trial) addModelGaps(run *modelRun) {
	t.addCalleeGaps(t.calleesOf(run.model), run.first)
	for _, m := range append([]*bridge.Model{run.model}, run.model.Methods...) {
		isKept := slices.EqualFunc(m.Params, m.Unbounded, gap.HasSameBounds)
		if m.Domain != "" && (t.report.Outside > 0 || !isKept) {
			t.report.Gaps = append(t.report.Gaps, gap.InDomain(m.Name, m.Domain))
		}
	}
	t.report.Gaps = append(t.report.Gaps, gap.InAnswers(run.model.Name, t.report.Counts)...)
}

// addHuntGaps adds those of a hunt, once the report has its source.
func (t *trial) addHuntGaps(python *stage.Python, first *difftest.Report) {
	spec := t.Subject.Hunt
	use := gap.Use{Call: spec.Call}
	for _, example := range python.Examples {
		use.Arguments = max(use.Arguments, len(example.Args()))
	}
	if spec.Terminal {
		use.Arguments-- // The first is typed, and not passed.
	}
	var callees []callee
	if spec.Name != "" {
		callees = []callee{{name: spec.Name, uses: []gap.Use{use}}}
	}
	t.addCalleeGaps(callees, first)
}

// calleesOf returns a model's callable, and then those of its methods.
func (t *trial) calleesOf(model *bridge.Model) []callee {
	own := gap.Use{Call: model.Call, Arguments: len(model.Params)}
	if model.Terminal || model.Methods != nil {
		own.Arguments-- // What is typed is not passed, and neither is the call sequence.
	}
	callees := []callee{{name: model.Callable, uses: []gap.Use{own}}}
	for _, method := range model.Methods {
		use := gap.Use{Call: method.Call, Arguments: len(method.Params)}
		if method.Call != "" || t.watch.Signature(method.Callable).TakesSelf {
			use.Arguments++ // The object comes first.
		}
		i := slices.IndexFunc(callees, func(c callee) bool { return c.name == method.Callable })
		if i < 0 {
			i = len(callees)
			callees = append(callees, callee{name: method.Callable, isMethod: true})
		}
		callees[i].uses = append(callees[i].uses, use)
	}
	return callees
}

// addCalleeGaps adds the gaps that lie on CPython's side, and checks that each callee was entered.
func (t *trial) addCalleeGaps(callees []callee, first *difftest.Report) {
	t.report.Gaps = append(t.report.Gaps, gap.InSource(t.report.Source)...)
	for _, c := range callees {
		t.report.Gaps = append(t.report.Gaps, gap.InParameters(c.name, t.watch.Signature(c.name), c.uses)...)
		if first.Counts.Distinct > 0 && !first.Interrupted {
			t.checkEntry(c)
		}
	}
}

// checkEntry adds a problem if no input entered a callee. Its function would otherwise get the credit for another's.
func (t *trial) checkEntry(c callee) {
	hasCall := false
	for _, use := range c.uses {
		if t.watch.Signature(c.name).Calls[use.Call].HasOperator {
			return
		}
		hasCall = hasCall || use.Call != ""
	}
	isEntered, isWatched := t.watch.Entry(c.name)
	witness := "no input entered " + c.name
	switch {
	case isEntered, !hasCall && !c.isMethod:
	case !isWatched && hasCall:
		t.addNote(fmt.Sprintf("whether the call enters %s is not known, since its entry cannot be watched", c.name))
	case !isWatched:
	case len(t.found) > 0:
		// A failure may have ended the run early, and a worker that crashes takes its lines with it.
		t.addNote(witness + ", as far as was seen")
	default:
		t.problems = append(t.problems, problem{Problem: difftest.Problem{
			Procedure: "never-entered",
			Subject:   c.name,
			Witness:   witness + ", so this says nothing of it",
			Remedy:    "name the callable that is called, or call the one that is named",
		}})
	}
}
