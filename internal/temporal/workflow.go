package temporal

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

const (
	workflowName = "leandiff-job"
	activityName = "leandiff-work"

	// jobLife bounds a job, queued and running. It is well under chunkLife, because a job's files were stored when its
	// coordinator first needed them.
	jobLife = 3 * 24 * time.Hour
	// heartbeatTimeout is how long a worker may be silent before its unit goes to another.
	heartbeatTimeout = 15 * time.Second
	// maxAttempts keeps a unit that kills its worker from killing them all.
	maxAttempts = 5
)

// request is a Job as it travels. Workers of other releases read its JSON, so the names of its fields never change.
type request struct {
	Label     string
	Toolchain string
	// Files is a manifest, as JSON.
	Files   blob
	Payload blob
}

// manifest maps the slash path of each of a job's files to its content.
type manifest map[string]blob

// jobQueue names the task queue of the workers that have this toolchain.
func jobQueue(toolchain string) string {
	return "leandiff-" + hash([]byte(toolchain))[:16]
}

// workflowID returns the id of a job's workflow. It is hashed because servers limit its length. It includes the
// toolchain, so that a job never attaches to one that waits on another queue.
func workflowID(toolchain, jobID string) string {
	return jobQueue(toolchain) + "-" + hash([]byte(jobID))[:32]
}

// jobWorkflow runs the one activity, until an attempt succeeds or fails for good.
func jobWorkflow(ctx workflow.Context, r request) (blob, error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: jobLife,
		HeartbeatTimeout:    heartbeatTimeout,
		RetryPolicy:         &temporal.RetryPolicy{MaximumAttempts: maxAttempts},
	})
	var result blob
	err := workflow.ExecuteActivity(ctx, activityName, r).Get(ctx, &result)
	return result, err
}
