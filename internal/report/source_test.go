package report_test

import (
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/report"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/trial"
)

func printed(target *trial.Report) string {
	var out strings.Builder
	report.New(&out, io.Discard).Tested(target)
	return out.String()
}

func TestTheSourceOfAPassStaysShort(t *testing.T) {
	var lines []source.Line
	for i := range 10 {
		lines = append(lines, source.Line{Line: 10 + 2*i, Text: "pass"})
	}
	functions := []source.Function{
		{Name: "own", File: "Lib/a.py", IsOwn: true, Lines: 12, Reached: 2, Unreached: lines},
		{Name: "uncited", File: "Lib/a.py", Lines: 12, Reached: 2, Unreached: lines},
		{Name: "cited", File: "Objects/a.c", IsCited: true, Lines: 11, Reached: 1, Unreached: lines},
	}
	got := printed(&trial.Report{
		Verdict: trial.Pass, Source: source.Report{Functions: functions, Unmeasured: "a module is stripped"},
		Gaps: []gap.Gap{{Kind: gap.Parameter, Text: "f was never given x"}},
	})
	for _, want := range []string{
		" s\n  gap        parameter: f was never given x\n",
		"  source     3 of 23 lines reached, in own, cited\n  not run    Lib/a.py:10  pass\n",
		"  not run    Lib/a.py:24  pass\n  not run    and 2 more lines; --json has all\n",
		"  not run    Objects/a.c  cited, lines 10, 12, 14, 16, 18, 20, 22, 24 and 2 more\n",
		"  source     a module is stripped\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

func TestALongValueIsCutBetweenCharacters(t *testing.T) {
	finding := decision.FindingView{Kind: "divergence", Call: "x" + strings.Repeat("€", 500)}
	got := printed(&trial.Report{Verdict: trial.Fail, Findings: []decision.FindingView{finding}})
	if strings.ContainsRune(got, utf8.RuneError) || !strings.Contains(got, "(501 characters;") {
		t.Errorf("got %s", got)
	}
}
