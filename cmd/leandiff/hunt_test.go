//go:build !quick

package main

import (
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/leandiff/leandiff/internal/knownfault"
	"github.com/leandiff/leandiff/internal/testenv"
)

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
			run := leandiff(t, dir, searchFor(fault)...)
			run.exits(1)
			ids, err := fault.Records(run.stdout.Bytes())
			testenv.Check(t, err)
			verify := append([]string{"bugs", "verify"}, ids...)
			leandiff(t, dir, verify...).exits(0)
			if fault.Kind == "crash" {
				// 3.13 lacks this fault.
				leandiff(t, dir, append(verify, "--python", "python3.13")...).exits(1)
			}
		})
	}
}

// searchFor returns the arguments of the command that must find a fault.
func searchFor(fault knownfault.Fault) []string {
	args := slices.Concat(fault.Args, []string{"--json", "--seed", "1"})
	if args[0] != "hunt" {
		return args
	}
	cases := "10000"
	switch fault.Kind {
	case "hang":
		cases = "1500"
	case "crash":
		cases = "20000"
	}
	// No slow machine uses up this budget, so what the hunt finds does not depend on time.
	return append(args, "--budget", "20m", "--cases", cases)
}

func TestAReproducerTurnsOffWhereItsFaultIsMended(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The example is the fault: 3.13 loses an offset of under a second.
	document := leandiff(t, dir, "hunt", "--json", "--seed", "1", "--cases", "1",
		"--python", "python3.13", "--against", "python3",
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
	examples := map[string]string{
		// These take long or use much memory on some inputs, which is neither a hang nor a crash.
		"time.sleep":             "0.001",
		"math.factorial":         "10",
		"pow":                    "2, 10",
		"math.comb":              "10, 3",
		"hashlib.pbkdf2_hmac":    "'sha1', b'a', b'b', 2",
		"bytes":                  "4",
		"str.center":             "'ab', 7",
		"itertools.permutations": "[1, 2, 3], 2",
		"range":                  "3",
		"operator.mul":           "[1], 2",
		// These may answer one input in several ways, if only for a NaN.
		"random.randint":        "0, 1",
		"random.random":         "",
		"os.urandom":            "4",
		"secrets.randbelow":     "2",
		"uuid.uuid4":            "",
		"time.time":             "",
		"datetime.datetime.now": "",
		"id":                    "5",
		"hash":                  "1.5",
		// This one is ordinary.
		"sorted": "[3, 1, 2]",
	}
	for name, example := range examples {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			// The budget outlasts a first round in which most inputs time out, as those of time.sleep do.
			hunt := leandiff(t, dir, "hunt", name, "--example", example,
				"--seed", "1", "--cases", "3000", "--budget", "12s")
			hunt.exits(0)
			hunt.hasPrinted("--seed 1")
			if records := glob(t, dir, "bugs", "*"); len(records) > 0 {
				t.Errorf("it wrote %v\n%s%s", records, &hunt.stdout, &hunt.stderr)
			}
		})
	}
}

// countConnections listens on loopback until the test ends. It returns the port, and how many have connected to it.
func countConnections(t *testing.T) (port int, connections *atomic.Int32) {
	server, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Check(t, err)
	t.Cleanup(func() { testenv.Check(t, server.Close()) })
	connections = new(atomic.Int32)
	go func() {
		for {
			connection, err := server.Accept()
			if err != nil {
				return
			}
			connections.Add(1)
			_ = connection.Close() // Only the count matters.
		}
	}()
	return server.Addr().(*net.TCPAddr).Port, connections
}

func TestTheGuardRefusesWhatWouldLeaveTheWorker(t *testing.T) {
	t.Parallel()
	port, connections := countConnections(t)
	dir := t.TempDir()
	mine := testenv.Write(t, dir, "mine.txt", "mine")
	hunt := func(call string) *captured {
		return leandiff(t, dir, "hunt", "--json", "--cases", "20", "abs", "--example", "1", "--call", "lambda n: "+call)
	}
	for _, call := range []string{
		fmt.Sprintf("socket.create_connection(('127.0.0.1', %d))", port),
		fmt.Sprintf("open(%q).read()", mine),
		fmt.Sprintf("open(%q, 'w')", mine),
		fmt.Sprintf("os.remove(%q)", mine),
		fmt.Sprintf("os.rename(%q, 'here')", mine),
		fmt.Sprintf("os.listdir(%q)", dir),
		fmt.Sprintf("shutil.rmtree(%q, ignore_errors=True)", dir),
		// These raise only the events, and start nothing.
		"sys.audit('subprocess.Popen', 'x', [], None, None)",
		"sys.audit('os.system', 'x')",
	} {
		expect(t, hunt(call).exits(3), "targets.0.refused>19", "targets.0.distinct=0", "targets.0.findings=[]")
	}
	if text := testenv.Read(t, mine); text != "mine" {
		t.Errorf("the file holds %q", text)
	}
	if count := connections.Load(); count > 0 {
		t.Errorf("the server had %d connections", count)
	}
	// The worker's own directory is free to use.
	expect(t, hunt("open('own', 'w').close() or abs(n)").exits(0), "targets.0.refused=0")
}
