package difftest

import (
	"context"
	"slices"
	"unicode/utf8"

	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/value"
)

// With no model, the branches that tell causes apart are those of Python code. Watching
// all of them is slow, so it is done afterwards, for a sample of this many inputs of each sort.
const (
	tracedFailures = 3000
	tracedPasses   = 2000
)

// passesToContrast returns the features of the passes that a bucket's failures are contrasted with.
// If the fault needs paths through Python code, it first adds them to both.
func (r *run) passesToContrast(ctx context.Context, b *bucket) cause.Tally {
	if !r.judge.NeedsPaths(b.fault) {
		return r.failures.passed
	}
	passed, err := r.addPaths(ctx, b)
	if err != nil {
		// Traits alone still give groups. If the error lasts, it comes again when they are shrunk.
		return r.failures.passed
	}
	return passed
}

// addPaths cuts a bucket down to a sample of its failures, and adds their paths to their
// features. It returns the features of the passes, scaled down as much as the failures are.
func (r *run) addPaths(ctx context.Context, b *bucket) (cause.Tally, error) {
	if err := r.tracePassesOnce(ctx); err != nil {
		return nil, err
	}
	drawn, replays := partition(b.failures, isDrawn)
	kept := append(sample(drawn, tracedFailures), replays...)
	inputs := make([]value.Input, len(kept))
	for i, f := range kept {
		inputs[i] = f.input
	}
	traced, err := r.trace(ctx, inputs)
	if err != nil {
		return nil, err
	}
	for _, again := range traced {
		if again.Outcome.Fault == b.fault {
			kept[again.Index].execution = again.Outcome
			kept[again.Index].features = again.Outcome.features()
		}
	}

	all := len(b.failures) + b.dropped
	b.failures = kept
	b.dropped = all - len(kept)
	share := float64(len(kept)) / float64(all)
	passed := cause.Tally{}
	for feature, count := range r.failures.passedWithPaths {
		passed[feature] = count * share
	}
	return passed, nil
}

// tracePassesOnce sets passedWithPaths from a sample of the passes, each of which stands for its share of them all.
func (r *run) tracePassesOnce(ctx context.Context) error {
	if r.failures.passedWithPaths != nil {
		return nil
	}
	traced, err := r.trace(ctx, sample(r.failures.passes, tracedPasses))
	if err != nil {
		return err
	}
	r.failures.passedWithPaths = cause.Tally{}
	allPasses := r.failures.passed[cause.Always]
	for _, pass := range traced {
		r.failures.passedWithPaths.Add(pass.Outcome.features(), allPasses/float64(len(traced)))
	}
	return nil
}

type tracedInput = batch.Answer[value.Input, execution]

// trace runs inputs again, with their whole paths. It leaves out those that a side skips, since a sample will do.
func (r *run) trace(ctx context.Context, inputs []value.Input) ([]tracedInput, error) {
	loop := batch.Loop[value.Input, execution]{
		Ask: func(ctx context.Context, inputs []value.Input) ([]execution, error) {
			return r.execute(ctx, value.Request{
				Inputs:   inputs,
				Variant:  value.Variant{Feedback: true, WholePath: true},
				Lane:     spareLane,
				Timeout:  r.options.Timeout,
				MaxStops: 1,
			})
		},
		IsSkipped: func(e execution) bool { return e.isSkipped() },
		Largest:   roundSize,
	}
	var traced []tracedInput
	_, err := loop.Run(ctx, inputs, func(answers []tracedInput) (stop bool) {
		traced = append(traced, answers...)
		return false
	})
	return traced, err
}

// sample returns at most n of some items, evenly spread.
func sample[T any](items []T, n int) []T {
	kept := make([]T, min(len(items), n))
	for i := range kept {
		kept[i] = items[i*len(items)/len(kept)]
	}
	return kept
}

// splitByOrigin keeps traced failures apart if their exceptions began at different lines of the twin, or if only one
// has odd text. The branches of C code cannot be seen, so nothing else would tell such causes apart.
// Failures with no paths all stay in one part.
func splitByOrigin(failures []*failure) [][]*failure {
	type key struct {
		origin     cause.Feature
		hasOddText bool
	}
	var parts [][]*failure
	indexOf := map[key]int{}
	for _, f := range failures {
		k := key{origin: f.features.Origin(), hasOddText: f.hasPath && hasOddText(f.input)}
		i, ok := indexOf[k]
		if !ok {
			i = len(parts)
			indexOf[k] = i
			parts = append(parts, nil)
		}
		parts[i] = append(parts[i], f)
	}
	return parts
}

// hasOddText reports whether an argument has a NUL or a character beyond ASCII. C often
// mishandles those, which must not hide what it does wrong with plain text.
func hasOddText(in value.Input) bool {
	isOdd := func(r rune) bool { return r == 0 || r >= utf8.RuneSelf }
	for _, arg := range in.Args() {
		isText := arg.Kind() == value.Str || arg.Kind() == value.Bytes
		if isText && slices.ContainsFunc(arg.Runes(), isOdd) {
			return true
		}
	}
	return false
}
