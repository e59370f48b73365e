package records

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/workspace"
)

// Reader answers many questions about a workspace, from one reading of its records. The dashboard opens one for a page.
type Reader struct {
	// Snapshot reads the records when they are first needed.
	Snapshot func() (*Snapshot, error)

	Store *findings.Store
}

// OpenReader returns a reader, which must be closed.
func OpenReader(ctx context.Context, w *workspace.Workspace) (*Reader, error) {
	store, err := w.OpenStore(ctx)
	if err != nil {
		return nil, err
	}
	snapshot := sync.OnceValues(func() (*Snapshot, error) { return Read(ctx, w) })
	return &Reader{Snapshot: snapshot, Store: store}, nil
}

// Close closes its store.
func (r *Reader) Close() error { return r.Store.Close() }

// FindingQuery chooses findings. With no State it chooses all that still fail.
type FindingQuery struct {
	State string
	Words []string
}

func (q FindingQuery) wants(state string) bool {
	if q.State == "" {
		return state != decision.Closed
	}
	return state == q.State
}

// FindingIDs returns the ids of the findings that a query chooses, by state and then newest first. It also counts, for
// every state, the findings that hold the query's words.
func (r *Reader) FindingIDs(ctx context.Context, q FindingQuery) (ids []string, counts map[string]int, err error) {
	go func() { _, _ = r.Snapshot() }() // The records are read while the database is.
	headings, headingsErr := r.Store.Headings(ctx)
	snapshot, snapshotErr := r.Snapshot()
	if err := cmp.Or(headingsErr, snapshotErr); err != nil {
		return nil, nil, err
	}
	byState := map[string][]string{}
	for _, h := range headings {
		texts := []string{h.ID, h.Name, h.Model, h.Kind, h.Cause}
		if len(q.Words) == 0 || holdsAll(q.Words, strings.Join(texts, "\n")) {
			state := snapshot.index.StateOf(h.ID, h.Open)
			byState[state] = append(byState[state], h.ID)
		}
	}
	counts = map[string]int{}
	for _, state := range decision.States {
		counts[state] = len(byState[state])
		if q.wants(state) {
			ids = append(ids, byState[state]...)
		}
	}
	return ids, counts, nil
}

// Finding returns the finding with a whole id, or nil.
func (r *Reader) Finding(ctx context.Context, id string) (*FindingDetail, error) {
	snapshot, err := r.Snapshot()
	if err != nil || id == "" {
		return nil, err
	}
	found, err := r.Store.Findings(ctx, findings.Filter{IDPrefix: id})
	if err != nil {
		return nil, err
	}
	for i := range found {
		if found[i].ID == id {
			return detailOf(ctx, snapshot.index, r.Store, &found[i])
		}
	}
	return nil, nil
}
