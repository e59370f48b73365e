package difftest_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/panics"
	"github.com/leandiff/leandiff/value"
)

func TestEachFaultBecomesAFinding(t *testing.T) {
	leak := fakeside.Raises("IndexError", "")
	leak.Detail = "parse"
	tests := map[string]struct {
		target difftest.Target
		want   []string
	}{
		"no fault": {},
		"a mirror differs": {
			target: difftest.Target{Model: rightUnless(from(40), wrong)},
			want:   []string{"divergence (40): the result differs"},
		},
		"a promise differs": {
			target: difftest.Target{Against: difftest.AgainstPromise, Model: rightUnless(at(7), wrong)},
			want:   []string{"promise (7): the result differs"},
		},
		"a twin differs": {
			target: difftest.Target{Against: difftest.AgainstTwin, Model: rightUnless(at(7), wrong)},
			want:   []string{"twin (7): the result differs"},
		},
		"a twin differs on an expected type, where only wrong ones are compared": {
			target: difftest.Target{
				Against:        difftest.AgainstTwin,
				Model:          rightUnless(from(40), wrong),
				Expected:       ints(0, 89),
				OnlyWrongTypes: true,
			},
			want: []string{"twin (90): the twins differ on an argument of a wrong type or size"},
		},
		"another version differs": {
			target: difftest.Target{Against: difftest.AgainstVersion, Model: rightUnless(at(7), leak)},
			want:   []string{"divergence (7): this interpreter returns, the other raises IndexError"},
		},
		"the allocators differ": {
			target: difftest.Target{Against: difftest.AgainstAllocator, Model: rightUnless(at(7), wrong)},
			want:   []string{"allocator (7): the result differs"},
		},
		"a statement is false": {
			target: difftest.Target{
				Against: difftest.AgainstStatement,
				CPython: rightUnless(at(7), fakeside.Returns(value.NewBool(false))),
			},
			want: []string{"property (7): the statement is false"},
		},
		"a watched callable leaks": {
			target: difftest.Target{
				Against:  difftest.AgainstNothing,
				Model:    fakeside.Failing(errors.New("the model was asked")),
				CPython:  rightUnless(at(7), leak),
				Expected: smallDomain,
			},
			want: []string{"leak (7): parse runs into IndexError"},
		},
		"CPython crashes": {
			target: difftest.Target{CPython: rightUnless(at(7), crashed)},
			want:   []string{"crash (7): CPython dies with SIGSEGV"},
		},
		"CPython hangs": {
			target: difftest.Target{CPython: rightUnless(at(7), timedOut)},
			want:   []string{"hang (7): CPython does not return"},
		},
		"CPython hangs, as is known": {
			target: difftest.Target{CPython: rightUnless(at(7), timedOut), KnownToHang: true},
		},
		"the model crashes": {
			target: difftest.Target{Model: rightUnless(at(7), crashed)},
			want:   []string{"model-fault (7): the model crashes"},
		},
		"the model's answer is garbled": {
			target: difftest.Target{Model: rightUnless(at(7), fakeside.Ends(value.Garbled, "not JSON"))},
			want:   []string{"model-fault (7): the model's answer is malformed"},
		},
		"the model times out once, and then answers wrongly": {
			target: difftest.Target{Model: fakeside.New(func(c *fakeside.Call) value.Result {
				switch {
				case c.Int(0) != 7:
					return rightAnswer(c)
				case c.Attempt == 0:
					return timedOut
				}
				return wrong
			})},
			want: []string{"divergence (7): the result differs"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, test.target, optionsFor(fewCases))
			expect(t, "findings", findingsOf(report), test.want...)
		})
	}
}

func TestCountsSayWhatBecameOfEachInput(t *testing.T) {
	unchecked := fakeside.Raises("KeyError", "")
	unchecked.Exception.Message = value.NewNone()
	answering := func(special map[int64]value.Result) *fakeside.Side {
		return fakeside.New(func(c *fakeside.Call) value.Result {
			if result, ok := special[c.Int(0)]; ok {
				return result
			}
			return rightAnswer(c)
		})
	}
	model := answering(map[int64]value.Result{
		1: fakeside.Ends(value.Outside, ""),
		2: fakeside.Ends(value.GaveUp, ""),
		3: fakeside.Ends(value.Undefined, ""),
		4: unchecked,
	})
	python := answering(map[int64]value.Result{
		4: fakeside.Raises("KeyError", "4"),
		5: fakeside.Ends(value.Refused, "open"),
	})

	report := mustRun(t, difftest.Target{Model: model, CPython: python}, optionsFor(fewCases))
	const want = `{"drawn":100,"distinct":96,"returned":95,"raised":{"KeyError":1},` +
		`"unchecked":1,"outside":1,"limited":1,"refused":1,"undefined":1}`
	if got := asJSON(t, report.Counts); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if python.Attempts(call(1)) > 0 {
		t.Error("CPython was asked about an input outside the model's domain")
	}
}

func asJSON(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheSkippedRestOfABatchIsRunLater(t *testing.T) {
	// Ten crashes in one round are more than a side may have before it skips the rest.
	crashing := func() *fakeside.Side {
		return rightUnless(func(c *fakeside.Call) bool { return c.Int(0)%10 == 3 }, crashed)
	}
	for name, target := range map[string]difftest.Target{
		"by the model":     {Model: crashing()},
		"by CPython":       {CPython: crashing()},
		"by CPython alone": {CPython: crashing(), Against: difftest.AgainstNothing},
	} {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, target, optionsFor(fewCases))
			if report.Counts.Drawn != 100 || report.Counts.Distinct != 90 || !report.Exhausted {
				t.Errorf("got %+v, want all of 100 inputs tried and 90 compared", report.Counts)
			}
			if len(report.Findings) != 1 || report.Findings[0].Count != 10 {
				t.Errorf("got %+v, want one finding of 10 inputs", report.Findings)
			}
		})
	}
}

func TestABrokenSideIsAnError(t *testing.T) {
	giving := func(outcomes func(n int) []value.Outcome) fakeside.Func {
		return func(_ context.Context, request value.Request) ([]value.Outcome, error) {
			return outcomes(len(request.Inputs)), nil
		}
	}
	tests := map[string]struct {
		side difftest.Side
		want string
	}{
		"an error":       {side: fakeside.Failing(errors.New("no worker")), want: "no worker"},
		"a broken frame": {side: fakeside.Replying("\xff"), want: "reply"},
		"too few outcomes": {
			side: giving(func(n int) []value.Outcome { return value.NewOutcomes(n - 1) }),
			want: "99 outcomes for 100 inputs",
		},
		"empty outcomes": {
			side: giving(func(n int) []value.Outcome { return make([]value.Outcome, n) }),
			want: "no result",
		},
		"an error when an input is rechecked": {
			side: fakeside.Func(func(ctx context.Context, request value.Request) ([]value.Outcome, error) {
				if request.Alone {
					return nil, errors.New("no fresh worker")
				}
				return rightUnless(at(7), crashed).Answer(ctx, request)
			}),
			want: "no fresh worker",
		},
	}
	for name, test := range tests {
		for role, target := range map[string]difftest.Target{
			"model":         {Model: test.side},
			"CPython":       {CPython: test.side},
			"CPython alone": {CPython: test.side, Against: difftest.AgainstNothing},
		} {
			t.Run(name+"/"+role, func(t *testing.T) {
				report, err := difftest.Run(t.Context(), complete(target), optionsFor(fewCases))
				if report != nil || err == nil || !strings.Contains(err.Error(), test.want) {
					t.Errorf("got the error %v, want no report and one with %q", err, test.want)
				}
			})
		}
	}
}

func TestAPanicIsAnErrorWithItsStack(t *testing.T) {
	// panicking returns a model that is wrong on 7 and panics where a condition holds.
	panicking := func(condition func(*fakeside.Call) bool) *fakeside.Side {
		return rightUnless(func(c *fakeside.Call) bool {
			if condition(c) {
				panic("boom")
			}
			return c.Int(0) == 7
		}, wrong)
	}
	tests := map[string]difftest.Target{
		"in a replay":  {Model: panicking(always), Known: []difftest.Known{{ID: "a", Input: call(1)}}},
		"in a round":   {Model: panicking(at(50))},
		"in shrinking": {Model: panicking(func(c *fakeside.Call) bool { return c.Request.MaxStops == 1 })},
		"in a recheck": {Model: panicking(func(c *fakeside.Call) bool { return c.Request.Alone })},
		"in a repeat of a recheck": {
			Model: panicking(func(c *fakeside.Call) bool { return c.Request.Alone && c.Attempt > 1 }),
		},
		"in a mutant": {
			Model:   panicking(func(c *fakeside.Call) bool { return c.Request.Mutant > 0 }),
			Params:  ints(10, 20),
			Mutants: []difftest.Mutant{{Number: 1}},
		},
	}
	for name, target := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := difftest.Run(t.Context(), complete(target), optionsFor(fewCases))
			panicked, ok := errors.AsType[*panics.Error](err)
			if !ok || panicked.Value != "boom" || !strings.Contains(panicked.Stack, "run_test.go") {
				t.Errorf("got %v, want the panic and its stack", err)
			}
		})
	}
}

func TestAnInterruptionDoesNotHideAPanic(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	model := fakeside.New(func(*fakeside.Call) value.Result {
		cancel()
		panic("boom")
	})
	_, err := difftest.Run(ctx, complete(difftest.Target{Model: model}), optionsFor(fewCases))
	if _, ok := errors.AsType[*panics.Error](err); !ok {
		t.Errorf("got %v, want the panic", err)
	}
}

func TestAnInterruptedRunKeepsItsFindings(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := optionsFor(difftest.RequiredInputs)
	options.Progress = func(int) { cancel() }
	target := difftest.Target{Model: rightUnless(from(40), wrong), Source: &counter{end: 1 << 20}}
	report, err := difftest.Run(ctx, complete(target), options)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "problems", proceduresOf(report), "interrupted")
	if !report.Interrupted || len(report.Findings) == 0 || report.FirstFailure != 41 {
		t.Errorf("got %+v, want an interrupted run with findings, from the 41st input on", report)
	}
}

func TestJobsChangeNoResult(t *testing.T) {
	reportWith := func(jobs int) string {
		// With the fake clock, these delays make the rounds end out of order at no cost.
		model := fakeside.New(absWithTwoMistakes)
		delayed := fakeside.Func(func(ctx context.Context, request value.Request) ([]value.Outcome, error) {
			time.Sleep(time.Duration(10-request.Lane) * time.Millisecond)
			return model.Answer(ctx, request)
		})
		target := difftest.Target{Model: delayed, CPython: fakeside.New(abs), Params: ints(-110, 5100)}
		options := optionsFor(2200)
		options.Jobs = jobs
		var text string
		synctest.Test(t, func(t *testing.T) { text = asJSON(t, mustRun(t, target, options)) })
		return text
	}
	one := reportWith(1)
	if many := reportWith(8); many != one {
		t.Errorf("one job gave\n%s\nand eight gave\n%s", one, many)
	}
}

func TestABudgetEndsTheDrawing(t *testing.T) {
	for name, perBatch := range map[string]time.Duration{"between rounds": time.Second, "in a round": time.Hour} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				slow := fakeside.Func(func(ctx context.Context, request value.Request) ([]value.Outcome, error) {
					select {
					case <-time.After(perBatch):
					case <-ctx.Done():
					}
					return right().Answer(ctx, request)
				})
				options := optionsFor(difftest.RequiredInputs)
				options.Budget = 4 * time.Second
				start := time.Now()
				report := mustRun(t, difftest.Target{CPython: slow, Params: wideDomain, IsSearch: true}, options)
				if took := time.Since(start); took < options.Budget || took > 10*time.Second {
					t.Errorf("it took %v on the fake clock, with a budget of %v", took, options.Budget)
				}
				expect(t, "problems", proceduresOf(report))
			})
		})
	}
}

func TestArityError(t *testing.T) {
	complaint := fakeside.Raises("TypeError", "f() takes exactly 2 arguments (1 given)")
	tests := map[string]struct {
		python difftest.Side
		want   bool
	}{
		"every input is refused":          {python: rightUnless(always, complaint), want: true},
		"some are answered":               {python: rightUnless(from(1), complaint)},
		"the TypeError has another cause": {python: rightUnless(always, fakeside.Raises("TypeError", "no"))},
		"the TypeError has no message":    {python: rightUnless(always, fakeside.Raises("TypeError", ""))},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := difftest.Run(t.Context(), complete(difftest.Target{CPython: test.python}), optionsFor(fewCases))
			if _, got := errors.AsType[*difftest.ArityError](err); got != test.want {
				t.Errorf("got the error %v; want an ArityError: %v", err, test.want)
			}
		})
	}
}

func TestTookCountsOnlyBranchesThatWereTested(t *testing.T) {
	model := fakeside.New(func(c *fakeside.Call) value.Result {
		c.Branch(1, c.Int(0) >= 0)
		if c.Branch(2, c.Int(0) == 5) {
			return fakeside.Ends(value.GaveUp, "")
		}
		c.Branch(3, c.Int(0) == 6)
		return rightAnswer(c)
	})
	python := rightUnless(at(6), fakeside.Ends(value.OutOfMemory, "MemoryError"))
	report := mustRun(t, difftest.Target{Model: model, CPython: python}, optionsFor(fewCases))
	got := []bool{
		report.Took(1, true), report.Took(1, false), report.Took(2, true), report.Took(3, true), report.Took(9, true),
	}
	if want := []bool{true, false, true, false, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
