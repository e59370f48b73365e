package trial

import (
	"context"
	"fmt"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/script"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// Tools are what a trial needs of the machine that it runs on.
type Tools struct {
	// Workspace has the sources. A trial only reads it.
	Workspace *workspace.Workspace
	Sides     Sides
	// Name names this leandiff and its Lean, for the keys of evidence.
	Name string
	// Watch says how lines of C can be watched on this machine. The zero value watches only Python.
	Watch watch.Config
	// Progress hears that this many inputs of a stage have been answered, of total. A total of 0 says that the step
	// of an audit which the label names has begun.
	Progress func(label string, done, total int)
}

// Sides builds and starts all that runs in another process. A test gives fakes.
type Sides interface {
	// Build returns the model that a sketch was made of, and BuildProofs the statements about it in some files.
	Build(ctx context.Context, sketch bridge.Sketch) (*bridge.Model, error)
	BuildProofs(ctx context.Context, model *bridge.Model, files []string) (*bridge.Proofs, error)

	StartModel(ctx context.Context, model *bridge.Model, memory int64) (ModelSide, error)
	StartPython(ctx context.Context, config oracle.Config) (*stage.Python, error)
	StartScript(ctx context.Context, config script.Config) (*script.Script, error)

	// Confirm is as decision.Confirm.
	Confirm(ctx context.Context, f *findings.Finding) (reproducer string, err error)
}

// ModelSide is a running model.
type ModelSide interface {
	difftest.Side
	// Unmeasured says why its feedback does not tell which branches it took, or is empty.
	Unmeasured() string
	// Prover returns what runs the statements about it. Only an audit asks, and for no longer than the side runs.
	Prover(proofs *bridge.Proofs) Prover
	Close()
}

// Prover does all that an audit asks of Lean, once the proofs are built.
type Prover interface {
	checker.Runner
	// Refutation returns a theorem that a statement is false, from values of a clause's variables that make it so.
	Refutation(
		ctx context.Context, s *bridge.Statement, clause *bridge.Clause, assignment []string,
	) (text string, compiles bool)
}

// NewTools returns those that use real Lean and real CPython. Lean may be nil if no subject is a model. Version is
// leandiff's own.
func NewTools(w *workspace.Workspace, lean *bridge.Bridge, version string) Tools {
	tools := Tools{Workspace: w, Sides: realSides{w, lean}, Progress: func(string, int, int) {}}
	tools.Watch = w.WatchConfig()
	if lean != nil {
		tools.Name = evidence.Tools(version, lean.Version)
	}
	return tools
}

type realSides struct {
	w    *workspace.Workspace
	lean *bridge.Bridge
}

func (s realSides) Build(ctx context.Context, sketch bridge.Sketch) (*bridge.Model, error) {
	models, err := s.lean.Load(ctx, s.w.Absolute(sketch.File))
	if err != nil {
		return nil, err
	}
	for _, model := range models {
		if model.Sketch.ID == sketch.ID {
			return model, nil
		}
	}
	return nil, fmt.Errorf("%s changed during the sweep\n  sweep again", sketch.File)
}

func (s realSides) BuildProofs(ctx context.Context, model *bridge.Model, files []string) (*bridge.Proofs, error) {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = s.w.Absolute(file)
	}
	return s.lean.Proofs(ctx, model, paths)
}

func (s realSides) StartModel(ctx context.Context, model *bridge.Model, memory int64) (ModelSide, error) {
	start := func(ctx context.Context, config oracle.Config) (*stage.Python, error) {
		config.Memory = memory
		return s.StartPython(ctx, config)
	}
	how := binding.Callees{Model: model, StartPython: start, Watch: s.w.WatchConfig(), Timeout: s.w.Config.Timeout()}
	callees, err := how.Start(ctx)
	if err != nil {
		return nil, err
	}
	side, err := model.StartWith(ctx, memory, callees)
	if err != nil {
		return nil, err
	}
	return leanSide{side}, nil
}

func (s realSides) StartPython(ctx context.Context, config oracle.Config) (*stage.Python, error) {
	o, err := s.w.StartPython(ctx, config)
	if err != nil {
		return nil, err
	}
	return &stage.Python{
		Side: o, Version: o.Version, Build: o.Build, Modules: o.Modules, Examples: o.Examples,
		Described: o.Described, HasTwin: o.HasTwin, IsAttribute: o.IsAttribute, Operations: o.Operations,
		Close: o.Close,
	}, nil
}

func (s realSides) StartScript(ctx context.Context, config script.Config) (_ *script.Script, err error) {
	if config.Python, err = s.w.FindPython(""); err != nil {
		return nil, err
	}
	return script.Start(ctx, config)
}

func (s realSides) Confirm(ctx context.Context, f *findings.Finding) (string, error) {
	return decision.Confirm(ctx, s.w, f)
}

// leanSide is a model that runs in Lean.
type leanSide struct{ *bridge.Side }

func (s leanSide) Prover(proofs *bridge.Proofs) Prover {
	return leanProver{Proofs: proofs, side: s.Side}
}

// leanProver runs clauses in the workers of their first model.
type leanProver struct {
	*bridge.Proofs
	side *bridge.Side
}

func (p leanProver) Check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	return p.Proofs.Check(ctx, p.side, cases, request)
}

func (leanProver) Reaching(clause *bridge.Clause, in value.Input) [][]value.Value {
	return clause.Reaching(in)
}

func (leanProver) IsTransparent(clause *bridge.Clause) bool { return clause.IsTransparent() }

func (leanProver) Calling(clause *bridge.Clause, in value.Input) []value.Input {
	return clause.Calling(in)
}
