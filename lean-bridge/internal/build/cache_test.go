package build

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/testenv"
)

func fillWithText(dir string) error { return writeFile(filepath.Join(dir, "file"), "text") }

func mustObtain(t *testing.T, c cache, key string) string {
	t.Helper()
	dir, err := c.obtain(t.Context(), key, fillWithText)
	testenv.Check(t, err)
	return dir
}

func TestAProductIsMadeOnceHoweverManyAskForIt(t *testing.T) {
	c := cache(t.TempDir())
	var fills atomic.Int32
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			dir, err := c.obtain(t.Context(), "key", func(dir string) error {
				fills.Add(1)
				return fillWithText(dir)
			})
			if err != nil || !exists(filepath.Join(dir, "file")) {
				t.Errorf("%q lacks its file, %v", dir, err)
			}
		})
	}
	all.Wait()
	if fills.Load() != 1 {
		t.Errorf("it was made %d times", fills.Load())
	}
}

func TestAFailedBuildLeavesNoProduct(t *testing.T) {
	c := cache(t.TempDir())
	_, err := c.obtain(t.Context(), "key", func(dir string) error {
		testenv.Write(t, dir, "half", "")
		return errors.New("it failed")
	})
	wantError(t, err, "it failed")
	if left, _ := filepath.Glob(filepath.Join(string(c), "*", "half")); len(left) > 0 {
		t.Errorf("it left %q", left)
	}
	if dir := mustObtain(t, c, "key"); !exists(filepath.Join(dir, "file")) {
		t.Error("it was not made again")
	}
}

func TestOnlyAProductThatGoesUnusedIsRemoved(t *testing.T) {
	c := cache(t.TempDir())
	used := mustObtain(t, c, "used")
	unused := mustObtain(t, c, "unused")
	for _, path := range []string{used, unused, filepath.Join(string(c), "pruned")} {
		testenv.Check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-keepFor-day)))
	}
	mustObtain(t, c, "used")
	mustObtain(t, c, "new")
	if !exists(used) || exists(unused) {
		t.Errorf("the used one is there: %v; the unused one: %v", exists(used), exists(unused))
	}
}

func TestKeysTellWhereOnePartEnds(t *testing.T) {
	if keyOf("kind", "ab", "c") == keyOf("kind", "a", "bc") {
		t.Error("two lists of parts have one key")
	}
}
