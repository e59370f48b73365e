package script

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

// driverFunc stands in for one run of a driver.
type driverFunc func(lines []string) process.Exit

// settle gives a driver the lines "0", "1" and so on.
func settle(t rapid.TB, cases, maxStops int, driver driverFunc) *batch {
	lines := make([]string, cases)
	for i := range lines {
		lines[i] = fmt.Sprintln(i)
	}
	run := func(_ context.Context, input string, _ time.Duration) (process.Exit, error) {
		return driver(slices.Collect(strings.Lines(input))), nil
	}
	b := newBatch(value.Request{Timeout: time.Hour, MaxStops: maxStops}, lines, 0, run)
	if err := b.answer(context.Background(), 0, cases); err != nil {
		t.Fatal(err)
	}
	return b
}

// settled shows each case's answer, or else its outcome.
func settled(b *batch) []string {
	var shown []string
	for i, answer := range b.answers {
		if answer == "" {
			answer = b.outcomes[i].Last().String()
		}
		shown = append(shown, strings.TrimSpace(answer))
	}
	return shown
}

// failsIf returns a driver that copies its input, or ends in this way if its lines meet a condition.
func failsIf(condition func(lines []string) bool, exit process.Exit) driverFunc {
	return func(lines []string) process.Exit {
		if condition(lines) {
			return exit
		}
		return process.Exit{Stdout: strings.Join(lines, "")}
	}
}

func hasCase1(lines []string) bool { return slices.Contains(lines, "1\n") }

func TestAFailureOfTheDriverBecomesTheOutcomeOfItsCase(t *testing.T) {
	tests := map[string]process.Exit{
		"crashed: last (exit code 3)":                           {Code: 3, Stderr: "first\nlast\n"},
		"crashed: (SIGSEGV)":                                    {Code: -1, Signal: "SIGSEGV"},
		"panicked: PANIC at f":                                  {Stdout: "1\n", Stderr: "so PANIC at f\nmore"},
		"did not return":                                        {Code: -1, Signal: "SIGKILL", TimedOut: true},
		"ran out of memory: (SIGKILL)":                          {Code: -1, Signal: "SIGKILL"},
		"ran out of memory: bad_alloc (SIGABRT)":                {Code: -1, Signal: "SIGABRT", Stderr: "bad_alloc"},
		"ran out of memory: . (exit code 1)":                    {Code: 1, Stderr: "INTERNAL PANIC: out of memory\n."},
		"gave a malformed answer: it wrote more than 64 MB":     {Flooded: true},
		"gave a malformed answer: it wrote 0 lines, and not 1:": {},
	}
	for want, exit := range tests {
		got := settled(settle(t, 4, 0, failsIf(hasCase1, exit)))
		if !slices.Equal(got, []string{"0", want, "2", "3"}) {
			t.Errorf("got %q, want %q for case 1 alone", got, want)
		}
	}
}

func TestAFailureThatNoCaseShowsAlone(t *testing.T) {
	isWhole := func(lines []string) bool { return len(lines) == 3 }
	tests := map[string]struct {
		exit process.Exit
		want string
	}{
		"a crash is kept": {exit: process.Exit{Stdout: "0\n", Code: 3}, want: "crashed: (exit code 3)"},
		"a hang is a crash": {
			exit: process.Exit{Stdout: "0\n", TimedOut: true},
			want: "crashed: it stopped answering in a batch",
		},
		"a flood is forgiven": {exit: process.Exit{Stdout: "0\n", Flooded: true}, want: "1"},
	}
	for name, test := range tests {
		got := settled(settle(t, 3, 0, failsIf(isWhole, test.exit)))
		if !slices.Equal(got, []string{"0", test.want, "2"}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestCasesAfterTheLastStopAreSkipped(t *testing.T) {
	tests := map[string]struct {
		exit     process.Exit
		maxStops int
		want     string
	}{
		"one crash of one":   {exit: process.Exit{Code: 1}, maxStops: 1, want: "was not run"},
		"one crash of two":   {exit: process.Exit{Code: 1}, maxStops: 2, want: "2"},
		"one timeout of two": {exit: process.Exit{TimedOut: true}, maxStops: 2, want: "was not run"},
	}
	for name, test := range tests {
		got := settled(settle(t, 3, test.maxStops, failsIf(hasCase1, test.exit)))
		if got[0] != "0" || got[2] != test.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestExactlyTheFatalCasesCrash(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		isFatal := rapid.SliceOfN(rapid.Bool(), 1, 20).Draw(t, "isFatal")
		flushes := rapid.Bool().Draw(t, "flushes")
		var fatalLines, want []string
		for i := range isFatal {
			want = append(want, fmt.Sprint(i))
			if isFatal[i] {
				fatalLines = append(fatalLines, fmt.Sprintln(i))
				want[i] = "crashed: (exit code 1)"
			}
		}
		driver := func(lines []string) process.Exit {
			at := slices.IndexFunc(lines, func(line string) bool { return slices.Contains(fatalLines, line) })
			switch {
			case at < 0:
				return process.Exit{Stdout: strings.Join(lines, "")}
			case flushes:
				return process.Exit{Stdout: strings.Join(lines[:at], ""), Code: 1}
			}
			return process.Exit{Code: 1}
		}
		if got := settled(settle(t, len(isFatal), 0, driver)); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// Whatever a driver writes for one case, the others keep their answers,
// and that one has an answer only if it is a single line from a run that went well.
func FuzzDriverOutput(f *testing.F) {
	f.Add("{\"ok\": 1}\n", "", uint8(0))
	f.Add("a\nb\n", "", uint8(0))
	f.Add("", "", uint8(0))
	f.Add("no end of line", "", uint8(0))
	f.Add("{\"ok\": 1}\n", "PANIC at f\n", uint8(0))
	f.Add("", "INTERNAL PANIC: out of memory\n", uint8(1))
	f.Fuzz(func(t *testing.T, stdout, stderr string, code uint8) {
		b := settle(t, 3, 0, func(lines []string) process.Exit {
			text := strings.Join(lines, "")
			if !hasCase1(lines) {
				return process.Exit{Stdout: text}
			}
			return process.Exit{Stdout: strings.Replace(text, "1\n", stdout, 1), Stderr: stderr, Code: int(code)}
		})
		status := b.outcomes[1].Last().Status
		isAnswered := b.answers[1] != ""
		if isAnswered == (status != value.Skipped) {
			t.Fatalf("it has the answer %q, and the status %d", b.answers[1], status)
		}
		// Three lines for three cases are taken as they come, even if one has run into the next.
		isAligned := stdout == "" || strings.HasSuffix(stdout, "\n")
		if !isAligned {
			return
		}
		if b.answers[0] != "0\n" || b.answers[2] != "2\n" {
			t.Fatalf("the answers are %q", b.answers)
		}
		if isAnswered && (b.answers[1] != stdout || code != 0) {
			t.Fatalf("%q was taken as an answer", b.answers[1])
		}
	})
}
