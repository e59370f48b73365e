package records

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/workspace"
)

// Link ties a finding to a record, and to no other. A record that was written for the finding becomes a duplicate of
// that one.
func Link(ctx context.Context, w *workspace.Workspace, id, arg string) (*FindingDetail, error) {
	return withFinding(ctx, w, id, func(store *findings.Store, f *findings.Finding, decisions decision.Set) error {
		if f.Kind == string(difftest.ModelFault) {
			return fmt.Errorf("%s is a fault of the model, so no record of CPython's stands for it\n"+
				"  mend the model, and run it again", f.ID)
		}
		saved, err := edit(ctx, w, arg, func(e *editing, record *findings.Decision) error {
			if !isSameFile(decision.WithID(decisions.Records, record.ID), record) {
				return fmt.Errorf("%s is not among the records in %s, where runs look\n  copy it there first",
					record.Path, w.Path(workspace.RecordsFolder))
			}
			return e.link(f, record)
		})
		if err != nil {
			return err
		}
		return noteConfirmed(ctx, store, decisions, f.ID, "linked to "+saved[0].ID)
	})
}

func (e *editing) link(f *findings.Finding, record *findings.Decision) error {
	draft := e.draft(record) // It is opened first, so that it is the first of those saved.
	for _, other := range e.folder {
		if other.ID != record.ID && isLinked(other, f.ID) {
			e.draft(other).Unlink(f.ID)
		}
	}
	own := e.folder[f.ID]
	if own != nil && own.ID != record.ID {
		return e.merge(record, own)
	}
	if own == nil && !isLinked(record, f.ID) {
		draft.Link(f)
	}
	return nil
}

func isLinked(record *findings.Decision, id string) bool {
	return slices.ContainsFunc(record.Links, func(l findings.Link) bool { return l.ID == id })
}
