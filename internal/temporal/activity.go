package temporal

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
)

// maxMessage keeps an error, which is never split into chunks, within what the server accepts.
const maxMessage = 64 << 10

// runner does the jobs that reach a worker.
type runner struct {
	disk folders
	work workFunc
	logf func(format string, args ...any)
}

// attempt is the activity: it runs a unit once. The SDK recovers a panic in it, and counts that as a failed attempt.
func (r runner) attempt(ctx context.Context, job request) (blob, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go heartbeat(ctx)

	r.logf("%s: started", job.Label)
	result, err := r.run(ctx, job)
	if err != nil {
		r.logf("%s: %v", job.Label, err)
		return blob{}, activityError(err)
	}
	r.logf("%s: done", job.Label)
	return result, nil
}

// run fetches a job's files and payload, does the work, and stores the result.
func (r runner) run(ctx context.Context, job request) (blob, error) {
	root, err := os.MkdirTemp(r.disk.scratch, "")
	if err != nil {
		return blob{}, err
	}
	defer os.RemoveAll(root)
	if err := r.disk.fill(ctx, root, job.Files); err != nil {
		return blob{}, err
	}
	payload, err := getBlob(ctx, r.disk.store, job.Payload)
	if err != nil {
		return blob{}, err
	}
	result, err := r.work(ctx, root, job.Toolchain, payload)
	if ctx.Err() != nil {
		return blob{}, errors.New("interrupted on its worker")
	}
	if err != nil {
		return blob{}, finalError{error: err}
	}
	return putBlob(ctx, r.disk.store, result, inlineSize)
}

// activityError returns an error as the server takes it. Unless it is a finalError, the server tries the unit again.
func activityError(err error) error {
	message := err.Error()
	if len(message) > maxMessage {
		message = message[:maxMessage] + "…"
	}
	message = strings.ToValidUTF8(message, "\uFFFD")
	_, isFinal := errors.AsType[finalError](err)
	return temporal.NewApplicationErrorWithOptions(message, "", temporal.ApplicationErrorOptions{
		NonRetryable: isFinal,
		Category:     temporal.ApplicationErrorCategoryBenign, // With any other, the SDK logs it a second time.
	})
}

// heartbeat tells the server that the unit is alive, until ctx ends.
func heartbeat(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second): // The SDK holds these back, and sends one each heartbeatEvery.
			activity.RecordHeartbeat(ctx)
		}
	}
}
