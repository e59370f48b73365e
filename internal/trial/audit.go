package trial

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit"
	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/determined"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/stage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// auditing is the part of a trial that checks the statements about a model, once that has been run.
type auditing struct {
	*trial
	proofs *bridge.Proofs
	run    *modelRun

	// startAuditor sets the rest.
	prover  Prover
	auditor *audit.Auditor
	// pythons has CPython's side for each model that the statements call.
	pythons []*stage.Python
}

// audit is the trial of `leandiff audit`. It checks that the proofs are sound, that the model passes a run, that the
// statements are true of CPython, and that they are not hollow.
func (t *trial) audit(ctx context.Context) error {
	proofs, err := t.buildProofs(ctx)
	if err != nil {
		return err
	}
	model := proofs.Models[0]
	// These are read first, so that an edit during the audit withdraws its evidence.
	reader := evidence.NewReader(t.tools.Workspace)
	sources := reader.AuditSources(model.Sketch, proofs.Called)
	covers := reader.Covers(proofs)
	a := &auditing{trial: t, proofs: proofs}
	a.checkSoundness()
	// The audit of an object compares its mutants with the model by itself, one call at a time.
	a.needsNoMutants = (proofs.Determination.IsProven || len(proofs.Members) > 0) && !a.Mutants
	t.step("running the model")
	if a.run, err = t.compareWithCPython(ctx, model); err != nil {
		return err
	}
	if a.run.first != nil && !a.run.first.Interrupted {
		err = a.checkStatements(ctx)
		if ctx.Err() != nil {
			a.addConcerns(difftest.Problem{
				Procedure: "interrupted", Subject: model.Name,
				Witness: "the audit was interrupted", Remedy: "run it again",
			})
		} else if err != nil {
			return err
		}
	}
	a.reportDetermination()
	a.attest(sources, covers)
	return nil
}

func (t *trial) buildProofs(ctx context.Context) (*bridge.Proofs, error) {
	if built := t.Subject.Audit.Built; built != nil {
		return built, nil
	}
	model, err := t.buildModel(ctx)
	if err != nil {
		return nil, err
	}
	t.step("building its statements")
	return t.tools.Sides.BuildProofs(ctx, model, t.Subject.Audit.Files)
}

// attest asks for the audit's evidence. Its key covers the counterexamples as they will be once this trial's are kept.
func (a *auditing) attest(sources, covers string) {
	basis := evidence.AuditBasis{
		Tools: a.tools.Name, Sources: sources, Proofs: a.proofs.Basis,
		Counterexamples: a.Past.Counterexamples, Decisions: a.Past.Decisions,
	}
	for _, f := range a.found {
		if f.Kind == string(difftest.Property) {
			basis.Found = append(basis.Found, f.ID)
		}
	}
	a.attested = append(a.attested, attestation{
		label:   evidence.Label{Kind: evidence.Audit, Subject: a.run.model.Sketch.ID, Key: basis.Key()},
		summary: evidence.Summary{Covers: covers, Settled: evidence.Settled(a.proofs)},
	})
}

func (a *auditing) addConcerns(problems ...difftest.Problem) {
	for _, p := range problems {
		a.problems = append(a.problems, problem{Problem: p, isAudits: true})
	}
}

// addFault adds a problem that fails an audit.
func (t *trial) addFault(p difftest.Problem) {
	t.problems = append(t.problems, problem{Problem: p, isAudits: true, isFault: true})
}

func (t *trial) addNote(note string) { t.report.Notes = append(t.report.Notes, note) }

// checkSoundness adds a fault for each reason not to trust the proofs. The model's own come with its run.
func (a *auditing) checkSoundness() {
	doubts := a.proofs.Doubts
	for i, doubt := range doubts {
		a.isDoubted = true
		if slices.Contains(doubts[:i], doubt) || slices.Contains(a.proofs.Models[0].Doubts, doubt) {
			continue
		}
		a.addFault(unsoundness(a.proofs.Models[0], doubt))
	}
	if strays := a.proofs.Strays; len(strays) > 0 {
		a.addNote("these properties call no model, and say nothing of CPython: " + strings.Join(strays, ", "))
	}
}

func unsoundness(model *bridge.Model, doubt bridge.Doubt) difftest.Problem {
	cause := doubt.Cause
	isOfProof := cause == "sorry" || strings.Contains(cause, "axiom") || strings.Contains(cause, "kernel")
	if !isOfProof {
		return binding.Untrusted(model, doubt)
	}
	return difftest.Problem{
		Procedure: "unsound-proof",
		Subject:   doubt.Subject,
		Witness:   doubt.Subject + " rests on " + cause,
		Remedy: "prove it from propext, Classical.choice and Quot.sound alone; " +
			"or state it as a `def : Prop`, which may stay open",
	}
}

func (a *auditing) checkStatements(ctx context.Context) error {
	if err := a.startAuditor(ctx); err != nil {
		return err
	}
	var properties []*audit.Property
	for i, statement := range a.proofs.Statements {
		a.step(fmt.Sprintf("testing statement %d of %d, %s", i+1, len(a.proofs.Statements), statement.Name))
		property, err := a.testStatement(ctx, statement)
		if err != nil {
			return err
		}
		properties = append(properties, property)
	}
	warnings, err := a.auditor.DomainWarnings(ctx, properties)
	if err != nil {
		return err
	}
	a.report.Warnings = append(a.report.Warnings, warnings...)
	if err := a.runDivergences(ctx); err != nil {
		return err
	}
	if err := a.checkCounterexamples(ctx); err != nil {
		return err
	}
	if err := a.checkAllocations(ctx); err != nil {
		return err
	}
	if a.grounds().verdict() == Fail {
		// What statements leave open means nothing while the model or a statement is wrong.
		return nil
	}
	return a.checkHollowness(ctx, properties)
}

// startAuditor gives the auditor its sides and its first inputs.
func (a *auditing) startAuditor(ctx context.Context) error {
	a.pythons = []*stage.Python{a.run.python}
	// An object's members come last, and CPython answers for them through its call sequences.
	for _, other := range a.proofs.Models[1 : len(a.proofs.Models)-len(a.proofs.Members)] {
		python, err := binding.Start(ctx, a.startPython, other, nil)
		if err != nil {
			return err
		}
		a.pythons = append(a.pythons, python)
	}
	instances, err := binding.StartMaker(ctx, a.startPython, a.proofs.Models, a.Limits.Timeout())
	if err != nil {
		return err
	}
	a.prover = a.run.side.Prover(a.proofs)
	a.auditor = &audit.Auditor{
		Proofs:  a.proofs,
		Runner:  a.prover,
		IsSound: !a.isDoubted,
		Seeds:   slices.Concat(a.run.stages[0].Target.Examples, a.run.first.Corpus),
		Options: difftest.Options{Cases: a.Cases, Seed: a.Seed, Jobs: a.Jobs, Timeout: a.Limits.Timeout()},
	}
	a.auditor.Instances = instances
	for _, python := range a.pythons {
		a.auditor.Pythons = append(a.auditor.Pythons, python)
	}
	return a.auditor.Sample(ctx)
}

// testStatement runs one statement on CPython's answers, and reports what came of it.
func (a *auditing) testStatement(ctx context.Context, s *bridge.Statement) (*audit.Property, error) {
	given, err := a.givenInputs(ctx, s)
	if err != nil {
		return nil, err
	}
	isSound := !a.isDoubted && s.Counterexample == ""
	property, err := a.auditor.Test(ctx, s, isSound, given)
	if err != nil {
		return nil, err
	}
	a.addConcerns(property.Problems...)
	shown := PropertyReport{
		Name: s.Name, File: s.File, Line: s.Line, Statement: s.Text, Standing: s.Standing, PromisedBy: s.PromisedBy,
	}
	for _, c := range property.Runs {
		clause := ClauseReport{Text: c.Text, Tried: c.Tried, Met: c.Met, NotRunnable: c.NotRunnable}
		shown.Clauses = append(shown.Clauses, clause)
	}
	switch {
	case property.Counterexample != nil:
		shown.Finding, err = a.addCounterexample(ctx, property)
	case s.Counterexample != "":
		a.addConcerns(difftest.Problem{
			Procedure: "false-statement",
			Subject:   s.Name,
			Witness:   fmt.Sprintf("CPython's answers do not make %s false on %s", s.Name, s.Counterexample),
			Remedy:    "mend its counterexample, or remove that option",
		})
	case s.Standing == "refuted":
		a.addNote(s.Name + " is refuted for the model, but no input made it false of CPython; " +
			"give one with (counterexample := \"n=...\")")
	}
	a.report.Properties = append(a.report.Properties, shown)
	return property, err
}

// givenInputs returns, by clause, the inputs to try a statement on first: that of its counterexample option, and those
// on which it was false before.
func (a *auditing) givenInputs(ctx context.Context, s *bridge.Statement) (map[int][]value.Input, error) {
	given, err := a.optionInputs(ctx, s)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: property %s: counterexample %q: %w\n"+
			"  write values as Python's keyword arguments, such as \"n=2**64, xs=[1]\"",
			s.File, s.Line, s.Name, s.Counterexample, err)
	}
	for _, kept := range a.Past.Counterexamples {
		index := kept.Falsehood.Clause
		isOfStatement := kept.Falsehood.Meaning == s.Meaning || kept.Origin.Property == s.Name
		if !isOfStatement || index >= len(s.Clauses) {
			continue
		}
		clause, input := s.Clauses[index], decision.ClauseInput(kept)
		if a.auditor.Fits(clause, input) {
			given[index] = append(given[index], input)
		}
	}
	return given, nil
}

// optionInputs has CPython evaluate a statement's counterexample option, which is written as a call's arguments are.
func (a *auditing) optionInputs(ctx context.Context, s *bridge.Statement) (map[int][]value.Input, error) {
	if s.Counterexample == "" {
		return map[int][]value.Input{}, nil
	}
	// An example has only positional arguments, so this one makes two: a tuple, and a dict of the keywords.
	example := "*(lambda *args, **named: (args, named))(\n" + s.Counterexample + "\n)"
	python, err := a.startPython(ctx, binding.Evaluating(a.proofs.Models, example))
	if err != nil {
		return nil, err
	}
	args := python.Examples[0].Args()
	byName := map[string]value.Value{}
	for pair := range slices.Chunk(args[1].Items(), 2) {
		byName[pair[0].Text()] = pair[1]
	}
	return a.auditor.Supplied(s, args[0].Items(), byName)
}

// runDivergences makes findings of the calls that statements made, where CPython differs from the model on one.
func (a *auditing) runDivergences(ctx context.Context) error {
	inputs := a.auditor.Divergences()
	if len(inputs) == 0 || len(a.run.first.Findings) > 0 {
		return nil
	}
	search := a.run.stages[0].Search("calls that statements made", len(inputs))
	search.Target.Examples = inputs
	report, err := a.runStage(ctx, search, true)
	if err == nil && len(report.Findings)+len(report.Problems) == 0 {
		a.addConcerns(a.auditor.UnrepeatedDivergence()...)
	}
	return err
}

// checkAllocations reports a model that says nothing of MemoryError, where failing allocations make CPython raise it.
func (a *auditing) checkAllocations(ctx context.Context) error {
	i := slices.IndexFunc(a.run.stages, func(s stage.Stage) bool { return s.How.FailAllocations })
	if i < 0 || a.run.model.IfAllocFails != "" || a.proofs.Call == nil {
		return nil
	}
	a.step("failing allocations")
	p, isTorn, err := a.auditor.AssumedAllocation(ctx, a.run.stages[i].Target.CPython)
	switch {
	case p == nil:
	case isTorn:
		a.addFault(*p)
	default:
		a.addConcerns(*p)
	}
	return err
}

// checkHollowness looks for a wrong copy that the proven statements would let through.
func (a *auditing) checkHollowness(ctx context.Context, properties []*audit.Property) error {
	if a.proofs.AssumesOpen {
		properties = determined.AsIfProven(properties)
	}
	if a.proofs.Determination.IsProven {
		a.addConcerns(audit.Undertested(properties)...)
		a.report.Coverage = &hollow.Coverage{Unspoken: []string{}}
		return nil
	}
	a.step("searching for wrong copies")
	var differences map[int][]value.Input
	untried := a.run.mutants().Untried
	if a.needsNoMutants {
		untried = a.run.side.Unmeasured()
	}
	if untried != "" {
		a.addConcerns(difftest.Problem{
			Procedure: "hollow-property",
			Subject:   a.report.Model,
			Witness:   "no mutant could be tried, since " + untried,
			Remedy:    "write the model as a definition of your own, and have it pass `run`",
		})
	} else if mutants := a.run.first.Mutants; mutants != nil {
		differences = mutants.Differences
	}
	problems, coverage, err := a.auditor.Assess(ctx, properties, differences)
	a.addConcerns(problems...)
	a.report.Coverage = coverage
	return err
}
