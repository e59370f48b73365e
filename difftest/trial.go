package difftest

import (
	"context"

	"github.com/leandiff/leandiff/value"
)

// trial is what the two sides made of one input.
type trial struct {
	input         value.Input
	model, python *value.Result
	fault         fault
	// feedback is the model's, and then CPython's.
	feedback [2]value.Feedback
}

// notRun stands for CPython's result where it was not asked. Nothing writes to it.
var notRun value.Result

// skipped reports whether the input is still to be run, because others stopped its batch.
func (t *trial) skipped() bool {
	return t.model.Status == value.Skipped || t.model.Status != value.Outside && t.python.Status == value.Skipped
}

func (t *trial) compared() bool { return t.model.Status.Answered() && t.python.Status.Answered() }

// limited reports whether a limit of time, memory or fuel kept the input from being compared.
func (t *trial) limited() bool {
	return !t.compared() && t.model.Status != value.Outside && t.model.Status != value.Undefined &&
		(t.fault.kind == "" || t.fault.kind == stall || t.fault.isWait())
}

// stops counts the processes that the input cost, and the timeouts among them.
func (t *trial) stops() (processes, timeouts int) {
	for _, result := range [...]*value.Result{t.model, t.python} {
		switch {
		case result.Status == value.TimedOut:
			processes, timeouts = processes+1, timeouts+1
		case result.Status == value.Crashed, result == t.model && result.Status == value.OutOfMemory:
			processes++
		}
	}
	return processes, timeouts
}

// try runs a batch through both sides. The model goes first, since CPython must
// not see what is outside its domain; with several batches under way, both sides are busy at once.
func (r *run) try(ctx context.Context, request value.Request) ([]trial, error) {
	trials := make([]trial, len(request.Inputs))
	outcomes, err := r.ask(ctx, r.Model, request)
	if err != nil {
		return nil, err
	}
	inside := make([]value.Input, 0, len(trials))
	for i, input := range request.Inputs {
		trials[i] = trial{input: input, model: outcomes[i].Last(), python: &notRun, feedback: [2]value.Feedback{outcomes[i].Feedback}}
		if status := trials[i].model.Status; status != value.Outside && status != value.Skipped {
			inside = append(inside, input)
		}
	}
	request.Inputs = inside
	if outcomes, err = r.ask(ctx, r.CPython, request); err != nil {
		return nil, err
	}
	for i := range trials {
		if t := &trials[i]; t.model.Status != value.Outside && t.model.Status != value.Skipped {
			t.python, t.feedback[1], outcomes = outcomes[0].Last(), outcomes[0].Feedback, outcomes[1:]
			r.forgiveConsumption(t.input, t.python)
			t.fault = r.judge(t.input, t.model, t.python)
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
	return trial{input: t.input, model: new(t.model.Clone()), python: new(t.python.Clone()), fault: t.fault,
		feedback: [2]value.Feedback{t.feedback[0].Clone()}}
}
