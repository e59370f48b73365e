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

// request is a Job as it travels.
type request struct {
	Label     string
	Toolchain string
	Files     blob // a manifest, as JSON
	Payload   blob
}

// manifest maps the slash path of each of a job's files to its content.
type manifest map[string]blob

// jobQueue names the task queue of the workers that have this toolchain.
func jobQueue(toolchain string) string {
	return "leandiff-" + hash([]byte(toolchain))[:16]
}

// workflowID is hashed because servers limit its length. It includes the toolchain, so that a job never attaches to
// one that waits on another queue.
func workflowID(toolchain, jobID string) string {
	return jobQueue(toolchain) + "-" + hash([]byte(jobID))[:32]
}

func jobWorkflow(ctx workflow.Context, r request) (result blob, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: jobLife,
		HeartbeatTimeout:    heartbeatTimeout,
		RetryPolicy:         &temporal.RetryPolicy{MaximumAttempts: maxAttempts},
	})
	err = workflow.ExecuteActivity(ctx, activityName, r).Get(ctx, &result)
	return result, err
}
