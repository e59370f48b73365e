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
	return withFinding(ctx, w, id, func(store *findings.Store, f *findings.Finding, decisions decision.Set) error {
		if decisions.Index().RecordOf(f.ID) != nil {
			return noteConfirmed(ctx, store, decisions, f.ID, reason)
		}
		if !f.Open {
			return fmt.Errorf("cannot confirm %s: it no longer fails, "+
				"so what the model expected then says nothing of CPython\n"+
				"  see what fails now with `leandiff run`", f.ID)
		}
		if _, err := writeRecord(ctx, w, f, reason); err != nil {
			return fmt.Errorf("cannot confirm %s: %w", f.ID, err)
		}
		return noteConfirmed(ctx, store, decisions, f.ID, reason)
	})
}

// noteConfirmed adds to a finding's history that it now has a record, and withdraws any dismissal of it.
func noteConfirmed(ctx context.Context, store *findings.Store, decisions decision.Set, id, reason string) error {
	if dismissal := decision.WithID(decisions.Dismissals, id); dismissal != nil {
		if err := withdraw(dismissal); err != nil {
			return err
		}
	}
	return store.Note(ctx, id, "confirmed", reason)
}

// dismissalKeys is how many keys a dismissal is written with.
const dismissalKeys = 4

var yamlComment = regexp.MustCompile(`(?m)(^|\s)#`)

// withdraw removes a dismissal. One to which someone has added a key or a comment is renamed instead, so that their
// words are not lost.
func withdraw(dismissal *findings.Decision) error {
	text, err := os.ReadFile(dismissal.Path)
	if err != nil {
		return err
	}
	if len(dismissal.Fields) > dismissalKeys || yamlComment.Match(text) {
		return os.Rename(dismissal.Path, dismissal.Path+"."+dismissal.Digest[:8]+".withdrawn")
	}
	return os.Remove(dismissal.Path)
}

// Dismiss says that a finding is no bug. Its target still fails while it does, and any record stays.
func Dismiss(ctx context.Context, w *workspace.Workspace, id, reason string) (*FindingDetail, error) {
	return withFinding(ctx, w, id, func(store *findings.Store, f *findings.Finding, decisions decision.Set) error {
		if err := writeDismissal(w, f, decision.WithID(decisions.Dismissals, f.ID), reason); err != nil {
			return err
		}
		return store.Note(ctx, f.ID, "dismissed", reason)
	})
}

// writeDismissal changes only the reason of an earlier dismissal, if there is one.
func writeDismissal(w *workspace.Workspace, f *findings.Finding, earlier *findings.Decision, reason string) error {
	if earlier == nil {
		_, err := findings.WriteDismissal(w.Path(workspace.DismissalsFolder), f, reason)
		return err
	}
	draft := findings.OpenDraft(earlier.Path)
	draft.Set("reason", strings.ToValidUTF8(reason, "\uFFFD"))
	return draft.Save(false)
}
