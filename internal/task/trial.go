package task

// This file tests submitted code against CPython. trial.Run gives the verdict, as it does for `leandiff run`.

import (
	"context"
	"errors"
	"fmt"

	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
)

// GradeResult is the document of `task grade`.
type GradeResult struct {
	*Grade
	Seed uint64 `json:"seed"`
	// Targets has the trial of each model's submitted code.
	Targets []*trial.Report `json:"targets"`
}

// GradeSubmission scores what is in a task's holes. Python is the --python flag. It does not read the current
// workspace, since that may be the submission.
func GradeSubmission(ctx context.Context, python string, request Request) (*GradeResult, error) {
	bare, err := workspace.Bare("", python)
	if err != nil {
		return nil, err
	}
	result := &GradeResult{Seed: request.Run.Seed, Targets: []*trial.Report{}}
	run := func(submitted, reference Attached) (Standing, string, error) {
		ofReference, err := request.runTrial(ctx, python, reference, func(*trial.Job) {})
		if err != nil {
			return "", "", err
		}
		ofSubmitted, err := request.runTrial(ctx, python, submitted, func(job *trial.Job) {
			// Code that lacks a case has no branch and no constant that would lead to it. The reference has both.
			job.Past.Corpus = ofReference.Rows.Corpus
			job.Subject.Model.Constants = reference.Model.Constants
		})
		if failure, ok := errors.AsType[trialError](err); ok && len(submitted.Model.Callees) > 0 {
			// The reference has just run, so this comes of what the submitted code asks of a callee.
			return Refused, string(failure), nil
		}
		if err != nil {
			return "", "", err
		}
		result.Targets = append(result.Targets, ofSubmitted.Report)
		standing, reason := standingAfterTrial(ofSubmitted.Report, ofReference.Report)
		return standing, reason, nil
	}
	result.Grade, err = Judge(ctx, GradeRequest{
		Dir: request.Dir, Reference: request.reference(), Lean: request.lean(ctx, bare), Run: run,
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// trialError is the message of a trial whose verdict is an error.
type trialError string

func (e trialError) Error() string { return string(e) }

// runTrial runs a model under the task's own limits, once guide has added what steers its inputs. It returns an error
// for a trial that ends in one, or is interrupted.
func (r Request) runTrial(
	ctx context.Context, python string, model Attached, guide func(*trial.Job),
) (*trial.Result, error) {
	w, err := workspace.OpenAt(model.Root, python)
	if err != nil {
		return nil, err
	}
	w.Python = python // A task does not choose the interpreter.
	job := r.Run.Job(w, trial.OfModel(model.Model))
	job.SkipsRecords = true
	job.IsStrict = false // A gap is the task's, and no fault of the submission.
	guide(&job)
	result, err := trial.Run(ctx, r.Run.Tools(w, nil), job)
	if err != nil {
		return nil, err
	}
	if result.Report.Verdict == trial.Error {
		return nil, trialError(result.Report.Error)
	}
	return result, ctx.Err()
}

// maxSkipRatio is how many times as often as the reference submitted code may give no answer, or no message. The two
// trials do not have the same inputs, so honest code needs some room.
const maxSkipRatio = 2

// standingAfterTrial turns the verdict on submitted code into its standing, with the reason for any but Agrees.
//
// Only a pass can agree. It may still be doubtful, because code could give up on just the inputs, or the messages, that
// it would get wrong. That takes the reference's trial to tell.
func standingAfterTrial(submitted, reference *trial.Report) (Standing, string) {
	if submitted.Verdict != trial.Pass {
		return standingWithoutPass(submitted)
	}
	givesUp := submitted.Limited > maxSkipRatio*reference.Limited
	predictsUndefined := submitted.Undefined > maxSkipRatio*reference.Undefined
	if givesUp || predictsUndefined {
		return Doubtful, fmt.Sprintf("it gives no answer for %d inputs, and the reference for %d",
			submitted.Limited+submitted.Undefined, reference.Limited+reference.Undefined)
	}
	if submitted.Unchecked > maxSkipRatio*reference.Unchecked {
		return Doubtful, fmt.Sprintf("it gives no message for %d exceptions, and the reference for %d",
			submitted.Unchecked, reference.Unchecked)
	}
	return Agrees, ""
}

// standingWithoutPass is Diverges if a finding puts the fault on the code, and else Doubtful.
func standingWithoutPass(report *trial.Report) (Standing, string) {
	for _, f := range report.Findings {
		if f.SuspectsModel() {
			return Diverges, fmt.Sprintf("%s\nCPython  %s\ncode     %s", f.Call, f.Observed, f.Expected)
		}
	}
	switch {
	case len(report.Findings) > 0:
		f := report.Findings[0]
		return Doubtful, fmt.Sprintf("CPython has a %s on %s", f.Kind, f.Call)
	case len(report.Problems) > 0:
		return Doubtful, report.Problems[0].Witness
	}
	return Doubtful, "its trial did not pass"
}
