package finder_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/citation"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/gap/finder"
	"github.com/leandiff/leandiff/internal/source"
)

func TestOnlyOwnAndCitedPythonHasGaps(t *testing.T) {
	one := []source.Line{{Line: 3, Text: "return  1"}}
	many := []source.Line{{Line: 3}, {Line: 4}, {Line: 5}, {Line: 9}}
	got := finder.InSource(source.Report{Functions: []source.Function{
		{Name: "own", File: "Lib/a.py", IsOwn: true, Unreached: one},
		{Name: "reached", File: "Lib/a.py", IsOwn: true},
		{Name: "cited", File: "Lib/a.py", IsCited: true, Unreached: many},
		{Name: "other", File: "Lib/a.py", Unreached: one},
		{Name: "native", File: "Objects/a.c", IsOwn: true, IsCited: true, Unreached: one},
	}}, []citation.Citation{
		{File: "Lib/a.py", Name: "own"}, {File: "Lib/a.py", Name: "idle"}, {File: "Objects/a.c", Name: "idle"},
	})
	want := []gap.Gap{
		{Kind: gap.UnreachedSource, Text: "no input reached line 3 of own in Lib/a.py: return 1"},
		{Kind: gap.UnreachedSource, Text: "no input reached lines 3-5, 9 of cited in Lib/a.py"},
		{Kind: gap.UnreachedSource, Text: "no input reached any line of idle in Lib/a.py"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
