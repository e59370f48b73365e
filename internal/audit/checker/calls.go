package checker

import (
	"context"

	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/internal/shown"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// CallKey identifies a call, whatever its answer.
type CallKey struct {
	Model int
	Args  string
}

// KeyOf returns the key of a call.
func KeyOf(call bridge.Call) CallKey { return CallKey{Model: call.Model, Args: call.Input.Wire()} }

// DistinctCalls returns the first of each call that some checks made.
func DistinctCalls(checks []bridge.Check) []bridge.Call {
	var calls []bridge.Call
	seen := make(map[CallKey]bool, len(checks))
	for _, check := range checks {
		for _, call := range check.Calls {
			key := KeyOf(call)
			if !seen[key] {
				seen[key] = true
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// IsAnswered reports whether a call returned or raised.
func IsAnswered(call bridge.Call) bool { return call.Result.Status.Answered() }

// InputsOf returns the input of each call.
func InputsOf(calls []bridge.Call) []value.Input {
	inputs := make([]value.Input, len(calls))
	for i, call := range calls {
		inputs[i] = call.Input
	}
	return inputs
}

// CallText returns the Python call that a call of a model stands for.
func (ch Checker) CallText(call bridge.Call) string {
	model := ch.Models[call.Model]
	args, suffix := call.Input.Args(), ""
	if model.Lazy && len(args) > 0 {
		args, suffix = args[1:], " up to step "+args[0].String()
	}
	return shown.Call(model.Callable, model.Call, model.Plan.Convention(), args) + suffix
}

// Phrase says what a call does. The arguments that it leaves are in the order of CallText, and have its keywords.
func (ch Checker) Phrase(call bridge.Call) string {
	model := ch.Models[call.Model]
	convention := model.Plan.Convention()
	if convention == "" || model.Lazy || model.Terminal {
		return judge.Phrase(call.Result)
	}
	text := shown.Result(call.Result, convention)
	if call.Result.Status == value.Returned {
		return "returns " + text
	}
	return text
}

// ModelAnswers returns the model's call on each input. One with an instance that Python cannot make has no answer,
// as one outside the domain has none. So no statement is asked to fix what the model does with it.
func (ch Checker) ModelAnswers(ctx context.Context, inputs []value.Input) ([]bridge.Call, error) {
	areValid, err := ch.Instances.AreValid(ctx, inputs)
	if err != nil {
		return nil, err
	}
	calls := make([]bridge.Call, len(inputs))
	var valid []value.Input
	// places has the index in inputs of each that is valid.
	var places []int
	for i, in := range inputs {
		calls[i] = bridge.Call{Model: ch.Varied, Input: in}
		if areValid[i] {
			valid = append(valid, in)
			places = append(places, i)
		}
	}
	answers, err := ch.Answers(ctx, ch.Asking(ch.Tracing(StopsPerBatch)), valid, nil)
	for n, answer := range answers {
		calls[places[n]] = answer
	}
	return calls, err
}

// Answers returns a call of the model on each input, as an Ask that traces calls answers it with a stand-in. Where
// there was no answer, the call has the zero result.
func (ch Checker) Answers(
	ctx context.Context, ask Ask, inputs []value.Input, standIn *bridge.StandIn,
) ([]bridge.Call, error) {
	calls := lists.Map(inputs, func(in value.Input) bridge.Call { return bridge.Call{Model: ch.Varied, Input: in} })
	return ch.AnswerCalls(ctx, ask, calls, standIn)
}

// AnswerCalls is Answers for calls of any model that has a CallOf. The results that they come with are not used.
func (ch Checker) AnswerCalls(
	ctx context.Context, ask Ask, asked []bridge.Call, standIn *bridge.StandIn,
) ([]bridge.Call, error) {
	calls := make([]bridge.Call, len(asked))
	cases := make([]bridge.Case, len(asked))
	for i, call := range asked {
		calls[i] = bridge.Call{Model: call.Model, Input: call.Input}
		cases[i] = bridge.Case{Clause: ch.CallOf(call.Model), Input: call.Input, StandIn: standIn}
	}
	loop := batch.Loop[bridge.Case, bridge.Check]{
		Ask:       ask,
		IsSkipped: IsSkipped,
		// The inputs come simplest first, so after a second round of timeouts the rest is likely to be slow too.
		PutBacks: 1,
	}
	_, err := loop.Run(ctx, cases, func(answers []Checked) (stop bool) {
		for _, answer := range answers {
			if len(answer.Outcome.Calls) == 1 {
				calls[answer.Index].Result = answer.Outcome.Calls[0].Result
			}
		}
		return false
	})
	return calls, err
}
