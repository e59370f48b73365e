package records

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/toolchain"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/sync/errgroup"
)

// VerifyRequest says which reproducers to run, and on what.
type VerifyRequest struct {
	// Args name records. None names all.
	Args []string
	// Pythons name interpreters. None names the workspace's. WithInstalled adds that one, and each that `setup` installed.
	Pythons       []string
	WithInstalled bool
	Jobs          int
	Timeout       time.Duration
}

// Verification is what a record's reproducer says today.
type Verification struct {
	RecordView
	// Verdict is the gravest of the Checks, which go with the result's Pythons.
	reproduce.Verdict
	Checks []triage.Check `json:"checks"`
	// Versions adds to those the stored checks on other interpreters, and Change is the last that they show.
	Versions []triage.Check `json:"versions"`
	Change   *triage.Change `json:"change,omitempty"`
}

// VerifyResult is the outcome of `bugs verify`.
type VerifyResult struct {
	// Pythons are from the oldest version on, and Python is the last of them.
	Python  workspace.Interpreter   `json:"python"`
	Pythons []workspace.Interpreter `json:"pythons"`
	Records []Verification          `json:"records"`
}

func pythonsFor(ctx context.Context, w *workspace.Workspace, request VerifyRequest) (pythons []workspace.Interpreter, err error) {
	names := slices.Clone(request.Pythons)
	if len(names) == 0 || request.WithInstalled {
		names = append(names, w.Python)
	}
	if request.WithInstalled {
		names = append(names, toolchain.PythonVersions(w.Cache)...)
	}
	for _, name := range names {
		interpreter, err := w.Identify(ctx, name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(pythons, interpreter) {
			pythons = append(pythons, interpreter)
		}
	}
	slices.SortStableFunc(pythons, func(a, b workspace.Interpreter) int { return triage.CompareVersions(a.Version, b.Version) })
	return pythons, nil
}

// recordsFor returns the records that args name, or else all that can be read.
func recordsFor(w *workspace.Workspace, c *Snapshot, args []string) (records []RecordView, err error) {
	for _, arg := range args {
		record, err := Record(w, arg)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(records, func(old RecordView) bool { return old.Decision.Digest == record.Decision.Digest }) {
			records = append(records, record)
		}
	}
	if len(args) == 0 {
		all, _ := c.List(RecordQuery{}) // it asks for nothing wrong
		for _, record := range all {
			records = append(records, record.RecordView)
		}
	}
	return records, nil
}

// Verify runs each reproducer on each interpreter, and stores what it says at once. If
// some records cannot be read, it returns an error with the result of the others.
func Verify(ctx context.Context, w *workspace.Workspace, request VerifyRequest) (_ *VerifyResult, err error) {
	c, err := Read(ctx, w)
	if err != nil {
		return nil, err
	}
	records, err := recordsFor(w, c, request.Args)
	if err != nil {
		return nil, err
	}
	pythons, err := pythonsFor(ctx, w, request)
	if err != nil {
		return nil, err
	}
	store, err := w.OpenStore(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	result := &VerifyResult{Python: pythons[len(pythons)-1], Records: make([]Verification, len(records))}
	result.Pythons = pythons
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(request.Jobs, 1))
	for i, record := range records {
		d, v := record.Decision, &result.Records[i]
		v.RecordView, v.Checks, v.Versions = record, make([]triage.Check, len(pythons)), c.checks.Current(d)
		for j, python := range pythons {
			group.Go(func() error {
				verdict, err := reproduce.VerifyWithin(ctx, cmp.Or(request.Timeout, reproduce.Timeout), python.Path, d.ID, d.Reproducer)
				v.Checks[j] = newCheck(d, python, verdict, v.Versions)
				// A file from elsewhere must not take the place of what is known of our record of that id.
				if own := c.index.Records[d.ID]; err != nil || own != nil && own.Reproducer != d.Reproducer {
					return err
				}
				return store.SaveEvidence(ctx, recordEvidence(d.ID, v.Checks[j]))
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i := range result.Records {
		result.Records[i].conclude()
	}
	if len(request.Args) > 0 {
		return result, nil
	}
	return result, c.Unreadable
}

func (v *Verification) conclude() {
	gravity := map[reproduce.Status]int{reproduce.Gone: 1, reproduce.Unknown: 2}
	for _, check := range v.Checks {
		v.Versions = slices.DeleteFunc(v.Versions, func(old triage.Check) bool { return old.Build == check.Build })
		if gravity[check.Status] >= gravity[v.Status] {
			v.Verdict = check.Verdict
		}
	}
	v.Versions = append(v.Versions, v.Checks...)
	// Checks of one version stay in the order of their flags, and not of their ends.
	slices.SortStableFunc(v.Versions, func(a, b triage.Check) int { return triage.CompareVersions(a.Version, b.Version) })
	v.Change = triage.ChangeOf(v.Versions)
}
