package temporal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/sdk/temporal"

	"github.com/leandiff/leandiff/internal/testenv"
)

// memoryStore is a chunkStore that needs no server.
type memoryStore map[string][]byte

func (m memoryStore) putChunk(_ context.Context, chunk []byte) (string, error) {
	if len(chunk) > chunkSize {
		return "", errors.New("the chunk is too large")
	}
	m[hash(chunk)] = chunk
	return hash(chunk), nil
}

func (m memoryStore) getChunk(_ context.Context, id string) ([]byte, error) {
	chunk, ok := m[id]
	if !ok {
		return nil, fmt.Errorf("there is no chunk %s", id)
	}
	return chunk, nil
}

// noise does not compress.
func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data) // It never fails.
	return data
}

func wantError(t *testing.T, err error, unavailable bool, parts ...string) {
	t.Helper()
	if err == nil || errors.Is(err, ErrUnavailable) != unavailable {
		t.Fatalf("got %v; want an error, with ErrUnavailable %v", err, unavailable)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q: %v", part, err)
		}
	}
}

func mustPut(t *testing.T, store chunkStore, text string, maxInline int) blob {
	t.Helper()
	b, err := putBlob(t.Context(), store, []byte(text), maxInline)
	testenv.Check(t, err)
	return b
}

func newFolders(t *testing.T, store chunkStore) folders {
	t.Helper()
	disk, err := openFolders(store, t.TempDir())
	testenv.Check(t, err)
	return disk
}

func TestABlobGivesBackItsBytes(t *testing.T) {
	tests := []struct {
		name      string
		data      []byte
		maxInline int
		chunks    int
	}{
		{name: "empty", data: nil, maxInline: inlineSize, chunks: 0},
		{name: "small", data: []byte("text"), maxInline: inlineSize, chunks: 0},
		{name: "small but shared", data: []byte("text"), maxInline: neverInline, chunks: 1},
		{name: "small once compressed", data: make([]byte, 2*inlineSize), maxInline: inlineSize, chunks: 0},
		{name: "too large to inline", data: noise(1, inlineSize), maxInline: inlineSize, chunks: 1},
		{name: "too large for a chunk", data: noise(2, chunkSize), maxInline: inlineSize, chunks: 2},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			store := memoryStore{}
			b := mustPut(t, store, string(test.data), test.maxInline)
			if len(b.Chunks) != test.chunks {
				t.Errorf("it has %d chunks; want %d", len(b.Chunks), test.chunks)
			}
			got, err := getBlob(t.Context(), store, b)
			if err != nil || !bytes.Equal(got, test.data) {
				t.Errorf("got another %d bytes, %v", len(got), err)
			}
		})
	}
}

func TestADamagedBlobIsRefused(t *testing.T) {
	whole := mustPut(t, memoryStore{}, "text", inlineSize)
	tests := map[string]struct {
		blob blob
		want string
	}{
		"another hash": {blob: blob{Hash: hash(nil), Inline: whole.Inline}, want: "another hash"},
		"cut short":    {blob: blob{Hash: whole.Hash, Inline: whole.Inline[:15]}, want: "damaged"},
		"no gzip":      {blob: blob{Hash: whole.Hash, Inline: []byte("text")}, want: "damaged"},
		"no content":   {blob: blob{}, want: "damaged"},
		"lost chunk":   {blob: blob{Hash: whole.Hash, Chunks: []string{"lost"}}, want: "no chunk lost"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := getBlob(t.Context(), memoryStore{}, test.blob)
			wantError(t, err, false, test.want)
		})
	}
}

// newRequest stores a job that has one file, whose text is "text".
func newRequest(t *testing.T, store chunkStore, name string) request {
	t.Helper()
	path := testenv.Write(t, t.TempDir(), "source", "text")
	files, err := (&uploads{store: store}).putAll(t.Context(), map[string]string{name: path})
	testenv.Check(t, err)
	return request{Toolchain: "Lean", Files: files, Payload: mustPut(t, store, "unit", inlineSize)}
}

func TestAUnitGetsItsFilesInAFolderThatIsThenRemoved(t *testing.T) {
	store := memoryStore{}
	r := runner{disk: newFolders(t, store)}
	r.work = func(_ context.Context, root, toolchain string, payload []byte) ([]byte, error) {
		text := testenv.Read(t, filepath.Join(root, "Models", "A.lean"))
		return fmt.Appendf(nil, "%s %s %s", toolchain, payload, text), nil
	}
	result, err := r.run(t.Context(), newRequest(t, store, "Models/A.lean"))
	testenv.Check(t, err)
	if got, err := getBlob(t.Context(), store, result); err != nil || string(got) != "Lean unit text" {
		t.Errorf("got %q, %v", got, err)
	}
	if left, _ := os.ReadDir(r.disk.scratch); len(left) > 0 {
		t.Errorf("the unit left %v behind", left)
	}
}

func TestOnlyAFailureThatMayPassIsRetried(t *testing.T) {
	tests := map[string]struct {
		file                     string
		isInterrupted, isExpired bool
		want                     string
		isRetried                bool
	}{
		"the unit fails":   {file: "a", want: "no such model"},
		"a path leads out": {file: "a/../../outside", want: "refusing the file"},
		"an absolute path": {file: "/outside", want: "refusing the file"},
		"an empty path":    {file: "", want: "refusing the file"},
		"the worker stops": {file: "a", isInterrupted: true, want: "interrupted", isRetried: true},
		"a chunk is lost":  {file: "a", isExpired: true, want: "no chunk", isRetried: true},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			store := memoryStore{}
			job := newRequest(t, store, test.file)
			if test.isExpired {
				clear(store)
			}
			r := runner{disk: newFolders(t, store)}
			r.work = func(context.Context, string, string, []byte) ([]byte, error) {
				if test.isInterrupted {
					interrupt()
				}
				return nil, errors.New("no such model")
			}
			_, err := r.run(ctx, job)
			wantError(t, err, false, test.want)
			reported, _ := errors.AsType[*temporal.ApplicationError](activityError(err))
			if reported.NonRetryable() == test.isRetried {
				t.Errorf("NonRetryable is %v", reported.NonRetryable())
			}
		})
	}
}

func TestALongErrorIsCutToWhatTheServerTakes(t *testing.T) {
	message := activityError(errors.New("a" + strings.Repeat("é", maxMessage))).Error()
	if len(message) > maxMessage+100 || !utf8.ValidString(message) {
		t.Errorf("it has %d bytes, and valid UTF-8: %v", len(message), utf8.ValidString(message))
	}
}

func TestAFileIsReadOnceUnlessThatFailed(t *testing.T) {
	dir := t.TempDir()
	files := &uploads{store: memoryStore{}}
	paths := map[string]string{"a": filepath.Join(dir, "a")}
	if _, err := files.putAll(t.Context(), paths); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("a missing file gave %v", err)
	}
	testenv.Write(t, dir, "a", "first")
	first, err := files.putAll(t.Context(), paths)
	testenv.Check(t, err)
	testenv.Write(t, dir, "a", "second")
	if second, err := files.putAll(t.Context(), paths); err != nil || second.Hash != first.Hash {
		t.Errorf("the manifest went from %s to %s, %v", first.Hash, second.Hash, err)
	}
}

func TestTheCacheIsMendedAndThenSparesTheStore(t *testing.T) {
	store := memoryStore{}
	disk := newFolders(t, store)
	stored := mustPut(t, store, "text", neverInline)
	testenv.Write(t, disk.cache, stored.Hash, "damaged")
	for range 2 {
		if got, err := disk.fetch(t.Context(), stored); err != nil || string(got) != "text" {
			t.Errorf("got %q, %v", got, err)
		}
		clear(store)
	}
	_, err := disk.fetch(t.Context(), blob{Hash: "../outside"})
	wantError(t, err, false, "not a hash")
}

func TestOpeningFoldersRemovesOnlyWhatIsOld(t *testing.T) {
	dir := t.TempDir()
	old := []string{testenv.Write(t, dir, "blobs/old", ""), filepath.Dir(testenv.Write(t, dir, "jobs/killed/a", ""))}
	recent := testenv.Write(t, dir, "jobs/running/a", "")
	for _, path := range old {
		testenv.Check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*chunkLife)))
	}
	_, err := openFolders(memoryStore{}, dir)
	testenv.Check(t, err)
	for _, path := range old {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s was kept: %v", path, err)
		}
	}
	if _, err := os.Stat(recent); err != nil {
		t.Errorf("a recent folder was removed: %v", err)
	}
}

func TestTheErrorForNoWorkerNamesThoseWithOtherToolchains(t *testing.T) {
	pollers := []*taskqueue.PollerInfo{{Identity: identity("Lean 1")}, {Identity: identity("Lean 2")}}
	err := noWorkerError(Config{Address: "server", Toolchain: "Lean 2"}, pollers)
	wantError(t, err, true, "no worker at server has Lean 2\n", "worker "+identity("Lean 1"))
	if strings.Contains(err.Error(), identity("Lean 2")) {
		t.Errorf("it lists a dead worker with the same toolchain: %v", err)
	}
}
