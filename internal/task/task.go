// Package task turns models and their statements into a Lean repository with holes, and grades what fills them.
//
// A reference is the same repository with its holes filled, and a manifest. Grading trusts the reference alone.
package task

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Mode says which holes a task has.
type Mode string

// The modes.
const (
	Proofs Mode = "proofs"
	Code   Mode = "code"
)

const (
	manifestName = "task.json"
	version      = 1
	// maxFile is the size of the largest file of a task or a submission that is read.
	maxFile = 8 << 20
)

// manifest is what a reference's sources do not say.
type manifest struct {
	Version int  `json:"version"`
	Mode    Mode `json:"mode"`
	// Sources has each Lean file after those that it imports, and Support the other files that a build or a run reads.
	Sources []string `json:"sources"`
	Support []string `json:"support"`
	Models  []model  `json:"models"`
}

// model is one that a task is about, and File the one that attaches it.
type model struct {
	Name string `json:"name"`
	File string `json:"file"`
}

// task is a reference.
type task struct {
	manifest
	sources []source
	support map[string][]byte
}

// Lean returns a bridge whose messages name files from a directory.
type Lean func(root string) (*bridge.Bridge, error)

// readFile reads a plain file under a directory, and follows no link out of it.
func readFile(dir, path string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	file, err := root.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFile+1))
	if len(text) > maxFile {
		return nil, fmt.Errorf("%s is over the limit of %d MB", path, maxFile>>20)
	}
	return text, err
}

func readSource(dir, path string) (source, error) {
	text, err := readFile(dir, path)
	if err != nil {
		return source{}, err
	}
	return parse(path, string(text))
}

func readReference(dir string) (*task, error) {
	t := &task{support: map[string][]byte{}}
	text, err := readFile(dir, manifestName)
	if err == nil {
		err = json.Unmarshal(text, &t.manifest)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s holds no reference: %w\n  give --reference the one that `leandiff task export` wrote", dir, err)
	case t.Version > version:
		return nil, fmt.Errorf("%s has version %d, and this leandiff reads %d\n  use a newer leandiff", filepath.Join(dir, manifestName), t.Version, version)
	case t.Mode != Proofs && t.Mode != Code || len(t.Sources) == 0:
		err = fmt.Errorf("%s lacks a mode or sources", manifestName)
	}
	for _, path := range t.Sources {
		s, unread := readSource(dir, path)
		t.sources, err = append(t.sources, s), errors.Join(err, unread)
	}
	for _, path := range t.Support {
		text, unread := readFile(dir, path)
		t.support[path], err = text, errors.Join(err, unread)
	}
	if err == nil && len(t.holes(proofHole, codeHole)) == 0 {
		err = errors.New("it has no hole")
	}
	if err != nil {
		return nil, fmt.Errorf("the reference in %s is damaged: %w\n  export the task again", dir, err)
	}
	return t, nil
}

// holes returns the names of the holes of some kinds.
func (t *task) holes(kinds ...string) (names []string) {
	for _, s := range t.sources {
		names = append(names, s.holes(kinds...)...)
	}
	return names
}

func (s source) holes(kinds ...string) []string {
	names := []string{}
	for _, p := range s.pieces {
		if slices.Contains(kinds, p.kind) {
			names = append(names, p.name)
		}
	}
	return names
}

func (t *task) modelNames() (names []string) {
	for _, m := range t.Models {
		names = append(names, m.Name)
	}
	return names
}

func writeFile(dir, path string, text []byte) error {
	path = filepath.Join(dir, path)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644))
}

// write makes dir a Lake package with some version of the task's sources.
func (t *task) write(dir string, sources []source) (err error) {
	for path, text := range t.support {
		err = errors.Join(err, writeFile(dir, path, text))
	}
	for _, s := range sources {
		err = errors.Join(err, writeFile(dir, s.path, []byte(s.String())))
	}
	return err
}

// build is a version of a task's sources that Lean has accepted.
type build struct {
	dir  string
	lean *bridge.Bridge
	// oleans has, for each source, the compiled files of its imports and of itself.
	oleans [][]string
}

// build writes some version of the task's sources to dir, and compiles them.
func (t *task) build(ctx context.Context, lean Lean, dir string, sources []source) (b *build, err error) {
	b = &build{dir: dir, oleans: make([][]string, len(sources))}
	if err = t.write(dir, sources); err == nil {
		b.lean, err = lean(dir)
	}
	for i := 0; i < len(sources) && err == nil; i++ {
		var modules []bridge.Compiled
		modules, err = b.lean.Compile(ctx, filepath.Join(dir, sources[i].path))
		for _, m := range modules {
			b.oleans[i] = append(b.oleans[i], m.Olean)
		}
	}
	return b, err
}
