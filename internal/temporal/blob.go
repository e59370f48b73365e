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
)

const (
	// inlineSize is the most that travels inside a job's own history, once compressed. A small unit or result so costs
	// no further request, and a history stays small.
	inlineSize = 32 << 10
	// neverInline is the limit for content that many jobs share, each of which would otherwise carry it.
	neverInline = 0
	// chunkSize is under the 512 KiB at which Temporal warns of a payload. It refuses one of 2 MiB.
	chunkSize = 500 << 10
)

// blob stands for some bytes. It is small enough for a message, however many they are. Their gzip is Inline, followed
// by the Chunks. Workers of other releases read its JSON, so the names of its fields never change.
type blob struct {
	// Hash is that of the bytes themselves.
	Hash   string
	Inline []byte `json:",omitempty"`
	// Chunks are ids in a chunkStore.
	Chunks []string `json:",omitempty"`
}

// chunkStore keeps pieces of up to chunkSize where every machine can get them. A server is one.
type chunkStore interface {
	putChunk(ctx context.Context, chunk []byte) (id string, err error)
	getChunk(ctx context.Context, id string) ([]byte, error)
}

func hash(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// putBlob returns a blob for data. It puts the data in the store, unless that compresses to at most maxInline bytes.
func putBlob(ctx context.Context, store chunkStore, data []byte, maxInline int) (blob, error) {
	packed, err := compress(data)
	if err != nil {
		return blob{}, err
	}
	b := blob{Hash: hash(data)}
	if len(packed) <= maxInline {
		b.Inline = packed
		return b, nil
	}
	for chunk := range slices.Chunk(packed, chunkSize) {
		id, err := store.putChunk(ctx, chunk)
		if err != nil {
			return blob{}, err
		}
		b.Chunks = append(b.Chunks, id)
	}
	return b, nil
}

// getBlob returns the bytes that b stands for, checked against its hash.
func getBlob(ctx context.Context, store chunkStore, b blob) ([]byte, error) {
	packed := slices.Clone(b.Inline)
	for _, id := range b.Chunks {
		chunk, err := store.getChunk(ctx, id)
		if err != nil {
			return nil, err
		}
		packed = append(packed, chunk...)
	}
	data, err := decompress(packed, b.Hash)
	if err != nil {
		return nil, fmt.Errorf("content %s arrived damaged: %w", b.Hash, err)
	}
	return data, nil
}

func compress(data []byte) ([]byte, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if _, err := writer.Write(data); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

// decompress undoes compress, for data that must have a hash.
func decompress(packed []byte, wantHash string) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		return nil, err
	}
	if hash(data) != wantHash {
		return nil, errors.New("it has another hash")
	}
	return data, nil
}
