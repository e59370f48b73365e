package records

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// stateBeforeKey has the state that a split gives back to a merged record.
const stateBeforeKey = "state_before_merge"

// Merge marks records as duplicates of one, which gains their files and functions. No file is removed.
func Merge(ctx context.Context, w *workspace.Workspace, into string, others []string) ([]RecordView, error) {
	return edit(ctx, w, into, func(e *editing, kept *findings.Decision) error {
		for _, arg := range others {
			other, err := Record(w, arg)
			if err != nil {
				return err
			}
			if !isSameFile(e.folder[other.ID], other.Decision) {
				return fmt.Errorf("%s is not in the folder of %s\n  move it there first", other.Path, kept.Path)
			}
			if err := e.merge(kept, other.Decision); err != nil {
				return err
			}
		}
		return nil
	})
}

// isSameFile reports whether a record that was found by its id, which may be nil, has the same text as another.
func isSameFile(found, record *findings.Decision) bool {
	return found != nil && found.Digest == record.Digest
}

// merge makes other a duplicate of kept.
func (e *editing) merge(kept, other *findings.Decision) error {
	if err := e.checkMerge(kept, other); err != nil {
		return err
	}
	survivor := e.draft(kept)
	for _, key := range triage.ListKeys {
		for _, item := range other.Field(key).Items() {
			appendOnce(survivor, key, item)
		}
	}

	duplicate := e.draft(other)
	setState(duplicate, other, triage.Duplicate)
	if state := triage.StateOf(other); state != triage.Duplicate {
		duplicate.Set(stateBeforeKey, state)
	}
	duplicate.Set(triage.OriginalKey, kept.ID)
	return nil
}

// checkMerge refuses a merge that could make a circle of duplicates, or that would hide a tie to CPython's tracker.
func (e *editing) checkMerge(kept, other *findings.Decision) error {
	if other.ID == kept.ID {
		return fmt.Errorf("%s cannot be a duplicate of itself\n  name the record to keep, and then the others", kept.ID)
	}
	if original := triage.OriginalOf(kept); e.folder[original] != nil {
		return fmt.Errorf("%s is itself a duplicate of %s\n"+
			"  use that one, or undo it with `leandiff bugs split %[2]s %[1]s`", kept.ID, original)
	}
	if original := triage.OriginalOf(other); original != "" && original != kept.ID && e.folder[original] == nil {
		return fmt.Errorf("%s is a duplicate of %s already\n"+
			"  set its state to triaged first, if that is wrong", other.ID, original)
	}
	if triage.StateOf(other) == triage.Reported && kept.Field(triage.LinkKey).Text() == "" {
		return fmt.Errorf("%s is reported, and %s is not\n"+
			"  keep the reported one: `leandiff bugs merge %[1]s %[2]s`", other.ID, kept.ID)
	}
	return nil
}

// appendOnce looks at the draft and not at its record, since an earlier merge of the same edit may have added the item.
func appendOnce(draft *findings.Draft, key, item string) {
	now, err := draft.Result()
	if err != nil {
		return // Saving gives the same error.
	}
	if !slices.Contains(now.Field(key).Items(), item) {
		draft.Append(key, item)
	}
}
