package audit

// This file asks CPython about the calls of an object's members. It cannot be given their states, so each call is put
// at the end of a sequence that reaches its state.

import (
	"context"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/object"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// askAboutMembers is askCPython for the calls of members that some cases made. It replaces the check of a case that
// speaks of a state which is not reached. Only on a first run are the calls' results all the model's.
func (a *Auditor) askAboutMembers(
	ctx context.Context, cases []bridge.Case, checks []bridge.Check, request value.Request, isFirstRun bool,
) (map[checker.CallKey]*value.Result, error) {
	if a.object == nil {
		return nil, nil
	}
	paths, err := a.object.PathsOfCalls(ctx, cases, checks)
	if err != nil {
		return nil, err
	}
	calls := lists.Filter(checker.DistinctCalls(checks), func(call bridge.Call) bool {
		return a.object.Has(call.Model) && a.mayAsk(call)
	})
	asked := lists.Map(calls, func(call bridge.Call) *object.Path { return paths[checker.KeyOf(call)] })
	results, divergences, err := a.object.AskCPython(ctx, a.Pythons, asked, request)
	if err != nil {
		return nil, err
	}
	for _, divergence := range divergences {
		if isFirstRun && divergence.Model == checker.Audited {
			a.noteDivergence(divergence.Call, divergence.CPython)
		}
	}
	byCall := make(map[checker.CallKey]*value.Result, len(calls))
	for i, call := range calls {
		byCall[checker.KeyOf(call)] = &results[i]
	}
	return byCall, nil
}

// asCPythonWasAsked returns the calls of a case's check, with a call sequence in the place of each of a member.
func (a *Auditor) asCPythonWasAsked(ctx context.Context, c bridge.Case, check bridge.Check) ([]bridge.Call, error) {
	if a.object == nil {
		return check.Calls, nil
	}
	paths, err := a.object.PathsOfCalls(ctx, []bridge.Case{c}, []bridge.Check{check})
	return lists.Map(check.Calls, func(call bridge.Call) bridge.Call {
		if path := paths[checker.KeyOf(call)]; path != nil {
			return a.object.Sequence(path)
		}
		return call
	}), err
}
