package sweep

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/trial"
)

// summarize sorts entries into a summary's lists, and counts them.
func (s *sweeper) summarize(entries []*Entry) *Summary {
	t := newTally(s.marks)
	t.addStrayMarks(entries)
	for _, e := range entries {
		t.addEntry(e)
	}
	t.addTotals()

	summary := t.Summary
	summary.Seed = s.stored.Seed
	summary.IsResumed = s.stored.IsResumed
	summary.Toolchain = s.survey.Name()
	summary.Python = s.survey.Python
	summary.Targets = entries
	summary.Seconds = secondsSince(s.start)
	return summary
}

func secondsSince(start time.Time) float64 {
	return time.Since(start).Round(time.Millisecond).Seconds()
}

// tally is a summary whose lists are being filled.
type tally struct {
	*Summary
	marks map[subject][]*mark
	// isNew has the ids of the findings that were new to any unit.
	isNew map[string]bool
	// isListed has each item so far, since a run, an audit and a record may all show one fault.
	isListed map[listing]bool
}

// listing tells items apart: by their ids, or by all their fields if they have none.
type listing struct {
	list *[]Item
	item Item
}

func newTally(marks map[subject][]*mark) *tally {
	summary := &Summary{
		Totals: Totals{Done: map[string]int{}, Unchanged: map[string]int{}},
		Errors: []Item{}, New: []Item{}, Diverging: []Item{}, Fixed: []Item{}, Known: []Item{}, Concerns: []Item{},
	}
	t := &tally{Summary: summary, marks: marks, isNew: map[string]bool{}, isListed: map[listing]bool{}}
	for _, own := range marks {
		for _, m := range own {
			for _, item := range m.New {
				t.isNew[item.ID] = true
			}
		}
	}
	return t
}

// addOnce adds an item to one of the summary's lists, unless it is there.
func (t *tally) addOnce(list *[]Item, item Item) {
	key := listing{list, item}
	if item.ID != "" {
		key.item = Item{ID: item.ID}
		if list == &t.Diverging || list == &t.Known {
			key.list = &t.New // A failure is in only one of the three: the first that it is added to.
		}
	}
	if !t.isListed[key] {
		t.isListed[key] = true
		*list = append(*list, item)
	}
}

// addItem adds an item of an entry's to one of the summary's lists, and to the entry's own.
func (t *tally) addItem(list *[]Item, e *Entry, item Item) {
	item = item.at(e.Target, e.File, e.Line)
	switch list {
	case &t.New, &t.Diverging:
		e.Red = append(e.Red, item)
	case &t.Known, &t.Concerns:
		e.Listed = append(e.Listed, item)
	}
	t.addOnce(list, item)
}

// addStrayMarks lists what was new to the units that no longer have an entry with evidence. A file may have broken
// while the sweep was stopped, and the next sweep would take what was found in it for known. This comes before the
// entries, or else the record of such a finding would list it as known.
func (t *tally) addStrayMarks(entries []*Entry) {
	stray := maps.Clone(t.marks)
	for _, e := range entries {
		if e.Error == "" && e.Verdict != Skipped {
			delete(stray, subjectOf(e.unit))
		}
	}
	// The kinds are in reverse order, so that a run comes before an audit, as it does among the entries.
	subjects := slices.SortedFunc(maps.Keys(stray), func(a, b subject) int {
		return cmp.Or(cmp.Compare(b.kind, a.kind), cmp.Compare(a.name, b.name))
	})
	for _, key := range subjects {
		for _, m := range stray[key] {
			for _, item := range m.New {
				t.addOnce(&t.New, item)
			}
		}
	}
}

func (t *tally) addEntry(e *Entry) {
	switch {
	case e.Error != "":
		t.addItem(&t.Errors, e, Item{Kind: e.Kind, Text: e.Error})
		return
	case e.Verdict == Skipped:
		return
	case e.IsUnchanged:
		t.Totals.Unchanged[e.Kind]++
	default:
		t.Totals.Done[e.Kind]++
	}

	marks := t.marks[subjectOf(e.unit)]
	isBetter := slices.ContainsFunc(marks, func(m *mark) bool { return m.IsBetter })
	// faults is the list for an audit's faults, or for a record that still reproduces.
	faults := &t.Known
	if slices.ContainsFunc(marks, func(m *mark) bool { return m.IsWorse }) {
		faults = &t.New
	}
	t.addFixed(e, marks)
	if e.Kind == evidence.Record {
		t.addRecord(e, faults, isBetter)
		return
	}
	t.addFindings(e)
	t.addProblems(e, faults, isBetter)
	t.addGaps(e)
}

// addGaps lists a target once. Its audit has the gaps of its run, though their counts may differ.
func (t *tally) addGaps(e *Entry) {
	if !e.IsPartial || e.Kind == evidence.Audit || e.Verdict == string(trial.Fail) {
		return
	}
	var texts []string
	for _, g := range e.Gaps {
		texts = append(texts, g.Text)
	}
	t.addItem(&t.Partial, e, Item{Kind: "partial", Text: strings.Join(texts, "; ")})
}

// addFixed leaves out a finding that failed again later in the sweep.
func (t *tally) addFixed(e *Entry, marks []*mark) {
	for _, m := range marks {
		for _, f := range m.Fixed {
			if !slices.Contains(e.summary.Findings, f.ID) {
				t.addItem(&t.Fixed, e, findingItem(f))
			}
		}
	}
}

func (t *tally) addFindings(e *Entry) {
	for _, f := range e.Findings {
		switch {
		case t.isNew[f.ID]:
			t.addItem(&t.New, e, findingItem(f))
		case f.BlamesModel():
			t.addItem(&t.Diverging, e, findingItem(f))
		default:
			t.addItem(&t.Known, e, findingItem(f))
		}
	}
}

func (t *tally) addProblems(e *Entry, faults *[]Item, isBetter bool) {
	for _, p := range e.Problems {
		if slices.Contains(e.summary.Faults, p) {
			t.addItem(faults, e, problemItem(p))
		} else {
			t.addItem(&t.Concerns, e, problemItem(p))
		}
	}
	if isBetter && len(e.summary.Faults) == 0 {
		t.addItem(&t.Fixed, e, Item{Kind: e.Kind, Text: "its proofs no longer fail it"})
	}
}

func (t *tally) addRecord(e *Entry, faults *[]Item, isBetter bool) {
	item := Item{Kind: e.Kind, ID: e.Name, Text: e.unit.Recheck.Record.Title}
	switch reproduce.Status(e.Verdict) {
	case reproduce.Reproduced:
		t.addItem(faults, e, item)
	case reproduce.Gone:
		if isBetter {
			t.addItem(&t.Fixed, e, item)
		}
	default:
		item.Text = "its reproducer could not tell: " + lastLine(e.summary.Output)
		t.addItem(&t.Concerns, e, item)
	}
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// addTotals counts the lists. A known fault of CPython's does not fail a sweep, or else every night's would fail.
func (t *tally) addTotals() {
	t.Totals.New = len(t.New)
	t.Totals.Partial = len(t.Partial)
	t.Totals.Fixed = len(t.Fixed)
	t.Totals.Failing = len(t.Diverging) + len(t.Known)
	switch {
	case len(t.Errors) > 0:
		t.Totals.Verdict = trial.Error
	case len(t.New) > 0 || len(t.Diverging) > 0:
		t.Totals.Verdict = trial.Fail
	default:
		t.Totals.Verdict = trial.Pass
	}
}
