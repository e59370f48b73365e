package native

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// makers are the sources that decide what is cached. A change to one makes everything anew.
//
//go:embed table.go store.go dwarf.go assemble.go decode.go cases.go memory.go choices.go trap/trap.c
var makers embed.FS

var makersDigest = sync.OnceValue(func() []byte {
	hash := sha256.New()
	names, _ := fs.Glob(makers, "*.go") // The pattern is well formed.
	for _, name := range append(names, trapSource) {
		text, _ := makers.ReadFile(name) // It is embedded.
		hash.Write(text)
	}
	return hash.Sum(nil)
})

// cachePrefix returns the start of the paths of all that is cached about a file as it is now.
func cachePrefix(cache, path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	identity := fmt.Appendf(nil, "%x %s %d %d", makersDigest(), path, info.Size(), info.ModTime().UnixNano())
	folder := filepath.Join(cache, "native")
	name := fmt.Sprintf("%s-%.8x", filepath.Base(path), sha256.Sum256(identity))
	return filepath.Join(folder, name), os.MkdirAll(folder, 0o755)
}

// makeOnce calls write unless a file is there. Of several processes that want it, one writes it and the others wait.
func makeOnce(ctx context.Context, path string, write func() error) error {
	const lockPoll = 20 * time.Millisecond
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	lock := flock.New(path + ".lock")
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return write()
}

// loaded has the tables that this process has read, by their cachePrefix. A hunt or a sweep asks for each many times.
var loaded sync.Map

// Load returns the table of an executable or a shared object. Its error says why that file cannot be watched.
func Load(ctx context.Context, cache, path string) (*Table, error) {
	prefix, err := cachePrefix(cache, path)
	if err != nil {
		return nil, err
	}
	if table, ok := loaded.Load(prefix); ok {
		return table.(*Table), nil
	}
	table, err := loadOrMake(ctx, prefix, path)
	if err != nil {
		// Nothing in the cache is worth keeping if it cannot be read.
		if removeErr := os.Remove(prefix + tableSuffix); removeErr == nil {
			table, err = loadOrMake(ctx, prefix, path)
		}
	}
	if err != nil {
		return nil, err
	}
	// All callers get the same table, even if they have read it at the same time.
	first, _ := loaded.LoadOrStore(prefix, table)
	return first.(*Table), nil
}

func loadOrMake(ctx context.Context, prefix, path string) (*Table, error) {
	err := makeOnce(ctx, prefix+tableSuffix, func() error {
		table, err := readTable(path)
		if err != nil {
			return err
		}
		return table.store(prefix)
	})
	if err != nil {
		return nil, err
	}
	return loadStored(prefix)
}
