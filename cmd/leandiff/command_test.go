//go:build !quick

package main

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/testenv"
)

// captured is a command whose output is kept in memory.
type captured struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr bytes.Buffer
}

// command prepares a program to run in dir. The end of the test kills it.
func command(t *testing.T, dir string, args ...string) *captured {
	c := &captured{Cmd: exec.CommandContext(t.Context(), args[0], args[1:]...), t: t}
	c.Dir = dir
	c.Stdout = &c.stdout
	c.Stderr = &c.stderr
	return c
}

// leandiff prepares the command under test to run in dir.
func leandiff(t *testing.T, dir string, args ...string) *captured {
	return command(t, dir, append([]string{"leandiff"}, args...)...)
}

// killed is the exit code of a process that a signal ended.
const killed = -1

// exits runs the command, or waits for it, and returns any JSON that it printed.
func (c *captured) exits(code int) (document any) {
	c.t.Helper()
	if c.Process == nil {
		testenv.Check(c.t, c.Start())
	}
	err := c.Wait()
	if c.ProcessState.ExitCode() != code {
		c.t.Fatalf("%s: %v, want exit code %d\n%s%s", c.Cmd, err, code, &c.stdout, &c.stderr)
	}
	_ = json.Unmarshal(c.stdout.Bytes(), &document) // Text leaves the document nil.
	return document
}

// hasPrinted checks the standard output of a command that has ended against a regular expression.
func (c *captured) hasPrinted(pattern string) {
	c.t.Helper()
	if !regexp.MustCompile(pattern).Match(c.stdout.Bytes()) {
		c.t.Errorf("%s printed\n%s\nwhich does not match %s", c.Cmd, &c.stdout, pattern)
	}
}

// logged is a running leandiff whose standard error can be read while it runs.
type logged struct {
	*captured
	path string
}

func startLogged(t *testing.T, dir string, args ...string) logged {
	l := logged{captured: leandiff(t, dir, args...), path: filepath.Join(t.TempDir(), "log")}
	file, err := os.Create(l.path)
	testenv.Check(t, err)
	defer file.Close()
	l.Stderr = file
	testenv.Check(t, l.Start())
	return l
}

// count returns how often a text is in the log so far.
func (l logged) count(text string) int { return strings.Count(testenv.Read(l.t, l.path), text) }

func (l logged) kill() {
	testenv.Check(l.t, l.Process.Kill())
	l.exits(killed)
}

// workspaceWith returns a new workspace whose Model.lean has these definitions.
func workspaceWith(t *testing.T, models string) string {
	dir := t.TempDir()
	testenv.Write(t, dir, "leandiff.toml", "")
	testenv.Write(t, dir, "Model.lean", "import LeanDiff\nopen LeanDiff\n"+models)
	return dir
}

// query returns the one value that a statement gives on a workspace's database.
func query(t *testing.T, dir, statement string) (answer string) {
	t.Helper()
	db, err := sql.Open("sqlite3", filepath.Join(dir, ".leandiff", "leandiff.db"))
	testenv.Check(t, err)
	defer func() { testenv.Check(t, db.Close()) }()
	testenv.Check(t, db.QueryRowContext(t.Context(), statement).Scan(&answer))
	return answer
}

// glob returns the paths that match a pattern, which is given in parts.
func glob(t *testing.T, parts ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(parts...))
	testenv.Check(t, err)
	return paths
}

// eventually waits for a condition. Its limit leaves time for a first build of the Lean library.
func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	deadline := time.Now().Add(5 * time.Minute)
	for !condition() {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// belongs shares out a list between two tests, and reports whether item i is this one's.
// Every nth item goes to the plain test, and the rest to the one of `make test-long`.
func belongs(t *testing.T, i, n int) bool {
	if strings.HasPrefix(t.Name(), "TestLong") {
		return i%n != 0
	}
	return i%n == 0
}
