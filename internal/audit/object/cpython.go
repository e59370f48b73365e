package object

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// PathsOfCalls returns a path for each call of a member that some cases made. It is safe for concurrent use.
//
// A call's state is mostly one that was drawn, or that an earlier call left. A statement can also build one, as in
// `pop.run ⟨xs ++ [x]⟩`. If no path to that is found, the case's check is replaced by one that is not met.
func (o *Object) PathsOfCalls(
	ctx context.Context, cases []bridge.Case, checks []bridge.Check,
) (map[checker.CallKey]*Path, error) {
	drawn, err := o.pathsOf(ctx, cases)
	if err != nil {
		return nil, err
	}
	var built []value.Value
	for i, check := range checks {
		built = append(built, o.statesBuiltIn(check, drawn[i])...)
	}
	made, err := o.pathsByMakers(ctx, lists.Distinct(built))
	if err != nil {
		return nil, err
	}
	paths := map[checker.CallKey]*Path{}
	for i, check := range checks {
		own, areAllReached := o.pathsIn(check, drawn[i], made)
		if !areAllReached {
			checks[i] = unmet
			continue
		}
		for _, path := range own {
			if key := checker.KeyOf(path.call); paths[key] == nil {
				paths[key] = path
			}
		}
	}
	return paths, nil
}

// statesBuiltIn returns the states of a check's calls that were not drawn, left by another call, or known already.
func (o *Object) statesBuiltIn(check bridge.Check, drawn []*Path) (built []value.Value) {
	known := lists.Map(drawn, func(p *Path) value.Value { return p.state })
	for _, call := range o.ownCalls(check) {
		state := o.before(call)
		if isValue(state) && !slices.Contains(known, state) && o.pathTo(state) == nil {
			built = append(built, state)
		}
		known = append(known, o.after(call))
	}
	return built
}

func (o *Object) ownCalls(check bridge.Check) []bridge.Call {
	return lists.Filter(check.Calls, func(call bridge.Call) bool { return o.Has(call.Model) })
}

// pathsIn returns a path for each of a check's calls, and reports whether it found them all.
func (o *Object) pathsIn(check bridge.Check, drawn []*Path, made map[value.Value]*Path) (paths []*Path, ok bool) {
	known := lists.Map(drawn, (*Path).withoutIdle)
	for _, call := range o.ownCalls(check) {
		var before *Path
		if state := o.before(call); isValue(state) {
			before = pathEndingIn(state, append(known, o.pathTo(state), made[state]))
			if before == nil {
				return nil, false
			}
		}
		path := o.extended(before, call)
		known = append(known, path)
		paths = append(paths, path)
	}
	return paths, true
}

func pathEndingIn(state value.Value, paths []*Path) *Path {
	for _, p := range paths {
		if p != nil && p.state == state {
			return p
		}
	}
	return nil
}

// Divergence is a call sequence whose last step CPython answers otherwise than the model.
type Divergence struct {
	// Call has the model's result.
	bridge.Call
	CPython value.Result
}

// AskCPython returns CPython's result for the last call of each path, with the state that the model leaves. It is safe
// for concurrent use. The pythons are the sides of Proofs.Models.
//
// The observers are called after that call, so that all is seen of its state that CPython can show at once.
// Each path on which CPython differs from the model at any step has a divergence.
func (o *Object) AskCPython(
	ctx context.Context, pythons []difftest.Side, paths []*Path, request value.Request,
) (results []value.Result, divergences []Divergence, err error) {
	observing := lists.Map(paths, func(p *Path) walk {
		if !isValue(p.state) {
			return walk{}
		}
		return walk{from: p.state, steps: o.probes.observers}
	})
	observed, err := o.follow(ctx, o.answer, observing)
	if err != nil {
		return nil, nil, err
	}
	calls := make([][]bridge.Call, len(paths))
	for i, path := range paths {
		calls[i] = append(path.calls(), lists.Filter(observed[i].calls(), checker.IsAnswered)...)
	}
	outcomes, err := o.runOnCPython(ctx, pythons, lists.Map(calls, o.sequenceOf), request)
	if err != nil {
		return nil, nil, err
	}
	for i, path := range paths {
		results = append(results, o.withModelsState(path, stepAt(outcomes[i], len(path.calls())-1)))
		if divergence, differs := o.firstDivergence(calls[i], outcomes[i]); differs {
			divergences = append(divergences, divergence)
		}
	}
	return results, divergences, nil
}

// runOnCPython returns the outcome of each of some call sequences.
func (o *Object) runOnCPython(
	ctx context.Context, pythons []difftest.Side, sequences []bridge.Call, request value.Request,
) ([]value.Outcome, error) {
	all := make([]value.Outcome, len(sequences))
	for _, maker := range o.makers {
		isOwn := func(i int) bool { return sequences[i].Model == maker.Sequences }
		places := lists.Filter(lists.Indices(len(all)), isOwn)
		request.Inputs = lists.Map(places, func(i int) value.Input { return sequences[i].Input })
		outcomes, err := pythons[maker.Sequences].Answer(ctx, request)
		if err != nil {
			return nil, err
		}
		if len(outcomes) != len(places) {
			callable := maker.model.Callable
			return nil, fmt.Errorf("%s: CPython gave %d outcomes for %d inputs", callable, len(outcomes), len(places))
		}
		for j, i := range places {
			all[i] = outcomes[j]
		}
	}
	return all, nil
}

// stepAt returns CPython's result for one step of a sequence. If the sequence was cut short, that is how it ended.
func stepAt(outcome value.Outcome, index int) value.Result {
	switch {
	case !outcome.Last().Status.Answered():
		return *outcome.Last()
	case index >= len(outcome.Steps):
		return value.Result{Status: value.GaveUp}
	}
	result := outcome.Steps[index]
	result.After = value.Value{} // The model's run checks that a method leaves its arguments alone.
	return result
}

// withModelsState returns CPython's result for a path's last call as the member would give it.
func (o *Object) withModelsState(p *Path, python value.Result) value.Result {
	if !o.members[p.call.Model].IsMaker {
		python.After = p.call.Result.After
		return python
	}
	if python.Status != value.Returned {
		return python
	}
	if !isValue(p.state) {
		return value.Result{Status: value.GaveUp} // CPython has made an object for which the model has no state.
	}
	python.Value = p.state
	return python
}

func (o *Object) firstDivergence(calls []bridge.Call, outcome value.Outcome) (Divergence, bool) {
	mirror := judge.Calls(judge.Mirror(false))
	for i, call := range calls {
		python := stepAt(outcome, i)
		if mirror.Agrees(call.Input, o.visible(call), python) {
			continue
		}
		// A crash is not pinned to its step here, so the whole sequence is kept.
		if python.Status.Answered() {
			calls = calls[:i+1]
		}
		return Divergence{Call: o.sequenceOf(calls), CPython: python}, true
	}
	return Divergence{}, false
}
