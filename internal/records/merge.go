package records

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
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
			if own := e.folder[other.ID]; own == nil || own.Digest != other.Decision.Digest {
				return fmt.Errorf("%s is not in the folder of %s\n  move it there first", other.Path, kept.Path)
			}
			if err := e.merge(kept, other.Decision); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e *editing) merge(kept, other *findings.Decision) error {
	if other.ID == kept.ID {
		return fmt.Errorf("%s cannot be a duplicate of itself\n  name the record to keep, and then the others", kept.ID)
	}
	if original := triage.OriginalOf(kept); e.folder[original] != nil {
		return fmt.Errorf("%s is itself a duplicate of %s\n  use that one, or undo it with `leandiff bugs split %[2]s %[1]s`", kept.ID, original)
	}
	state := triage.StateOf(other)
	if original := triage.OriginalOf(other); original != "" && original != kept.ID && e.folder[original] == nil {
		return fmt.Errorf("%s is a duplicate of %s already\n  set its state to triaged first, if that is wrong", other.ID, original)
	} else if state == triage.Reported && kept.Field(triage.LinkKey).Text() == "" {
		return fmt.Errorf("%s is reported, and %s is not\n  keep the reported one: `leandiff bugs merge %[1]s %[2]s`", other.ID, kept.ID)
	}
	survivor, duplicate := e.draft(kept), e.draft(other)
	for _, key := range triage.ListKeys {
		for _, item := range other.Field(key).Items() {
			if now, err := survivor.Result(); err == nil && !slices.Contains(now.Field(key).Items(), item) {
				survivor.Append(key, item)
			}
		}
	}
	if setState(duplicate, other, triage.Duplicate); state != triage.Duplicate {
		duplicate.Set(stateBeforeKey, state)
	}
	duplicate.Set(triage.OriginalKey, kept.ID)
	return nil
}

// Link ties a finding to a record, and to no other. A record that was written for the finding becomes a duplicate of that one.
func Link(ctx context.Context, w *workspace.Workspace, id, arg string) (*FindingDetail, error) {
	return withFinding(ctx, w, id, func(store *findings.Store, f *findings.Finding, d decision.Set) error {
		if f.Kind == string(difftest.ModelFault) {
			return fmt.Errorf("%s is a fault of the model, so no record of CPython's stands for it\n  mend the model, and run it again", f.ID)
		}
		saved, err := edit(ctx, w, arg, func(e *editing, record *findings.Decision) error {
			if own := decision.WithID(d.Records, record.ID); own == nil || own.Digest != record.Digest {
				return fmt.Errorf("%s is not among the records in %s, where runs look\n  copy it there first", record.Path, w.Path(workspace.RecordsFolder))
			}
			draft := e.draft(record)
			for _, other := range e.folder {
				if other.ID != record.ID && isLinked(other, f.ID) {
					e.draft(other).Unlink(f.ID)
				}
			}
			if own := e.folder[f.ID]; own != nil && own.ID != record.ID {
				return e.merge(record, own)
			} else if own == nil && !isLinked(record, f.ID) {
				draft.Link(f)
			}
			return nil
		})
		if err != nil {
			return err
		}
		return noteConfirmed(ctx, store, d, f.ID, "linked to "+saved[0].ID)
	})
}

func isLinked(record *findings.Decision, id string) bool {
	return slices.ContainsFunc(record.Links, func(l findings.Link) bool { return l.ID == id })
}

// Split takes a part out of a record, and gives it the settings. The part is a record that was
// merged into it, or a finding that is linked to it; or else it is the id for a copy of the record.
func Split(ctx context.Context, w *workspace.Workspace, arg, part string, settings []Setting) ([]RecordView, error) {
	return edit(ctx, w, arg, func(e *editing, whole *findings.Decision) (err error) {
		var draft *findings.Draft
		own := e.folder[part]
		switch {
		case isLinked(whole, part):
			if e.draft(whole).Unlink(part); own == nil {
				own, err = recordAgain(ctx, w, part, whole.ID)
			}
			if err != nil {
				return err
			}
			draft = e.draft(own)
		case own == nil:
			if near := e.near(whole, part); near != "" {
				return fmt.Errorf("%s is too like %s to be a new id\n  write that id in full, or choose another", part, near)
			}
			own, draft = whole, e.copyOf(whole, part)
		case triage.OriginalOf(own) == whole.ID:
			draft = e.draft(own)
			draft.Unset(triage.OriginalKey)
			draft.Unset(stateBeforeKey)
			setState(draft, own, cmp.Or(own.Field(stateBeforeKey).Text(), triage.Triaged))
		default:
			return fmt.Errorf("%s is a record already, and is no duplicate of %s\n  give a new id, or that of a record or finding that was tied to it", part, whole.ID)
		}
		draft.Set(triage.SplitKey, whole.ID)
		for i := 0; err == nil && i < len(settings); i++ {
			err = settings[i].apply(draft, own)
		}
		return err
	})
}

// near returns an id that differs from part only in letter case, or that of a part of whole which starts with it.
func (e *editing) near(whole *findings.Decision, part string) string {
	for id, d := range e.folder {
		if strings.EqualFold(id, part) || triage.OriginalOf(d) == whole.ID && strings.HasPrefix(id, part) {
			return id
		}
	}
	for _, link := range whole.Links {
		if strings.HasPrefix(link.ID, part) {
			return link.ID
		}
	}
	return ""
}

// recordAgain writes the record that a linked finding would have had.
func recordAgain(ctx context.Context, w *workspace.Workspace, id, from string) (record *findings.Decision, err error) {
	_, err = withFinding(ctx, w, id, func(_ *findings.Store, f *findings.Finding, _ decision.Set) error {
		record, err = writeRecord(ctx, w, f, "Split from "+from+".")
		return err
	})
	return record, err
}

// copyOf returns a new record that says what another does, and whose reproducer prints its own marker.
func (e *editing) copyOf(whole *findings.Decision, id string) *findings.Draft {
	draft := findings.OpenDraft(whole.Path)
	draft.CopyTo(id)
	marker := regexp.MustCompile(`(REPRODUCED |["'] ?)` + regexp.QuoteMeta(whole.ID) + `(["'\\\s]|$)`)
	draft.Set("reproducer", marker.ReplaceAllString(whole.Reproducer, "${1}"+id+"${2}"))
	setState(draft, whole, triage.New)
	draft.Unset(stateBeforeKey)
	draft.Unset(triage.LinkKey)
	draft.Unset(triage.OriginalKey)
	e.drafts, e.before = append(e.drafts, draft), append(e.before, nil)
	return draft
}
