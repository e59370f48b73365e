package records

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/workspace"
)

// writeRecord writes a finding's record, if its reproducer holds in three fresh interpreters. A file of that name
// stays as it is, whether it cannot be read or another run has just written it.
func writeRecord(
	ctx context.Context, w *workspace.Workspace, f *findings.Finding, reason string,
) (*findings.Decision, error) {
	path := w.Path(workspace.RecordsFolder, f.ID+".yaml")
	if workspace.Exists(path) {
		return findings.ReadDecision(path)
	}
	reproducer, err := decision.Confirm(ctx, w, f)
	if err != nil {
		return nil, err
	}
	_, err = findings.WriteRecord(filepath.Dir(path), f, reproducer, reason)
	if err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	return findings.ReadDecision(path)
}

// Confirm says that a finding is CPython's fault, and writes its record.
func Confirm(ctx context.Context, w *workspace.Workspace, id, reason string) (*FindingDetail, error) {
	return withFinding(ctx, w, id, func(store *findings.Store, f *findings.Finding, d decision.Set) error {
		if d.Index().RecordOf(f.ID) == nil {
			if !f.Open {
				return fmt.Errorf("cannot confirm %s: it no longer fails, so what the model expected then says nothing of CPython\n  "+
					"see what fails now with `leandiff run`", f.ID)
			}
			if _, err := writeRecord(ctx, w, f, reason); err != nil {
				return fmt.Errorf("cannot confirm %s: %w", f.ID, err)
			}
		}
		return noteConfirmed(ctx, store, d, f.ID, reason)
	})
}

// dismissalKeys is how many a dismissal is written with.
const dismissalKeys = 4

// noteConfirmed withdraws any dismissal of a finding that now has a record.
func noteConfirmed(ctx context.Context, store *findings.Store, d decision.Set, id, reason string) error {
	if dismissal := decision.WithID(d.Dismissals, id); dismissal != nil {
		text, err := os.ReadFile(dismissal.Path)
		if len(dismissal.Fields) > dismissalKeys || regexp.MustCompile(`(?m)(^|\s)#`).Match(text) {
			// Someone may have added to it.
			err = errors.Join(err, os.Rename(dismissal.Path, dismissal.Path+"."+dismissal.Digest[:8]+".withdrawn"))
		} else {
			err = errors.Join(err, os.Remove(dismissal.Path))
		}
		if err != nil {
			return err
		}
	}
	return store.Note(ctx, id, "confirmed", reason)
}

// Dismiss says that a finding is no bug. Its target still fails while it does, and any record stays.
func Dismiss(ctx context.Context, w *workspace.Workspace, id, reason string) (*FindingDetail, error) {
	return withFinding(ctx, w, id, func(store *findings.Store, f *findings.Finding, d decision.Set) (err error) {
		if earlier := decision.WithID(d.Dismissals, f.ID); earlier == nil {
			_, err = findings.WriteDismissal(w.Path(workspace.DismissalsFolder), f, reason)
		} else {
			draft := findings.OpenDraft(earlier.Path)
			draft.Set("reason", strings.ToValidUTF8(reason, "\uFFFD"))
			err = draft.Save(false)
		}
		if err != nil {
			return err
		}
		return store.Note(ctx, f.ID, "dismissed", reason)
	})
}
