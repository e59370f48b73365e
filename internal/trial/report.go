package trial

import (
	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/determined"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// The roles of a target.
const (
	RoleMirror  = "mirror"
	RolePromise = "promise"
	RoleHunt    = "hunt"
)

// RoleOf returns that of a model.
func RoleOf(model bridge.Sketch) string {
	if model.IsPromise {
		return RolePromise
	}
	return RoleMirror
}

// Report is what commands show of a trial. Its JSON, with that of its parts, is released, and is stored too.
type Report struct {
	findings.Target
	Role    string                `json:"role"`
	Verdict Verdict               `json:"verdict"`
	Error   string                `json:"error,omitempty"`
	File    string                `json:"file"`
	Line    int                   `json:"line"`
	Options ModelOptions          `json:"options"`
	Python  workspace.Interpreter `json:"python"`
	// Counts, Seeds and Exhausted are those of the first stage.
	difftest.Counts
	Seeds     []int64                `json:"seeds"`
	Exhausted bool                   `json:"exhausted"`
	Seconds   float64                `json:"seconds"`
	Findings  []decision.FindingView `json:"findings"`
	Problems  []difftest.Problem     `json:"problems"`
	Branches  Branches               `json:"branches"`
	// Source says which lines of CPython the inputs reached.
	Source source.Report `json:"source"`
	// Gaps are the parts of the callable that the trial says nothing about.
	Gaps []gap.Gap `json:"gaps"`
	// Mutants is nil unless they were asked for.
	Mutants *Mutants `json:"mutants,omitempty"`
	// Properties and Coverage are set by an audit. It has no coverage of a model that fails.
	Properties []PropertyReport `json:"properties,omitempty"`
	Coverage   *hollow.Coverage `json:"coverage,omitempty"`
	// Determined is set by every audit, and by nothing else. Determination has the particulars.
	Determined    *bool              `json:"determined,omitempty"`
	Determination *determined.Report `json:"determination,omitempty"`
	// AssumesOpen is set if open statements were taken as proven. The verdict is then no result, and is not stored.
	AssumesOpen bool `json:"assumeOpen,omitempty"`
	// Stages has the inputs of each stage, where there are several. Notes say what a search passed over.
	Stages []StageReport `json:"stages,omitempty"`
	Notes  []string      `json:"notes,omitempty"`
	// Warnings name the citations that earn no credit, and the properties that leave a domain. They change no verdict.
	Warnings []string `json:"warnings,omitempty"`
	// Driver is the executable that answered a script's cases. Functions has the counts for each function that those
	// cases name.
	Driver    string                    `json:"driver,omitempty"`
	Functions []difftest.FunctionCounts `json:"functions,omitempty"`
	// Closed has the ids of the findings that this trial closed.
	Closed []string `json:"closed"`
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

// Branches says which of a model's branches the compared inputs took.
type Branches struct {
	Total     int             `json:"total"`
	Unreached []bridge.Branch `json:"unreached"`
	// Unmeasured, unless empty, says why that is not known.
	Unmeasured string `json:"unmeasured,omitempty"`
}

// Mutants says how many small wrong copies of a model the inputs would have caught.
type Mutants struct {
	Total     int             `json:"total"`
	Killed    int             `json:"killed"`
	Survivors []bridge.Mutant `json:"survivors"`
	// Untried, unless empty, says why that is not known.
	Untried string `json:"untried,omitempty"`
}

// PropertyReport is what an audit made of one statement.
type PropertyReport struct {
	Name      string `json:"name"`
	File      string `json:"file"`
	Line      int    `json:"line"`
	Statement string `json:"statement"`
	// Standing is proven, refuted or open.
	Standing   string `json:"standing"`
	PromisedBy string `json:"promisedBy,omitempty"`
	// Finding is the id of its counterexample, if CPython's answers make it false.
	Finding string         `json:"finding,omitempty"`
	Clauses []ClauseReport `json:"clauses"`
}

// ClauseReport says how many inputs a conjunct was decided on, and how many of those met its hypotheses.
type ClauseReport struct {
	Text        string `json:"text"`
	Tried       int    `json:"tried"`
	Met         int    `json:"met"`
	NotRunnable string `json:"notRunnable,omitempty"`
}

// StageReport says how many distinct inputs one stage got through.
type StageReport struct {
	Name     string `json:"name"`
	Distinct int    `json:"distinct"`
}

// newReport says what is tested. Its lists are empty and not nil, so that JSON never has null for one.
func newReport(subject Subject) *Report {
	r := &Report{
		Target:   subject.Target(),
		Role:     RoleMirror,
		Counts:   difftest.Counts{Raised: map[string]int{}},
		Seeds:    []int64{},
		Findings: []decision.FindingView{},
		Problems: []difftest.Problem{},
		Branches: Branches{Unreached: []bridge.Branch{}},
		Source:   source.Report{Functions: []source.Function{}},
		Gaps:     []gap.Gap{},
		Closed:   []string{},
	}
	if subject.Model != nil && subject.Model.Built != nil {
		r.describe(subject.Model.Built)
	}
	if subject.Audit != nil {
		r.Determined = new(false)
	}
	if spec := subject.Hunt; spec != nil {
		r.Role = RoleHunt
		r.Options = ModelOptions{Call: spec.Call, Examples: spec.Examples, Terminal: spec.Terminal}
	}
	return r
}

func (r *Report) describe(m *bridge.Model) {
	r.Role = RoleOf(m.Sketch)
	r.File = m.File
	r.Line = m.Line
	r.Options = ModelOptions{
		Call: m.Call, Examples: m.Examples, Signature: m.Signature, Domain: m.Domain, Grammar: m.Grammar,
		Twin: m.Twin, Terminal: m.Terminal, IfAllocFails: m.IfAllocFails, PromisedBy: m.PromisedBy,
	}
}
