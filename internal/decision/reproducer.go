package decision

import (
	"context"
	"fmt"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/script"
	"github.com/leandiff/leandiff/internal/workspace"
)

// UnconfirmedError is the error for a finding that can have no record, since no reproducer shows its fault.
type UnconfirmedError struct{ Reason error }

func (e UnconfirmedError) Error() string { return e.Reason.Error() }

// Reproducer returns a finding's reproducer, and what it says in three fresh interpreters.
func Reproducer(ctx context.Context, w *workspace.Workspace, f *findings.Finding) (string, reproduce.Verdict, error) {
	python, err := w.FindPython("")
	if err != nil {
		return "", reproduce.Verdict{}, err
	}
	if f.Script {
		// The reproducer of a script's finding carries that script's files.
		if f.Sources, err = script.Sources(w.Path(f.File), f.Input); err != nil {
			return "", reproduce.Verdict{}, UnconfirmedError{err}
		}
	}
	f.UserCode = userCodeOf(w, f)
	if f.UserCode.Err != nil {
		return "", reproduce.Verdict{}, f.UserCode.Err
	}
	// This tells a finding that no script can express from an interpreter that cannot be run.
	if _, err := findings.Reproducer(f, false); err != nil {
		return "", reproduce.Verdict{}, UnconfirmedError{err}
	}
	return reproduce.Write(ctx, python, f)
}

// Confirm returns a finding's reproducer only if that shows the fault. No record is written without one.
func Confirm(ctx context.Context, w *workspace.Workspace, f *findings.Finding) (string, error) {
	reproducer, said, err := Reproducer(ctx, w, f)
	if err != nil {
		return "", err
	}
	if said.Status != reproduce.Reproduced {
		reason := fmt.Errorf("its reproducer does not show the fault in three fresh interpreters: %q\n"+
			"  run the model again, with the interpreter that it was found on", said.Output)
		return "", UnconfirmedError{reason}
	}
	return reproducer, nil
}
