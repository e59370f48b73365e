package bridge

import (
	"slices"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
)

// Basis is all in the sources that an audit of a model depends on.
type Basis struct {
	// Key changes with the model, with what is claimed of it, and likewise with the models that those claims call.
	Key string
	// Paths are those of the files that were looked at.
	Paths []string
	// Called are the other models that the Key covers.
	Called []Sketch
	// Err says why a file that may matter could not be read.
	Err error
	// HasProperties is set if a property speaks of the model.
	HasProperties bool
}

// Basis returns the basis of the model in the file at an absolute path. It builds nothing, and asks outlineAt for the
// outline of each file that matters. Where that is nil, the Key is no audit's; a caller who then builds that file may
// learn of more that matter.
func (x *Index) Basis(path string, s Sketch, outlineAt func(path string) *Outline) Basis {
	module, err := x.moduleAt(path)
	if err != nil {
		return Basis{Err: err}
	}
	return x.basis(module, s, func(module *build.Module) *Outline { return outlineAt(module.Path()) })
}

// basis searches outward from a model, breadth first. It takes in the model's digests and those of each claim about
// it. A model that such a property calls joins the search, since the audit runs that one too.
//
// Say that a property has decode (encode x) = x, and that a theorem elsewhere speaks of decode alone. The key for
// encode then covers encode, the property, decode and the theorem. An edit to a third model in the same files leaves
// the key as it is.
func (x *Index) basis(own *build.Module, s Sketch, outlineOf func(*build.Module) *Outline) Basis {
	search := &basisSearch{
		index:     x,
		outlineOf: outlineOf,
		outlines:  map[string]*Outline{},
		models:    []attachedModel{{module: own, sketch: s}},
	}
	for i := 0; i < len(search.models); i++ { // A visit may add models.
		hasProperties := search.visit(search.models[i])
		if i == 0 {
			search.basis.HasProperties = hasProperties
		}
	}
	for _, called := range search.models[1:] {
		search.basis.Called = append(search.basis.Called, called.sketch)
	}
	slices.Sort(search.parts)
	search.basis.Key = digestOf(search.parts)
	return search.basis
}

// attachedModel is a model, and the module that attaches it.
type attachedModel struct {
	module *build.Module
	sketch Sketch
}

// basisSearch is the state of one call of Index.basis.
type basisSearch struct {
	index     *Index
	outlineOf func(*build.Module) *Outline
	// outlines has the answers of outlineOf, by file.
	outlines map[string]*Outline
	// models has those that were found so far, visited or not.
	models []attachedModel
	// parts is what the key is hashed from. Evidence is stored under the key, so these texts never change.
	parts []string
	basis Basis
}

// visit takes in a model and the claims about it. It reports whether one of those is a property.
func (s *basisSearch) visit(m attachedModel) (hasProperties bool) {
	s.parts = append(s.parts, m.sketch.Digest+m.sketch.Grounds)
	modules, err := s.index.speakingOf(m.sketch)
	if err != nil {
		s.basis.Err = err
		s.parts = append(s.parts, "unread")
	}
	modules = append(modules, m.module)
	s.parts = append(s.parts, contentsWithHazards(modules)...)
	for _, module := range modulesThatSee(m.sketch.Homes[0].File, modules) {
		for _, c := range s.outline(module).Claims {
			switch {
			case c.isAbout(module, m.sketch.Homes):
				s.parts = append(s.parts, c.Digest)
				s.followCalls(module, c)
				hasProperties = hasProperties || c.IsMarked
			case c.IsMarked && len(c.Calls) == 0:
				// An audit also checks the proof of a property that calls no model.
				s.parts = append(s.parts, c.Digest)
			}
		}
	}
	return hasProperties
}

// followCalls looks at the files of the models that a claim calls. If the claim is a property, those models join the
// search.
func (s *basisSearch) followCalls(module *build.Module, c claim) {
	for _, called := range c.Calls {
		attaching := module.ImportNamed(called.Module)
		for _, sketch := range s.outline(attaching).Models {
			isCalled := slices.ContainsFunc(sketch.Homes, func(d Declaration) bool { return d.Name == called.Name })
			isKnown := slices.ContainsFunc(s.models, func(m attachedModel) bool { return m.sketch.ID == sketch.ID })
			if c.IsMarked && isCalled && !isKnown {
				s.models = append(s.models, attachedModel{module: attaching, sketch: sketch})
			}
		}
	}
}

// outline returns a module's outline. A module that has not been built has an empty one, and counts by its content.
func (s *basisSearch) outline(module *build.Module) *Outline {
	if known := s.outlines[module.File]; known != nil {
		return known
	}
	s.basis.Paths = append(s.basis.Paths, module.Path())
	outline := s.outlineOf(module)
	if outline == nil {
		outline = &Outline{}
		s.parts = append(s.parts, "unbuilt "+module.Content)
	}
	s.outlines[module.File] = outline
	return outline
}

// hazards are the words with which a file can change the code that runs, or get past the kernel, and change no term.
// The digests of terms miss such a change, so a file with one of these counts by its whole content.
var hazards = []string{
	"extern", "csimp", "implemented_by", "[export", "[init", "_unsafe_rec", "skipKernelTC",
	"import Lean.", "import Lean\n", "import Lean\r", "addDecl",
}

// contentsWithHazards returns, once each, the Content of those of some modules and their imports that have a hazard.
func contentsWithHazards(modules []*build.Module) []string {
	var contents []string
	for _, module := range modules {
		for _, needed := range module.Closure() {
			if slices.ContainsFunc(hazards, needed.Mentions) && !slices.Contains(contents, needed.Content) {
				contents = append(contents, needed.Content)
			}
		}
	}
	return contents
}

// modulesThatSee returns, once each, those of some modules and their imports that import a file, or are it.
func modulesThatSee(file string, modules []*build.Module) []*build.Module {
	var found []*build.Module
	for _, module := range modules {
		for _, needed := range module.Closure() {
			if needed.ImportOfFile(file) != nil {
				found = appendNewFiles(found, needed)
			}
		}
	}
	return found
}

// isAbout reports whether a claim in a module speaks of one of some definitions.
func (c claim) isAbout(module *build.Module, definitions []Declaration) bool {
	for _, about := range c.About {
		for _, definition := range definitions {
			if definition.Name == about.Name && definition.File == module.ImportNamed(about.Module).File {
				return true
			}
		}
	}
	return false
}
