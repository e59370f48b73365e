package trial

import (
	"context"
	"errors"
	"os"
	"path"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/sync/errgroup"
)

// addRecords gives a record to each finding that puts the fault on CPython, if a reproducer shows that fault.
func (t *trial) addRecords(ctx context.Context) error {
	texts := make([][]byte, len(t.found))
	var group errgroup.Group
	group.SetLimit(max(t.Jobs, 1))
	for i := range t.found {
		f, view := &t.found[i], &t.report.Findings[i]
		if view.State != decision.Open || !accusesCPython(f) {
			continue
		}
		view.Note = t.whyNoRecord(f)
		if view.Note != "" {
			continue
		}
		group.Go(panics.Guard(func() (err error) {
			texts[i], err = t.recordText(ctx, f)
			if unconfirmed, ok := errors.AsType[decision.UnconfirmedError](err); ok {
				view.Note = "no record, since " + unconfirmed.Error()
				return nil
			}
			return err
		}))
	}
	// After an interruption, the records that are ready are kept.
	if err := group.Wait(); err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	for i, text := range texts {
		if text != nil {
			t.addRecord(&t.report.Findings[i], text)
		}
	}
	return nil
}

// accusesCPython reports whether a finding is of a kind that no wrong model gives, or breaks what is promised.
func accusesCPython(f *findings.Finding) bool {
	switch difftest.Kind(f.Kind) {
	case difftest.Divergence, difftest.ModelFault:
		return false
	case difftest.Property:
		return f.PromisedBy != ""
	}
	return true
}

// whyNoRecord says why a finding that accuses CPython waits for a person, or is empty.
func (t *trial) whyNoRecord(f *findings.Finding) string {
	restsOnModel := f.Kind == string(difftest.Promise) || f.Kind == string(difftest.Property)
	switch {
	case restsOnModel && t.isDoubted:
		return "no record, since the promise that ran may not be the one that is written"
	case restsOnModel && protocol.IsEndless(&f.Observed):
		return "no record but by `findings confirm`, since " + protocol.EndlessRemedy
	case f.Script && !protocol.DiedOfFault(&f.Observed):
		// A script's own Python may exit or loop by mistake, but it does not bring about a SIGSEGV.
		return "the script's own code may be the cause, so it gets a record only by `findings confirm`"
	case f.IsMinor:
		return "low priority, so it gets a record only by `findings confirm`"
	case decision.MayBeUsersFault(t.tools.Workspace, f):
		return "your own Python may be the cause, so it gets a record only by `findings confirm`"
	}
	return ""
}

func recordFile(id string) string { return path.Join(workspace.RecordsFolder, id+".yaml") }

// recordText returns the text of a finding's record. If the finding is to get none, the error is a
// decision.UnconfirmedError that says why.
func (t *trial) recordText(ctx context.Context, f *findings.Finding) ([]byte, error) {
	// A file of that name may hold a person's work, even if it cannot be read.
	if existing := t.tools.Workspace.Path(recordFile(f.ID)); workspace.Exists(existing) {
		if _, err := findings.ReadDecision(existing); err != nil {
			return nil, decision.UnconfirmedError{Reason: err}
		}
	}
	reproducer, err := t.tools.Sides.Confirm(ctx, f)
	if err != nil {
		return nil, err
	}
	return textWritten(func(dir string) (string, error) { return findings.WriteRecord(dir, f, reproducer, "") })
}

func (t *trial) addRecord(view *decision.FindingView, text []byte) {
	file := recordFile(view.ID)
	t.result.Files[file] = text
	t.result.Confirmed = append(t.result.Confirmed, view.ID)
	view.State = decision.Confirmed
	view.Record = new(t.tools.Workspace.Path(file))
	view.RecordID = view.ID
	view.RecordState = triage.New
}

// textWritten returns the file that one of the writers of package findings makes. They only write to a folder.
func textWritten(write func(dir string) (path string, err error)) ([]byte, error) {
	dir, err := os.MkdirTemp("", "leandiff-file-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	written, err := write(dir)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(written)
}
