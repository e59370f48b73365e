package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	day = 24 * time.Hour
	// keepFor is how long a product stays in the cache after its last use.
	keepFor = 30 * day
	// lockRetry is how often a process that waits for another's build tries the lock. It is short beside any build.
	lockRetry = 20 * time.Millisecond
)

// cache is a directory of products. A product is the directory that one step of a build fills, named by its key.
type cache string

// keyOf returns a name that is the same only for the same parts, such as "module-" and 32 hexadecimal digits.
//
// Users' caches are filed under these keys, and their outlines and evidence under Module.Content. So neither this text
// nor the parts that a caller passes may change. To build in another way, change recipe.
func keyOf(kind string, parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part) // A hash takes every write.
	}
	return fmt.Sprintf("%s-%x", kind, hash.Sum(nil)[:16])
}

// obtain returns the directory of the product with this key, calling fill to make it if need be.
// A product appears whole or not at all, and only one process makes it. A failure is not remembered.
func (c cache) obtain(ctx context.Context, key string, fill func(dir string) error) (string, error) {
	dir := filepath.Join(string(c), key)
	if reuse(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(string(c), 0o755); err != nil {
		return "", fmt.Errorf("%w\n  set LEANDIFF_CACHE to a directory that you can write to", err)
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return "", err
	}
	defer lock.Close()
	// Whoever held the lock may have made it.
	if reuse(dir) {
		return dir, nil
	}
	c.prune()
	staging, err := os.MkdirTemp(string(c), "staging-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	if err := fill(staging); err != nil {
		return "", err
	}
	if err := os.Rename(staging, dir); err != nil {
		return "", err
	}
	return dir, nil
}

// reuse reports whether a product exists. If so, it sets the product's time, at most once a day, to keep it from prune.
func reuse(dir string) bool {
	info, err := os.Stat(dir)
	if err != nil {
		return false
	}
	if time.Since(info.ModTime()) > day {
		_ = os.Chtimes(dir, time.Time{}, time.Now()) // A read-only cache is still of use.
	}
	return true
}

// prune removes what has gone unused, at most once a day. It ignores errors, as what is left only takes space.
func (c cache) prune() {
	marker := filepath.Join(string(c), "pruned")
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()) < day {
		return
	}
	_ = os.WriteFile(marker, []byte{'\n'}, 0o644)
	entries, _ := os.ReadDir(string(c))
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || time.Since(info.ModTime()) <= keepFor {
			continue
		}
		// The rename keeps a half-removed product from being taken for a whole one.
		path := filepath.Join(string(c), entry.Name())
		_ = os.Rename(path, path+".old")
		_ = os.RemoveAll(path + ".old")
	}
}
