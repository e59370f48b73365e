package audit

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/generators"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// probedInputs is how many inputs get wrong answers, and largestProbed their size in bytes.
	probedInputs  = 400
	largestProbed = 300
)

// openInput looks for an input whose answer the statements leave open: the model with a wrong answer there, and
// only there, falsifies none. Mutants cannot show that, where the model treats all inputs alike.
func (h *hollowness) openInput(ctx context.Context, coverage *Coverage) (*wrongCopy, error) {
	coverage.IsEstimate = slices.ContainsFunc(h.runs, func(r *Run) bool { return !r.IsTransparent() })
	modest := slices.DeleteFunc(slices.Clone(h.samples), func(s bridge.Call) bool { return len(s.Input.Wire()) > largestProbed })
	var probed []bridge.Call
	sampled := map[string]int{}
	for i, sample := range modest {
		if kind := kindOf(sample.Result); i%(len(modest)/probedInputs+1) == 0 || sampled[kind] < 10 {
			probed, sampled[kind] = append(probed, sample), sampled[kind]+1
		}
	}
	slips, err := h.unnoticed(ctx, probed, 2, 40)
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
	if witness == nil && !coverage.IsEstimate {
		coverage.Open, coverage.Unspoken = 0, []string{}
	}
	return witness, err
}

// firstUncaught tries the simplest wrong answers on all the clauses' inputs. A clause that computes its arguments
// may speak of any input, and is drawn where it reaches the simplest; so if those are caught, the rest are no evidence.
func (h *hollowness) firstUncaught(ctx context.Context, slips []bridge.Call, isEstimate bool) (*wrongCopy, error) {
	tries := 20
	if isEstimate {
		tries = 3
	}
	slips = slices.CompactFunc(slips, func(a, b bridge.Call) bool { return a.Input.Wire() == b.Input.Wire() })
	simplest, err := h.shrunk(ctx, slips[0].Input)
	if err != nil {
		return nil, err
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

// shrunk returns the unnoticed wrong answers of the simplest input that has any.
func (h *hollowness) shrunk(ctx context.Context, from value.Input) (best []bridge.Call, err error) {
	_, err = generators.Shrink(ctx, h.model().Params, from, func(candidates []value.Input) ([]bool, error) {
		calls, err := h.answers(ctx, candidates[:min(len(candidates), 32)], wrongCopy{})
		if err != nil {
			return nil, err
		}
		slips, err := h.unnoticed(ctx, calls, 2, 40)
		isOpen := make([]bool, len(calls))
		if len(slips) > 0 {
			best, isOpen[slices.IndexFunc(calls, func(c bridge.Call) bool { return c.Input.Wire() == slips[0].Input.Wire() })] = slips[:1], true
		}
		return isOpen, err
	})
	return best, err
}

// unnoticed gives each call wrong answers, and returns those that falsify no clause. Each effort is
// a number of ways in which the clauses' other variables are tried.
func (h *hollowness) unnoticed(ctx context.Context, calls []bridge.Call, efforts ...int) (slips []bridge.Call, err error) {
	var cases []bridge.Case
	var rights []value.Result
	for _, call := range calls {
		for _, result := range h.wrongAnswers(call) {
			slip := bridge.Call{Input: call.Input, Result: result}
			slips, rights = append(slips, slip), append(rights, call.Result)
			cases = append(cases, bridge.Case{Clause: h.Call, Input: call.Input, StandIn: &bridge.StandIn{Calls: []bridge.Call{slip}}})
		}
	}
	// The model's type may be unable to hold an answer, and then the model's own is given.
	checks, err := h.Check(ctx, h.Side, cases, value.Request{Timeout: h.Options.Timeout, Variant: value.Variant{Feedback: true}})
	isOut := make([]bool, len(slips))
	for i, check := range checks {
		isOut[i] = len(check.Calls) != 1 || !differs(rights[i], check.Calls[0].Result)
	}
	for _, effort := range efforts {
		for i := 0; i < len(h.runs) && err == nil; i++ {
			err = h.notice(ctx, h.runs[i], effort, cases, isOut)
		}
	}
	var left []bridge.Call
	for i, slip := range slips {
		if !isOut[i] {
			left = append(left, slip)
		}
	}
	return left, err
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

// wrongAnswers returns answers near the right one: another value or state, another exception, and a value for an exception.
func (h *hollowness) wrongAnswers(call bridge.Call) (answers []value.Result) {
	right := call.Result
	if !right.Status.Answered() {
		return nil
	}
	vary := func(edit func(*value.Result)) {
		answers = append(answers, right)
		edit(&answers[len(answers)-1])
	}
	for _, v := range nearValues(right.Value) {
		vary(func(r *value.Result) { r.Value = v })
	}
	if h.model().Stateful {
		after := cmp.Or(right.After, call.Input.Steps[0].Args).Items()
		for _, state := range nearValues(after[0]) {
			vary(func(r *value.Result) {
				r.After = value.NewContainer(value.Tuple, append([]value.Value{state}, after[1:]...)...)
			})
		}
	}
	// A model that never raises need not be said not to.
	if slices.ContainsFunc(h.samples, func(s bridge.Call) bool { return s.Result.Status == value.Raised }) {
		vary(func(r *value.Result) { r.Status, r.Value, r.Exception = value.Raised, value.Value{}, anyError })
	}
	if at := slices.IndexFunc(h.samples, func(s bridge.Call) bool { return s.Result.Status == value.Returned }); at >= 0 && right.Status == value.Raised {
		vary(func(r *value.Result) {
			r.Status, r.Value, r.Exception = value.Returned, h.samples[at].Result.Value, value.Exception{}
		})
	}
	return answers
}

// nearValues returns a few values of the same kind that are off by one: in a number, in a length, or in the last item.
func nearValues(v value.Value) (near []value.Value) {
	switch v.Kind() {
	case value.Bool:
		return []value.Value{value.NewBool(!v.Bool())}
	case value.Int:
		return []value.Value{value.NewBigInt(new(big.Int).Add(v.BigInt(), big.NewInt(1))), value.NewBigInt(new(big.Int).Sub(v.BigInt(), big.NewInt(1)))}
	case value.Float:
		return []value.Value{value.NewFloat(math.Nextafter(v.Float(), math.Inf(1)))}
	case value.Str, value.Bytes:
		text := v.Runes()
		near = []value.Value{v.WithRunes(append(slices.Clone(text), 'a'))}
		if last := len(text) - 1; last >= 0 {
			near = append(near, v.WithRunes(text[:last]), v.WithRunes(append(text[:last:last], text[last]^1)))
		}
	case value.Tuple, value.List:
		items := v.Items()
		for i := range items {
			if v.Kind() == value.Tuple && i < 4 || i == len(items)-1 {
				for _, item := range nearValues(items[i]) {
					near = append(near, v.WithItems(slices.Replace(slices.Clone(items), i, i+1, item)))
				}
			}
		}
		if last := len(items) - 1; last >= 0 && v.Kind() == value.List {
			near = append(near, v.WithItems(items[:last]), v.WithItems(append(items, items[last])))
		}
	}
	return near
}
