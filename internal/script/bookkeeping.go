package script

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// sampleSize is how many cases show whether a script keeps parts of them in memory.
const sampleSize = 500

// findBookkeeping looks for a gen_case that keeps an object in a table, and puts only its key in the
// case. Such a key differs when one seed is drawn twice, and a worker that has not drawn the case answers otherwise.
func (s *Source) findBookkeeping(ctx context.Context, stream *rand.Rand) error {
	// The first worker is at hand, and the drawing worker's own counters stay as they are.
	const lane = 0
	seeds := seedsFrom(stream, sampleSize)
	drawn, err := s.generateAll(ctx, lane, slices.Concat(seeds, seeds))
	if err != nil {
		return err
	}
	var keys []value.Value
	request := value.Request{Lane: lane, Timeout: s.script.config.Timeout, MaxStops: 1}
	for i, first := range drawn[:sampleSize] {
		if second := drawn[sampleSize+i]; first.identity != second.identity && first.identity != "" && second.identity != "" {
			keys, request.Inputs = append(keys, changedNumbers(first.input.Args()[0], second.input.Args()[0])...), append(request.Inputs, first.input)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	here, err := s.script.Answer(ctx, request)
	if err != nil {
		return err
	}
	request.Alone = true
	elsewhere, err := s.script.Answer(ctx, request)
	for i := range elsewhere {
		if a, b := here[i].Last(), elsewhere[i].Last(); a.Status.Answered() && (b.Status.Answered() || b.Status == value.Declined) && a.String() != b.String() {
			s.bookkeeping = value.NewContainer(value.Tuple, value.NewContainer(value.Set, keys...).Items()...)
			break
		}
	}
	return err
}

// changedNumbers returns the keys under which two cases have different ints.
func changedNumbers(a, b value.Value) (keys []value.Value) {
	for pair := range slices.Chunk(a.Items(), 2) {
		if pair[0].Kind() == value.Str && pair[1].Kind() == value.Int && field(b, pair[0].Text()) != pair[1] {
			keys = append(keys, pair[0])
		}
	}
	return keys
}
