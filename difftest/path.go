package difftest

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// With no model, the branches that tell causes apart are those of Python code. Watching
// all of them is slow, so it is done afterwards, for this many inputs of each sort.
const (
	tracedFailures = 3000
	tracedPasses   = 2000
)

// usesPaths reports whether a fault's clues include the path through Python code.
func (r *run) usesPaths(f fault) bool {
	return r.Against == AgainstTwin && !r.Sequence && f.aspect != 0 && f.cause != causeWrongType
}

// traced runs inputs again, and returns the trials with their whole paths.
func (r *run) traced(ctx context.Context, inputs ...value.Input) (trials []trial, err error) {
	for batch := range slices.Chunk(inputs, roundSize) {
		more, err := r.try(ctx, value.Request{
			Inputs: batch, Timeout: r.options.Timeout, MaxStops: 1, Lane: sideLane, Variant: value.Variant{Feedback: true, WholePath: true},
		})
		if trials = append(trials, more...); err != nil {
			return nil, err
		}
	}
	return trials, nil
}

// thinned returns at most n of some items, evenly spread.
func thinned[T any](items []T, n int) (kept []T) {
	for i := range min(len(items), n) {
		kept = append(kept, items[i*len(items)/min(len(items), n)])
	}
	return kept
}

// retrace adds their paths to the clues of a pile's failures, and returns how many passes have each clue.
func (r *run) retrace(ctx context.Context, p *pile) (map[clue]float64, error) {
	if r.tracedPasses == nil {
		passes, err := r.traced(ctx, thinned(r.failures.passes, tracedPasses)...)
		if err != nil {
			return nil, err
		}
		r.tracedPasses = map[clue]float64{}
		for i := range passes {
			for _, c := range cluesOf(&passes[i]) {
				r.tracedPasses[c] += r.failures.passed[always] / float64(len(passes))
			}
		}
	}
	replays, drawn := slices.Clone(p.failures), p.failures
	replays = slices.DeleteFunc(replays, func(f *failure) bool { return f.known == nil })
	kept := append(thinned(drawn[:len(drawn)-len(replays)], tracedFailures), replays...)
	inputs := make([]value.Input, len(kept))
	for i, f := range kept {
		inputs[i] = f.input
	}
	trials, err := r.traced(ctx, inputs...)
	if err != nil {
		return nil, err
	}
	for i, t := range trials {
		if t.fault == p.fault {
			kept[i].trial, kept[i].clues = t, cluesOf(&t)
		}
	}
	share := float64(len(kept)) / float64(len(drawn)+p.dropped)
	p.failures, p.dropped = kept, p.dropped+len(drawn)-len(kept)
	passed := map[clue]float64{}
	for c, count := range r.tracedPasses {
		passed[c] = count * share
	}
	return passed, nil
}

// byFamily keeps failures apart if their exceptions began at different lines of the twin, or if only one has
// an odd character. The branches of C code cannot be seen, so nothing else would tell such causes apart.
func byFamily(failures []*failure) (families [][]*failure) {
	type family struct {
		origin clue
		isOdd  bool
	}
	index := map[family]int{}
	for _, f := range failures {
		key := family{f.clues.origin(), f.hasPaths && isOdd(f.input)}
		if _, ok := index[key]; !ok {
			index[key], families = len(families), append(families, nil)
		}
		families[index[key]] = append(families[index[key]], f)
	}
	return families
}

// isOdd reports whether an argument has a NUL or a character beyond ASCII. C often
// mishandles those, which must not hide what it does wrong with plain text.
func isOdd(in value.Input) bool {
	return slices.ContainsFunc(in.Args(), func(arg value.Value) bool {
		return (arg.Kind() == value.Str || arg.Kind() == value.Bytes) && slices.ContainsFunc(arg.Runes(), func(r rune) bool { return r == 0 || r >= 0x80 })
	})
}
