package process_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/process"
)

func shell(script string) process.Spec {
	return process.Spec{Path: "/bin/sh", Args: []string{"-c", script}}
}

func TestRun(t *testing.T) {
	tests := map[string]struct {
		script  string
		timeout time.Duration
		want    process.Exit
	}{
		"an exit": {
			script: "echo out; echo err >&2; exit 3", timeout: ample,
			want: process.Exit{Code: 3, Stdout: "out\n", Stderr: "err\n"},
		},
		"a signal": {
			script: "kill -TERM $$", timeout: ample,
			want: process.Exit{Code: -1, Signal: "SIGTERM"},
		},
		"a timeout": {
			script: "sleep 60", timeout: brief,
			want: process.Exit{Code: -1, Signal: "SIGKILL", TimedOut: true},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := process.Run(t.Context(), shell(test.script), test.timeout)
			if err != nil || got != test.want {
				t.Errorf("got %#v, %v", got, err)
			}
		})
	}
}

func TestRunKeepsTheEndOfLongOutput(t *testing.T) {
	t.Parallel()
	exit, err := process.Run(t.Context(), shell("head -c 3000000 /dev/zero; echo end"), ample)
	if err != nil || len(exit.Stdout) != 1<<20 || !strings.HasSuffix(exit.Stdout, "\x00end\n") {
		t.Errorf("got %d bytes, %v", len(exit.Stdout), err)
	}
}

func TestRunLeavesNoSurvivor(t *testing.T) {
	t.Parallel()
	exit, err := process.Run(t.Context(), shell("sleep 60 & echo $!"), ample)
	if err != nil {
		t.Fatal(err)
	}
	// A process that has ended has no command line, even before it is reaped.
	command, _ := os.ReadFile("/proc/" + strings.TrimSpace(exit.Stdout) + "/cmdline")
	if exit.Stdout == "" || len(command) > 0 {
		t.Errorf("process %q is still running %q", exit.Stdout, command)
	}
}

func TestFilter(t *testing.T) {
	tests := map[string]struct {
		spec     process.Spec
		patience time.Duration
		want     process.Exit
	}{
		"it answers": {
			spec: shell("cat; echo err >&2"), patience: ample,
			want: process.Exit{Stdout: "a\nb\n", Stderr: "err\n"},
		},
		"it falls silent": {
			spec: shell("sleep 60"), patience: brief,
			want: process.Exit{Code: -1, Signal: "SIGKILL", TimedOut: true},
		},
		"it works without end": {
			spec: shell("while :; do :; done"), patience: brief,
			want: process.Exit{Code: -1, Signal: "SIGKILL", TimedOut: true},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := process.Filter(t.Context(), test.spec, "a\nb\n", test.patience)
			if err != nil || got != test.want {
				t.Errorf("got %#v, %v", got, err)
			}
		})
	}
}
