package records

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/workspace"
)

// Reader answers many questions about a workspace, from one reading of its records.
type Reader struct {
	// Snapshot reads the records when they are first needed.
	Snapshot func() (*Snapshot, error)

	Store *findings.Store
}

// OpenReader returns a reader, which must be closed.
func OpenReader(ctx context.Context, w *workspace.Workspace) (*Reader, error) {
	store, err := w.OpenStore(ctx)
	return &Reader{sync.OnceValues(func() (*Snapshot, error) { return Read(ctx, w) }), store}, err
}

// Close closes its store.
func (d *Reader) Close() error { return d.Store.Close() }

// FindingQuery chooses findings. With no State it chooses all that still fail.
type FindingQuery struct {
	State string
	Words []string
}

// FindingIDs returns those that a query chooses, by state and then newest first, and how many in each state hold its words.
func (d *Reader) FindingIDs(ctx context.Context, q FindingQuery) (ids []string, counts map[string]int, err error) {
	go func() { _, _ = d.Snapshot() }() // it is read meanwhile
	headings, err := d.Store.Headings(ctx)
	c, unread := d.Snapshot()
	if err != nil {
		return nil, nil, err
	} else if unread != nil {
		return nil, nil, unread
	}
	byState, counts := map[string][]string{}, map[string]int{}
	for _, h := range headings {
		if len(q.Words) == 0 || holdsAll(q.Words, strings.Join([]string{h.ID, h.Name, h.Model, h.Kind, h.Cause}, "\n")) {
			state := c.index.StateOf(h.ID, h.Open)
			byState[state] = append(byState[state], h.ID)
		}
	}
	for _, state := range decision.States {
		if counts[state] = len(byState[state]); q.State == state || q.State == "" && state != "closed" {
			ids = append(ids, byState[state]...)
		}
	}
	return ids, counts, nil
}

// Finding returns the finding with a whole id, or nil.
func (d *Reader) Finding(ctx context.Context, id string) (*FindingDetail, error) {
	c, err := d.Snapshot()
	if err != nil || id == "" {
		return nil, err
	}
	found, err := d.Store.Findings(ctx, findings.Filter{IDPrefix: id})
	at := slices.IndexFunc(found, func(f findings.Finding) bool { return f.ID == id })
	if at < 0 {
		return nil, err
	}
	return detailOf(ctx, c.index, d.Store, &found[at])
}
