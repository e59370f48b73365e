package difftest

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// trial is what the two sides made of one input.
type trial struct {
	input         value.Input
	model, python *value.Result
	fault         fault
	// feedback is the model's, and then CPython's.
	feedback [2]value.Feedback
	// hasPaths is set if Python's feedback is whole. step is the one of a sequence that was judged.
	hasPaths bool
	step     int
}

// notRun stands for CPython's result where it was not asked. Nothing writes to it.
var notRun value.Result

// skipped reports whether the input is still to be run, because others stopped its batch.
func (t *trial) skipped() bool {
	return t.model.Status == value.Skipped || t.model.Status != value.Outside && t.python.Status == value.Skipped
}

func (t *trial) outside() bool {
	return t.model.Status == value.Outside || t.python.Status == value.Outside
}

func (t *trial) compared() bool { return t.model.Status.Answered() && t.python.Status.Answered() }

// limited reports whether a limit of time, memory or fuel kept the input from being compared.
func (t *trial) limited() bool {
	return !t.compared() && !t.outside() && t.model.Status != value.Undefined && t.python.Status != value.Refused && t.python.Status != value.Declined &&
		(t.fault.kind == "" || t.fault.kind == stall || t.fault.isWait())
}

// stops counts the processes that the input cost, and the timeouts among them.
func (t *trial) stops() (processes, timeouts int) {
	for _, result := range slices.Compact([]*value.Result{t.model, t.python}) {
		switch {
		case result.Status == value.TimedOut:
			processes, timeouts = processes+1, timeouts+1
		case result.Status == value.Crashed, result == t.model && result.Status == value.OutOfMemory && result.Detail != "MemoryError" && result.Detail != "RecursionError":
			processes++
		}
	}
	return processes, timeouts
}

// try runs a batch through both sides. The model goes first, since CPython must
// not see what is outside its domain; with several batches under way, both sides are busy at once.
func (r *run) try(ctx context.Context, request value.Request) ([]trial, error) {
	trials := make([]trial, len(request.Inputs))
	sent := make([]value.Input, len(trials))
	for i, input := range request.Inputs {
		trials[i], sent[i] = trial{input: input, python: &notRun, hasPaths: request.WholePath}, r.observed(input)
	}
	request.Inputs, request.FailAllocations = sent, r.FailAllocations
	if r.FailAllocations {
		request.Feedback = false // Watching allocates.
	}
	if r.Against == AgainstNothing || r.Against == AgainstStatement {
		outcomes, err := r.ask(ctx, r.CPython, request)
		for i, outcome := range outcomes {
			trials[i].feedback[1] = outcome.Feedback
			r.settle(&trials[i], outcome, outcome)
		}
		return trials[:len(outcomes)], err
	}
	models, err := r.ask(ctx, r.Model, request)
	if err != nil {
		return nil, err
	}
	isInside := func(t *trial) bool { return t.model.Status != value.Outside && t.model.Status != value.Skipped }
	request.Inputs = make([]value.Input, 0, len(trials))
	for i := range trials {
		if trials[i].model, trials[i].feedback[0] = models[i].Last(), models[i].Feedback; isInside(&trials[i]) {
			request.Inputs = append(request.Inputs, sent[i])
		}
	}
	outcomes, err := r.ask(ctx, r.CPython, request)
	if err != nil {
		return nil, err
	}
	for i := range trials {
		if t := &trials[i]; isInside(t) {
			r.settle(t, models[i], outcomes[0])
			t.feedback[1], outcomes = outcomes[0].Feedback, outcomes[1:]
		}
	}
	return trials, nil
}

func (r *run) ask(ctx context.Context, side Side, request value.Request) ([]value.Outcome, error) {
	if len(request.Inputs) == 0 {
		return nil, nil
	}
	if err := r.jobs.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.jobs.Release(1)
	return side.Answer(ctx, request)
}

// detached returns a copy that does not keep the rest of its batch in memory.
func (t *trial) detached() trial {
	clone := *t
	clone.model, clone.python = new(t.model.Clone()), new(t.python.Clone())
	clone.feedback = [2]value.Feedback{t.feedback[0].Clone(), t.feedback[1].Clone()}
	return clone
}
