package records

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// editing is a set of changes to the records of one folder. None is saved unless all are sound.
type editing struct {
	// folder has the records as they were before.
	folder triage.Folder
	edits  []fileEdit
}

// fileEdit is the change to one file.
type fileEdit struct {
	// before is nil for a new record.
	before *findings.Decision
	draft  *findings.Draft
}

// lockRetry is how often a waiting edit tries the lock. Most edits hold it for a few milliseconds.
const lockRetry = 10 * time.Millisecond

// edit lets act change the record that arg names and those beside it, and returns those that act opened, as they then
// are. It locks their folder, so that edits from the command line and from the dashboard take turns.
func edit(
	ctx context.Context, w *workspace.Workspace, arg string, act func(*editing, *findings.Decision) error,
) ([]RecordView, error) {
	named, err := Record(w, arg)
	if err != nil {
		return nil, err
	}
	dir := filepath.Dir(named.Path)
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	defer lock.Close()

	// Another edit may have changed it while this one waited.
	record, err := findings.ReadDecision(named.Path)
	if err != nil {
		return nil, err
	}
	e := &editing{folder: triage.FolderOf(readable(w, dir))}
	if err := act(e, record); err != nil {
		return nil, err
	}
	return e.save()
}

// draft returns the one draft of a record, which it opens if need be.
func (e *editing) draft(record *findings.Decision) *findings.Draft {
	for _, edit := range e.edits {
		if edit.before != nil && filepath.Base(edit.before.Path) == filepath.Base(record.Path) {
			return edit.draft
		}
	}
	draft := findings.OpenDraft(record.Path)
	e.edits = append(e.edits, fileEdit{before: record, draft: draft})
	return draft
}

// save checks every draft, and then writes those that differ from their files.
func (e *editing) save() ([]RecordView, error) {
	var saved []RecordView
	for _, edit := range e.edits {
		after, err := edit.draft.Result()
		if err != nil {
			return nil, err
		}
		if err := e.refuseNewProblems(edit.before, after); err != nil {
			return nil, err
		}
		saved = append(saved, viewRecord(after))
	}
	for i, edit := range e.edits {
		isNew := edit.before == nil
		if !isNew && edit.before.Digest == saved[i].Decision.Digest {
			continue
		}
		if err := edit.draft.Save(isNew); err != nil {
			return nil, err
		}
	}
	return saved, nil
}

// refuseNewProblems lets a record keep the problems that it had, so that they can be mended one at a time. A new
// record may have those of the one that it was split from.
func (e *editing) refuseNewProblems(before, after *findings.Decision) error {
	if before == nil {
		before = e.folder[after.Field(triage.SplitKey).Text()]
	}
	if before == nil {
		return nil
	}
	old := e.folder.Check(before)
	for _, problem := range e.folder.Check(after) {
		isOld := slices.ContainsFunc(old, func(p triage.Problem) bool { return p.Reason == problem.Reason })
		if !isOld && !problem.IsWarning {
			return fmt.Errorf("%s: %s\n  nothing was changed; docs/triage.md has the keys", after.Path, problem.Reason)
		}
	}
	return nil
}
