package anchor

import (
	"context"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// repairs are other answers to a violation's free calls. Each makes its case hold.
type repairs struct {
	answers []bridge.Call
	// areAll is set if a second function that has the table's answers must have one of these too.
	areAll bool
}

// bestRepairs returns those of one of the first few violations. Of those that leave no other way it takes the one with
// the fewest, so that a contradiction shows soonest. Failing that, it takes the first that can be repaired at all.
func (s *tableSearch) bestRepairs(ctx context.Context, table []bridge.Call, violations []*violation) (repairs, error) {
	const considered = 8
	// The violations of one clause at one call mostly say the same, and must not crowd out the others.
	type place struct {
		clause *bridge.Clause
		call   *node
	}
	seen := map[place]bool{}
	varied := lists.Filter(violations, func(v *violation) bool {
		at := place{clause: v.Clause, call: v.free[0]}
		isNew := !seen[at]
		seen[at] = true
		return isNew
	})
	var best repairs
	for _, v := range lists.First(varied, considered) {
		found, err := s.repairsOf(ctx, table, v)
		if err != nil {
			return repairs{}, err
		}
		if found.isBetterThan(best) {
			best = found
		}
		if best.areAll && len(best.answers) <= 1 {
			break
		}
	}
	return best, nil
}

func (r repairs) isBetterThan(other repairs) bool {
	if r.areAll && other.areAll {
		return len(r.answers) < len(other.answers)
	}
	return r.areAll || !other.areAll && len(other.answers) == 0
}

func (s *tableSearch) repairsOf(ctx context.Context, table []bridge.Call, v *violation) (repairs, error) {
	const mostVaried = 3
	var candidates []bridge.Call
	var cases []bridge.Case
	for _, n := range lists.First(v.free, mostVaried) {
		for _, result := range s.candidatesFor(n, table) {
			candidate := n.answering(result)
			candidates = append(candidates, candidate)
			cases = append(cases, v.with(&bridge.StandIn{Calls: append(slices.Clip(table), candidate)}))
		}
	}
	checks, err := s.run(ctx, cases)
	if err != nil {
		return repairs{}, err
	}

	// With two free calls, both might have to change. So might a call that only the new answer leads to, as in f (f x).
	found := repairs{areAll: len(v.free) == 1}
	taken := append(s.nodesOf(table), v.free...)
	for i, check := range checks {
		switch {
		case check.Status != value.Returned:
		case !check.IsFalse:
			found.answers = append(found.answers, candidates[i])
		case len(s.freeIn(check, taken)) > 0:
			found.areAll = false
		}
	}
	// With no repair, the one that works may not have been among the candidates.
	if len(found.answers) == 0 && !isScanned(v.free[0], table) {
		found.areAll = false
	}
	found.answers, err = s.withoutContradicted(ctx, table, found.answers)
	return found, err
}

// withoutContradicted drops each repair that makes a case false which has no free call left.
func (s *tableSearch) withoutContradicted(ctx context.Context, table, answers []bridge.Call) ([]bridge.Call, error) {
	var cases []bridge.Case
	// tested has, for each case, the index of its answer.
	var tested []int
	for i, answer := range answers {
		extended := append(slices.Clip(table), answer)
		taken := s.nodesOf(extended)
		hasNoFreeCall := func(in *instance) bool {
			return in.isMet && lists.All(in.calls, func(n *node) bool { return s.isSettled(n, taken) })
		}
		standIn := &bridge.StandIn{Calls: extended}
		for _, in := range lists.First(lists.Filter(s.nodeOf(answer).instances, hasNoFreeCall), instancesPerCall) {
			cases = append(cases, in.with(standIn))
			tested = append(tested, i)
		}
	}
	checks, err := s.run(ctx, cases)
	if err != nil {
		return nil, err
	}
	isContradicted := make([]bool, len(answers))
	for i, check := range checks {
		if check.IsFalse && len(s.freeIn(check, s.nodesOf(cases[i].StandIn.Calls))) == 0 {
			isContradicted[tested[i]] = true
		}
	}
	var kept []bridge.Call
	for i, answer := range answers {
		if !isContradicted[i] {
			kept = append(kept, answer)
		}
	}
	return kept, nil
}

// candidatesFor returns distinct wrong answers to a call. First come those that follow the table: an answer or an
// argument that it has, or the right answer moved as far as one of its own is.
func (s *tableSearch) candidatesFor(n *node, table []bridge.Call) []value.Result {
	var results []value.Result
	addValue := func(v value.Value) {
		result := n.call.Result
		result.Status = value.Returned
		result.Exception = value.Exception{}
		result.Value = v
		results = append(results, result)
	}
	for _, entry := range slices.Backward(table) {
		results = append(results, entry.Result)
		for _, moved := range movedLike(n.call.Result.Value, s.nodeOf(entry).call.Result.Value, entry.Result.Value) {
			addValue(moved)
		}
		for _, arg := range entry.Input.Args() {
			addValue(arg)
		}
	}
	results = append(results, s.statements.NearAnswers(n.call)...)
	if isScanned(n, table) {
		for _, v := range numbersAround(n.call.Result.Value) {
			addValue(v)
		}
	}
	var candidates []value.Result
	for _, result := range results {
		isSame := func(other value.Result) bool { return !judge.DiffersBeyondMessages(other, result) }
		if !isSame(n.call.Result) && !slices.ContainsFunc(candidates, isSame) {
			candidates = append(candidates, result)
		}
	}
	return candidates
}

// scanReach is how far from a small int all others are tried as a repair. The first wrong answers are off by 1 or 2,
// and a law of small calls multiplies that by a small factor at most.
const scanReach = 40

// isScanned reports whether all answers to a call that could repair a table are among its candidates. Then no repair
// means a contradiction, as when `b * q + r = a` leaves no r for a wrong q. That holds for a bool, and is taken to hold
// for a small int beside the table's first answer. Later ones may have moved too far.
func isScanned(n *node, table []bridge.Call) bool {
	right := n.call.Result.Value
	number, fits := right.Int64()
	isSmall := right.Kind() == value.Int && fits && max(number, -number) <= scanReach
	return right.Kind() == value.Bool || isSmall && len(table) == 1
}

func numbersAround(v value.Value) []value.Value {
	if v.Kind() != value.Int {
		return nil
	}
	number, _ := v.Int64()
	var around []value.Value
	for distance := range int64(scanReach) {
		around = append(around, value.NewInt(number+distance+1), value.NewInt(number-distance-1))
	}
	return around
}

// movedLike returns a value changed as another has been, in the ways that would keep a simple law between them true.
func movedLike(v, from, to value.Value) []value.Value {
	if v.Kind() != from.Kind() || v.Kind() != to.Kind() {
		return nil
	}
	switch v.Kind() {
	case value.Int:
		return numberMovedLike(v, from, to)
	case value.List:
		return lists.Map(withEndsReplaced(v.Items(), from.Items(), to.Items()), v.WithItems)
	case value.Str, value.Bytes:
		return lists.Map(withEndsReplaced(v.Runes(), from.Runes(), to.Runes()), v.WithRunes)
	}
	return nil
}

// withEndsReplaced solves a law of ++. It replaces one sequence by another at the start of the items, at their end,
// and at both.
func withEndsReplaced[T comparable](items, from, to []T) [][]T {
	rest := len(items) - len(from)
	startsWith := rest >= 0 && slices.Equal(items[:len(from)], from)
	endsWith := rest >= 0 && slices.Equal(items[rest:], from)
	var replaced [][]T
	if startsWith {
		replaced = append(replaced, slices.Concat(to, items[len(from):]))
	}
	if endsWith {
		replaced = append(replaced, slices.Concat(items[:rest], to))
	}
	if startsWith && endsWith && len(from) <= rest {
		replaced = append(replaced, slices.Concat(to, items[len(from):rest], to))
	}
	return replaced
}

// numberMovedLike moves a number by once and twice the distance between two others, either way, and scales it by their
// ratio. That solves a law of sums or of products.
func numberMovedLike(number, from, to value.Value) []value.Value {
	distance := new(big.Int).Sub(to.BigInt(), from.BigInt())
	var moved []value.Value
	for _, times := range []int64{1, -1, 2, -2} {
		step := new(big.Int).Mul(distance, big.NewInt(times))
		moved = append(moved, value.NewBigInt(step.Add(step, number.BigInt())))
	}
	if from.Sign() != 0 {
		scaled := new(big.Int).Mul(number.BigInt(), to.BigInt())
		moved = append(moved, value.NewBigInt(scaled.Quo(scaled, from.BigInt())))
	}
	return moved
}
