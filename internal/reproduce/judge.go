package reproduce

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/internal/reproduce/fields"
	"github.com/leandiff/leandiff/process"
)

const (
	// maxOutput is how much of what a reproducer printed is kept with its verdict.
	maxOutput = 4 << 10
	// keptOutput is how much of each stream process.Run keeps.
	keptOutput = 1 << 20
)

// Anyone may write a record's reproducer, and the contract asks only for the marker. These patterns keep a script
// that merely broke from passing for one whose fault is gone.
var (
	// traceback matches an exception that escaped. Python itself then exits 1, which says nothing of the fault.
	traceback = regexp.MustCompile(`Traceback \(most recent call last\)|File "|(?m)^SyntaxError: `)
	// passedOn matches such an error where a script caught and printed it, or passed on that of its child.
	passedOn = regexp.MustCompile(`ModuleNotFoundError|No module named |ImportError|cannot import name` +
		`|(Syntax|Indentation)Error: |Traceback \(most recent call last\)`)
	// denial matches the ways in which scripts say the opposite of the marker.
	denial = regexp.MustCompile(`(?i)\b(not|un|no longer)[ _-]*REPRODUCED`)
)

// ending is how one run of a reproducer ended.
type ending struct {
	process.Exit
	// fields is the JSON that it wrote, if any, and scratch the directory that it ran in.
	fields  string
	scratch string
}

// judge says what a run shows of the fault with an id. The first case that applies decides.
func (e ending) judge(id string) Verdict {
	output := e.output()
	unknown := func(why, note string) Verdict {
		return Verdict{Status: Unknown, Why: why, Output: strings.TrimSpace(output + "\n" + note)}
	}
	switch {
	case e.hasMarker(id):
		return Verdict{Status: Reproduced, Output: output}
	case e.TimedOut:
		return unknown(TimedOut, "(timed out)")
	case e.Signal != "":
		return unknown(Died, "("+e.Signal+")")
	case e.saysGone():
		// What the call gave is in the output, and may look like any of the errors below.
		return Verdict{Status: Gone, Output: output}
	case traceback.MatchString(e.Stderr), passedOn.MatchString(e.Stdout + e.Stderr):
		return unknown(Broken, "")
	case max(len(e.Stdout), len(e.Stderr)) >= keptOutput:
		return unknown(Undecided, "(it printed over 1 MB, of which only the end was searched)")
	case e.hasMarkerWithinLine(id):
		return unknown(Undecided, "(the marker must be a line of its own)")
	case e.saysUndecided():
		return unknown(Undecided, "")
	}
	return Verdict{Status: Gone, Output: output}
}

// output returns the end of what the script printed, with no path of its scratch directory.
func (e ending) output() string {
	output := strings.TrimSpace(e.Stdout + e.Stderr)
	output = output[max(0, len(output)-maxOutput):]
	output = strings.ToValidUTF8(output, "\uFFFD")
	return strings.ReplaceAll(output, e.scratch+string(filepath.Separator), "")
}

// hasMarker reports whether the script printed the line "REPRODUCED <id>".
func (e ending) hasMarker(id string) bool {
	marker := `REPRODUCED ` + regexp.QuoteMeta(id) + `[ \t\r]*$`
	onStdout := regexp.MustCompile(`(?m)^[ \t]*` + marker)
	// A traceback indents the source that it quotes, so on standard error the marker must start its line.
	onStderr := regexp.MustCompile(`(?m)^` + marker)
	return onStdout.MatchString(e.Stdout) || onStderr.MatchString(e.Stderr)
}

// hasMarkerWithinLine reports whether the script printed the marker among other words that do not deny it.
func (e ending) hasMarkerWithinLine(id string) bool {
	marker := regexp.MustCompile(`REPRODUCED ` + regexp.QuoteMeta(id) + `([^\w.-]|\.?$|\.\s)`)
	return marker.MatchString(denial.ReplaceAllString(e.Stdout+"\n"+e.Stderr, ""))
}

// saysGone reports whether a generated reproducer said outright that its fault is gone.
func (e ending) saysGone() bool {
	if e.Code != 1 {
		return false
	}
	if e.fields == "" {
		return fields.FieldlessSaysGone(e.Stdout)
	}
	return fields.SayGone(e.fields)
}

// saysUndecided reports whether the exit code is neither that of a fault that is there, nor of one that is gone.
func (e ending) saysUndecided() bool {
	if e.Code == 1 {
		// sys.exit with a message gives 1 too.
		return e.Stderr != "" && !denial.MatchString(e.Stderr)
	}
	return e.Code != 0
}
