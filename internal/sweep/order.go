package sweep

// A unit of work goes to a pool as an order, and comes back as a reply. Both are JSON, so this machine's own pool and
// a Temporal worker are interchangeable.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// order is a unit with all that it needs but the sources. One field is set.
type order struct {
	// Job is for a run, an audit or a hunt.
	Job *trial.Job
	// Build is a file to outline, from the root.
	Build string
	// Recheck is a record whose reproducer is to be run.
	Recheck *records.Recheck
}

// reply is what came of an order. Nothing of it has been stored or written.
type reply struct {
	// Error, unless empty, says why it could not be done.
	Error   string
	Seconds float64
	Outline *bridge.Outline
	// These are as in a trial.Result.
	Rows      findings.Result
	Files     map[string][]byte
	Confirmed []string
}

// orderOf returns a unit as bytes for perform.
func orderOf(ctx context.Context, u *survey.Unit, seed uint64, jobs int) ([]byte, error) {
	switch u.Kind {
	case survey.Build:
		return json.Marshal(order{Build: u.File})
	case evidence.Record:
		return json.Marshal(order{Recheck: u.Recheck})
	}
	job, err := u.Job(ctx, seed, jobs)
	if err != nil {
		return nil, err
	}
	job.Past.Decisions = decision.Set{
		Records:    bearingOn(job, job.Past.Decisions.Records),
		Dismissals: bearingOn(job, job.Past.Decisions.Dismissals),
	}
	return json.Marshal(order{Job: job})
}

// bearingOn returns the decisions that a job may need. A workspace may have thousands, too many to send with each.
func bearingOn(job *trial.Job, all []*findings.Decision) []*findings.Decision {
	name := job.Subject.Target().Name
	var needed []*findings.Decision
	for _, d := range all {
		isOfCallable := slices.ContainsFunc(d.Origins(), func(origin findings.Link) bool { return origin.Name == name })
		isOfFinding := slices.ContainsFunc(job.Past.Findings, func(f findings.Finding) bool { return f.ID == d.ID })
		isOfCounterexample := decision.WithID(job.Past.Counterexamples, d.ID) != nil
		if isOfCallable || isOfFinding || isOfCounterexample {
			needed = append(needed, d)
		}
	}
	return needed
}

// perform carries out an order on a workspace's sources, and returns the reply as bytes. It stores nothing and writes
// nothing there, so it may be repeated, or cut short, on any machine.
func perform(ctx context.Context, w *workspace.Workspace, request runner.Request, payload []byte) ([]byte, error) {
	var o order
	if err := json.Unmarshal(payload, &o); err != nil {
		return nil, err
	}
	start := time.Now()
	r, err := o.perform(ctx, w, request)
	if ctx.Err() != nil {
		return nil, ctx.Err() // What was cut short is no reply, and the unit is done again.
	}
	if err != nil {
		r = reply{Error: strings.TrimSpace(err.Error())}
	}
	r.Seconds = secondsSince(start)
	return json.Marshal(r)
}

func (o order) perform(ctx context.Context, w *workspace.Workspace, request runner.Request) (_ reply, err error) {
	defer panics.Recover(&err)
	switch {
	case o.Job != nil:
		return runTrial(ctx, w, request, *o.Job)
	case o.Recheck != nil:
		checked, err := o.Recheck.Run(ctx, w)
		return reply{Rows: findings.Result{Evidence: []findings.Evidence{checked}}}, err
	}
	lean, err := request.Lean(ctx, w)
	if err != nil {
		return reply{}, err
	}
	outline, err := lean.Outline(ctx, w.Absolute(o.Build))
	return reply{Outline: outline}, err
}

func runTrial(ctx context.Context, w *workspace.Workspace, request runner.Request, job trial.Job) (_ reply, err error) {
	var lean *bridge.Bridge
	if job.Subject.Model != nil {
		if lean, err = request.Lean(ctx, w); err != nil {
			return reply{}, err
		}
	}
	result, err := trial.Run(ctx, request.Tools(w, lean), job)
	if err != nil {
		return reply{}, err
	}
	report := result.Report
	switch {
	case report.Verdict != trial.Error:
		return reply{Rows: *result.Rows, Files: result.Files, Confirmed: result.Confirmed}, nil
	case job.Subject.Hunt != nil:
		// The message speaks of the flags of `leandiff hunt`, so the reader must be told where this hunt came from.
		return reply{}, fmt.Errorf("%s: [[hunt]] of %s: %s", workspace.ConfigName, report.Name, report.Error)
	default:
		return reply{}, errors.New(report.Error)
	}
}

// readReply reads what perform returned. One that is malformed becomes an error of its unit.
func readReply(text []byte) *reply {
	r := &reply{}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // A seed has more bits than a float.
	err := decoder.Decode(r)
	for name := range r.Files {
		if !workspace.IsTrialFile(name) {
			err = fmt.Errorf("it has a file %q", name)
		}
	}
	if err != nil {
		const remedy = "run the same leandiff on every machine"
		return &reply{Error: fmt.Sprintf("a worker's result cannot be read: %v\n  %s", err, remedy)}
	}
	return r
}
