//go:build !quick

package reproduce_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

func TestEachCallOfAReproducerFindsAnEmptyFolder(t *testing.T) {
	// It says what it finds, and leaves a file. The second also takes its folder away.
	const litters = "lambda: (os.listdir(), os.mkdir('a'))[0]"
	const removes = "lambda: (os.listdir(), os.rmdir(os.getcwd()))[0]"
	findingOf := func(kind, call string) findings.Finding {
		f := findings.Finding{ID: "a1", Target: findings.Target{Name: "f"}, Kind: kind, Input: value.Call()}
		f.Call, f.Modules, f.Aspect, f.Memory = call, []string{"os"}, value.AspectResult, 1<<30
		f.Expected, f.Observed = returns(list()), returns(list(str("a")))
		return f
	}
	twins := findingOf("twin", litters)
	twins.Against = "twin"
	statement := findingOf("property", litters)
	answer := findings.Answer{Call: litters, Modules: []string{"os"}, Input: value.Call(), Result: returns(list())}
	statement.Falsehood = &findings.Falsehood{Answers: []findings.Answer{answer, answer}}

	for name, c := range map[string]struct {
		finding findings.Finding
		want    int
	}{
		"one call":                 {findingOf("divergence", litters), gone},
		"a call that removes it":   {findingOf("divergence", removes), gone},
		"twins":                    {twins, gone},
		"the calls of a statement": {statement, present},
	} {
		for _, isCareful := range []bool{false, true} {
			script, err := findings.Reproducer(&c.finding, isCareful)
			testenv.Check(t, err)
			dir := t.TempDir()
			reproducer := testenv.Write(t, dir, "r.py", script)
			cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "python3"), "-I", reproducer)
			cmd.Dir = dir
			printed, _ := cmd.CombinedOutput() // The exit code is the answer.
			if code := cmd.ProcessState.ExitCode(); code != c.want {
				t.Errorf("%s, careful %v: it exits with %d, want %d\n%s", name, isCareful, code, c.want, printed)
			}
			if left, _ := os.ReadDir(dir); len(left) != 1 {
				t.Errorf("%s, careful %v: it leaves %v where it was run", name, isCareful, left)
			}
		}
	}
}
