package trace_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/trace"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/value"
)

// In these tests an input's arguments are the lines that it runs. Those under 100 are the callable's own Python, and
// the others are in a helper in C.
type fakeWatch struct{ hasLostC bool }

func placeOf(line int) source.Place {
	if line < 100 {
		return source.Place{Function: "own", File: "Lib/own.py", Line: source.Line{Line: line}}
	}
	return source.Place{Function: "helper", File: "Objects/helper.c", Line: source.Line{Line: line}}
}

func (fakeWatch) Places(feedback value.Feedback) (places []source.Place) {
	for probe := range feedback.Probes() {
		places = append(places, placeOf(int(probe.Site)))
	}
	return places
}

func (fakeWatch) Functions() []watch.Function {
	return []watch.Function{
		{Function: source.Function{Name: "own", File: "Lib/own.py"}, Distance: watch.Own},
		{Function: source.Function{Name: "helper", File: "Objects/helper.c"}, Distance: watch.Far},
	}
}

func (w fakeWatch) Sees() (python, c bool) { return true, !w.hasLostC }

// fakePython reports each line once in a request, as a fresh worker does.
type fakePython struct {
	requests int
	err      error
}

func (p *fakePython) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	p.requests++
	if p.err != nil || !request.Alone {
		return nil, errors.Join(p.err, errors.New("no fresh worker"))
	}
	isReported := map[int64]bool{}
	return fakeside.New(func(c *fakeside.Call) value.Result {
		for i := range c.Input.Args() {
			if line := c.Int(i); !isReported[line] {
				isReported[line] = true
				c.Reach(value.Probe{Site: uint32(line)})
			}
		}
		return fakeside.Int(0)
	}).Answer(ctx, request)
}

func running(lines ...int64) value.Input {
	var args []value.Value
	for _, line := range lines {
		args = append(args, value.NewInt(line))
	}
	return value.Call(args...)
}

func finding(smallest, original value.Input) *findings.Finding {
	return &findings.Finding{Input: smallest, Original: original, Details: findings.Details{Observed: fakeside.Int(0)}}
}

func replayOn(python *fakePython, lines fakeWatch) trace.Replay {
	replay := trace.Replay{Watch: lines, Tree: &source.Tree{}}
	replay.Stage.Target.CPython = python
	return replay
}

// manyPasses returns inputs that run line 1. Only the very last runs line 2 as well.
func manyPasses(n int) (passes []value.Input) {
	for range n - 1 {
		passes = append(passes, running(1))
	}
	return append(passes, running(1, 2))
}

func summary(c *source.Contrast) string {
	if c == nil {
		return "none"
	}
	var lines []int
	for _, place := range c.Lines {
		lines = append(lines, place.Line.Line)
	}
	return fmt.Sprint(lines, " against ", c.Passes)
}

func TestAFindingHasTheLinesThatNoPassRuns(t *testing.T) {
	crash := finding(running(3), running(3))
	crash.Observed = fakeside.Ends(value.Crashed, "SIGSEGV")
	for name, test := range map[string]struct {
		finding  *findings.Finding
		passes   []value.Input
		hasLostC bool
		want     string
		requests int
	}{
		"the nearest come first, and the original's count": {
			finding: finding(running(1, 100, 3), running(1, 3, 4)), passes: manyPasses(5),
			want: "[3 4 100] against 5", requests: 3,
		},
		"a line that only the last pass runs is left out": {
			finding: finding(running(2, 3), running(2, 3)), passes: manyPasses(15000),
			want: "[3] against 15000", requests: 4,
		},
		"a function that no pass enters comes last": {
			finding: finding(running(3, 100, 101), running(3, 100, 101)), passes: []value.Input{running(100)},
			want: "[101 3] against 1", requests: 2,
		},
		"the replay ends once no line is left": {
			finding: finding(running(1), running(1)), passes: manyPasses(15000), want: "none", requests: 2,
		},
		"C is left out unless all of it was watched": {
			finding: finding(running(3, 100), running(3, 100)), passes: manyPasses(5), hasLostC: true,
			want: "[3] against 5", requests: 2,
		},
		"with no pass there is no contrast": {finding: finding(running(3), running(3)), want: "none"},
		"a crash is not run again":          {finding: crash, passes: manyPasses(5), want: "none"},
	} {
		t.Run(name, func(t *testing.T) {
			python := &fakePython{}
			replay := replayOn(python, fakeWatch{hasLostC: test.hasLostC})
			if err := replay.Contrast(t.Context(), []*findings.Finding{test.finding}, test.passes); err != nil {
				t.Fatal(err)
			}
			if got := summary(test.finding.OnlyFailing); got != test.want || python.requests != test.requests {
				t.Errorf("got %s in %d requests, want %s in %d", got, python.requests, test.want, test.requests)
			}
		})
	}
}

func TestManyFindingsShareOneReplayOfThePasses(t *testing.T) {
	var found []*findings.Finding
	for range 100 {
		found = append(found, finding(running(3), running(3)))
	}
	python := &fakePython{}
	if err := replayOn(python, fakeWatch{}).Contrast(t.Context(), found, manyPasses(5)); err != nil {
		t.Fatal(err)
	}
	// One finding's lines are not taken from another's.
	if got := summary(found[11].OnlyFailing); got != "[3] against 5" || python.requests != 13 {
		t.Errorf("got %s in %d requests", got, python.requests)
	}
}

func TestAnErrorLeavesAFindingWithNoLines(t *testing.T) {
	f := finding(running(3), running(3))
	failure := errors.New("no interpreter")
	err := replayOn(&fakePython{err: failure}, fakeWatch{}).Contrast(t.Context(), []*findings.Finding{f}, manyPasses(5))
	if !errors.Is(err, failure) || f.OnlyFailing != nil {
		t.Errorf("got %s and the error %v", summary(f.OnlyFailing), err)
	}
}

func TestVisitsAreGroupedNearestFirst(t *testing.T) {
	library := t.TempDir()
	if err := os.WriteFile(filepath.Join(library, "own.py"), []byte("def own():\n    a\n    b\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	request := value.Request{Inputs: []value.Input{running(101, 3, 100, 2)}, Alone: true}
	request.Feedback = true
	outcomes, err := (&fakePython{}).Answer(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	got := trace.Visits(fakeWatch{}, &source.Tree{Library: library}, outcomes[0].Feedback)
	want := []source.Visit{
		{Name: "own", File: "Lib/own.py", Lines: []source.Line{{Line: 2, Text: "a"}, {Line: 3, Text: "b"}}},
		{Name: "helper", File: "Objects/helper.c", Lines: []source.Line{{Line: 100}, {Line: 101}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
