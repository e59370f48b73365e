// Package sweep does all that is due in a workspace, on this machine or on many, and sums it up.
//
// A sweep is a list of units. Each is performed with no access to the database, and its outcome is stored in one
// transaction, so a unit may be lost or repeated at any point.
package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/git"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/temporal"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/sync/errgroup"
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

// subject is what a unit is about.
type subject struct{ kind, name string }

func subjectOf(u *survey.Unit) subject { return subject{u.Kind, u.Subject} }

// sweeper is the state of one sweep.
type sweeper struct {
	Request
	w       *workspace.Workspace
	pool    pool
	start   time.Time
	changed map[string]bool

	// mu guards the rest while units are under way.
	mu     sync.Mutex
	survey *survey.Survey
	stored *findings.Sweep
	// marks has what this sweep has done, and failures why it could not do the rest.
	marks    map[subject][]*mark
	failures map[subject]string
	// isStale is set once the survey lacks something that a unit has stored.
	isStale bool
}

// Run sweeps a workspace, and delivers the summary. After any error, that of deliver too, the next sweep goes on from there, so nothing new goes untold.
func Run(ctx context.Context, w *workspace.Workspace, request Request, deliver func(*Summary) error) (err error) {
	s := &sweeper{Request: request, w: w, start: time.Now(), marks: map[subject][]*mark{}, failures: map[subject]string{}}
	if s.Since != "" {
		if s.changed, err = git.ChangedSince(ctx, w.Root, s.Since); err != nil {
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
	if err = s.begin(ctx); err != nil {
		return err
	}
	for _, phase := range []func(context.Context) error{s.build, s.runModels, s.audit, s.hunt, s.recheck} {
		if err = cmp.Or(phase(ctx), s.refresh(ctx)); err != nil {
			return err
		}
	}
	summary, err := s.summarize(ctx)
	if err != nil {
		return err
	} else if len(summary.Targets) == 0 {
		return cmp.Or(s.stored.End(ctx, summary.Totals),
			errors.New("nothing to sweep: the workspace has no model, hunt or record\n  import LeanDiff, and mark a definition with @[model \"NAME\"]"))
	} else if err := deliver(summary); err != nil {
		return err
	}
	return s.stored.End(ctx, summary.Totals)
}

// begin takes up the sweep that did not end, or starts one.
func (s *sweeper) begin(ctx context.Context) (err error) {
	if s.stored, err = s.survey.BeginSweep(ctx); err != nil {
		return err
	}
	if s.stored.IsResumed {
		s.Logf("going on with the sweep that did not end: %d units are done, with --seed %d", len(s.stored.Done), s.stored.Seed)
	}
	for _, text := range s.stored.Done {
		m := &mark{}
		if err := json.Unmarshal(text, m); err != nil {
			return err
		}
		s.marks[m.subject()] = append(s.marks[m.subject()], m)
		// It may have been killed between storing a unit and writing that unit's files.
		if err := s.w.WriteFiles(m.Files, workspace.ReplaceNothing); err != nil {
			return err
		}
	}
	s.isStale = true
	return s.refresh(ctx)
}

func (s *sweeper) refresh(ctx context.Context) error {
	if !s.isStale {
		return nil
	}
	s.isStale = false
	err := s.survey.Refresh(ctx)
	s.survey.ReadRecords()
	return err
}

func (s *sweeper) build(ctx context.Context) error {
	for units := s.survey.Unbuilt(); len(units) > 0; units = s.survey.Unbuilt() {
		if err := s.do(ctx, units, time.Time{}); err != nil {
			return err
		}
	}
	return nil
}

func (s *sweeper) isChanged(u *survey.Unit) bool {
	return len(s.changed) > 0 && slices.ContainsFunc(u.Needs(), func(path string) bool { return s.changed[path] })
}

// split returns the units that this sweep has still to do, with those that differ from Since first, and the unchanged ones, longest untried first.
func (s *sweeper) split(units []*survey.Unit) (due, rest []*survey.Unit) {
	var first []*survey.Unit
	for _, u := range units {
		switch {
		case u.Error != "" || s.markOf(u) != nil && !u.IsDue():
		case s.isChanged(u):
			first = append(first, u)
		case s.All || u.IsDue():
			due = append(due, u)
		default:
			rest = append(rest, u)
		}
	}
	slices.SortStableFunc(rest, func(a, b *survey.Unit) int { return a.Last.At.Compare(b.Last.At) })
	return append(first, due...), rest
}

func (s *sweeper) runModels(ctx context.Context) error {
	due, rest := s.split(s.survey.Runs())
	if err := s.do(ctx, due, time.Time{}); err != nil || s.Budget == 0 {
		return err
	}
	return s.do(ctx, rest, s.start.Add(s.Budget))
}

func (s *sweeper) audit(ctx context.Context) error {
	due, _ := s.split(s.survey.Audits())
	if len(due) == 0 {
		return nil
	}
	runs, err := s.entriesOf(ctx, s.survey.Runs())
	held := heldBack(runs)
	return cmp.Or(err, s.do(ctx, slices.DeleteFunc(due, func(u *survey.Unit) bool { return held[u.Subject] }), time.Time{}))
}

func (s *sweeper) hunt(ctx context.Context) error { return s.doAgainOnBudget(ctx, s.survey.Hunts()) }
func (s *sweeper) recheck(ctx context.Context) error {
	return s.doAgainOnBudget(ctx, s.survey.Records())
}

func (s *sweeper) doAgainOnBudget(ctx context.Context, units []*survey.Unit) error {
	due, rest := s.split(units)
	if s.Budget > 0 {
		due = append(due, rest...)
	}
	return s.do(ctx, due, time.Time{})
}

// do performs units, and begins none after a deadline that is set. Its error is one that stops the sweep.
func (s *sweeper) do(ctx context.Context, units []*survey.Unit, deadline time.Time) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Run.Jobs)
	chains, done := chainsOf(units), 0
	for _, chain := range chains {
		group.Go(func() error {
			for _, u := range chain {
				if ctx.Err() != nil || !deadline.IsZero() && time.Now().After(deadline) {
					return ctx.Err()
				}
				outcome, err := s.perform(ctx, u, max(1, s.Run.Jobs/len(chains)))
				if err != nil {
					return err
				}
				s.mu.Lock()
				word, err := s.take(ctx, u, outcome)
				done++
				s.Logf("[%d/%d] %s: %s", done, len(units), u.Title(), word)
				if s.mu.Unlock(); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// chainsOf puts in one chain the units that share findings, so that each sees what the one before it stored.
func chainsOf(units []*survey.Unit) (chains [][]*survey.Unit) {
	index := map[findings.Target]int{}
	for _, u := range units {
		if i, isKnown := index[u.Target]; isKnown && u.Name != "" {
			chains[i] = append(chains[i], u)
		} else {
			index[u.Target], chains = len(chains), append(chains, []*survey.Unit{u})
		}
	}
	return chains
}

func (s *sweeper) perform(ctx context.Context, u *survey.Unit, jobs int) (*reply, error) {
	if s.Temporal != nil {
		jobs = 1 // A worker runs a unit on each of its cores.
	}
	s.mu.Lock()
	payload, err := orderOf(ctx, u, s.stored.Seed, jobs)
	needs := u.Needs()
	if s.mu.Unlock(); err != nil {
		return nil, err
	}
	id := fmt.Sprintf("%s-%s-%.8x", s.stored.Name, u.ID(), sha256.Sum256(payload))
	result, err := s.pool.Do(ctx, id, u.Title(), needs, payload)
	switch {
	case ctx.Err() != nil || errors.Is(err, temporal.ErrUnavailable):
		return nil, cmp.Or(ctx.Err(), err)
	case err != nil:
		return &reply{Error: err.Error()}, nil
	}
	return readReply(result), nil
}

// take stores an outcome, and returns a word for it. An error is not stored, so a sweep that resumes tries that unit again.
func (s *sweeper) take(ctx context.Context, u *survey.Unit, outcome *reply) (word string, err error) {
	if u.Kind == survey.Build {
		if word = "done"; outcome.Outline == nil {
			word = string(trial.Error)
		}
		return word, s.survey.Learn(ctx, u, outcome.Outline, outcome.Error)
	}
	at := slices.IndexFunc(outcome.Rows.Evidence, func(e findings.Evidence) bool { return e.Kind == u.Kind })
	if outcome.Error != "" || at < 0 {
		s.failures[subjectOf(u)] = cmp.Or(outcome.Error, u.Title()+" came to no verdict\n  sweep again")
		return string(trial.Error), nil
	}
	m, err := s.newMark(ctx, u, outcome, &outcome.Rows.Evidence[at])
	if err == nil {
		err = s.stored.Finish(ctx, fmt.Sprint(u.ID(), " ", len(s.marks[m.subject()])), m, outcome.Rows, outcome.Confirmed)
	}
	if err != nil {
		return string(trial.Error), err
	}
	s.marks[m.subject()], s.isStale = append(s.marks[m.subject()], m), true
	return m.Verdict, s.w.WriteFiles(outcome.Files, workspace.ReplaceCounterexamples)
}
