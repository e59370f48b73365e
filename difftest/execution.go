package difftest

import (
	"context"
	"errors"
	"fmt"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// execution is one input, what the two sides did with it, and the fault that this shows.
// Where CPython is the only side, Model and CPython are the same pointer.
type execution struct {
	input value.Input
	judge.Judgement
	modelFeedback, pythonFeedback value.Feedback
	// hasPath is set if pythonFeedback has every line and branch of Python code that the input reached. Usually it
	// has only those that no earlier input reached, which is much quicker to record.
	hasPath bool
}

// notRun stands for CPython's result where it was not asked. Nothing writes to it.
var notRun value.Result

// execute runs a batch through the sides, and judges each input.
func (r *run) execute(ctx context.Context, request value.Request) ([]execution, error) {
	executions := make([]execution, len(request.Inputs))
	for i, input := range request.Inputs {
		executions[i] = execution{input: input, hasPath: request.WholePath}
	}
	askSides := r.askBoth
	if r.judge.Profile().CPythonAlone {
		askSides = r.askCPython
	}
	if err := askSides(ctx, r.judge.Prepare(request), executions); err != nil {
		return nil, err
	}
	return executions, nil
}

// askCPython fills in the executions of a request, for a target with no other side.
func (r *run) askCPython(ctx context.Context, request value.Request, executions []execution) error {
	outcomes, err := r.ask(ctx, r.target.CPython, request)
	if err != nil {
		return err
	}
	for i, outcome := range outcomes {
		e := &executions[i]
		e.pythonFeedback = outcome.Feedback
		e.Judgement = r.judge.Judge(e.input, outcome, outcome)
	}
	return nil
}

// askBoth fills in the executions of a request. The model goes first, since CPython must not see what is outside
// the model's domain. With several batches in flight, both sides are still busy at once.
func (r *run) askBoth(ctx context.Context, request value.Request, executions []execution) error {
	modelOutcomes, err := r.ask(ctx, r.target.Model, request)
	if err != nil {
		return err
	}

	// These have the indices of the inputs that CPython is asked about.
	var usual, unwatched []int
	// A line of CPython counts as reached only by an input that is compared. A path is asked for to explain a fault.
	countsLines := request.Feedback && !request.WholePath
	for i, outcome := range modelOutcomes {
		e := &executions[i]
		e.modelFeedback = outcome.Feedback
		e.Judgement = judge.Judgement{Model: outcome.Last(), CPython: &notRun}
		switch status := e.Model.Status; {
		case status == value.Outside, status == value.Skipped:
		case countsLines && !status.Answered():
			unwatched = append(unwatched, i)
		default:
			usual = append(usual, i)
		}
	}

	askPython := func(request value.Request, indices []int) error {
		all := request.Inputs
		request.Inputs = make([]value.Input, len(indices))
		for n, i := range indices {
			request.Inputs[n] = all[i]
		}
		outcomes, err := r.ask(ctx, r.target.CPython, request)
		for n, outcome := range outcomes {
			i := indices[n]
			e := &executions[i]
			e.pythonFeedback = outcome.Feedback
			e.Judgement = r.judge.Judge(e.input, modelOutcomes[i], outcome)
		}
		return err
	}
	if err := askPython(request, usual); err != nil {
		return err
	}
	request.Feedback = false
	request.Lane = unwatchedLane
	return askPython(request, unwatched)
}

// ask returns one side's outcome for each input of a request, once a job is free.
func (r *run) ask(ctx context.Context, side Side, request value.Request) ([]value.Outcome, error) {
	if len(request.Inputs) == 0 {
		return nil, nil
	}
	if err := r.jobs.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.jobs.Release(1)

	outcomes, err := side.Answer(ctx, request)
	if err != nil {
		r.keepPanic(err) // A side may have goroutines of its own.
		return nil, err
	}
	if len(outcomes) != len(request.Inputs) {
		return nil, fmt.Errorf("a side gave %d outcomes for %d inputs", len(outcomes), len(request.Inputs))
	}
	for _, outcome := range outcomes {
		if len(outcome.Steps) == 0 {
			return nil, errors.New("a side gave an outcome with no result")
		}
	}
	return outcomes, nil
}

// isSkipped reports whether the input is still to be run, because earlier inputs of its batch cost too many workers.
func (e *execution) isSkipped() bool {
	if e.Model.Status == value.Outside {
		return false
	}
	return e.Model.Status == value.Skipped || e.CPython.Status == value.Skipped
}

func (e *execution) isOutside() bool {
	return e.Model.Status == value.Outside || e.CPython.Status == value.Outside
}

// isCompared reports whether both sides returned or raised.
func (e *execution) isCompared() bool {
	return e.Model.Status.Answered() && e.CPython.Status.Answered()
}

// isLimited reports whether a limit of time, memory or fuel kept the input from being compared.
// That is what is left once every other reason is ruled out.
func (e *execution) isLimited() bool {
	switch {
	case e.isCompared(), e.isOutside(), e.Model.Status == value.Undefined:
		return false
	case e.CPython.Status == value.Refused, e.CPython.Status == value.Declined, e.CPython.Status == value.Garbled:
		return false
	}
	return !e.Fault.Found() || e.Fault.IsTimeout()
}

// isUndecidedTimeout reports whether CPython timed out on an input too large for that to be a fault, while the model
// has an answer.
func (e *execution) isUndecidedTimeout() bool {
	return !e.Fault.Found() && e.CPython.Status == value.TimedOut && e.Model.Status.Answered()
}

// cost counts the events that make inputs slow to run.
type cost struct {
	// stops counts the worker processes that were lost, and timeouts those of them that had to be waited for.
	stops, timeouts int
}

func (c *cost) add(more cost) {
	c.stops += more.stops
	c.timeouts += more.timeouts
}

func (e *execution) cost() cost {
	total := costOf(e.Model)
	if protocol.DiedOfMemory(e.Model) {
		total.stops++
	}
	if e.CPython != e.Model {
		total.add(costOf(e.CPython))
	}
	return total
}

func costOf(result *value.Result) cost {
	switch result.Status {
	case value.TimedOut:
		return cost{stops: 1, timeouts: 1}
	case value.Crashed, value.Garbled:
		return cost{stops: 1}
	}
	return cost{}
}

func (e *execution) features() cause.Features {
	return cause.FeaturesOf(e.input, e.hasPath, e.modelFeedback, e.pythonFeedback)
}

// detached returns a copy that does not keep the rest of its batch in memory.
func (e *execution) detached() execution {
	clone := *e
	clone.Model = new(e.Model.Clone())
	clone.CPython = new(e.CPython.Clone())
	clone.modelFeedback = e.modelFeedback.Clone()
	clone.pythonFeedback = e.pythonFeedback.Clone()
	return clone
}

// simpler returns whichever of kept and e has the simpler input. It returns e as a detached copy, and kept may be nil.
func simpler(kept, e *execution) *execution {
	if kept == nil || generators.Compare(e.input, kept.input) < 0 {
		return new(e.detached())
	}
	return kept
}
