package bridge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/lean-bridge/internal/build"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

// Proofs are the statements about one model.
type Proofs struct {
	// Models are those that the statements call. The first is the one in question, built with its mutants and the
	// statements.
	Models     []*Model
	Statements []*Statement
	// Members are the makers and the methods of the object that the first model makes, if its statements can be run.
	// They are the last of Models, and the statements call them and not the first model.
	Members []Member
	// Others are the proven statements about the other models alone.
	Others []*Statement
	// Bystanders mention the model, in a structure of functions, and do not call it. They have no clauses.
	Bystanders []*Statement
	// Call is the clause that makes one call of the model. It is nil if nothing can stand in for the model.
	Call *Clause
	// Doubts are the reasons not to trust the proofs.
	Doubts []Doubt
	// Refuted has the Meaning of each statement that a sound theorem refutes.
	Refuted []string
	// Strays name the properties beside these that call no model.
	Strays []string
	// Basis is what Index.Basis gives for the sources that these were built from, and Called is its list of models.
	Basis  string
	Called []Sketch
	// Determination says whether the statements allow only the model.
	Determination Determination
	// AssumesOpen is set if Others and Determination take open statements as proven.
	AssumesOpen bool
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
	// ReadsFields is set if it looks into an object's state, and does not only call the methods.
	ReadsFields bool

	// Refutation needs these.
	module     *build.Module // the module that states it
	named      string        // the name of its proposition, if that is a definition
	unfoldable []string      // the definitions that simp may unfold in it
}

// Subjects returns the models that the file at an absolute path attaches, and those of its imports that its
// properties speak of.
func (b *Bridge) Subjects(ctx context.Context, path string) ([]*Model, error) {
	module, err := b.builder.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	subjects, own, err := b.load(ctx, module)
	if err != nil {
		return nil, err
	}
	isSpokenOf := func(m *Model) bool { return slices.Contains(own.SpokenOf, m.Name) }
	for _, imported := range module.Imports() {
		models, _, err := b.load(ctx, imported)
		if err != nil {
			return subjects, err
		}
		for _, m := range models {
			if isSpokenOf(m) || slices.ContainsFunc(m.Methods, isSpokenOf) {
				subjects = append(subjects, m)
			}
		}
	}
	return subjects, nil
}

// Proofs builds the statements about a model and about those that they call, from its own file and those at some
// absolute paths.
func (b *Bridge) Proofs(ctx context.Context, m *Model, paths []string) (*Proofs, error) {
	return b.Index(ctx, paths).Proofs(ctx, m)
}

// Proofs is Bridge.Proofs for the index's files.
//
// Only a build tells which other models the statements call, and more files may speak of those. So it builds again
// until no file is added. One build is the usual case.
func (x *Index) Proofs(ctx context.Context, m *Model) (*Proofs, error) {
	modules, err := x.appendSpeakingOf(nil, []*Model{m})
	if err != nil {
		return nil, err
	}
	for {
		proofs, err := x.bridge.buildProofs(ctx, m, auditModule(m, modules, x.AssumesOpen))
		if err != nil {
			return nil, err
		}
		built := len(modules)
		modules, err = x.appendSpeakingOf(modules, proofs.Models)
		if err != nil {
			return nil, err
		}
		if len(modules) == built {
			proofs.AssumesOpen = x.AssumesOpen
			basis := x.builtBasis(ctx, m)
			proofs.Basis = basis.Key
			proofs.Called = basis.Called
			return proofs, ctx.Err()
		}
	}
}

// appendSpeakingOf appends the files that may speak of some models, and are not among the modules yet.
func (x *Index) appendSpeakingOf(modules []*build.Module, models []*Model) ([]*build.Module, error) {
	for _, m := range models {
		speaking, err := x.speakingOf(m.Sketch)
		if err != nil {
			return nil, err
		}
		modules = appendNewFiles(modules, speaking...)
	}
	return modules, nil
}

// builtBasis returns the basis of a model whose proofs have just been built.
func (x *Index) builtBasis(ctx context.Context, m *Model) Basis {
	return x.basis(m.module, m.Sketch, func(module *build.Module) *Outline {
		outline, _ := x.bridge.outline(ctx, module) // Each file that the audit needs has been built without an error.
		return outline
	})
}

// buildProofs builds the statements about a model, in the module that auditModule has made for it.
func (b *Bridge) buildProofs(ctx context.Context, m *Model, audit *build.Module) (*Proofs, error) {
	// The kernel checks the imports again while Lean compiles the statements.
	var rejected []Doubt
	var replaying errgroup.Group
	replaying.Go(panics.Guard(func() (err error) {
		rejected, err = b.replay(ctx, audit.Imports())
		return err
	}))
	models, own, err := b.load(ctx, audit)
	replayErr := replaying.Wait()
	if err != nil {
		return nil, err
	}
	if replayErr != nil {
		return nil, replayErr
	}
	if len(models) != 1 || len(own.Models[0].Audit.Called) == 0 {
		return nil, fmt.Errorf("%s:%d: model %s was not found again among its properties", m.File, m.Line, m.Name)
	}
	// The audit's module is no file of the user's, so the model keeps the place and the id that it had.
	audited := models[0]
	audited.File = m.File
	audited.Sketch = m.Sketch

	described := own.Models[0].Audit
	others, err := b.loadCalled(ctx, audit, described.Called[1:])
	if err != nil {
		return nil, err
	}
	return newProofs(append(models, others...), described, rejected), nil
}

// auditModule returns a module that imports a model's file and some others, and compiles the statements about it.
func auditModule(m *Model, modules []*build.Module, assumesOpen bool) *build.Module {
	own := m.module
	var others []*build.Module
	for _, module := range modules {
		if module.File == own.File {
			continue
		}
		others = append(others, module)
		// Outside a Lake package, a file's name as a module depends on who imports it. Importing the model's file
		// under two names would declare the model twice, so the name that the others use is taken.
		if asImported := module.ImportOfFile(own.File); asImported != nil {
			own = asImported
		}
	}
	audit := own.Auditing(m.index, others)
	if assumesOpen {
		return audit.AssumingOpen()
	}
	return audit
}

// replay has the kernel check some modules afresh, and returns a doubt for each that it rejects.
func (b *Bridge) replay(ctx context.Context, modules []*build.Module) ([]Doubt, error) {
	var doubts []Doubt
	for _, module := range modules {
		rejection, err := b.builder.Replay(ctx, module)
		if err != nil {
			return nil, err
		}
		if rejection != "" {
			cause := "a declaration that the kernel rejects: " + rejection
			doubts = append(doubts, Doubt{Cause: cause, Subject: module.File})
		}
	}
	return doubts, nil
}

// loadCalled returns a model for each of some that the statements call, in order, as a host names them by index.
func (b *Bridge) loadCalled(ctx context.Context, audit *build.Module, called []moduleItem) ([]*Model, error) {
	var models []*Model
	for _, wanted := range called {
		module := audit.ImportNamed(wanted.Module)
		attached, _, err := b.load(ctx, module)
		if err != nil {
			return nil, err
		}
		if len(attached) == 0 {
			return nil, fmt.Errorf("%s: a property calls %s, and this file has no such model", module.File, wanted.Name)
		}
		index := slices.IndexFunc(attached, func(m *Model) bool { return m.Name == wanted.Name })
		if index < 0 {
			// It is a method of another object. No clause that calls one is run, so any model can fill its place.
			index = 0
		}
		models = append(models, attached[index])
	}
	return models, nil
}

// newProofs returns the statements about the first of some models. rejected has the doubts from the kernel's replay.
func newProofs(models []*Model, d auditDescription, rejected []Doubt) *Proofs {
	p := &Proofs{Models: models, Doubts: append(d.Doubts, rejected...), Refuted: d.Refutations, Strays: d.Strays}
	audited := models[0]
	audited.limitStepsForAudit(d.Statements)
	p.Determination = audited.newDetermination(d.Determination)
	unrunnable := p.addMembers(d.Members)
	if d.CanStandIn {
		p.Call = audited.plainCall()
	}
	for _, described := range d.Statements {
		statement := audited.newStatement(described)
		statement.Clauses = p.newClauses(described.Clauses, unrunnable)
		if !described.IsAboutOthers {
			p.Statements = append(p.Statements, statement)
			p.Doubts = append(p.Doubts, described.Doubts...)
		} else if len(described.Doubts) == 0 {
			p.Others = append(p.Others, statement)
		}
	}
	for _, described := range d.Bystanders {
		p.Bystanders = append(p.Bystanders, audited.newStatement(described))
	}
	return p
}

func (m *Model) newStatement(d statementDescription) *Statement {
	module := m.module.ImportNamed(d.Module)
	return &Statement{
		Name:           d.Name,
		Text:           d.Text,
		File:           module.File,
		Line:           d.Line,
		Declared:       partsIn(m.module, d.Declared),
		Parts:          partsIn(m.module, d.Parts),
		Digest:         d.Digest,
		Calls:          d.Calls,
		Standing:       d.Standing,
		Meaning:        d.Meaning,
		PromisedBy:     d.Options["promisedBy"],
		Counterexample: d.Options["counterexample"],
		Constants:      constantValues(d.Constants),
		ReadsFields:    d.ReadsFields,
		module:         module,
		named:          d.Named,
		unfoldable:     d.Unfoldable,
	}
}

// newClauses returns those of a statement. None can be run if there is a reason why the object's state cannot.
func (p *Proofs) newClauses(described []clauseDescription, unrunnable error) (clauses []*Clause) {
	for _, d := range described {
		if unrunnable != nil {
			reason, _, _ := strings.Cut(unrunnable.Error(), "\n")
			d = clauseDescription{Text: d.Text, NotRunnable: reason}
		}
		clauses = append(clauses, newClause(d, p.subjects()...))
	}
	return clauses
}
