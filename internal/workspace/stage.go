package workspace

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// stage is one run of a target. The first decides its counts; the others only search for more findings.
type stage struct {
	name   string
	how    findings.Stage
	target difftest.Target
	cases  int
	budget time.Duration
}

// trial is the testing of one target.
type trial struct {
	*runner
	result *TargetResult
	// details are what all its findings have in common.
	details findings.Details
	start   time.Time
	closers []func()

	stages  []stage
	earlier []findings.Finding
	found   []findings.Finding
	fixed   []string
	// draw and corpus are for the next run.
	draw   string
	corpus []value.Input
	// leads are inputs to try besides the stored corpus.
	leads []value.Input
	// isDoubted is set if the model's code may not be its definition.
	isDoubted bool
	// isFailed is set by faults, the problems that are graver than concerns. refuted has the ids of the findings that are no failure.
	isFailed bool
	faults   []difftest.Problem
	refuted  []string
	// runProblems are those of its problems that `run` would have too. evidence makes what the ledger keeps, once it is concluded.
	runProblems []difftest.Problem
	evidence    []func() findings.Evidence
}

func (r *runner) newTrial(result *TargetResult) *trial {
	return &trial{runner: r, result: result, start: time.Now(), details: findings.Details{Timeout: r.config.timeout(), Memory: r.config.memory()}}
}

func (t *trial) close() {
	for _, closer := range t.closers {
		closer()
	}
}

// python starts an interpreter that lasts as long as the trial.
func (t *trial) python(ctx context.Context, config oracle.Config) (*oracle.Oracle, error) {
	o, err := t.startOracle(ctx, config)
	if err == nil {
		t.closers = append(t.closers, o.Close)
	}
	return o, err
}

// add plans a stage that is like the first but for what edit changes.
func (t *trial) add(name string, cases int, edit func(*stage)) {
	s := t.stages[0]
	s.name, s.cases, s.target.IsSearch, s.target.Mutants, s.target.Corpus = name, max(cases, 1), true, nil, nil
	s.how.Against = ""
	edit(&s)
	t.stages = append(t.stages, s)
}

// addAllocatorStage plans to compare CPython with itself under the debug allocator.
func (t *trial) addAllocatorStage(ctx context.Context, usual difftest.Side, config oracle.Config, params []value.Type, cases int) error {
	config.DebugAllocator = true
	debug, err := t.python(ctx, config)
	if err == nil {
		t.add("hostile objects", cases, func(s *stage) {
			s.how.Against, s.target.Against, s.target.Model, s.target.CPython, s.target.Params = "allocator", difftest.AgainstAllocator, usual, debug, params
		})
	}
	return err
}

// addFailingStage plans to fail each allocation in turn. A model, if there is one, says
// which inputs are in its domain, and may say which states can come of it.
func (t *trial) addFailingStage(ctx context.Context, config oracle.Config, params []value.Type, model difftest.Side, saysStates bool) error {
	check := config
	check.Callable, check.Examples, check.Sequence, check.Twin = "__import__('_testcapi').set_nomemory", nil, false, false
	if _, err := t.python(ctx, check); err != nil {
		return errors.Join(errors.New("failing allocations needs an interpreter that has _testcapi\n  use the one that `leandiff setup` installs"), ctx.Err())
	}
	// It has workers of its own, since watching Python code allocates.
	python, err := t.python(ctx, config)
	if err == nil {
		t.add("failing allocations", t.request.Cases/10, func(s *stage) {
			s.how.FailAllocations, s.target.FailAllocations, s.target.CPython, s.target.Params, s.target.Observers = true, true, python, params, nil
			if !saysStates {
				s.target.Against = difftest.AgainstNothing
			}
			if !saysStates && model != nil {
				s.target.CPython = within{model, python}
			}
		})
	}
	return err
}

// run runs the stages, and returns the first one's report.
func (t *trial) run(ctx context.Context) (first *difftest.Report, err error) {
	if t.earlier, err = t.store.Findings(ctx, findings.Filter{Target: t.result.Target}); err != nil {
		return nil, err
	}
	var spare time.Duration
	for _, s := range t.stages {
		if s.budget > 0 {
			// What one stage leaves of its time, the next may use.
			s.budget, spare = s.budget+spare, s.budget+spare
		}
		start := time.Now()
		report, err := t.runStage(ctx, s)
		if err != nil {
			return nil, err
		}
		if spare = max(spare-time.Since(start), 0); first == nil {
			first, t.corpus = report, report.Corpus
			t.result.Counts, t.result.Seeds, t.result.Exhausted = report.Counts, report.Seeds, report.Exhausted
		}
		if report.Interrupted {
			t.corpus = nil
			break
		}
	}
	return first, nil
}

func (t *trial) runStage(ctx context.Context, s stage) (*difftest.Report, error) {
	s.target.Known = t.decisions.known(t.result.Target, t.details.Call, s.how, t.earlier)
	s.target.KnownToHang = slices.ContainsFunc(t.found, func(f findings.Finding) bool { return f.Kind == string(difftest.Hang) })
	label := t.result.Name
	if len(t.stages) > 1 {
		label += ", " + s.name
	}
	report, err := difftest.Run(ctx, s.target, difftest.Options{
		Cases: s.cases, Seed: t.request.Seed, Jobs: t.request.Jobs, Timeout: t.config.timeout(), Budget: s.budget,
		Progress: func(done int) { t.request.Observer.Testing(label, done, s.cases) },
	})
	if err == nil {
		t.takeIn(s, report)
	}
	return report, err
}

func (t *trial) addRunProblem(problem difftest.Problem) {
	t.result.Problems, t.runProblems = append(t.result.Problems, problem), append(t.runProblems, problem)
}

func (t *trial) takeIn(s stage, report *difftest.Report) {
	if len(t.stages) > 1 || s.target.IsSearch {
		t.result.Stages = append(t.result.Stages, StageResult{s.name, report.Counts.Distinct})
	}
	for _, problem := range report.Problems {
		problem.Subject = cmp.Or(t.result.Model, t.result.Name)
		t.addRunProblem(problem)
	}
	t.result.Notes, t.fixed = append(t.result.Notes, report.Notes...), append(t.fixed, report.Fixed...)
	earlier := len(t.found)
	for _, found := range report.Findings {
		f := findings.Finding{
			ID: found.ID, Target: t.result.Target, Kind: string(found.Kind), Cause: found.Cause,
			Input: found.Input, Original: found.Original, Count: found.Count, Open: true, Details: t.details,
		}
		f.Stage, f.Expected, f.Observed, f.Aspect, f.IsMinor = s.how, found.Model, found.CPython, found.Aspect, found.IsMinor
		// A crash, a hang or a leak that needs nothing of this stage is one that an earlier stage may have met too.
		needsNothing := f.Aspect == 0 && (f.Sequence || !f.FailAllocations && !strings.Contains(f.Expression(), "hostile("))
		i := slices.IndexFunc(t.found[:earlier], func(old findings.Finding) bool { return old.Cause == f.Cause && (needsNothing || f.IsMinor) })
		if i < 0 {
			t.found = append(t.found, f)
		} else if t.found[i].ID == "" && f.ID != "" {
			t.found[i] = f
		}
	}
}

// finish concludes, stores what came of the trial, and writes the records that are due.
func (t *trial) finish(ctx context.Context) error {
	for i := range t.found {
		f := &t.found[i]
		f.ID = cmp.Or(f.ID, f.NewID())
		t.met[f.ID] = true
		t.result.Findings = append(t.result.Findings, t.decisions.view(f))
		t.isFailed = t.isFailed || !slices.Contains(t.refuted, f.ID)
	}
	t.result.conclude(t.isFailed)
	stored := t.result.stored(time.Since(t.start))
	stored.Findings, stored.Fixed, stored.Draw, stored.Corpus = t.found, t.closable(), t.draw, t.corpus
	for _, gather := range t.evidence {
		// What was cut short says nothing, unless it has found a fault.
		if e := gather(); e.Python != "" && (ctx.Err() == nil || e.Verdict == string(Fail)) {
			stored.Evidence = append(stored.Evidence, e)
		}
	}
	closed, err := t.store.Save(context.WithoutCancel(ctx), t.id, stored)
	if t.result.Closed = append(t.result.Closed, closed...); err != nil || ctx.Err() != nil {
		return err
	}
	return t.confirmAutomatically(ctx)
}

// closable returns those of the fixed findings that are this trial's to close.
// Another file may hold a model of the same name that is still wrong.
func (t *trial) closable() (ids []string) {
	for _, f := range t.earlier {
		if slices.Contains(t.fixed, f.ID) && !t.met[f.ID] && (f.File == t.details.File || !t.stillAttaches(f.File, f.Name)) {
			ids = append(ids, f.ID)
		}
	}
	return ids
}
