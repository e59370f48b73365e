package workspace

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"golang.org/x/sync/errgroup"
)

// outlineMemo starts the name under which a file's outline is remembered.
const outlineMemo = "outline "

// Survey is a workspace's sources as they were read at one time, with the evidence about them. It is not safe for concurrent use.
type Survey struct {
	// Toolchain names this leandiff, Lean and the interpreter.
	Toolchain string
	Python    Interpreter
	Store     *findings.Store
	// Unreadable says which records or dismissals could not be read.
	Unreadable error

	w       *Workspace
	request RunRequest
	lean    *bridge.Bridge
	lock    *flock.Flock
	tools   string
	index   *bridge.Index
	// attaching and proving are the paths of the files that may hold models, and proofs. The second is sorted.
	attaching, proving []string
	// outlines and failures are by path. remembered has the stored outlines by file, of which some are outdated.
	outlines   map[string]*bridge.Outline
	failures   map[string]string
	remembered map[string]findings.Memo
	// evidence is by kind and subject.
	evidence  map[[2]string]*findings.Evidence
	checks    map[string][]triage.Check
	decisions decisions
	kept      []*findings.Decision
	// unreadKept says why the counterexamples could not be read, which stops every audit.
	unreadKept error
}

// toolchain returns Lean's bridge and the interpreter, with a line that names them and this leandiff.
func (w *Workspace) toolchain(ctx context.Context, request RunRequest) (lean *bridge.Bridge, python Interpreter, line string, err error) {
	if lean, err = w.lean(ctx, false, request.Observer.Building); err != nil {
		return nil, python, "", err
	}
	_, python, err = w.probePython(ctx)
	return lean, python, toolsOf(request.Version, lean.Version) + ", " + python.Build, err
}

// Toolchain returns a line that is the same on two machines only if a unit of work gives the same evidence on both.
func (w *Workspace) Toolchain(ctx context.Context, request RunRequest) (string, error) {
	_, _, line, err := w.toolchain(ctx, request)
	return line, err
}

// Survey reads the workspace, and builds nothing.
func (w *Workspace) Survey(ctx context.Context, request RunRequest) (s *Survey, err error) {
	request.Cases = cmp.Or(request.Cases, w.config.Cases)
	s = &Survey{w: w, request: request, outlines: map[string]*bridge.Outline{}, failures: map[string]string{}, remembered: map[string]findings.Memo{}}
	s.lock = flock.New(filepath.Join(filepath.Dir(w.databasePath()), "sweep.lock"))
	var group errgroup.Group
	group.Go(func() (err error) { s.attaching, err = w.filesFor(""); return err })
	group.Go(func() (err error) {
		if w.Configured {
			s.proving, err = bridge.FindProofs(w.Root)
		}
		return err
	})
	s.lean, s.Python, s.Toolchain, err = w.toolchain(ctx, request)
	if err = cmp.Or(group.Wait(), err); err != nil {
		return nil, err
	}
	slices.Sort(s.proving)
	s.tools, s.index = toolsOf(request.Version, s.lean.Version), s.lean.Index(ctx, s.proving, s.attaching...)
	if s.Store, err = w.openStore(ctx); err != nil {
		return nil, err
	}
	memos, err := s.Store.Memos(ctx, outlineMemo)
	for _, memo := range memos {
		s.remembered[memo.Name[len(outlineMemo):]] = memo
	}
	if err = cmp.Or(err, s.Refresh(ctx)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close closes its store, and lets another sweep begin.
func (s *Survey) Close() error { return errors.Join(s.Store.Close(), s.lock.Close()) }

// BeginSweep returns the sweep that has not ended, or else a new one. It refuses while another is running.
func (s *Survey) BeginSweep(ctx context.Context) (*findings.Sweep, error) {
	if isOurs, err := s.lock.TryLock(); !isOurs {
		return nil, cmp.Or(err, errors.New("another sweep of this workspace is running\n  wait for it, or stop it and sweep again to go on from there"))
	}
	return s.Store.BeginSweep(ctx, findings.Run{Version: s.request.Version, LeanVersion: s.lean.Version, Seed: s.request.Seed, Cases: s.request.Cases})
}

// Refresh reads the evidence, the dismissals and the counterexamples again.
func (s *Survey) Refresh(ctx context.Context) error {
	all, err := s.Store.Evidence(ctx, "")
	s.evidence, s.checks = make(map[[2]string]*findings.Evidence, len(all)), checksOf(all)
	for i, e := range all {
		if e.Python == s.Python.Build {
			s.evidence[[2]string{e.Kind, e.Subject}] = &all[i]
		}
	}
	s.decisions.dismissals, s.Unreadable = findings.ReadDecisions(display(s.w.dismissalsDir()))
	if s.kept, s.unreadKept = s.w.readCounterexamples(); s.unreadKept != nil {
		s.kept = nil
	}
	return err
}

// ReadRecords reads the records, which only a sweep needs.
func (s *Survey) ReadRecords() { s.decisions, s.Unreadable = s.w.readDecisions() }

// outlineAt returns nil for a file that has changed since it was last built, or that does not build.
func (s *Survey) outlineAt(path string) *bridge.Outline {
	outline, isKnown := s.outlines[path]
	if !isKnown {
		key, _, err := s.index.Source(path)
		if memo := s.remembered[s.w.relative(path)]; err != nil {
			s.failures[path] = err.Error()
		} else if memo.Key == s.tools+key && json.Unmarshal(memo.Value, &outline) != nil {
			outline = nil
		}
		s.outlines[path] = outline
	}
	return outline
}

// models returns those of the files that are known to build.
func (s *Survey) models() (models []bridge.Sketch) {
	for _, path := range s.attaching {
		if outline := s.outlineAt(path); outline != nil {
			models = append(models, outline.Models...)
		}
	}
	return models
}

func (s *Survey) basisOf(model bridge.Sketch) bridge.Basis {
	return s.index.Basis(s.w.absolute(model.File), model, s.outlineAt)
}

// Unbuilt returns a unit for each file that is known to matter, and has to be built. Once those are learnt, there may be more.
func (s *Survey) Unbuilt() (units []*Unit) {
	paths := slices.Clone(s.attaching)
	for _, model := range s.models() {
		paths = append(paths, s.basisOf(model).Paths...)
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if s.outlineAt(path) == nil && s.failures[path] == "" {
			u := s.newUnit(OutlineKind, s.w.relative(path))
			u.File, u.sources = u.Subject, []string{path}
			u.Key, _, _ = s.index.Source(path)
			units = append(units, u)
		}
	}
	return units
}

// Learn takes in what came of building a file.
func (s *Survey) Learn(ctx context.Context, u *Unit, outcome *Outcome) error {
	path := s.w.absolute(u.File)
	if s.outlines[path], s.failures[path] = outcome.Outline, outcome.Error; outcome.Outline == nil {
		s.failures[path] = cmp.Or(outcome.Error, u.File+" was not built")
		return nil
	}
	text, _ := json.Marshal(outcome.Outline) // it always encodes
	// The key is the outline's own, since the file may have changed between the two readings.
	return s.Store.Remember(ctx, findings.Memo{Name: outlineMemo + u.File, Key: s.tools + outcome.Outline.Key, Value: text})
}

// Broken returns a unit with its error for each file that does not build. Files that import a broken one are left out.
func (s *Survey) Broken() (units []*Unit) {
	for path, failure := range s.failures {
		if failure != "" {
			u := s.newUnit(OutlineKind, s.w.relative(path))
			u.File, u.Error = u.Subject, failure
			units = append(units, u)
		}
	}
	// A message starts with the file that is at fault.
	rank := func(u *Unit) string { return fmt.Sprint(!strings.HasPrefix(u.Error, u.File), u.File) }
	slices.SortFunc(units, func(a, b *Unit) int { return cmp.Or(cmp.Compare(a.Error, b.Error), cmp.Compare(rank(a), rank(b))) })
	return slices.CompactFunc(units, func(a, b *Unit) bool { return a.Error == b.Error })
}

// build builds on this machine the files that have changed.
func (s *Survey) build(ctx context.Context) error {
	for units := s.Unbuilt(); len(units) > 0; units = s.Unbuilt() {
		var learning sync.Mutex
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(max(s.request.Jobs, 1))
		for _, u := range units {
			group.Go(func() error {
				outline, err := s.lean.Outline(ctx, s.w.absolute(u.File))
				learning.Lock()
				defer learning.Unlock()
				return cmp.Or(ctx.Err(), s.Learn(ctx, u, &Outcome{Outline: outline, Error: messageOf(err)}))
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func messageOf(err error) string {
	if err == nil {
		return ""
	}
	return strings.TrimSpace(err.Error())
}

// remember keeps a costly result in the database under a name, for as long as key stays the same.
func remember[T any](ctx context.Context, w *Workspace, name, key string, compute func() (T, error)) (result T, err error) {
	store, err := w.openStore(ctx)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	memos, err := store.Memos(ctx, name)
	if err != nil || slices.ContainsFunc(memos, func(m findings.Memo) bool {
		return m.Name == name && m.Key == key && json.Unmarshal(m.Value, &result) == nil
	}) {
		return result, err
	}
	if result, err = compute(); err != nil {
		return result, err
	}
	text, err := json.Marshal(result)
	if err != nil {
		return result, err
	}
	return result, store.Remember(ctx, findings.Memo{Name: name, Key: key, Value: text})
}
