package audit

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxFields is how many items of a tuple are varied.
	maxFields = 4
	// shortSequence is the length up to which a sequence is varied at every place.
	shortSequence = 4
)

// wrongAnswers returns answers near the right one: another value or state, another exception, and a value for an exception.
func (h *hollowness) wrongAnswers(call bridge.Call) (answers []value.Result) {
	right := call.Result
	if !right.Status.Answered() {
		return nil
	}
	vary := func(status value.Status, v value.Value, exception value.Exception) {
		answers = append(answers, value.Result{Status: status, Value: v, Exception: exception, After: right.After, Warnings: right.Warnings})
	}
	for _, v := range nearValues(right.Value) {
		vary(value.Returned, v, value.Exception{})
	}
	if h.model().Stateful {
		for _, state := range nearValues(stateOf(call)) {
			answers = append(answers, withState(call, state))
		}
	}
	for _, exception := range h.exceptions {
		vary(value.Raised, value.Value{}, exception)
	}
	// None and an exception have no value near them.
	if right.Status == value.Raised || right.Value.Kind() == value.None {
		if at := slices.IndexFunc(h.samples, func(s bridge.Call) bool { return s.Result.Status == value.Returned && s.Result.Value != right.Value }); at >= 0 {
			vary(value.Returned, h.samples[at].Result.Value, value.Exception{})
		}
	}
	return answers
}

var className = regexp.MustCompile(`^[\w.]*(Error|Exception|StopIteration)$`)

// wrongExceptions returns one that nothing names, and those that the model or its statements do. A model that never raises need not be said not to.
func (h *hollowness) wrongExceptions() (exceptions []value.Exception) {
	add := func(e value.Exception) {
		if !slices.ContainsFunc(exceptions, func(old value.Exception) bool { return old.Class == e.Class }) {
			exceptions = append(exceptions, e)
		}
	}
	for _, sample := range h.samples {
		if sample.Result.Status == value.Raised {
			add(value.Exception{Class: "OtherError", Message: value.NewNone()})
			add(sample.Result.Exception)
		}
	}
	for _, constant := range h.statedConstants() {
		if exceptions != nil && constant.Kind() == value.Str && className.MatchString(string(constant.Runes())) {
			add(value.Exception{Class: string(constant.Runes()), Message: value.NewNone()})
		}
	}
	return exceptions
}

// stateOf returns the first argument after a call.
func stateOf(call bridge.Call) value.Value {
	return cmp.Or(call.Result.After, call.Input.Steps[0].Args).Items()[0]
}

func withState(call bridge.Call, state value.Value) value.Result {
	call.Result.After = value.NewContainer(value.Tuple, slices.Replace(call.Input.Args(), 0, 1, state)...)
	return call.Result
}

// nearValues returns a few values of the same kind that are off by one: in a number, a length, an item or an order.
func nearValues(v value.Value) (near []value.Value) {
	switch v.Kind() {
	case value.Bool:
		return []value.Value{value.NewBool(!v.Bool())}
	case value.Int:
		if v.Sign() != 0 {
			return []value.Value{plus(v, 1), plus(v, -1), value.NewBigInt(new(big.Int).Neg(v.BigInt()))}
		}
		return []value.Value{plus(v, 1), plus(v, -1)}
	case value.Float:
		return []value.Value{value.NewFloat(math.Nextafter(v.Float(), math.Inf(1)))}
	case value.Str, value.Bytes:
		near = []value.Value{v.WithRunes(append(v.Runes(), 'a'))}
		for _, text := range nearSequences(v.Runes(), func(r rune) []rune { return []rune{r ^ 1} }) {
			near = append(near, v.WithRunes(text))
		}
	case value.List:
		for _, items := range nearSequences(v.Items(), nearValues) {
			near = append(near, v.WithItems(items))
		}
	case value.Tuple:
		for i, item := range v.Items()[:min(v.Len(), maxFields)] {
			for _, other := range nearValues(item) {
				near = append(near, v.WithItems(slices.Replace(v.Items(), i, i+1, other)))
			}
		}
	}
	return near
}

// nearSequences varies the last item and the length; and in a short sequence, each item and its neighbour too.
func nearSequences[T comparable](items []T, nearItems func(T) []T) (near [][]T) {
	add := func(from, to int, others ...T) {
		changed := slices.Replace(slices.Clone(items), from, to, others...)
		if !slices.Equal(changed, items) && !slices.ContainsFunc(near, func(old []T) bool { return slices.Equal(old, changed) }) {
			near = append(near, changed)
		}
	}
	for i := len(items) - 1; i >= 0 && (i == len(items)-1 || len(items) <= shortSequence); i-- {
		others := nearItems(items[i])
		for _, other := range others[:min(len(others), 3)] {
			add(i, i+1, other)
		}
		add(i, i+1)
		add(i, i, items[i])
		if i > 0 {
			add(i-1, i+1, items[i], items[i-1])
			add(i-1, i, items[i])
			add(i, i+1, items[i-1])
		}
	}
	return near
}
