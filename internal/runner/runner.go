// Package runner is what `run`, `audit` and `hunt` do. Each chooses what to test, such as the models in a file. For
// each of those in turn, it loads what earlier trials left in the workspace, calls trial.Run, stores the result, and
// tells an observer, which prints it.
package runner

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/hunt"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Observer follows a command. Building may be called from several goroutines at once.
type Observer interface {
	Building(what string)
	// Testing says that this many inputs of a target have been answered, of total. A total of 0 says that the step of
	// an audit which name describes has begun.
	Testing(name string, done, total int)
	Tested(report *trial.Report)
}

// Request says what a command tests, and how.
type Request struct {
	// Args are names and files. None stands for every model.
	Args []string
	// Effort says how hard to test. If its Cases is 0, the workspace's configured number is used.
	trial.Effort
	// Version is leandiff's own.
	Version  string
	Observer Observer
	// AssumesOpen has an audit take open statements as proven, and store nothing.
	AssumesOpen bool

	// isAudit is set by Audit.
	isAudit bool
}

// Job returns the job that tests one subject as the request asks. Its Past is empty until LoadPast fills it in.
func (r Request) Job(w *workspace.Workspace, subject trial.Subject) trial.Job {
	job := trial.Job{Subject: subject, Effort: r.Effort, Limits: w.Config.Limits}
	job.Cases = cmp.Or(job.Cases, w.Config.Cases)
	job.IsStrict = r.IsStrictIn(w)
	return job
}

// IsStrictIn reports whether the request or the configuration makes any gap a concern.
func (r Request) IsStrictIn(w *workspace.Workspace) bool { return r.IsStrict || w.Config.IsStrict }

// Tools returns the tools with which a trial starts real Lean and CPython. They tell the request's observer of their
// progress. The argument lean is passed on to trial.NewTools.
func (r Request) Tools(w *workspace.Workspace, lean *bridge.Bridge) trial.Tools {
	tools := trial.NewTools(w, lean, r.Version)
	tools.Progress = r.Observer.Testing
	return tools
}

// Lean returns the bridge that builds models as the request needs them.
func (r Request) Lean(ctx context.Context, w *workspace.Workspace) (*bridge.Bridge, error) {
	return w.Lean(ctx, bridge.Config{Mutants: r.Mutants, Building: r.Observer.Building})
}

// Result is the document of `run`, `audit` and `hunt`.
type Result struct {
	Seed    uint64          `json:"seed"`
	Lean    string          `json:"lean"`
	Targets []*trial.Report `json:"targets"`
	// Warnings name the records and dismissals that could not be read. Those of each target follow, after its name.
	Warnings    []string `json:"warnings,omitempty"`
	Interrupted bool     `json:"interrupted,omitempty"`
}

// OwnWarnings returns those that are no target's.
func (r *Result) OwnWarnings() []string {
	var ofTargets []string
	for _, target := range r.Targets {
		ofTargets = append(ofTargets, warningsOf(target)...)
	}
	isOfTarget := func(warning string) bool { return slices.Contains(ofTargets, warning) }
	return slices.DeleteFunc(slices.Clone(r.Warnings), isOfTarget)
}

// warningsOf returns a target's, as the document has them.
func warningsOf(target *trial.Report) (warnings []string) {
	for _, warning := range target.Warnings {
		warnings = append(warnings, target.Name+": "+warning)
	}
	return warnings
}

// Verdict returns the gravest of the targets'.
func (r *Result) Verdict() trial.Verdict { return trial.Gravest(r.Targets) }

// Run tests models against CPython. If ctx ends, it stores and returns what it has found so far, as do Audit, Hunt
// and Script.
func Run(ctx context.Context, w *workspace.Workspace, request Request) (*Result, error) {
	lean, choices, err := Choose(ctx, w, request, false)
	if err != nil {
		return nil, err
	}
	return WithSeries(ctx, w, request, lean, func(s *Series) error {
		return s.eachChoice(ctx, choices, func(model *bridge.Model) (trial.Subject, error) {
			return trial.OfModel(model), nil
		})
	})
}

// Audit checks the proofs about models.
func Audit(ctx context.Context, w *workspace.Workspace, request Request) (*Result, error) {
	counterexamples, err := decision.ReadCounterexamples(w)
	if err != nil {
		return nil, err
	}
	proofFiles, err := w.ProofFiles(request.Args...)
	if err != nil {
		return nil, err
	}
	request.Observer.Testing("finding the models to audit", 0, 0)
	lean, choices, err := Choose(ctx, w, request, true)
	if err != nil {
		return nil, err
	}
	index := lean.Index(ctx, proofFiles)
	index.AssumesOpen = request.AssumesOpen
	request.isAudit = true
	return WithSeries(ctx, w, request, lean, func(s *Series) error {
		s.Counterexamples = counterexamples
		err := s.eachChoice(ctx, choices, func(model *bridge.Model) (trial.Subject, error) {
			request.Observer.Testing(model.Callable+": building its statements", 0, 0)
			proofs, err := index.Proofs(ctx, model)
			if err != nil {
				return trial.OfModel(model), err
			}
			return trial.OfProofs(proofs), nil
		})
		if err != nil {
			return err
		}
		return s.failOrphans(ctx, choices)
	})
}

// Hunt looks for faults in a callable or an object, with no model.
func Hunt(ctx context.Context, w *workspace.Workspace, request Request, spec hunt.Spec) (*Result, error) {
	return testOne(ctx, w, request, trial.Subject{Hunt: &spec})
}

// Script tests a JSON-lines driver on the cases of a differential script.
func Script(ctx context.Context, w *workspace.Workspace, request Request, file, driver string) (*Result, error) {
	path, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	name, err := filepath.Rel(w.Root, path)
	if err != nil {
		return nil, err
	}
	script := &trial.Script{File: file, Driver: driver, Name: name, MayAddCases: request.Cases == 0}
	return testOne(ctx, w, request, trial.Subject{Script: script})
}

func testOne(ctx context.Context, w *workspace.Workspace, request Request, subject trial.Subject) (*Result, error) {
	return WithSeries(ctx, w, request, nil, func(s *Series) error {
		_, err := s.Test(ctx, subject)
		return err
	})
}

// Choose builds the models that a request names. In an audit, a file names those that its properties speak of too.
func Choose(
	ctx context.Context, w *workspace.Workspace, request Request, isAudit bool,
) (*bridge.Bridge, []workspace.Choice, error) {
	lean, err := request.Lean(ctx, w)
	if err != nil {
		return nil, nil, err
	}
	// A missing interpreter is told once, and before any build.
	if _, err := w.FindPython(""); err != nil {
		return nil, nil, err
	}
	selection := workspace.Selection{Args: request.Args, WithSubjects: isAudit, Jobs: request.Jobs}
	choices, err := w.Choose(ctx, lean, selection)
	return lean, choices, err
}

// eachChoice does one trial for each model that was built. Build errors go to the observer first, so that the user
// need not wait for them. The result has all the reports in the order of the choices, and not in the order of telling.
func (s *Series) eachChoice(
	ctx context.Context, choices []workspace.Choice, subjectOf func(*bridge.Model) (trial.Subject, error),
) error {
	reports := make([]*trial.Report, len(choices))
	defer func() {
		s.result.Targets = slices.DeleteFunc(reports, func(r *trial.Report) bool { return r == nil })
	}()
	for i, choice := range choices {
		if choice.Err != nil {
			reports[i] = s.tell(unbuilt(choice))
		}
	}
	for i, choice := range choices {
		if choice.Err != nil || ctx.Err() != nil {
			continue
		}
		subject, err := subjectOf(choice.Model)
		if errors.Is(err, context.Canceled) {
			return err
		}
		if err != nil {
			reports[i] = s.tell(trial.Untested(subject, err))
			continue
		}
		if reports[i], err = s.Test(ctx, subject); err != nil {
			return err
		}
	}
	return nil
}

func unbuilt(choice workspace.Choice) *trial.Report {
	report := trial.Untested(trial.Subject{}, choice.Err)
	report.File = choice.File
	if !workspace.IsLeanFile(choice.Arg) {
		report.Name = choice.Arg
	}
	return report
}

// failOrphans tests the counterexamples whose model is gone from the workspace, or from what the request names.
func (s *Series) failOrphans(ctx context.Context, choices []workspace.Choice) error {
	// A file that does not build may hold any model.
	if slices.ContainsFunc(choices, func(c workspace.Choice) bool { return c.Err != nil }) {
		return nil
	}
	for _, kept := range s.Counterexamples {
		if ctx.Err() != nil || s.Decisions.IsDismissed(kept.ID) || !s.isOrphan(kept, choices) {
			continue
		}
		if _, err := s.Test(ctx, trial.Subject{Orphan: kept}); err != nil {
			return err
		}
	}
	return nil
}

// isOrphan reports whether the request names a counterexample, and none of the chosen models answers for it.
func (s *Series) isOrphan(kept *findings.Decision, choices []workspace.Choice) bool {
	hasNamesake := false
	for _, choice := range choices {
		isNamesake := choice.Model.Name == kept.Origin.Model
		if choice.Model.Callable == kept.Origin.Name && (isNamesake || decision.HasLostModel(s.w, kept)) {
			return false
		}
		hasNamesake = hasNamesake || isNamesake
	}
	namesIt := func(arg string) bool {
		return s.w.Resolve(arg) == s.w.Absolute(kept.File) || arg == kept.Origin.Name && !hasNamesake
	}
	return len(s.request.Args) == 0 || slices.ContainsFunc(s.request.Args, namesIt)
}
