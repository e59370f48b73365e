package audit

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/leandiff/leandiff/generators"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// probedInputs is how many inputs get wrong answers, and largestProbed their size in bytes.
	probedInputs      = 400
	largestProbed     = 300
	probedForEstimate = 40
	// unmetProbed is how many more there are of those that a clause shuts out.
	unmetProbed = 24
	// Of drawnForNumbers inputs that are drawn around the statements' numbers, probedForNumber have each.
	drawnForNumbers = 6000
	probedForNumber = 6
)

// openInput looks for an input whose answer the statements leave open: the model with a wrong answer there, and
// only there, falsifies none. Mutants cannot show that, where the model treats all inputs alike.
func (h *hollowness) openInput(ctx context.Context, coverage *Coverage) (*wrongCopy, error) {
	h.exceptions = h.wrongExceptions()
	coverage.IsEstimate = slices.ContainsFunc(h.runs, func(r *Run) bool { return !r.IsTransparent() })
	modest := slices.DeleteFunc(slices.Clone(h.samples), func(s bridge.Call) bool { return len(s.Input.Wire()) > largestProbed })
	step := len(modest)/probedInputs + 1
	if coverage.IsEstimate {
		// Most will seem open, which takes longest to tell, and only the simplest can be witnesses.
		step = len(modest)/probedForEstimate + 1
	}
	var probed []bridge.Call
	sampled := map[string]int{}
	for i, sample := range modest {
		if kind := kindOf(sample.Result); i%step == 0 || sampled[kind] < 10 {
			probed, sampled[kind] = append(probed, sample), sampled[kind]+1
		}
	}
	excluded, err := h.answers(ctx, h.excluded(probed), wrongCopy{})
	if err != nil {
		return nil, err
	}
	for _, call := range excluded {
		if call.Result.Status.Answered() {
			probed, sampled[kindOf(call.Result)] = append(probed, call), sampled[kindOf(call.Result)]+1
		}
	}
	slips, err := h.unnoticed(ctx, probed)
	if err != nil {
		return nil, err
	}
	open := map[string]int{}
	for _, sample := range probed {
		if slices.ContainsFunc(slips, func(slip bridge.Call) bool { return slip.Input.Wire() == sample.Input.Wire() }) {
			open[kindOf(sample.Result)]++
			coverage.Open++
		}
	}
	coverage.Sampled = len(probed)
	for _, kind := range slices.Sorted(maps.Keys(open)) {
		if open[kind] == sampled[kind] {
			coverage.Unspoken = append(coverage.Unspoken, kind)
		}
	}
	if len(slips) == 0 {
		return nil, nil
	}
	witness, err := h.firstUncaught(ctx, slips, coverage.IsEstimate)
	if witness == nil {
		coverage.Open, coverage.Unspoken = 0, []string{}
	}
	return witness, err
}

// excluded returns inputs that a hypothesis may shut out and a sample miss, other than those already probed:
// some that did not meet a clause, and those that have a statement's number as a value or a length.
func (h *hollowness) excluded(probed []bridge.Call) (inputs []value.Input) {
	seen := map[string]bool{}
	for _, call := range probed {
		seen[call.Input.Wire()] = true
	}
	add := func(from []value.Input, most int) {
		for i, in := range from {
			if (i < most/2 || i%(2*len(from)/most+1) == 0) && !seen[in.Wire()] {
				seen[in.Wire()], inputs = true, append(inputs, in)
			}
		}
	}
	numbers := slices.DeleteFunc(h.statedConstants(), func(v value.Value) bool { return v.Kind() != value.Int || v.BigInt().BitLen() < 3 })
	for _, r := range h.runs {
		var unmet []value.Input
		for _, in := range r.unmet {
			unmet = append(unmet, r.Calling(in)...)
		}
		add(unmet, unmetProbed)
		add(slices.DeleteFunc(unmet, func(in value.Input) bool { return !mentions(in.Steps[0].Args, numbers, false) }), unmetProbed)
	}
	if len(numbers) > 0 {
		drawn := generators.New(generators.Config{Params: h.model().Params, Constants: numbers, Seed: h.Options.Seed, Wanted: drawnForNumbers}).Draw(drawnForNumbers)
		slices.SortFunc(drawn, generators.Compare)
		for _, number := range numbers {
			for _, asLength := range []bool{false, true} {
				add(slices.DeleteFunc(slices.Clone(drawn), func(in value.Input) bool {
					return !mentions(in.Steps[0].Args, []value.Value{number}, asLength) || !asLength && len(in.Wire()) > largestProbed
				}), probedForNumber)
			}
		}
	}
	slices.SortFunc(inputs, generators.Compare)
	return inputs
}

// mentions reports whether a container holds one of the numbers, or else something that is that long or one longer.
func mentions(container value.Value, numbers []value.Value, asLength bool) bool {
	return slices.ContainsFunc(container.Items(), func(v value.Value) bool {
		if length := value.NewInt(int64(v.Len())); asLength && (slices.Contains(numbers, length) || slices.Contains(numbers, plus(length, -1))) {
			return true
		}
		return !asLength && slices.Contains(numbers, v) || mentions(v, numbers, asLength)
	})
}

// firstUncaught tries the simplest wrong answers on all the clauses' inputs. A clause that computes its arguments may
// speak of an input that its draws did not reach. So then only the simplest of all, and of each kind of outcome, is evidence.
func (h *hollowness) firstUncaught(ctx context.Context, slips []bridge.Call, isEstimate bool) (*wrongCopy, error) {
	const tries = 20
	slips = slices.CompactFunc(slips, func(a, b bridge.Call) bool { return a.Input.Wire() == b.Input.Wire() })
	starts := slips[:1]
	if isEstimate {
		rights, err := h.answers(ctx, inputsOf(slips), wrongCopy{})
		if err != nil {
			return nil, err
		}
		starts, slips = nil, nil
		for _, right := range rights {
			if !slices.ContainsFunc(starts, func(s bridge.Call) bool { return kindOf(s.Result) == kindOf(right.Result) }) {
				starts = append(starts, right)
			}
		}
	}
	var simplest []bridge.Call
	for _, start := range starts {
		shrunk, err := h.shrunk(ctx, start.Input)
		if err != nil {
			return nil, err
		}
		simplest = append(simplest, shrunk...)
	}
	for _, slip := range append(simplest, slips[:min(len(slips), tries)]...) {
		wrong := wrongCopy{text: "the model with another answer for one input", standIn: &bridge.StandIn{Calls: []bridge.Call{slip}}, differences: []value.Input{slip.Input}}
		if isCaught, err := h.catches(ctx, wrong); !isCaught || err != nil {
			return &wrong, err
		}
	}
	return nil, nil
}

func kindOf(result value.Result) string { return cmp.Or(result.Exception.Class, "returns") }

// shrunk returns an unnoticed wrong answer of the simplest input that has one, and has the same kind of outcome.
func (h *hollowness) shrunk(ctx context.Context, from value.Input) (best []bridge.Call, err error) {
	var kind string
	isOpen := func(candidates []value.Input) ([]bool, error) {
		calls, err := h.answers(ctx, candidates[:min(len(candidates), 32)], wrongCopy{})
		if err != nil {
			return nil, err
		}
		if kind == "" {
			kind = kindOf(calls[0].Result)
		}
		slips, err := h.unnoticed(ctx, slices.DeleteFunc(slices.Clone(calls), func(c bridge.Call) bool { return kindOf(c.Result) != kind }))
		isOpen := make([]bool, len(calls))
		if len(slips) > 0 {
			best, isOpen[slices.IndexFunc(calls, func(c bridge.Call) bool { return c.Input.Wire() == slips[0].Input.Wire() })] = slips[:1], true
		}
		return isOpen, err
	}
	if _, err = isOpen([]value.Input{from}); err == nil {
		_, err = generators.Shrink(ctx, h.model().Params, from, isOpen)
	}
	return best, err
}

// unnoticed gives each call wrong answers, and returns those that falsify no clause.
func (h *hollowness) unnoticed(ctx context.Context, calls []bridge.Call) (left []bridge.Call, err error) {
	var rights, slips []bridge.Call
	for _, call := range calls {
		for _, result := range h.wrongAnswers(call) {
			rights, slips = append(rights, call), append(slips, bridge.Call{Input: call.Input, Result: result})
		}
	}
	isNoticed, err := h.noticed(ctx, rights, slips, 1, 4, 40)
	for i := range isNoticed {
		if !isNoticed[i] {
			left = append(left, slips[i])
		}
	}
	return left, err
}

// noticed reports for each slip whether it falsifies a clause, or is no wrong answer. Each effort is
// a number of ways in which the clauses' other variables are tried.
func (h *hollowness) noticed(ctx context.Context, rights, slips []bridge.Call, efforts ...int) (isOut []bool, err error) {
	cases, isOut := make([]bridge.Case, len(slips)), make([]bool, len(slips))
	for i, slip := range slips {
		cases[i] = bridge.Case{Clause: h.Call, Input: slip.Input, StandIn: &bridge.StandIn{Calls: slips[i : i+1]}}
		isOut[i] = !differs(rights[i].Result, slip.Result)
	}
	for round, effort := range efforts {
		for i := 0; i < len(h.runs) && err == nil; i++ {
			err = h.notice(ctx, h.runs[i], effort, cases, isOut)
		}
		if round > 0 || err != nil {
			continue
		}
		// The model's type may be unable to hold an answer, and then the model's own is given.
		var left []bridge.Case
		var places []int
		for i := range cases {
			if !isOut[i] {
				left, places = append(left, cases[i]), append(places, i)
			}
		}
		var checks []bridge.Check
		checks, err = h.Check(ctx, h.Side, left, value.Request{Timeout: h.Options.Timeout, Variant: value.Variant{Feedback: true}})
		for i, check := range checks {
			isOut[places[i]] = len(check.Calls) != 1 || !differs(rights[places[i]].Result, check.Calls[0].Result)
		}
	}
	return isOut, err
}

// notice marks the calls whose stand-ins make a clause false, or keep it from being decided.
func (h *hollowness) notice(ctx context.Context, r *Run, effort int, calls []bridge.Case, isOut []bool) error {
	var cases []bridge.Case
	var owners []int
	for i, call := range calls {
		if isOut[i] {
			continue
		}
		for _, in := range r.reaching(call.Input, i, effort) {
			cases, owners = append(cases, bridge.Case{Clause: r.Clause, Input: in, StandIn: call.StandIn}), append(owners, i)
		}
	}
	for batch := range slices.Chunk(cases, 2000) {
		checks, err := h.Check(ctx, h.Side, batch, value.Request{Timeout: h.Options.Timeout, MaxStops: 3})
		if err != nil {
			return err
		}
		for i, check := range checks {
			isOut[owners[i]] = isOut[owners[i]] || check.IsFalse || check.Status != value.Returned && check.Status != value.Outside
		}
		owners = owners[len(batch):]
	}
	return nil
}
