package difftest

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/value"
)

// replay runs the inputs of the Known findings, and notes which are fixed. They stay
// out of the counts, so that what was found before does not change what a seed gives.
func (r *run) replay(ctx context.Context) error {
	request := value.Request{Variant: value.Variant{Feedback: true}, Lane: spareLane, Timeout: r.options.Timeout}
	var replayed []*Known
	for i := range r.target.Known {
		known := &r.target.Known[i]
		switch {
		case r.supply.canGive(known.Input):
			replayed = append(replayed, known)
			request.Inputs = append(request.Inputs, known.Input)
		case r.judge.Profile().HasModel:
			// The model has ceased to speak of this input. A hunt with other examples just says nothing of it.
			r.report.Fixed = append(r.report.Fixed, known.ID)
		}
	}

	executions, err := r.execute(ctx, request)
	if err != nil {
		return err
	}
	for i, e := range executions {
		if e.isUndecidedTimeout() && r.purpose.retriesTimeouts() {
			if e, err = r.replayPatiently(ctx, replayed[i]); err != nil {
				return err
			}
		}
		if e.Fault.Found() {
			r.replays = append(r.replays, failure{execution: e, known: replayed[i]})
		}
		if showsFixed(&e, replayed[i]) {
			r.report.Fixed = append(r.report.Fixed, replayed[i].ID)
		}
	}
	return nil
}

// replayPatiently runs a Known finding's input alone, after it has timed out. If that is still undecided, there is a
// shortfall: one lost input is otherwise allowed, so a pass would take the place of the failure.
func (r *run) replayPatiently(ctx context.Context, known *Known) (execution, error) {
	e, err := r.recheck(ctx, known.Input)
	if err != nil {
		return execution{}, err
	}
	if e.isUndecidedTimeout() {
		r.addShortfall(&shortfall{
			procedure: procedureInputLimits,
			text:      "the input of finding " + known.ID + " timed out, so it is not known whether that is mended",
			example:   e,
			remedy:    "raise timeout in leandiff.toml, or narrow the model's domain",
		})
	}
	return *e, nil
}

// showsFixed reports whether a replay shows that a finding is gone: it passes, or fails in other words.
// One that ends in a limit shows nothing.
func showsFixed(replay *execution, known *Known) bool {
	isUndecided := !replay.Fault.Found() && replay.isLimited()
	return !isUndecided && replay.Fault.String() != known.Cause
}

// idOf returns the id of the first Known finding whose replay is in a group and still has its words, or else "".
func (r *run) idOf(g *group) string {
	for i := range r.target.Known {
		known := &r.target.Known[i]
		isReplay := func(f *failure) bool { return f.known == known }
		if known.Cause == g.fault.String() && slices.ContainsFunc(g.members, isReplay) {
			return known.ID
		}
	}
	return ""
}

// inheritIDs gives a new finding the id of a Known one whose own input is mended while its cause lives on.
// That one is then not fixed.
func (r *run) inheritIDs() {
	for i := range r.report.Findings {
		finding := &r.report.Findings[i]
		if finding.ID != "" {
			continue
		}
		for _, known := range r.target.Known {
			mended := &cause.Symptom{Cause: known.Cause, Input: known.Input}
			if slices.Contains(r.report.Fixed, known.ID) && cause.MayHaveMoved(mended, r.symptomOf(finding)) {
				finding.ID = known.ID
				r.report.Fixed = slices.DeleteFunc(r.report.Fixed, func(id string) bool { return id == known.ID })
				break
			}
		}
	}
}
