package difftest

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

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

// FunctionCounts say what became of the inputs for one function of a Source.
type FunctionCounts struct {
	Name string `json:"name"`
	Counts
	// Failed counts the inputs that showed a fault.
	Failed int `json:"failed"`
	// Few is set if fewer returned a value than a pass needs of a whole target.
	Few bool `json:"few"`
}

const (
	// maxModelStops is how many inputs may stop the model of a Source before the run ends. Any one
	// rules out a pass, and a model that answers only whole batches needs many processes to pin each.
	maxModelStops = 9
	// stopsPerWait is what a timeout counts for among them.
	stopsPerWait = 3
)

// sourced is what a run keeps of the inputs from a Source.
type sourced struct {
	functions map[string]*FunctionCounts
	// declined counts the inputs that either side declined, and modelStops is as maxModelStops says.
	declined, modelStops int
	// unrun counts those that CPython's side declined, and firstUnrun is the simplest.
	unrun      int
	firstUnrun *trial
}

// settleSourced keeps the faults of different functions apart.
func (r *run) settleSourced(t *trial) {
	// Such a side cannot tell our limits from the exceptions that a model foretells, so they count only if it does.
	if class := t.python.Exception.Class; t.fault.kind == Divergence && (class == "MemoryError" || class == "RecursionError") && class != t.model.Exception.Class {
		*t.python, t.fault = value.Result{Status: value.OutOfMemory, Detail: class}, fault{}
	}
	if t.fault != (fault{}) {
		t.fault.where = r.Source.Function(t.input)
	}
}

func (s *sourced) count(function string, t *trial) {
	counts := s.functions[function]
	if counts == nil {
		counts = &FunctionCounts{Name: function, Counts: Counts{Raised: map[string]int{}}}
		s.functions[function] = counts
	}
	if counts.add(t); t.fault != (fault{}) {
		counts.Failed++
	}
	if t.model.Status == value.Declined || t.python.Status == value.Declined {
		s.declined++
	}
	if t.python.Status == value.Declined {
		s.unrun, s.firstUnrun = s.unrun+1, simpler(s.firstUnrun, t)
	}
	switch {
	case t.model.Status.Answered(), t.model.Status == value.Declined, t.limited() && t.fault == fault{}:
	case t.model.Status == value.TimedOut:
		s.modelStops += stopsPerWait
	default:
		s.modelStops++
	}
}

// weighFunctions reports the counts for each function, and adds the problems that only a Source can have.
func (r *run) weighFunctions() {
	for _, name := range slices.Sorted(maps.Keys(r.sourced.functions)) {
		counts := *r.sourced.functions[name]
		counts.Few = counts.Returned < requiredValues
		r.report.Functions = append(r.report.Functions, counts)
	}
	if r.sourced.unrun > 0 {
		r.addProblem("script-error", r.sourced.firstUnrun, fmt.Sprintf("the script failed on %d of its own inputs", r.sourced.unrun),
			"mend the script, so that run_python returns an outcome for every case")
		// A script that is broken says nothing of the findings on which it broke.
		r.report.Fixed = nil
	}
	if r.cutShort {
		r.report.Notes = append(r.report.Notes, fmt.Sprintf("it ended after %d inputs, since crashes, panics or timeouts made it too slow", r.report.Counts.Drawn))
	}
	for _, counts := range r.report.Functions {
		if counts.Limited == counts.Drawn && counts.Failed == 0 {
			r.addProblem("input-limits", nil, fmt.Sprintf("all %d inputs for %s ended in a limit of time or memory", counts.Drawn, counts.Name), remedyForLimits)
		}
	}
}
