package survey

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/hunt"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/usercode"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Build is the kind of a unit that outlines a file. Every other unit has the kind of the evidence that it leaves.
const Build = "build"

// Unit is one piece of work that a survey may call for: a build, a run, an audit, a hunt or the check of a record.
type Unit struct {
	// Its Key names all that its evidence depends on.
	evidence.Label
	findings.Target
	Role, File string
	Line       int
	// Last is the evidence from when it was last done, which may be outdated or nil.
	Last *findings.Evidence
	// Error, unless empty, says why it cannot be done.
	Error string
	// Recheck is set in the unit of a record.
	Recheck *records.Recheck

	survey *Survey
	// subject is that of its trial, if it is one.
	subject trial.Subject
	// failsAllocations is set for a hunt that asks for it, and for a model whose last failure needs it.
	failsAllocations bool
	// sources are the paths of the Lean files that it builds.
	sources []string
	// python has the paths of the user's files that CPython imports for it.
	python []string
	// counterexamples are those that an audit has to answer for.
	counterexamples []*findings.Decision
}

func (s *Survey) newUnit(kind, subject string) *Unit {
	return &Unit{Label: evidence.Label{Kind: kind, Subject: subject}, Last: s.evidence[topic{kind, subject}], survey: s}
}

// ID is the same for the same work.
func (u *Unit) ID() string { return u.Kind + "-" + evidence.Hash(u.Subject, u.Key) }

// Title names it for people.
func (u *Unit) Title() string { return u.Kind + " " + cmp.Or(u.Name, u.File) }

// Evidence returns that which still holds, or nil.
func (u *Unit) Evidence() *findings.Evidence {
	if u.Last == nil || u.Last.Key != u.Key || u.Error != "" {
		return nil
	}
	return u.Last
}

// IsDue reports whether it has no evidence, or has some that more inputs or other limits might better.
func (u *Unit) IsDue() bool {
	e := u.Evidence()
	switch {
	case e == nil:
		return true
	case e.Cases > 0 && e.Cases < u.survey.request.Cases:
		return true
	case e.Verdict == string(trial.Pass), u.Kind == evidence.Record:
		return false
	}
	limits := u.survey.w.Config.Limits
	return evidence.SummaryOf(e).Limits != limits.Name()
}

// Needs returns the absolute paths of the files that it reads.
func (u *Unit) Needs() []string {
	paths := slices.Clone(u.python)
	for _, source := range u.sources {
		_, imports, _ := u.survey.index.Source(source) // its trial reports a file that cannot be read
		paths = append(paths, imports...)
	}
	if model := u.subject.Model; model != nil && model.Grammar != "" {
		paths = append(paths, u.survey.w.GrammarPath(model.File, model.Grammar))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Job returns that of a run, an audit or a hunt, with the past that its target has by now.
func (u *Unit) Job(ctx context.Context, seed uint64, jobs int) (*trial.Job, error) {
	s := u.survey
	job := s.request.Job(s.w, u.subject)
	job.Seed = seed
	job.Jobs = jobs
	job.FailAllocations = u.failsAllocations
	if u.subject.Model == nil {
		job.Evidence = &u.Label
	}
	return &job, s.LoadPast(ctx, s.w, &job)
}

// StatusBefore returns what was known of a record's fault when the survey was last read.
func (u *Unit) StatusBefore() reproduce.Status {
	return u.survey.checks.LastStatus(u.Subject, u.survey.Python)
}

func (s *Survey) unitOf(kind string, model bridge.Sketch) *Unit {
	u := s.newUnit(kind, model.ID)
	u.subject = trial.Subject{Model: &trial.Model{Sketch: model}}
	u.Target = u.subject.Target()
	u.Role = trial.RoleOf(model)
	u.File = model.File
	u.Line = model.Line
	u.failsAllocations = evidence.SummaryOf(u.Last).NeedsFailedAllocations
	u.sources = []string{s.w.Absolute(model.File)}
	u.python = s.reader.UserCode(model).Paths()
	return u
}

// Runs returns a unit for each model.
func (s *Survey) Runs() []*Unit {
	var units []*Unit
	for _, model := range s.models() {
		u := s.unitOf(evidence.Run, model)
		u.Key = evidence.RunKey(s.tools, s.reader.Sources(model))
		units = append(units, u)
	}
	return units
}

// auditOf returns nil if no property speaks of the model, or ever was false of it.
func (s *Survey) auditOf(model bridge.Sketch) *Unit {
	basis := s.basisOf(model)
	u := s.unitOf(evidence.Audit, model)
	u.counterexamples = decision.CounterexamplesOf(s.w, model, s.Counterexamples)
	u.Error = messageOf(cmp.Or(basis.Err, s.unreadCounterexamples))
	for _, path := range basis.Paths {
		u.Error = cmp.Or(u.Error, s.failures[path])
	}
	if !basis.HasProperties && len(u.counterexamples) == 0 && u.Error == "" {
		return nil
	}
	u.Key = evidence.AuditBasis{
		Tools: s.tools, Sources: s.reader.AuditSources(model, basis.Called), Proofs: basis.Key,
		Counterexamples: u.counterexamples, Decisions: s.Decisions,
	}.Key()
	u.sources = append(u.sources, basis.Paths...)
	for _, called := range basis.Called {
		u.python = append(u.python, s.reader.UserCode(called).Paths()...)
	}
	u.subject.Audit = &trial.Audit{}
	for _, path := range u.sources {
		if _, mayProve := slices.BinarySearch(s.proofFiles, path); mayProve {
			u.subject.Audit.Files = append(u.subject.Audit.Files, s.w.Relative(path))
		}
	}
	return u
}

// Audits returns a unit for each model that has properties, and for each counterexample whose model is gone.
func (s *Survey) Audits() []*Unit {
	var units []*Unit
	hasModel := map[string]bool{}
	for _, model := range s.models() {
		u := s.auditOf(model)
		if u == nil {
			continue
		}
		units = append(units, u)
		for _, kept := range u.counterexamples {
			hasModel[kept.ID] = true
		}
	}
	if len(s.Broken()) > 0 {
		return units // A file that does not build may hold any model.
	}
	for _, kept := range s.Counterexamples {
		if !hasModel[kept.ID] && !s.Decisions.IsDismissed(kept.ID) {
			units = append(units, s.orphanOf(kept))
		}
	}
	return units
}

func (s *Survey) orphanOf(counterexample *findings.Decision) *Unit {
	u := s.newUnit(evidence.Audit, "counterexample "+counterexample.ID)
	u.Key = counterexample.ID
	u.subject = trial.Subject{Orphan: counterexample}
	u.Target = u.subject.Target()
	u.Role = trial.RoleMirror
	u.File = counterexample.File
	return u
}

// Hunts returns a unit for each hunt that the configuration lists, once.
func (s *Survey) Hunts() []*Unit {
	var units []*Unit
	for _, config := range s.w.Config.Hunts {
		u := s.huntOf(config)
		if !slices.ContainsFunc(units, func(old *Unit) bool { return old.Subject == u.Subject }) {
			units = append(units, u)
		}
	}
	return units
}

func (s *Survey) huntOf(config workspace.HuntConfig) *Unit {
	spec := &hunt.Spec{
		Name: config.Name, Call: config.Call, Examples: config.Examples, Object: config.Object,
		Against: config.Against, Terminal: config.Terminal,
		Budget: cmp.Or(time.Duration(config.Budget*float64(time.Second)), hunt.DefaultBudget),
	}
	u := s.newUnit(evidence.Hunt, spec.Title()+" "+evidence.Hash(config))
	written := append([]string{spec.Name, spec.Call, spec.Object}, spec.Examples...)
	code := s.w.UserCode("", usercode.OfExamples(written)...)
	u.Key = evidence.HuntKey(s.tools, code)
	u.python = code.Paths()
	u.subject = trial.Subject{Hunt: spec}
	u.Target = u.subject.Target()
	u.Role = trial.RoleHunt
	u.failsAllocations = config.FailAllocations
	return u
}

// Records returns a unit for each record.
func (s *Survey) Records() []*Unit {
	var units []*Unit
	for _, record := range s.Decisions.Records {
		u := s.newUnit(evidence.Record, record.ID)
		u.Key = records.ReproducerKey(record)
		u.Name = record.ID
		u.File = record.Path
		u.Recheck = &records.Recheck{Record: record, Earlier: s.checks.Current(record)}
		units = append(units, u)
	}
	return units
}
