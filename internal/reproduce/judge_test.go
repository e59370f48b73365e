package reproduce

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/process"
)

func TestJudge(t *testing.T) {
	const (
		traceback = "Traceback (most recent call last):\n  File \"x\"\n    print('REPRODUCED a1')\n"
		// The call's own result may look like a script that broke.
		misleading = "The call raises ImportError()\n"
	)
	exits := func(code int, stdout, stderr string) process.Exit {
		return process.Exit{Code: code, Stdout: stdout, Stderr: stderr}
	}
	crashed := process.Exit{Stdout: "REPRODUCED a1\n", Signal: "SIGSEGV"}
	for name, c := range map[string]struct {
		exit   process.Exit
		fields string
		want   string
	}{
		"the marker":                 {exit: exits(0, "x\nREPRODUCED a1\n", ""), want: "reproduced"},
		"the marker, then a crash":   {exit: crashed, want: "reproduced"},
		"another record's marker":    {exit: exits(0, "REPRODUCED a12\n", ""), want: "gone"},
		"the marker in a traceback":  {exit: exits(1, "", traceback), want: Broken},
		"the marker within a line":   {exit: exits(0, "so: REPRODUCED a1.\n", ""), want: Undecided},
		"the marker denied":          {exit: exits(1, "", "NOT REPRODUCED a1\n"), want: "gone"},
		"a timeout":                  {exit: process.Exit{TimedOut: true}, want: TimedOut},
		"a signal":                   {exit: process.Exit{Signal: "SIGKILL"}, want: Died},
		"exit code 2":                {exit: exits(2, "", ""), want: Undecided},
		"an exit with a message":     {exit: exits(1, "", "needs Linux\n"), want: Undecided},
		"more output than is kept":   {exit: exits(0, strings.Repeat("x", keptOutput), ""), want: Undecided},
		"an import error passed on":  {exit: exits(1, misleading, ""), want: Broken},
		"fields that say gone":       {exit: exits(1, misleading, ""), fields: `{"status": 1}`, want: "gone"},
		"fields cut short":           {exit: exits(1, misleading, ""), fields: `{"status": 1`, want: Broken},
		"fields against the exit":    {exit: exits(2, "", ""), fields: `{"status": 1}`, want: Undecided},
		"a fieldless one, when gone": {exit: exits(1, misleading+"The fault is gone.\n", ""), want: "gone"},
	} {
		t.Run(name, func(t *testing.T) {
			got := ending{Exit: c.exit, fields: c.fields, scratch: "/scratch"}.judge("a1").Word()
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
