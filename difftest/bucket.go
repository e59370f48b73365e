package difftest

import (
	"slices"

	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxFailureBytes bounds the memory for failures, since every input may fail.
	// Beyond it, only a failure with a new feature is kept.
	maxFailureBytes = 48 << 20
	// bytesPerFailure is about what a failure takes besides its input and its two values.
	bytesPerFailure = 600
	// maxPassBytes bounds the memory for the inputs that passed. It has room for all those of a usual run.
	maxPassBytes = 16 << 20
	// bytesPerPass is about what such an input takes besides its encoding.
	bytesPerPass = 64
)

// failure is an execution that showed a fault.
type failure struct {
	execution
	features cause.Features
	// known is the earlier finding that it replays, or nil if it was drawn.
	known *Known
}

// bucket holds the failures with one fault. They may have several causes.
type bucket struct {
	fault judge.Fault
	// failures has those that were drawn, and after them the replays.
	failures []*failure
	// seen has every feature of a failure with this fault.
	seen map[cause.Feature]bool
	// dropped counts the failures that were not kept. Both failures.add and addPaths drop some.
	dropped int
}

func (b *bucket) hasReplay() bool { return b.failures[len(b.failures)-1].known != nil }

// failures is what a run keeps for grouping: the failures, and the passes to contrast them with.
type failures struct {
	// buckets are in the order in which their faults were first met.
	buckets []*bucket
	bytes   int
	// passed counts the features of the inputs that passed, from the first failure on. So
	// a run with no failure spends nothing on features.
	passed cause.Tally
	// passes are the first of those inputs.
	passes []value.Input
	// allPasses has the inputs that passed from the start of the run on, up to maxPassBytes. passBytes is their size.
	allPasses []value.Input
	passBytes int
	// passedWithPaths is passed with the paths through Python code. It is nil until addPaths needs it.
	passedWithPaths cause.Tally
}

func newFailures() failures { return failures{passed: cause.Tally{}} }

// add puts a failed execution in the bucket for its fault.
func (f *failures) add(e *execution, known *Known) {
	b := f.bucketFor(e.Fault)
	features := e.features()
	seenBefore := len(b.seen)
	for _, feature := range features {
		b.seen[feature] = true
	}
	hasNewFeature := len(b.seen) > seenBefore
	if f.bytes > maxFailureBytes && !hasNewFeature && known == nil {
		b.dropped++
		return
	}
	f.bytes += bytesPerFailure + len(e.input.Wire()) + len(e.Model.Value.Wire()) + len(e.CPython.Value.Wire())
	b.failures = append(b.failures, &failure{execution: e.detached(), features: features, known: known})
}

func (f *failures) bucketFor(fault judge.Fault) *bucket {
	if i := slices.IndexFunc(f.buckets, func(b *bucket) bool { return b.fault == fault }); i >= 0 {
		return f.buckets[i]
	}
	b := &bucket{fault: fault, seen: map[cause.Feature]bool{}}
	f.buckets = append(f.buckets, b)
	return b
}

// areOnlyTimeouts reports whether every failure so far may yet prove to be mere slowness. It is true of none.
func (f *failures) areOnlyTimeouts() bool {
	return !slices.ContainsFunc(f.buckets, func(b *bucket) bool { return !b.fault.IsTimeout() })
}

func (f *failures) addPass(e *execution) {
	if f.passBytes < maxPassBytes {
		f.allPasses = append(f.allPasses, e.input)
		f.passBytes += bytesPerPass + len(e.input.Wire())
	}
	if len(f.buckets) == 0 {
		return
	}
	f.passed.Add(e.features(), 1)
	if len(f.passes) < RequiredInputs {
		f.passes = append(f.passes, e.input)
	}
}

// partition parts the items that have a property from those that lack it, and keeps their order.
func partition[T any](items []T, has func(T) bool) (with, without []T) {
	for _, item := range items {
		if has(item) {
			with = append(with, item)
		} else {
			without = append(without, item)
		}
	}
	return with, without
}

func isDrawn(f *failure) bool { return f.known == nil }
