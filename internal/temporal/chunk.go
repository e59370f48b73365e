package temporal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
)

// Temporal has no store for data. So a chunk is kept as the input of a workflow that no worker ever runs, and is read
// back from that workflow's history. Retention removes only closed workflows, and this one stays open for chunkLife.

const (
	chunkWorkflowName = "leandiff-chunk"
	// chunkQueue is polled by nobody.
	chunkQueue = "leandiff-chunks"
	// chunkLife is how long the server keeps a chunk, before the namespace's retention begins to count.
	chunkLife = 7 * 24 * time.Hour
)

// putChunk stores a chunk, unless the same bytes were stored on the same day.
func (s *server) putChunk(ctx context.Context, chunk []byte) (string, error) {
	// Without the date, the id could be that of a copy which is about to expire.
	today := time.Now().UTC().Format(time.DateOnly)
	id := chunkWorkflowName + "-" + today + "-" + hash(chunk)
	options := client.StartWorkflowOptions{
		ID:                       id,
		TaskQueue:                chunkQueue,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowExecutionTimeout: chunkLife,
		StartDelay:               chunkLife, // This keeps it out of the queue's backlog.
	}
	if _, err := s.client.ExecuteWorkflow(ctx, options, chunkWorkflowName, chunk); err != nil {
		return "", s.unavailable(err)
	}
	return id, nil
}

func (s *server) getChunk(ctx context.Context, id string) ([]byte, error) {
	history := s.client.GetWorkflowHistory(ctx, id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	if !history.HasNext() {
		return nil, fmt.Errorf("%s has no history", id)
	}
	started, err := history.Next()
	if _, isGone := errors.AsType[*serviceerror.NotFound](err); isGone {
		return nil, fmt.Errorf("the server at %s no longer has %s\n  run the sweep again", s.Address, id)
	}
	if err != nil {
		return nil, s.unavailable(err)
	}
	input := started.GetWorkflowExecutionStartedEventAttributes().GetInput()
	var chunk []byte
	err = converter.GetDefaultDataConverter().FromPayloads(input, &chunk)
	return chunk, err
}
