package workspace

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/ledger"
)

// FindingStates are in the order in which findings need attention.
var FindingStates = []string{"open", "confirmed", "dismissed", "closed"}

// Desk answers many questions about a workspace, from one reading of its records.
type Desk struct {
	// Cabinet reads the records when they are first needed.
	Cabinet func() (*Cabinet, error)

	w     *Workspace
	store *findings.Store
}

// OpenDesk returns a desk, which must be closed.
func (w *Workspace) OpenDesk(ctx context.Context) (*Desk, error) {
	store, err := w.openStore(ctx)
	return &Desk{sync.OnceValues(func() (*Cabinet, error) { return w.Cabinet(ctx) }), w, store}, err
}

// Close closes its store.
func (d *Desk) Close() error { return d.store.Close() }

// FindingQuery chooses findings. With no State it chooses all that still fail.
type FindingQuery struct {
	State string
	Words []string
}

// FindingIDs returns those that a query chooses, by state and then newest first, and how many in each state hold its words.
func (d *Desk) FindingIDs(ctx context.Context, q FindingQuery) (ids []string, counts map[string]int, err error) {
	go func() { _, _ = d.Cabinet() }() // it is read meanwhile
	headings, err := d.store.Headings(ctx)
	c, unread := d.Cabinet()
	if err != nil {
		return nil, nil, err
	} else if unread != nil {
		return nil, nil, unread
	}
	byState, counts := map[string][]string{}, map[string]int{}
	for _, h := range headings {
		if len(q.Words) == 0 || holdsAll(q.Words, strings.Join([]string{h.ID, h.Name, h.Model, h.Kind, h.Cause}, "\n")) {
			state := c.index.stateOf(h.ID, h.Open)
			byState[state] = append(byState[state], h.ID)
		}
	}
	for _, state := range FindingStates {
		if counts[state] = len(byState[state]); q.State == state || q.State == "" && state != "closed" {
			ids = append(ids, byState[state]...)
		}
	}
	return ids, counts, nil
}

// Finding returns the finding with a whole id, or nil.
func (d *Desk) Finding(ctx context.Context, id string) (*FindingDetail, error) {
	c, err := d.Cabinet()
	if err != nil || id == "" {
		return nil, err
	}
	found, err := d.store.Findings(ctx, findings.Filter{IDPrefix: id})
	at := slices.IndexFunc(found, func(f findings.Finding) bool { return f.ID == id })
	if at < 0 {
		return nil, err
	}
	return c.index.detail(ctx, d.store, &found[at])
}

// TrendPoint is the ledger's totals at one time.
type TrendPoint struct {
	At time.Time
	ledger.Totals
}

// Trend returns the earlier totals in a ledger's scope, oldest first.
func (d *Desk) Trend(ctx context.Context, status *StatusResult) ([]TrendPoint, error) {
	stored, err := d.store.Trend(ctx, status.scope())
	points := make([]TrendPoint, len(stored))
	for i := 0; err == nil && i < len(stored); i++ {
		points[i].At, err = stored[i].At, json.Unmarshal(stored[i].Totals, &points[i].Totals)
	}
	return points, err
}
