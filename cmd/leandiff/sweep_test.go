//go:build !quick

package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/testenv"
)

// sweptModels is how many models sweptWorkspace has.
const sweptModels = 10

// sweptWorkspace returns a Lake package whose models share a helper, with a false statement about the first.
func sweptWorkspace(t *testing.T) string {
	dir := t.TempDir()
	testenv.Write(t, dir, "leandiff.toml", "")
	testenv.Write(t, dir, "lakefile.toml", "name = \"swept\"\n[[lean_lib]]\nname = \"Swept\"\nsrcDir = \"src\"\n")
	testenv.Write(t, dir, "src/Swept/Helper.lean", "def size (n : Int) : Int := n.natAbs\n")
	text := "import LeanDiff\nimport Swept.Helper\n"
	for i := range sweptModels {
		text += sweptModel(i)
	}
	testenv.Write(t, dir, "src/Swept/Models.lean", text+"@[property] def small : Prop := ∀ n, f0 n < 100\n")
	return dir
}

// sweptModel returns a model of abs(n) + i. They go by threes: a right mirror, a wrong one, and a broken promise.
func sweptModel(i int) string {
	body := fmt.Sprintf("size n + %d", i)
	if i%3 > 0 {
		body = fmt.Sprintf("if n %% 7 = %d then 0 else %s", i%7, body)
	}
	option := ""
	if i%3 == 2 {
		option = `(promisedBy := "Doc/x.rst")`
	}
	attribute := fmt.Sprintf(`@[model "f%d" (call := "lambda n: abs(n) + %[1]d") %s]`, i, option)
	return fmt.Sprintf("%s def f%d (n : Int) : Int := %s\n", attribute, i, body)
}

// effectsOfSweep returns all that a sweep has said and left, apart from times.
func effectsOfSweep(t *testing.T, dir string, summary any) map[string]any {
	const history = `SELECT group_concat(finding_id || event || note ORDER BY finding_id, id) FROM history`
	const results = `SELECT group_concat(name || verdict || distinct_inputs || counts ORDER BY name, verdict)
		FROM results JOIN targets t ON t.id = target_id`
	effects := map[string]any{
		"new":      at(summary, "new"),
		"totals":   at(summary, "totals"),
		"findings": leandiff(t, dir, "findings", "list", "--json").exits(0),
		"history":  query(t, dir, history),
		"results":  query(t, dir, results),
	}
	for _, path := range glob(t, dir, "*", "*.yaml") {
		effects[strings.TrimPrefix(path, dir)] = testenv.Read(t, path)
	}
	return effects
}

func TestLongSweepsThatAreKilledFindWhatAnUnbrokenOneDoes(t *testing.T) {
	t.Parallel()
	dir := sweptWorkspace(t)
	summary := leandiff(t, dir, "sweep", "--json", "--seed", "7").exits(1)
	expect(t, summary, "resumed=false", "new.len>6",
		"totals.done.run=10", "totals.done.audit=1", "totals.done.record>2")
	want := effectsOfSweep(t, dir, summary)

	for _, c := range []struct {
		name  string
		sweep func(t *testing.T, dir string) (summary any)
	}{
		{name: "on this machine", sweep: killAndResumeLocally},
		{name: "on Temporal", sweep: killAndResumeOnTemporal},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := sweptWorkspace(t)
			summary := c.sweep(t, dir)
			expect(t, summary, "resumed=true", "seed=7")
			if diff := cmp.Diff(want, effectsOfSweep(t, dir, summary)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// storedRun is in the line that a sweep logs once it has stored the run of a model.
const storedRun = "] run "

func killAndResumeLocally(t *testing.T, dir string) (summary any) {
	first := startLogged(t, dir, "sweep", "--seed", "7", "--jobs", "1")
	eventually(t, "three models are run", func() bool { return first.count(storedRun) >= 3 })
	expect(t, leandiff(t, dir, "sweep", "--json").exits(2), "error~another sweep of this workspace is running")
	first.kill()

	second := leandiff(t, dir, "sweep", "--json")
	summary = second.exits(1)
	if again := strings.Count(second.stderr.String(), storedRun); again > sweptModels-3 {
		t.Errorf("it ran %d models again", again)
	}
	return summary
}

// killAndResumeOnTemporal kills a worker in the middle of a unit, and then the sweep.
func killAndResumeOnTemporal(t *testing.T, dir string) (summary any) {
	address := testenv.Temporal(t)
	mismatched := startLogged(t, t.TempDir(), "worker", "--temporal", address, "--python", "python3.13")
	eventually(t, "the worker with another interpreter is up", func() bool {
		return mismatched.count("taking jobs") > 0
	})
	expect(t, leandiff(t, dir, "sweep", "--json", "--seed", "7", "--temporal", address, "--wait", "3s").exits(2),
		`error~has .* cpython 3\.13`)

	var workers []logged
	for range 2 {
		workers = append(workers, startLogged(t, t.TempDir(), "worker", "--temporal", address, "--jobs", "1"))
	}
	first := startLogged(t, dir, "sweep", "--temporal", address)
	// A worker logs each unit as it starts and as it ends, so the third line about a run starts its second.
	isBusy := func(w logged) bool { return w.count("run f") >= 3 && w.count(": started") > w.count(": done") }
	var busy int
	eventually(t, "a worker is in its second run", func() bool {
		busy = slices.IndexFunc(workers, isBusy)
		return busy >= 0
	})
	workers[busy].kill()
	eventually(t, "half the models are stored", func() bool { return first.count(storedRun) >= sweptModels/2 })
	first.kill()

	summary = leandiff(t, dir, "sweep", "--json", "--temporal", address).exits(1)
	if mismatched.count(": started") > 0 {
		t.Error("the worker with another interpreter took a unit")
	}
	mismatched.kill()
	workers[1-busy].kill()
	return summary
}

func TestActionlintAcceptsTheWorkflow(t *testing.T) {
	t.Parallel()
	path := filepath.Join(repository, "docs", "examples", "sweep.yml")
	command(t, "", testenv.Tool(t, "actionlint"), path).exits(0)
	// The flags that it and the cron line pass must exist.
	text := testenv.Read(t, path) + testenv.Read(t, filepath.Join(repository, "docs", "examples", "crontab"))
	calls := regexp.MustCompile(`leandiff"? (\w+) (--.*)`).FindAllStringSubmatch(text, -1)
	if len(calls) < 3 {
		t.Errorf("the examples call only %q", calls)
	}
	for _, call := range calls {
		help := leandiff(t, "", call[1], "--help")
		help.exits(0)
		for word := range strings.FieldsSeq(call[2]) {
			if strings.HasPrefix(word, "--") && !strings.Contains(help.stdout.String(), word+" ") {
				t.Errorf("%s has no flag %s", call[1], word)
			}
		}
	}
}
