package temporal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"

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
	server    *server
	presence  *presence
	end       context.CancelFunc // ends presence.life
	transfers *semaphore.Weighted
	files     sync.Map // from an absolute path to its *upload
}

// upload is a file's blob, whose Hash is empty until some job has stored it.
type upload struct {
	sync.Mutex
	blob
}

// Dial connects a coordinator to the server. It does not wait for workers.
func Dial(ctx context.Context, config Config) (*Pool, error) {
	s, err := connect(ctx, config)
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	return &Pool{server: s, presence: &presence{server: s, life: life}, end: end, transfers: semaphore.NewWeighted(maxTransfers)}, nil
}

// Close drops the connection. Jobs that were started carry on.
func (p *Pool) Close() {
	p.end()
	p.server.client.Close()
}

// Do has a worker run the job, and returns its result. It is safe for concurrent use.
//
// A job whose ID is running or has succeeded is not run again; one that failed is. When ctx ends, the job carries on for
// a later Do to collect. An error that does not wrap ErrUnavailable or come from ctx concerns this job alone.
func (p *Pool) Do(ctx context.Context, job Job) (result []byte, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() { cancel(p.presence.watch(ctx)) }()

	run, err := p.start(ctx, job)
	if err == nil {
		result, err = p.collect(ctx, run)
	}
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return result, err
}

func (p *Pool) start(ctx context.Context, job Job) (client.WorkflowRun, error) {
	if err := p.transfers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.transfers.Release(1)

	files, err := p.putFiles(ctx, job.Files)
	if err != nil {
		return nil, err
	}
	payload, err := p.server.put(ctx, job.Payload, inlineSize)
	if err != nil {
		return nil, err
	}
	// Where the policies forbid a new run, the SDK returns the one that exists.
	run, err := p.server.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID:                       workflowID(p.server.Toolchain, job.ID),
		TaskQueue:                jobQueue(p.server.Toolchain),
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
		WorkflowExecutionTimeout: jobLife,
		Memo:                     map[string]any{"label": job.Label},
	}, workflowName, request{Label: job.Label, Toolchain: p.server.Toolchain, Files: files, Payload: payload})
	if err != nil {
		return nil, p.server.unavailable(err)
	}
	return run, nil
}

// putFiles stores the files, and returns their manifest.
func (p *Pool) putFiles(ctx context.Context, paths map[string]string) (_ blob, err error) {
	files := manifest{}
	for name, path := range paths {
		if files[name], err = p.putFile(ctx, path); err != nil {
			return blob{}, err
		}
	}
	encoded, err := json.Marshal(files)
	if err != nil {
		return blob{}, err
	}
	return p.server.put(ctx, encoded, inlineSize)
}

func (p *Pool) putFile(ctx context.Context, path string) (blob, error) {
	entry, _ := p.files.LoadOrStore(path, new(upload))
	file := entry.(*upload)
	file.Lock()
	defer file.Unlock()
	if file.Hash != "" {
		return file.blob, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return blob{}, err
	}
	// Never inline, or every job that needs the file would carry it.
	file.blob, err = p.server.put(ctx, data, 0)
	return file.blob, err
}

func (p *Pool) collect(ctx context.Context, run client.WorkflowRun) ([]byte, error) {
	var result blob
	err := run.Get(ctx, &result)
	if failed, ok := errors.AsType[*temporal.WorkflowExecutionError](err); ok {
		return nil, explain(failed)
	} else if err != nil {
		return nil, p.server.unavailable(err)
	}
	if err := p.transfers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.transfers.Release(1)
	return p.server.get(ctx, result)
}

// explain says why a job failed, without the ids that the SDK wraps around the reason.
func explain(failed *temporal.WorkflowExecutionError) error {
	attempt, ok := errors.AsType[*temporal.ActivityError](failed)
	if !ok {
		return fmt.Errorf("the job was ended on the server: %w", failed.Unwrap())
	}
	reason := attempt.Unwrap()
	if reported, ok := reason.(*temporal.ApplicationError); ok { //nolint:errorlint // A timeout wraps an earlier attempt's error.
		reason = errors.New(reported.Message())
	}
	if attempt.RetryState() == enums.RETRY_STATE_MAXIMUM_ATTEMPTS_REACHED {
		return fmt.Errorf("no worker finished the job in %d attempts; the last: %w", maxAttempts, reason)
	}
	return reason
}
