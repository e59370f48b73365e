//go:build !quick

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/leandiff/leandiff/internal/testenv"
)

// childrenOf returns the directory in /proc of each child of a process.
func childrenOf(t *testing.T, process *os.Process) (dirs []string) {
	parentLine := fmt.Appendf(nil, "\nPPid:\t%d\n", process.Pid)
	for _, path := range glob(t, "/proc/[0-9]*/status") {
		status, _ := os.ReadFile(path) // The process may have ended.
		if bytes.Contains(status, parentLine) {
			dirs = append(dirs, filepath.Dir(path))
		}
	}
	return dirs
}

// isRunning reports whether the process with this directory in /proc has yet to end.
func isRunning(dir string) bool {
	status, err := os.ReadFile(filepath.Join(dir, "status"))
	return err == nil && !bytes.Contains(status, []byte("(zombie)"))
}

func allEnded(dirs []string) bool { return !slices.ContainsFunc(dirs, isRunning) }

const brokenPromise = `@[model "sorted" (promisedBy := "Doc/x.rst")] def promise (xs : List Int) := xs` + "\n"

// signallingModel is wrong, and from a worker's 5,000th call on, its callable makes the directory "answered".
// That lasts only as long as the call, so the call waits a little.
const signallingModel = `@[model "abs" (call := "lambda n, calls=itertools.count(): ` +
	`(next(calls) >= 5000 and (os.mkdir('answered'), time.sleep(0.002)), abs(n))[1]")] def long (n : Int) := n`

// midRun starts a long run of a wrong model, and waits until CPython has answered many of its inputs.
func midRun(t *testing.T, dir string) (run *captured, workers []string) {
	testenv.Write(t, dir, "Long.lean", "import LeanDiff\n"+signallingModel)
	run = leandiff(t, dir, "run", "--json", "--cases", "100000000", "Long.lean")
	scratch := t.TempDir()
	run.Env = append(os.Environ(), "TMPDIR="+scratch)
	testenv.Check(t, run.Start())
	isUnderWay := func() bool { return len(glob(t, scratch, "*", "*", "scratch", "answered")) > 0 }
	eventually(t, "the run is under way", isUnderWay)
	workers = childrenOf(t, run.Process)
	if len(workers) < 2 {
		t.Fatalf("its workers are %v", workers)
	}
	return run, workers
}

func TestKillInMidRun(t *testing.T) {
	t.Parallel()
	dir := workspaceWith(t, brokenPromise)
	leandiff(t, dir, "run", "--cases", "500").exits(1)
	run, workers := midRun(t, dir)
	testenv.Check(t, run.Process.Kill())
	run.exits(killed)
	eventually(t, "no worker is left", func() bool { return allEnded(workers) })
	if got := query(t, dir, "PRAGMA integrity_check"); got != "ok" {
		t.Error(got)
	}
	expect(t, leandiff(t, dir, "findings", "list", "--json").exits(0),
		"findings.len=1", "findings.0.state=confirmed")
	leandiff(t, dir, "run", "--cases", "500", "promise").exits(1)
}

func TestCtrlCKeepsWhatWasFound(t *testing.T) {
	t.Parallel()
	dir := workspaceWith(t, "")
	run, workers := midRun(t, dir)
	testenv.Check(t, run.Process.Signal(syscall.SIGINT))
	expect(t, run.exits(130), "interrupted=true", "targets.0.verdict=fail")
	if !allEnded(workers) {
		t.Error("a worker outlived the run")
	}
	expect(t, leandiff(t, dir, "findings", "list", "--json").exits(0),
		"findings.len=1", "findings.0.kind=divergence")
}

func TestEightRunsAtOnce(t *testing.T) {
	t.Parallel()
	// The comment makes it a build that no cache has.
	dir := workspaceWith(t, brokenPromise+"-- "+time.Now().String())
	var runs []*captured
	for range 8 {
		run := leandiff(t, dir, "run", "--json", "--cases", "2000")
		testenv.Check(t, run.Start())
		runs = append(runs, run)
	}
	for _, run := range runs {
		expect(t, run.exits(1), "targets.0.findings.len=1", "targets.0.findings.0.state=confirmed")
	}
	counts := query(t, dir, "SELECT (SELECT count(*) FROM results) || ' ' || count(*) FROM findings")
	if counts != "8 1" {
		t.Errorf("results and findings number %s", counts)
	}
	expect(t, leandiff(t, dir, "bugs", "verify", "--json").exits(0), "records.len=1")
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	dir := workspaceWith(t, `@[model "abs"] def wrong (n : Int) := n`)
	id := textAt(leandiff(t, dir, "run", "--json", "--cases", "500").exits(1), "targets.0.findings.0.id")
	for _, script := range []string{
		"ulimit -f 1; leandiff run",
		"ulimit -f 1; leandiff findings confirm --reason why " + id,
		"leandiff run >/dev/full",
	} {
		full := command(t, dir, "sh", "-c", script)
		full.exits(2)
		message := full.stderr.String()
		if !strings.Contains(message, "disk has room") && !strings.Contains(message, "no space left") {
			t.Errorf("%s: %s", script, message)
		}
	}
	if records := glob(t, dir, "bugs", "*"); len(records) > 0 {
		t.Errorf("a part of a record is left: %v", records)
	}
	if got := query(t, dir, "PRAGMA integrity_check"); got != "ok" {
		t.Errorf("the database is broken: %s", got)
	}
	leandiff(t, dir, "findings", "confirm", "--reason", "why", id).exits(0)
}

func TestJobsChangeNoResult(t *testing.T) {
	t.Parallel()
	const models = `@[model "str.count"] def count (s sub : String) : Nat := (s.splitOn sub).length - 1
@[model "operator.mod"] def pyMod (a b : Int) : Py Int := if b = 0 then raiseAny "ValueError" else pure (a.tmod b)`
	results := map[string]bool{}
	for _, jobs := range []string{"1", "2", "7"} {
		document := leandiff(t, workspaceWith(t, models), "run", "--json", "--seed", "9", "--jobs", jobs).exits(1)
		for _, target := range at(document, "targets").([]any) {
			delete(target.(map[string]any), "seconds")
		}
		results[textAt(document, "targets")] = true
	}
	if len(results) != 1 {
		t.Errorf("the results differ: %v", results)
	}
}

func TestColourAndProgressOnlyOnATerminal(t *testing.T) {
	t.Parallel()
	dir := workspaceWith(t, `@[model "operator.neg"] def right (n : Int) := -n`)
	cmd := exec.CommandContext(t.Context(), "leandiff", "run")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=")
	terminal, err := pty.Start(cmd)
	testenv.Check(t, err)
	defer terminal.Close()
	screen, _ := io.ReadAll(terminal) // It ends in EIO.
	err = cmd.Wait()
	hasColour := bytes.Contains(screen, []byte("\x1b[1;32mPASS"))
	hasProgress := bytes.Contains(screen, []byte("/50000)"))
	if err != nil || !hasColour || !hasProgress {
		t.Errorf("%v: %q", err, screen)
	}
	piped := leandiff(t, dir, "run")
	piped.exits(0)
	if strings.ContainsAny(piped.stdout.String()+piped.stderr.String(), "\x1b\r") {
		t.Errorf("%q %q", &piped.stdout, &piped.stderr)
	}
}
