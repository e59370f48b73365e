package build

import (
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/process"
)

func TestOnlyASupportedToolchainIsTaken(t *testing.T) {
	prefix := t.TempDir()
	lean := testenv.Write(t, prefix, "bin/lean", "")
	testenv.Write(t, prefix, "include/lean/version.h", `#define LEAN_VERSION_STRING "4.33.1"`)
	if toolchain, err := FindToolchain(t.Context(), lean, prefix); err != nil || toolchain.Version != "4.33.1" {
		t.Errorf("got %+v, %v", toolchain, err)
	}
	testenv.Write(t, prefix, "include/lean/version.h", `#define LEAN_VERSION_STRING "4.330.0"`)
	_, err := FindToolchain(t.Context(), lean, prefix)
	wantError(t, err, "is Lean 4.330.0, and leandiff needs Lean 4.33.0")
}

func TestABuildErrorHasLeansErrorsOrElseItsEnd(t *testing.T) {
	stdout := `{"severity": "warning", "data": "unused", "pos": {"line": 1, "column": 0}}
a line that the user's code printed
{"severity": "error", "data": "unknown a\n", "pos": {"line": 2, "column": 3}}`
	for want, exit := range map[string]process.Exit{
		"A.lean:2:3: error: unknown a":                     {Code: 1, Stdout: stdout},
		"A.lean: lean failed (exit code 1)\nout of memory": {Code: 1, Stderr: "out of memory\n"},
	} {
		if got := newError("A.lean", exit).Error(); got != want {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}

func TestAFailedReplayIsNeverAnAcceptance(t *testing.T) {
	const problem = "leanchecker found a problem in module\n"
	tests := map[string]struct {
		exit      process.Exit
		rejection string
		isError   bool
	}{
		"accepted": {},
		"rejected": {
			exit:      process.Exit{Code: 1, Stderr: problem + "uncaught exception: while replaying a"},
			rejection: "while replaying a",
		},
		"with no reason": {exit: process.Exit{Code: 1, Stderr: problem + "while replaying"}, rejection: "exit code 1"},
		"a missing file": {exit: process.Exit{Code: 1, Stderr: problem + "no such file"}, isError: true},
		"killed":         {exit: process.Exit{Code: -1, Signal: "SIGKILL"}, isError: true},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			rejection, err := rejectionIn(test.exit)
			if rejection != test.rejection || (err != nil) != test.isError {
				t.Errorf("got %q, %v", rejection, err)
			}
		})
	}
}
