package task

import (
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/trial"
)

// failing returns the report of a trial that has a finding of each of some kinds.
func failing(kinds ...difftest.Kind) trial.Report {
	report := trial.Report{Verdict: trial.Fail}
	for _, kind := range kinds {
		var f decision.FindingView
		f.Kind = string(kind)
		f.Call = "abs(-1)"
		f.Observed = "1"
		f.Expected = "-1"
		report.Findings = append(report.Findings, f)
	}
	return report
}

func passing(counts difftest.Counts) trial.Report {
	return trial.Report{Verdict: trial.Pass, Counts: counts}
}

func TestOnlyCodeThatPassesItsTrialAndSkipsLittleAgrees(t *testing.T) {
	const divergence = "abs(-1)\nCPython  1\ncode     -1"
	reference := passing(difftest.Counts{Limited: 5, Unchecked: 3})
	tests := map[string]struct {
		report   trial.Report
		standing Standing
		reason   string
	}{
		"a pass":          {report: passing(difftest.Counts{}), standing: Agrees},
		"twice the skips": {report: passing(difftest.Counts{Limited: 10, Unchecked: 6}), standing: Agrees},
		"a divergence": {
			report: failing(difftest.Crash, difftest.Divergence), standing: Diverges, reason: divergence,
		},
		"a fault of its own": {report: failing(difftest.ModelFault), standing: Diverges, reason: divergence},
		"a fault of CPython": {
			report: failing(difftest.Crash), standing: Doubtful, reason: "CPython has a crash on abs(-1)",
		},
		"concerns": {
			report:   trial.Report{Verdict: trial.Concerns, Problems: []difftest.Problem{{Witness: "too few inputs"}}},
			standing: Doubtful, reason: "too few inputs",
		},
		"a failure with no finding": {report: failing(), standing: Doubtful, reason: "its trial did not pass"},
		"no verdict":                {standing: Doubtful, reason: "its trial did not pass"},
		"too many limits": {
			report:   passing(difftest.Counts{Limited: 11}),
			standing: Doubtful, reason: "it gives no answer for 11 inputs, and the reference for 5",
		},
		"undefined where the reference never is": {
			report:   passing(difftest.Counts{Undefined: 1}),
			standing: Doubtful, reason: "it gives no answer for 1 inputs, and the reference for 5",
		},
		"too few messages": {
			report:   passing(difftest.Counts{Unchecked: 7}),
			standing: Doubtful, reason: "it gives no message for 7 exceptions, and the reference for 3",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			standing, reason := standingAfterTrial(&test.report, &reference)
			if standing != test.standing || reason != test.reason {
				t.Errorf("got %s, %q; want %s, %q", standing, reason, test.standing, test.reason)
			}
		})
	}
}
