package script

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/leandiff/leandiff/value"
)

const (
	// sampleSize is how many cases show whether a script keeps parts of them in memory.
	sampleSize = 500
	// sampleLane has the first worker, which is at hand. The drawing worker's own counters then stay as they are.
	sampleLane = 0
)

// findBookkeeping looks for a gen_case that keeps an object in a table, and puts only its key in the case:
//
//	PATTERNS.append(re.compile(text))
//	return {"mod": "re", "fn": "match", "text": text, "pattern": len(PATTERNS) - 1}
//
// Such a key differs when one seed is drawn twice, and a worker that has not drawn the case answers otherwise. If both
// are seen, the key's field is bookkeeping: it makes no case distinct, and each input carries its recipe.
func (s *Source) findBookkeeping(ctx context.Context, stream *rand.Rand) error {
	seeds := seedsFrom(stream, sampleSize)
	drawn, err := s.generateAll(ctx, sampleLane, slices.Concat(seeds, seeds))
	if err != nil {
		return err
	}
	var keys []value.Value
	var unsteady []value.Input
	for i, first := range drawn[:sampleSize] {
		second := drawn[sampleSize+i]
		if first.isCase() && second.isCase() && first.identity != second.identity {
			keys = append(keys, changedNumbers(caseOf(first.input), caseOf(second.input))...)
			unsteady = append(unsteady, first.input)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	differs, err := s.differsElsewhere(ctx, unsteady)
	if differs {
		distinct := value.NewContainer(value.Set, keys...).Items()
		s.bookkeeping = value.NewContainer(value.Tuple, distinct...)
	}
	return err
}

// differsElsewhere reports whether a new worker answers any of the inputs otherwise than the one that drew them.
func (s *Source) differsElsewhere(ctx context.Context, inputs []value.Input) (bool, error) {
	request := value.Request{Inputs: inputs, Lane: sampleLane, Timeout: s.script.config.Timeout, MaxStops: 1}
	here, err := s.script.Answer(ctx, request)
	if err != nil {
		return false, err
	}
	request.Alone = true
	elsewhere, err := s.script.Answer(ctx, request)
	if err != nil {
		return false, err
	}
	for i := range inputs {
		a, b := here[i].Last(), elsewhere[i].Last()
		// A key that is not in the table mostly makes run_python itself raise, which declines the case.
		bothRan := a.Status.Answered() && (b.Status.Answered() || b.Status == value.Declined)
		if bothRan && a.String() != b.String() {
			return true, nil
		}
	}
	return false, nil
}

// changedNumbers returns the keys under which two cases have different ints.
func changedNumbers(a, b value.Value) []value.Value {
	var keys []value.Value
	for pair := range slices.Chunk(a.Items(), 2) {
		key, number := pair[0], pair[1]
		if key.Kind() == value.Str && number.Kind() == value.Int && field(b, key.Text()) != number {
			keys = append(keys, key)
		}
	}
	return keys
}
