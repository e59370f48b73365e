package workspace

import (
	"cmp"
	"errors"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/value"
)

// decisions are a workspace's records and dismissals.
type decisions struct {
	records, dismissals []*findings.Decision
}

// readDecisions returns those that it can read, with an error for the others.
func (w *Workspace) readDecisions() (d decisions, err error) {
	var errs [2]error
	d.records, errs[0] = w.shelf.Read(display(w.recordsDir()))
	d.dismissals, errs[1] = w.shelf.Read(display(w.dismissalsDir()))
	return d, errors.Join(errs[:]...)
}

// decisionIndex has decisions by the ids of their findings.
type decisionIndex struct {
	records, linked, dismissals triage.Folder
}

func (d decisions) indexed() decisionIndex {
	x := decisionIndex{triage.FolderOf(d.records), triage.Folder{}, triage.FolderOf(d.dismissals)}
	for _, record := range d.records {
		for _, link := range record.Links {
			x.linked[link.ID] = record
		}
	}
	return x
}

// recordOf returns the record that stands for a finding, or nil.
func (x decisionIndex) recordOf(id string) *findings.Decision {
	record := cmp.Or(x.linked[id], x.records[id])
	if record != nil {
		record, _ = x.records.Survivor(record)
	}
	return record
}

// stateOf returns that of a finding.
func (x decisionIndex) stateOf(id string, isOpen bool) string {
	switch {
	case !isOpen:
		return "closed"
	case x.dismissals[id] != nil:
		return "dismissed"
	case x.linked[id] != nil || x.records[id] != nil:
		return "confirmed"
	}
	return "open"
}

func withID(decisions []*findings.Decision, id string) *findings.Decision {
	if i := slices.IndexFunc(decisions, func(d *findings.Decision) bool { return d.ID == id }); i >= 0 {
		return decisions[i]
	}
	return nil
}

// known returns what a run of the target replays. What people decided comes
// first and what is closed last, which is the order in which they lend their ids.
func (d decisions) known(target findings.Target, call string, stage findings.Stage, earlier []findings.Finding) (known []difftest.Known) {
	add := func(k difftest.Known) {
		if !slices.ContainsFunc(known, func(old difftest.Known) bool { return old.ID == k.ID }) {
			known = append(known, k)
		}
	}
	// A hunt is known by its call, as a model is by its name.
	isOurs := func(t findings.Target, otherCall string, s findings.Stage) bool {
		return t == target && s == stage && (target.Model != "" || otherCall == call)
	}
	for _, decision := range slices.Concat(d.records, d.dismissals) {
		for _, origin := range decision.Origins() {
			if isOurs(origin.Target, origin.Call, origin.Stage) {
				add(difftest.Known{ID: origin.ID, Cause: origin.Cause, Input: origin.Input})
			}
		}
	}
	for _, open := range []bool{true, false} {
		for _, f := range earlier {
			if f.Open == open && isOurs(f.Target, f.Call, f.Stage) {
				add(difftest.Known{ID: f.ID, Cause: f.Cause, Input: f.Input})
			}
		}
	}
	return known
}

// procedures has the kit's for each kind of finding that is a modeller's to mend.
var procedures = map[difftest.Kind]string{difftest.Divergence: "unfaithful-model", difftest.ModelFault: "unfaithful-model", difftest.Property: "false-statement"}

func (d decisions) view(f *findings.Finding) FindingView { return d.indexed().view(f) }

func (x decisionIndex) view(f *findings.Finding) FindingView {
	v := FindingView{
		ID: f.ID, Target: f.Target, Kind: f.Kind, Cause: f.Cause, State: x.stateOf(f.ID, f.Open), Count: f.Count,
		Args: f.Shown(f.Input), Call: f.Expression(), Original: f.Shown(f.Original), Priority: f.Priority(), Against: f.Against,
		Expected: f.Expected.String(), Observed: f.Observed.String(),
	}
	if f.Model == "" && f.Aspect == 0 && (f.Against != "allocator" || f.Expected.Status != value.Crashed && f.Observed.Status != value.Crashed) {
		v.Expected = ""
	}
	if f.Falsehood != nil {
		v.Expected, v.Property, v.Where, v.Refutation = f.Falsehood.Statement, f.Property, f.Falsehood.Where, f.Falsehood.Refutation
	}
	if f.Model != "" {
		v.Procedure = procedures[difftest.Kind(f.Kind)]
	}
	if record := x.recordOf(f.ID); record != nil {
		v.Record, v.RecordID, v.RecordState = &record.Path, record.ID, triage.StateOf(record)
	}
	if dismissal := x.dismissals[f.ID]; dismissal != nil {
		v.Note = dismissal.Reason
	}
	return v
}
