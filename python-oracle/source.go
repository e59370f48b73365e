package oracle

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

//go:embed worker/*.py
var workerFiles embed.FS

// HelperSource returns the code of one of the worker's modules that reproducers carry, so that
// they see and make values exactly as a worker does. It goes after that of observe, in one scope.
func HelperSource(module string) string {
	source, _ := workerFiles.ReadFile("worker/" + module + ".py") // It is embedded, so only a wrong name fails.
	_, code, _ := strings.Cut(string(source), "import annotations\n")
	return importFromObserve.ReplaceAllString(code, "")
}

var importFromObserve = regexp.MustCompile(`(?m)^from observe import .*\n`)

// workerDigest keeps the workers of different releases apart in one cache.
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
	// Another run may be installing it too, so it is put in place whole, by a rename.
	staging, err := os.MkdirTemp(cache, "staging-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	if err := os.CopyFS(staging, workerFiles); err != nil {
		return "", err
	}
	err = os.Rename(staging, home)
	if err != nil && !os.IsExist(err) {
		return "", err
	}
	return worker, nil
}
