// Package difftest is the run: it feeds two sides the same inputs, compares
// their outcomes, shrinks and groups the failures, and weighs the evidence.
package difftest

import (
	"context"
	"errors"
	"time"

	"github.com/leandiff/leandiff/generators"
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
	AgainstMirror Against = iota
	AgainstPromise
	AgainstTwin      // its pure-Python twin
	AgainstVersion   // another interpreter
	AgainstAllocator // itself; the CPython side has the debug allocator
	AgainstNothing   // it is only watched
	AgainstStatement // the CPython side tests a statement on CPython's answers, and returns False where it is false
)

func (a Against) hasModel() bool { return a <= AgainstPromise }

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
	// FailAllocations is that of every request.
	FailAllocations bool
	// Stateful is set if the model says what becomes of the first argument.
	Stateful bool
	// Source, if set, gives the inputs. Then nothing else guides the drawing, and no mutant is tried.
	Source Source
	// Params are the types from which inputs are drawn.
	Params   []value.Type
	Examples []value.Input
	// Corpus, Constants and Grammar guide the drawing, as in generators.Config.
	Corpus    []value.Input
	Constants []value.Value
	Grammar   *generators.Grammar
	// Mutants are tried on the inputs, if the model itself has no finding.
	Mutants []Mutant
	// WantsDifferences has a mutant tried until it differs in more than a message.
	WantsDifferences bool
	// Known are earlier findings. They are replayed first.
	Known []Known
}

// Known is an earlier finding. A failure of the same cause takes its id.
type Known struct {
	ID    string
	Cause string
	Input value.Input
}

// RequiredInputs is how many distinct inputs both sides must answer for a pass.
const RequiredInputs = 50_000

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
	// Blind turns guidance off.
	Blind bool
	// Progress, if set, hears how many inputs have been answered so far.
	Progress func(distinct int)
}

// Kind says who a finding suspects.
type Kind string

// The kinds of finding.
const (
	Divergence Kind = "divergence"  // a mirror and CPython differ
	ModelFault Kind = "model-fault" // the model panicked, crashed, or did not return on a small input
	Promise    Kind = "promise"     // CPython differs from a promise
	Crash      Kind = "crash"       // the interpreter died
	Hang       Kind = "hang"        // CPython did not return on a small input
	Leak       Kind = "leak"        // CPython raised SystemError, or Python code ran into an error
	Twin       Kind = "twin"        // CPython's C and pure-Python implementations differ
	Property   Kind = "property"    // a statement is false on CPython's answers
	Allocator  Kind = "allocator"   // the answer changes with the debug allocator
)

// Finding is one cause of failure.
type Finding struct {
	// ID is that of the Known finding with this cause, and empty for a new one.
	ID   string
	Kind Kind
	// Cause names how the sides differ, in words that stay the same from run to run.
	Cause string
	// Aspect is the part of the outcome in which they differ.
	Aspect value.Aspect
	// Input is the smallest input found, and Original the one that it was shrunk from.
	Input, Original value.Input
	// IsMinor is set if twins differ only on an argument of a wrong type.
	IsMinor bool
	// Count is how many inputs hit it.
	Count int
	// Model and CPython are what each side did with Input.
	Model, CPython value.Result
}

// Problem is a reason why the evidence falls short.
type Problem struct {
	// Procedure names the kind of problem, and Subject what has it.
	Procedure string `json:"procedure"`
	Subject   string `json:"subject"`
	// Witness shows it, in a line.
	Witness string `json:"witness"`
	// Remedy says what to do.
	Remedy string `json:"remedy"`
}

// Counts say what became of the inputs. Replays are not among them.
type Counts struct {
	// Drawn counts the distinct inputs that were tried.
	Drawn int `json:"drawn"`
	// Distinct counts those on which both sides returned or raised.
	Distinct int `json:"distinct"`
	// Returned counts those on which both returned a value.
	Returned int `json:"returned"`
	// Raised counts CPython's exceptions among Distinct, by class.
	Raised map[string]int `json:"raised"`
	// Unchecked counts those among Distinct where the model left a message unchecked.
	Unchecked int `json:"unchecked"`
	// Outside counts inputs outside the model's domain.
	Outside int `json:"outside"`
	// Limited counts those that ended in a limit of time, memory or fuel.
	Limited int `json:"limited"`
	// Refused counts those on which CPython would have reached outside its worker.
	Refused int `json:"refused"`
	// Undefined counts those for which the model predicts undefined behaviour.
	Undefined int `json:"undefined"`
}

// Report is what a run found.
type Report struct {
	Counts Counts
	// Functions has the counts for each function of a Source, by name.
	Functions []FunctionCounts
	// Seeds are those of the streams that inputs came from.
	Seeds []int64
	// Exhausted is set if every input in the domain was tried.
	Exhausted bool
	// Interrupted is set if the context ended the run. Its findings may then be
	// neither shrunk nor rechecked.
	Interrupted bool
	Findings    []Finding
	Problems    []Problem
	// Notes say what a search passed over.
	Notes []string
	// Fixed has the id of each Known finding that no longer fails.
	Fixed []string
	// FirstFailure is the number of the first distinct input that failed, from 1, or else 0.
	FirstFailure int
	// Corpus has the inputs that a later run should start from.
	Corpus []value.Input
	// Mutants is nil unless they were tried.
	Mutants *MutantReport

	// taken has two bits for each site of the model: whether an input went the false way, and the true way.
	taken []uint8
}

// Took reports whether an input had this outcome at a probe of the model.
func (r *Report) Took(site uint32, outcome bool) bool {
	return int(site) < len(r.taken) && r.taken[site]&wayBit(outcome) != 0
}

func wayBit(outcome bool) uint8 {
	if outcome {
		return 2
	}
	return 1
}

// MutantReport is what became of a target's mutants.
type MutantReport struct {
	// Survivors are those that no input told from CPython.
	Survivors []Mutant
	// Differences has a few inputs on which each of the others answers otherwise, by its number. One that ran away has none.
	Differences map[int][]value.Input
}

// ArityError is the error for a callable that takes another number of arguments than its model.
type ArityError struct {
	// Message is CPython's own complaint.
	Message string
}

func (e *ArityError) Error() string { return e.Message }

// grace is how long an interrupted run may go on shrinking what it has found.
const grace = 2 * time.Second

// Run tests a target. If ctx ends, it returns what it has found so far.
func Run(ctx context.Context, target Target, options Options) (*Report, error) {
	r := newRun(target, options)
	err := r.replay(ctx)
	if err == nil {
		err = r.feed(ctx)
	}
	if err == nil && len(target.Mutants) > 0 && target.Source == nil {
		err = r.huntMutants(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	if message, wrong := r.wrongArity(); wrong {
		return nil, &ArityError{message}
	}
	lenient, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()
	if err := r.explain(lenient); err != nil && !errors.Is(err, context.Canceled) {
		return nil, err
	}
	if r.report.Interrupted = ctx.Err() != nil; target.Source == nil {
		r.report.Corpus = r.generator.Corpus()
	} else {
		r.weighFunctions()
	}
	r.weigh()
	return &r.report, nil
}
