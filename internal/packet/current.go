package packet

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// currentAudit returns the report of a full audit that still holds for a build of the interpreter. It returns nil if
// there is none, or if that audit or a later run has failed.
func currentAudit(
	ctx context.Context, series *runner.Series, proofs *bridge.Proofs, build string,
) (*trial.Report, error) {
	w := series.Tools.Workspace
	stored, err := series.Store.Evidence(ctx, build)
	if err != nil {
		return nil, err
	}
	model := proofs.Models[0].Sketch
	reader := evidence.NewReader(w)
	basis := evidence.AuditBasis{
		Tools: series.Tools.Name, Sources: reader.AuditSources(model, proofs.Called), Proofs: proofs.Basis,
		Counterexamples: decision.CounterexamplesOf(w, model, series.Counterexamples), Decisions: series.Decisions,
	}
	runKey := evidence.RunKey(basis.Tools, reader.Sources(model))
	run := holding(stored, evidence.Label{Kind: evidence.Run, Subject: model.ID, Key: runKey})
	audit := holding(stored, evidence.Label{Kind: evidence.Audit, Subject: model.ID, Key: basis.Key()})
	if run == nil || audit == nil {
		return nil, nil
	}
	detail, err := trial.ReadStored(ctx, series.Store, audit)
	if err != nil {
		return nil, err
	}
	report := detail.Report
	// Evidence outlasts edits that move lines and rename statements, but a packet must show them as they are.
	isSamePlace := func(p trial.PropertyReport, s *bridge.Statement) bool {
		return p.Name == s.Name && p.File == s.File && p.Line == s.Line
	}
	if report.Line != model.Line || !slices.EqualFunc(report.Properties, proofs.Statements, isSamePlace) {
		return nil, nil
	}
	return report, nil
}

// holding returns the evidence with a label, unless it is a failure or had too few inputs.
func holding(stored []findings.Evidence, label evidence.Label) *findings.Evidence {
	for i, e := range stored {
		hasLabel := e.Kind == label.Kind && e.Subject == label.Subject && e.Key == label.Key
		if hasLabel && e.Cases == 0 && e.Verdict != string(trial.Fail) {
			return &stored[i]
		}
	}
	return nil
}
