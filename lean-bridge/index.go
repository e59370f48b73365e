package bridge

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
)

// Index is some Lean files as they were read at one time. It knows which of them bear on a model, and builds nothing
// to tell.
type Index struct {
	bridge *Bridge
	// modules has the files and their imports, by absolute path.
	modules map[string]*build.Module
	// importers maps the name of a file to the files of proofs that import it at any depth, or are it.
	importers  map[string][]*build.Module
	unreadable []unreadableFile
	// AssumesOpen is passed on to the Proofs that it builds.
	AssumesOpen bool
}

// unreadableFile is a file whose text or imports could not be read.
type unreadableFile struct {
	path string
	// text is as much as could be read.
	text string
	// hasProofs is set if it is one of the files in which to look for proofs.
	hasProofs bool
	err       error
}

// Index reads the files at some absolute paths: those in which to look for proofs, and others. A file that cannot be
// read is an error only for a model that it may bear on.
func (b *Bridge) Index(ctx context.Context, proofs []string, others ...string) *Index {
	x := &Index{bridge: b, modules: map[string]*build.Module{}, importers: map[string][]*build.Module{}}
	hasProofs := map[string]bool{}
	for _, path := range proofs {
		hasProofs[path] = true
	}
	paths := slices.Concat(proofs, others)
	slices.Sort(paths)
	reader := b.builder.NewReader()
	for _, path := range slices.Compact(paths) {
		module, err := reader.Read(ctx, path)
		if err != nil {
			x.addUnreadable(path, hasProofs[path], err)
			continue
		}
		x.add(module, hasProofs[path])
	}
	return x
}

func (x *Index) add(module *build.Module, hasProofs bool) {
	for _, needed := range module.Closure() {
		if hasProofs {
			x.importers[needed.File] = append(x.importers[needed.File], module)
		}
		// A file can have another name as an import than by itself. The one that it has by itself is kept.
		if needed == module || x.modules[needed.Path()] == nil {
			x.modules[needed.Path()] = needed
		}
	}
}

func (x *Index) addUnreadable(path string, hasProofs bool, err error) {
	text, _ := os.ReadFile(path) // If this fails, err already says why.
	file := unreadableFile{path: path, text: string(withoutNULs(text)), hasProofs: hasProofs, err: err}
	x.unreadable = append(x.unreadable, file)
}

// moduleAt returns the module at an absolute path, or says why the index has none.
func (x *Index) moduleAt(path string) (*build.Module, error) {
	if module := x.modules[path]; module != nil {
		return module, nil
	}
	for _, file := range x.unreadable {
		if file.path == path {
			return nil, file.err
		}
	}
	return nil, os.ErrNotExist
}

// Source returns a file's Key, which changes with it and with all that it imports, and the absolute paths of all that
// its build reads.
func (x *Index) Source(path string) (key string, needs []string, err error) {
	module, err := x.moduleAt(path)
	if err != nil {
		return "", nil, err
	}
	for _, needed := range module.Closure() {
		needs = append(needs, needed.Paths()...)
	}
	return module.Content, needs, nil
}

// speakingOf returns the files that can see a model's definition, and may speak of it. It goes by their text.
// If a file that mentions the model cannot be read, it returns that file's error along with the others.
func (x *Index) speakingOf(s Sketch) ([]*build.Module, error) {
	home := s.Homes[0].File
	word := lastWord(s.Name)
	mayStateProperty := func(module *build.Module) bool {
		return module.Mentions("property") && module.ImportOfFile(home) != nil
	}
	var modules []*build.Module
	for _, module := range x.importers[home] {
		// A file can prove a property of its imports without naming the model.
		if module.Mentions(word) || slices.ContainsFunc(module.Closure(), mayStateProperty) {
			modules = append(modules, module)
		}
	}
	for _, file := range x.unreadable {
		if file.hasProofs && strings.Contains(file.text, word) {
			return modules, file.err
		}
	}
	return modules, nil
}

// appendNewFiles appends those of more modules whose files are not in a list yet.
func appendNewFiles(list []*build.Module, more ...*build.Module) []*build.Module {
	for _, module := range more {
		isListed := slices.ContainsFunc(list, func(old *build.Module) bool { return old.File == module.File })
		if !isListed {
			list = append(list, module)
		}
	}
	return list
}
