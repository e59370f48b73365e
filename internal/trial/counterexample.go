package trial

// A false statement tempts its author to narrow it until it is true, and so to step around a bug. An audit therefore
// keeps each counterexample as a file, and later audits fail until it is answered for: by a refutation, by a
// dismissal, or by the same statement holding there after all.

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit"
	"github.com/leandiff/leandiff/internal/audit/example"
	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// addCounterexample makes a finding and a file of a false statement, and returns their id.
func (a *auditing) addCounterexample(ctx context.Context, p *audit.Property) (string, error) {
	f := a.falseStatement(ctx, p)
	earlier, err := a.earlierCounterexample(ctx, p.Statement)
	if earlier != nil {
		f.ID = earlier.ID
	}
	a.found = append(a.found, f)
	if p.Standing == "refuted" {
		a.refuted = append(a.refuted, f.ID)
	}
	// The file changes only with the statement or the model's name, so that an audit leaves a checkout clean.
	isUnchanged := earlier != nil && earlier.Falsehood.Meaning == p.Meaning &&
		earlier.Origin.Target == f.Target && earlier.File == f.File
	if err != nil || isUnchanged {
		return f.ID, err
	}
	text, err := textWritten(func(dir string) (string, error) { return findings.KeepCounterexample(dir, &f) })
	if err != nil {
		return f.ID, err
	}
	a.result.Files[path.Join(workspace.CounterexamplesFolder, f.ID+".yaml")] = text
	return f.ID, nil
}

// falseStatement returns the finding that a property with a counterexample is.
func (a *auditing) falseStatement(ctx context.Context, p *audit.Property) findings.Finding {
	found := p.Counterexample
	drawn, _ := json.Marshal(found.Input) // an input always encodes
	falsehood := &findings.Falsehood{
		Statement: p.Text, Meaning: p.Meaning, Clause: found.Clause, Drawn: string(drawn),
		Where:      example.Equations(p.Clauses[found.Clause], found.Input, found.Assignment),
		Refutation: a.refutation(ctx, p),
	}
	f := findings.Finding{
		ID: falsehood.ID(a.report.Target), Target: a.report.Target,
		Kind: string(difftest.Property), Cause: p.Name + " is false",
		Input: value.Call(), Count: found.Count, Open: true, Details: a.details,
	}
	f.Property = p.Name
	f.PromisedBy = p.PromisedBy
	f.Falsehood = falsehood
	f.Aspect = value.AspectResult
	for _, call := range found.Calls {
		called := a.proofs.Models[call.Model]
		falsehood.Answers = append(falsehood.Answers, findings.Answer{
			Name: called.Callable, Call: binding.CallOf(called, a.pythons[call.Model]),
			Modules: a.pythons[call.Model].Modules, OnTwin: called.Twin, Lazy: called.Lazy,
			Convention: string(called.Plan.Convention()), Input: call.Input, Result: call.Result,
			Sequence: called.Methods != nil,
		})
		// The finding shows the model's last call. Earlier ones may be for values of a bounded variable on which the
		// statement holds.
		if call.Model == 0 {
			f.Lazy = called.Lazy
			f.Input = call.Input
			f.Observed = call.Result
			f.Sequence = called.Methods != nil
		}
	}
	f.Original = f.Input
	return f
}

// refutation returns a theorem that Lean accepts and that refutes a false statement, or "". There is none to find
// while the model differs from CPython, since the statement may then be true of the model.
func (a *auditing) refutation(ctx context.Context, p *audit.Property) string {
	found := p.Counterexample
	clause := p.Clauses[found.Clause]
	hasEveryValue := len(found.Assignment) == len(clause.Variables)
	if p.Standing == "refuted" || !hasEveryValue || len(a.auditor.Divergences()) > 0 {
		return ""
	}
	text, compiles := a.prover.Refutation(ctx, p.Statement, clause, found.Assignment)
	if !compiles {
		a.addNote(audit.WhyUnrefuted(p.Name, a.proofs.Models[0]))
		return ""
	}
	return text
}

// earlierCounterexample returns the kept one that a false statement continues, or nil. That is the counterexample of
// a statement that means the same, or else of one with the same name on whose input this one is false too.
func (a *auditing) earlierCounterexample(ctx context.Context, s *bridge.Statement) (*findings.Decision, error) {
	for _, kept := range a.Past.Counterexamples {
		if kept.Falsehood.Meaning == s.Meaning {
			return kept, nil
		}
	}
	for _, kept := range a.Past.Counterexamples {
		if kept.Origin.Property != s.Name || kept.Falsehood.Clause >= len(s.Clauses) || a.isRefuted(kept) {
			continue
		}
		check, err := a.auditor.On(ctx, s.Clauses[kept.Falsehood.Clause], decision.ClauseInput(kept))
		if err != nil || check.IsFalse {
			return kept, err
		}
	}
	return nil, nil
}

func (a *auditing) isRefuted(kept *findings.Decision) bool {
	return slices.Contains(a.proofs.Refuted, kept.Falsehood.Meaning)
}

// isOfBystander reports whether a counterexample's statement is still there, and belongs to other models only.
func (a *auditing) isOfBystander(kept *findings.Decision) bool {
	return slices.ContainsFunc(a.proofs.Bystanders, func(s *bridge.Statement) bool {
		return s.Meaning == kept.Falsehood.Meaning
	})
}

// checkCounterexamples fails the audit for each kept one that nothing answers for.
func (a *auditing) checkCounterexamples(ctx context.Context) error {
	for _, kept := range a.Past.Counterexamples {
		if a.hasFound(kept.ID) || a.isRefuted(kept) || a.isOfBystander(kept) || a.Past.Decisions.IsDismissed(kept.ID) {
			continue
		}
		holds, err := a.holdsNow(ctx, kept)
		if err != nil {
			return err
		}
		if !holds {
			a.addDropped(kept)
		}
	}
	// Every statement has been tried, so a property's finding that this audit has not met again is over.
	for _, f := range a.Past.Findings {
		if f.Property != "" {
			a.fixed = append(a.fixed, f.ID)
		}
	}
	return nil
}

// holdsNow reports whether a counterexample's statement is still there, and holds on its input, as it may in another
// CPython.
func (a *auditing) holdsNow(ctx context.Context, kept *findings.Decision) (bool, error) {
	i := slices.IndexFunc(a.proofs.Statements, func(s *bridge.Statement) bool {
		return s.Meaning == kept.Falsehood.Meaning
	})
	if i < 0 || kept.Falsehood.Clause >= len(a.proofs.Statements[i].Clauses) {
		return false, nil
	}
	clause := a.proofs.Statements[i].Clauses[kept.Falsehood.Clause]
	check, err := a.auditor.On(ctx, clause, decision.ClauseInput(kept))
	return check.Status == value.Returned && !check.IsFalse, err
}

// addDropped reports a counterexample whose statement is gone. It stays a finding, so that it can be dismissed in a
// fresh clone.
func (t *trial) addDropped(kept *findings.Decision) {
	origin := kept.Origin
	f := findings.Finding{
		ID: kept.ID, Target: origin.Target, Kind: string(difftest.Property), Cause: origin.Cause,
		Input: origin.Input, Original: origin.Input, Count: 1,
		Details: findings.Details{
			File: kept.File, Call: origin.Call, Convention: origin.Convention, Stage: origin.Stage,
			Falsehood: kept.Falsehood,
		},
	}
	// The database knows more of it than the file does.
	for _, earlier := range t.Past.Findings {
		if earlier.ID == kept.ID {
			f = earlier
		}
	}
	f.Open = true
	t.found = append(t.found, f)
	t.addFault(difftest.Problem{
		Procedure: "dropped-counterexample",
		Subject:   origin.Property,
		Witness: fmt.Sprintf("%s was false where %s, and has since been removed or changed; %s has it:\n%s",
			origin.Property, kept.Falsehood.Where, kept.Path, kept.Falsehood.Statement),
		Remedy: fmt.Sprintf("prove its negation beside the new statement, "+
			"or run `leandiff findings dismiss %s --reason TEXT`", kept.ID),
	})
}

// failOrphan is the trial of a counterexample whose model is gone. Removing a model does not answer for one.
func (t *trial) failOrphan(ctx context.Context) error {
	// Evidence is always about one interpreter.
	python, err := t.startPython(ctx, oracle.Config{Callable: "len"})
	if err != nil {
		return err
	}
	t.report.Python = interpreterOf(python)
	t.report.File = t.Subject.Orphan.File
	t.addDropped(t.Subject.Orphan)
	return nil
}
