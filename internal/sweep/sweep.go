// Package sweep does all that is due in a workspace, on this machine or on many, and sums it up.
//
// A sweep has five phases: builds, runs, audits, hunts, and the checks of records (phase.go). In each, a survey lists
// the units, and every unit that is due takes the same path (unit.go):
//
//	unit → order → pool → reply → one transaction in the database → files
//
// An order is performed with no access to the database (order.go), on this machine or by a Temporal worker (pool.go).
// So a unit may be lost or repeated at any point. Its transaction also stores a mark, which says what was new in it
// (mark.go). A sweep that was killed reads its marks back, and goes on from there.
//
// A sweep judges no target. Each entry of its summary has the verdict that a trial left as evidence, or else says why
// there is none (entry.go). The marks then tell new failures from known ones (tally.go).
package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/git"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/temporal"
	"github.com/leandiff/leandiff/internal/workspace"
)

// Request says what a sweep does, and where.
type Request struct {
	// Run's Jobs is how many units are under way at once.
	Run runner.Request
	// Budget is how long after its start the sweep still begins to run unchanged models.
	Budget time.Duration
	// All does every unit again.
	All bool
	// Since, unless empty, is a git revision. What differs from it counts as changed.
	Since string
	// Temporal is nil for this machine's own pool.
	Temporal *temporal.Config
	Logf     func(format string, args ...any)
}

// subject is what a unit is about. It stays the same when the unit's sources change.
type subject struct{ kind, name string }

func subjectOf(u *survey.Unit) subject { return subject{u.Kind, u.Subject} }

// sweeper is the state of one sweep.
type sweeper struct {
	Request
	w     *workspace.Workspace
	start time.Time
	// changed has the absolute paths of the files that differ from Since.
	changed map[string]bool
	// orderOf writes a unit's order, and pool performs it. A test gives fakes.
	orderOf func(ctx context.Context, u *survey.Unit, seed uint64, jobs int) ([]byte, error)
	pool    pool

	// mu guards the rest while units are under way.
	mu     sync.Mutex
	survey *survey.Survey
	stored *findings.Sweep
	// marks has what this sweep has done. A subject has several if it changed while the sweep was stopped.
	marks map[subject][]*mark
	// unitErrors says why the other units that it tried could not be done.
	unitErrors map[subject]string
	// isStale is set once the survey lacks something that a unit has stored.
	isStale bool
}

func newSweeper(w *workspace.Workspace, request Request) *sweeper {
	return &sweeper{
		Request: request, w: w, start: time.Now(), orderOf: orderOf,
		marks: map[subject][]*mark{}, unitErrors: map[subject]string{},
	}
}

// Run sweeps a workspace, and delivers the summary. After any error, that of deliver too, the next sweep goes on from
// there, so every new failure is in a summary that was delivered.
func Run(ctx context.Context, w *workspace.Workspace, request Request, deliver func(*Summary) error) (err error) {
	s := newSweeper(w, request)
	if s.Since != "" {
		s.changed, err = git.ChangedSince(ctx, w.Root, s.Since)
		if err != nil {
			return fmt.Errorf("--since %s: %w\n  name a commit that this clone has", s.Since, err)
		}
	}
	if s.survey, err = survey.Open(ctx, w, s.Run); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.survey.Close()) }()
	if s.pool, err = s.openPool(ctx); err != nil {
		return err
	}
	defer s.pool.Close()

	if err := s.begin(ctx); err != nil {
		return err
	}
	if err := s.doPhases(ctx); err != nil {
		return err
	}
	return s.end(ctx, deliver)
}

// begin takes up the sweep that did not end, or starts one.
func (s *sweeper) begin(ctx context.Context) (err error) {
	if s.stored, err = s.survey.BeginSweep(ctx); err != nil {
		return err
	}
	if s.stored.IsResumed {
		s.Logf("going on with the sweep that did not end: %d units are done, with --seed %d",
			len(s.stored.Done), s.stored.Seed)
	}
	if err := s.recallMarks(); err != nil {
		return err
	}
	s.isStale = true // The survey has not read the records yet.
	return s.refresh(ctx)
}

// recallMarks reads the marks of the units that were done before the sweep was stopped.
func (s *sweeper) recallMarks() error {
	for _, text := range s.stored.Done {
		m := &mark{}
		if err := json.Unmarshal(text, m); err != nil {
			return err
		}
		s.addMark(m)
		// The sweep may have been killed between storing a unit and writing that unit's files.
		if err := s.w.WriteFiles(m.Files, workspace.ReplaceNothing); err != nil {
			return err
		}
	}
	return nil
}

// refresh lets the survey see what units have stored.
func (s *sweeper) refresh(ctx context.Context) error {
	if !s.isStale {
		return nil
	}
	s.isStale = false
	if err := s.survey.Refresh(ctx); err != nil {
		return err
	}
	s.survey.ReadRecords()
	return nil
}

// end delivers the summary, and only then stores that the sweep is over.
func (s *sweeper) end(ctx context.Context, deliver func(*Summary) error) error {
	entries, err := s.entries(ctx)
	if err != nil {
		return err
	}
	summary := s.summarize(entries)
	if len(entries) == 0 {
		nothingToSweep := errors.New("nothing to sweep: the workspace has no model, hunt or record\n" +
			"  import LeanDiff, and mark a definition with @[model \"NAME\"]")
		return cmp.Or(s.stored.End(ctx, summary.Totals), nothingToSweep)
	}
	if err := deliver(summary); err != nil {
		return err
	}
	return s.stored.End(ctx, summary.Totals)
}
