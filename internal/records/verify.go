package records

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/leandiff/leandiff/findings"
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
	// Pythons name interpreters. None names the workspace's.
	Pythons []string
	// WithInstalled adds the workspace's interpreter, and each that `setup` installed.
	WithInstalled bool
	Jobs          int
	// Timeout is for one reproducer. It is 0 for the default.
	Timeout time.Duration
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

// VerifyResult is the document of `bugs verify`.
type VerifyResult struct {
	// Pythons are from the oldest version on, and Python is the last of them.
	Python  workspace.Interpreter   `json:"python"`
	Pythons []workspace.Interpreter `json:"pythons"`
	Records []Verification          `json:"records"`
}

// pythonsFor returns each interpreter that a request names once, from the oldest version on. There is at least one.
func pythonsFor(ctx context.Context, w *workspace.Workspace, request VerifyRequest) ([]workspace.Interpreter, error) {
	names := slices.Clone(request.Pythons)
	if len(names) == 0 || request.WithInstalled {
		names = append(names, w.Python)
	}
	if request.WithInstalled {
		names = append(names, toolchain.PythonVersions(w.Cache)...)
	}
	var pythons []workspace.Interpreter
	for _, name := range names {
		interpreter, err := w.Identify(ctx, name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(pythons, interpreter) {
			pythons = append(pythons, interpreter)
		}
	}
	slices.SortStableFunc(pythons, func(a, b workspace.Interpreter) int {
		return triage.CompareVersions(a.Version, b.Version)
	})
	return pythons, nil
}

// recordsFor returns each record that args name once, or else all that can be read.
func recordsFor(w *workspace.Workspace, snapshot *Snapshot, args []string) ([]RecordView, error) {
	var records []RecordView
	if len(args) == 0 {
		all, err := snapshot.List(RecordQuery{})
		for _, record := range all {
			records = append(records, record.RecordView)
		}
		return records, err
	}
	for _, arg := range args {
		record, err := Record(w, arg)
		if err != nil {
			return nil, err
		}
		isSameRecord := func(old RecordView) bool { return isSameFile(old.Decision, record.Decision) }
		if !slices.ContainsFunc(records, isSameRecord) {
			records = append(records, record)
		}
	}
	return records, nil
}

// Verify runs each reproducer on each interpreter, and stores what it says at once. If some records cannot be read, it
// returns an error with the result of the others.
func Verify(ctx context.Context, w *workspace.Workspace, request VerifyRequest) (_ *VerifyResult, err error) {
	snapshot, err := Read(ctx, w)
	if err != nil {
		return nil, err
	}
	records, err := recordsFor(w, snapshot, request.Args)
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

	v := verifier{snapshot: snapshot, store: store, timeout: cmp.Or(request.Timeout, reproduce.Timeout)}
	checks, err := v.checkAll(ctx, records, pythons, request.Jobs)
	if err != nil {
		return nil, err
	}
	result := &VerifyResult{Python: pythons[len(pythons)-1], Pythons: pythons, Records: []Verification{}}
	for i, record := range records {
		stored := snapshot.checks.Current(record.Decision)
		result.Records = append(result.Records, newVerification(record, stored, checks[i]))
	}
	if len(request.Args) > 0 {
		return result, nil
	}
	return result, snapshot.Unreadable
}

// verifier runs reproducers, and stores what they say.
type verifier struct {
	snapshot *Snapshot
	store    *findings.Store
	timeout  time.Duration
}

// checkAll returns for each record a check on each interpreter.
func (v verifier) checkAll(
	ctx context.Context, records []RecordView, pythons []workspace.Interpreter, jobs int,
) ([][]triage.Check, error) {
	checks := make([][]triage.Check, len(records))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(jobs, 1))
	for i, record := range records {
		checks[i] = make([]triage.Check, len(pythons))
		for j, python := range pythons {
			group.Go(func() (err error) {
				checks[i][j], err = v.check(ctx, record.Decision, python)
				return err
			})
		}
	}
	return checks, group.Wait()
}

func (v verifier) check(
	ctx context.Context, record *findings.Decision, python workspace.Interpreter,
) (triage.Check, error) {
	verdict, err := reproduce.VerifyWithin(ctx, v.timeout, python.Path, record.ID, record.Reproducer)
	if err != nil {
		return triage.Check{}, err
	}
	check := newCheck(record, python, verdict, v.snapshot.checks.Current(record))
	// A file from elsewhere must not take the place of what is known of our record of that id.
	if own := v.snapshot.index.Records[record.ID]; own != nil && own.Reproducer != record.Reproducer {
		return check, nil
	}
	return check, v.store.SaveEvidence(ctx, evidenceOf(record.ID, check))
}

// gravity orders statuses by how much they need attention. A record is expected to reproduce.
var gravity = map[reproduce.Status]int{reproduce.Reproduced: 0, reproduce.Gone: 1, reproduce.Unknown: 2}

// newVerification puts today's checks of a record in the place of the stored ones on the same interpreters.
func newVerification(record RecordView, stored, today []triage.Check) Verification {
	v := Verification{RecordView: record, Checks: today}
	for _, check := range today {
		stored = slices.DeleteFunc(stored, func(old triage.Check) bool { return old.Build == check.Build })
		if gravity[check.Status] >= gravity[v.Status] {
			v.Verdict = check.Verdict
		}
	}
	v.Versions = slices.Concat(stored, today)
	// SortChecks would order two builds of one version by which ended first. Here they keep the order of their flags.
	slices.SortStableFunc(v.Versions, func(a, b triage.Check) int {
		return triage.CompareVersions(a.Version, b.Version)
	})
	v.Change = triage.ChangeOf(v.Versions)
	return v
}
