package sweep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/reproduce"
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
	Errors    []Item   `json:"errors"`
	New       []Item   `json:"new"`
	Diverging []Item   `json:"diverging"`
	Fixed     []Item   `json:"fixed"`
	Known     []Item   `json:"known"`
	Concerns  []Item   `json:"concerns"`
	Targets   []*Entry `json:"targets"`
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
}

// Entry is the last word on one unit.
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
	// Red has those of its items that fail the sweep, and Listed those that only keep it from a pass.
	Red    []Item `json:"-"`
	Listed []Item `json:"-"`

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

// Section is a list of a summary's, with its heading.
type Section struct {
	Title string
	Items []Item
	IsRed bool
}

// Sections returns the lists that have items, the gravest first.
func (s *Summary) Sections() []Section {
	return slices.DeleteFunc([]Section{
		{"Could not run", s.Errors, true}, {"New", s.New, true}, {"Still failing: models that diverge", s.Diverging, true},
		{"Fixed", s.Fixed, false}, {"Still failing: known", s.Known, false}, {"Concerns", s.Concerns, false},
	}, func(section Section) bool { return len(section.Items) == 0 })
}

// Stopped returns the summary of a sweep that an error ended.
func Stopped(err error) *Summary {
	item := Item{Kind: "sweep", Text: err.Error()}
	entry := &Entry{Kind: item.Kind, Verdict: string(trial.Error), Error: item.Text}
	return &Summary{Totals: Totals{Verdict: trial.Error}, Errors: []Item{item}, Targets: []*Entry{entry}}
}

// entriesOf gives no unit a verdict that its evidence does not.
func (s *sweeper) entriesOf(ctx context.Context, units []*survey.Unit) (entries []*Entry, err error) {
	for _, u := range units {
		e := &Entry{Kind: u.Kind, Target: u.Target, Role: u.Role, File: u.File, Line: u.Line, Findings: []decision.FindingView{}, Problems: []difftest.Problem{}, unit: u}
		entries = append(entries, e)
		held := u.Evidence()
		if e.Error = cmp.Or(u.Error, s.failures[subjectOf(u)]); e.Error != "" || held == nil {
			e.Verdict, e.Error = string(trial.Error), cmp.Or(e.Error, u.Title()+" changed during the sweep\n  sweep again")
			continue
		}
		e.Verdict, e.At, e.summary, e.IsUnchanged = held.Verdict, held.At, evidence.SummaryOf(held), true
		e.Distinct, e.Problems = e.summary.Distinct, append(e.Problems, e.summary.Problems...)
		if m := s.markOf(u); m != nil {
			e.Seconds, e.IsUnchanged = m.Seconds, false
		}
		if len(e.summary.Findings) == 0 {
			continue
		}
		found, err := s.survey.Store.Findings(ctx, findings.Filter{Target: u.Target})
		if err != nil {
			return nil, err
		}
		for i := range found {
			if slices.Contains(e.summary.Findings, found[i].ID) {
				e.Findings = append(e.Findings, s.survey.View(&found[i]))
			}
		}
	}
	return entries, nil
}

// heldBack returns the subjects of the models whose audit would only repeat what their run says.
func heldBack(runs []*Entry) map[string]bool {
	held := map[string]bool{}
	for _, e := range runs {
		held[e.unit.Subject] = e.Error != "" || slices.ContainsFunc(e.Findings, func(f decision.FindingView) bool { return f.BlamesModel() })
	}
	return held
}

func (s *sweeper) entries(ctx context.Context) ([]*Entry, error) {
	entries, err := s.entriesOf(ctx, slices.Concat(s.survey.Broken(), s.survey.Runs()))
	if err != nil {
		return nil, err
	}
	held, told := heldBack(entries), map[string]bool{}
	for _, e := range entries {
		told[e.Error] = e.Error != ""
	}
	later, err := s.entriesOf(ctx, slices.Concat(s.survey.Audits(), s.survey.Hunts(), s.survey.Records()))
	for _, e := range later {
		if e.Kind == evidence.Audit && e.Error != "" && (told[e.Error] || held[e.unit.Subject] && e.unit.Error == "") {
			e.Verdict, e.Error = Skipped, ""
		}
	}
	if unread := s.survey.Unreadable; unread != nil {
		later = append(later, &Entry{Kind: evidence.Record, Verdict: string(trial.Error), Error: unread.Error(), Findings: []decision.FindingView{}, Problems: []difftest.Problem{}})
	}
	return append(entries, later...), err
}

func (s *sweeper) summarize(ctx context.Context) (*Summary, error) {
	entries, err := s.entries(ctx)
	if err != nil {
		return nil, err
	}
	t := &tally{
		Summary: &Summary{
			Seed: s.stored.Seed, IsResumed: s.stored.IsResumed, Toolchain: s.survey.Name(), Python: s.survey.Python, Targets: entries,
			Totals: Totals{Verdict: trial.Pass, Done: map[string]int{}, Unchanged: map[string]int{}},
			Errors: []Item{}, New: []Item{}, Diverging: []Item{}, Fixed: []Item{}, Known: []Item{}, Concerns: []Item{},
		},
		isNew: map[string]bool{}, listed: map[string]bool{},
	}
	for _, marks := range s.marks {
		for _, m := range marks {
			for _, item := range m.New {
				t.isNew[item.ID] = true
			}
		}
	}
	untold, told := maps.Clone(s.marks), map[*Entry][]*mark{}
	for _, e := range entries {
		if e.Error == "" && e.Verdict != Skipped {
			told[e] = s.marks[subjectOf(e.unit)]
			delete(untold, subjectOf(e.unit))
		}
	}
	// A file may have broken while the sweep was stopped. What was found in it before is new now or never,
	// so it is listed before its record can be listed as known.
	for _, key := range slices.SortedFunc(maps.Keys(untold), func(a, b subject) int { return cmp.Or(cmp.Compare(b.kind, a.kind), cmp.Compare(a.name, b.name)) }) {
		for _, m := range untold[key] {
			for _, item := range m.New {
				t.list(&t.New, &Entry{Target: item.Target, File: item.File, Line: item.Line}, item)
			}
		}
	}
	for _, e := range entries {
		t.add(e, told[e])
	}
	if len(t.Errors) > 0 {
		t.Totals.Verdict = trial.Error
	} else if len(t.New)+len(t.Diverging) > 0 {
		t.Totals.Verdict = trial.Fail
	}
	t.Totals.New, t.Totals.Fixed, t.Totals.Failing = len(t.New), len(t.Fixed), len(t.Diverging)+len(t.Known)
	t.Seconds = time.Since(s.start).Round(time.Millisecond).Seconds()
	return t.Summary, nil
}

// tally sorts entries into a summary's lists.
type tally struct {
	*Summary
	isNew map[string]bool
	// listed has a key for each item so far, since a run, an audit and a record may all tell of one fault.
	listed map[string]bool
}

func (t *tally) list(to *[]Item, e *Entry, item Item) {
	item.Target, item.File, item.Line = e.Target, e.File, e.Line
	key := fmt.Sprintf("%p %s", to, item.ID)
	if item.ID == "" {
		key = fmt.Sprintf("%p %v", to, item)
	} else if to == &t.New || to == &t.Diverging || to == &t.Known {
		key = item.ID
	}
	if to == &t.New || to == &t.Diverging {
		e.Red = append(e.Red, item)
	} else if to == &t.Known || to == &t.Concerns {
		e.Listed = append(e.Listed, item)
	}
	if !t.listed[key] {
		t.listed[key], *to = true, append(*to, item)
	}
}

func itemOf(f decision.FindingView) Item {
	return Item{Kind: f.Kind, ID: f.ID, Text: f.Call, Finding: &f}
}

func (t *tally) add(e *Entry, marks []*mark) {
	switch {
	case e.Error != "":
		t.list(&t.Errors, e, Item{Kind: e.Kind, Text: e.Error})
		return
	case e.Verdict == Skipped:
		return
	case e.IsUnchanged:
		t.Totals.Unchanged[e.Kind]++
	default:
		t.Totals.Done[e.Kind]++
	}
	failing, isBetter := &t.Known, false
	for _, m := range marks {
		if isBetter = isBetter || m.IsBetter; m.IsWorse {
			failing = &t.New
		}
		for _, f := range m.Fixed {
			if !slices.Contains(e.summary.Findings, f.ID) {
				t.list(&t.Fixed, e, itemOf(f))
			}
		}
	}
	if e.Kind == evidence.Record {
		t.addRecord(e, failing, isBetter)
		return
	}
	for _, f := range e.Findings {
		switch {
		case t.isNew[f.ID]:
			t.list(&t.New, e, itemOf(f))
		case f.BlamesModel():
			t.list(&t.Diverging, e, itemOf(f))
		default:
			t.list(&t.Known, e, itemOf(f))
		}
	}
	for _, p := range e.Problems {
		to := &t.Concerns
		if slices.Contains(e.summary.Faults, p) {
			to = failing
		}
		t.list(to, e, Item{Kind: p.Procedure, Text: p.Witness})
	}
	if isBetter && len(e.summary.Faults) == 0 {
		t.list(&t.Fixed, e, Item{Kind: e.Kind, Text: "its proofs no longer fail it"})
	}
}

func (t *tally) addRecord(e *Entry, failing *[]Item, isBetter bool) {
	item := Item{Kind: e.Kind, ID: e.Name, Text: e.unit.Recheck.Record.Title}
	switch status := reproduce.Status(e.Verdict); {
	case status == reproduce.Reproduced:
		t.list(failing, e, item)
	case status != reproduce.Gone:
		item.Text = "its reproducer could not tell: " + e.summary.Output[strings.LastIndexByte(e.summary.Output, '\n')+1:]
		t.list(&t.Concerns, e, item)
	case isBetter:
		t.list(&t.Fixed, e, item)
	}
}
