package workspace

import (
	"errors"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
)

// decisions are a workspace's records and dismissals.
type decisions struct {
	records, dismissals []*findings.Decision
}

// readDecisions returns those that it can read, with an error for the others.
func (w *Workspace) readDecisions() (d decisions, err error) {
	var errs [2]error
	d.records, errs[0] = findings.ReadDecisions(display(w.recordsDir()))
	d.dismissals, errs[1] = findings.ReadDecisions(display(w.dismissalsDir()))
	return d, errors.Join(errs[:]...)
}

func withID(decisions []*findings.Decision, id string) *findings.Decision {
	if i := slices.IndexFunc(decisions, func(d *findings.Decision) bool { return d.ID == id }); i >= 0 {
		return decisions[i]
	}
	return nil
}

// known returns what a run of the target replays. What people decided comes
// first and what is closed last, which is the order in which they lend their ids.
func (d decisions) known(target findings.Target, earlier []findings.Finding) (known []difftest.Known) {
	add := func(k difftest.Known) {
		if !slices.ContainsFunc(known, func(old difftest.Known) bool { return old.ID == k.ID }) {
			known = append(known, k)
		}
	}
	for _, decision := range slices.Concat(d.records, d.dismissals) {
		if origin := decision.Origin; origin != nil && origin.Target == target {
			add(difftest.Known{ID: decision.ID, Cause: origin.Cause, Input: origin.Input})
		}
	}
	for _, open := range []bool{true, false} {
		for _, f := range earlier {
			if f.Open == open {
				add(difftest.Known{ID: f.ID, Cause: f.Cause, Input: f.Input})
			}
		}
	}
	return known
}

func (d decisions) view(f *findings.Finding) FindingView {
	v := FindingView{
		ID: f.ID, Target: f.Target, Kind: f.Kind, Cause: f.Cause, State: "open", Count: f.Count,
		Args: f.Input.Literals(), Call: f.Expression(), Original: f.Original.Literals(),
		Expected: f.Expected.String(), Observed: f.Observed.String(),
	}
	if record := withID(d.records, f.ID); record != nil {
		v.State, v.Record = "confirmed", &record.Path
	}
	if dismissal := withID(d.dismissals, f.ID); dismissal != nil {
		v.State, v.Note = "dismissed", dismissal.Reason
	}
	if !f.Open {
		v.State = "closed"
	}
	return v
}
