package difftest_test

import (
	"fmt"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

func TestEachPlantedCauseGivesOneFinding(t *testing.T) {
	// Every mistake gives the same wrong answer, so only the branches tell them apart.
	model := func(c *fakeside.Call) bool {
		n := c.Int(0)
		c.Branch(1, n%2 == 0) // This one has nothing to do with any of them.
		return c.Branch(2, n >= 250) || c.Branch(3, n <= -200)
	}
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			options := optionsFor(400)
			options.Seed = seed
			report := mustRun(t, difftest.Target{Model: rightUnless(model, wrong), Params: ints(-300, 300)}, options)
			expect(t, "findings", findingsOf(report),
				"divergence (-200): the result differs", "divergence (250): the result differs")
			for _, finding := range report.Findings {
				want := 51
				if finding.Input.Args()[0].Sign() < 0 {
					want = 101
				}
				if finding.Count != want {
					t.Errorf("%v stands for %d inputs, want %d", finding.Input.Literals(), finding.Count, want)
				}
			}
		})
	}
}

func TestTwinsAreToldApartByWhereTheyRaise(t *testing.T) {
	const pythonSite, wentTrue, beganHere = 1 << 31, 1 << 8, 1 << 39
	twin := fakeside.New(func(c *fakeside.Call) value.Result {
		n := c.Int(0)
		if n < 60 {
			return rightAnswer(c)
		}
		if c.Request.WholePath {
			line := uint32(n / 20 * 100) // It is one for 60 to 79, and another for 80 to 99.
			c.Reach(value.Probe{Site: pythonSite | line, Marks: wentTrue | beganHere})
		}
		return fakeside.Raises("ValueError", "no")
	})
	report := mustRun(t, difftest.Target{Model: twin, Against: difftest.AgainstTwin}, optionsFor(fewCases))
	expect(t, "findings", findingsOf(report),
		"twin (60): C returns, the twin raises ValueError", "twin (80): C returns, the twin raises ValueError")
}

// clearable returns a side for an object with one state: whether it has been cleared.
// If it has the bug, each look at a cleared object raises.
func clearable(hasBug bool) *fakeside.Side {
	return fakeside.NewSequence(func(c *fakeside.Call) []value.Result {
		steps := []value.Result{fakeside.Returns(value.NewNone())}
		isCleared := false
		for _, statement := range c.Input.Args()[0].Items() {
			text, _ := statement.Code()
			isCleared = isCleared || text == "obj.clear()"
			if hasBug && isCleared && text != "obj.clear()" {
				steps = append(steps, fakeside.Raises("ValueError", "gone"))
			} else {
				steps = append(steps, fakeside.Int(0))
			}
		}
		return steps
	})
}

func TestOneWrongStateIsOneFindingWhateverShowsIt(t *testing.T) {
	var statements []value.Type
	for _, text := range []string{"obj.clear()", "obj.first()", "obj.last()"} {
		statements = append(statements, value.CodeType(value.Statement, text))
	}
	for name, against := range map[string]difftest.Against{
		"twins":      difftest.AgainstTwin,
		"allocators": difftest.AgainstAllocator,
	} {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, difftest.Target{
				Model:    clearable(false),
				CPython:  clearable(true),
				Against:  against,
				Sequence: true,
				Params:   []value.Type{value.SequenceType(statements)},
			}, optionsFor(40))
			if len(report.Findings) != 1 || report.Findings[0].Input.Args()[0].Len() != 2 {
				t.Errorf("got %q, want one finding of two statements", findingsOf(report))
			}
		})
	}
}

func TestKnownFindings(t *testing.T) {
	const differs = "the result differs"
	tests := map[string]struct {
		target    difftest.Target
		input     int64
		wantIDs   []string
		wantFixed []string
	}{
		"it still fails": {
			target:  difftest.Target{Model: rightUnless(from(40), wrong)},
			input:   70,
			wantIDs: []string{"old"},
		},
		"it is mended": {input: 70, wantFixed: []string{"old"}},
		"it fails in other words": {
			target:    difftest.Target{Model: rightUnless(at(70), crashed)},
			input:     70,
			wantIDs:   []string{""},
			wantFixed: []string{"old"},
		},
		"it ends in a limit": {
			target: difftest.Target{Model: rightUnless(at(70), fakeside.Ends(value.GaveUp, ""))},
			input:  70,
		},
		"it has moved to a like input": {
			target:  difftest.Target{Model: rightUnless(at(73), wrong)},
			input:   71,
			wantIDs: []string{"old"},
		},
		"an unlike input fails in the same words": {
			target:    difftest.Target{Model: rightUnless(at(0), wrong)},
			input:     71,
			wantIDs:   []string{""},
			wantFixed: []string{"old"},
		},
		"the model has ceased to take its input": {input: 500, wantFixed: []string{"old"}},
		"a hunt does not draw its input":         {target: difftest.Target{Against: difftest.AgainstTwin}, input: 500},
		"a broken script says nothing of it": {
			target: difftest.Target{
				Source:  &counter{end: 100},
				CPython: rightUnless(always, fakeside.Ends(value.Declined, "")),
			},
			input: 70,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			test.target.Known = []difftest.Known{{ID: "old", Cause: differs, Input: call(test.input)}}
			report := mustRun(t, test.target, optionsFor(fewCases))
			var ids []string
			for _, finding := range report.Findings {
				ids = append(ids, finding.ID)
			}
			expect(t, "ids", ids, test.wantIDs...)
			expect(t, "fixed", report.Fixed, test.wantFixed...)
			if report.Counts.Drawn != 100 {
				t.Errorf("%d inputs were drawn, want 100 without the replay", report.Counts.Drawn)
			}
		})
	}
}
