package perturb

import (
	"math"
	"math/big"
	"regexp"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// shortSequence is the length up to which a sequence is varied at every place. A longer one is varied only at
	// its end, so that the number of wrong answers does not grow with the answer.
	shortSequence = 4
	// nearPerItem is how many near values each take the place of an item. It keeps nested sequences from multiplying.
	nearPerItem = 3
)

// WrongAnswers makes answers that are near the right one for a single input. They are near because a weak statement,
// such as a bound or a length, catches an answer that is far off. But `max a b` is one of its arguments, and `gcd a b`
// divides both, so it also makes answers out of the arguments, and takes some that the model gives elsewhere.
type WrongAnswers struct {
	isStateful bool
	exceptions []value.Exception
	// simplest are the first few distinct values that the samples return.
	simplest []value.Value
	// numbers are all the distinct ints that the samples return, in rising order.
	numbers []value.Value
	// isLazy is set if they return an iterator's first steps, and usualOutcomes then has a few outcomes of those.
	isLazy        bool
	usualOutcomes []value.Value
}

// NewWrongAnswers returns those of a model. The constants are those that the statements mention.
func NewWrongAnswers(samples []bridge.Call, isStateful bool, constants []value.Value) *WrongAnswers {
	const simplestValues = 3
	w := &WrongAnswers{isStateful: isStateful, exceptions: likelyExceptions(samples, constants)}
	for _, sample := range samples {
		isNew := sample.Result.Status == value.Returned && !slices.Contains(w.simplest, sample.Result.Value)
		if isNew && len(w.simplest) < simplestValues {
			w.simplest = append(w.simplest, sample.Result.Value)
		}
		if sample.Result.Value.Kind() == value.Int {
			w.numbers = append(w.numbers, sample.Result.Value)
		}
	}
	slices.SortFunc(w.numbers, compareNumbers)
	w.numbers = slices.Compact(w.numbers)
	w.usualOutcomes, w.isLazy = usualOutcomes(samples)
	return w
}

func compareNumbers(a, b value.Value) int { return a.BigInt().Cmp(b.BigInt()) }

// numbersBeside returns the next lower and the next higher int that the model gives. A statement that allows only
// multiples of ten catches 1 in the place of 0, and may still allow 10.
func (w *WrongAnswers) numbersBeside(v value.Value) []value.Value {
	if v.Kind() != value.Int {
		return nil
	}
	at, _ := slices.BinarySearchFunc(w.numbers, v, compareNumbers)
	return w.numbers[max(at-1, 0):min(at+2, len(w.numbers))]
}

// For returns results with another value or state, another exception, or a value in the place of an exception.
// The right exception may be among them. A call that was not answered has none.
func (w *WrongAnswers) For(call bridge.Call) []value.Result {
	right := call.Result
	if !right.Status.Answered() {
		return nil
	}
	if w.isLazy {
		return w.forSteps(call)
	}
	var answers []value.Result
	// add keeps the right state and warnings, so that the answer is wrong in one part only.
	add := func(answer value.Result) {
		answer.After = right.After
		answer.Warnings = right.Warnings
		answers = append(answers, answer)
	}
	given := slices.Concat(w.simplest, w.numbersBeside(right.Value))
	for _, v := range otherValues(right.Value, call.Input.Args(), given) {
		add(returning(v))
	}
	if w.isStateful {
		for _, state := range otherValues(finalState(call), call.Input.Args(), nil) {
			answers = append(answers, withFinalState(call, state))
		}
	}
	for _, exception := range w.exceptions {
		add(value.Result{Status: value.Raised, Exception: exception})
	}
	for _, other := range nearValues(right.Exception.Instance) {
		exception := right.Exception
		exception.Instance = other
		add(value.Result{Status: value.Raised, Exception: exception})
	}
	return answers
}

// otherValues returns distinct values: those near one, those made from it and a call's arguments, and some more.
func otherValues(v value.Value, args, more []value.Value) []value.Value {
	others := slices.Concat(nearValues(v), madeFrom(v, args), more)
	return slices.DeleteFunc(lists.Distinct(others), func(other value.Value) bool { return other == v })
}

// madeFrom returns the arguments that are of a value's kind, and a few changes to the whole of the value.
func madeFrom(v value.Value, args []value.Value) []value.Value {
	alike := slices.DeleteFunc(slices.Clone(args), func(arg value.Value) bool { return arg.Kind() != v.Kind() })
	switch v.Kind() {
	case value.Int:
		n := v.BigInt()
		made := append(slices.Clone(alike), plus(v, 2), value.NewBigInt(new(big.Int).Lsh(n, 1)))
		for _, arg := range alike {
			made = append(made,
				value.NewBigInt(new(big.Int).Add(n, arg.BigInt())),
				value.NewBigInt(new(big.Int).Sub(n, arg.BigInt())),
			)
		}
		return made
	case value.Tuple:
		return append(alike, v.WithItems(reversed(value.NewContainer(value.List, v.Items()...)).Items()))
	}
	return append(alike, reversed(v))
}

var exceptionClass = regexp.MustCompile(`^[\w.]*(Error|Exception|StopIteration)$`)

// likelyExceptions returns one that nothing names, those that the model raises, and those that its statements name.
// It returns none for a model that never raises, which need not be said not to.
func likelyExceptions(samples []bridge.Call, constants []value.Value) []value.Exception {
	if !slices.ContainsFunc(samples, func(s bridge.Call) bool { return s.Result.Status == value.Raised }) {
		return nil
	}
	exceptions := []value.Exception{{Class: "OtherError", Message: value.NewNone()}}
	add := func(e value.Exception) {
		if !slices.ContainsFunc(exceptions, func(old value.Exception) bool { return old.Class == e.Class }) {
			exceptions = append(exceptions, e)
		}
	}
	for _, sample := range samples {
		if sample.Result.Status == value.Raised {
			add(sample.Result.Exception)
		}
	}
	for _, constant := range constants {
		if constant.Kind() != value.Str {
			continue
		}
		text := string(constant.Runes())
		if exceptionClass.MatchString(text) {
			add(value.Exception{Class: text, Message: value.NewNone()})
		}
	}
	return exceptions
}

// nearValues returns a few values of the same kind that are off by one: in a number, a length, an item or an order.
func nearValues(v value.Value) []value.Value {
	var near []value.Value
	switch v.Kind() {
	case value.Bool:
		near = append(near, value.NewBool(!v.Bool()))
	case value.Int:
		near = append(near, plus(v, 1), plus(v, -1))
		if v.Sign() != 0 {
			near = append(near, value.NewBigInt(new(big.Int).Neg(v.BigInt())))
		}
	case value.Float:
		near = append(near, value.NewFloat(math.Nextafter(v.Float(), math.Inf(1))))
	case value.Str, value.Bytes:
		near = append(near, appendLetter(v))
		for _, text := range nearSequences(v.Runes(), nearCharacters) {
			near = append(near, v.WithRunes(text))
		}
	case value.List:
		for _, items := range nearSequences(v.Items(), nearValues) {
			near = append(near, v.WithItems(items))
		}
	case value.Object:
		near = nearInstances(v)
	case value.Dict:
		near = nearDicts(v)
	case value.Tuple:
		for i, field := range variedFields(v) {
			for _, other := range nearFields(field) {
				near = append(near, withItem(v, i, other))
			}
		}
	}
	return near
}

// nearFields returns the values that take the place of a tuple's field. A deep one is a subtree, which has some for
// each of its nodes, so it gets only a few. The last are taken, since the first change a constructor's name.
func nearFields(field value.Value) []value.Value {
	const deepestRecord = 3
	near := nearValues(field)
	if field.Depth() <= deepestRecord {
		return near
	}
	return near[max(len(near)-nearPerItem, 0):]
}

// nearDicts returns dicts that differ in the last entry: it has another value, is dropped, or comes one place earlier.
func nearDicts(dict value.Value) (near []value.Value) {
	items := dict.Items()
	last := len(items) - 2
	if last < 0 {
		return nil
	}
	for _, other := range lists.First(nearValues(items[last+1]), nearPerItem) {
		near = append(near, withItem(dict, last+1, other))
	}
	near = append(near, dict.WithItems(items[:last]))
	if last > 0 {
		near = append(near, dict.WithItems(slices.Concat(items[:last-2], items[last:], items[last-2:last])))
	}
	return near
}

// nearCharacters flips each of the two lowest bits, and that of a letter's case. One of the first two stays within any
// class of three or more. Flipping keeps a byte a byte, and makes no surrogate of another character.
func nearCharacters(r rune) []rune { return []rune{r ^ 1, r ^ 2, r ^ ('a' ^ 'A')} }

// nearSequences returns distinct sequences that differ from the items at one place, from the last place back.
// At the 2 of [1, 2] those are [1, 3], [1, 1], [1, -2], [1], [1, 2, 2], [2, 1] and [2, 2].
func nearSequences[T comparable](items []T, nearItems func(T) []T) [][]T {
	var near [][]T
	replace := func(from, to int, others ...T) {
		changed := slices.Replace(slices.Clone(items), from, to, others...)
		isSame := func(old []T) bool { return slices.Equal(old, changed) }
		if !isSame(items) && !slices.ContainsFunc(near, isSame) {
			near = append(near, changed)
		}
	}
	firstVaried := 0
	if len(items) > shortSequence {
		firstVaried = len(items) - 1
	}
	for i := len(items) - 1; i >= firstVaried; i-- {
		others := nearItems(items[i])
		for _, other := range others[:min(len(others), nearPerItem)] {
			replace(i, i+1, other)
		}
		replace(i, i+1)         // The item is dropped.
		replace(i, i, items[i]) // It is doubled.
		if i > 0 {
			replace(i-1, i+1, items[i], items[i-1]) // It is swapped with the one before.
			replace(i-1, i, items[i])               // It overwrites the one before.
			replace(i, i+1, items[i-1])             // The one before overwrites it.
		}
	}
	return near
}
