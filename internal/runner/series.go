package runner

import (
	"context"
	"errors"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Series is the trials of one command. The database has them as one run.
type Series struct {
	// History is kept up to date as the trials add records.
	History
	Tools trial.Tools

	w       *workspace.Workspace
	request Request
	// run is its id in the database.
	run    int64
	result *Result
	// stillFailing has the ids of the findings that its trials have met so far.
	stillFailing []string
}

// WithSeries opens the database, calls work to do the trials of a command, and returns their reports.
// The argument lean may be nil if no trial needs a Lean model.
func WithSeries(
	ctx context.Context, w *workspace.Workspace, request Request, lean *bridge.Bridge, work func(*Series) error,
) (_ *Result, err error) {
	s := &Series{Tools: request.Tools(w, lean), w: w, request: request}
	s.result = &Result{Seed: request.Seed, Targets: []*trial.Report{}}
	if lean != nil {
		s.result.Lean = lean.Version
	}
	if s.Decisions, err = decision.Read(w); err != nil {
		s.result.Warnings = append(s.result.Warnings, err.Error())
	}
	if s.Store, err = w.OpenStore(ctx); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Store.Close()) }()
	if err := s.begin(ctx); err != nil {
		return nil, err
	}
	err = work(s)
	s.result.Interrupted = ctx.Err() != nil
	if err != nil && !s.result.Interrupted {
		return nil, err
	}
	return s.result, nil
}

// begin adds the series to the database, unless it stores nothing.
func (s *Series) begin(ctx context.Context) (err error) {
	if s.request.AssumesOpen {
		return nil
	}
	cases := s.request.Job(s.w, trial.Subject{}).Cases
	run := findings.Run{Version: s.request.Version, LeanVersion: s.result.Lean, Seed: s.request.Seed, Cases: cases}
	s.run, err = s.Store.BeginRun(ctx, run)
	return err
}

// Test does one trial: it loads the past, runs the job, commits the result, and tells the observer. Its error is that
// of trial.Run.
func (s *Series) Test(ctx context.Context, subject trial.Subject) (*trial.Report, error) {
	job := s.request.Job(s.w, subject)
	err := s.LoadPast(ctx, s.w, &job)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return s.tell(trial.Untested(subject, err)), nil
	}
	job.Past.StillFailing = s.stillFailing
	job.SkipsRecords = s.request.AssumesOpen
	result, err := trial.Run(ctx, s.Tools, job)
	if err != nil {
		return nil, err
	}
	if s.request.AssumesOpen {
		// Nothing is stored, so no finding is closed.
		result.Report.Closed = []string{}
		return s.tell(result.Report), nil
	}
	// What an interrupted trial has found is kept too.
	if err := s.commit(context.WithoutCancel(ctx), result); err != nil {
		result.Report.SetError(err)
	}
	return s.tell(result.Report), nil
}

func (s *Series) tell(report *trial.Report) *trial.Report {
	// A target of an audit has these even if an error kept it from its trial.
	if s.request.isAudit {
		report.Determined = new(report.IsDetermined())
		report.AssumesOpen = s.request.AssumesOpen
	}
	s.result.Targets = append(s.result.Targets, report)
	s.result.Warnings = append(s.result.Warnings, warningsOf(report)...)
	s.request.Observer.Tested(report)
	return report
}

// commit stores a result's rows, and writes its files.
func (s *Series) commit(ctx context.Context, result *trial.Result) error {
	// Each is tried even if the other fails, so that as little as possible is lost.
	unwritten := s.w.WriteFiles(result.Files, workspace.ReplaceCounterexamples)
	if result.Rows == nil {
		return unwritten
	}
	_, unsaved := s.Store.Save(ctx, s.run, *result.Rows)
	if err := errors.Join(unwritten, unsaved); err != nil {
		return err
	}
	for _, f := range result.Rows.Findings {
		s.stillFailing = append(s.stillFailing, f.ID)
	}
	for _, id := range result.Confirmed {
		const reason = "its reproducer held in three fresh interpreters"
		if err := s.Store.Note(ctx, id, decision.Confirmed, reason); err != nil {
			return err
		}
	}
	if len(result.Confirmed) > 0 {
		s.Decisions, _ = decision.Read(s.w) // the result has a warning for those that cannot be read
	}
	return nil
}
