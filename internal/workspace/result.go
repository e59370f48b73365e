package workspace

import (
	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Verdict is what a run concludes of a target.
type Verdict string

// The verdicts.
const (
	Pass     Verdict = "pass"
	Concerns Verdict = "concerns"
	Fail     Verdict = "fail"
	Error    Verdict = "error"
)

var verdictRanks = map[Verdict]int{Concerns: 1, Fail: 2, Error: 3}

// RunResult is the outcome of `run`. Its JSON, like that of every type here, is part of the contract.
type RunResult struct {
	Seed    uint64          `json:"seed"`
	Lean    string          `json:"lean"`
	Targets []*TargetResult `json:"targets"`
	// Warnings name the records and dismissals that could not be read.
	Warnings    []string `json:"warnings,omitempty"`
	Interrupted bool     `json:"interrupted,omitempty"`
}

// Verdict returns the gravest of the targets' verdicts.
func (r *RunResult) Verdict() Verdict {
	gravest := Pass
	for _, target := range r.Targets {
		if verdictRanks[target.Verdict] > verdictRanks[gravest] {
			gravest = target.Verdict
		}
	}
	return gravest
}

// Interpreter says which CPython gave a result.
type Interpreter struct {
	Version string `json:"version"`
	Build   string `json:"build"`
}

// ModelOptions are a model's options, as written.
type ModelOptions struct {
	Call         string   `json:"call,omitempty"`
	Examples     []string `json:"examples,omitempty"`
	Signature    string   `json:"signature,omitempty"`
	Domain       string   `json:"domain,omitempty"`
	Grammar      string   `json:"grammar,omitempty"`
	Twin         bool     `json:"twin,omitempty"`
	Terminal     bool     `json:"terminal,omitempty"`
	IfAllocFails string   `json:"ifAllocFails,omitempty"`
	PromisedBy   string   `json:"promisedBy,omitempty"`
}

// TargetResult is what a run made of one target.
type TargetResult struct {
	findings.Target
	Role    string       `json:"role"`
	Verdict Verdict      `json:"verdict"`
	Error   string       `json:"error,omitempty"`
	File    string       `json:"file"`
	Line    int          `json:"line"`
	Options ModelOptions `json:"options"`
	Python  Interpreter  `json:"python"`
	difftest.Counts
	Seeds     []int64            `json:"seeds"`
	Exhausted bool               `json:"exhausted"`
	Seconds   float64            `json:"seconds"`
	Findings  []FindingView      `json:"findings"`
	Problems  []difftest.Problem `json:"problems"`
	Branches  Branches           `json:"branches"`
	// Mutants is nil unless they were asked for.
	Mutants *Mutants `json:"mutants,omitempty"`
	// Properties and Coverage are set by an audit. It has no coverage of a model that fails.
	Properties []PropertyResult `json:"properties,omitempty"`
	Coverage   *audit.Coverage  `json:"coverage,omitempty"`
	// Stages has the inputs of each stage, where there are several. Notes say what a search passed over.
	Stages []StageResult `json:"stages,omitempty"`
	Notes  []string      `json:"notes,omitempty"`
	// Driver is the executable that answered a script's cases, and Functions has the counts for each function that they name.
	Driver    string                    `json:"driver,omitempty"`
	Functions []difftest.FunctionCounts `json:"functions,omitempty"`
	// Closed has the ids of the findings that this run closed.
	Closed []string `json:"closed"`
}

// PropertyResult is what an audit made of one statement.
type PropertyResult struct {
	Name      string `json:"name"`
	File      string `json:"file"`
	Line      int    `json:"line"`
	Statement string `json:"statement"`
	// Standing is proven, refuted or open.
	Standing   string `json:"standing"`
	PromisedBy string `json:"promisedBy,omitempty"`
	// Finding is the id of its counterexample, if CPython's answers make it false.
	Finding string         `json:"finding,omitempty"`
	Clauses []ClauseResult `json:"clauses"`
}

// ClauseResult says how many inputs a conjunct was decided on, and how many of those met its hypotheses.
type ClauseResult struct {
	Text        string `json:"text"`
	Tried       int    `json:"tried"`
	Met         int    `json:"met"`
	NotRunnable string `json:"notRunnable,omitempty"`
}

// StageResult says how many distinct inputs one stage got through.
type StageResult struct {
	Name     string `json:"name"`
	Distinct int    `json:"distinct"`
}

func newTargetResult(model *bridge.Model) *TargetResult {
	t := &TargetResult{
		Role: "mirror", Counts: difftest.Counts{Raised: map[string]int{}},
		Seeds: []int64{}, Findings: []FindingView{}, Problems: []difftest.Problem{}, Closed: []string{},
		Branches: Branches{Unreached: []bridge.Branch{}},
	}
	if model == nil {
		return t
	}
	t.Target, t.File, t.Line = findings.Target{Name: model.Callable, Model: model.Name}, model.File, model.Line
	t.Options = ModelOptions{model.Call, model.Examples, model.Signature, model.Domain, model.Grammar, model.Twin, model.Terminal, model.IfAllocFails, model.PromisedBy}
	if model.PromisedBy != "" {
		t.Role = "promise"
	}
	return t
}

func (t *TargetResult) conclude(isFailed bool) {
	switch {
	case isFailed:
		t.Verdict = Fail
	case len(t.Problems) > 0:
		t.Verdict = Concerns
	default:
		t.Verdict = Pass
	}
}

// FindingView is a finding as commands show it.
type FindingView struct {
	ID string `json:"id"`
	findings.Target
	Kind     string `json:"kind"`
	Cause    string `json:"cause"`
	Priority string `json:"priority,omitempty"`
	// Against says what gave Expected, where no model did: "twin", "version" or "allocator".
	Against string `json:"against,omitempty"`
	// State is open, confirmed, dismissed or closed.
	State string `json:"state"`
	// Args and Call give the smallest input, and Original the arguments that it was shrunk from.
	Args     []string `json:"args"`
	Call     string   `json:"call"`
	Original []string `json:"original"`
	Count    int      `json:"count"`
	// Expected is what the model did, and Observed what CPython did.
	Expected string `json:"expected"`
	Observed string `json:"observed"`
	// Procedure is the one of the kit that says what to do about it.
	Procedure string `json:"procedure,omitempty"`
	// Property names a false statement, Where gives its variables' values, and Refutation is a theorem that Lean accepts.
	Property   string `json:"property,omitempty"`
	Where      string `json:"where,omitempty"`
	Refutation string `json:"refutation,omitempty"`
	// Record is the path of its record, if it has one, or of the record that this was merged into.
	Record      *string `json:"record"`
	RecordID    string  `json:"recordId,omitempty"`
	RecordState string  `json:"recordState,omitempty"`
	// Note gives the reason for a dismissal, or why there is no record where one is due.
	Note string `json:"note,omitempty"`
}

var sideNames = map[string][2]string{"": {"CPython", "model"}, "twin": {"C", "twin"}, "version": {"CPython", "other"}, "allocator": {"debug", "usual"}}

// Sides labels what was observed, and what was expected.
func (f *FindingView) Sides() [2]string { return sideNames[f.Against] }
