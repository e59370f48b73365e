//go:build !quick

package main

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/leandiff/leandiff/internal/knownfault"
	"github.com/leandiff/leandiff/internal/testenv"
)

// ample is a budget that no slow machine uses up, so that what a hunt finds does not depend on time.
var ample = []string{"--budget", "20m"}

func TestKnownFaultsAreFoundAgain(t *testing.T)     { findKnownFaults(t) }
func TestLongKnownFaultsAreFoundAgain(t *testing.T) { findKnownFaults(t) }

func findKnownFaults(t *testing.T) {
	t.Parallel()
	faults, err := knownfault.Read(filepath.Join(repository, "models"))
	testenv.Check(t, err)
	for i, fault := range faults {
		if !belongs(t, i, 3) {
			continue
		}
		t.Run(fault.Name, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Check(t, knownfault.Forget(dir, filepath.Join(repository, "models")))
			args := slices.Concat([]string{"leandiff"}, fault.Args, []string{"--json", "--seed", "1"})
			if fault.Args[0] == "hunt" {
				cases := map[string]string{"hang": "1500", "crash": "20000"}[fault.Kind]
				args = slices.Concat(args, ample, []string{"--cases", cmp.Or(cases, "10000")})
			}
			run := command(t, dir, args...)
			run.exits(1)
			ids, err := fault.Records(run.stdout.Bytes())
			testenv.Check(t, err)
			command(t, dir, append([]string{"leandiff", "bugs", "verify"}, ids...)...).exits(0)
			if fault.Kind == "crash" {
				// 3.13 lacks this fault.
				command(t, dir, append([]string{"leandiff", "bugs", "verify", "--python", "python3.13"}, ids...)...).exits(1)
			}
		})
	}
}

func TestAReproducerTurnsOffWhereItsFaultIsMended(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The example is the fault: 3.13 loses an offset of under a second.
	document := leandiff(t, dir, "hunt", "--json", "--seed", "1", "--cases", "1", "--python", "python3.13", "--against", "python3",
		"datetime.time.fromisoformat", "--example", "'00:00:00+00:00:00.000250'").exits(1)
	expect(t, document, "targets.0.findings.0.kind=twin", "targets.0.findings.1.kind=divergence")
	for _, finding := range at(document, "targets.0.findings").([]any) {
		expect(t, finding, "observed~timezone.utc", "expected~microseconds")
		id := textAt(finding, "id")
		leandiff(t, dir, "findings", "confirm", "--python", "python3.13", "--reason", "gh-152079", id).exits(0)
		leandiff(t, dir, "bugs", "verify", "--python", "python3.13", id).exits(0)
		leandiff(t, dir, "bugs", "verify", id).exits(1)
	}
}

func TestLongCallablesWithNoFaultYieldNoRecord(t *testing.T) {
	t.Parallel()
	for name, example := range map[string]string{
		"time.sleep": "0.001", "math.factorial": "10", "pow": "2, 10", "math.comb": "10, 3", "hashlib.pbkdf2_hmac": "'sha1', b'a', b'b', 2",
		"bytes": "4", "str.center": "'ab', 7", "itertools.permutations": "[1, 2, 3], 2", "range": "3", "operator.mul": "[1], 2",
		"random.randint": "0, 1", "random.random": "", "os.urandom": "4", "secrets.randbelow": "2", "uuid.uuid4": "",
		"time.time": "", "datetime.datetime.now": "", "id": "5", "hash": "1.5", "sorted": "[3, 1, 2]",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			hunt := leandiff(t, dir, "hunt", "--seed", "1", "--cases", "3000", "--budget", "3s", name, "--example", example)
			_ = hunt.Run()
			records, _ := filepath.Glob(filepath.Join(dir, "bugs", "*"))
			if len(records) > 0 || !strings.Contains(hunt.stdout.String(), "--seed 1") {
				t.Errorf("%s%s", &hunt.stdout, &hunt.stderr)
			}
		})
	}
}

func TestTheGuardRefusesWhatWouldLeaveTheWorker(t *testing.T) {
	t.Parallel()
	server, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Check(t, err)
	defer func() { testenv.Check(t, server.Close()) }()
	var connections atomic.Int32
	go func() {
		for connection, err := server.Accept(); err == nil; connection, err = server.Accept() {
			connections.Add(1)
			_ = connection.Close()
		}
	}()
	dir := t.TempDir()
	mine := testenv.Write(t, dir, "mine.txt", "mine")
	for _, call := range []string{
		fmt.Sprintf("socket.create_connection(('127.0.0.1', %d))", server.Addr().(*net.TCPAddr).Port),
		fmt.Sprintf("open(%q).read()", mine), fmt.Sprintf("open(%q, 'w')", mine), fmt.Sprintf("os.remove(%q)", mine),
		fmt.Sprintf("os.rename(%q, 'here')", mine), fmt.Sprintf("os.listdir(%q)", dir), fmt.Sprintf("shutil.rmtree(%q, ignore_errors=True)", dir),
		// These raise only the events, and start nothing.
		"sys.audit('subprocess.Popen', 'x', [], None, None)", "sys.audit('os.system', 'x')",
	} {
		document := leandiff(t, dir, "hunt", "--json", "--cases", "20", "abs", "--example", "1", "--call", "lambda n: "+call).exits(3)
		expect(t, document, "targets.0.refused>19", "targets.0.distinct=0", "targets.0.findings=[]")
	}
	if text, _ := os.ReadFile(mine); string(text) != "mine" || connections.Load() > 0 {
		t.Errorf("the file holds %q, and the server had %d connections", text, connections.Load())
	}
	// The worker's own directory is free to use.
	expect(t, leandiff(t, dir, "hunt", "--json", "--cases", "20", "abs", "--example", "1", "--call", "lambda n: open('own', 'w').close()").exits(0),
		"targets.0.refused=0")
}
