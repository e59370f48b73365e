package call

import (
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Conclusion says what one input showed.
type Conclusion string

// The conclusions.
const (
	// Agree means that both sides returned or raised, and alike.
	Agree Conclusion = "agree"
	// Differ means that a run would count the input as a failure.
	Differ Conclusion = "differ"
	// Alone means that there is no model, and that CPython returned or raised.
	Alone Conclusion = "alone"
	// Fault means that there is no model, and that CPython crashed, hung or leaked an error.
	Fault Conclusion = "fault"
	// Undecided means that a side gave no answer, for a reason that is no failure, such as the domain or a limit.
	Undecided Conclusion = "undecided"
)

// Result is the document of `call`.
type Result struct {
	// Its Model is empty where CPython is alone, and so are File and Line.
	findings.Target
	File       string                `json:"file,omitempty"`
	Line       int                   `json:"line,omitempty"`
	Python     workspace.Interpreter `json:"python"`
	Conclusion Conclusion            `json:"conclusion"`
	// Kind and Cause are those of the finding that the input would make.
	Kind  string `json:"kind,omitempty"`
	Cause string `json:"cause,omitempty"`
	// Steps has one for a call. For a call sequence it has one for each statement, up to the first that fails.
	Steps []Step `json:"steps"`
	// Notes say how to read the outcomes.
	Notes []string `json:"notes"`
	// Branches is nil where CPython is alone.
	Branches *Branches `json:"branches,omitempty"`
	Source   Source    `json:"source"`
}

// Step is a call, and what each side did with it. Its fields are named as a finding's are.
type Step struct {
	Call string `json:"call"`
	// Observed is CPython's outcome, and Expected the model's.
	Observed string `json:"observed"`
	Expected string `json:"expected,omitempty"`
}

// Branches is the way that an input took through a model.
type Branches struct {
	// Taken are in the order in which their tests were first made.
	Taken []bridge.Branch `json:"taken"`
	// Unmeasured, unless empty, says why they are not known.
	Unmeasured string `json:"unmeasured,omitempty"`
}

// Source is the way that an input took through CPython.
type Source struct {
	Functions []source.Visit `json:"functions"`
	// Unmeasured, unless empty, says why some or all lines are not known.
	Unmeasured string `json:"unmeasured,omitempty"`
}

const lostReason = "a side that crashes or does not return reports no lines"

// isLost reports whether a side's process ended before it could send its feedback.
func isLost(outcome value.Outcome) bool {
	status := outcome.Last().Status
	return status == value.Crashed || status == value.TimedOut
}

// newResult says what is called, with a step for each statement.
func (c *caller) newResult(input value.Input) *Result {
	model := c.model
	r := &Result{
		Target: findings.Target{Name: model.Callable, Model: model.Name}, File: model.File, Line: model.Line,
		Python: workspace.Interpreter{Version: c.sides.Python.Version, Build: c.sides.Python.Build},
		Notes:  []string{},
	}
	shown := c.asFinding(input)
	calls := []string{shown.Expression()}
	if shown.Sequence {
		calls = shown.Shown(input)
	}
	for _, text := range calls {
		r.Steps = append(r.Steps, Step{Call: text})
	}
	return r
}

// asFinding returns a finding with the input, so that its call and its outcomes are shown as in a run.
func (c *caller) asFinding(input value.Input) *findings.Finding {
	model := c.model
	f := &findings.Finding{Target: findings.Target{Name: model.Callable, Model: model.Name}, Input: input}
	f.Call = binding.CallOf(model, c.sides.Python)
	if strings.HasPrefix(model.Callable, "lambda") {
		f.Call = model.Callable
	}
	f.Convention = string(c.convention)
	f.Terminal = model.Terminal
	f.Lazy = model.Lazy
	f.Sequence = model.Methods != nil
	return f
}

// branchesOf returns those that an outcome's probes say the model took.
func (c *caller) branchesOf(outcome value.Outcome) *Branches {
	branches := &Branches{Taken: []bridge.Branch{}, Unmeasured: c.sides.Model.Unmeasured()}
	if isLost(outcome) {
		branches.Unmeasured = lostReason
	}
	if branches.Unmeasured != "" {
		return branches
	}
	for probe := range outcome.Feedback.Probes() {
		for _, branch := range c.model.Branches {
			if branch.Site == probe.Site && probe.Went(branch.Outcome) {
				branch.Text = asTaken(branch.Text)
				branches.Taken = append(branches.Taken, branch)
			}
		}
	}
	return branches
}

// asTaken turns a branch's text, such as "`n < 0` is never true", into what holds once it is taken.
func asTaken(text string) string {
	const never = "` is never "
	i := strings.LastIndex(text, never)
	if i < 0 {
		return text
	}
	return text[:i] + "` is " + text[i+len(never):]
}

// conclude judges the outcomes, and puts them in the result. Where CPython is alone, its outcome is given for both.
func (c *caller) conclude(r *Result, input value.Input, model, python value.Outcome) {
	judgement := judge.Judgement{Model: model.Last(), CPython: python.Last(), Step: len(model.Steps) - 1}
	if model.Last().Status != value.Outside {
		judgement = c.judge().Judge(input, model, python)
	}
	hasModel := c.sides.Model != nil
	r.Conclusion = conclusionOf(judgement, hasModel)
	if r.Conclusion == Differ || r.Conclusion == Fault {
		r.Kind = string(judgement.Fault.Kind)
		r.Cause = judgement.Fault.String()
	}

	if judgement.Step >= len(r.Steps) && judgement.Fault.Found() {
		r.Steps = append(r.Steps, Step{Call: "del obj"})
	}
	// What comes after the step that was judged only follows from it.
	r.Steps = r.Steps[:min(judgement.Step+1, len(r.Steps))]
	shown := c.asFinding(input)
	for i := range r.Steps {
		r.Steps[i].Observed = textAt(shown, python, i)
		if hasModel {
			r.Steps[i].Expected = textAt(shown, model, i)
		}
	}
	r.Notes = append(r.Notes, c.notesOn(judgement)...)
}

func conclusionOf(judgement judge.Judgement, hasModel bool) Conclusion {
	// A stall may be mere slowness, and is no finding in a run either.
	fails := judgement.Fault.Found() && judgement.Fault.Kind != judge.KindStall
	switch {
	case fails && hasModel:
		return Differ
	case fails:
		return Fault
	case !judgement.Model.Status.Answered() || !judgement.CPython.Status.Answered():
		return Undecided
	case hasModel:
		return Agree
	}
	return Alone
}

// textAt says what a side did at a step.
func textAt(shown *findings.Finding, outcome value.Outcome, step int) string {
	switch {
	case step >= len(outcome.Steps):
		return value.Result{Status: value.Skipped}.String()
	case outcome.Steps[step].Status == value.Skipped && isLost(outcome):
		return "(lost with its process)"
	}
	return shown.ResultText(outcome.Steps[step])
}

func (c *caller) notesOn(judgement judge.Judgement) (notes []string) {
	model := c.model
	if judgement.Model.Status == value.Outside {
		notes = append(notes, "CPython is given nothing outside the domain; add --no-model to see its side alone")
	}
	if judgement.Model.Status == value.TimedOut || judgement.CPython.Status == value.TimedOut {
		notes = append(notes,
			fmt.Sprintf("it was stopped after %v, which is %d times the timeout", c.timeout, timeouts))
	}
	if protocol.IsEndless(judgement.CPython) {
		notes = append(notes, "add --no-model --steps 5 to see its first steps", protocol.EndlessRemedy)
	}
	if judge.LeavesUnchecked(judgement.Model) {
		notes = append(notes, "the model leaves the message unchecked")
	}
	if model.Twin {
		notes = append(notes, "the pure-Python twin answered for CPython")
	}
	if model.Terminal {
		notes = append(notes, "the first argument is typed, and afterwards is the screen")
	}
	for _, doubt := range model.Doubts {
		notes = append(notes,
			fmt.Sprintf("%s uses %s, so the code that ran may not be its definition", doubt.Subject, doubt.Cause))
	}
	return notes
}
