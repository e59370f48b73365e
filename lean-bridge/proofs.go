package bridge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

// Proofs are the statements about one model.
type Proofs struct {
	// Models are those that the statements call. The first is the one in question, built with its mutants and the statements.
	Models     []*Model
	Statements []*Statement
	// Others are the proven statements about the other models alone.
	Others []*Statement
	// Call is the clause that makes one call of the model. It is nil if nothing can stand in for the model.
	Call *Clause
	// Doubts are the reasons not to trust the proofs.
	Doubts []Doubt
	// Refuted has the Meaning of each statement that a sound theorem refutes.
	Refuted []string
	// Strays name the properties beside these that call no model.
	Strays []string
	// Basis is what Index.Basis gives for the sources that these were built from.
	Basis string
}

// Statement is a property.
type Statement struct {
	// Name is its full Lean name, and Text is how Lean prints it.
	Name, Text string
	File       string
	Line       int
	// Declared has its own declaration, and Parts the user's definitions that it uses.
	Declared, Parts []Part
	// Digest covers it and all that it uses, the models' code too. No name or proof counts.
	Digest string
	// Calls names the models that it calls.
	Calls []string
	// Standing is "proven", "refuted" or "open".
	Standing string
	// Meaning is the same for statements that differ only in names.
	Meaning string
	// These are its options. An empty one was not given.
	PromisedBy, Counterexample string
	Clauses                    []*Clause
	Constants                  []value.Value

	module     *build.Module
	named      string
	unfoldable []string
}

// auditDescription is what the manifest says of the statements about a model.
type auditDescription struct {
	Statements []struct {
		Name, Module, Text, Standing, Named, Meaning string
		Line                                         int
		Digest                                       string
		Declared, Parts                              []partDescription
		Options                                      map[string]string
		Unfoldable, Calls                            []string
		Constants                                    [][2]string
		Doubts                                       []Doubt
		Clauses                                      []clauseDescription
		IsAboutOthers                                bool
	}
	CanStandIn          bool
	Called              []struct{ Name, Module string }
	Refutations, Strays []string
	Doubts              []Doubt
}

// FindProofs returns the Lean files under dir that may state or settle a property.
func FindProofs(dir string) ([]string, error) {
	return find(dir, func(text []byte) bool {
		text = bytes.ReplaceAll(text, []byte{0}, nil)
		return bytes.Contains(text, []byte("property")) || bytes.Contains(text, []byte("theorem"))
	})
}

// Subjects returns the models that the file at an absolute path attaches, and those of its imports that its properties speak of.
func (b *Bridge) Subjects(ctx context.Context, path string) ([]*Model, error) {
	module, err := b.builder.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	subjects, own, err := b.load(ctx, module)
	imports := module.Closure()
	for i := 0; i < len(imports)-1 && err == nil; i++ {
		var models []*Model
		models, _, err = b.load(ctx, imports[i])
		subjects = append(subjects, slices.DeleteFunc(models, func(m *Model) bool {
			return !slices.ContainsFunc(append(m.Methods, m), func(m *Model) bool { return slices.Contains(own.SpokenOf, m.Name) })
		})...)
	}
	return subjects, err
}

// moduleNamed returns the import with a name, or else the module itself.
func moduleNamed(module *build.Module, name string) *build.Module {
	closure := module.Closure()
	if i := slices.IndexFunc(closure, func(m *build.Module) bool { return m.Name() == name }); i >= 0 {
		return closure[i]
	}
	return module
}

// moduleOfFile returns a module or its import by its file, or nil. Outside a Lake package, a file's name as a module depends on who imports it.
func moduleOfFile(module *build.Module, file string) *build.Module {
	closure := module.Closure()
	if i := slices.IndexFunc(closure, func(m *build.Module) bool { return m.File == file }); i >= 0 {
		return closure[i]
	}
	return nil
}

// Proofs builds the statements about a model and about those that they call, from its own file and those of some others.
func (b *Bridge) Proofs(ctx context.Context, m *Model, paths []string) (*Proofs, error) {
	return b.Index(ctx, paths).Proofs(ctx, m)
}

// Proofs is Bridge.Proofs for the index's files.
func (x *Index) Proofs(ctx context.Context, m *Model) (*Proofs, error) {
	var modules []*build.Module
	for p := (&Proofs{Models: []*Model{m}}); ; {
		known := len(modules)
		for _, called := range p.Models {
			speaking, err := x.speakingOf(called.Sketch)
			if err != nil {
				return nil, err
			}
			for _, module := range speaking {
				if !slices.ContainsFunc(modules, func(old *build.Module) bool { return old.File == module.File }) {
					modules = append(modules, module)
				}
			}
		}
		if p.Models[0] != m && len(modules) == known {
			p.Basis = x.basis(m.module, m.Sketch, func(module *build.Module) *Outline {
				outline, _ := x.bridge.outline(ctx, module) // one that the audit needs has been built
				return outline
			}).Key
			return p, ctx.Err()
		}
		var err error
		if p, err = x.bridge.proofsIn(ctx, m, slices.Clone(modules)); err != nil {
			return nil, err
		}
	}
}

func (b *Bridge) proofsIn(ctx context.Context, m *Model, others []*build.Module) (*Proofs, error) {
	own := m.module
	for _, other := range others {
		if other.File != own.File {
			own = cmp.Or(moduleOfFile(other, own.File), own)
		}
	}
	module := own.Auditing(m.index, slices.DeleteFunc(others, func(other *build.Module) bool { return other.File == own.File }))
	sources := module.Closure()
	complaints := make([]string, len(sources)-1)
	var replays errgroup.Group
	replays.Go(func() (err error) {
		for i := 0; i < len(complaints) && err == nil; i++ {
			complaints[i], err = b.builder.Replay(ctx, sources[i])
		}
		return err
	})
	models, manifest, err := b.load(ctx, module)
	if err = cmp.Or(err, replays.Wait()); err != nil {
		return nil, err
	}
	if len(models) != 1 {
		return nil, fmt.Errorf("%s:%d: model %s was not found again among its properties", m.File, m.Line, m.Name)
	}
	d := manifest.Models[0].Audit
	models[0].File, models[0].Sketch = m.File, m.Sketch
	p := &Proofs{Models: models, Doubts: d.Doubts, Refuted: d.Refutations, Strays: d.Strays}
	for i, complaint := range complaints {
		if complaint != "" {
			p.Doubts = append(p.Doubts, Doubt{"a declaration that the kernel rejects: " + complaint, sources[i].File})
		}
	}
	for _, called := range d.Called[1:] {
		attached, _, err := b.load(ctx, moduleNamed(module, called.Module))
		if err != nil {
			return nil, err
		}
		// A method is no target, and no clause that calls one is run.
		at := slices.IndexFunc(attached, func(m *Model) bool { return m.Name == called.Name })
		p.Models = append(p.Models, attached[max(at, 0)])
	}
	p.describe(d)
	return p, nil
}

func (p *Proofs) describe(d auditDescription) {
	m := p.Models[0]
	if d.CanStandIn {
		p.Call = m.plainCall()
	}
	for _, described := range d.Statements {
		s := &Statement{
			Name: described.Name, Text: described.Text, Line: described.Line, Standing: described.Standing, Meaning: described.Meaning,
			PromisedBy: described.Options["promisedBy"], Counterexample: described.Options["counterexample"],
			module: moduleNamed(m.module, described.Module), named: described.Named, unfoldable: described.Unfoldable,
		}
		s.File, s.Digest, s.Calls = s.module.File, described.Digest, described.Calls
		s.Declared, s.Parts = partsIn(m.module, described.Declared), partsIn(m.module, described.Parts)
		for _, constant := range described.Constants {
			s.Constants = append(s.Constants, constantOf(constant[0], constant[1]))
		}
		for _, clause := range described.Clauses {
			s.Clauses = append(s.Clauses, m.newClause(clause))
		}
		if !described.IsAboutOthers {
			p.Statements, p.Doubts = append(p.Statements, s), append(p.Doubts, described.Doubts...)
		} else if len(described.Doubts) == 0 {
			p.Others = append(p.Others, s)
		}
	}
}

// Refutation returns a theorem that refutes a statement, from the assignment on which a clause is false.
// It reports whether Lean accepts the theorem at the end of the statement's file.
func (p *Proofs) Refutation(ctx context.Context, s *Statement, clause *Clause, assignment []string) (text string, compiles bool) {
	// The kernel does not unfold well-founded recursion, and cbv does. An existence is left to simp, and then to omega.
	const computing = "decide +kernel"
	names := strings.Join(s.unfoldable, ", ")
	simp := strings.TrimSuffix("simp +ground ["+names+"]", " []")
	for i, tactic := range []string{computing, simp + " <;> omega", "decide_cbv", "cbv <;> " + simp + " <;> omega", "simp only [" + names + "] <;> " + computing, "rfl"} {
		if i > 0 {
			tactic = "first | " + computing + " | " + tactic
		}
		text = fmt.Sprintf("theorem %s_refuted : ¬ %s := by\n  intro h\n", lastWord(s.Name), cmp.Or(s.named, "("+s.Text+")"))
		for _, piece := range clause.script {
			switch piece := piece.(type) {
			case string:
				text += piece
			case float64:
				text += assignment[int(piece)]
			default:
				text += "by " + tactic
			}
		}
		text += "  exact absurd h (by " + tactic + ")\n"
		if _, err := p.Models[0].builder.Manifest(ctx, s.module.With(text)); err == nil {
			return text, true
		}
	}
	return text, false
}
