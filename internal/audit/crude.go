package audit

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// ruleSamples is how many of the simplest samples a rule is compared with the model on, and regionSamples how many within its region.
const ruleSamples, regionSamples = 300, 20

// crudeCopies returns the constants, arguments returned, exceptions always raised and shifted copies that are not the model.
func (h *hollowness) crudeCopies(ctx context.Context) ([]wrongCopy, error) {
	var candidates []wrongCopy
	add := func(text string, standIn bridge.StandIn) {
		if !slices.ContainsFunc(candidates, func(old wrongCopy) bool { return old.text == text }) {
			candidates = append(candidates, wrongCopy{text: text, standIn: &standIn})
		}
	}
	const constants = 4
	for _, raisesAlike := range []bool{false, true} {
		start := map[bool]string{false: "a function that always ", true: "a function that raises as the model does, and otherwise "}[raisesAlike]
		for i := range h.model().Params {
			add(fmt.Sprintf("%sreturns its argument %d", start, i+1), bridge.StandIn{Argument: i + 1, RaisesAlike: raisesAlike})
		}
		returned, classes := len(candidates), map[string]bool{}
		for _, sample := range h.samples {
			result := value.Result{Status: sample.Result.Status, Value: sample.Result.Value, Exception: sample.Result.Exception}
			if result.Status == value.Returned && len(candidates) < returned+len(classes)+constants {
				add(start+phrase(result)+map[bool]string{true: ", and changes nothing"}[h.model().Stateful], bridge.StandIn{Constant: result, RaisesAlike: raisesAlike})
			} else if result.Status == value.Raised && !raisesAlike && !classes[result.Exception.Class] {
				classes[result.Exception.Class] = true
				add(start+phrase(result), bridge.StandIn{Constant: result})
			}
		}
	}
	add("a function that always raises "+anyError.Class, bridge.StandIn{Constant: value.Result{Status: value.Raised, Exception: anyError}})
	return h.differing(ctx, slices.Concat(candidates, h.shiftedCopies(), h.regionalCopies()))
}

// differing returns the copies that answer some sample unlike the model, with those samples.
func (h *hollowness) differing(ctx context.Context, candidates []wrongCopy) (copies []wrongCopy, err error) {
	for _, wrong := range candidates {
		samples := h.samples
		if wrong.region != nil {
			samples = slices.DeleteFunc(slices.Clone(samples), func(s bridge.Call) bool { return !wrong.region(s.Input) })
			samples = samples[:min(len(samples), regionSamples)]
		} else if wrong.rule != nil {
			samples = samples[:min(len(samples), ruleSamples)]
		}
		calls, err := h.answers(ctx, inputsOf(samples), wrong)
		if err != nil {
			return nil, err
		}
		for i, call := range calls {
			if len(wrong.differences) < fewInputs && differs(samples[i].Result, call.Result) {
				wrong.differences = append(wrong.differences, call.Input)
			}
		}
		if wrong.differences != nil {
			copies = append(copies, wrong)
		}
	}
	return copies, nil
}

// change is a way to answer wrongly wherever a model returns. It leaves alone a value that it does not fit.
type change struct {
	text  string
	apply func(bridge.Call) value.Result
}

// ruleOf returns the rule that makes each model's change.
func ruleOf(changes map[int]change) rule {
	return func(_ context.Context, calls []bridge.Call) error {
		for i, call := range calls {
			if c, ok := changes[call.Model]; ok && call.Result.Status == value.Returned {
				calls[i].Result = c.apply(call)
			}
		}
		return nil
	}
}

// shiftedCopies are off by the same amount on every input, which a recurrence with no base case lets
// through; or on every input but those that a statement speaks of singly, for one whose base case is out of its reach.
func (h *hollowness) shiftedCopies() (copies []wrongCopy) {
	single := hollowness{Auditor: h.Auditor, runs: slices.DeleteFunc(slices.Clone(h.runs), func(r *Run) bool { return r.relates })}
	for _, c := range shiftsOf(h.samples, h.model().Stateful) {
		everywhere := ruleOf(map[int]change{0: c})
		copies = append(copies, wrongCopy{text: "a function that " + c.text, rule: everywhere})
		if len(single.runs) == 0 || len(single.runs) == len(h.runs) {
			continue
		}
		copies = append(copies,
			wrongCopy{text: "a function that " + c.text + ", except in the base cases", rule: h.sparing(&single, everywhere, false)},
			wrongCopy{text: "a function that " + c.text + ", except in the base cases and those that a law ties to them", rule: h.sparing(&single, everywhere, true)})
	}
	return copies
}

// sparing returns a rule that leaves a call alone if single would notice the change: there, or else at a call that is tied to it.
func (h *hollowness) sparing(single *hollowness, change rule, withTied bool) rule {
	return func(ctx context.Context, calls []bridge.Call) error {
		rights, owners := slices.Clone(calls), make([]int, len(calls))
		for i := range owners {
			owners[i] = i
		}
		if withTied {
			tied, theirs, err := h.tiedTo(ctx, calls)
			if err != nil {
				return err
			}
			rights, owners = append(rights, tied...), append(owners, theirs...)
		}
		slips := slices.Clone(rights)
		if err := change(ctx, slips); err != nil {
			return err
		}
		isNoticed, err := single.noticed(ctx, rights, slips, 2, 40)
		copy(calls, slips)
		for i, owner := range owners {
			if isNoticed[i] {
				calls[owner] = rights[owner]
			}
		}
		return err
	}
}

// tiedTo returns the calls of the model that a law makes beside each of these, and the index of that one.
func (h *hollowness) tiedTo(ctx context.Context, calls []bridge.Call) (tied []bridge.Call, owners []int, err error) {
	var cases []bridge.Case
	var places []int
	for i, call := range calls {
		for _, r := range h.runs {
			if r.relates && call.Model == 0 {
				own := casesOf(r.Clause, r.reaching(call.Input, i, 1), nil)
				cases, places = append(cases, own...), append(places, slices.Repeat([]int{i}, len(own))...)
			}
		}
	}
	checks, err := h.Check(ctx, h.Side, cases, value.Request{Timeout: h.Options.Timeout, MaxStops: 3, Variant: value.Variant{Feedback: true}})
	for i, check := range checks {
		isOwn := func(c bridge.Call) bool { return questionOf(c) == questionOf(calls[places[i]]) }
		if slices.ContainsFunc(check.Calls, isOwn) {
			others := slices.DeleteFunc(check.Calls, func(c bridge.Call) bool { return c.Model != 0 || isOwn(c) })
			tied, owners = append(tied, others...), append(owners, slices.Repeat(places[i:i+1], len(others))...)
		}
	}
	return tied, owners, err
}

// jointCopies are wrong in the model and in one other at once, which statements that only relate the two let through.
func (h *hollowness) jointCopies(ctx context.Context) ([]wrongCopy, error) {
	var copies []wrongCopy
	for other := 1; other < len(h.Models); other++ {
		var seen []bridge.Call
		for _, r := range h.runs {
			cases := casesOf(r.Clause, r.met[:min(len(r.met), 50)], nil)
			checks, err := h.Check(ctx, h.Side, cases, value.Request{Timeout: h.Options.Timeout, MaxStops: 1, Variant: value.Variant{Feedback: true}})
			if err != nil {
				return nil, err
			}
			for _, check := range checks {
				if slices.ContainsFunc(check.Calls, func(c bridge.Call) bool { return c.Model == 0 }) {
					seen = append(seen, slices.DeleteFunc(check.Calls, func(c bridge.Call) bool { return c.Model != other })...)
				}
			}
		}
		for _, own := range changesOf(h.samples, h.model()) {
			for _, theirs := range changesOf(seen, h.Models[other]) {
				copies = append(copies, wrongCopy{
					text: fmt.Sprintf("a function that %s, while in the place of %s is one that %s", own.text, h.Models[other].Name, theirs.text),
					rule: ruleOf(map[int]change{0: own, other: theirs}),
				})
			}
		}
	}
	return h.differing(ctx, copies)
}

// constantsOf returns changes to the first few values that some calls return.
func constantsOf(calls []bridge.Call, constants int) (changes []change) {
	var values []value.Value
	for _, call := range calls {
		if v := call.Result.Value; call.Result.Status == value.Returned && len(values) < constants && !slices.Contains(values, v) {
			result := value.Result{Status: value.Returned, Value: v}
			values, changes = append(values, v), append(changes, change{"always " + phrase(result), func(bridge.Call) value.Result { return result }})
		}
	}
	return changes
}

// changesOf returns the crude changes that suit some calls of a model.
func changesOf(calls []bridge.Call, m *bridge.Model) []change {
	changes := constantsOf(calls, 3)
	for i := 0; i < len(m.Params) && changes != nil; i++ {
		changes = append(changes, change{fmt.Sprint("returns its argument ", i+1), func(call bridge.Call) value.Result {
			if args := call.Input.Args(); i < len(args) {
				return value.Result{Status: value.Returned, Value: args[i]}
			}
			return call.Result
		}})
	}
	return append(changes, shiftsOf(calls, m.Stateful)...)
}

// shift moves any value of one kind in the same way.
type shift struct {
	text  string
	apply func(value.Value) value.Value
}

// shiftsOf returns the shifts of what some calls return, and of what they leave.
func shiftsOf(calls []bridge.Call, isStateful bool) (changes []change) {
	add := func(example value.Value, part string, apply func(bridge.Call, shift) value.Result) {
		for _, s := range shiftsLike(example) {
			if text := fmt.Sprintf(s.text, part); !slices.ContainsFunc(changes, func(c change) bool { return c.text == text }) {
				changes = append(changes, change{text, func(call bridge.Call) value.Result { return apply(call, s) }})
			}
		}
	}
	for _, call := range calls[:min(len(calls), ruleSamples)] {
		add(call.Result.Value, "the model's answer", func(call bridge.Call, s shift) value.Result {
			call.Result.Value = s.apply(call.Result.Value)
			return call.Result
		})
		if isStateful {
			add(stateOf(call), "the model's final state", func(call bridge.Call, s shift) value.Result { return withState(call, s.apply(stateOf(call))) })
		}
	}
	return changes
}

// shiftsLike returns shifts for values like the example. Each text has a verb for what is shifted.
func shiftsLike(example value.Value) (shifts []shift) {
	add := func(text string, apply func(value.Value) value.Value) {
		shifts = append(shifts, shift{text, func(v value.Value) value.Value {
			if v.Kind() != example.Kind() || v.Kind() == value.Tuple && v.Len() != example.Len() {
				return v
			}
			return apply(v)
		}})
	}
	switch example.Kind() {
	case value.Bool:
		add("negates %s", func(v value.Value) value.Value { return value.NewBool(!v.Bool()) })
	case value.Int:
		add("adds 1 to %s", func(v value.Value) value.Value { return plus(v, 1) })
		add("takes 1 from %s", func(v value.Value) value.Value { return plus(v, -1) })
	case value.Str, value.Bytes:
		add("puts an a before %s", func(v value.Value) value.Value { return v.WithRunes(slices.Insert(v.Runes(), 0, 'a')) })
		add("puts an a after %s", func(v value.Value) value.Value { return v.WithRunes(append(v.Runes(), 'a')) })
	case value.List:
		if items := example.Items(); len(items) > 0 {
			add("puts one more item before %s", func(v value.Value) value.Value { return v.WithItems(slices.Insert(v.Items(), 0, items[0])) })
			add("puts one more item after %s", func(v value.Value) value.Value { return v.WithItems(append(v.Items(), items[0])) })
			for _, inner := range shiftsLike(items[0]) {
				add(fmt.Sprintf(inner.text, "the last item of %s"), func(v value.Value) value.Value {
					items := v.Items()
					if last := len(items) - 1; last >= 0 {
						items[last] = inner.apply(items[last])
					}
					return v.WithItems(items)
				})
			}
		}
	case value.Tuple:
		for i, item := range example.Items()[:min(example.Len(), maxFields)] {
			for _, inner := range shiftsLike(item) {
				add(fmt.Sprintf(inner.text, fmt.Sprint("item ", i, " of %s")), func(v value.Value) value.Value {
					items := v.Items()
					items[i] = inner.apply(items[i])
					return v.WithItems(items)
				})
			}
		}
	}
	return shifts
}

func plus(v value.Value, n int64) value.Value {
	return value.NewBigInt(new(big.Int).Add(v.BigInt(), big.NewInt(n)))
}
