package difftest

import "github.com/leandiff/leandiff/value"

// Report is what a run found.
type Report struct {
	Counts Counts
	// Functions has the counts for each function of a Source, by name.
	Functions []FunctionCounts
	// Seeds are those of the streams that inputs came from.
	Seeds []int64
	// Exhausted is set if every input in the domain was tried.
	Exhausted bool
	// Interrupted is set if the context ended the run. Its findings may then be
	// neither shrunk nor rechecked.
	Interrupted bool
	Findings    []Finding
	Problems    []Problem
	// Notes say what a search passed over.
	Notes []string
	// Fixed has the id of each Known finding that no longer fails.
	Fixed []string
	// FirstFailure is the number of the first distinct input that failed, from 1, or else 0.
	FirstFailure int
	// Corpus has the inputs that a later run should start from.
	Corpus []value.Input
	// Passes has the drawn inputs that passed, for the Findings to be contrasted with. If they are very many or very
	// large, it has only the first of them. It is nil if there is no finding.
	Passes []value.Input
	// Mutants is nil unless they were tried.
	Mutants *MutantReport

	// coverage is indexed by the sites of the model's probes.
	coverage []branchCoverage
}

// branchCoverage says which ways the test at one probe has gone.
type branchCoverage struct{ wentFalse, wentTrue bool }

// Took reports whether an input had this outcome at a probe of the model.
func (r *Report) Took(site uint32, outcome bool) bool {
	if int(site) >= len(r.coverage) {
		return false
	}
	if outcome {
		return r.coverage[site].wentTrue
	}
	return r.coverage[site].wentFalse
}

// cover adds one input's feedback from the model to the coverage.
func (r *Report) cover(feedback value.Feedback) {
	for probe := range feedback.Probes() {
		for int(probe.Site) >= len(r.coverage) {
			r.coverage = append(r.coverage, branchCoverage{})
		}
		branch := &r.coverage[probe.Site]
		branch.wentFalse = branch.wentFalse || probe.Went(false)
		branch.wentTrue = branch.wentTrue || probe.Went(true)
	}
}

// Kind says who a finding suspects.
type Kind string

// The kinds of finding. Ids are hashed from these texts, so they never change.
const (
	Divergence Kind = "divergence"  // a mirror and CPython differ
	ModelFault Kind = "model-fault" // the model panicked, crashed, or did not return on a small input
	Promise    Kind = "promise"     // CPython differs from a promise
	Crash      Kind = "crash"       // the interpreter died
	Hang       Kind = "hang"        // CPython did not return on a small input
	Leak       Kind = "leak"        // CPython raised SystemError, or Python code ran into an error
	Twin       Kind = "twin"        // CPython's C and pure-Python implementations differ
	Property   Kind = "property"    // a statement is false on CPython's answers
	Allocator  Kind = "allocator"   // the answer changes with the debug allocator
)

// Finding is one cause of failure.
type Finding struct {
	// ID is that of the Known finding with this cause, and empty for a new one.
	ID   string
	Kind Kind
	// Cause names how the sides differ. Ids are hashed from it, so its words stay the same in every release.
	Cause string
	// Aspect is the part of the outcome in which they differ.
	Aspect value.Aspect
	// Input is the smallest input found, and Original the one that it was shrunk from.
	Input, Original value.Input
	// IsMinor is set if twins differ only on an argument of a wrong type.
	IsMinor bool
	// Count is how many inputs hit it.
	Count int
	// Model and CPython are what each side did with Input.
	Model, CPython value.Result
}

// Problem is a reason why the evidence falls short.
type Problem struct {
	// Procedure names the kind of problem, and Subject what has it.
	Procedure string `json:"procedure"`
	Subject   string `json:"subject"`
	// Witness shows it, in a line.
	Witness string `json:"witness"`
	// Remedy says what to do.
	Remedy string `json:"remedy"`
}

// Counts say what became of the inputs. Replays are not among them.
type Counts struct {
	// Drawn counts the distinct inputs that were tried.
	Drawn int `json:"drawn"`
	// Distinct counts those on which both sides returned or raised.
	Distinct int `json:"distinct"`
	// Returned counts those on which both returned a value.
	Returned int `json:"returned"`
	// Raised counts CPython's exceptions among Distinct, by class.
	Raised map[string]int `json:"raised"`
	// Unchecked counts those among Distinct where the model left a message unchecked.
	Unchecked int `json:"unchecked"`
	// Outside counts inputs outside the model's domain.
	Outside int `json:"outside"`
	// Limited counts those that ended in a limit of time, memory or fuel.
	Limited int `json:"limited"`
	// Endless counts those on which CPython returned an iterator that did not end. Each is limited, or a failure.
	Endless int `json:"endless,omitempty"`
	// Refused counts those on which CPython would have reached outside its worker.
	Refused int `json:"refused"`
	// Undefined counts those for which the model predicts undefined behaviour.
	Undefined int `json:"undefined"`
}

// FunctionCounts say what became of the inputs for one function of a Source.
type FunctionCounts struct {
	Name string `json:"name"`
	Counts
	// Failed counts the inputs that showed a fault.
	Failed int `json:"failed"`
	// Few is set if fewer returned a value than a pass needs of a whole target.
	Few bool `json:"few"`
}

// MutantReport is what became of a target's mutants.
type MutantReport struct {
	// Survivors are those that no input told from CPython.
	Survivors []Mutant
	// Differences has a few inputs on which each of the others answers otherwise, by its number.
	// One that was killed by not answering has none.
	Differences map[int][]value.Input
}

// ArityError is the error for a callable that takes another number of arguments than its model.
type ArityError struct {
	// Message is CPython's own complaint.
	Message string
}

func (e *ArityError) Error() string { return e.Message }
