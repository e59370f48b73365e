package trial

import (
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/hunt"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Job is all that a trial needs but the workspace's sources. As JSON it holds no path of the machine that made it.
type Job struct {
	Subject Subject
	Effort
	Limits workspace.Limits
	Past   Past
	// Evidence, if set, asks for the verdict as evidence under a label. A model and an audit give their own.
	Evidence *evidence.Label
	// SkipsRecords is for a caller that would not keep them. Each costs several fresh interpreters.
	SkipsRecords bool
}

// Effort says which inputs a trial draws, and how many.
type Effort struct {
	// Cases is how many distinct inputs both sides should answer.
	Cases int
	Seed  uint64
	// Jobs is how many batches may run at once. It changes no result.
	Jobs int
	// Mutants also reports on wrong copies of the model, which must have been built with them.
	Mutants bool
	// FailAllocations also fails each allocation of a call in turn.
	FailAllocations bool
	// IsStrict makes any gap a concern.
	IsStrict bool
	// Blind turns guidance off, so that benchmarks can measure what it is worth.
	Blind bool
	// IgnoresSource does so for the guidance of CPython's lines alone. They are still watched.
	IgnoresSource bool
}

// Subject is what a trial tests. One field is set, or Model together with Audit.
type Subject struct {
	Model  *Model
	Audit  *Audit
	Hunt   *hunt.Spec
	Script *Script
	// Orphan is a kept counterexample whose model is gone.
	Orphan *findings.Decision
}

// Model names a model.
type Model struct {
	bridge.Sketch
	// Built, unless nil, spares the trial a second loading of the model's file.
	Built *bridge.Model `json:"-"`
	// Examples are tried first, after the model's own. Constants guide the drawing, before the model's own.
	Examples  []value.Input
	Constants []value.Value
}

// Audit asks for the proofs about the subject's model to be checked, once it has been run.
type Audit struct {
	// Files are those in which to look for proofs, from the root.
	Files []string
	// Built, unless nil, spares the trial that search.
	Built *bridge.Proofs `json:"-"`
}

// Script is a differential script with the driver that answers its cases. Both are paths as the user typed them.
type Script struct {
	File, Driver string
	// Name is the script's path from the root.
	Name string
	// MayAddCases lets the script ask for more cases than the job does.
	MayAddCases bool
}

// Past is what earlier trials and people have left about a target.
type Past struct {
	// Findings are the target's earlier ones, open and closed.
	Findings []findings.Finding
	// Corpus has the inputs to start from. Draw names all that decides this trial's inputs, and its corpus is stored
	// under that name.
	Corpus []value.Input
	Draw   string
	// Decisions are records and dismissals. Those of other targets do no harm.
	Decisions decision.Set
	// Counterexamples are those that an audit of the model has to answer for.
	Counterexamples []*findings.Decision
	// StillFailing has the ids of the findings that other trials of the same command have met. This one closes none
	// of them, since two models may share a name.
	StillFailing []string
}

// OfModel returns the subject of a run of a model that has been built.
func OfModel(model *bridge.Model) Subject {
	return Subject{Model: &Model{Sketch: model.Sketch, Built: model}}
}

// OfProofs returns the subject of an audit of proofs that have been built.
func OfProofs(proofs *bridge.Proofs) Subject {
	subject := OfModel(proofs.Models[0])
	subject.Audit = &Audit{Built: proofs}
	return subject
}

// Target returns the name under which the subject's findings are stored.
func (s Subject) Target() findings.Target {
	switch {
	case s.Model != nil:
		return findings.Target{Name: s.Model.Callable, Model: s.Model.Name}
	case s.Hunt != nil:
		return findings.Target{Name: s.Hunt.Title()}
	case s.Script != nil:
		return findings.Target{Name: s.Script.Name, Model: scriptModel}
	case s.Orphan != nil:
		return s.Orphan.Origin.Target
	}
	return findings.Target{}
}
