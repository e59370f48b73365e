//go:build !quick

package watch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/watch"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// A line that is listed and cannot be reached would be a gap that no model can close.
func TestThePythonLinesAreThoseThatCanBeReached(t *testing.T) {
	t.Parallel()
	text := testenv.Read(t, "testdata/shapes.py.txt")
	var named []string
	for _, match := range regexp.MustCompile(`(?m)^def (\w+)`).FindAllStringSubmatch(text, -1) {
		named = append(named, "types."+match[1])
	}
	var want []int
	for i, line := range strings.Split(text, "\n") {
		if strings.HasSuffix(line, "# unreached") {
			want = append(want, i+1)
		}
	}
	// The functions are put into a standard module, as if they were written in the library.
	const define = "exec(compile(%v, os.path.dirname(os.__file__) + '/shapes.py', 'exec'), vars(types))"
	for _, python := range []string{"python3", "python3.13"} {
		config := oracle.Config{
			Python:     testenv.Tool(t, python),
			Callable:   "lambda name, n: eval(name)(n)",
			Companions: []string{fmt.Sprintf(define, value.NewText(value.Str, text))},
		}
		w := start(t, config, watch.Config{Named: named})
		for _, name := range named {
			for n := range int64(3) {
				result := w.run(value.Call(value.NewText(value.Str, name), value.NewInt(n)))[0].Last()
				if result.Status != value.Returned {
					t.Errorf("%s: %s(%d) %v", python, name, n, result)
				}
			}
			if isEntered, _ := w.Entry(name); !isEntered {
				t.Errorf("%s: %s was not entered", python, name)
			}
		}
		var got []int
		for _, f := range w.Functions() {
			for _, line := range f.Unreached {
				if f.Distance == watch.Own {
					got = append(got, line.Line)
				}
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s: the unreached lines are %v, want %v", python, got, want)
		}
	}
}

func TestAClosureLacksTheLinesThatItsFlagsRuleOut(t *testing.T) {
	t.Parallel()
	text := testenv.Read(t, "testdata/closures.py.txt")
	lines := strings.Split(text, "\n")
	folder := t.TempDir()
	testenv.Check(t, os.WriteFile(filepath.Join(folder, "flagged.py"), []byte(text), 0o600))
	// Each closure is called with 0 alone. These are the texts that it could have returned for other numbers.
	cases := map[string][]string{
		"on":        {"both", "flag"},
		"off":       {"no flag"},
		"on off":    {"both", "flag", "no flag"},
		"assigned":  {"switched on"},
		"uncertain": {"either", "handled"},
	}
	for _, python := range []string{"python3", "python3.13"} {
		for names, want := range cases {
			named := strings.Fields("flagged." + strings.ReplaceAll(names, " ", " flagged."))
			config := oracle.Config{
				Python:   testenv.Tool(t, python),
				Callable: named[0],
				Folders:  []string{folder},
				Root:     folder,
			}
			w := start(t, config, watch.Config{Named: named})
			w.run(callOn(0))
			var got []string
			for _, f := range w.Functions() {
				for _, line := range f.Unreached {
					if _, text, ok := strings.Cut(lines[line.Line-1], `return "`); ok {
						got = append(got, strings.TrimSuffix(text, `"`))
					}
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: %s has not returned %q, want %q", python, names, got, want)
			}
			w.oracle.Close()
		}
	}
}

func TestALineThatAnImportHasRunCanStillBeReached(t *testing.T) {
	t.Parallel()
	// Importing fractions compiles a pattern.
	const callable = "lambda n: re.compile('a' * n) and 0 if n else __import__('fractions') and 0"
	w := start(t, oracle.Config{Callable: callable}, watch.Config{})
	w.run(callOn(0))
	before := w.function("compile").Reached
	w.run(callOn(1))
	if after := w.function("compile").Reached; before != 0 || after == 0 {
		t.Errorf("re.compile had %d lines after the import, and %d after a call", before, after)
	}
}
