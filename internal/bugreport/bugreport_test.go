//go:build !quick

package bugreport

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/reproduce/fields"
	"github.com/leandiff/leandiff/internal/testenv"
)

func measure(t *testing.T, record *findings.Decision, pythons ...string) (versions []Measurement) {
	for _, name := range pythons {
		python := testenv.Tool(t, name)
		verdict, err := reproduce.Verify(t.Context(), python, record.ID, record.Reproducer)
		testenv.Check(t, err)
		version, err := exec.Command(python, "-V").Output()
		testenv.Check(t, err)
		versions = append(versions, Measurement{
			Version: strings.Fields(string(version))[1],
			Status:  verdict.Status,
			Python:  python,
			Output:  verdict.Output,
		})
	}
	return versions
}

func prepare(t *testing.T, path string, pythons ...string) *Bug {
	record, err := findings.ReadDecision(path)
	testenv.Check(t, err)
	bug, err := Prepare(t.Context(), record, measure(t, record, pythons...), true)
	testenv.Check(t, err)
	return bug
}

// passes runs a test module after a statement that may mend the fault.
func passes(t *testing.T, module, mend string) bool {
	python := pythonRun{python: testenv.Tool(t, "python3"), files: map[string]string{"test_it.py": module}}
	exit, _, err := python.run(t.Context(), "-c", mend+"\nimport unittest; unittest.main('test_it')")
	testenv.Check(t, err)
	if !strings.Contains(exit.Stderr, "Ran 1 test") {
		t.Fatalf("the test did not run:\n%s\n%s", module, exit.Stderr)
	}
	return exit.Code == 0
}

func TestVersions(t *testing.T) {
	path := testenv.Write(t, t.TempDir(), "v.yaml", `id: v
reproducer: |
  import sys
  assert sys.version_info >= (3, 12)
  print('REPRODUCED v' if sys.version_info >= (3, 15) else 'fine')
`)
	report := Markdown([]*Bug{prepare(t, path, "python3.11", "python3.13", "python3")})
	wantAll(t, report, "Output on 3.15", "Reproduces on 3.15", "Does not reproduce on 3.13",
		"Could not be checked on 3.11", "tested on:\n\n3.15\n")
}

// 3.11 has no _pydatetime, so the code must get the twin in a way that both have.
func TestShortCodeSuitsEachVersion(t *testing.T) {
	bug := prepare(t, "../../models/bugs/d503564a.yaml", "python3", "python3.11")
	report := Markdown([]*Bug{bug})
	wantAll(t, report, "import_fresh_module('datetime', blocked=['_datetime'])", "tested on:\n\n3.11, 3.15\n")
	if bug.draft.Test == nil || len(bug.draft.Differs) > 0 {
		t.Errorf("the code or the test is not for both: %q\n%s", bug.Warnings, report)
	}
}

// The origin still gives the old call, which must not be shown for a reproducer that checks another.
func TestEditedReproducer(t *testing.T) {
	const input = "      args = ([0.0, -0.0],)\n"
	text := testenv.Read(t, "../../models/bugs/26a12340.yaml")
	text = strings.Replace(text, input, input+"          args = ([7],)\n", 1)
	bug := prepare(t, testenv.Write(t, t.TempDir(), "edited.yaml", text), "python3")
	if bug.IsShort {
		t.Errorf("short code for an edited reproducer:\n%s", bug.Code)
	}
	wantAll(t, strings.Join(bug.Warnings, ""), "does not do what the reproducer does")
}

// Users keep the records of the first release, whose reproducers print sentences and write no fields.
func TestFieldlessRecordsStillVerifyAndDraft(t *testing.T) {
	const (
		library  = "../../models/bugs/"
		released = "../../cmd/leandiff/testdata/release/workspace/bugs/"
	)
	for name, path := range map[string]string{
		"value":     released + "d201c6ee.yaml",
		"exception": released + "444be110.yaml",
		"crash":     released + "8352058c.yaml",
		"twin":      library + "013ec207.yaml",
		"allocator": library + "0c173cdf.yaml",
		"property":  library + "5be2bce9.yaml",
		"leak":      library + "fa530403.yaml",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bug := prepare(t, path, "python3")
			if !fields.IsFieldless(bug.record.Reproducer) {
				t.Fatalf("%s no longer has a reproducer of the first release", path)
			}
			if bug.Versions[0].Status != reproduce.Reproduced || !bug.IsShort {
				t.Errorf("no short code: %q\n%s", bug.Warnings, bug.Versions[0].Output)
			}
		})
	}
}
