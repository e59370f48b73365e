package findings

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// Shelf reads decisions, and reads again only the files that have changed. Its zero value is ready for use.
type Shelf struct {
	mu   sync.Mutex
	read map[string]map[string]shelved
}

type shelved struct {
	// info is nil for a file so new that a second change might not alter its time.
	info     os.FileInfo
	decision *Decision
	err      error
}

// clockGrain is that of the coarsest file systems.
const clockGrain = 2 * time.Second

// Read is as ReadDecisions. Calls share the decisions that it returns, so they must not be changed.
func (s *Shelf) Read(dir string) ([]*Decision, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	paths, err := DecisionFiles(dir)
	files, before := make([]shelved, len(paths)), s.read[dir]
	var group errgroup.Group
	for part := range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			for i := part; i < len(paths); i += runtime.GOMAXPROCS(0) {
				files[i] = before[paths[i]].renewed(paths[i])
			}
			return nil
		})
	}
	errs, decisions, after := []error{err, group.Wait()}, []*Decision(nil), make(map[string]shelved, len(paths))
	for i, file := range files {
		after[paths[i]], errs, decisions = file, append(errs, file.err), append(decisions, file.decision)
	}
	if s.read == nil {
		s.read = map[string]map[string]shelved{}
	}
	s.read[dir] = after
	return slices.DeleteFunc(decisions, func(d *Decision) bool { return d == nil }), errors.Join(errs...)
}

func (old shelved) renewed(path string) (file shelved) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return shelved{err: err}
	case old.info != nil && old.err == nil && os.SameFile(old.info, info) && old.info.Size() == info.Size() && old.info.ModTime().Equal(info.ModTime()):
		return old
	case time.Since(info.ModTime()).Abs() > clockGrain:
		file.info = info
	}
	file.decision, file.err = ReadDecision(path)
	return file
}
