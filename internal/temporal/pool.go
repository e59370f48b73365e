package temporal

import (
	"context"
	"errors"
	"fmt"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"golang.org/x/sync/semaphore"
)

// maxTransfers bounds the jobs that send or fetch at once. Hundreds would queue on the server past the SDK's timeout.
const maxTransfers = 8

// Job is one unit of work.
type Job struct {
	// ID is the same for the same unit of the same sweep, also after the coordinator restarts. It must change when the
	// files or the payload do: an ID that has a result keeps it.
	ID string
	// Label is for people, in logs and in Temporal's UI.
	Label string
	// Files maps a slash path under the workspace's root to the file's absolute path on the coordinator.
	// A Pool reads each file once.
	Files map[string]string
	// Payload may be many megabytes.
	Payload []byte
}

// Pool is a coordinator's view of the workers that share its toolchain.
type Pool struct {
	server   *server
	presence *presence
	// stopPresence ends the requests that presence makes.
	stopPresence context.CancelFunc
	// transfers has maxTransfers places.
	transfers *semaphore.Weighted
	files     *uploads
}

// Dial connects a coordinator to the server. It does not wait for workers.
func Dial(ctx context.Context, config Config) (*Pool, error) {
	s, err := connect(ctx, config)
	if err != nil {
		return nil, err
	}
	poolCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	return &Pool{
		server:       s,
		presence:     &presence{server: s, poolCtx: poolCtx},
		stopPresence: stop,
		transfers:    semaphore.NewWeighted(maxTransfers),
		files:        &uploads{store: s},
	}, nil
}

// Close drops the connection. Jobs that were started carry on.
func (p *Pool) Close() {
	p.stopPresence()
	p.server.client.Close()
}

// Do has a worker run the job, and returns its result. It is safe for concurrent use.
//
// A job whose ID is running or has succeeded is not run again; one that failed is. When ctx ends, the job carries on
// for a later Do to collect. An error that does not wrap ErrUnavailable or come from ctx concerns this job alone.
func (p *Pool) Do(ctx context.Context, job Job) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// If no worker turns up, that ends the wait for the result, and is the cause.
	go func() { cancel(p.presence.watch(ctx)) }()

	result, err := p.startAndCollect(ctx, job)
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return result, err
}

func (p *Pool) startAndCollect(ctx context.Context, job Job) ([]byte, error) {
	run, err := p.start(ctx, job)
	if err != nil {
		return nil, err
	}
	return p.collect(ctx, run)
}

// start stores a job's files and payload, and starts its workflow or finds the one that it has.
func (p *Pool) start(ctx context.Context, job Job) (client.WorkflowRun, error) {
	if err := p.transfers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.transfers.Release(1)

	files, err := p.files.putAll(ctx, job.Files)
	if err != nil {
		return nil, err
	}
	payload, err := putBlob(ctx, p.server, job.Payload, inlineSize)
	if err != nil {
		return nil, err
	}
	// Where the policies forbid a new run, the SDK returns the one that exists.
	options := client.StartWorkflowOptions{
		ID:                       workflowID(p.server.Toolchain, job.ID),
		TaskQueue:                jobQueue(p.server.Toolchain),
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
		WorkflowExecutionTimeout: jobLife,
		Memo:                     map[string]any{"label": job.Label},
	}
	input := request{Label: job.Label, Toolchain: p.server.Toolchain, Files: files, Payload: payload}
	run, err := p.server.client.ExecuteWorkflow(ctx, options, workflowName, input)
	if err != nil {
		return nil, p.server.unavailable(err)
	}
	return run, nil
}

// collect waits for a workflow to end, and fetches its result.
func (p *Pool) collect(ctx context.Context, run client.WorkflowRun) ([]byte, error) {
	var result blob
	err := run.Get(ctx, &result)
	if failed, ok := errors.AsType[*temporal.WorkflowExecutionError](err); ok {
		return nil, explainFailure(failed)
	}
	if err != nil {
		return nil, p.server.unavailable(err)
	}
	if err := p.transfers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.transfers.Release(1)
	return getBlob(ctx, p.server, result)
}

// explainFailure says why a job failed, without the ids that the SDK wraps around the reason.
func explainFailure(failed *temporal.WorkflowExecutionError) error {
	attempt, ok := errors.AsType[*temporal.ActivityError](failed)
	if !ok {
		return fmt.Errorf("the job was ended on the server: %w", failed.Unwrap())
	}
	reason := attempt.Unwrap()
	// A timeout wraps the error of an earlier attempt, so errors.As would find the wrong reason.
	if reported, ok := reason.(*temporal.ApplicationError); ok { //nolint:errorlint // See above.
		reason = errors.New(reported.Message())
	}
	if attempt.RetryState() == enums.RETRY_STATE_MAXIMUM_ATTEMPTS_REACHED {
		return fmt.Errorf("no worker finished the job in %d attempts; the last: %w", maxAttempts, reason)
	}
	return reason
}
