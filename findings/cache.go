package findings

import (
	"errors"
	"os"
	"runtime"
	"sync"
	"time"
)

// Shelf is a cache of decisions: it reads again only the files that have changed. Its zero value is ready for use.
type Shelf struct {
	mu sync.Mutex
	// dirs has, for each directory, the files that its last Read found, by path.
	dirs map[string]map[string]cachedFile
}

// cachedFile is what came of reading one file.
type cachedFile struct {
	// info is nil for a file so new that a second change might not alter its time.
	info     os.FileInfo
	decision *Decision
	err      error
}

// clockGrain is the step of the clock of the coarsest file systems.
const clockGrain = 2 * time.Second

// Read is as ReadDecisions. Calls share the decisions that it returns, so they must not be changed.
func (s *Shelf) Read(dir string) ([]*Decision, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	paths, err := DecisionFiles(dir)
	errs := []error{err}

	var decisions []*Decision
	cached := make(map[string]cachedFile, len(paths))
	for i, file := range refreshAll(paths, s.dirs[dir]) {
		cached[paths[i]] = file
		if file.err != nil {
			errs = append(errs, file.err)
		} else {
			decisions = append(decisions, file.decision)
		}
	}
	if s.dirs == nil {
		s.dirs = map[string]map[string]cachedFile{}
	}
	s.dirs[dir] = cached
	return decisions, errors.Join(errs...)
}

// refreshAll refreshes files on every core. Each goroutine takes a share, since one for each file would cost more
// than a file that has not changed does.
func refreshAll(paths []string, cached map[string]cachedFile) []cachedFile {
	files := make([]cachedFile, len(paths))
	shares := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for share := range shares {
		group.Go(func() {
			for i := share; i < len(paths); i += shares {
				files[i] = refresh(paths[i], cached[paths[i]])
			}
		})
	}
	group.Wait()
	return files
}

// refresh returns what was cached of a file if that still holds, and else reads it.
func refresh(path string, cached cachedFile) cachedFile {
	info, err := os.Stat(path)
	if err != nil {
		return cachedFile{err: err}
	}
	if cached.holdsFor(info) {
		return cached
	}
	var file cachedFile
	if time.Since(info.ModTime()).Abs() > clockGrain {
		file.info = info
	}
	file.decision, file.err = ReadDecision(path)
	return file
}

// holdsFor reports whether a file was read without error, and has not changed since.
func (c cachedFile) holdsFor(info os.FileInfo) bool {
	if c.info == nil || c.err != nil {
		return false
	}
	return os.SameFile(c.info, info) && c.info.Size() == info.Size() && c.info.ModTime().Equal(info.ModTime())
}
