package survey

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/findings"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"golang.org/x/sync/errgroup"
)

// outlineMemo starts the name under which a file's outline is remembered.
const outlineMemo = "outline "

func (s *Survey) recallOutlines(ctx context.Context) error {
	memos, err := s.Store.Memos(ctx, outlineMemo)
	for _, memo := range memos {
		s.remembered[strings.TrimPrefix(memo.Name, outlineMemo)] = memo
	}
	return err
}

// outlineAt returns nil for a file that has changed since it was last built, or that does not build.
func (s *Survey) outlineAt(path string) *bridge.Outline {
	if outline, isKnown := s.outlines[path]; isKnown {
		return outline
	}
	s.outlines[path] = nil
	key, _, err := s.index.Source(path)
	if err != nil {
		s.failures[path] = err.Error()
		return nil
	}
	memo := s.remembered[s.w.Relative(path)]
	var outline *bridge.Outline
	if memo.Key == s.tools+key && json.Unmarshal(memo.Value, &outline) == nil {
		s.outlines[path] = outline
	}
	return s.outlines[path]
}

// models returns those of the files that are known to build.
func (s *Survey) models() []bridge.Sketch {
	var models []bridge.Sketch
	for _, path := range s.modelFiles {
		if outline := s.outlineAt(path); outline != nil {
			models = append(models, outline.Models...)
		}
	}
	return models
}

// basisOf says which files may speak of a model.
func (s *Survey) basisOf(model bridge.Sketch) bridge.Basis {
	return s.index.Basis(s.w.Absolute(model.File), model, s.outlineAt)
}

func (s *Survey) buildOf(path string) *Unit {
	u := s.newUnit(Build, s.w.Relative(path))
	u.File = u.Subject
	return u
}

// Unbuilt returns a unit for each file that is known to matter, and has to be built. Once those are learnt, there may
// be more: a new model leads to the files that speak of it.
func (s *Survey) Unbuilt() []*Unit {
	paths := slices.Clone(s.modelFiles)
	for _, model := range s.models() {
		paths = append(paths, s.basisOf(model).Paths...)
	}
	slices.Sort(paths)
	var units []*Unit
	for _, path := range slices.Compact(paths) {
		if s.outlineAt(path) != nil || s.failures[path] != "" {
			continue
		}
		u := s.buildOf(path)
		u.sources = []string{path}
		u.Key, _, _ = s.index.Source(path) // outlineAt has shown that it can be read
		units = append(units, u)
	}
	return units
}

// Learn takes in what came of building a file: its outline, or else why it has none.
func (s *Survey) Learn(ctx context.Context, u *Unit, outline *bridge.Outline, failure string) error {
	path := s.w.Absolute(u.File)
	s.outlines[path] = outline
	if outline == nil {
		s.failures[path] = cmp.Or(failure, u.File+" was not built")
		return nil
	}
	text, _ := json.Marshal(outline) // it always encodes
	// The key is the outline's own, since the file may have changed between the two readings.
	return s.Store.Remember(ctx, findings.Memo{Name: outlineMemo + u.File, Key: s.tools + outline.Key, Value: text})
}

// Broken returns a unit for each error that keeps a file from building. Files that import a broken one have its
// error too, and are left out.
func (s *Survey) Broken() []*Unit {
	var units []*Unit
	for path, failure := range s.failures {
		u := s.buildOf(path)
		u.Error = failure
		units = append(units, u)
	}
	// A message starts with the file that is at fault, so that file comes first among those with the message.
	distance := func(u *Unit) int {
		if strings.HasPrefix(u.Error, u.File) {
			return 0
		}
		return 1
	}
	slices.SortFunc(units, func(a, b *Unit) int {
		return cmp.Or(cmp.Compare(a.Error, b.Error), distance(a)-distance(b), cmp.Compare(a.File, b.File))
	})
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
				outline, err := s.lean.Outline(ctx, s.w.Absolute(u.File))
				if ctx.Err() != nil {
					return ctx.Err()
				}
				learning.Lock()
				defer learning.Unlock()
				return s.Learn(ctx, u, outline, messageOf(err))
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
