package records

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
)

// RecordQuery chooses records, in any letter case. A record must match one item of each list that has any, and hold
// all the Words.
type RecordQuery struct {
	States, Priorities, Kinds, Modules, Statuses, Words []string
	// Sort is one of RecordOrders, with a minus sign before it for the reverse.
	Sort string
}

// RecordStatuses are what a query may ask of a record's checks.
var RecordStatuses = []string{"reproduced", "gone", "unknown", "unverified", triage.Fixed, triage.Regressed}

// noPriority sorts after P5.
const noPriority = "~"

// recordOrders has for each order the text that a record is sorted by.
var recordOrders = map[string]func(*RecordDetail) string{
	"priority":  func(r *RecordDetail) string { return cmp.Or(r.Priority, noPriority) },
	"suggested": func(r *RecordDetail) string { return r.Suggested.Priority },
	"state":     func(r *RecordDetail) string { return fmt.Sprint(slices.Index(triage.States, r.State)) },
	"id":        func(r *RecordDetail) string { return r.ID },
	"kind":      func(r *RecordDetail) string { return strings.ToLower(r.Kind) },
	"module":    func(r *RecordDetail) string { return strings.ToLower(r.Module) },
	"title":     func(r *RecordDetail) string { return strings.ToLower(r.Title) },
}

// RecordOrders returns what records can be sorted by.
func RecordOrders() []string { return slices.Sorted(maps.Keys(recordOrders)) }

// Status returns what its reproducer said on the newest interpreter that it ran on.
func (r *RecordDetail) Status() string {
	if len(r.Versions) == 0 {
		return "unverified"
	}
	newest := r.Versions[len(r.Versions)-1]
	if newest.Status.Tells() {
		return newest.Word()
	}
	return "unknown"
}

// List returns the records that a query chooses.
func (s *Snapshot) List(q RecordQuery) ([]*RecordDetail, error) {
	order, isReversed := q.order()
	err := cmp.Or(
		checkChoice("state", triage.States, q.States...),
		checkChoice("priority", triage.Priorities, q.Priorities...),
		checkChoice("status", RecordStatuses, q.Statuses...),
		checkChoice("order", RecordOrders(), order),
	)
	if err != nil {
		return nil, err
	}
	chosen := make([]*RecordDetail, len(s.records))
	inParallel(s.records, func(i int, record *findings.Decision) {
		if !q.matchesFile(record) {
			return
		}
		if detail := s.detail(record); q.matchesChecks(detail) {
			chosen[i] = detail
		}
	})
	chosen = slices.DeleteFunc(chosen, func(r *RecordDetail) bool { return r == nil })
	sortBy(chosen, recordOrders[strings.TrimSpace(order)])
	if isReversed {
		slices.Reverse(chosen)
	}
	return chosen, nil
}

func (q RecordQuery) order() (name string, isReversed bool) {
	name = cmp.Or(strings.TrimSpace(q.Sort), "priority")
	return strings.CutPrefix(strings.ToLower(name), "-")
}

// matchesFile tests what a record's file says. It comes before matchesChecks, which needs more work on the record.
func (q RecordQuery) matchesFile(record *findings.Decision) bool {
	return allows(q.States, triage.StateOf(record)) &&
		allows(q.Priorities, record.Priority) &&
		allows(q.Kinds, record.Kind) &&
		allows(q.Modules, record.Field("module").Text()) &&
		(len(q.Words) == 0 || holdsAll(q.Words, searchText(record)))
}

func (q RecordQuery) matchesChecks(r *RecordDetail) bool {
	change := ""
	if r.Change != nil {
		change = r.Change.Kind
	}
	return allows(q.Statuses, r.Status()) || allows(q.Statuses, change)
}

// sortBy works out each record's key once. Records with one key are in the order of their paths.
func sortBy(records []*RecordDetail, keyOf func(*RecordDetail) string) {
	keys := make(map[*RecordDetail]string, len(records))
	for _, r := range records {
		keys[r] = keyOf(r)
	}
	slices.SortFunc(records, func(a, b *RecordDetail) int {
		return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(a.Path, b.Path))
	})
}

// isSame reports whether what a user typed is a text, in any letter case and with any space around it.
func isSame(typed, text string) bool { return strings.EqualFold(strings.TrimSpace(typed), text) }

// allows reports whether one of a query's lists has a text, or is empty.
func allows(wanted []string, text string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(typed string) bool { return isSame(typed, text) })
}

// checkChoice returns an error for the first thing typed that is none of the choices.
func checkChoice(what string, choices []string, typed ...string) error {
	for _, text := range typed {
		if !slices.ContainsFunc(choices, func(choice string) bool { return isSame(text, choice) }) {
			return fmt.Errorf("%q is no %s\n  choose among %s", text, what, strings.Join(choices, ", "))
		}
	}
	return nil
}

// holdsAll reports whether a text has each of some words, in any letter case.
func holdsAll(words []string, text string) bool {
	text = strings.ToLower(text)
	for _, word := range words {
		if !strings.Contains(text, strings.ToLower(word)) {
			return false
		}
	}
	return true
}

// searchText leaves out what leandiff generates, which is much the same in every record.
func searchText(record *findings.Decision) string {
	var texts []string
	for _, field := range record.Fields {
		isGenerated := strings.HasPrefix(field.Key, "leandiff") || field.Key == "reproducer" && record.Origin != nil
		if !isGenerated {
			texts = append(texts, field.Texts()...)
		}
	}
	return strings.Join(texts, "\n")
}
