package records

import (
	"context"
	"iter"
	"maps"
	"runtime"
	"sync"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// RecordDetail is a record with what is worked out of it.
type RecordDetail struct {
	RecordView
	// Versions has the stored checks of its reproducer as it is now, from the oldest version on.
	Versions  []triage.Check    `json:"versions"`
	Change    *triage.Change    `json:"change,omitempty"`
	Suggested triage.Suggestion `json:"suggested"`
	// Alike is set by Snapshot.Compare.
	Alike []triage.Likeness `json:"likelyDuplicates"`
}

// Snapshot is a workspace's records and dismissals as they were read at one time, with the stored checks.
type Snapshot struct {
	// Unreadable says which records could not be read.
	Unreadable error

	records []*findings.Decision
	index   decision.Index
	checks  Checks
	// merged has, by a record's id, those of its duplicates.
	merged map[string][]string
	// alike builds its index when it is first needed.
	alike func() *triage.Index
}

func storedChecks(ctx context.Context, w *workspace.Workspace) (checks Checks, err error) {
	err = w.WithStore(ctx, func(store *findings.Store) error {
		all, err := store.Evidence(ctx, "")
		checks = ChecksOf(all)
		return err
	})
	return checks, err
}

// Read reads the records, and meanwhile their checks. Its error is the database's: the snapshot then has the records
// with no checks.
func Read(ctx context.Context, w *workspace.Workspace) (s *Snapshot, err error) {
	s = &Snapshot{merged: map[string][]string{}}
	var reading sync.WaitGroup
	reading.Go(func() { s.checks, err = storedChecks(ctx, w) })
	s.records, s.Unreadable = w.Shelf.Read(w.Path(workspace.RecordsFolder))
	dismissals := readable(w, w.Path(workspace.DismissalsFolder))
	s.index = decision.Set{Records: s.records, Dismissals: dismissals}.Index()
	s.alike = sync.OnceValue(func() *triage.Index { return triage.NewIndex(s.records) })
	for _, d := range s.records {
		if original := triage.OriginalOf(d); original != "" {
			s.merged[original] = append(s.merged[original], d.ID)
		}
	}
	reading.Wait()
	return s, err
}

func (s *Snapshot) detail(d *findings.Decision) *RecordDetail {
	checks := s.checks.Current(d)
	return &RecordDetail{
		RecordView: viewRecord(d), Versions: checks, Change: triage.ChangeOf(checks),
		Suggested: triage.Suggest(d, checks), Alike: []triage.Likeness{},
	}
}

// Record returns the record that has an id, or nil.
func (s *Snapshot) Record(id string) *RecordDetail {
	if d := s.index.Records[id]; d != nil {
		return s.detail(d)
	}
	return nil
}

// IDs returns the ids of the records, in no order.
func (s *Snapshot) IDs() iter.Seq[string] { return maps.Keys(s.index.Records) }

// DuplicatesOf returns the ids of the records that are marked as duplicates of one.
func (s *Snapshot) DuplicatesOf(id string) []string { return s.merged[id] }

// Compare looks for the likely duplicates of records.
func (s *Snapshot) Compare(records ...*RecordDetail) {
	inParallel(records, func(_ int, r *RecordDetail) { r.Alike = s.alike().Alike(s.index.Records[r.ID]) })
}

// Detail returns the record that arg names, with all that is worked out of it.
func Detail(ctx context.Context, w *workspace.Workspace, arg string) (*RecordDetail, error) {
	record, err := Record(w, arg)
	if err != nil {
		return nil, err
	}
	s, err := Read(ctx, w)
	if err != nil {
		return nil, err
	}
	detail := s.detail(record.Decision)
	s.Compare(detail)
	return detail, nil
}

// inParallel acts on each item, with a goroutine for each core. A workspace may have thousands of records.
func inParallel[T any](items []T, act func(int, T)) {
	cores := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for first := range cores {
		group.Go(func() {
			for i := first; i < len(items); i += cores {
				act(i, items[i])
			}
		})
	}
	group.Wait()
}
