package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
	if path := filepath.Join(w.recordsDir(), f.ID+".yaml"); exists(path) {
		// It could not be read before, or another run has just written it. Either way it stays.
		record, err := findings.ReadDecision(display(path))
		if err != nil {
			err = unconfirmedError{err}
		}
		return record, err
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
	path, err := findings.WriteRecord(display(w.recordsDir()), f, script, reason)
	return &findings.Decision{ID: f.ID, Path: path}, err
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
		if withID(d.records, f.ID) == nil {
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
		if dismissal := withID(d.dismissals, f.ID); dismissal != nil {
			if err := os.Remove(dismissal.Path); err != nil {
				return err
			}
		}
		return store.Note(ctx, f.ID, "confirmed", reason)
	})
}

// Dismiss says that a finding is no bug. Its target still fails while it does, and any record stays.
func (w *Workspace) Dismiss(ctx context.Context, id, reason string) (*FindingDetail, error) {
	return w.withFinding(ctx, id, func(store *findings.Store, f *findings.Finding, _ decisions) error {
		if _, err := findings.WriteDismissal(display(w.dismissalsDir()), f, reason); err != nil {
			return err
		}
		return store.Note(ctx, f.ID, "dismissed", reason)
	})
}
