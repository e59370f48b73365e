package difftest

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/internal/judge"
)

// explain turns the failures into findings. If an earlier run found the same cause, the finding keeps that id.
//
// It goes on after an error, and returns the first one. So an interrupted run still has a finding for every fault,
// though its input may not be shrunk.
func (r *run) explain(ctx context.Context) error {
	for i := range r.replays {
		replay := &r.replays[i]
		r.failures.add(&replay.execution, replay.known)
	}
	// Buckets that hold an earlier finding go first. A new failure with the same cause then joins that finding, and
	// does not get an id of its own.
	known, unknown := partition(r.failures.buckets, (*bucket).hasReplay)
	var firstErr error
	for _, b := range slices.Concat(known, unknown) {
		err := r.explainBucket(ctx, b)
		if firstErr == nil {
			firstErr = err
		}
	}
	r.inheritIDs()
	return firstErr
}

func (r *run) explainBucket(ctx context.Context, b *bucket) error {
	if b.fault.Kind == judge.KindStall && r.cutShort {
		return nil // The limits are a problem already.
	}
	if !b.hasReplay() {
		r.dropRepeats(b)
	}
	if len(b.failures) == 0 {
		return nil
	}
	groups, lastErr := r.groupsOf(ctx, b)
	for _, g := range groups {
		varies, err := r.confirm(ctx, g)
		if err != nil {
			lastErr = err
		}
		if varies {
			break // The rest of the bucket is no evidence either.
		}
	}
	return lastErr
}

// dropRepeats takes out of a bucket the failures that plainly repeat a finding, and counts them to it.
func (r *run) dropRepeats(b *bucket) {
	findings := r.symptoms()
	if len(findings) == 0 {
		return
	}
	b.failures = slices.DeleteFunc(b.failures, func(f *failure) bool {
		symptom := r.symptomOf(&Finding{Kind: Kind(b.fault.Kind), Input: r.judge.Trim(f.input, f.Step)})
		i := slices.IndexFunc(findings, func(old *cause.Symptom) bool { return cause.RepeatsUnshrunk(old, symptom) })
		if i < 0 {
			return false
		}
		r.report.Findings[i].Count++
		return true
	})
}

// addFinding reports a group as a finding, with shown as its example. If the group repeats a finding that the report
// has already, it only adds to that one's count. A stall of the model is a shortfall, and no finding.
func (r *run) addFinding(g *group, shown *execution) {
	if shown.Fault.Kind == judge.KindStall {
		r.addShortfall(&shortfall{
			procedure: procedureModelStalls,
			text:      "the model did not answer where CPython did",
			example:   shown,
			remedy:    "mend the model's loop; or if it is only slow on large inputs, give it a domain",
		})
		return
	}
	finding := Finding{
		ID:       r.idOf(g),
		Kind:     Kind(shown.Fault.Kind),
		Cause:    shown.Fault.String(),
		Aspect:   shown.Fault.Aspect,
		Input:    r.judge.Trim(shown.input, shown.Step),
		Original: g.original.input,
		IsMinor:  shown.Fault.IsMinor(),
		Count:    g.count(),
		Model:    *shown.Model,
		CPython:  *shown.CPython,
	}
	symptom := r.symptomOf(&finding)
	symptom.ChangedAlone = shown.Fault != g.fault
	for i, old := range r.symptoms() {
		if cause.Repeats(old, symptom) {
			r.report.Findings[i].Count += finding.Count
			return
		}
	}
	r.report.Findings = append(r.report.Findings, finding)
}

// symptoms returns the symptom of each finding so far.
func (r *run) symptoms() []*cause.Symptom {
	symptoms := make([]*cause.Symptom, len(r.report.Findings))
	for i := range r.report.Findings {
		symptoms[i] = r.symptomOf(&r.report.Findings[i])
	}
	return symptoms
}

func (r *run) symptomOf(f *Finding) *cause.Symptom {
	return &cause.Symptom{
		ID:              f.ID,
		Kind:            judge.Kind(f.Kind),
		Cause:           f.Cause,
		Aspect:          f.Aspect,
		IsMinor:         f.IsMinor,
		Input:           f.Input,
		Model:           f.Model,
		CPython:         f.CPython,
		Sequence:        r.target.Sequence,
		FailAllocations: r.target.FailAllocations,
	}
}
