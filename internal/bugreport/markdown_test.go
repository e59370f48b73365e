package bugreport

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

// measuredBug returns the bug of a record's file, as if it had reproduced on one interpreter and had no short code.
func measuredBug(t *testing.T, path string) *Bug {
	record, err := findings.ReadDecision(path)
	testenv.Check(t, err)
	versions := []Measurement{{Version: "3.15.1", Status: reproduce.Reproduced, Output: "REPRODUCED " + record.ID}}
	return &Bug{ID: record.ID, Versions: versions, Code: record.Reproducer, record: record}
}

func handWrittenBug(t *testing.T, text string) *Bug {
	return measuredBug(t, testenv.Write(t, t.TempDir(), "bug.yaml", text))
}

// generatedBug returns a bug whose record is as leandiff writes it.
func generatedBug(t *testing.T, kind string) *Bug {
	f := &findings.Finding{
		ID:     "a1",
		Target: findings.Target{Name: "math.isqrt", Model: "isqrt"},
		Kind:   kind,
		Cause:  "the result differs",
		Input:  value.Call(value.NewInt(2)),
	}
	f.Expected = value.Result{Status: value.Returned, Value: value.NewInt(2)}
	f.Observed = value.Result{Status: value.Returned, Value: value.NewInt(1)}
	path, err := findings.WriteRecord(t.TempDir(), f, "print('the reproducer')\n", "")
	testenv.Check(t, err)
	return measuredBug(t, path)
}

func TestAGeneratedTitleIsSaidWithoutItsInput(t *testing.T) {
	for kind, want := range map[string]string{
		"promise":    "`math.isqrt` does not behave as documented",
		"divergence": "`math.isqrt` gives a wrong result",
		"crash":      "`math.isqrt` crashes the interpreter",
	} {
		if got := Title([]*Bug{generatedBug(t, kind)}); got != want {
			t.Errorf("%s: got %q, want %q", kind, got, want)
		}
	}
}

func TestATitleOfAPersonsIsKept(t *testing.T) {
	bugs := []*Bug{handWrittenBug(t, "id: a\ntitle: f(1) breaks what is promised\n"), generatedBug(t, "crash")}
	if got, want := Title(bugs), "f(1) breaks what is promised, and 1 more"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShortCodeStandsForWhatLeandiffWrote(t *testing.T) {
	bug := generatedBug(t, "promise")
	report := Markdown([]*Bug{bug})
	wantAll(t, report, "print('the reproducer')", "**Actual:** `1`", "**Expected:** `2`")

	bug.IsShort = true
	bug.Code = "print(math.isqrt(2))\n"
	bug.draft = draft{Expected: []string{"The result should be", "2"}, Runs: []draftRun{{Output: "1\n"}}}
	report = Markdown([]*Bug{bug})
	wantAll(t, report, bug.Code, "$ python repro.py\n1\n", "**Expected:** The result should be `2`.")
	wantNone(t, report, "the reproducer", "**Actual", "**Promised by", "Not investigated", "Not searched")
}

func TestOneCrashChoosesTheFormForCrashes(t *testing.T) {
	wrong := generatedBug(t, "promise")
	wantAll(t, Markdown([]*Bug{wrong}), "# Bug report")

	crash := handWrittenBug(t, "id: b\ntitle: It dies\nkind: Segfault\n")
	crash.banners = []string{"Python 3.15.1 (main)"}
	wantAll(t, Markdown([]*Bug{wrong, crash}), "# Crash report", "#### 2. It dies", "`Python 3.15.1 (main)`")
}

func TestOnlyVersionsWithTheFaultAreListedAsTested(t *testing.T) {
	bug := generatedBug(t, "promise")
	bug.Versions = append(bug.Versions,
		Measurement{Version: "3.9.2", Status: reproduce.Reproduced},
		Measurement{Version: "3.13.9", Status: reproduce.Gone},
		Measurement{Version: "3.11.4", Status: reproduce.Unknown},
	)
	wantAll(t, Markdown([]*Bug{bug}), "tested on:\n\n3.9, 3.15\n",
		"Reproduces on 3.9.2, 3.15.1. Does not reproduce on 3.13.9. Could not be checked on 3.11.4.")
}

func TestABugThatDoesNotReproduceIsNotToBeSent(t *testing.T) {
	record := handWrittenBug(t, "id: a\nstate: fixed\nreproducer: pass\n").record
	bug, err := Prepare(t.Context(), record, []Measurement{{Version: "3.15.1", Status: reproduce.Gone}}, true)
	testenv.Check(t, err)
	wantAll(t, strings.Join(bug.Warnings, "\n"), "a: it is marked as fixed", "so do not send this")
	wantAll(t, Markdown([]*Bug{bug}), "None reproduces it.")
}

func TestEachTestOfAModuleHasANameOfItsOwn(t *testing.T) {
	bug := handWrittenBug(t, "id: a\ntitle: \"The list's sort\\nfails on\"\nreproducer: print('''x''')\n")
	module := Unittest([]*Bug{bug, bug})
	wantAll(t, module, "def test_the_list_sort_fails(self):", "def test_the_list_sort_fails_2(self):",
		"# The list's sort fails on\n", `'print(\'\'\'x\'\'\')'`)
	if count := strings.Count(module, "import subprocess\n"); count != 1 {
		t.Errorf("an import is there %d times:\n%s", count, module)
	}
}
