//go:build !quick

package temporal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/leandiff/leandiff/internal/testenv"
)

// TestMain is also the worker that testKilledWorker starts, which dies in its first unit.
func TestMain(m *testing.M) {
	if len(os.Args) == 5 && os.Args[1] == "doomed-worker" {
		err := Serve(context.Background(), Config{Address: os.Args[2], Toolchain: os.Args[3]}, os.Args[4], 1,
			func(context.Context, string, string, []byte) ([]byte, error) {
				os.Exit(diedInUnit)
				return nil, nil
			})
		panic(err)
	}
	os.Exit(m.Run())
}

const diedInUnit = 42

// TestOnServer shares one server between its cases. Each has a toolchain, and so a queue, of its own.
func TestOnServer(t *testing.T) {
	address := testenv.Temporal(t)
	for name, test := range map[string]func(*testing.T, Config){
		"large content":       testLargeContent,
		"many jobs":           testManyJobs,
		"resumed coordinator": testResume,
		"failed job":          testFailedJob,
		"stopped worker":      testStoppedWorker,
		"killed worker":       testKilledWorker,
		"other toolchain":     testOtherToolchain,
		"bad files":           testBadFiles,
		"cache":               testCache,
		"chunk life":          testChunkLife,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, Config{Address: address, Toolchain: "Lean for " + name, Wait: 5 * time.Minute})
		})
	}
}

func dial(t *testing.T, config Config) *Pool {
	t.Helper()
	pool, err := Dial(t.Context(), config)
	testenv.Check(t, err)
	t.Cleanup(pool.Close)
	return pool
}

// serve runs a worker until stop is called, or the test ends.
func serve(t *testing.T, config Config, slots int, work workFunc) (stop func()) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- Serve(ctx, config, dir, slots, work) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Errorf("Serve: %v", err)
		}
		if left, _ := os.ReadDir(filepath.Join(dir, "jobs")); len(left) > 0 {
			t.Errorf("the worker left %v behind", left)
		}
	})
	t.Cleanup(stop)
	return stop
}

func echo(_ context.Context, _, _ string, payload []byte) ([]byte, error) { return payload, nil }

func wantResult(t *testing.T, pool *Pool, job Job, want string) {
	t.Helper()
	if got, err := pool.Do(t.Context(), job); err != nil || string(got) != want {
		t.Errorf("job %s gave %q, %v; want %q", job.ID, got, err, want)
	}
}

func testLargeContent(t *testing.T, config Config) {
	// Each is over the 4 MiB of a gRPC message.
	payload, file, result := noise(1, 5<<20), noise(2, 5<<20), noise(3, 5<<20)
	job := Job{ID: "large", Payload: payload, Files: map[string]string{}}
	want := map[string]string{}
	texts := map[string]string{
		"data/large.bin": string(file),
		"Models/A.lean":  "def a := 1",
		"copy":           "def a := 1",
		"empty":          "",
	}
	for name, text := range texts {
		job.Files[name] = testenv.Write(t, t.TempDir(), "source", text)
		want[name] = hash([]byte(text))
	}
	serve(t, config, 1, func(_ context.Context, root, toolchain string, received []byte) ([]byte, error) {
		got := map[string]string{}
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := os.ReadFile(filepath.Join(root, name))
			got[name] = hash(data)
			return err
		})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("files (-want +got):\n%s", diff)
		}
		if toolchain != config.Toolchain || !bytes.Equal(received, payload) {
			t.Errorf("got toolchain %q and another %d bytes", toolchain, len(received))
		}
		return result, err
	})
	got, err := dial(t, config).Do(t.Context(), job)
	if err != nil || !bytes.Equal(got, result) {
		t.Errorf("got another %d bytes, %v", len(got), err)
	}
}

func testManyJobs(t *testing.T, config Config) {
	const jobs = 100
	var runs atomic.Int32
	for range 2 {
		serve(t, config, 2, func(_ context.Context, root, _ string, payload []byte) ([]byte, error) {
			runs.Add(1)
			path := filepath.Join(root, "shared")
			text, err := os.ReadFile(path)
			// No other unit may see this edit.
			return append(text, payload...), errors.Join(err, os.WriteFile(path, nil, 0o644))
		})
	}
	pool := dial(t, config)
	files := map[string]string{"shared": testenv.Write(t, t.TempDir(), "shared", "unit ")}
	var all sync.WaitGroup
	for i := range 2 * jobs {
		id := fmt.Sprint(i / 2)
		all.Go(func() { wantResult(t, pool, Job{ID: id, Files: files, Payload: []byte(id)}, "unit "+id) })
	}
	all.Wait()
	if runs.Load() != jobs {
		t.Errorf("%d jobs, each asked for twice, ran %d times", jobs, runs.Load())
	}

	testenv.Check(t, os.Remove(files["shared"]))
	wantResult(t, pool, Job{ID: "read once", Files: files}, "unit ")
}

func testResume(t *testing.T, config Config) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	release := make(chan struct{})
	var runs atomic.Int32
	stop := serve(t, config, 2, func(context.Context, string, string, []byte) ([]byte, error) {
		run := runs.Add(1)
		interrupt()
		<-release
		return fmt.Append(nil, "run ", run), nil
	})
	job := Job{ID: "unit"}
	first := dial(t, config)
	if _, err := first.Do(ctx, job); !errors.Is(err, context.Canceled) || errors.Is(err, ErrUnavailable) {
		t.Errorf("an interrupted Do gave %v", err)
	}
	first.Close()
	close(release)
	wantResult(t, dial(t, config), job, "run 1")

	// A finished job needs no worker.
	stop()
	wantResult(t, dial(t, config), job, "run 1")
}

func testFailedJob(t *testing.T, config Config) {
	var runs atomic.Int32
	serve(t, config, 1, func(context.Context, string, string, []byte) ([]byte, error) {
		switch runs.Add(1) {
		case 1:
			return nil, errors.New("no such model")
		case 2:
			return nil, errors.New("long and not UTF-8: " + strings.Repeat("a\xff", 3<<20))
		}
		return []byte("mended"), nil
	})
	pool, job := dial(t, config), Job{ID: "unit"}
	if _, err := pool.Do(t.Context(), job); err == nil || err.Error() != "no such model" {
		t.Errorf("got %v; want the unit's own error", err)
	}
	_, err := pool.Do(t.Context(), job)
	wantError(t, err, false, "long and not UTF-8")
	wantResult(t, pool, job, "mended")
}

func testStoppedWorker(t *testing.T, config Config) {
	started := make(chan struct{})
	stop := serve(t, config, 1, func(ctx context.Context, _, _ string, _ []byte) ([]byte, error) {
		close(started)
		<-ctx.Done()
		return []byte("partial"), nil
	})
	pool := dial(t, config)
	var job sync.WaitGroup
	job.Go(func() { wantResult(t, pool, Job{ID: "unit", Payload: []byte("whole")}, "whole") })
	<-started
	stop()
	serve(t, config, 1, echo)
	job.Wait()
}

func testKilledWorker(t *testing.T, config Config) {
	pool := dial(t, config)
	var job sync.WaitGroup
	job.Go(func() { wantResult(t, pool, Job{ID: "unit", Payload: []byte("whole")}, "whole") })
	args := []string{"doomed-worker", config.Address, config.Toolchain, t.TempDir()}
	doomed := exec.CommandContext(t.Context(), os.Args[0], args...)
	// The SDK's own logger would have written here.
	output, err := doomed.CombinedOutput()
	if doomed.ProcessState.ExitCode() != diedInUnit || len(output) > 0 {
		t.Errorf("the worker ended with %v, and printed %q", err, output)
	}
	serve(t, config, 1, echo)
	job.Wait()
}

func testOtherToolchain(t *testing.T, config Config) {
	other := config
	other.Toolchain += ", but older"
	serve(t, other, 1, func(context.Context, string, string, []byte) ([]byte, error) { return []byte("older"), nil })
	job := Job{ID: "unit", Payload: []byte("matching")}
	wantResult(t, dial(t, other), job, "older")

	impatient := config
	impatient.Wait = 0
	pool := dial(t, impatient)
	// The worker may not have polled the presence queue yet.
	for listed := false; !listed; {
		_, err := pool.Do(t.Context(), job)
		wantError(t, err, true, "no worker at "+config.Address+" has "+config.Toolchain+"\n")
		listed = strings.Contains(err.Error(), "worker "+identity(other.Toolchain))
	}

	serve(t, config, 1, echo)
	wantResult(t, dial(t, config), job, "matching")
}

func testBadFiles(t *testing.T, config Config) {
	serve(t, config, 1, echo)
	pool, dir := dial(t, config), t.TempDir()
	source := testenv.Write(t, dir, "source", "text")
	for _, name := range []string{"../outside", "a/../../outside", filepath.Join(dir, "outside"), ""} {
		_, err := pool.Do(t.Context(), Job{ID: name, Files: map[string]string{name: source}})
		wantError(t, err, false, fmt.Sprintf("refusing the file %q", name))
	}
	_, err := pool.Do(t.Context(), Job{ID: "missing", Files: map[string]string{"a": filepath.Join(dir, "missing")}})
	wantError(t, err, false, "missing")
}

func testCache(t *testing.T, config Config) {
	s, dir := dial(t, config).server, t.TempDir()
	disk, err := openFolders(s, dir)
	testenv.Check(t, err)
	stored, err := putBlob(t.Context(), s, []byte("text"), neverInline)
	testenv.Check(t, err)
	expired := blob{Hash: stored.Hash, Chunks: []string{"expired"}}

	_, err = disk.fetch(t.Context(), expired)
	wantError(t, err, false, "no longer has expired")
	_, err = disk.fetch(t.Context(), blob{Hash: hash([]byte("other")), Chunks: stored.Chunks})
	wantError(t, err, false, "damaged")
	_, err = disk.fetch(t.Context(), blob{Hash: "../outside", Chunks: stored.Chunks})
	wantError(t, err, false, "not a hash")

	// The first fetch mends the cache, so the second needs no server.
	cached := testenv.Write(t, disk.cache, stored.Hash, "damaged")
	for _, b := range []blob{stored, expired} {
		if got, err := disk.fetch(t.Context(), b); err != nil || string(got) != "text" {
			t.Errorf("fetching %v gave %q, %v", b, got, err)
		}
	}

	recent := testenv.Write(t, disk.scratch, "running/file", "")
	testenv.Check(t, os.Chtimes(cached, time.Time{}, time.Now().Add(-2*chunkLife)))
	_, err = openFolders(s, dir)
	testenv.Check(t, err)
	if _, err := os.Stat(cached); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an old file was kept: %v", err)
	}
	if _, err := os.Stat(recent); err != nil {
		t.Errorf("a recent folder was removed: %v", err)
	}
}

func testChunkLife(t *testing.T, config Config) {
	s := dial(t, config).server
	id, err := s.putChunk(t.Context(), []byte("chunk"))
	testenv.Check(t, err)
	described, err := s.client.DescribeWorkflow(t.Context(), id, "")
	testenv.Check(t, err)
	stored := described.RawResponse.GetWorkflowExecutionInfo().GetStartTime().AsTime()
	life := described.RawResponse.GetWorkflowExtendedInfo().GetExecutionExpirationTime().AsTime().Sub(stored)
	if life.Round(time.Hour) < chunkLife {
		t.Errorf("the server keeps a chunk open for %v; want %v", life, chunkLife)
	}
}

func TestSettingsAndLostServer(t *testing.T) {
	var pool *Pool
	var address string
	if !t.Run("while it runs", func(t *testing.T) {
		address = testenv.Temporal(t)
		t.Setenv("TEMPORAL_ADDRESS", address)
		var err error
		pool, err = Dial(t.Context(), Config{})
		testenv.Check(t, err)

		t.Setenv("TEMPORAL_NAMESPACE", "nowhere")
		_, err = Dial(t.Context(), Config{})
		wantError(t, err, true, address, "nowhere")
	}) {
		return
	}
	defer pool.Close()
	_, err := pool.Do(t.Context(), Job{ID: "unit"})
	wantError(t, err, true, "the server at "+address)
}

func TestNoServer(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Check(t, err)
	config := Config{Address: listener.Addr().String()}
	testenv.Check(t, listener.Close())
	_, err = Dial(t.Context(), config)
	wantError(t, err, true, config.Address, "check that it is running")
	wantError(t, Serve(t.Context(), config, t.TempDir(), 1, echo), true, config.Address)
}
