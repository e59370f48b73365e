package difftest_test

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

// The sides in these tests take one int, and the right answer is that int.

// fewCases is enough to exhaust smallDomain, which can therefore pass.
const fewCases = 100

var (
	smallDomain = ints(0, 99)
	wideDomain  = ints(-1_000_000, 1_000_000)

	timedOut = fakeside.Ends(value.TimedOut, "")
	crashed  = fakeside.Ends(value.Crashed, "SIGSEGV")
	wrong    = fakeside.Int(-1)
)

func ints(least, most int64) []value.Type {
	return []value.Type{{Kind: value.Int, Min: big.NewInt(least), Max: big.NewInt(most)}}
}

func call(n int64) value.Input { return value.Call(value.NewInt(n)) }

func rightAnswer(c *fakeside.Call) value.Result { return fakeside.Int(c.Int(0)) }

func right() *fakeside.Side { return fakeside.New(rightAnswer) }

// rightUnless returns a side that gives a result where a condition holds, and else the right answer.
func rightUnless(condition func(*fakeside.Call) bool, result value.Result) *fakeside.Side {
	return fakeside.New(func(c *fakeside.Call) value.Result {
		if condition(c) {
			return result
		}
		return rightAnswer(c)
	})
}

func always(*fakeside.Call) bool { return true }

func at(n int64) func(*fakeside.Call) bool {
	return func(c *fakeside.Call) bool { return c.Int(0) == n }
}

func from(n int64) func(*fakeside.Call) bool {
	return func(c *fakeside.Call) bool { return c.Int(0) >= n }
}

// inBatch narrows a condition to the inputs that are not run alone.
func inBatch(condition func(*fakeside.Call) bool) func(*fakeside.Call) bool {
	return func(c *fakeside.Call) bool { return !c.Request.Alone && condition(c) }
}

func optionsFor(cases int) difftest.Options {
	return difftest.Options{Cases: cases, Seed: 1, Jobs: 2, Timeout: time.Second}
}

// complete gives a target the right sides and the small domain, where it has no others.
func complete(target difftest.Target) difftest.Target {
	if target.Model == nil {
		target.Model = right()
	}
	if target.CPython == nil {
		target.CPython = right()
	}
	if target.Params == nil {
		target.Params = smallDomain
	}
	return target
}

func mustRun(t *testing.T, target difftest.Target, options difftest.Options) *difftest.Report {
	t.Helper()
	report, err := difftest.Run(t.Context(), complete(target), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// findingsOf returns a line for each finding, sorted, such as "crash (7): CPython dies with SIGSEGV".
func findingsOf(report *difftest.Report) []string {
	var lines []string
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprintf("%s (%s): %s", f.Kind, f.Input.Literals()[0], f.Cause))
	}
	slices.Sort(lines)
	return lines
}

func proceduresOf(report *difftest.Report) []string {
	var procedures []string
	for _, problem := range report.Problems {
		procedures = append(procedures, problem.Procedure)
	}
	return procedures
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// counter is a Source that gives 0, 1, 2 and so on, up to its end, for the functions "even" and "odd".
type counter struct{ next, end int64 }

func (*counter) Seeds() []int64 { return []int64{1} }

func (c *counter) Draw(_ context.Context, n int) ([]value.Input, error) {
	var inputs []value.Input
	for len(inputs) < n && c.next < c.end {
		inputs = append(inputs, call(c.next))
		c.next++
	}
	return inputs, nil
}

func (c *counter) Shrink(ctx context.Context, in value.Input, fails generators.Fails) error {
	_, err := generators.Shrink(ctx, ints(0, c.end), in, fails)
	return err
}

func (*counter) Function(in value.Input) string {
	if n, _ := in.Args()[0].Int64(); n%2 == 0 {
		return "even"
	}
	return "odd"
}
