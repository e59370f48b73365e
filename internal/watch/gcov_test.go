//go:build !quick

package watch_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/testextension"
	oracle "github.com/leandiff/leandiff/python-oracle"
)

// sampleCalls each take another way through the extension. The first argument names the function.
var sampleCalls = []string{
	`"classify", "x"`, `"classify", -3`, `"classify", -1`, `"classify", 48611`,
	`"classify", 4`, `"classify", 5`, `"classify", 6`, `"classify", 7`,
	`"parse", 1, 2`, `"parse", "", "strict"`, `"parse", " -1_2", "strict"`, `"parse", "7", "strict"`,
	`"parse", "1x", "surrogatepass"`, `"parse", "1000001", "strict"`, `"parse", "9999999", "strict"`,
	`"spread", 1`, `"spread", []`, `"spread", [1, "a"]`, `"spread", [2]`, `"spread", [3, -1, 9, 4]`,
}

const callByName = "lambda name, *args: getattr(winsound, name)(*args)"

// gcovLines makes a call in an interpreter that is not watched, and returns whether gcov says that each line ran.
func gcovLines(t *testing.T, extension *testextension.Extension, call string) map[int]bool {
	const script = `import glob, os, subprocess, sys
code = "import winsound\ntry: (%s)(%s)\nexcept Exception: pass" % tuple(sys.argv[2:])
subprocess.run([sys.argv[1], "-S", "-c", code], check=True)
counts, = glob.glob("lib/*.gcda")
subprocess.run(["gcov", "--json-format", "--stdout", counts], check=True)
os.remove(counts)`
	cmd := exec.CommandContext(t.Context(), extension.Python, "-S", "-c", script, extension.Python, callByName, call)
	cmd.Dir = extension.Tree
	output, err := cmd.Output()
	testenv.Check(t, err)
	var report struct {
		Files []struct {
			File  string
			Lines []struct {
				Number int `json:"line_number"`
				Count  int
			}
		}
	}
	testenv.Check(t, json.Unmarshal(output, &report))
	hasRun := map[int]bool{}
	for _, file := range report.Files {
		for _, line := range file.Lines {
			if file.File == testextension.File {
				hasRun[line.Number] = hasRun[line.Number] || line.Count > 0
			}
		}
	}
	return hasRun
}

// watchedLines makes a call in a new worker, and returns whether we say that each line of the extension ran.
func watchedLines(t *testing.T, extension *testextension.Extension, call string) map[int]bool {
	config := oracle.Config{Python: extension.Python, Callable: callByName, Examples: []string{call}}
	w := start(t, config, watchConfig(t))
	defer w.oracle.Close()
	w.run()
	hasRun := map[int]bool{}
	for _, table := range w.Tables() {
		if !strings.HasPrefix(filepath.Base(table.AddressFile()), testextension.Module) {
			continue
		}
		for i, compiled := range table.Functions {
			// The import runs that function, which gcov counts and we must not.
			if compiled.File != testextension.File || strings.HasPrefix(compiled.Name(), "PyInit") {
				continue
			}
			f := w.function(compiled.Name())
			for _, line := range table.Lines(i) {
				hasRun[line.Number] = f.Reached > 0 && !slices.Contains(f.Unreached, source.Line{Line: line.Number})
			}
		}
	}
	return hasRun
}

// agreement counts pairs of a call and a line that has code by both accounts.
type agreement struct {
	pairs, ran int
	// extra are those that only we call reached, and missed those that only gcov does.
	extra, missed []string
	// unlisted has the lines that gcov knows and we do not.
	unlisted map[int]bool
}

func (a *agreement) add(call string, ours, gcov map[int]bool) {
	for _, line := range slices.Sorted(maps.Keys(gcov)) {
		isReached, isListed := ours[line]
		if !isListed {
			a.unlisted[line] = true
			continue
		}
		a.pairs++
		if gcov[line] {
			a.ran++
		}
		pair := fmt.Sprintf("line %d for (%s)", line, call)
		switch {
		case isReached && !gcov[line]:
			a.extra = append(a.extra, pair)
		case !isReached && gcov[line]:
			a.missed = append(a.missed, pair)
		}
	}
}

func TestLinesAgreeWithGcovWhenNotOptimised(t *testing.T) {
	t.Parallel()
	extension := buildExtension(t, "-g", "-O0", "--coverage")
	a := agreement{unlisted: map[int]bool{}}
	for _, call := range sampleCalls {
		a.add(call, watchedLines(t, extension, call), gcovLines(t, extension, call))
	}
	if a.ran < 100 || a.extra != nil || a.missed != nil {
		t.Errorf("of %d pairs %d ran; only we have %q, and only gcov has %q", a.pairs, a.ran, a.extra, a.missed)
	}
	// gcov also counts the line of a function's name, and labels. Neither is a statement.
	lines := strings.Split(testextension.Source, "\n")
	for line := range a.unlisted {
		text := lines[line-1]
		isStatement := strings.HasPrefix(text, " ") && !strings.HasSuffix(text, ":")
		if isStatement && line != testextension.LineOf("import") {
			t.Errorf("we do not list line %d: %s", line, text)
		}
	}
}

// This measures the figures in docs/source.md. What gcov says of a build with no optimising is the truth.
func TestLongLinesAgreeWithGcovWhenOptimised(t *testing.T) {
	plain := buildExtension(t, "-g", "-O0", "--coverage")
	truth := map[string]map[int]bool{}
	for _, call := range sampleCalls {
		truth[call] = gcovLines(t, plain, call)
	}
	for _, flags := range []string{"-O0", "-O2", "-O3", "-O3 -flto"} {
		extension := buildExtension(t, append(strings.Fields(flags), "-g")...)
		a := agreement{unlisted: map[int]bool{}}
		for _, call := range sampleCalls {
			a.add(call, watchedLines(t, extension, call), truth[call])
		}
		t.Logf("%s: %d pairs, of which %d ran; %d lines unlisted\nonly we: %d %q\nonly gcov: %d %q",
			flags, a.pairs, a.ran, len(a.unlisted), len(a.extra), a.extra, len(a.missed), a.missed)
		// A line that is wrongly called reached could hide an omission, so the bound on those is tighter.
		if a.ran < 100 || 100*len(a.extra) > 2*a.ran || 100*len(a.missed) > 15*a.ran {
			t.Errorf("%s: they differ too often", flags)
		}
	}
}
