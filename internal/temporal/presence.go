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

// A job that no worker can take would wait on its queue for days, in silence. So a coordinator asks the server who
// polls that queue, and gives up with a message that names the workers with other toolchains.

const (
	// presenceQueue never has a task. Every worker polls it, so that a coordinator can name those that do not match.
	presenceQueue = "leandiff-workers"
	// checkEvery is how often a coordinator with jobs outstanding asks for workers.
	checkEvery = time.Second
	// maxPollGap is longer than the minute after which a live worker polls again. The server itself goes on listing a
	// dead worker for five minutes.
	maxPollGap = 90 * time.Second
	// identitySeparator comes before the toolchain in an identity. A poller has no other field that could hold that.
	identitySeparator = " has "
)

// identity is how a worker appears on the server, such as "4711@host has Lean 4.33.0".
func identity(toolchain string) string {
	host, _ := os.Hostname() // Only people read it.
	return fmt.Sprintf("%d@%s%s%s", os.Getpid(), host, identitySeparator, toolchain)
}

// pollers lists who has asked a queue for workflow tasks, as a worker does even while all its slots are busy.
func (s *server) pollers(ctx context.Context, queue string) ([]*taskqueue.PollerInfo, error) {
	described, err := s.client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	if err != nil {
		return nil, s.unavailable(err)
	}
	return described.GetPollers(), nil
}

// presence tells all of a coordinator's jobs whether a worker could take them, for one request each checkEvery.
type presence struct {
	server *server
	// poolCtx ends when the Pool is closed. A request serves more than one job, so it cannot have a job's context.
	poolCtx context.Context

	// mu guards the rest.
	mu sync.Mutex
	// checkedAt is when the server was last asked, and absence says why there was no worker then, or is nil.
	checkedAt time.Time
	absence   error
	// lastPoll is the time of the latest poll by a matching worker. It is by the server's clock, which is never
	// compared with ours. lastPollSeenAt is when we saw it advance, by our own.
	lastPoll       time.Time
	lastPollSeenAt time.Time
}

// watch returns nil when ctx ends, or the reason once there has been no matching worker for Config.Wait.
func (p *presence) watch(ctx context.Context) error {
	workerSeenAt := time.Now()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(checkEvery):
		}
		absence := p.check()
		if absence == nil {
			workerSeenAt = time.Now()
		} else if time.Since(workerSeenAt) >= p.server.Wait {
			return absence
		}
	}
}

// check says why no worker can take a job, or returns nil. It asks the server unless its last answer is recent.
func (p *presence) check() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.checkedAt) < checkEvery {
		return p.absence
	}
	absence := p.ask()
	isNewlyAbsent := absence != nil && p.absence == nil
	if isNewlyAbsent && p.poolCtx.Err() == nil {
		p.server.Logf("waiting up to %v for a matching worker at %s", p.server.Wait, p.server.Address)
	}
	p.absence = absence
	p.checkedAt = time.Now()
	return absence
}

// ask returns nil if the server has a matching worker that has polled lately.
func (p *presence) ask() error {
	matching, err := p.server.pollers(p.poolCtx, jobQueue(p.server.Toolchain))
	if err != nil {
		return err
	}
	for _, poller := range matching {
		if at := poller.GetLastAccessTime().AsTime(); at.After(p.lastPoll) {
			p.lastPoll = at
			p.lastPollSeenAt = time.Now()
		}
	}
	if len(matching) > 0 && time.Since(p.lastPollSeenAt) < maxPollGap {
		return nil
	}
	all, err := p.server.pollers(p.poolCtx, presenceQueue)
	if err != nil {
		return err
	}
	return noWorkerError(p.server.Config, all)
}

// noWorkerError says that no worker has the toolchain, and lists those of some pollers that have another.
func noWorkerError(config Config, pollers []*taskqueue.PollerInfo) error {
	var others []string
	for _, poller := range pollers {
		_, toolchain, _ := strings.Cut(poller.GetIdentity(), identitySeparator)
		if toolchain != config.Toolchain {
			others = append(others, "\n  worker "+poller.GetIdentity())
		}
	}
	slices.Sort(others)
	const remedy = "start `leandiff worker` with that toolchain, on the same server and namespace"
	return fmt.Errorf("%w: no worker at %s has %s%s\n  %s",
		ErrUnavailable, config.Address, config.Toolchain, strings.Join(others, ""), remedy)
}
