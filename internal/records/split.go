package records

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// Split takes a part out of a record, and gives it the settings. The part is a finding that is linked to the record, or
// a record that was merged into it. Any other part is the id for a copy of the record.
func Split(ctx context.Context, w *workspace.Workspace, arg, part string, settings []Setting) ([]RecordView, error) {
	return edit(ctx, w, arg, func(e *editing, whole *findings.Decision) error {
		draft, source, err := e.takeOut(ctx, w, whole, part)
		if err != nil {
			return err
		}
		draft.Set(triage.SplitKey, whole.ID)
		return applyAll(settings, draft, source)
	})
}

// takeOut returns the draft of a part's record, and the record that this draft started from.
func (e *editing) takeOut(
	ctx context.Context, w *workspace.Workspace, whole *findings.Decision, part string,
) (draft *findings.Draft, source *findings.Decision, err error) {
	own := e.folder[part]
	switch {
	case isLinked(whole, part):
		e.draft(whole).Unlink(part)
		if own == nil {
			if own, err = writeRecordOfLinked(ctx, w, part, whole.ID); err != nil {
				return nil, nil, err
			}
		}
		return e.draft(own), own, nil
	case own == nil:
		if meant := e.mistypedID(whole, part); meant != "" {
			return nil, nil, fmt.Errorf("%s is too like %s to be a new id\n"+
				"  write that id in full, or choose another", part, meant)
		}
		return e.copyOf(whole, part), whole, nil
	case triage.OriginalOf(own) == whole.ID:
		return e.unmerge(own), own, nil
	}
	return nil, nil, fmt.Errorf("%s is a record already, and is no duplicate of %s\n"+
		"  give a new id, or that of a record or finding that was tied to it", part, whole.ID)
}

// unmerge gives a duplicate the state that it had before.
func (e *editing) unmerge(duplicate *findings.Decision) *findings.Draft {
	draft := e.draft(duplicate)
	draft.Unset(triage.OriginalKey)
	draft.Unset(stateBeforeKey)
	setState(draft, duplicate, cmp.Or(duplicate.Field(stateBeforeKey).Text(), triage.Triaged))
	return draft
}

// mistypedID returns the id that the user may have meant by a new one, or "". It differs only in letter case, or else
// it starts with the new one and is that of a part of whole.
func (e *editing) mistypedID(whole *findings.Decision, typed string) string {
	for id, record := range e.folder {
		isPart := triage.OriginalOf(record) == whole.ID
		if strings.EqualFold(id, typed) || isPart && strings.HasPrefix(id, typed) {
			return id
		}
	}
	for _, link := range whole.Links {
		if strings.HasPrefix(link.ID, typed) {
			return link.ID
		}
	}
	return ""
}

// writeRecordOfLinked writes the record that a linked finding would have had.
func writeRecordOfLinked(ctx context.Context, w *workspace.Workspace, id, from string) (*findings.Decision, error) {
	var record *findings.Decision
	_, err := withFinding(ctx, w, id, func(_ *findings.Store, f *findings.Finding, _ decision.Set) (err error) {
		record, err = writeRecord(ctx, w, f, "Split from "+from+".")
		return err
	})
	return record, err
}

// copyOf returns a new record that says what another does, and whose reproducer prints its own marker.
func (e *editing) copyOf(whole *findings.Decision, id string) *findings.Draft {
	draft := findings.OpenDraft(whole.Path)
	draft.CopyTo(id)
	// The id is replaced after the word REPRODUCED and at the start of a string, but not inside a longer word.
	marker := regexp.MustCompile(`(REPRODUCED |["'] ?)` + regexp.QuoteMeta(whole.ID) + `(["'\\\s]|$)`)
	draft.Set("reproducer", marker.ReplaceAllString(whole.Reproducer, "${1}"+id+"${2}"))
	setState(draft, whole, triage.New)
	draft.Unset(stateBeforeKey)
	draft.Unset(triage.LinkKey)
	draft.Unset(triage.OriginalKey)
	e.edits = append(e.edits, fileEdit{draft: draft})
	return draft
}
