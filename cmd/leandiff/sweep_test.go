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

// sweptWorkspace has a Lake package of right models, wrong ones and broken promises that share a helper, with a false statement.
func sweptWorkspace(t *testing.T) string {
	dir := t.TempDir()
	testenv.Write(t, dir, "leandiff.toml", "")
	testenv.Write(t, dir, "lakefile.toml", "name = \"swept\"\n[[lean_lib]]\nname = \"Swept\"\nsrcDir = \"src\"\n")
	testenv.Write(t, dir, "src/Swept/Helper.lean", "def size (n : Int) : Int := n.natAbs\n")
	text := "import LeanDiff\nimport Swept.Helper\n"
	for i := range sweptModels {
		option, body := "", fmt.Sprintf("size n + %d", i)
		if i%3 > 0 {
			body = fmt.Sprintf("if n %% 7 = %d then 0 else %s", i%7, body)
		}
		if i%3 == 2 {
			option = `(promisedBy := "Doc/x.rst")`
		}
		text += fmt.Sprintf("@[model \"f%d\" (call := \"lambda n: abs(n) + %[1]d\") %s] def f%[1]d (n : Int) : Int := %[3]s\n", i, option, body)
	}
	testenv.Write(t, dir, "src/Swept/Models.lean", text+"@[property] def small : Prop := ∀ n, f0 n < 100\n")
	return dir
}

// outcomeOfSweep returns all that a sweep has said and left, apart from times.
func outcomeOfSweep(t *testing.T, dir string, summary any) map[string]any {
	outcome := map[string]any{
		"new": at(summary, "new"), "totals": at(summary, "totals"),
		"findings": leandiff(t, dir, "findings", "list", "--json").exits(0),
		"history":  query(t, dir, `SELECT group_concat(finding_id || event || note ORDER BY finding_id, id) FROM history`),
		"results":  query(t, dir, `SELECT group_concat(name || verdict || distinct_inputs || counts ORDER BY name, verdict) FROM results JOIN targets t ON t.id = target_id`),
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*.yaml"))
	for _, path := range files {
		outcome[strings.TrimPrefix(path, dir)] = testenv.Read(t, path)
	}
	return outcome
}

func TestLongSweepsThatAreKilledFindWhatAnUnbrokenOneDoes(t *testing.T) {
	t.Parallel()
	dir := sweptWorkspace(t)
	summary := leandiff(t, dir, "sweep", "--json", "--seed", "7").exits(1)
	expect(t, summary, "resumed=false", "new.len>6", "totals.done.run=10", "totals.done.audit=1", "totals.done.record>2")
	want := outcomeOfSweep(t, dir, summary)

	t.Run("on this machine", func(t *testing.T) {
		dir := sweptWorkspace(t)
		first := startLogged(t, dir, "sweep", "--seed", "7", "--jobs", "1")
		eventually(t, "three models are run", func() bool { return first.count("] run ") >= 3 })
		expect(t, leandiff(t, dir, "sweep", "--json").exits(2), "error~another sweep of this workspace is running")
		first.kill()
		second := leandiff(t, dir, "sweep", "--json")
		summary := second.exits(1)
		expect(t, summary, "resumed=true", "seed=7")
		if again := strings.Count(second.stderr.String(), "] run "); again > sweptModels-3 {
			t.Errorf("it ran %d models again", again)
		}
		if diff := cmp.Diff(want, outcomeOfSweep(t, dir, summary)); diff != "" {
			t.Error(diff)
		}
	})

	t.Run("on Temporal", func(t *testing.T) {
		dir, address := sweptWorkspace(t), testenv.Temporal(t)
		stranger := startLogged(t, t.TempDir(), "worker", "--temporal", address, "--python", "python3.13")
		eventually(t, "the worker with another interpreter is up", func() bool { return stranger.count("taking jobs") > 0 })
		expect(t, leandiff(t, dir, "sweep", "--json", "--seed", "7", "--temporal", address, "--wait", "3s").exits(2), `error~has .* cpython 3\.13`)

		var workers []logged
		for range 2 {
			workers = append(workers, startLogged(t, t.TempDir(), "worker", "--temporal", address, "--jobs", "1"))
		}
		first := startLogged(t, dir, "sweep", "--temporal", address)
		isBusy := func(w logged) bool { return w.count("run f") >= 3 && w.count(": started") > w.count(": done") }
		busy := -1
		eventually(t, "a worker is in its second run", func() bool { busy = slices.IndexFunc(workers, isBusy); return busy >= 0 })
		workers[busy].kill()
		eventually(t, "half the models are stored", func() bool { return first.count("] run ") >= sweptModels/2 })
		first.kill()

		summary := leandiff(t, dir, "sweep", "--json", "--temporal", address).exits(1)
		expect(t, summary, "resumed=true", "seed=7")
		if diff := cmp.Diff(want, outcomeOfSweep(t, dir, summary)); diff != "" {
			t.Error(diff)
		}
		if stranger.count(": started") > 0 {
			t.Error("the worker with another interpreter took a unit")
		}
		stranger.kill()
		workers[1-busy].kill()
	})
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
