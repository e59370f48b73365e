package records

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
)

// RecordQuery chooses records, in any letter case. A record must match one item of each list that has any, and hold all the Words.
type RecordQuery struct {
	States, Priorities, Kinds, Modules, Statuses, Words []string
	// Sort is one of RecordOrders, with a minus sign before it for the reverse.
	Sort string
}

// RecordStatuses are what a query may ask of a record's checks.
var RecordStatuses = []string{"reproduced", "gone", "unknown", "unverified", triage.Fixed, triage.Regressed}

var recordOrders = map[string]func(*RecordDetail) string{
	"priority":  func(r *RecordDetail) string { return cmp.Or(r.Priority, "~") },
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
	if newest := r.Versions[len(r.Versions)-1]; newest.Status.Tells() {
		return newest.Word()
	}
	return "unknown"
}

// hasAny reports whether nothing is wanted, or one of the texts is.
func hasAny(wanted []string, texts ...string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(want string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(strings.TrimSpace(want), text) })
	})
}

func holdsAll(words []string, text string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) })
}

// searchText leaves out what leandiff generates, which is much the same in every record.
func searchText(d *findings.Decision) string {
	var texts []string
	for _, field := range d.Fields {
		if !strings.HasPrefix(field.Key, "leandiff") && (field.Key != "reproducer" || d.Origin == nil) {
			texts = append(texts, field.Texts()...)
		}
	}
	return strings.Join(texts, "\n")
}

func checkChoice(what string, known []string, given ...string) error {
	for _, text := range given {
		if !hasAny([]string{text}, known...) {
			return fmt.Errorf("%q is no %s\n  choose among %s", text, what, strings.Join(known, ", "))
		}
	}
	return nil
}

func inParallel[T any](items []T, act func(int, T)) {
	var group sync.WaitGroup
	for part := range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for i := part; i < len(items); i += runtime.GOMAXPROCS(0) {
				act(i, items[i])
			}
		})
	}
	group.Wait()
}

// List returns the records that a query chooses.
func (c *Snapshot) List(q RecordQuery) ([]*RecordDetail, error) {
	order, isReversed := strings.CutPrefix(strings.ToLower(cmp.Or(strings.TrimSpace(q.Sort), "priority")), "-")
	err := cmp.Or(checkChoice("state", triage.States, q.States...), checkChoice("priority", triage.Priorities, q.Priorities...),
		checkChoice("status", RecordStatuses, q.Statuses...), checkChoice("order", RecordOrders(), order))
	if err != nil {
		return nil, err
	}
	chosen, keys := make([]*RecordDetail, len(c.records)), map[*RecordDetail]string{}
	inParallel(c.records, func(i int, d *findings.Decision) {
		if !hasAny(q.States, triage.StateOf(d)) || !hasAny(q.Priorities, d.Priority) || !hasAny(q.Kinds, d.Kind) || !hasAny(q.Modules, d.Field("module").Text()) ||
			len(q.Words) > 0 && !holdsAll(q.Words, searchText(d)) {
			return
		}
		if r := c.detail(d); hasAny(q.Statuses, r.Status(), cmp.Or(r.Change, &triage.Change{}).Kind) {
			chosen[i] = r
		}
	})
	chosen = slices.DeleteFunc(chosen, func(r *RecordDetail) bool { return r == nil })
	for _, r := range chosen {
		keys[r] = recordOrders[strings.TrimSpace(order)](r)
	}
	slices.SortFunc(chosen, func(a, b *RecordDetail) int {
		return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(a.Path, b.Path))
	})
	if isReversed {
		slices.Reverse(chosen)
	}
	return chosen, nil
}
