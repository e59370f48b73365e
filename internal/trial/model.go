package trial

import (
	"context"
	"errors"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/stage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// modelRun is a model that has been run against CPython, with its sides still running. An audit goes on from it.
type modelRun struct {
	model  *bridge.Model
	side   ModelSide
	python *stage.Python
	stages []stage.Stage
	// first is what the first stage found. It is nil if the model's code could not be loaded.
	first *difftest.Report
}

// runModel is the trial of `leandiff run`.
func (t *trial) runModel(ctx context.Context) error {
	model, err := t.buildModel(ctx)
	if err != nil {
		return err
	}
	_, err = t.compareWithCPython(ctx, model)
	return err
}

func (t *trial) buildModel(ctx context.Context) (*bridge.Model, error) {
	if built := t.Subject.Model.Built; built != nil {
		return built, nil
	}
	model, err := t.tools.Sides.Build(ctx, t.Subject.Model.Sketch)
	if err != nil {
		return nil, err
	}
	t.report.describe(model)
	return model, nil
}

// compareWithCPython starts a model's sides and runs its stages.
func (t *trial) compareWithCPython(ctx context.Context, model *bridge.Model) (*modelRun, error) {
	// The key is taken first, so that an edit during the run withdraws the evidence.
	key := evidence.RunKey(t.tools.Name, evidence.Sources(t.tools.Workspace, model.Sketch))
	t.addDoubts(model)
	run := &modelRun{model: model}
	t.startWatch(citationsOf(model), append([]string{model.Callable}, model.Sketch.Methods...)...)
	err := t.startSides(ctx, run)
	failure, isUnloaded := errors.AsType[*bridge.LoadError](err)
	if isUnloaded && t.isDoubted {
		// Untrusted code, such as an extern with no definition, is the likely reason why the model cannot be loaded.
		// That code is a problem already, so the load error joins its witness, and does not make the verdict an error.
		t.problems[0].Witness += "; " + failure.Error()
		t.attestRun(run, key)
		return run, nil
	}
	if err != nil {
		return nil, err
	}
	if run.stages, err = t.planModel(ctx, run); err != nil {
		return nil, err
	}
	// Later stages run more of CPython, but what only they reach has never been compared with the model.
	run.first, err = t.runStages(ctx, run.stages, func(first *difftest.Report) {
		t.report.Source = t.sourceReport(citationsOf(model))
		t.addModelGaps(run, first)
	})
	if arity, ok := errors.AsType[*difftest.ArityError](err); ok {
		if err := binding.CheckKeywords(model, arity.Message); err != nil {
			return nil, err
		}
		return nil, binding.Errorf(model, "it takes %d arguments, and CPython refuses that number: %s\n"+
			"  give it the callable's positional arguments, self first; docs/arguments.md says how keywords are passed",
			len(model.Params), arity)
	}
	if err != nil {
		return nil, err
	}
	for _, f := range t.found {
		if err := binding.CheckKeywords(model, f.Observed.Exception.Message.Text()); err != nil {
			return nil, err
		}
	}
	t.report.Notes = append(t.report.Notes, binding.Notes(model)...)
	if !t.failedAllocations && slices.ContainsFunc(t.Past.Findings, needsFailedAllocations) {
		t.addNote("an earlier finding shows only when allocations fail, and was not rechecked; run with --fail-alloc")
	}
	t.report.Branches = run.branches()
	if t.Mutants {
		t.report.Mutants = run.mutants()
	}
	t.attestRun(run, key)
	return run, nil
}

// addDoubts adds a problem for each reason why the code that runs may not be the model's definition. Each is a
// concern in a run, and fails an audit.
func (t *trial) addDoubts(model *bridge.Model) {
	for _, doubt := range model.Doubts {
		t.isDoubted = true
		untrusted := binding.Untrusted(model, doubt)
		t.problems = append(t.problems, problem{Problem: untrusted, isFault: t.Subject.Audit != nil})
	}
}

// planModel returns a model's stages. The first compares its outcomes with CPython's. If it takes a hostile object, a
// second runs CPython under the debug allocator. If the model or the job asks for it, a last one fails allocations.
func (t *trial) planModel(ctx context.Context, run *modelRun) ([]stage.Stage, error) {
	model := run.model
	t.details.File = model.File
	t.details.Line = model.Line
	t.details.Call = binding.CallOf(model, run.python)
	t.details.PromisedBy = model.PromisedBy
	t.details.Convention = string(model.Plan.Convention())
	t.details.Modules = run.python.Modules
	t.details.Python = run.python.Build
	t.report.Warnings = append(t.report.Warnings, t.tools.Workspace.PassedOver(model.File, run.python.Modules)...)

	first, err := t.valuesStage(run)
	if err != nil {
		return nil, err
	}
	first.Target.Instances, err = binding.Maker(ctx, t.startPython, model, run.python.Examples, t.Limits.Timeout())
	if err != nil {
		return nil, err
	}
	if err := first.AddCharRuns(ctx, t.startPython); err != nil {
		return nil, err
	}
	stages := []stage.Stage{first}
	start := binding.Starter(t.startPython, model)
	if stage.TakesHostile(model.Params) {
		usual := stage.WithinDomain(run.side, run.python)
		search, err := first.Allocator(ctx, start, binding.Config(model, t.watch), usual, t.Cases/5)
		if err != nil {
			return nil, err
		}
		stages = append(stages, search)
	}
	modelsFailedAllocations := model.IfAllocFails != ""
	if modelsFailedAllocations || (t.FailAllocations && !model.Terminal) {
		search, err := first.FailingAllocations(ctx, start, binding.Config(model, nil))
		if err != nil {
			return nil, err
		}
		if modelsFailedAllocations {
			search.Target.Against = first.Target.Against
		} else {
			search.Target.CPython = stage.WithinDomain(run.side, search.Target.CPython)
		}
		stages = append(stages, search)
	}
	return stages, nil
}

// valuesStage returns the stage that compares the model with CPython, with all that guides its inputs.
func (t *trial) valuesStage(run *modelRun) (stage.Stage, error) {
	model := run.model
	examples, err := binding.Examples(model, run.python)
	if err != nil {
		return stage.Stage{}, err
	}
	grammar, err := binding.Grammar(t.tools.Workspace, model)
	if err != nil {
		return stage.Stage{}, binding.Errorf(model, "grammar: %w\n  see docs/models.md#grammar", err)
	}
	isObject := model.Methods != nil
	target := difftest.Target{
		Model: run.side, CPython: run.python, Params: model.RunParams(),
		Stateful: model.Stateful, Sequence: isObject, Observers: model.Observers,
		Examples:  slices.Concat(examples, t.Subject.Model.Examples),
		Constants: slices.Concat(t.Subject.Model.Constants, model.Constants),
		Corpus:    t.Past.Corpus, Grammar: grammar,
		// An audit needs inputs on which each mutant is wrong in more than a message.
		WantsDifferences: t.Subject.Audit != nil,
	}
	if model.PromisedBy != "" {
		target.Against = difftest.AgainstPromise
	}
	if !t.needsNoMutants {
		for _, mutant := range model.Mutants {
			target.Mutants = append(target.Mutants, difftest.Mutant{Number: mutant.Number, Site: mutant.Site})
		}
	}
	how := findings.Stage{Sequence: isObject, Terminal: model.Terminal, Lazy: model.Lazy, OnTwin: model.Twin}
	return stage.Stage{Name: "values", How: how, Target: target, Cases: t.Cases}, nil
}
