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
	// keepFor is how long a product stays in the cache after its last use.
	keepFor = 30 * 24 * time.Hour
	day     = 24 * time.Hour
)

// cache is a directory of products, each a directory named by its key.
type cache string

// keyOf returns a name that is the same only for the same parts.
func keyOf(kind string, parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part) // a hash takes every write
	}
	return fmt.Sprintf("%s-%x", kind, hash.Sum(nil)[:16])
}

// obtain returns the product with this key, calling fill to make it if need be.
// A product appears whole or not at all, and only one process makes it.
func (c cache) obtain(ctx context.Context, key string, fill func(dir string) error) (string, error) {
	dir := filepath.Join(string(c), key)
	if touch(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(string(c), 0o755); err != nil {
		return "", fmt.Errorf("%w\n  set LEANDIFF_CACHE to a directory that you can write to", err)
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	if touch(dir) {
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
	return dir, os.Rename(staging, dir)
}

// touch reports whether a product exists, and marks it as in use.
func touch(dir string) bool {
	info, err := os.Stat(dir)
	if err == nil && time.Since(info.ModTime()) > day {
		_ = os.Chtimes(dir, time.Time{}, time.Now()) // a read-only cache is still of use
	}
	return err == nil
}

// prune removes what has gone unused, at most once a day. What it cannot remove
// only takes space.
func (c cache) prune() {
	marker := filepath.Join(string(c), "pruned")
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()) < day {
		return
	}
	_ = os.WriteFile(marker, []byte{'\n'}, 0o644)
	entries, _ := os.ReadDir(string(c))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			// The rename keeps a half-removed product from being taken for a whole one.
			path := filepath.Join(string(c), entry.Name())
			_ = os.Rename(path, path+".old")
			_ = os.RemoveAll(path + ".old")
		}
	}
}
