package temporal

import (
	"context"
	"fmt"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"golang.org/x/sync/errgroup"
)

const (
	// heartbeatEvery lets one heartbeat be lost, and the next be late.
	heartbeatEvery = heartbeatTimeout / 3
	// stopTimeout is how long a worker that is stopping waits for its units to return.
	stopTimeout = 30 * time.Second
)

// workFunc does one unit. root is a fresh folder that holds exactly the job's files, and is removed afterwards.
// toolchain is the coordinator's.
//
// Its error fails the job, with no retry. Once its context has ended, whatever it returns is dropped, and the unit
// goes to another worker.
type workFunc = func(ctx context.Context, root, toolchain string, payload []byte) ([]byte, error)

// Serve calls work for up to slots jobs at once until ctx ends, and then returns nil. It outlasts a server that goes
// away. dir holds its cache of files and its scratch folders.
func Serve(ctx context.Context, config Config, dir string, slots int, work workFunc) error {
	if slots < 1 {
		return fmt.Errorf("a worker needs at least one slot, not %d", slots)
	}
	s, err := connect(ctx, config)
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	defer s.client.Close()
	disk, err := openFolders(s, dir)
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	jobs := s.jobWorker(ctx, slots, runner{disk: disk, work: work, logf: s.Logf})
	present := s.presenceWorker()
	stop := make(chan any)
	context.AfterFunc(ctx, func() { close(stop) })
	group.Go(func() error { return jobs.Run(stop) })
	group.Go(func() error { return present.Run(stop) })
	s.Logf("taking jobs from %s for %s", s.Address, s.Toolchain)
	if err := group.Wait(); err != nil {
		return s.unavailable(err)
	}
	return nil
}

// jobWorker returns the SDK's worker that takes this toolchain's jobs. Its units are interrupted when ctx ends.
func (s *server) jobWorker(ctx context.Context, slots int, r runner) worker.Worker {
	jobs := worker.New(s.client, jobQueue(s.Toolchain), worker.Options{
		Identity:                           identity(s.Toolchain),
		BackgroundActivityContext:          ctx,
		MaxConcurrentActivityExecutionSize: slots,
		MaxHeartbeatThrottleInterval:       heartbeatEvery,
		WorkerStopTimeout:                  stopTimeout,
		// Units keep every core busy, so the default of a second would take a wait for a deadlock.
		DeadlockDetectionTimeout: time.Minute,
	})
	jobs.RegisterWorkflowWithOptions(jobWorkflow, workflow.RegisterOptions{Name: workflowName})
	jobs.RegisterActivityWithOptions(r.attempt, activity.RegisterOptions{Name: activityName})
	return jobs
}

// presenceWorker returns the SDK's worker that only polls presenceQueue.
func (s *server) presenceWorker() worker.Worker {
	options := worker.Options{Identity: identity(s.Toolchain), LocalActivityWorkerOnly: true}
	return worker.New(s.client, presenceQueue, options)
}
