package temporal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"golang.org/x/sync/errgroup"
)

const (
	// heartbeatEvery lets one heartbeat be lost, and the next be late.
	heartbeatEvery = heartbeatTimeout / 3
	// stopTimeout is how long a worker that is stopping waits for its units to return.
	stopTimeout = 30 * time.Second
	// maxMessage keeps an error, which is never split into chunks, within what the server accepts.
	maxMessage = 64 << 10
)

// Serve runs up to slots jobs at once until ctx ends, and then returns nil. It outlasts a server that goes away.
// dir holds its cache of files and its scratch folders.
//
// work gets a fresh folder that holds exactly the job's files and is removed afterwards, and the coordinator's
// toolchain. Its error fails the job, with no retry. Once its context has ended, whatever it returns is dropped, and the
// unit goes to another worker.
func Serve(ctx context.Context, config Config, dir string, slots int, work func(ctx context.Context, root, toolchain string, payload []byte) ([]byte, error)) error {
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
	jobs.RegisterActivityWithOptions(runner{s, disk, work}.attempt, activity.RegisterOptions{Name: activityName})
	present := worker.New(s.client, presenceQueue, worker.Options{Identity: identity(s.Toolchain), LocalActivityWorkerOnly: true})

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

// runner is the activity.
type runner struct {
	*server
	disk folders
	work func(ctx context.Context, root, toolchain string, payload []byte) ([]byte, error)
}

// attempt runs a unit once. An error that is not final has the server try again.
func (r runner) attempt(ctx context.Context, job request) (blob, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go heartbeat(ctx)

	r.Logf("%s: started", job.Label)
	result, err := r.run(ctx, job)
	if err == nil {
		r.Logf("%s: done", job.Label)
		return result, nil
	}
	r.Logf("%s: %v", job.Label, err)
	message := err.Error()
	if len(message) > maxMessage {
		message = message[:maxMessage] + "…"
	}
	_, isFinal := errors.AsType[finalError](err)
	return blob{}, temporal.NewApplicationErrorWithOptions(strings.ToValidUTF8(message, "\uFFFD"), "", temporal.ApplicationErrorOptions{
		NonRetryable: isFinal,
		Category:     temporal.ApplicationErrorCategoryBenign, // Or the SDK logs it a second time.
	})
}

func (r runner) run(ctx context.Context, job request) (blob, error) {
	root, err := os.MkdirTemp(r.disk.scratch, "")
	if err != nil {
		return blob{}, err
	}
	defer os.RemoveAll(root)
	if err := r.disk.fill(ctx, root, job.Files); err != nil {
		return blob{}, err
	}
	payload, err := r.get(ctx, job.Payload)
	if err != nil {
		return blob{}, err
	}
	result, err := r.work(ctx, root, job.Toolchain, payload)
	if ctx.Err() != nil {
		return blob{}, errors.New("interrupted on its worker")
	} else if err != nil {
		return blob{}, finalError{err}
	}
	return r.put(ctx, result, inlineSize)
}

func heartbeat(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second): // The SDK sends one each heartbeatEvery.
			activity.RecordHeartbeat(ctx)
		}
	}
}

// finalError is one that another attempt would only repeat.
type finalError struct{ error }
