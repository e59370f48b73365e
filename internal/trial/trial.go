// Package trial tests one target, and gives the verdict. Nothing else in leandiff does.
//
// Run takes a Job and returns a Result. It opens no database and writes nothing in the workspace: what earlier trials
// left comes in as the job's Past, and what this one leaves goes out as rows and files. So a trial may be repeated, cut
// short, or sent to another machine as JSON. Every command that tests something does the same five things:
//
//	choose models → load the past → trial.Run → commit the result → print the report
//
// A trial has one of five subjects, each in a file of its own: a model (model.go), an audit (audit.go), a hunt
// (hunt.go), a script (script.go), or a counterexample whose model is gone (counterexample.go). Each starts its sides,
// plans its stages and runs them (stages.go). All then end alike: a verdict (verdict.go), evidence for the ledger
// (evidence.go), and a record for each finding that puts the fault on CPython (record.go).
package trial

import (
	"context"
	"errors"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/citation"
	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/internal/workspace"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// Result is what came of a job.
type Result struct {
	Report *Report
	// Rows are for the database. They are nil if the verdict is an error.
	Rows *findings.Result
	// Files has new records and counterexamples, by their paths from the root. Confirmed has the ids of the records.
	Files     map[string][]byte
	Confirmed []string
	// FirstFailure is the number of the first stage's first input that failed, from 1, or else 0.
	FirstFailure int
}

// trial is the state of one call of Run.
type trial struct {
	Job
	tools  Tools
	start  time.Time
	result *Result
	report *Report
	// closers end the sides that it has started.
	closers []func()
	// watch gathers the lines that inputs reach. It is nil unless the subject is a model or a hunt.
	watch *watch.Watch
	// unrun has the model's citations of functions that no input ran. checkCitations sets it.
	unrun []citation.Citation

	// details are what all its findings have in common. Its subject sets them before the first stage.
	details findings.Details
	// found has the findings so far, and fixed the ids of earlier ones that no longer fail. Stages and audits add to
	// both.
	found []findings.Finding
	fixed []string
	// refuted has the ids of the counterexamples to statements that the user has refuted. They are no failure.
	refuted  []string
	problems []problem
	// isDoubted is set if the model's code may not be its definition, or if a proof is unsound.
	isDoubted bool
	// failedAllocations is set by a stage that has failed them.
	failedAllocations bool
	// needsNoMutants is set by an audit that has a proof that no mutant could meet the statements.
	needsNoMutants bool
	// corpus is for the next trial to start from. The first stage sets it.
	corpus []value.Input
	// attested lists the evidence to store for the ledger. The subject adds each entry, and rows gives it its verdict.
	attested []attestation
}

// Run tests one target. What goes wrong in that, a panic too, is a result with the verdict Error.
//
// If ctx ends, the result has what was found so far. Run's own error is for a trial that has nothing to tell: one that
// was interrupted before its first input, or whose script cannot be started.
func Run(ctx context.Context, tools Tools, job Job) (*Result, error) {
	t := &trial{Job: job, tools: tools, start: time.Now(), report: newReport(job.Subject)}
	t.result = &Result{Report: t.report, Files: map[string][]byte{}}
	t.details = findings.Details{Timeout: job.Limits.Timeout(), Memory: job.Limits.Memory()}

	err := t.run(ctx)
	t.report.Seconds = time.Since(t.start).Round(time.Millisecond).Seconds()
	if errors.Is(err, context.Canceled) || errors.As(err, &scriptError{}) {
		return nil, err
	}
	if err != nil {
		// A counterexample stays among the files, so that an error cannot make it forgotten.
		t.result.Rows = nil
		t.report.SetError(err)
	}
	return t.result, nil
}

func (t *trial) run(ctx context.Context) (err error) {
	defer panics.Recover(&err)
	if err := t.testSubject(ctx); err != nil {
		return err
	}
	t.conclude()
	t.result.Rows = t.rows(ctx)
	if ctx.Err() != nil || t.SkipsRecords {
		return nil
	}
	return t.addRecords(ctx)
}

func (t *trial) testSubject(ctx context.Context) error {
	defer t.closeSides()
	if t.Evidence != nil {
		t.attested = append(t.attested, attestation{label: *t.Evidence})
	}
	switch subject := t.Subject; {
	case subject.Audit != nil:
		return t.audit(ctx)
	case subject.Model != nil:
		return t.runModel(ctx)
	case subject.Hunt != nil:
		return t.hunt(ctx)
	case subject.Script != nil:
		return t.runScript(ctx)
	case subject.Orphan != nil:
		return t.failOrphan(ctx)
	}
	return errors.New("the job has no subject\n  run the same leandiff on every machine")
}

// step says what the trial does next.
func (t *trial) step(what string) { t.tools.Progress(t.report.Name+": "+what, 0, 0) }

// startPython starts an interpreter that lasts as long as the trial.
func (t *trial) startPython(ctx context.Context, config oracle.Config) (*stage.Python, error) {
	config.Memory = t.Limits.Memory()
	if model := t.Subject.Model; model != nil && config.Folders == nil {
		config.Folders = workspace.Beside(model.File)
	}
	python, err := t.tools.Sides.StartPython(ctx, config)
	if err != nil {
		return nil, err
	}
	t.closers = append(t.closers, python.Close)
	return python, nil
}

func (t *trial) closeSides() {
	for _, closeSide := range t.closers {
		closeSide()
	}
}

// rows returns what the database keeps of a trial that has its verdict.
func (t *trial) rows(ctx context.Context) *findings.Result {
	r := t.report
	rows := &findings.Result{
		Target: r.Target, File: r.File, Role: r.Role, Verdict: string(r.Verdict),
		PythonVersion: r.Python.Version, PythonBuild: r.Python.Build,
		Distinct: r.Distinct, Elapsed: time.Since(t.start), Seeds: r.Seeds, Counts: r.Counts, Problems: r.Problems,
		Findings: t.found, Corpus: t.corpus, Draw: t.Past.Draw,
	}
	for _, a := range t.attested {
		e := t.evidenceOf(a)
		// What was cut short says nothing, unless it has found a fault.
		isWhole := ctx.Err() == nil || e.Verdict == string(Fail)
		if e.Python != "" && isWhole {
			rows.Evidence = append(rows.Evidence, e)
		}
	}
	for _, f := range t.closable() {
		rows.Fixed = append(rows.Fixed, f.ID)
		if f.Open {
			r.Closed = append(r.Closed, f.ID)
		}
	}
	return rows
}
