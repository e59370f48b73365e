package temporal

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
)

const (
	// inlineSize is the most that travels inside a job's own history, once compressed.
	inlineSize = 32 << 10
	// chunkSize is under the 512 KiB at which Temporal warns of a payload. It refuses one of 2 MiB.
	chunkSize = 500 << 10
	// chunkLife is how long the server keeps a chunk, before the namespace's retention begins to count.
	chunkLife = 7 * 24 * time.Hour
	// chunkQueue is polled by nobody.
	chunkQueue = "leandiff-chunks"
)

// blob stands for some bytes. Their gzip is Inline, followed by the Chunks.
type blob struct {
	Hash   string   // of the bytes themselves
	Inline []byte   `json:",omitempty"`
	Chunks []string `json:",omitempty"` // workflow ids
}

func hash(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// put stores data on the server, unless it compresses to at most inline bytes.
func (s *server) put(ctx context.Context, data []byte, inline int) (blob, error) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, err := zip.Write(data)
	if err := errors.Join(err, zip.Close()); err != nil {
		return blob{}, err
	}
	b := blob{Hash: hash(data)}
	if packed.Len() <= inline {
		b.Inline = packed.Bytes()
		return b, nil
	}
	for chunk := range slices.Chunk(packed.Bytes(), chunkSize) {
		id, err := s.putChunk(ctx, chunk)
		if err != nil {
			return blob{}, err
		}
		b.Chunks = append(b.Chunks, id)
	}
	return b, nil
}

// putChunk stores a chunk as the input of a workflow that no worker ever runs. Retention removes only closed
// workflows, and this one stays open for chunkLife.
func (s *server) putChunk(ctx context.Context, chunk []byte) (id string, err error) {
	// Without the date, this could be given a copy that is about to expire.
	id = "leandiff-chunk-" + time.Now().UTC().Format(time.DateOnly) + "-" + hash(chunk)
	_, err = s.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID:                       id,
		TaskQueue:                chunkQueue,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowExecutionTimeout: chunkLife,
		StartDelay:               chunkLife, // keeps it out of the queue's backlog
	}, "leandiff-chunk", chunk)
	if err != nil {
		return "", s.unavailable(err)
	}
	return id, nil
}

// get returns the bytes that b stands for, checked against its hash.
func (s *server) get(ctx context.Context, b blob) ([]byte, error) {
	packed := slices.Clone(b.Inline)
	for _, id := range b.Chunks {
		chunk, err := s.getChunk(ctx, id)
		if err != nil {
			return nil, err
		}
		packed = append(packed, chunk...)
	}
	var data []byte
	zip, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		data, err = io.ReadAll(zip)
	}
	if err == nil && hash(data) != b.Hash {
		err = errors.New("it has another hash")
	}
	if err != nil {
		return nil, fmt.Errorf("content %s arrived damaged: %w", b.Hash, err)
	}
	return data, nil
}

func (s *server) getChunk(ctx context.Context, id string) (chunk []byte, err error) {
	history := s.client.GetWorkflowHistory(ctx, id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	if !history.HasNext() {
		return nil, fmt.Errorf("%s has no history", id)
	}
	started, err := history.Next()
	if _, gone := errors.AsType[*serviceerror.NotFound](err); gone {
		return nil, fmt.Errorf("the server at %s no longer has %s\n  run the sweep again", s.Address, id)
	} else if err != nil {
		return nil, s.unavailable(err)
	}
	err = converter.GetDefaultDataConverter().FromPayloads(started.GetWorkflowExecutionStartedEventAttributes().GetInput(), &chunk)
	return chunk, err
}
