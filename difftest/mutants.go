package difftest

import (
	"context"
	"math"
	"slices"

	"github.com/leandiff/leandiff/internal/batch"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

const (
	// A mutant may survive only because few inputs got near its mistake. So more are drawn
	// near the survivors, focusPasses times, and each time a focusFraction of Options.Cases.
	focusPasses   = 2
	focusFraction = 10
	// maxDifferences is how many inputs are kept of those that kill a mutant.
	maxDifferences = 16
	// maxTests bounds the memory for tests, in a run that is asked for far more inputs than a pass needs.
	maxTests = 4 * RequiredInputs
	// Most mutants are killed by one of the first tests, so their batches start small.
	firstMutantBatch   = 32
	largestMutantBatch = 4 * roundSize
	// excusedTimeouts is how many timeouts do not yet kill a mutant. It runs with probes, so it may miss the time on
	// an input where the model barely made it. A mutant that runs away is stopped by its steps, and panics.
	excusedTimeouts = 2
)

// mutation is the state of mutation testing. The inputs on which the model and CPython agree are
// its tests, and a test kills a mutant if the mutant, had it been the model, would have failed on it.
type mutation struct {
	mutants []Mutant
	// wantsDifferences is Target.WantsDifferences.
	wantsDifferences bool
	// focus steers later draws towards some sites of the model.
	focus func(sites []uint32)
	// tests are those that the mutants have yet to be tried on. The loop adds them, and testMutants uses them up.
	tests []*mutantTest
}

// mutantTest is an input with CPython's answer, so that CPython need not be asked again.
type mutantTest struct {
	input  value.Input
	python value.Result
	// sites are those that the input passed in the model. It cannot kill a mutant whose mistake is elsewhere.
	sites siteSet
}

// siteSet is a set of sites in 256 bits: site n is bit n%64 of word n/64%4. Sites that are 256 apart
// share a bit, so the set may seem to hold one that it does not. That only costs a needless test.
type siteSet [4]uint64

func (s *siteSet) add(site uint32) { s[site/64%4] |= 1 << (site % 64) }

func (s *siteSet) mayHold(site uint32) bool { return s[site/64%4]&(1<<(site%64)) != 0 }

// sitesIn returns the sites that an input passed. With no feedback, it may have passed any.
func sitesIn(feedback value.Feedback) siteSet {
	if feedback == (value.Feedback{}) {
		return siteSet{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}
	}
	var sites siteSet
	sites.add(0) // Sites start at 1, and 0 is that of a mutant which is behind no probe.
	for probe := range feedback.Probes() {
		sites.add(probe.Site)
	}
	return sites
}

// addTest keeps an execution that passed.
func (m *mutation) addTest(e *execution) {
	if len(m.mutants) == 0 || len(m.tests) >= maxTests {
		return
	}
	// An answer far larger than its input is slow to make again for each mutant, and
	// an audit needs only some of them. So they may fill only every sixteenth place.
	const largeRatio, largeBytes, largeEvery = 8, 500, 16
	isLarge := len(e.CPython.Value.Wire()) > largeRatio*len(e.input.Wire())+largeBytes
	if m.wantsDifferences && isLarge && len(m.tests)%largeEvery != 0 {
		return
	}
	m.tests = append(m.tests, &mutantTest{input: e.input, python: e.CPython.Clone(), sites: sitesIn(e.modelFeedback)})
}

// testMutants tries each mutant on the run's inputs, and then on more that are drawn near the survivors.
// If any input fails on the model itself, or the drawing is cut short, it reports on no mutant. A timeout is not yet
// such a failure, since the input may answer when it is rechecked.
func (r *run) testMutants(ctx context.Context) error {
	if len(r.mutation.mutants) == 0 {
		return nil
	}
	report := &MutantReport{Survivors: r.mutation.mutants, Differences: map[int][]value.Input{}}
	for pass := 0; r.failures.areOnlyTimeouts() && !r.cutShort; pass++ {
		if err := r.trySurvivors(ctx, report); err != nil {
			return err
		}
		if len(report.Survivors) == 0 || pass == focusPasses || r.report.Exhausted {
			r.report.Mutants = report
			return nil
		}
		if err := r.drawNear(ctx, report.Survivors); err != nil {
			return err
		}
	}
	return nil
}

// drawNear replaces the tests by new inputs that get near some mutants' mistakes.
func (r *run) drawNear(ctx context.Context, mutants []Mutant) error {
	sites := make([]uint32, len(mutants))
	for i, mutant := range mutants {
		sites[i] = mutant.Site
	}
	r.mutation.focus(sites)
	r.mutation.tests = nil
	r.wanted += r.options.Cases / focusFraction
	return r.feed(ctx)
}

// trySurvivors tries a report's survivors on the tests, and moves those that are killed to its differences.
func (r *run) trySurvivors(ctx context.Context, report *MutantReport) error {
	mutants := report.Survivors
	results := make([]mutantResult, len(mutants))
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(r.options.Jobs)
	for i, mutant := range mutants {
		workers.Go(r.guard(func() (err error) {
			results[i], err = r.tryMutant(ctx, mutant)
			return err
		}))
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	report.Survivors = nil
	for i, mutant := range mutants {
		if results[i].isKilled {
			report.Differences[mutant.Number] = results[i].differences
		} else {
			report.Survivors = append(report.Survivors, mutant)
		}
	}
	return nil
}

// mutantResult is what came of trying one mutant.
type mutantResult struct {
	isKilled bool
	// differences has the shortest inputs on which it answered wrongly. It is empty if it was killed by not answering.
	differences []value.Input
}

type mutantAnswer = batch.Answer[*mutantTest, value.Outcome]

// tryMutant runs the tests on a mutant, until one batch of them kills it.
func (r *run) tryMutant(ctx context.Context, mutant Mutant) (mutantResult, error) {
	loop := batch.Loop[*mutantTest, value.Outcome]{
		Ask: func(ctx context.Context, tests []*mutantTest) ([]value.Outcome, error) {
			request := value.Request{Timeout: r.options.Timeout, MaxStops: 1}
			request.Mutant = mutant.Number
			for _, test := range tests {
				request.Inputs = append(request.Inputs, test.input)
			}
			return r.ask(ctx, r.target.Model, request)
		},
		IsSkipped: func(outcome value.Outcome) bool { return outcome.Last().Status == value.Skipped },
		IsWanted:  func(test *mutantTest) bool { return test.sites.mayHold(mutant.Site) },
		First:     firstMutantBatch,
		Largest:   largestMutantBatch,
		// Any other stop that makes a side skip the rest has killed the mutant.
		PutBacks: excusedTimeouts,
	}
	var result mutantResult
	timeouts := 0
	_, err := loop.Run(ctx, r.mutation.tests, func(answers []mutantAnswer) (stop bool) {
		if answers[len(answers)-1].Outcome.Last().Status == value.TimedOut && timeouts < excusedTimeouts {
			timeouts++
			answers = answers[:len(answers)-1]
		}
		result = r.judgeMutant(answers)
		return result.isKilled
	})
	return result, err
}

// judgeMutant says what one batch of a mutant's answers shows.
func (r *run) judgeMutant(answers []mutantAnswer) mutantResult {
	var differences []value.Input
	for _, answer := range answers {
		test := answer.Input
		fault := r.judge.Step(test.input, answer.Outcome.Last(), &test.python)
		isExcused := r.mutation.wantsDifferences && fault.Aspect == value.AspectMessage
		if !fault.Found() || isExcused {
			continue
		}
		if !fault.IsDifference() {
			return mutantResult{isKilled: true, differences: []value.Input{}}
		}
		differences = append(differences, test.input)
	}
	slices.SortStableFunc(differences, func(a, b value.Input) int { return len(a.Wire()) - len(b.Wire()) })
	shortest := differences[:min(len(differences), maxDifferences)]
	return mutantResult{isKilled: len(shortest) > 0, differences: shortest}
}
