package bridge

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
)

// Index is some Lean files as they were read at one time. It knows which of them bear on a model, and builds nothing to tell.
type Index struct {
	bridge *Bridge
	// modules has the files and their imports by path, and importers has the files of proofs that can see each file.
	modules   map[string]*build.Module
	importers map[string][]*build.Module
	unread    []unread
}

// unread is a file whose text or imports could not be read.
type unread struct {
	path, text string
	isProof    bool
	err        error
}

// Index reads the files at some absolute paths: those in which to look for proofs, and others.
func (b *Bridge) Index(ctx context.Context, proofs []string, others ...string) *Index {
	x := &Index{bridge: b, modules: map[string]*build.Module{}, importers: map[string][]*build.Module{}}
	read := b.builder.Reader()
	proofs = slices.Sorted(slices.Values(proofs))
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(proofs, others)))) {
		_, isProof := slices.BinarySearch(proofs, path)
		module, err := read(ctx, path)
		if err != nil {
			text, _ := os.ReadFile(path) // err tells of it
			x.unread = append(x.unread, unread{path, strings.ReplaceAll(string(text), "\x00", ""), isProof, err})
			continue
		}
		for _, seen := range module.Closure() {
			if isProof {
				x.importers[seen.File] = append(x.importers[seen.File], module)
			}
			if x.modules[seen.Paths()[0]] == nil || seen == module {
				x.modules[seen.Paths()[0]] = seen
			}
		}
	}
	return x
}

// Source returns a file's Key, which changes with it and with all that it imports, and the absolute paths of all that its build reads.
func (x *Index) Source(path string) (key string, needs []string, err error) {
	module := x.modules[path]
	if module == nil {
		if i := slices.IndexFunc(x.unread, func(u unread) bool { return u.path == path }); i >= 0 {
			return "", nil, x.unread[i].err
		}
		return "", nil, os.ErrNotExist
	}
	for _, needed := range module.Closure() {
		needs = append(needs, needed.Paths()...)
	}
	return module.Content, needs, nil
}

// speakingOf returns the files that can see a model's definition, and may speak of it. Its error is that of one that cannot be read.
func (x *Index) speakingOf(s Sketch) (modules []*build.Module, err error) {
	home, word := s.Homes[0].File, lastWord(s.Name)
	hasProperties := func(module *build.Module) bool {
		return module.Mentions("property") && moduleOfFile(module, home) != nil
	}
	for _, module := range x.importers[home] {
		if slices.ContainsFunc(module.Closure(), hasProperties) || module.Mentions(word) {
			modules = append(modules, module)
		}
	}
	for _, u := range x.unread {
		if u.isProof && strings.Contains(u.text, word) {
			return modules, u.err
		}
	}
	return modules, nil
}

// Basis is all in the sources that an audit of a model depends on.
type Basis struct {
	// Key changes with the model, with what is claimed of it, and likewise with the models that those claims call.
	Key string
	// Paths are those of the files that were looked at, and Err says why one that may matter could not be read.
	Paths []string
	Err   error
	// HasProperties is set if a property speaks of the model.
	HasProperties bool
}

// Basis works from the outlines of the files at absolute paths. Where one is nil, the Key is no audit's; a caller who
// then builds that file may learn of more that matter.
func (x *Index) Basis(path string, s Sketch, outlineAt func(path string) *Outline) Basis {
	return x.basis(x.modules[path], s, func(module *build.Module) *Outline { return outlineAt(module.Paths()[0]) })
}

func (x *Index) basis(own *build.Module, s Sketch, outlineOf func(*build.Module) *Outline) (b Basis) {
	type attached struct {
		module *build.Module
		Sketch
	}
	var parts []string
	outlines := map[string]*Outline{}
	outline := func(module *build.Module) *Outline {
		if outlines[module.File] == nil {
			b.Paths = append(b.Paths, module.Paths()[0])
			if outlines[module.File] = outlineOf(module); outlines[module.File] == nil {
				outlines[module.File], parts = &Outline{}, append(parts, "unbuilt "+module.Content)
			}
		}
		return outlines[module.File]
	}
	models := []attached{{own, s}}
	for i := 0; i < len(models); i++ {
		m := models[i]
		speaking, err := x.speakingOf(m.Sketch)
		if parts = append(parts, m.Digest+m.Grounds); err != nil {
			b.Err, parts = err, append(parts, "unread")
		}
		speaking = append(speaking, m.module)
		parts = append(parts, hazardsIn(speaking)...)
		for _, module := range seeing(m.Homes[0].File, speaking) {
			for _, c := range outline(module).Claims {
				if !c.isAbout(module, m.Homes) {
					if c.IsMarked && len(c.Calls) == 0 {
						parts = append(parts, c.Digest) // An audit checks the proof of a property that calls no model.
					}
					continue
				}
				parts, b.HasProperties = append(parts, c.Digest), b.HasProperties || c.IsMarked && i == 0
				for _, called := range c.Calls {
					home := moduleNamed(module, called.Module)
					for _, other := range outline(home).Models {
						isCalled := c.IsMarked && slices.ContainsFunc(other.Homes, func(d Declaration) bool { return d.Name == called.Name })
						if isCalled && !slices.ContainsFunc(models, func(old attached) bool { return old.ID == other.ID }) {
							models = append(models, attached{home, other})
						}
					}
				}
			}
		}
	}
	slices.Sort(parts)
	b.Key = digestOf(parts)
	return b
}

// hazards are the words with which a file can change the code that runs, or get past the kernel, and change no term.
var hazards = []string{"extern", "csimp", "implemented_by", "[export", "[init", "_unsafe_rec", "skipKernelTC", "import Lean.", "import Lean\n", "import Lean\r", "addDecl"}

// hazardsIn returns the whole content of each of some modules and their imports that has a hazard.
func hazardsIn(modules []*build.Module) (contents []string) {
	for _, module := range modules {
		for _, seen := range module.Closure() {
			if slices.ContainsFunc(hazards, seen.Mentions) && !slices.Contains(contents, seen.Content) {
				contents = append(contents, seen.Content)
			}
		}
	}
	return contents
}

// seeing returns, once each, those of some modules and their imports that can see a file.
func seeing(file string, modules []*build.Module) (found []*build.Module) {
	for _, module := range modules {
		for _, imported := range module.Closure() {
			if moduleOfFile(imported, file) != nil && !slices.ContainsFunc(found, func(old *build.Module) bool { return old.File == imported.File }) {
				found = append(found, imported)
			}
		}
	}
	return found
}

// isAbout reports whether a claim in a module speaks of one of some definitions.
func (c claim) isAbout(module *build.Module, definitions []Declaration) bool {
	for _, about := range c.About {
		if slices.ContainsFunc(definitions, func(d Declaration) bool {
			return d.Name == about.Name && d.File == moduleNamed(module, about.Module).File
		}) {
			return true
		}
	}
	return false
}
