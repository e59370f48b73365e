package difftest

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// keptPerGroup is how many of a group's inputs are kept, in case its simplest does not fail alone.
const keptPerGroup = 3

// group is the failed inputs that share a cause.
type group struct {
	fault fault
	count int
	// members are the simplest of them, in order.
	members []trial
}

// failures holds groups in the order in which they were met.
type failures []*group

func (f *failures) add(t *trial) {
	i := slices.IndexFunc(*f, func(g *group) bool { return g.fault == t.fault })
	if i < 0 {
		i, *f = len(*f), append(*f, &group{fault: t.fault})
	}
	g := (*f)[i]
	g.count++
	// Comparing is costly, and an input with more bytes is seldom the simpler.
	if len(g.members) == keptPerGroup && len(t.input.Wire()) > len(g.members[keptPerGroup-1].input.Wire()) {
		return
	}
	at, _ := slices.BinarySearchFunc(g.members, t, func(a trial, b *trial) int { return generators.Compare(a.input, b.input) })
	if at < keptPerGroup {
		g.members = slices.Insert(g.members, at, t.detached())[:min(len(g.members)+1, keptPerGroup)]
	}
}

// replay is a Known finding whose input still fails.
type replay struct {
	Known
	trial trial
}

// replay runs the Known inputs. They stay out of the counts, so that what was
// found before does not change what a seed gives.
func (r *run) replay(ctx context.Context) error {
	request := value.Request{Timeout: r.options.Timeout}
	var known []Known
	for _, k := range r.Known {
		if value.Accepts(r.Params, k.Input.Args()) {
			known, request.Inputs = append(known, k), append(request.Inputs, k.Input)
		} else {
			r.report.Fixed = append(r.report.Fixed, k.ID)
		}
	}
	trials, err := r.try(ctx, request)
	for i, t := range trials {
		if t.fault != (fault{}) {
			r.replays = append(r.replays, replay{known[i], t})
		} else if !t.limited() {
			r.report.Fixed = append(r.report.Fixed, known[i].ID)
		}
	}
	return err
}

// explain turns the failures into findings, each with the id that its cause already has.
func (r *run) explain(ctx context.Context) error {
	for _, again := range r.replays {
		if !slices.ContainsFunc(r.failures, func(g *group) bool { return g.fault == again.trial.fault }) {
			r.failures.add(&again.trial)
		}
	}
	var firstErr error
	for _, g := range r.failures {
		if err := r.examine(ctx, g); firstErr == nil {
			firstErr = err
		}
	}
	for _, again := range r.replays {
		i := slices.IndexFunc(r.report.Findings, func(f Finding) bool { return f.Cause == again.Cause })
		switch {
		case i >= 0 && r.report.Findings[i].ID == "":
			r.report.Findings[i].ID = again.ID
		case again.trial.fault.cause != again.Cause:
			r.report.Fixed = append(r.report.Fixed, again.ID)
		}
	}
	// The input that a finding had may be mended while its cause lives on.
	for i := range r.report.Findings {
		if finding := &r.report.Findings[i]; finding.ID == "" {
			if at := slices.IndexFunc(r.Known, func(k Known) bool { return k.Cause == finding.Cause }); at >= 0 {
				finding.ID = r.Known[at].ID
				r.report.Fixed = slices.DeleteFunc(r.report.Fixed, func(id string) bool { return id == finding.ID })
			}
		}
	}
	return firstErr
}
