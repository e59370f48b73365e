package sweep

import (
	"slices"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
)

// Skipped is the verdict of an audit that could say nothing until something else is mended.
const Skipped = "skipped"

// Summary is the state of a workspace after a sweep, and what that sweep changed.
type Summary struct {
	Seed      uint64                `json:"seed"`
	IsResumed bool                  `json:"resumed"`
	Toolchain string                `json:"toolchain"`
	Python    workspace.Interpreter `json:"python"`
	Seconds   float64               `json:"seconds"`
	Totals    Totals                `json:"totals"`
	// Errors, New and Diverging decide the verdict. Known has the rest of what is still failing.
	Errors    []Item `json:"errors"`
	New       []Item `json:"new"`
	Diverging []Item `json:"diverging"`
	Fixed     []Item `json:"fixed"`
	Known     []Item `json:"known"`
	Concerns  []Item `json:"concerns"`
	// Partial has an item for each target that has gaps and does not fail.
	Partial []Item   `json:"partial,omitempty"`
	Targets []*Entry `json:"targets"`
}

// Totals are a summary's counts.
type Totals struct {
	// Verdict is pass, fail or error.
	Verdict trial.Verdict `json:"verdict"`
	// Done counts by kind the units that this sweep did, and Unchanged those whose earlier evidence stands.
	Done      map[string]int `json:"done"`
	Unchanged map[string]int `json:"unchanged"`
	New       int            `json:"new"`
	Fixed     int            `json:"fixed"`
	Failing   int            `json:"stillFailing"`
	Partial   int            `json:"partial,omitempty"`
}

// Entry is where one unit stands at the end of a sweep.
type Entry struct {
	Kind string `json:"kind"`
	findings.Target
	Role    string `json:"role,omitempty"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Verdict string `json:"verdict"`
	Error   string `json:"error,omitempty"`
	// IsUnchanged is set if the verdict is an earlier one that still stands. At is when it was reached.
	IsUnchanged bool                   `json:"unchanged"`
	At          time.Time              `json:"at,omitzero"`
	Seconds     float64                `json:"seconds"`
	Distinct    int                    `json:"distinct"`
	Findings    []decision.FindingView `json:"findings"`
	Problems    []difftest.Problem     `json:"problems"`
	// IsPartial is set if it has Gaps.
	IsPartial bool      `json:"partial,omitempty"`
	Gaps      []gap.Gap `json:"gaps"`
	// Red has those of its items that fail the sweep, and Listed those that only keep it from a pass.
	Red    []Item `json:"-"`
	Listed []Item `json:"-"`

	// unit is nil in an entry that only carries an error. summary is that of its evidence.
	unit    *survey.Unit
	summary evidence.Summary
}

// Item is one line of a summary.
type Item struct {
	// Kind is that of a finding, the procedure of a problem, or that of a unit.
	Kind string `json:"kind"`
	ID   string `json:"id,omitempty"`
	findings.Target
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Text is a finding's call, a problem's witness, a record's title or an error.
	Text    string                `json:"text"`
	Finding *decision.FindingView `json:"finding,omitempty"`
}

func findingItem(f decision.FindingView) Item {
	return Item{Kind: f.Kind, ID: f.ID, Text: f.Call, Finding: &f}
}

func problemItem(p difftest.Problem) Item { return Item{Kind: p.Procedure, Text: p.Witness} }

// at returns the item with the target and the place that it is about.
func (item Item) at(target findings.Target, file string, line int) Item {
	item.Target = target
	item.File = file
	item.Line = line
	return item
}

// Section is a list of a summary's, with its heading.
type Section struct {
	Title string
	Items []Item
	// IsRed is set if the items keep the sweep from passing.
	IsRed bool
}

// Sections returns the lists that have items, the gravest first.
func (s *Summary) Sections() []Section {
	all := []Section{
		{Title: "Could not run", Items: s.Errors, IsRed: true},
		{Title: "New", Items: s.New, IsRed: true},
		{Title: "Still failing: models that diverge", Items: s.Diverging, IsRed: true},
		{Title: "Fixed", Items: s.Fixed},
		{Title: "Still failing: known", Items: s.Known},
		{Title: "Concerns", Items: s.Concerns},
		{Title: "Partial", Items: s.Partial},
	}
	return slices.DeleteFunc(all, func(section Section) bool { return len(section.Items) == 0 })
}

// Stopped returns the summary of a sweep that an error ended.
func Stopped(err error) *Summary {
	item := Item{Kind: "sweep", Text: err.Error()}
	entry := &Entry{Kind: item.Kind, Verdict: string(trial.Error), Error: item.Text, Gaps: []gap.Gap{}}
	return &Summary{Totals: Totals{Verdict: trial.Error}, Errors: []Item{item}, Targets: []*Entry{entry}}
}
