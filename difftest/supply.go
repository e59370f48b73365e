package difftest

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/instance"
	"github.com/leandiff/leandiff/internal/saturation"
	"github.com/leandiff/leandiff/value"
)

// supply is where a run's inputs come from: the generator, or a target's Source.
type supply interface {
	seeds() []int64
	// canGive reports whether it could have given an input of an earlier run.
	canGive(in value.Input) bool
	// quota returns how many more inputs to draw, given how many the run still needs to compare. isSparse says
	// that so many draws have fallen outside the domain that more are not worth trying.
	quota(missing int, isSparse bool) int
	draw(ctx context.Context, n int) ([]value.Input, error)
	// isOversized reports whether an input is far larger than the others on purpose. It is asked before learn.
	isOversized(in value.Input) bool
	// learn hears what came of each input, in the order of drawing, and whether to avoid inputs like it.
	learn(e *execution, avoid bool)
	// shrink calls fails with simpler and simpler candidates for an input, and goes on from each that still fails.
	shrink(ctx context.Context, in value.Input, fails generators.Fails) error
	// isExhausted reports whether it has given every input that there is.
	isExhausted() bool
	// hasFoundAllValues reports whether it seems to have given every input on which the call returns a value.
	hasFoundAllValues() bool
	// isTooCostly reports whether it has a reason of its own to end the drawing.
	isTooCostly() bool
	// conclude adds its part to the report, and returns the shortfalls that only it can see.
	conclude(report *Report, cutShort bool) []*shortfall
	// isBroken reports whether it gave inputs that could not be run, so that the counts are not worth weighing.
	isBroken() bool
}

// generated is the supply that draws from the types of the parameters, steered by what came of earlier inputs.
type generated struct {
	generator *generators.Source
	params    []value.Type
	constants []value.Value
	// valid gives the generator's inputs as instances makes them, which for most targets is as they are.
	valid     *instance.Source
	instances *instance.Maker
	// search follows the run until enough inputs have returned a value.
	search saturation.Search
}

func (g *generated) seeds() []int64 { return g.generator.Seeds() }

func (g *generated) canGive(in value.Input) bool { return value.Accepts(g.params, in.Args()) }

func (g *generated) quota(missing int, isSparse bool) int {
	switch {
	case isSparse && !g.generator.Enumerating():
		return 0
	case g.generator.Small():
		return math.MaxInt // All of a small domain is tried, even if that is more than was asked for.
	}
	return missing
}

func (g *generated) draw(ctx context.Context, n int) ([]value.Input, error) {
	return g.valid.Draw(ctx, n)
}

func (g *generated) isOversized(in value.Input) bool { return g.generator.IsOversized(in) }

func (g *generated) learn(e *execution, avoid bool) {
	observation := generators.Observation{
		Input:    e.input,
		Failed:   e.Fault.Found(),
		Wasted:   avoid,
		Feedback: [2]value.Feedback{e.modelFeedback, e.pythonFeedback},
	}
	if e.isCompared() {
		observation.Result = e.CPython
	}
	if e.isCompared() && g.search.Successes() < requiredValues {
		g.search.Add(e.input, e.CPython.Status == value.Returned, e.modelFeedback)
	}
	g.generator.Learn(&observation)
}

func (g *generated) shrink(ctx context.Context, in value.Input, fails generators.Fails) error {
	return g.instances.Shrink(ctx, g.params, in, fails)
}

func (g *generated) isExhausted() bool { return g.generator.Exhausted() }

func (g *generated) hasFoundAllValues() bool {
	return g.search.Successes() < requiredValues && g.search.HasFoundAll(g.constants)
}

func (*generated) isTooCostly() bool { return false }

func (g *generated) conclude(report *Report, _ bool) []*shortfall {
	report.Corpus = g.generator.Corpus()
	return nil
}

func (*generated) isBroken() bool { return false }

const (
	// maxModelStops is how many inputs may stop the model of a Source before the run ends. Any one
	// rules out a pass, and a model that answers only whole batches needs many processes to find each.
	maxModelStops = 9
	// stopsPerTimeout is what a timeout counts for among them, since it costs a wait as well.
	stopsPerTimeout = 3
)

// scripted is the supply that draws from a Source, which is a differential script. It counts each function apart.
type scripted struct {
	source    Source
	functions map[string]*FunctionCounts
	// declined counts the inputs that either side declined. No others are drawn in their place.
	declined int
	// modelStops counts the inputs that crashed the model or timed it out, weighted as in modelStopsOf.
	modelStops int
	// scriptErrors counts the inputs that CPython's side declined, and simplestError is the simplest of them.
	scriptErrors  int
	simplestError *execution
}

func (s *scripted) seeds() []int64 { return s.source.Seeds() }

func (*scripted) canGive(value.Input) bool { return true }

func (s *scripted) quota(missing int, isSparse bool) int {
	if isSparse {
		return 0
	}
	return missing - s.declined
}

func (s *scripted) draw(ctx context.Context, n int) ([]value.Input, error) {
	return s.source.Draw(ctx, n)
}

func (*scripted) isOversized(value.Input) bool { return false }

func (s *scripted) learn(e *execution, _ bool) {
	counts := s.countsOf(s.source.Function(e.input))
	counts.add(e)
	if e.Fault.Found() {
		counts.Failed++
	}
	if e.Model.Status == value.Declined || e.CPython.Status == value.Declined {
		s.declined++
	}
	if e.CPython.Status == value.Declined {
		s.scriptErrors++
		s.simplestError = simpler(s.simplestError, e)
	}
	s.modelStops += modelStopsOf(e)
}

func (s *scripted) countsOf(function string) *FunctionCounts {
	if s.functions[function] == nil {
		s.functions[function] = &FunctionCounts{Name: function, Counts: newCounts()}
	}
	return s.functions[function]
}

// modelStopsOf returns what an input counts for towards maxModelStops.
func modelStopsOf(e *execution) int {
	isMereLimit := e.isLimited() && !e.Fault.Found()
	switch {
	case e.Model.Status.Answered(), e.Model.Status == value.Declined, isMereLimit:
		return 0
	case e.Model.Status == value.TimedOut:
		return stopsPerTimeout
	}
	return 1
}

func (s *scripted) shrink(ctx context.Context, in value.Input, fails generators.Fails) error {
	return s.source.Shrink(ctx, in, fails)
}

func (*scripted) isExhausted() bool { return false }

func (*scripted) hasFoundAllValues() bool { return false }

func (s *scripted) isTooCostly() bool { return s.modelStops >= maxModelStops }

func (s *scripted) isBroken() bool { return s.scriptErrors > 0 }

func (s *scripted) conclude(report *Report, cutShort bool) []*shortfall {
	var shortfalls []*shortfall
	if s.isBroken() {
		shortfalls = append(shortfalls, &shortfall{
			procedure: procedureScriptError,
			text:      fmt.Sprintf("the script failed on %d of its own inputs", s.scriptErrors),
			example:   s.simplestError,
			remedy:    "mend the script, so that run_python returns an outcome for every case",
		})
		// A script that is broken says nothing of the findings on which it broke.
		report.Fixed = nil
	}
	if cutShort {
		const note = "it ended after %d inputs, since crashes, panics or timeouts made it too slow"
		report.Notes = append(report.Notes, fmt.Sprintf(note, report.Counts.Drawn))
	}
	for _, name := range slices.Sorted(maps.Keys(s.functions)) {
		counts := *s.functions[name]
		counts.Few = counts.Returned < requiredValues
		report.Functions = append(report.Functions, counts)
		if counts.Limited == counts.Drawn && counts.Failed == 0 {
			shortfalls = append(shortfalls, &shortfall{
				procedure: procedureInputLimits,
				text:      fmt.Sprintf("all %d inputs for %s ended in a limit of time or memory", counts.Drawn, name),
				remedy:    remedyForLimits,
			})
		}
	}
	return shortfalls
}
