package trial

// This file adds what a trial has left out: its gaps, and a named callable that was never called at all.

import (
	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/gap/finder"
)

func (t *trial) addGaps(gaps []gap.Gap) { t.report.Gaps = append(t.report.Gaps, gaps...) }

// addModelGaps adds those of a model that has been run, once the report has its source.
func (t *trial) addModelGaps(run *modelRun, first *difftest.Report) {
	model := run.model
	t.addCalleeGaps(finder.CalleesOfModel(model, t.watch.Signature), first)
	t.addGaps(finder.InDomains(model, t.report.Counts))
	t.addGaps(finder.InInstances(run.stages[0].Target.Instances.Narrowings()))
	t.addGaps(finder.InAnswers(model.Name, t.report.Counts))
	t.addGaps(finder.InAssumptions(model))
}

// addCalleeGaps adds the gaps that lie on CPython's side, and checks that each callee was entered.
func (t *trial) addCalleeGaps(callees []finder.Callee, first *difftest.Report) {
	t.addGaps(finder.InSource(t.report.Source, t.unrun))
	for _, c := range callees {
		t.addGaps(finder.InParameters(c))
		mayMiss := c.HasCall() || c.IsMethod
		if mayMiss && first.Counts.Distinct > 0 && !first.Interrupted {
			t.checkEntry(c)
		}
	}
}

// checkEntry adds a problem if no input entered a callee. Its function would otherwise get the credit for another's.
func (t *trial) checkEntry(c finder.Callee) {
	isEntered, isWatched := t.watch.Entry(c.Name)
	switch {
	case isEntered, !isWatched && !c.HasCall():
	case c.HasOperator():
		t.addNote("the call has the operator that " + c.Name + " is defined as, and that stands for it")
	case !isWatched:
		t.addNote("whether the call enters " + c.Name + " is not known, since its entry cannot be watched")
	case len(t.found) > 0:
		// A failure may have ended the run early, and a worker that crashes takes its lines with it.
		t.addNote("no input was seen to enter " + c.Name)
	default:
		t.problems = append(t.problems, problem{Problem: difftest.Problem{
			Procedure: "never-entered",
			Subject:   c.Name,
			Witness:   "no input entered " + c.Name + ", so this says nothing of it",
			Remedy:    "name the callable that is called, or call the one that is named",
		}})
	}
}
