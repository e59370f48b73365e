package audit

import (
	"context"
	"fmt"
	"maps"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// checkOnCPython runs a clause on the request's inputs, with CPython's answers in the place of the models'.
// A faithful model has the same answers, so nearly every input is run only once.
func (a *Auditor) checkOnCPython(
	ctx context.Context, clause *bridge.Clause, request value.Request,
) ([]bridge.Check, error) {
	request.Variant = value.Variant{}
	substitute := func(cases []bridge.Case, checks []bridge.Check, rerun int) ([][]bridge.Call, error) {
		ofMembers, err := a.askAboutMembers(ctx, cases, checks, request, rerun == 0)
		if err != nil {
			return nil, err
		}
		isOfFunction := func(call bridge.Call) bool { return !a.object.Has(call.Model) }
		pythonAnswers, err := a.askCPython(ctx, lists.Filter(checker.DistinctCalls(checks), isOfFunction), request)
		if err != nil {
			return nil, err
		}
		maps.Copy(pythonAnswers, ofMembers)
		answers := make([][]bridge.Call, len(checks))
		for i := range checks {
			answers[i] = a.corrections(&checks[i], pythonAnswers, rerun == 0)
		}
		return answers, nil
	}
	return a.checker().CheckSubstituting(ctx, checker.CasesOf(clause, request.Inputs, nil), request, substitute)
}

// mayAsk reports whether CPython may be given a call. It is not given one for which the model predicts undefined
// behaviour, or whose arguments Python cannot build.
func (a *Auditor) mayAsk(call bridge.Call) bool {
	canBeBuilt := value.Accepts(a.Models[call.Model].Unbounded, call.Input.Args())
	return canBeBuilt && call.Result.Status != value.Undefined
}

// askCPython returns CPython's result for each call that it may be given.
func (a *Auditor) askCPython(
	ctx context.Context, calls []bridge.Call, request value.Request,
) (map[checker.CallKey]*value.Result, error) {
	inputsByModel := make([][]value.Input, len(a.Models))
	for _, call := range calls {
		if a.mayAsk(call) {
			inputsByModel[call.Model] = append(inputsByModel[call.Model], call.Input)
		}
	}
	results := make(map[checker.CallKey]*value.Result, len(calls))
	for model, inputs := range inputsByModel {
		if len(inputs) == 0 {
			continue
		}
		request.Inputs = inputs
		outcomes, err := a.Pythons[model].Answer(ctx, request)
		if err != nil {
			return nil, err
		}
		if len(outcomes) != len(inputs) {
			callable := a.Models[model].Callable
			return nil, fmt.Errorf("%s: CPython gave %d outcomes for %d inputs", callable, len(outcomes), len(inputs))
		}
		for i, outcome := range outcomes {
			results[checker.CallKey{Model: model, Args: inputs[i].Wire()}] = outcome.Last()
		}
	}
	return results, nil
}

// corrections returns those of a check's calls that CPython answers otherwise, with its answers. If CPython has no
// answer to one, the check is replaced by an undecided one. Only on a first run are the calls' results all the models'.
func (a *Auditor) corrections(
	check *bridge.Check, pythonAnswers map[checker.CallKey]*value.Result, isFirstRun bool,
) []bridge.Call {
	var corrected []bridge.Call
	for _, call := range check.Calls {
		python, wasAsked := pythonAnswers[checker.KeyOf(call)]
		if !wasAsked || python.Status == value.Outside {
			*check = bridge.Check{Status: value.Outside}
			return nil
		}
		mirror := judge.Calls(judge.Mirror(a.Models[call.Model].Stateful))
		agrees := mirror.Agrees(call.Input, call.Result, *python)
		if !agrees && isFirstRun && call.Model == checker.Audited {
			a.noteDivergence(call, *python)
		}
		if !python.Status.Answered() {
			*check = bridge.Check{Status: value.GaveUp}
			return nil
		}
		if !agrees || !checker.IsAnswered(call) {
			corrected = append(corrected, answeredBy(call, *python))
		}
	}
	return corrected
}

// answeredBy returns a call with CPython's result. A message that the model leaves unchecked stays so, since that is
// how the statements spell the exception.
func answeredBy(call bridge.Call, python value.Result) bridge.Call {
	isMessageUnchecked := call.Result.Exception.Message.Kind() == value.None
	if isMessageUnchecked && python.Status == value.Raised {
		python.Exception.Message = value.NewNone()
	}
	call.Result = python
	return call
}
