package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/temporal"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/sync/errgroup"
)

// The statuses that are logged for a unit which leaves no evidence. Any other unit has its verdict.
const (
	statusBuilt = "done"
	statusError = string(trial.Error)
)

// progress counts the units of one call of doUnits. The sweeper's mu guards it.
type progress struct{ done, total int }

// doUnits performs units and stores their replies. It begins none after the deadline.
//
// An error or a panic in a unit is that unit's alone. The error of doUnits is one that stops the sweep: it was
// interrupted, the Temporal server is gone, or a reply could not be stored.
func (s *sweeper) doUnits(ctx context.Context, units []*survey.Unit, deadline time.Time) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Run.Jobs)
	chains := chainsOf(units)
	count := &progress{total: len(units)}
	for _, chain := range chains {
		group.Go(func() error {
			for _, u := range chain {
				if err := ctx.Err(); err != nil {
					return err
				}
				if !deadline.IsZero() && time.Now().After(deadline) {
					return nil
				}
				if err := s.doUnit(ctx, u, s.jobsPerUnit(len(chains)), count); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// chainsOf puts the units of one target in one chain, to be done in turn. They share findings, so each must see what
// the one before it stored. A build has no target, and is a chain by itself.
func chainsOf(units []*survey.Unit) [][]*survey.Unit {
	var chains [][]*survey.Unit
	chainOf := map[findings.Target]int{}
	for _, u := range units {
		i, hasChain := chainOf[u.Target]
		if hasChain && u.Name != "" {
			chains[i] = append(chains[i], u)
			continue
		}
		chainOf[u.Target] = len(chains)
		chains = append(chains, []*survey.Unit{u})
	}
	return chains
}

// jobsPerUnit shares the cores among the chains, so that none is idle when there are few.
func (s *sweeper) jobsPerUnit(chains int) int {
	if s.Temporal != nil {
		return 1 // A worker runs a unit on each of its cores.
	}
	return max(1, s.Run.Jobs/chains)
}

func (s *sweeper) doUnit(ctx context.Context, u *survey.Unit, jobs int, count *progress) error {
	r, err := s.send(ctx, u, jobs)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, temporal.ErrUnavailable):
		return err
	case err != nil:
		r = &reply{Error: err.Error()}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	status, err := s.store(ctx, u, r)
	count.done++
	s.Logf("[%d/%d] %s: %s", count.done, count.total, u.Title(), status)
	return err
}

// send gives a unit's order to the pool, and waits for the reply.
func (s *sweeper) send(ctx context.Context, u *survey.Unit, jobs int) (_ *reply, err error) {
	defer panics.Recover(&err)
	payload, needs, err := s.prepare(ctx, u, jobs)
	if err != nil {
		return nil, err
	}
	// A sweep that resumes gives the same order the same id, so it gets the reply of a worker that went on meanwhile.
	id := fmt.Sprintf("%s-%s-%.8x", s.stored.Name, u.ID(), sha256.Sum256(payload))
	text, err := s.pool.Do(ctx, id, u.Title(), needs, payload)
	if err != nil {
		return nil, err
	}
	return readReply(text), nil
}

// prepare returns a unit's order, and the paths of the files that it reads.
func (s *sweeper) prepare(ctx context.Context, u *survey.Unit, jobs int) (payload []byte, needs []string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	payload, err = s.orderOf(ctx, u, s.stored.Seed, jobs)
	return payload, u.Needs(), err
}

// store keeps a reply, and returns the unit's status for the log.
func (s *sweeper) store(ctx context.Context, u *survey.Unit, r *reply) (status string, err error) {
	if u.Kind == survey.Build {
		status = statusBuilt
		if r.Outline == nil {
			status = statusError
		}
		return status, s.survey.Learn(ctx, u, r.Outline, r.Error)
	}

	// An audit also leaves the evidence of its model's run.
	own := slices.IndexFunc(r.Rows.Evidence, func(e findings.Evidence) bool { return e.Kind == u.Kind })
	if r.Error != "" || own < 0 {
		// The error is not put in the database, so a sweep that resumes tries the unit again.
		s.unitErrors[subjectOf(u)] = cmp.Or(r.Error, u.Title()+" came to no verdict\n  sweep again")
		return statusError, nil
	}
	m, err := s.newMark(ctx, u, r, &r.Rows.Evidence[own])
	if panicked, ok := errors.AsType[*panics.Error](err); ok {
		s.unitErrors[subjectOf(u)] = panicked.Error()
		return statusError, nil
	}
	if err != nil {
		return statusError, err
	}

	// The database takes each id once. The count lets in a unit that this sweep does a second time, with more cases.
	id := fmt.Sprintf("%s %d", u.ID(), len(s.marks[m.subject()]))
	if err := s.stored.Finish(ctx, id, m, r.Rows, r.Confirmed); err != nil {
		return statusError, err
	}
	s.addMark(m)
	s.isStale = true
	status, _ = s.verdictOf(u, &r.Rows.Evidence[own])
	return status, s.w.WriteFiles(r.Files, workspace.ReplaceCounterexamples)
}
