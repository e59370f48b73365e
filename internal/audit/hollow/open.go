package hollow

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/perturb"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// spareWitnesses is how many survivors are tried as the witness, if the one that was shrunk is caught after all.
	spareWitnesses = 20
	// candidatesPerStep is how many of the shrinker's candidates are tried at once. Each takes many cases.
	candidatesPerStep = 32
)

// openFillers are the numbers of fillers with which a clause is tried on a single wrong answer.
var openFillers = []int{1, 4, 40}

// openSearch looks for an open input: one where the model can be given a wrong answer, and no clause becomes false.
// Mutants cannot show one where the model treats all inputs alike, as -n does while a theorem needs n < 1000.
type openSearch struct {
	*Specification
	wrongAnswers *perturb.WrongAnswers
}

func (s *Specification) newOpenSearch() openSearch {
	wrongAnswers := perturb.NewWrongAnswers(s.Samples, s.Model().Stateful, s.StatedConstants())
	return openSearch{Specification: s, wrongAnswers: wrongAnswers}
}

// wrongResults returns those for one of the model's calls.
func (o openSearch) wrongResults(call bridge.Call) []value.Result {
	results := o.wrongAnswers.For(call)
	for _, result := range o.Object.WrongStates(call) {
		isSame := func(old value.Result) bool { return !judge.DiffersBeyondMessages(old, result) }
		if !slices.ContainsFunc(results, isSame) {
			results = append(results, result)
		}
	}
	return results
}

// searchOpenInputs measures how many of some calls are open. It returns a copy that is wrong on one, or else nil.
func (o openSearch) searchOpenInputs(ctx context.Context, calls []bridge.Call) (*Coverage, *wrongCopy, error) {
	survivors, isUndecided, err := o.vary(ctx, calls)
	if err != nil {
		return nil, nil, err
	}
	witness, err := o.witness(ctx, survivors)
	if err != nil {
		return nil, nil, err
	}
	if witness == nil {
		// Those that looked open were caught when they were tried harder.
		survivors = nil
	}
	decided := lists.Filter(calls, func(call bridge.Call) bool { return !isUndecided[checker.KeyOf(call)] })
	coverage := coverageOf(decided, survivors)
	coverage.IsEstimate = o.computesArguments()
	return coverage, witness, nil
}

// kindOf returns the kind of a call's outcome: the class of its exception, or "returns".
func kindOf(call bridge.Call) string { return cmp.Or(call.Result.Exception.Class, "returns") }

// coverageOf counts the calls that were varied, and those that are open, each of which has one survivor.
func coverageOf(calls []bridge.Call, survivors []*wrongAnswer) *Coverage {
	sampledByKind := map[string]int{}
	for _, call := range calls {
		sampledByKind[kindOf(call)]++
	}
	openByKind := map[string]int{}
	for _, survivor := range survivors {
		openByKind[kindOf(survivor.right)]++
	}
	coverage := &Coverage{Sampled: len(calls), Open: len(survivors), Unspoken: []string{}}
	for _, kind := range slices.Sorted(maps.Keys(openByKind)) {
		if openByKind[kind] == sampledByKind[kind] {
			coverage.Unspoken = append(coverage.Unspoken, kind)
		}
	}
	return coverage
}

// vary gives each call its wrong answers, and returns the first survivor of each call that has one. A call with no
// survivor is undecided if one of its wrong answers is.
func (o openSearch) vary(
	ctx context.Context, calls []bridge.Call,
) (survivors []*wrongAnswer, isUndecided map[checker.CallKey]bool, err error) {
	var answers []*wrongAnswer
	for _, call := range calls {
		for _, result := range o.wrongResults(call) {
			answers = append(answers, newWrongAnswer(call, result))
		}
	}
	if err := o.tryWrongAnswers(ctx, o.Clauses, answers, openFillers); err != nil {
		return nil, nil, err
	}
	if err := o.retryExplored(ctx, answers); err != nil {
		return nil, nil, err
	}
	survivors = firstOfEach(lists.Filter(answers, (*wrongAnswer).isSurviving), checker.KeyOf)
	isUndecided = map[checker.CallKey]bool{}
	for _, answer := range answers {
		if answer.fate == undecided {
			isUndecided[checker.KeyOf(answer.right)] = true
		}
	}
	for _, survivor := range survivors {
		delete(isUndecided, checker.KeyOf(survivor.right))
	}
	return survivors, isUndecided, nil
}

// firstOfEach returns the first answer for each distinct key of their calls.
func firstOfEach[Key comparable](answers []*wrongAnswer, key func(bridge.Call) Key) []*wrongAnswer {
	var firsts []*wrongAnswer
	seen := map[Key]bool{}
	for _, answer := range answers {
		k := key(answer.right)
		if !seen[k] {
			seen[k] = true
			firsts = append(firsts, answer)
		}
	}
	return firsts
}

// witness returns a simple survivor that also survives all the clauses' own inputs, or nil if it finds none.
//
// A clause that computes its arguments may speak of any input, and only its draws show of which. They reach the
// simplest inputs, and may miss the rest. So then only the simplest open input of each kind of outcome is evidence.
func (o openSearch) witness(ctx context.Context, survivors []*wrongAnswer) (*wrongCopy, error) {
	toShrink := lists.First(survivors, 1)
	spares := lists.First(survivors, spareWitnesses)
	if o.computesArguments() {
		toShrink = firstOfEach(survivors, kindOf)
		spares = nil
	}
	var candidates []*wrongAnswer
	for _, survivor := range toShrink {
		simplest, err := o.shrink(ctx, survivor.right)
		if err != nil {
			return nil, err
		}
		if simplest != nil {
			candidates = append(candidates, simplest)
		}
	}
	for _, candidate := range append(candidates, spares...) {
		wrong := candidate.asCopy()
		isCaught, err := o.catches(ctx, wrong)
		if err != nil {
			return nil, err
		}
		if isCaught {
			continue
		}
		isWrong, err := o.expose(ctx, &wrong)
		if isWrong || err != nil {
			return &wrong, err
		}
	}
	return nil, nil
}

// shrink returns a survivor on the simplest open input that it finds with the same kind of outcome as a call.
// It returns nil if it finds none, which can happen since other fillers are used than when the call seemed open.
func (o openSearch) shrink(ctx context.Context, from bridge.Call) (*wrongAnswer, error) {
	var simplest *wrongAnswer
	// markFirstOpen marks only one candidate, since the shrinker takes the first.
	markFirstOpen := func(candidates []value.Input) ([]bool, error) {
		calls, err := o.ModelAnswers(ctx, lists.First(candidates, candidatesPerStep))
		if err != nil {
			return nil, err
		}
		alike := lists.Filter(calls, func(call bridge.Call) bool { return kindOf(call) == kindOf(from) })
		alike, err = o.Object.Reached(ctx, alike)
		if err != nil {
			return nil, err
		}
		survivors, _, err := o.vary(ctx, alike)
		if err != nil {
			return nil, err
		}
		isOpen := make([]bool, len(calls))
		if len(survivors) > 0 {
			simplest = survivors[0]
			at := slices.Index(lists.Map(calls, checker.KeyOf), checker.KeyOf(simplest.right))
			isOpen[at] = true
		}
		return isOpen, nil
	}
	// The shrinker does not offer the input that it starts from.
	if _, err := markFirstOpen([]value.Input{from.Input}); err != nil {
		return nil, err
	}
	_, err := generators.Shrink(ctx, o.Model().Params, from.Input, markFirstOpen)
	return simplest, err
}
