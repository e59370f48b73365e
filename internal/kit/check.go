package kit

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
)

const (
	// seed is fixed, so that a check gives the same result each time.
	seed = 1
	// exampleFile is the name of every example, so that one takes the place of the one before it.
	exampleFile = "Example.lean"
)

// Observer follows a check.
type Observer interface {
	Building(what string)
	Testing(name string, done, total int)
	Checked(result *Checked)
}

// CheckRequest says what `kit check` checks, and how.
type CheckRequest struct {
	// Names are ids, or names that are covered. None stands for every procedure.
	Names []string
	Jobs  int
	// Version is leandiff's own.
	Version  string
	Observer Observer
}

// CheckResult is the outcome of `kit check`. Its JSON, like that of its parts, is part of the contract.
type CheckResult struct {
	// Verdict is the gravest of the procedures'.
	Verdict trial.Verdict `json:"verdict"`
	Seed    uint64        `json:"seed"`
	// Caught counts the defective examples that gave what they must, and Passed the clean ones.
	Caught     int        `json:"caught"`
	Passed     int        `json:"passed"`
	Procedures []*Checked `json:"procedures"`
}

// Checked is what came of a procedure's examples.
type Checked struct {
	ID      string `json:"id"`
	Version int    `json:"version"`
	Command string `json:"command"`
	// Verdict is pass if both gave what they must, error if one could not be run, and otherwise fail.
	Verdict   trial.Verdict `json:"verdict"`
	Seconds   float64       `json:"seconds"`
	Defective *Example      `json:"defective"`
	Clean     *Example      `json:"clean"`
}

// Example is what came of one example.
type Example struct {
	Expected Expectation   `json:"expected"`
	OK       bool          `json:"ok"`
	Verdict  trial.Verdict `json:"verdict"`
	// Reasons are its findings and problems.
	Reasons []Reason `json:"reasons"`
	Error   string   `json:"error,omitempty"`
}

// Reason is a finding or a problem, in short.
type Reason struct {
	Procedure string `json:"procedure"`
	Witness   string `json:"witness"`
}

// Check runs the examples of procedures with a workspace's interpreter, and writes nothing in that workspace.
// If it is stopped, it returns what it has with the error.
func (k Kit) Check(ctx context.Context, w *workspace.Workspace, request CheckRequest) (*CheckResult, error) {
	chosen, err := k.choose(request.Names)
	if err != nil {
		return nil, err
	}
	result := &CheckResult{Verdict: trial.Pass, Seed: seed, Procedures: []*Checked{}}
	for _, p := range chosen {
		checked, err := checker{p, w, request}.check(ctx)
		if err != nil {
			result.Verdict = trial.Error
			return result, err
		}
		result.add(checked)
		request.Observer.Checked(checked)
	}
	return result, nil
}

func (k Kit) choose(names []string) (chosen Kit, err error) {
	if len(names) == 0 {
		return k, nil
	}
	for _, name := range names {
		p, err := k.Find(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, p) {
			chosen = append(chosen, p)
		}
	}
	return chosen, nil
}

func (r *CheckResult) add(c *Checked) {
	r.Procedures = append(r.Procedures, c)
	if c.Defective.OK {
		r.Caught++
	}
	if c.Clean.OK {
		r.Passed++
	}
	if c.Verdict != trial.Pass && r.Verdict != trial.Error {
		r.Verdict = c.Verdict
	}
}

// checker checks one procedure. As its runs' observer, it passes on their progress and not their results.
type checker struct {
	*Procedure
	// home is the user's workspace, of which only the interpreter is used.
	home    *workspace.Workspace
	request CheckRequest
}

func (c checker) Building(what string) {
	if !strings.Contains(what, exampleFile) {
		c.request.Observer.Building(what)
	}
}

func (c checker) Testing(name string, done, total int) {
	// The steps of the examples' audits would bury the lines that say how each procedure did.
	if total > 0 {
		c.request.Observer.Testing(c.ID+": "+name, done, total)
	}
}

func (checker) Tested(*trial.Report) {}

func (c checker) check(ctx context.Context) (checked *Checked, err error) {
	start := time.Now()
	checked = &Checked{ID: c.ID, Version: c.Version, Command: c.Command}
	if checked.Defective, err = c.try(ctx, defective, c.Defective); err != nil {
		return nil, err
	}
	if checked.Clean, err = c.try(ctx, clean, Expectation{Verdict: trial.Pass}); err != nil {
		return nil, err
	}
	checked.Verdict = verdictOf(checked.Defective, checked.Clean)
	checked.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	return checked, nil
}

func verdictOf(defective, clean *Example) trial.Verdict {
	switch {
	case defective.Verdict == trial.Error || clean.Verdict == trial.Error:
		return trial.Error
	case !defective.OK || !clean.OK:
		return trial.Fail
	}
	return trial.Pass
}

// try runs a section's example in a fresh directory, after that of the section Before if there is one.
func (c checker) try(ctx context.Context, section string, expected Expectation) (*Example, error) {
	dir, err := os.MkdirTemp("", "leandiff-kit-")
	if err != nil {
		return nil, fmt.Errorf("%w\n  set TMPDIR to a directory that can be written", err)
	}
	defer os.RemoveAll(dir)
	var result *runner.Result
	for _, name := range []string{before, section} {
		if c.examples[name] == "" {
			continue
		}
		if result, err = c.run(ctx, dir, c.examples[name]); err != nil {
			return nil, err
		}
		if result.Verdict() == trial.Error {
			break
		}
	}
	return c.judge(result, expected), nil
}

func (c checker) run(ctx context.Context, dir, source string) (*runner.Result, error) {
	path, err := filepath.Abs(filepath.Join(dir, exampleFile))
	if err == nil {
		err = os.WriteFile(path, []byte(source), 0o644)
	}
	if err != nil {
		return nil, err
	}
	w, err := workspace.Bare(filepath.Dir(path), c.home.Python)
	if err != nil {
		return nil, err
	}
	act := runner.Run
	if c.isAudit {
		act = runner.Audit
	}
	effort := trial.Effort{Seed: seed, Jobs: c.request.Jobs, FailAllocations: c.failsAllocations, IsStrict: c.isStrict}
	request := runner.Request{Args: []string{path}, Effort: effort, Version: c.request.Version, Observer: c}
	result, err := act(ctx, w, request)
	return result, cmp.Or(ctx.Err(), err)
}

var examplePath = regexp.MustCompile(`\S*\b` + regexp.QuoteMeta(exampleFile))

// judge says whether an example gave what it must.
func (p *Procedure) judge(result *runner.Result, expected Expectation) *Example {
	// The example's file is gone, and its lines are those of the procedure's.
	located := func(text string) string { return examplePath.ReplaceAllLiteralString(text, cmp.Or(p.File, p.ID+".md")) }
	e := &Example{Expected: expected, Verdict: result.Verdict(), Reasons: []Reason{}}
	for _, t := range result.Targets {
		e.Error = cmp.Or(e.Error, located(t.Error))
		for _, f := range t.Findings {
			e.Reasons = append(e.Reasons, Reason{f.Procedure, f.Kind + " at " + f.Call})
		}
		for _, problem := range t.Problems {
			e.Reasons = append(e.Reasons, Reason{problem.Procedure, located(problem.Witness)})
		}
	}
	isExpected := func(r Reason) bool { return r.Procedure == expected.Procedure }
	hasReason := expected.Procedure == "" || slices.ContainsFunc(e.Reasons, isExpected)
	e.OK = e.Verdict == expected.Verdict && hasReason
	return e
}
