package workspace

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// readCounterexamples returns those that audits have kept. One that cannot be read stops the audit, which might otherwise pass.
func (w *Workspace) readCounterexamples() ([]*findings.Decision, error) {
	kept, err := findings.ReadDecisions(display(w.counterexamplesDir()))
	for _, k := range kept {
		if k.Origin == nil || k.Falsehood == nil || k.Falsehood.Clause < 0 || drawnOf(k).Steps == nil {
			return nil, fmt.Errorf("%s: it is not a counterexample as `leandiff audit` writes them\n  restore it from git", k.Path)
		}
	}
	return kept, err
}

// drawnOf returns the input of a kept counterexample's clause, which has no steps if it cannot be read.
func drawnOf(k *findings.Decision) (in value.Input) {
	_ = json.Unmarshal([]byte(k.Falsehood.Drawn), &in)
	return in
}

// keptFor returns those of the counterexamples that are a model's. Another file may have a model of the same name.
func (w *Workspace) keptFor(model bridge.Sketch, kept []*findings.Decision) (own []*findings.Decision) {
	for _, k := range kept {
		if k.Origin.Name == model.Callable && (k.Origin.Model == model.Name && k.File == model.File || w.hasLostModel(k)) {
			own = append(own, k)
		}
	}
	return own
}

// hasLostModel reports whether a counterexample's model has been renamed, moved or removed. Any model of its callable then answers for it.
func (w *Workspace) hasLostModel(k *findings.Decision) bool {
	text, _ := os.ReadFile(w.absolute(k.File))
	words := strings.FieldsFunc(string(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".:,({[]", r) })
	return !w.stillAttaches(k.File, k.Origin.Name) || !slices.Contains(words, k.Origin.Model[strings.LastIndex(k.Origin.Model, ".")+1:])
}

// keep makes a finding of a false statement, writes it down, and returns its id.
func (a *auditing) keep(ctx context.Context, p *audit.Property) (string, error) {
	found, clause := p.Counterexample, p.Clauses[p.Counterexample.Clause]
	drawn, _ := json.Marshal(found.Input) // an input always encodes
	falsehood := &findings.Falsehood{Statement: p.Text, Meaning: p.Meaning, Clause: found.Clause, Drawn: string(drawn)}
	var where []string
	for i, term := range found.Assignment {
		if slot := slices.Index(clause.Slots, clause.Variables[i]); term == "_" && slot >= 0 {
			term = found.Input.Literals()[slot]
		}
		where = append(where, clause.Variables[i]+" = "+term)
	}
	falsehood.Where = strings.Join(where, ", ")
	if p.Standing != "refuted" && len(found.Assignment) == len(clause.Variables) && len(a.Suspects()) == 0 {
		if text, compiles := a.Refutation(ctx, p.Statement, clause, found.Assignment); compiles {
			falsehood.Refutation = text
		} else {
			a.result.Notes = append(a.result.Notes, "Lean could not refute "+p.Name+" by computing, so its refutation must be written by hand")
		}
	}
	f := findings.Finding{
		ID: falsehood.ID(a.result.Target), Target: a.result.Target, Kind: string(difftest.Property), Cause: p.Name + " is false",
		Input: value.Call(), Count: found.Count, Open: true, Details: a.details,
	}
	f.Property, f.PromisedBy, f.Falsehood, f.Aspect = p.Name, p.PromisedBy, falsehood, value.AspectResult
	// The last call is shown, since earlier ones may be for values of a bounded variable on which the statement holds.
	for _, call := range found.Calls {
		m := a.Models[call.Model]
		answer := findings.Answer{Name: m.Callable, Call: m.Call, Modules: a.oracles[call.Model].Modules, OnTwin: m.Twin, Input: call.Input, Result: call.Result}
		if falsehood.Answers = append(falsehood.Answers, answer); call.Model == 0 {
			f.Input, f.Observed = call.Input, call.Result
		}
	}
	f.Original = f.Input
	earlier, err := a.continuedBy(ctx, p.Statement)
	if earlier != nil {
		f.ID = earlier.ID
	}
	if a.found = append(a.found, f); p.Standing == "refuted" {
		a.refuted = append(a.refuted, f.ID)
	}
	// The file changes only with the statement or the model's name, so that an audit leaves a checkout clean.
	if err == nil && (earlier == nil || earlier.Falsehood.Meaning != p.Meaning || earlier.Origin.Target != f.Target || earlier.File != f.File) {
		_, err = findings.KeepCounterexample(display(a.counterexamplesDir()), &f)
	}
	return f.ID, err
}

// continuedBy returns the kept counterexample of a statement: of one that means the same, or has its name and is still false there.
func (a *auditing) continuedBy(ctx context.Context, s *bridge.Statement) (*findings.Decision, error) {
	if i := slices.IndexFunc(a.kept, func(k *findings.Decision) bool { return k.Falsehood.Meaning == s.Meaning }); i >= 0 {
		return a.kept[i], nil
	}
	for _, k := range a.kept {
		if k.Origin.Property == s.Name && k.Falsehood.Clause < len(s.Clauses) && !slices.Contains(a.Refuted, k.Falsehood.Meaning) {
			if check, err := a.On(ctx, s.Clauses[k.Falsehood.Clause], drawnOf(k)); err != nil || check.IsFalse {
				return k, err
			}
		}
	}
	return nil, nil
}

// checkKept fails the audit for each counterexample that has been stepped around, and closes the findings that are over.
func (a *auditing) checkKept(ctx context.Context) error {
	for _, k := range a.kept {
		if slices.ContainsFunc(a.found, func(f findings.Finding) bool { return f.ID == k.ID }) ||
			slices.Contains(a.Refuted, k.Falsehood.Meaning) || withID(a.decisions.dismissals, k.ID) != nil {
			continue
		}
		// The same statement may now hold there, in another CPython.
		if i := slices.IndexFunc(a.Statements, func(s *bridge.Statement) bool { return s.Meaning == k.Falsehood.Meaning }); i >= 0 && k.Falsehood.Clause < len(a.Statements[i].Clauses) {
			check, err := a.On(ctx, a.Statements[i].Clauses[k.Falsehood.Clause], drawnOf(k))
			if err != nil {
				return err
			} else if check.Status == value.Returned {
				continue
			}
		}
		a.dropped(k)
	}
	for _, f := range a.earlier {
		if f.Property != "" {
			a.fixed = append(a.fixed, f.ID)
		}
	}
	return nil
}

// dropped reports a counterexample whose statement is gone. It stays a finding, so that it can be dismissed in a fresh clone.
func (t *trial) dropped(k *findings.Decision) {
	f := findings.Finding{ID: k.ID, Target: k.Origin.Target, Kind: string(difftest.Property), Cause: k.Origin.Cause, Input: k.Origin.Input, Original: k.Origin.Input, Count: 1}
	f.File, f.Call, f.Stage, f.Falsehood = k.File, k.Origin.Call, k.Origin.Stage, k.Falsehood
	if i := slices.IndexFunc(t.earlier, func(old findings.Finding) bool { return old.ID == k.ID }); i >= 0 {
		f = t.earlier[i]
	}
	f.Open = true
	t.found = append(t.found, f)
	t.result.Problems = append(t.result.Problems, difftest.Problem{
		Procedure: "dropped-counterexample", Subject: k.Origin.Property,
		Witness: fmt.Sprintf("%s was false where %s, and has since been removed or changed; %s has it:\n%s", k.Origin.Property, k.Falsehood.Where, k.Path, k.Falsehood.Statement),
		Remedy:  fmt.Sprintf("prove its negation beside the new statement, or run `leandiff findings dismiss %s --reason TEXT`", k.ID),
	})
	t.faults = append(t.faults, t.result.Problems[len(t.result.Problems)-1])
}

// orphans fails the counterexamples whose model is gone from the workspace, or from a file that was named.
func (r *runner) orphans(ctx context.Context, choices []choice, tell func(*TargetResult, error)) {
	kept, _ := r.readCounterexamples() // the audit began by reading them
	if slices.ContainsFunc(choices, func(c choice) bool { return c.err != nil }) {
		return
	}
	for _, k := range kept {
		isNamed := len(r.request.Args) == 0 || slices.ContainsFunc(r.request.Args, func(arg string) bool {
			return r.pathOf(arg) == r.absolute(k.File) || arg == k.Origin.Name && !slices.ContainsFunc(choices, func(c choice) bool { return c.model.Name == k.Origin.Model })
		})
		hasModel := slices.ContainsFunc(choices, func(c choice) bool {
			return c.model.Callable == k.Origin.Name && (c.model.Name == k.Origin.Model || r.hasLostModel(k))
		})
		if isNamed && !hasModel && withID(r.decisions.dismissals, k.ID) == nil && ctx.Err() == nil {
			t := r.newTrial(newTargetResult(nil))
			tell(t.result, t.failOrphan(ctx, k))
		}
	}
}

func (t *trial) failOrphan(ctx context.Context, k *findings.Decision) error {
	t.result.Target, t.result.File = k.Origin.Target, k.File
	t.dropped(k)
	return t.finish(ctx)
}
