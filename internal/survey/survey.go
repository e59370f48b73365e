// Package survey says what is current in a workspace, and what is due.
//
// It works out from today's sources the key of each run, audit, hunt and record, and compares it with that of the
// stored evidence. A key needs a file's outline, which only Lean can make. Outlines are remembered under the hash of
// the file's text and imports, so a survey starts Lean only for the files that have changed.
package survey

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"golang.org/x/sync/errgroup"
)

// Survey is a workspace's sources as they were read at one time, with the evidence about them. It is not safe for
// concurrent use.
type Survey struct {
	Toolchain
	// History has no records until ReadRecords, since only a sweep needs them.
	runner.History
	// Unreadable says which records or dismissals could not be read.
	Unreadable error

	w       *workspace.Workspace
	request runner.Request
	reader  *evidence.Reader
	// sweepLock is held from BeginSweep to Close.
	sweepLock *flock.Flock
	index     *bridge.Index
	// modelFiles and proofFiles are the paths of those that may hold models, and proofs. The second is sorted.
	modelFiles, proofFiles []string
	// outlines and failures are by path. remembered has the stored outlines by file, of which some are outdated.
	outlines   map[string]*bridge.Outline
	failures   map[string]string
	remembered map[string]findings.Memo
	// evidence has that which is about this interpreter, and checks that of records about any.
	evidence map[topic]*findings.Evidence
	checks   records.Checks
	// unreadCounterexamples says why they could not be read, which stops every audit.
	unreadCounterexamples error
}

// topic is what a piece of evidence is about.
type topic struct{ kind, subject string }

// Toolchain is the leandiff, the Lean and the CPython that evidence comes from.
type Toolchain struct {
	Python workspace.Interpreter

	lean *bridge.Bridge
	// tools names the first two.
	tools string
}

// FindToolchain returns this machine's.
func FindToolchain(ctx context.Context, w *workspace.Workspace, request runner.Request) (Toolchain, error) {
	lean, err := request.Lean(ctx, w)
	if err != nil {
		return Toolchain{}, err
	}
	python, err := w.Identify(ctx, "")
	return Toolchain{Python: python, lean: lean, tools: evidence.Tools(request.Version, lean.Version)}, err
}

// Name returns a line that is the same on two machines only if a unit of work gives the same evidence on both.
func (t Toolchain) Name() string { return t.tools + ", " + t.Python.Build }

// Open reads the workspace, and builds nothing. The survey must be closed.
func Open(ctx context.Context, w *workspace.Workspace, request runner.Request) (_ *Survey, err error) {
	request.Cases = cmp.Or(request.Cases, w.Config.Cases)
	s := &Survey{
		w: w, request: request, reader: evidence.NewReader(w),
		sweepLock: flock.New(filepath.Join(w.StateDir(), "sweep.lock")),
		outlines:  map[string]*bridge.Outline{}, failures: map[string]string{}, remembered: map[string]findings.Memo{},
	}
	if err := s.findSources(ctx); err != nil {
		return nil, err
	}
	if s.Store, err = w.OpenStore(ctx); err != nil {
		return nil, err
	}
	if err := errors.Join(s.recallOutlines(ctx), s.Refresh(ctx)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// findSources looks for the files while the toolchain is identified, since each takes a while.
func (s *Survey) findSources(ctx context.Context) error {
	var searches errgroup.Group
	searches.Go(func() (err error) {
		s.modelFiles, err = s.w.FilesFor("")
		return err
	})
	searches.Go(func() (err error) {
		s.proofFiles, err = s.w.ProofFiles()
		return err
	})
	toolchain, toolchainErr := FindToolchain(ctx, s.w, s.request)
	if err := searches.Wait(); err != nil {
		return err
	}
	if toolchainErr != nil {
		return toolchainErr
	}
	s.Toolchain = toolchain
	slices.Sort(s.proofFiles)
	s.index = s.lean.Index(ctx, s.proofFiles, s.modelFiles...)
	return nil
}

// Close closes its store, and lets another sweep begin.
func (s *Survey) Close() error { return errors.Join(s.Store.Close(), s.sweepLock.Close()) }

// BeginSweep returns the sweep that has not ended, or else a new one. It refuses while another is running.
func (s *Survey) BeginSweep(ctx context.Context) (*findings.Sweep, error) {
	isOurs, err := s.sweepLock.TryLock()
	if err != nil {
		return nil, err
	}
	if !isOurs {
		return nil, errors.New("another sweep of this workspace is running\n" +
			"  wait for it, or stop it and sweep again to go on from there")
	}
	return s.Store.BeginSweep(ctx, findings.Run{
		Version: s.request.Version, LeanVersion: s.lean.Version, Seed: s.request.Seed, Cases: s.request.Cases,
	})
}

// Refresh reads the evidence, the dismissals and the counterexamples again.
func (s *Survey) Refresh(ctx context.Context) error {
	all, err := s.Store.Evidence(ctx, "")
	if err != nil {
		return err
	}
	s.checks = records.ChecksOf(all)
	s.evidence = make(map[topic]*findings.Evidence, len(all))
	for i, e := range all {
		if e.Python == s.Python.Build {
			s.evidence[topic{e.Kind, e.Subject}] = &all[i]
		}
	}
	s.Decisions.Dismissals, s.Unreadable = findings.ReadDecisions(s.w.Path(workspace.DismissalsFolder))
	s.Counterexamples, s.unreadCounterexamples = decision.ReadCounterexamples(s.w)
	return nil
}

// ReadRecords reads the records.
func (s *Survey) ReadRecords() { s.Decisions, s.Unreadable = decision.Read(s.w) }

// View shows a finding with what people have decided of it.
func (s *Survey) View(f *findings.Finding) decision.FindingView { return s.Decisions.Index().View(f) }

// IsKnown reports whether a finding has a record, a dismissal or a kept counterexample.
func (s *Survey) IsKnown(id string) bool {
	hasRecord := s.Decisions.Index().RecordOf(id) != nil
	return hasRecord || s.Decisions.IsDismissed(id) || decision.WithID(s.Counterexamples, id) != nil
}
