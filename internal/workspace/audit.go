package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// Audit checks the proofs about models: that they are sound, faithful, true of CPython, and not hollow.
func (w *Workspace) Audit(ctx context.Context, request RunRequest) (*RunResult, error) {
	return w.auditEach(ctx, request, false, func(*bridge.Model, *bridge.Proofs, *TargetResult) (bool, error) { return true, nil })
}

// auditEach shows each model to a function first, which says whether it is wanted. If it reuses, an audit that still holds is not done again.
func (w *Workspace) auditEach(ctx context.Context, request RunRequest, reuses bool, before func(*bridge.Model, *bridge.Proofs, *TargetResult) (bool, error)) (*RunResult, error) {
	kept, err := w.readCounterexamples()
	if err != nil {
		return nil, err
	}
	paths, err := w.proofPaths(request.Args)
	if err != nil {
		return nil, err
	}
	var index *bridge.Index
	return w.eachModel(ctx, request, true, func(r *runner, lean *bridge.Bridge, model *bridge.Model, result *TargetResult) error {
		if index == nil {
			index = lean.Index(ctx, paths)
		}
		proofs, err := index.Proofs(ctx, model)
		if err != nil {
			return err
		}
		if isWanted, err := before(model, proofs, result); !isWanted || err != nil {
			return err
		}
		if reuses {
			if isCurrent, err := r.recallAudit(ctx, proofs, w.keptFor(model.Sketch, kept), result); isCurrent || err != nil {
				return err
			}
		}
		return r.auditModel(ctx, proofs, w.keptFor(model.Sketch, kept), result)
	})
}

// proofPaths returns the files in which to look for properties: the workspace's, and those among some arguments.
func (w *Workspace) proofPaths(args []string) (paths []string, err error) {
	if w.Configured {
		paths, err = bridge.FindProofs(w.Root)
	}
	for _, arg := range args {
		if isLeanFile(arg) {
			paths = append(paths, w.pathOf(arg))
		}
	}
	return paths, err
}

// auditModel audits the first model of some proofs. Kept has its counterexamples.
func (r *runner) auditModel(ctx context.Context, proofs *bridge.Proofs, kept []*findings.Decision, result *TargetResult) error {
	a := &auditing{trial: r.newTrial(result), Auditor: &audit.Auditor{Proofs: proofs}, kept: kept}
	a.checkSoundness()
	inputs := r.inputsKey(proofs.Models[0].Sketch)
	a.evidence = append(a.evidence, func() findings.Evidence { return a.auditEvidence(inputs) })
	return a.testModel(ctx, proofs.Models[0], func(side *bridge.Side, python *oracle.Oracle, report *difftest.Report) error {
		a.Side, a.oracles = side, []*oracle.Oracle{python}
		return a.audit(ctx, report)
	})
}

// auditing is the audit of one model, which goes on from its trial.
type auditing struct {
	*trial
	*audit.Auditor
	// oracles has CPython's side for each model that the statements call.
	oracles []*oracle.Oracle
	// kept are the counterexamples that earlier audits found for the model.
	kept []*findings.Decision
}

func (a *auditing) checkSoundness() {
	for i, doubt := range a.Doubts {
		if slices.Contains(a.Doubts[:i], doubt) || slices.Contains(a.Models[0].Doubts, doubt) {
			continue
		}
		problem := problemOf(doubt)
		if doubt.Cause == "sorry" || strings.Contains(doubt.Cause, "axiom") || strings.Contains(doubt.Cause, "kernel") {
			problem.Procedure, problem.Witness = "unsound-proof", doubt.Subject+" rests on "+doubt.Cause
			problem.Remedy = "prove it from propext, Classical.choice and Quot.sound alone; or state it as a `def : Prop`, which may stay open"
		}
		a.result.Problems = append(a.result.Problems, problem)
	}
	a.isDoubted = len(a.Doubts)+len(a.Models[0].Doubts) > 0
	a.isFailed = a.isDoubted
	a.faults = append(a.faults, a.result.Problems...)
	for _, doubt := range a.Models[0].Doubts {
		a.faults = append(a.faults, problemOf(doubt))
	}
	if len(a.Strays) > 0 {
		a.result.Notes = append(a.result.Notes, "these properties call no model, and say nothing of CPython: "+strings.Join(a.Strays, ", "))
	}
}

func (a *auditing) audit(ctx context.Context, report *difftest.Report) error {
	if err := a.start(ctx, report); err != nil {
		return err
	}
	var properties []*audit.Property
	for i, s := range a.Statements {
		a.request.Observer.Testing(a.result.Name+", statements", i, len(a.Statements))
		p, err := a.test(ctx, s)
		if err != nil {
			return err
		}
		properties = append(properties, p)
	}
	if suspects := a.Suspects(); len(suspects) > 0 && len(report.Findings) == 0 {
		a.add("calls that statements made", len(suspects), func(s *stage) { s.target.Examples = suspects })
		if _, err := a.runStage(ctx, a.stages[len(a.stages)-1]); err != nil {
			return err
		}
	}
	if err := errors.Join(a.checkKept(ctx), a.checkAllocations(ctx)); err != nil {
		return err
	}
	if a.isFailed || len(a.found) > len(a.refuted) {
		return nil
	}
	var differences map[int][]value.Input
	if unmeasured := a.Side.Unmeasured(); report.Mutants != nil && unmeasured == "" {
		differences = report.Mutants.Differences
	} else if unmeasured != "" {
		a.result.Problems = append(a.result.Problems, difftest.Problem{
			Procedure: "hollow-property", Subject: a.result.Model, Witness: "no mutant could be tried, since " + unmeasured,
			Remedy: "write the model as a definition of your own",
		})
	}
	problems, coverage, err := a.Judge(ctx, properties, differences)
	a.result.Problems, a.result.Coverage = append(a.result.Problems, problems...), coverage
	return err
}

// start gives the auditor its sides and its first inputs.
func (a *auditing) start(ctx context.Context, report *difftest.Report) error {
	for _, model := range a.Models[1:] {
		python, err := a.python(ctx, configOf(model))
		if fault, ok := errors.AsType[*oracle.ExpressionError](err); ok {
			return explainExpression(model, fault)
		} else if err != nil {
			return err
		}
		a.oracles = append(a.oracles, python)
	}
	for _, python := range a.oracles {
		a.Pythons = append(a.Pythons, python)
	}
	a.Seeds = slices.Concat(a.stages[0].target.Examples, report.Corpus)
	a.Options = difftest.Options{Cases: a.request.Cases, Seed: a.request.Seed, Jobs: a.request.Jobs, Timeout: a.config.timeout()}
	return a.Sample(ctx)
}

// test runs one statement, and takes in what came of it.
func (a *auditing) test(ctx context.Context, s *bridge.Statement) (*audit.Property, error) {
	given, err := a.supplied(ctx, s)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: property %s: counterexample %q: %w\n  write values as Python's keyword arguments, such as \"n=2**64, xs=[1]\"",
			s.File, s.Line, s.Name, s.Counterexample, err)
	}
	for _, k := range a.kept {
		if clause, in := k.Falsehood.Clause, drawnOf(k); clause < len(s.Clauses) && s.Clauses[clause].NotRunnable == "" &&
			(k.Falsehood.Meaning == s.Meaning || k.Origin.Property == s.Name) && value.Accepts(s.Clauses[clause].Params, in.Args()) {
			given[clause] = append(given[clause], in)
		}
	}
	p, err := a.Test(ctx, s, !a.isDoubted && s.Counterexample == "", given)
	if err != nil {
		return nil, err
	}
	shown := PropertyResult{Name: s.Name, File: s.File, Line: s.Line, Statement: s.Text, Standing: s.Standing, PromisedBy: s.PromisedBy}
	for _, r := range p.Runs {
		shown.Clauses = append(shown.Clauses, ClauseResult{r.Text, r.Tried, r.Met, r.NotRunnable})
	}
	switch {
	case p.Counterexample != nil:
		shown.Finding, err = a.keep(ctx, p)
	case s.Counterexample != "":
		a.result.Problems = append(a.result.Problems, difftest.Problem{
			Procedure: "false-statement", Subject: s.Name, Witness: fmt.Sprintf("CPython's answers do not make %s false on %s", s.Name, s.Counterexample),
			Remedy: "mend its counterexample, or remove that option",
		})
	case s.Standing == "refuted":
		a.result.Notes = append(a.result.Notes, s.Name+" is refuted for the model, but no input made it false of CPython; give one with (counterexample := \"n=...\")")
	}
	a.result.Properties = append(a.result.Properties, shown)
	return p, err
}

// supplied returns the inputs that a statement's counterexample option gives, by clause.
func (a *auditing) supplied(ctx context.Context, s *bridge.Statement) (map[int][]value.Input, error) {
	if s.Counterexample == "" {
		return map[int][]value.Input{}, nil
	}
	python, err := a.python(ctx, oracle.Config{Callable: "int", Examples: []string{"*(lambda *args, **named: (args, named))(\n" + s.Counterexample + "\n)"}})
	if err != nil {
		return nil, err
	}
	args, byName := python.Examples[0].Args(), map[string]value.Value{}
	for pair := range slices.Chunk(args[1].Items(), 2) {
		byName[pair[0].Text()] = pair[1]
	}
	return a.Supplied(s, args[0].Items(), byName)
}

// checkAllocations reports a model that says nothing of MemoryError, where failing allocations make CPython raise it.
func (a *auditing) checkAllocations(ctx context.Context) error {
	last := slices.IndexFunc(a.stages, func(s stage) bool { return s.how.FailAllocations })
	if last < 0 || a.Models[0].IfAllocFails != "" || a.Call == nil {
		return nil
	}
	problem, isTorn, err := a.AssumedAllocation(ctx, a.stages[last].target.CPython)
	if problem != nil {
		if a.result.Problems = append(a.result.Problems, *problem); isTorn {
			a.isFailed, a.faults = true, append(a.faults, *problem)
		}
	}
	return err
}
