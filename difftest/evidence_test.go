package difftest_test

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

func TestEveryReasonForConcerns(t *testing.T) {
	raises := fakeside.Raises("ValueError", "no")
	gaveUp := fakeside.Ends(value.GaveUp, "")
	firstTimeAt7 := func(c *fakeside.Call) bool { return c.Int(0) == 7 && c.Attempt == 0 }
	changing := fakeside.New(func(c *fakeside.Call) value.Result {
		if c.Int(0) == 7 {
			return fakeside.Int(int64(-1 - c.Attempt))
		}
		return rightAnswer(c)
	})
	tests := map[string]struct {
		target difftest.Target
		// want is the start of the first problem, as "procedure: witness".
		want string
	}{
		"a small domain is exhausted": {},
		"fewer cases are asked for than a pass needs": {
			target: difftest.Target{Params: wideDomain},
			want:   "too-few-inputs: 100 inputs were compared",
		},
		"the inputs run out": {
			target: difftest.Target{Source: &counter{end: 30}},
			want:   "too-few-inputs: only 30 of 30 drawn inputs",
		},
		"nothing returns a value": {
			target: difftest.Target{Model: rightUnless(always, raises), CPython: rightUnless(always, raises)},
			want:   "too-few-values: 0 of 100 inputs returned a value, and a pass needs 1",
		},
		"a small domain loses one input to a limit": {
			target: difftest.Target{Model: rightUnless(at(7), gaveUp)},
			want:   "input-limits: 1 of 100 inputs ended in a limit of time, memory or fuel; on (7) the model gave up",
		},
		"CPython times out once, and then answers": {
			target: difftest.Target{CPython: rightUnless(firstTimeAt7, timedOut)},
			want:   "input-limits: 1 of 100 inputs ended in a limit",
		},
		"more inputs are slow than are rechecked": {
			target: difftest.Target{CPython: rightUnless(inBatch(from(95)), timedOut)},
			want:   "input-limits: 5 inputs timed out, and some of them were only slow",
		},
		"the model does not answer a large input": {
			target: difftest.Target{Model: rightUnless(at(1050), timedOut), Params: ints(1000, 1099)},
			want:   "model-stalls: the model did not answer where CPython did; on (1050)",
		},
		"CPython is refused": {
			target: difftest.Target{CPython: rightUnless(at(7), fakeside.Ends(value.Refused, "open"))},
			want:   "refused: on 1 inputs",
		},
		"a failure does not recur alone": {
			target: difftest.Target{CPython: rightUnless(inBatch(at(7)), wrong)},
			want:   "does-not-recur: 1 inputs failed in a batch, but not alone in a fresh process; on (7)",
		},
		"an answer varies": {
			target: difftest.Target{CPython: changing},
			want:   "answer-varies: one input has several answers",
		},
		"a script fails on its own input": {
			target: difftest.Target{
				Source:  &counter{end: 100},
				CPython: rightUnless(from(90), fakeside.Ends(value.Declined, "KeyError")),
			},
			want: "script-error: the script failed on 10 of its own inputs; on (90)",
		},
		"one function of a script has only limits": {
			target: difftest.Target{Source: &counter{end: 2}, Model: rightUnless(at(1), gaveUp)},
			want:   "input-limits: all 1 inputs for odd ended in a limit",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, test.target, optionsFor(fewCases))
			expect(t, "findings", findingsOf(report))
			got := ""
			if len(report.Problems) > 0 {
				got = report.Problems[0].Procedure + ": " + report.Problems[0].Witness
			}
			if !strings.HasPrefix(got, test.want) || test.want == "" && got != "" {
				t.Errorf("got the problem %q, want %q", got, test.want)
			}
		})
	}
}

func TestASearchGivesNoVerdict(t *testing.T) {
	tests := map[string]struct {
		python       difftest.Side
		wantProblems []string
		wantNotes    int
	}{
		"too few inputs are no problem": {python: right()},
		"nor are slow ones":             {python: rightUnless(inBatch(from(95)), timedOut)},
		"a difference that does not recur is a note": {
			python:    rightUnless(inBatch(at(7)), wrong),
			wantNotes: 1,
		},
		"a crash that does not recur is a problem": {
			python:       rightUnless(inBatch(at(7)), crashed),
			wantProblems: []string{"does-not-recur"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			target := difftest.Target{CPython: test.python, Against: difftest.AgainstVersion, IsSearch: true}
			report := mustRun(t, target, optionsFor(fewCases))
			expect(t, "problems", proceduresOf(report), test.wantProblems...)
			if len(report.Notes) != test.wantNotes {
				t.Errorf("got the notes %q, want %d", report.Notes, test.wantNotes)
			}
		})
	}
}

func TestASearchThatAPassRestsOnMustHaveRun(t *testing.T) {
	tooLarge := fakeside.Ends(value.TooLarge, "")
	isFalse := fakeside.Returns(value.NewBool(false))
	tests := map[string]struct {
		against          difftest.Against
		failsAllocations bool
		python           difftest.Side
		want             []string
	}{
		"a model's, which ran": {failsAllocations: true},
		"a model's, which timed out": {
			failsAllocations: true, python: rightUnless(always, timedOut), want: []string{"input-limits"},
		},
		"a model's, with a difference that does not recur": {
			python: rightUnless(inBatch(at(7)), wrong), want: []string{"does-not-recur"},
		},
		"failing allocations with no model, which timed out": {
			against: difftest.AgainstNothing, failsAllocations: true,
			python: rightUnless(always, timedOut), want: []string{"input-limits"},
		},
		"a statement's, which lost a few inputs": {
			against: difftest.AgainstStatement, python: rightUnless(from(80), tooLarge),
		},
		"a statement's, which lost most": {
			against: difftest.AgainstStatement, python: rightUnless(from(5), tooLarge), want: []string{"input-limits"},
		},
		"a statement's, false only in a batch": {
			against: difftest.AgainstStatement,
			python:  rightUnless(inBatch(at(7)), isFalse), want: []string{"does-not-recur"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			target := difftest.Target{
				CPython: test.python, Against: test.against, IsSearch: true, FailAllocations: test.failsAllocations,
			}
			expect(t, "problems", proceduresOf(mustRun(t, target, optionsFor(fewCases))), test.want...)
		})
	}
}

func TestABrokenReplyOfCPythonsIsNoLimit(t *testing.T) {
	target := difftest.Target{CPython: rightUnless(at(0), fakeside.Ends(value.Garbled, "")), Params: wideDomain}
	report := mustRun(t, target, optionsFor(1000))
	expect(t, "problems", proceduresOf(report), "refused")
	if report.Counts.Limited != 0 {
		t.Errorf("%d inputs count as limited", report.Counts.Limited)
	}
}

func TestAKnownFindingThatTimesOutIsNotPassedOver(t *testing.T) {
	const large = 123_457
	tests := map[string]struct {
		isSlow                     func(*fakeside.Call) bool
		wantFindings, wantProblems []string
	}{
		"it fails when given time": {
			isSlow: inBatch(at(large)), wantFindings: []string{"divergence (123457): the result differs"},
		},
		"it never answers": {isSlow: at(large), wantProblems: []string{"input-limits", "too-few-inputs"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, difftest.Target{
				Model: rightUnless(at(large), wrong), CPython: rightUnless(test.isSlow, timedOut), Params: wideDomain,
				Known: []difftest.Known{{ID: "old", Cause: "the result differs", Input: call(large)}},
			}, optionsFor(fewCases))
			expect(t, "findings", findingsOf(report), test.wantFindings...)
			expect(t, "problems", proceduresOf(report), test.wantProblems...)
		})
	}
}

func TestARunThatCannotPassEndsEarly(t *testing.T) {
	tests := map[string]difftest.Target{
		"CPython times out on large inputs": {CPython: rightUnless(always, timedOut), Params: ints(1000, 1<<40)},
		"a script's model keeps crashing":   {Model: rightUnless(always, crashed), Source: &counter{end: 1 << 40}},
	}
	for name, target := range tests {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, target, optionsFor(difftest.RequiredInputs))
			if report.Counts.Drawn > 20 || len(report.Problems)+len(report.Findings) == 0 {
				t.Errorf("got %+v, want a few inputs and no pass", report)
			}
		})
	}
}

func TestAScriptsFunctionsStayApart(t *testing.T) {
	target := difftest.Target{Source: &counter{end: 100}, Model: rightUnless(from(97), wrong)}
	report := mustRun(t, target, optionsFor(fewCases))
	expect(t, "findings", findingsOf(report),
		"divergence (97): in odd, the result differs", "divergence (98): in even, the result differs")
	if len(report.Functions) != 2 {
		t.Fatalf("got %+v, want two functions", report.Functions)
	}
	if odd := report.Functions[1]; odd.Name != "odd" || odd.Drawn != 50 || odd.Failed != 2 || !odd.Few {
		t.Errorf("got %+v, want 50 inputs for odd, of which 2 failed", odd)
	}
}

func TestBeingTooSlowForAnOversizedInputIsOnlyALimit(t *testing.T) {
	isDeep := func(c *fakeside.Call) bool {
		return strings.HasPrefix(c.Input.Literals()[0], strings.Repeat("[", 30))
	}
	side := func(onDeep value.Result) *fakeside.Side {
		return fakeside.New(func(c *fakeside.Call) value.Result {
			if isDeep(c) {
				return onDeep
			}
			return fakeside.Int(0)
		})
	}
	tests := map[string]struct {
		onDeep      value.Result
		wantLimited bool
		wantFinding bool
	}{
		"the model times out": {onDeep: timedOut, wantLimited: true},
		"the model panics":    {onDeep: crashed, wantFinding: true},
		"the model is wrong":  {onDeep: wrong, wantFinding: true},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, difftest.Target{
				Model: side(test.onDeep), CPython: side(fakeside.Int(0)),
				Params: []value.Type{{}},
			}, optionsFor(2000))
			if got := len(report.Findings) > 0; got != test.wantFinding {
				t.Errorf("got %d findings", len(report.Findings))
			}
			if got := report.Counts.Limited > 0; got != test.wantLimited {
				t.Errorf("got %d limits", report.Counts.Limited)
			}
			if !test.wantFinding {
				expect(t, "problems", proceduresOf(report), "too-few-inputs")
			}
		})
	}
}
