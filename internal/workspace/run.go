package workspace

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/toolchain"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Observer follows a run. Building may be called from several goroutines at once.
type Observer interface {
	Building(what string)
	// Testing says that this many inputs of a target have been answered, of total.
	Testing(name string, done, total int)
	Tested(result *TargetResult)
}

// RunRequest says what `run` tests, and how.
type RunRequest struct {
	// Args are names and files. None stands for every model.
	Args []string
	// Cases is 0 for the configured number.
	Cases int
	Seed  uint64
	Jobs  int
	// Mutants also tries wrong copies of each model.
	Mutants bool
	// FailAllocations also fails each allocation of a call in turn.
	FailAllocations bool
	// Version is leandiff's own.
	Version  string
	Observer Observer
}

// runner is the state of one run.
type runner struct {
	*Workspace
	request     RunRequest
	store       recorder
	id          int64
	leanVersion string
	decisions   decisions
	// met has the ids of the findings that this run has met.
	met map[string]bool
}

// recorder is where a run reads and writes findings: the store, or the journal of a sweep's unit.
type recorder interface {
	Findings(ctx context.Context, filter findings.Filter) ([]findings.Finding, error)
	Corpus(ctx context.Context, target findings.Target, draw string) ([]value.Input, error)
	Save(ctx context.Context, run int64, result findings.Result) (closed []string, err error)
	Note(ctx context.Context, id, event, note string) error
}

// Run tests models against CPython. If ctx ends, it keeps and returns what it has found.
func (w *Workspace) Run(ctx context.Context, request RunRequest) (*RunResult, error) {
	return w.eachModel(ctx, request, false, func(r *runner, _ *bridge.Bridge, model *bridge.Model, t *TargetResult) error {
		return r.newTrial(t).testModel(ctx, model, nil)
	})
}

// eachModel works on the models that a request names. In an audit, a file names those that its properties speak of too.
func (w *Workspace) eachModel(ctx context.Context, request RunRequest, isAudit bool, work func(*runner, *bridge.Bridge, *bridge.Model, *TargetResult) error) (*RunResult, error) {
	lean, err := w.lean(ctx, request.Mutants, request.Observer.Building)
	if err == nil {
		_, err = w.interpreter()
	}
	if err != nil {
		return nil, err
	}
	choices, err := w.choose(ctx, lean, request.Args, request.Jobs, isAudit)
	if err != nil {
		return nil, err
	}
	// What could not be built is told at once, and keeps its place in the result.
	var order []int
	for _, isBuilt := range []bool{false, true} {
		for i, c := range choices {
			if (c.err == nil) == isBuilt {
				order = append(order, i)
			}
		}
	}
	places := map[*TargetResult]int{}
	result, err := w.session(ctx, request, lean.Version, func(r *runner, tell func(*TargetResult, error)) {
		for i := 0; i < len(order) && ctx.Err() == nil; i++ {
			c := choices[order[i]]
			t, err := newTargetResult(c.model), c.err
			places[t] = order[i] - len(order)
			if err == nil {
				err = work(r, lean, c.model, t)
			} else if t.File = c.file; !isLeanFile(c.arg) {
				t.Name = c.arg
			}
			tell(t, err)
		}
		if isAudit {
			r.orphans(ctx, choices, tell)
		}
	})
	if result != nil {
		slices.SortStableFunc(result.Targets, func(a, b *TargetResult) int { return places[a] - places[b] })
	}
	return result, err
}

// session stores a run, whose work tells of each target as it ends.
func (w *Workspace) session(ctx context.Context, request RunRequest, lean string, work func(r *runner, tell func(*TargetResult, error))) (result *RunResult, err error) {
	request.Cases = cmp.Or(request.Cases, w.config.Cases)
	r := &runner{Workspace: w, request: request, leanVersion: lean, met: map[string]bool{}}
	result = &RunResult{Seed: request.Seed, Lean: lean, Targets: []*TargetResult{}}
	if r.decisions, err = w.readDecisions(); err != nil {
		result.Warnings = append(result.Warnings, err.Error())
	}
	store, err := w.openStore(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	r.store = store
	if r.id, err = store.BeginRun(ctx, findings.Run{Version: request.Version, LeanVersion: lean, Seed: request.Seed, Cases: request.Cases}); err != nil {
		return nil, err
	}
	start := time.Now()
	work(r, func(t *TargetResult, err error) {
		t.Seconds, start = time.Since(start).Round(time.Millisecond).Seconds(), time.Now()
		if errors.Is(err, context.Canceled) {
			return // It was interrupted before it had anything to tell.
		}
		if err != nil {
			t.Verdict, t.Error = Error, strings.TrimSpace(err.Error())
		}
		result.Targets = append(result.Targets, t)
		request.Observer.Tested(t)
	})
	result.Interrupted = ctx.Err() != nil
	return result, nil
}

func (w *Workspace) lean(ctx context.Context, mutants bool, building func(string)) (*bridge.Bridge, error) {
	path, err := toolchain.Lean(w.cache)
	if err != nil {
		return nil, err
	}
	return bridge.New(ctx, bridge.Config{Lean: path, Cache: w.cache, Root: w.Root, Mutants: mutants, Building: building})
}
