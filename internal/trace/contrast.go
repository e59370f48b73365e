package trace

// This file finds the lines that only a finding's inputs run.
//
// Take a model of guess_scheme that always returns 'http':
//
//	{'HTTPS': 'on'}, which fails, runs     29 30
//	the inputs that pass run               29    32
//	so the finding has                        30
//
// The run's own feedback cannot tell this. It credits line 29 to one input in each worker, and that may be one that
// fails. So each failing input is run again alone, and then the passing ones together, once for all the findings.

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxFindings is how many findings of a stage get lines. Each costs up to two fresh interpreters.
	maxFindings = 12
	// maxLines is how many lines a finding keeps. It is stored, and a reader needs only the nearest.
	maxLines = 40
	// The passing inputs are replayed in batches, with a fresh interpreter for each. The first is small, since it
	// often leaves no line in question. The later ones are large enough that their start hardly counts.
	firstBatch, laterBatch = 1000, 10000
	// maxStops is how many of a batch's inputs may crash or time out this time, before the rest is left out.
	maxStops = 2
	// budgetShare is the part of a stage's budget, as a divisor, after which no further batch is begun.
	budgetShare = 4
)

// Replay runs the inputs of one stage again, to see their lines.
type Replay struct {
	Stage stage.Stage
	Watch Watch
	Tree  *source.Tree
	// Timeout is how long one input may take.
	Timeout time.Duration
}

// Contrast sets the OnlyFailing of each of some findings that has lines which no passing input is seen to run.
// After an error, none is changed.
func (r Replay) Contrast(ctx context.Context, found []*findings.Finding, passes []value.Input) error {
	// Watching allocates, so no line is watched while allocations fail.
	if len(passes) == 0 || r.Stage.How.FailAllocations {
		return nil
	}
	// A worker that crashes or hangs reports no line.
	found = slices.DeleteFunc(slices.Clone(found), func(f *findings.Finding) bool {
		return !f.Observed.Status.Answered()
	})
	found = found[:min(len(found), maxFindings)]

	paths := make([][]source.Place, len(found))
	for i, f := range found {
		var err error
		if paths[i], err = r.pathOf(ctx, f); err != nil {
			return err
		}
	}
	passed, err := r.subtract(ctx, paths, passes)
	if err != nil || passed.count == 0 {
		return err
	}
	for i, f := range found {
		f.OnlyFailing = r.contrastOf(paths[i], passed)
	}
	return nil
}

// pathOf returns the lines that a finding's smallest input runs, and then any more that its original one does.
func (r Replay) pathOf(ctx context.Context, f *findings.Finding) (path []source.Place, err error) {
	inputs := []value.Input{f.Input}
	if f.Original.Wire() != f.Input.Wire() {
		inputs = append(inputs, f.Original)
	}
	isInPath := map[source.Place]bool{}
	for _, input := range inputs {
		places, _, err := r.run(ctx, input)
		if err != nil {
			return nil, err
		}
		for _, place := range places {
			if !isInPath[place] {
				isInPath[place] = true
				path = append(path, place)
			}
		}
	}
	return path, nil
}

// watchedPasses counts the passing inputs that have been watched, and has the functions that they entered.
type watchedPasses struct {
	count     int
	isEntered map[function]bool
}

// subtract takes out of each path the lines that passing inputs run.
func (r Replay) subtract(ctx context.Context, paths [][]source.Place, passes []value.Input) (watchedPasses, error) {
	passed := watchedPasses{isEntered: map[function]bool{}}
	start := time.Now()
	hasLines := func(path []source.Place) bool { return len(path) > 0 }
	for size := firstBatch; len(passes) > 0 && slices.ContainsFunc(paths, hasLines); size = laterBatch {
		batch := passes[:min(size, len(passes))]
		passes = passes[len(batch):]
		places, answered, err := r.run(ctx, batch...)
		if err != nil {
			return passed, err
		}
		passed.count += answered
		isRun := map[source.Place]bool{}
		for _, place := range places {
			isRun[place] = true
			passed.isEntered[functionOf(place)] = true
		}
		for i := range paths {
			paths[i] = slices.DeleteFunc(paths[i], func(place source.Place) bool { return isRun[place] })
		}
		if budget := r.Stage.Budget; budget > 0 && time.Since(start) > budget/budgetShare {
			break
		}
	}
	return passed, nil
}

// run gives inputs to a fresh interpreter. It returns the lines that they run, and how many of them were answered.
func (r Replay) run(ctx context.Context, inputs ...value.Input) (places []source.Place, answered int, err error) {
	request := value.Request{
		Inputs: inputs, Variant: value.Variant{Feedback: true}, Timeout: r.Timeout, Alone: true, MaxStops: maxStops,
	}
	if target := r.Stage.Target; target.Sequence {
		// The observers ran after each statement, and one of them may be what failed.
		request = judge.Sequences(judge.Watch(), target.Observers).Prepare(request)
	}
	outcomes, err := r.Stage.Target.CPython.Answer(ctx, request)
	if err != nil {
		return nil, 0, err
	}
	for _, outcome := range outcomes {
		places = append(places, r.Watch.Places(outcome.Feedback)...)
		if outcome.Last().Status.Answered() {
			answered++
		}
	}
	return places, answered, nil
}

// contrastOf returns nil if no line is left of a path.
func (r Replay) contrastOf(path []source.Place, passed watchedPasses) *source.Contrast {
	if _, seesC := r.Watch.Sees(); !seesC {
		// A passing input may have run any line of C after its worker had lost its breakpoints.
		path = slices.DeleteFunc(path, func(place source.Place) bool { return !strings.HasSuffix(place.File, ".py") })
	}
	if len(path) == 0 {
		return nil
	}
	sortNearestFirst(r.Watch, path)
	// The failing inputs part from the others in a function that both enter. The rest only follows from that, as the
	// making of an error's message does.
	var parting, following []source.Place
	for _, place := range path {
		if passed.isEntered[functionOf(place)] {
			parting = append(parting, place)
		} else {
			following = append(following, place)
		}
	}
	path = append(parting, following...)
	contrast := &source.Contrast{Passes: passed.count, Total: len(path)}
	for _, place := range path[:min(len(path), maxLines)] {
		contrast.Lines = append(contrast.Lines, withText(r.Tree, place))
	}
	return contrast
}
