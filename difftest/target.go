package difftest

import (
	"context"
	"time"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/instance"
	"github.com/leandiff/leandiff/value"
)

// Side answers a batch of inputs with an outcome for each. It must be safe for concurrent use.
type Side interface {
	Answer(ctx context.Context, request value.Request) ([]value.Outcome, error)
}

// Against is what CPython is compared with.
type Against int

// What CPython can be compared with.
const (
	AgainstMirror    Against = iota // a model of its source
	AgainstPromise                  // a model of its documentation
	AgainstTwin                     // its pure-Python twin
	AgainstVersion                  // another interpreter
	AgainstAllocator                // itself; the CPython side has the debug allocator
	AgainstNothing                  // it is only watched
	AgainstStatement                // the CPython side tests a statement, and returns False where it is false
)

// Target is what one run tests.
type Target struct {
	// Model is the side that CPython is compared with, and Against says what that is.
	Model, CPython Side
	Against        Against
	// IsSearch is set where a run only looks for findings, and its lack of them is no verdict.
	IsSearch bool
	// Expected are the types that a hunted callable is for. Params may be wider.
	Expected []value.Type
	// KnownToHang counts a hang as a limit, where an earlier run has found it.
	KnownToHang bool
	// OnlyWrongTypes compares only the inputs that Expected does not hold.
	OnlyWrongTypes bool
	// Sequence is set if inputs are call sequences. Observers are statements that follow each of theirs.
	Sequence  bool
	Observers []value.Value
	// FailAllocations has each allocation of a call fail in turn, as in value.Variant.
	FailAllocations bool
	// Stateful is set if the model says what becomes of the first argument.
	Stateful bool
	// Source, if set, gives the inputs. Then nothing else guides the drawing, and no mutant is tried.
	Source Source
	// Params are the types from which inputs are drawn, and Examples are tried before any that is drawn.
	Params   []value.Type
	Examples []value.Input
	// Instances keeps the instances in inputs valid, if they have any. Only leandiff itself can make one.
	Instances *instance.Maker
	// Corpus, Constants, CharRuns and Grammar guide the drawing, as in generators.Config.
	Corpus    []value.Input
	Constants []value.Value
	CharRuns  []rune
	Grammar   *generators.Grammar
	// Mutants are tried on the inputs, if the model itself has no finding.
	Mutants []Mutant
	// WantsDifferences has a mutant tried until it differs in more than a message.
	WantsDifferences bool
	// Known are earlier findings. They are replayed first.
	Known []Known
}

// Agrees reports whether two answers to an input show no fault.
func (t *Target) Agrees(in value.Input, model, python value.Result) bool {
	return judgeFor(t).Agrees(in, model, python)
}

// Source gives inputs that no types describe, for any number of functions. One goroutine uses it at a time.
type Source interface {
	// Seeds returns the seed of each of its streams.
	Seeds() []int64
	// Draw returns up to n inputs that it has not given before, and none once it can find no more.
	Draw(ctx context.Context, n int) ([]value.Input, error)
	// Shrink offers to fails inputs that it could have drawn, each simpler than the last that failed.
	Shrink(ctx context.Context, in value.Input, fails generators.Fails) error
	// Function names the function that an input is for.
	Function(in value.Input) string
}

// Mutant is a wrong copy that the model's side can answer as.
type Mutant struct {
	// Number is its value.Variant, and Site the probe nearest to its mistake.
	Number int
	Site   uint32
}

// Known is an earlier finding. A failure of the same cause takes its id.
type Known struct {
	ID    string
	Cause string
	Input value.Input
}

// Options say how much a run does.
type Options struct {
	// Cases is how many distinct inputs both sides should answer.
	Cases int
	Seed  uint64
	// Jobs is how many batches may run at once. It changes no result.
	Jobs int
	// Timeout is how long one side may take over one input.
	Timeout time.Duration
	// Budget, if positive, is how long inputs are drawn for.
	Budget time.Duration
	// Work, if positive, is how much the drawn inputs may cost, by value.Request.Charge. Unlike a Budget, it ends
	// the drawing at the same input on any machine.
	Work time.Duration
	// Blind turns guidance off.
	Blind bool
	// Progress, if set, hears how many inputs have been answered so far.
	Progress func(distinct int)
}
