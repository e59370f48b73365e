package task

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
)

// Mode says which holes a task has.
type Mode string

// The modes.
const (
	Proofs Mode = "proofs" // The models' code is given, and the solver proves the statements.
	Code   Mode = "code"   // The solver writes the models' code too.
)

const (
	manifestName = "task.json"
	// manifestVersion is the newest version of the manifest that can be read, and the one that is written.
	manifestVersion = 1
)

// manifest is what a reference's sources do not say. Users have it stored, so the names of its fields never change.
type manifest struct {
	Version int  `json:"version"`
	Mode    Mode `json:"mode"`
	// Sources has each Lean file after those that it imports.
	Sources []string `json:"sources"`
	// Support has the other files that a build or a run reads.
	Support []string `json:"support"`
	Models  []model  `json:"models"`
}

// model is one that a task is about, by its Lean name and the file that attaches it.
type model struct {
	Name string `json:"name"`
	File string `json:"file"`
}

// task is a reference, in memory.
type task struct {
	manifest
	// sources has the files that manifest.Sources lists, in that order.
	sources []source
	// support has the contents of the files that manifest.Support lists.
	support map[string][]byte
}

// readReference reads the reference in a directory.
func readReference(dir string) (*task, error) {
	m, err := readManifest(dir)
	if err != nil {
		const remedy = "give --reference the one that `leandiff task export` wrote"
		return nil, fmt.Errorf("%s holds no reference: %w\n  %s", dir, err, remedy)
	}
	if m.Version > manifestVersion {
		return nil, fmt.Errorf("%s has version %d, and this leandiff reads %d\n  use a newer leandiff",
			filepath.Join(dir, manifestName), m.Version, manifestVersion)
	}
	t, err := readListedFiles(dir, m)
	if err != nil {
		return nil, fmt.Errorf("the reference in %s is damaged: %w\n  export the task again", dir, err)
	}
	return t, nil
}

func readManifest(dir string) (manifest, error) {
	text, err := readFile(dir, manifestName)
	if err != nil {
		return manifest{}, err
	}
	var m manifest
	err = json.Unmarshal(text, &m)
	return m, err
}

// readListedFiles reads the files of a manifest. Its error names every one that cannot be read.
func readListedFiles(dir string, m manifest) (*task, error) {
	hasMode := m.Mode == Proofs || m.Mode == Code
	if !hasMode || len(m.Sources) == 0 {
		return nil, fmt.Errorf("%s lacks a mode or sources", manifestName)
	}
	t := &task{manifest: m, support: map[string][]byte{}}
	var errs []error
	for _, path := range m.Sources {
		s, err := readSource(dir, path)
		t.sources = append(t.sources, s)
		errs = append(errs, err)
	}
	for _, path := range m.Support {
		text, err := readFile(dir, path)
		t.support[path] = text
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if len(t.holeNames(proofHole, codeHole)) == 0 {
		return nil, errors.New("it has no hole")
	}
	return t, nil
}

// holeNames returns the names of the holes of some kinds. It is never nil, so that its JSON is a list.
func (t *task) holeNames(kinds ...string) []string {
	names := []string{}
	for _, s := range t.sources {
		names = append(names, s.holeNames(kinds...)...)
	}
	return names
}

func (t *task) modelNames() []string {
	var names []string
	for _, m := range t.Models {
		names = append(names, m.Name)
	}
	return names
}

// blankSources returns the sources as the solver gets them.
func (t *task) blankSources() []source {
	blank := make([]source, len(t.sources))
	for i, s := range t.sources {
		blank[i] = s.blanked()
	}
	return blank
}
