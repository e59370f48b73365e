package trial_test

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/value"
)

// endsBelow returns a side that is right from a number on, and ends in a status below it.
func endsBelow(least int64, status value.Status) difftest.Side {
	return fakeside.New(func(c *fakeside.Call) value.Result {
		if c.Int(0) < least {
			return fakeside.Ends(status, "")
		}
		return fakeside.Int(c.Int(0))
	})
}

func TestGapsOfAModel(t *testing.T) {
	for name, test := range map[string]struct {
		model          difftest.Side
		domain         string
		isNarrowed     bool
		kinds, reasons string
	}{
		"a whole model":                    {},
		"a domain that allows every input": {domain: "fun _ => true"},
		"a domain that filters":            {model: endsBelow(1, value.Outside), domain: "odd", kinds: "domain"},
		"a domain that became bounds":      {domain: "(· < 100)", isNarrowed: true, kinds: "domain"},
		"a tenth is undefined":             {model: endsBelow(10, value.Undefined), kinds: "undefined"},
		"more is undefined": {
			model: endsBelow(11, value.Undefined), kinds: "undefined", reasons: "often-undefined",
		},
	} {
		t.Run(name, func(t *testing.T) {
			model := identity()
			model.Domain = test.domain
			if test.isNarrowed {
				model.Unbounded = []value.Type{{Kind: value.Int}}
			}
			report := (&machine{model: test.model}).test(t, jobOf(trial.OfModel(model))).Report
			kinds := strings.Join(gap.Kinds(report.Gaps), " ")
			if report.Gaps == nil || kinds != test.kinds || reasons(report) != test.reasons {
				t.Errorf("got %#v and %q, want %q and %q", report.Gaps, reasons(report), test.kinds, test.reasons)
			}
		})
	}
}

func TestStrictChangesTheVerdictAndNotTheEvidence(t *testing.T) {
	job := jobOf(trial.OfModel(identity()))
	job.IsStrict = true
	if whole := new(machine).test(t, job).Report; whole.Verdict != trial.Pass {
		t.Errorf("with no gap, got %s for %q", whole.Verdict, reasons(whole))
	}
	result := (&machine{model: endsBelow(1, value.Undefined)}).test(t, job)
	if result.Report.Verdict != trial.Concerns || reasons(result.Report) != "partial-model" {
		t.Errorf("with a gap, got %s for %q", result.Report.Verdict, reasons(result.Report))
	}
	stored := &result.Rows.Evidence[0]
	summary := evidence.SummaryOf(stored)
	if stored.Verdict != string(trial.Pass) || len(summary.Problems) != 0 || len(summary.Gaps) != 1 {
		t.Errorf("the evidence is a %s, with %+v", stored.Verdict, summary)
	}
	verdict, problems := trial.Strictly(result.Report.Target, stored)
	if verdict != trial.Concerns || len(problems) != 1 {
		t.Errorf("read strictly, the evidence is a %s, with %v", verdict, problems)
	}
}
