package oracle

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

//go:embed worker/*.py
var workerFiles embed.FS

// ObserveSource returns the Python module that turns a value into what is
// compared, so that a reproducer can see values exactly as a worker does.
func ObserveSource() string {
	source, _ := workerFiles.ReadFile("worker/observe.py") // it is embedded
	return string(source)
}

var workerDigest = sync.OnceValue(func() string {
	hash := sha256.New()
	names, _ := fs.Glob(workerFiles, "worker/*.py")
	for _, name := range names {
		source, _ := workerFiles.ReadFile(name)
		hash.Write(source)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
})

// installWorker returns a directory that holds the worker. There, CPython
// compiles it once and not at every start.
func installWorker(cache string) (string, error) {
	home := filepath.Join(cache, "python-"+workerDigest())
	worker := filepath.Join(home, "worker")
	if _, err := os.Stat(worker); err == nil {
		return worker, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(cache, "staging-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	if err := os.CopyFS(staging, workerFiles); err != nil {
		return "", err
	}
	if err := os.Rename(staging, home); err != nil && !os.IsExist(err) {
		return "", err
	}
	return worker, nil
}
