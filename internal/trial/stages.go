package trial

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/trace"
)

// runStages runs stages in turn, and returns what the first one found. It also hands that to afterFirst, unless that is
// nil, before the second stage begins.
func (t *trial) runStages(
	ctx context.Context, stages []stage.Stage, afterFirst func(*difftest.Report),
) (*difftest.Report, error) {
	var first *difftest.Report
	// spare is what the stages so far have left of their budgets. The next one may use it.
	var spare time.Duration
	for _, s := range stages {
		if s.Budget > 0 {
			s.Budget += spare
		}
		start := time.Now()
		report, err := t.runStage(ctx, s, len(stages) > 1)
		if err != nil {
			return nil, err
		}
		spare = max(s.Budget-time.Since(start), 0)
		if first == nil {
			first = report
			t.takeCounts(first)
			if afterFirst != nil {
				afterFirst(first)
			}
		}
		if report.Interrupted {
			// A repeat of this seed must start from the same corpus as this trial did.
			t.corpus = nil
			break
		}
	}
	return first, nil
}

func (t *trial) takeCounts(first *difftest.Report) {
	t.report.Counts = first.Counts
	t.report.Seeds = first.Seeds
	t.report.Exhausted = first.Exhausted
	t.result.FirstFailure = first.FirstFailure
	t.corpus = first.Corpus
}

// runStage runs one stage, and takes in its findings and problems. One of several is shown by its name.
func (t *trial) runStage(ctx context.Context, s stage.Stage, isOneOfSeveral bool) (*difftest.Report, error) {
	scope := decision.Scope{Target: t.report.Target, Call: t.details.Call, Stage: s.How}
	s.Target.Known = t.Past.Decisions.Known(scope, t.Past.Findings)
	s.Target.KnownToHang = slices.ContainsFunc(t.found, func(f findings.Finding) bool {
		return f.Kind == string(difftest.Hang)
	})
	label := t.report.Name
	if isOneOfSeveral {
		label += ", " + s.Name
	}
	report, err := difftest.Run(ctx, s.Target, difftest.Options{
		Cases: s.Cases, Seed: t.Seed, Jobs: t.Jobs, Timeout: t.Limits.Timeout(), Budget: s.Budget, Blind: t.Blind,
		Progress: func(done int) { t.tools.Progress(label, done, s.Cases) },
	})
	if err != nil {
		return nil, err
	}
	t.failedAllocations = t.failedAllocations || s.How.FailAllocations
	if isOneOfSeveral {
		t.report.Stages = append(t.report.Stages, StageReport{Name: s.Name, Distinct: report.Counts.Distinct})
	}
	for _, p := range report.Problems {
		p.Subject = cmp.Or(t.report.Model, t.report.Name)
		t.problems = append(t.problems, problem{Problem: p})
	}
	t.report.Notes = append(t.report.Notes, report.Notes...)
	t.fixed = append(t.fixed, report.Fixed...)
	t.addFindings(s.How, report.Findings)
	t.contrast(ctx, s, report)
	return report, nil
}

// addFindings adds those of a stage, unless an earlier stage has met their cause.
func (t *trial) addFindings(how findings.Stage, found []difftest.Finding) {
	more := make([]findings.Finding, len(found))
	for i := range found {
		more[i] = t.newFinding(how, found[i])
	}
	t.found = cause.MergeStage(t.found, more, func(f findings.Finding) cause.Symptom {
		return cause.Symptom{
			ID: f.ID, Cause: f.Cause, Aspect: f.Aspect, IsMinor: f.IsMinor, Input: f.Input,
			Sequence: f.Sequence, FailAllocations: f.FailAllocations,
		}
	})
}

// contrast gives the findings that a stage has added the lines of CPython that only their inputs run.
func (t *trial) contrast(ctx context.Context, s stage.Stage, report *difftest.Report) {
	var added []*findings.Finding
	for i, f := range t.found {
		isIt := func(found difftest.Finding) bool { return found.Input.Wire() == f.Input.Wire() }
		if f.Stage == s.How && f.OnlyFailing == nil && slices.ContainsFunc(report.Findings, isIt) {
			added = append(added, &t.found[i])
		}
	}
	if len(added) == 0 || t.watch == nil {
		return
	}
	replay := trace.Replay{Stage: s, Watch: t.watch, Tree: t.tree(), Timeout: t.Limits.Timeout()}
	// The lines are only a hint, and a finding must not be lost for want of them.
	if err := replay.Contrast(ctx, added, report.Passes); err != nil && ctx.Err() == nil {
		t.report.Notes = append(t.report.Notes, "the lines that only failing inputs run are not known: "+err.Error())
	}
}

func (t *trial) newFinding(how findings.Stage, found difftest.Finding) findings.Finding {
	details := t.details
	details.Stage = how
	details.Expected = found.Model
	details.Observed = found.CPython
	details.Aspect = found.Aspect
	details.IsMinor = found.IsMinor
	return findings.Finding{
		ID: found.ID, Target: t.report.Target, Kind: string(found.Kind), Cause: found.Cause,
		Input: found.Input, Original: found.Original, Count: found.Count, Open: true, Details: details,
	}
}
