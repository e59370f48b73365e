package decision

import (
	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/value"
)

// FindingView is a finding as commands show it, with what people have decided of it.
type FindingView struct {
	ID string `json:"id"`
	findings.Target
	Kind     string `json:"kind"`
	Cause    string `json:"cause"`
	Priority string `json:"priority,omitempty"`
	// Against says what gave Expected, where no model did: "twin", "version" or "allocator".
	Against string `json:"against,omitempty"`
	// State is one of States.
	State string `json:"state"`
	// Args and Call give the smallest input, and Original the arguments that it was shrunk from.
	Args     []string `json:"args"`
	Call     string   `json:"call"`
	Original []string `json:"original"`
	Count    int      `json:"count"`
	// Expected is what the model did, and Observed what CPython did.
	Expected string `json:"expected"`
	Observed string `json:"observed"`
	// OnlyFailing has the lines of CPython that its inputs ran and no passing one did.
	OnlyFailing *source.Contrast `json:"onlyFailing,omitempty"`
	// Procedure is the one of the kit that says what to do about it.
	Procedure string `json:"procedure,omitempty"`
	// Property names a false statement, and Where gives its variables' values. Refutation is a theorem that Lean
	// accepts.
	Property   string `json:"property,omitempty"`
	Where      string `json:"where,omitempty"`
	Refutation string `json:"refutation,omitempty"`
	// Record is the path of its record, if it has one, or of the record that this was merged into.
	Record      *string `json:"record"`
	RecordID    string  `json:"recordId,omitempty"`
	RecordState string  `json:"recordState,omitempty"`
	// Note gives the reason for a dismissal, why there is no record where one is due, or what the model should return.
	Note string `json:"note,omitempty"`
}

// procedures has the kit's for each kind of finding that is a modeller's to mend.
var procedures = map[difftest.Kind]string{
	difftest.Divergence: "unfaithful-model",
	difftest.ModelFault: "unfaithful-model",
	difftest.Property:   "false-statement",
}

// View shows a finding with what people have decided of it.
func (x Index) View(f *findings.Finding) FindingView {
	v := FindingView{
		ID: f.ID, Target: f.Target, Kind: f.Kind, Cause: f.Cause, Priority: f.Priority(), Against: f.Against,
		State: x.StateOf(f.ID, f.Open), Count: f.Count, OnlyFailing: f.OnlyFailing,
		Args: f.Shown(f.Input), Call: f.Expression(), Original: f.Shown(f.Original),
		Observed: f.ResultText(f.Observed),
	}
	if hasExpectation(f) {
		v.Expected = f.ResultText(f.Expected)
	}
	if f.Falsehood != nil {
		v.Expected = f.Falsehood.Statement
		v.Property = f.Property
		v.Where = f.Falsehood.Where
		v.Refutation = f.Falsehood.Refutation
	}
	if f.Model != "" {
		v.Procedure = procedures[difftest.Kind(f.Kind)]
	}
	if f.Model != "" && protocol.IsEndless(&f.Observed) {
		v.Note = protocol.EndlessRemedy
	}
	if record := x.RecordOf(f.ID); record != nil {
		v.Record = &record.Path
		v.RecordID = record.ID
		v.RecordState = triage.StateOf(record)
	}
	if dismissal := x.dismissals[f.ID]; dismissal != nil {
		v.Note = dismissal.Reason
	}
	return v
}

// hasExpectation reports whether the other side's outcome tells the reader anything. That of a hunt's crash, hang or
// leak does not, unless it shows under which allocator CPython crashed.
func hasExpectation(f *findings.Finding) bool {
	isCrash := f.Expected.Status == value.Crashed || f.Observed.Status == value.Crashed
	return f.Model != "" || f.Aspect != 0 || f.Against == stage.AgainstAllocator && isCrash
}

var sideNames = map[string][2]string{
	"":                     {"CPython", "model"},
	stage.AgainstTwin:      {"C", "twin"},
	stage.AgainstVersion:   {"CPython", "other"},
	stage.AgainstAllocator: {"debug", "usual"},
}

// Sides labels what was observed, and what was expected.
func (f *FindingView) Sides() [2]string { return sideNames[f.Against] }

// SuspectsModel reports whether the finding is of a kind that a wrong model gives.
func (f *FindingView) SuspectsModel() bool {
	return f.Kind == string(difftest.Divergence) || f.Kind == string(difftest.ModelFault)
}

// BlamesModel reports whether the finding says that the model is wrong, with nobody having confirmed that CPython is.
func (f *FindingView) BlamesModel() bool {
	blamesCPython := f.Record != nil && f.RecordState != triage.Intended
	return f.Model != "" && f.SuspectsModel() && !blamesCPython
}
