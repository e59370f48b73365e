package temporal

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/taskqueue/v1"
)

const (
	// presenceQueue never has a task. Every worker polls it, so that a coordinator can name those that do not match.
	presenceQueue = "leandiff-workers"
	// lookEvery is how often a coordinator with jobs outstanding asks for workers.
	lookEvery = time.Second
	// pollGap is longer than the minute after which a live worker polls again. The server itself goes on listing a dead
	// one for five.
	pollGap = 90 * time.Second
)

// identity is how a worker appears on the server.
func identity(toolchain string) string {
	host, _ := os.Hostname() // Only people read it.
	return fmt.Sprintf("%d@%s has %s", os.Getpid(), host, toolchain)
}

// pollers lists who has asked a queue for workflow tasks, as a worker does even while all its slots are busy.
func (s *server) pollers(ctx context.Context, queue string) ([]*taskqueue.PollerInfo, error) {
	described, err := s.client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	if err != nil {
		return nil, s.unavailable(err)
	}
	return described.GetPollers(), nil
}

// presence tells all of a coordinator's jobs whether a worker could take them, for one request each lookEvery.
type presence struct {
	*server
	life context.Context // the Pool's, since a look serves more than one job

	mu       sync.Mutex
	lookedAt time.Time
	absent   error     // what the last look found
	lastPoll time.Time // by the server's clock, which is never compared with ours
	polledAt time.Time // when lastPoll was seen to advance
}

// watch returns nil when ctx ends, or the reason once there has been no matching worker for Wait.
func (p *presence) watch(ctx context.Context) error {
	for seenAt := time.Now(); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(lookEvery):
		}
		if err := p.check(); err == nil {
			seenAt = time.Now()
		} else if time.Since(seenAt) >= p.Wait {
			return err
		}
	}
}

func (p *presence) check() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.lookedAt) >= lookEvery {
		absent := p.look()
		if absent != nil && p.absent == nil && p.life.Err() == nil {
			p.Logf("waiting up to %v for a matching worker at %s", p.Wait, p.Address)
		}
		p.absent, p.lookedAt = absent, time.Now()
	}
	return p.absent
}

func (p *presence) look() error {
	matching, err := p.pollers(p.life, jobQueue(p.Toolchain))
	if err != nil {
		return err
	}
	for _, poller := range matching {
		if at := poller.GetLastAccessTime().AsTime(); at.After(p.lastPoll) {
			p.lastPoll, p.polledAt = at, time.Now()
		}
	}
	if len(matching) > 0 && time.Since(p.polledAt) < pollGap {
		return nil
	}
	all, err := p.pollers(p.life, presenceQueue)
	if err != nil {
		return err
	}
	var others []string
	for _, poller := range all {
		if _, toolchain, _ := strings.Cut(poller.GetIdentity(), " has "); toolchain != p.Toolchain {
			others = append(others, "\n  worker "+poller.GetIdentity())
		}
	}
	slices.Sort(others)
	return fmt.Errorf("%w: no worker at %s has %s%s\n  start `leandiff worker` with that toolchain, on the same server and namespace",
		ErrUnavailable, p.Address, p.Toolchain, strings.Join(others, ""))
}
