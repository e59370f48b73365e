package difftest

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// replay runs the Known inputs. They stay out of the counts, so that what was
// found before does not change what a seed gives.
func (r *run) replay(ctx context.Context) error {
	request := value.Request{Timeout: r.options.Timeout, Variant: value.Variant{Feedback: true}, Lane: sideLane}
	var known []*Known
	for i, k := range r.Known {
		if r.Source != nil || value.Accepts(r.Params, k.Input.Args()) {
			known, request.Inputs = append(known, &r.Known[i]), append(request.Inputs, k.Input)
		} else if r.Against.hasModel() { // A hunt with other examples says nothing of it.
			r.report.Fixed = append(r.report.Fixed, k.ID)
		}
	}
	trials, err := r.try(ctx, request)
	for i, t := range trials {
		if t.fault != (fault{}) {
			r.replays = append(r.replays, failure{trial: t, known: known[i]})
		}
		if t.fault.String() != known[i].Cause && (t.fault != fault{} || !t.limited()) {
			r.report.Fixed = append(r.report.Fixed, known[i].ID)
		}
	}
	return err
}

// idOf returns the id of the first Known finding that is among a group's members.
func (r *run) idOf(g *group) string {
	for i, k := range r.Known {
		if k.Cause == g.fault.String() && slices.ContainsFunc(g.members, func(f *failure) bool { return f.known == &r.Known[i] }) {
			return k.ID
		}
	}
	return ""
}

// inheritIDs gives a new finding the id of a Known one whose input is mended while its cause lives on.
func (r *run) inheritIDs() {
	for i := range r.report.Findings {
		finding := &r.report.Findings[i]
		at := slices.IndexFunc(r.Known, func(k Known) bool {
			return k.Cause == finding.Cause && slices.Contains(r.report.Fixed, k.ID) && mayBeOneCause(k.Input, finding.Input)
		})
		if finding.ID == "" && at >= 0 {
			finding.ID = r.Known[at].ID
			r.report.Fixed = slices.DeleteFunc(r.report.Fixed, func(id string) bool { return id == finding.ID })
		}
	}
}

// mayBeOneCause reports whether two smallest inputs are so alike that one fault may have moved from one to the other.
func mayBeOneCause(a, b value.Input) bool {
	return slices.Equal(generators.Traits(a), generators.Traits(b))
}
