package workspace

import (
	"cmp"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Unit is one piece of work that a survey may call for: a build, a run, an audit, a hunt or the check of a record.
type Unit struct {
	// Subject tells it from the others of its Kind, and Key names all that its evidence depends on.
	Kind, Subject, Key string
	findings.Target
	Role, File string
	Line       int
	// Last is the evidence from when it was last done, which may be outdated or nil.
	Last *findings.Evidence
	// Error, unless empty, says why it cannot be done.
	Error string

	survey *Survey
	model  bridge.Sketch
	// sources are the paths of the Lean files that it builds.
	sources []string
	kept    []*findings.Decision
	hunt    *huntConfig
	record  *findings.Decision
}

func (s *Survey) newUnit(kind, subject string) *Unit {
	return &Unit{Kind: kind, Subject: subject, Last: s.evidence[[2]string{kind, subject}], survey: s}
}

// ID is the same for the same work.
func (u *Unit) ID() string { return u.Kind + "-" + keyOf(u.Subject, u.Key) }

// Label names it for people.
func (u *Unit) Label() string { return u.Kind + " " + cmp.Or(u.Name, u.File) }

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
	return e == nil || e.Cases > 0 && e.Cases < u.survey.request.Cases ||
		e.Verdict != string(Pass) && u.Kind != RecordKind && GistOf(e).Limits != u.survey.w.config.limits()
}

// Needs returns the absolute paths of the files that it reads.
func (u *Unit) Needs() (paths []string) {
	for _, source := range u.sources {
		_, needs, _ := u.survey.index.Source(source)
		paths = append(paths, needs...)
	}
	if u.model.Grammar != "" {
		paths = append(paths, u.survey.w.grammarPath(u.model.File, u.model.Grammar))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (s *Survey) unitOf(kind string, model bridge.Sketch) *Unit {
	u := s.newUnit(kind, model.ID)
	u.Target, u.Role, u.File, u.Line = findings.Target{Name: model.Callable, Model: model.Name}, "mirror", model.File, model.Line
	if u.model, u.sources = model, []string{s.w.absolute(model.File)}; model.IsPromise {
		u.Role = "promise"
	}
	return u
}

// Runs returns a unit for each model.
func (s *Survey) Runs() (units []*Unit) {
	for _, model := range s.models() {
		u := s.unitOf(RunKind, model)
		u.Key = keyOf(s.tools, s.w.inputsKey(model))
		units = append(units, u)
	}
	return units
}

// auditOf returns nil if no property speaks of the model, or ever was false of it.
func (s *Survey) auditOf(model bridge.Sketch) *Unit {
	basis, u := s.basisOf(model), s.unitOf(AuditKind, model)
	u.sources, u.kept = append(u.sources, basis.Paths...), s.w.keptFor(model, s.kept)
	u.Key, u.Error = s.decisions.auditKey(s.tools, s.w.inputsKey(model), basis.Key, u.kept), messageOf(cmp.Or(basis.Err, s.unreadKept))
	for _, path := range basis.Paths {
		u.Error = cmp.Or(u.Error, s.failures[path])
	}
	if !basis.HasProperties && len(u.kept) == 0 && u.Error == "" {
		return nil
	}
	return u
}

// Audits returns a unit for each model that has properties, and for each counterexample whose model is gone.
func (s *Survey) Audits() (units []*Unit) {
	owned := map[string]bool{}
	for _, model := range s.models() {
		if u := s.auditOf(model); u != nil {
			for _, k := range u.kept {
				owned[k.ID] = true
			}
			units = append(units, u)
		}
	}
	if len(s.Broken()) > 0 {
		return units
	}
	for _, k := range s.kept {
		if !owned[k.ID] && withID(s.decisions.dismissals, k.ID) == nil {
			u := s.newUnit(AuditKind, "counterexample "+k.ID)
			u.Target, u.Role, u.File, u.Key, u.kept = k.Origin.Target, "mirror", k.File, k.ID, []*findings.Decision{k}
			units = append(units, u)
		}
	}
	return units
}

// Hunts returns a unit for each hunt that the configuration lists.
func (s *Survey) Hunts() (units []*Unit) {
	for _, h := range s.w.config.Hunts {
		name := cmp.Or(h.Name, h.Object)
		u := s.newUnit(HuntKind, name+" "+keyOf(h))
		u.Name, u.Role, u.Key, u.hunt = name, "hunt", keyOf(s.tools), &h
		if !slices.ContainsFunc(units, func(old *Unit) bool { return old.Subject == u.Subject }) {
			units = append(units, u)
		}
	}
	return units
}

// Records returns a unit for each record.
func (s *Survey) Records() (units []*Unit) {
	for _, record := range s.decisions.records {
		u := s.newUnit(RecordKind, record.ID)
		u.Name, u.File, u.Key, u.record = record.ID, record.Path, reproducerKey(record), record
		units = append(units, u)
	}
	return units
}

// Record returns the record that a unit checks.
func (u *Unit) Record() RecordView { return viewRecord(u.record) }

// View shows a finding with what people have decided of it.
func (s *Survey) View(f *findings.Finding) FindingView { return s.decisions.view(f) }

// IsKnown reports whether a finding has a record, a dismissal or a kept counterexample.
func (s *Survey) IsKnown(id string) bool {
	return cmp.Or(s.decisions.indexed().recordOf(id), withID(s.decisions.dismissals, id), withID(s.kept, id)) != nil
}

// BlamesModel reports whether a finding says that the model is wrong, with nobody having confirmed that CPython is.
func (f *FindingView) BlamesModel() bool {
	return f.Model != "" && (f.Record == nil || f.RecordState == triage.Intended) && (f.Kind == string(difftest.Divergence) || f.Kind == string(difftest.ModelFault))
}
