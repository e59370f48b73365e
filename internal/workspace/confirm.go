package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"golang.org/x/sync/errgroup"
)

// unconfirmedError is the error for a finding whose reproducer does not show its fault.
type unconfirmedError struct{ reason error }

func (e unconfirmedError) Error() string { return e.reason.Error() }

// record writes a finding's record, if its reproducer holds in three fresh interpreters.
func (w *Workspace) record(ctx context.Context, python string, f *findings.Finding, reason string) (*findings.Decision, error) {
	path := display(filepath.Join(w.recordsDir(), f.ID+".yaml"))
	// It could not be read before, or another run has just written it. Either way it stays.
	existing := func() (*findings.Decision, error) {
		record, err := findings.ReadDecision(path)
		if err != nil {
			err = unconfirmedError{err}
		}
		return record, err
	}
	if exists(path) {
		return existing()
	}
	if err := w.addSources(f); err != nil {
		return nil, unconfirmedError{err}
	}
	if _, err := findings.Reproducer(f, false); err != nil {
		return nil, unconfirmedError{err}
	}
	script, verdict, err := reproduce.Write(ctx, python, f)
	if err != nil {
		return nil, err
	}
	if verdict.Status != reproduce.Reproduced {
		return nil, unconfirmedError{fmt.Errorf("its reproducer does not show the fault in three fresh interpreters: %q\n  "+
			"run the model again, with the interpreter that it was found on", verdict.Output)}
	}
	if _, err := findings.WriteRecord(filepath.Dir(path), f, script, reason); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	return existing()
}

// confirmAutomatically gives a record to each finding that puts the fault on CPython.
func (t *trial) confirmAutomatically(ctx context.Context) error {
	python, err := t.interpreter()
	if err != nil {
		return err
	}
	records := make([]*findings.Decision, len(t.found))
	var group errgroup.Group
	group.SetLimit(t.request.Jobs)
	for i := range t.found {
		f, view := &t.found[i], &t.result.Findings[i]
		switch kind := difftest.Kind(f.Kind); {
		case kind == difftest.Divergence, kind == difftest.ModelFault, view.State != "open", kind == difftest.Property && f.PromisedBy == "":
		case (kind == difftest.Promise || kind == difftest.Property) && t.isDoubted:
			view.Note = "no record, since the promise that ran may not be the one that is written"
		case f.Script && !slices.Contains(faultSignals, f.Observed.Detail):
			view.Note = "the script's own code may be the cause, so it gets a record only by `findings confirm`"
		case f.IsMinor:
			view.Note = "low priority, so it gets a record only by `findings confirm`"
		default:
			group.Go(func() (err error) {
				records[i], err = t.record(ctx, python, f, "")
				if unconfirmed, ok := errors.AsType[unconfirmedError](err); ok {
					view.Note, err = "no record, since "+unconfirmed.Error(), nil
				}
				return err
			})
		}
	}
	if err = group.Wait(); errors.Is(err, context.Canceled) {
		err = nil
	}
	for i, record := range records {
		if record != nil && record.Path != "" {
			t.decisions.records = append(t.decisions.records, record)
			t.result.Findings[i] = t.decisions.view(&t.found[i])
			err = errors.Join(err, t.store.Note(context.WithoutCancel(ctx), record.ID, "confirmed", "its reproducer held in three fresh interpreters"))
		}
	}
	return err
}

// Confirm says that a finding is CPython's fault, and writes its record.
func (w *Workspace) Confirm(ctx context.Context, id, reason string) (*FindingDetail, error) {
	return w.withFinding(ctx, id, func(store *findings.Store, f *findings.Finding, d decisions) error {
		if d.indexed().recordOf(f.ID) == nil {
			if !f.Open {
				return fmt.Errorf("cannot confirm %s: it no longer fails, so what the model expected then says nothing of CPython\n  "+
					"see what fails now with `leandiff run`", f.ID)
			}
			python, err := w.interpreter()
			if err != nil {
				return err
			}
			if _, err := w.record(ctx, python, f, reason); err != nil {
				return fmt.Errorf("cannot confirm %s: %w", f.ID, err)
			}
		}
		return d.noteConfirmed(ctx, store, f.ID, reason)
	})
}

// dismissalKeys is how many a dismissal is written with.
const dismissalKeys = 4

// noteConfirmed withdraws any dismissal of a finding that now has a record.
func (d decisions) noteConfirmed(ctx context.Context, store *findings.Store, id, reason string) error {
	if dismissal := withID(d.dismissals, id); dismissal != nil {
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
func (w *Workspace) Dismiss(ctx context.Context, id, reason string) (*FindingDetail, error) {
	return w.withFinding(ctx, id, func(store *findings.Store, f *findings.Finding, d decisions) (err error) {
		if earlier := withID(d.dismissals, f.ID); earlier == nil {
			_, err = findings.WriteDismissal(display(w.dismissalsDir()), f, reason)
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
