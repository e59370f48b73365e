package packet

import (
	"fmt"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

func TestEachFunctionIsBesideTheDefinitionThatStandsForIt(t *testing.T) {
	const file = "Lib/a.py"
	tree := source.Tree{Library: t.TempDir()}
	testenv.Write(t, tree.Library, "a.py", "def forward():\n    def inner(): pass\ndef add(): pass\ndef gcd(): pass\n")
	ran := &source.Report{}
	for i, name := range []string{"forward", "forward.<locals>.inner", "add"} {
		ran.Functions = append(ran.Functions, source.Function{Name: name, File: file, Line: i + 1, IsOwn: true})
	}
	part := func(name string, line int, doc string) bridge.Part {
		return bridge.Part{Declaration: bridge.Declaration{File: "A.lean", Name: name}, First: line, Doc: doc}
	}
	helper := part("helper", 2, "From `add`, `gcd` and `add` in `Lib/a.py`.")
	model := part("model", 5, "")
	for title, c := range map[string]struct {
		report *source.Report
		parts  []bridge.Part
		want   []string
	}{
		"no citation":      {ran, []bridge.Part{part("plain", 1, ""), model}, []string{"5 forward", "5 add"}},
		"a helper's":       {ran, []bridge.Part{helper, model}, []string{"5 forward", "2 add", "2 gcd"}},
		"no run":           {nil, []bridge.Part{model}, []string{"5 forward"}},
		"Lean's own model": {ran, nil, []string{"9 forward", "9 add"}},
	} {
		subject := Subject{Name: "model", File: "A.lean", Line: 9, Parts: c.parts}
		subject.Places = []ledger.Place{{File: file, Line: 1}}
		var got []string
		for _, pair := range subject.Pairs(source.NewLister(tree, c.report, "")) {
			for _, l := range pair.CPython {
				got = append(got, fmt.Sprint(pair.Lean.Line, " ", l.Name))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", title, got, c.want)
		}
	}
}
